"""How many bytes of pictures may be under way: enough to fill the line, and too few to hold up an order."""

from collections import deque

_QUEUE_MS = 120
"""What an order may find ahead of it, besides one piece."""
_MOST_BYTES = 96_000
"""In case a fast line turns slow."""
_SAMPLES = 8


class Pace:
    """A browser does not say how fast its line is, so this goes by how long each piece took to be confirmed."""

    def __init__(self) -> None:
        self._samples: deque[tuple[int, int]] = deque(maxlen=_SAMPLES)
        self._quickest = 0

    def note(self, load: int, took: int) -> None:
        """`load` is the bytes that were under way once the piece was sent. All of them got through meanwhile."""
        took = max(took, 1)
        self._samples.append((load, took))
        self._quickest = min(self._quickest or took, took)

    @property
    def window(self) -> float:
        """More may be sent while less than this is under way."""
        speed = max((load / took for load, took in self._samples), default=0)
        return min(max(speed * (self._quickest + _QUEUE_MS), 1), _MOST_BYTES)

    @property
    def patience(self) -> int:
        """After so many milliseconds, a piece counts as lost."""
        return 1_000 + 2 * max((took for _, took in self._samples), default=1_000)
