"""The key-value store that tables live in: localStorage in the browser."""

from typing import Protocol

PREFIX = "takumori:"
"""Every site of one GitHub Pages account shares the store."""

SEATS_KEY = f"{PREFIX}seats:"
"""Followed by a table's id."""
VISIT_KEY = f"{PREFIX}visit"
PAPER_KEY = f"{PREFIX}paper:"
"""Starts the key of each handout that this phone was sent."""
PARTS_KEY = f"{PREFIX}parts"
"""The QR codes read so far, of a set of several."""
SCREEN_KEY = f"{PREFIX}screen"
"""The last screen, which the page shows until Python has started."""

CAPACITY = 2_600_000
"""WebKit's limit, in characters, once a value holds Japanese. The smallest among browsers."""


class StorageError(Exception):
    """The store is full or blocked, and the write did not happen."""


class Storage(Protocol):
    """A blocked store reads as empty, and refuses every `set`."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, value: str) -> None:
        """Write whole or not at all; raises `StorageError`."""

    def remove(self, key: str) -> None: ...

    def names(self) -> list[str]:
        """Every key of the origin, other sites' too."""

    def used(self) -> int:
        """Characters in every key and value of the origin."""
