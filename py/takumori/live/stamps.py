"""Anyone on a public broker can publish a sealed message again. A stamp tells that copy from a new message."""

import struct
from collections.abc import Callable
from os import urandom

FRESH_MS = 8_000
_STAMP = struct.Struct(">q6s")
"""When it was sent, by the table's clock, and what sets it apart from any other."""


def stamped(data: bytes, now: int) -> bytes:
    """It follows the zlib stream, where it costs nothing to read and another release takes no notice of it."""
    return data + _STAMP.pack(now, urandom(6))


class Stamps:
    """Only timely ones need remembering, so a restart forgets next to nothing."""

    def __init__(self, clock: Callable[[], int]) -> None:
        self._clock = clock
        self._seen: dict[bytes, None] = {}

    def is_timely(self, data: bytes) -> bool:
        return (
            len(data) >= _STAMP.size
            and abs(self._clock() - _STAMP.unpack(data[-_STAMP.size :])[0]) <= FRESH_MS
        )

    def admit(self, data: bytes) -> bool:
        """Whether it is timely and comes for the first time."""
        while self._seen and not self.is_timely(oldest := next(iter(self._seen))):
            del self._seen[oldest]
        stamp = data[-_STAMP.size :]
        if stamp in self._seen or not self.is_timely(stamp):
            return False
        self._seen[stamp] = None
        return True


class Rate:
    """So many a second."""

    def __init__(self, limit: int, clock: Callable[[], int]) -> None:
        self._limit, self._clock = limit, clock
        self._second = 0
        self._counted: set[object] = set()

    def allows(self, sender: str | None = None) -> bool:
        """A sender who is named has only one of them."""
        if (second := self._clock() // 1000) != self._second:
            self._second, self._counted = second, set()
        if len(self._counted) >= self._limit or sender in self._counted:
            return False
        self._counted.add(object() if sender is None else sender)
        return True
