"""The key-value store that tables live in: localStorage in the browser."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain
from typing import Protocol

PREFIX = "takumori:"
"""Every site of one GitHub Pages account shares the store."""

HEAD_KEY = f"{PREFIX}table:"
SPARE_KEY = f"{PREFIX}spare:"
LOG_KEY = f"{PREFIX}log:"
"""Followed by a table's id and a colon, it starts the keys of that table's pages and archive entries."""
SEATS_KEY = f"{PREFIX}seats:"
"""Followed by a table's id."""
VISIT_KEY = f"{PREFIX}visit"
GROUP_KEY = f"{PREFIX}group:"
"""Starts the key of each seat that this phone has left and can go back to."""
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


class MemoryStorage:
    def __init__(self, capacity: int = CAPACITY) -> None:
        self.values: dict[str, str] = {}
        self.capacity = capacity

    def get(self, key: str) -> str | None:
        return self.values.get(key)

    def set(self, key: str, value: str) -> None:
        others = sum(len(name) + len(text) for name, text in self.values.items() if name != key)
        if others + len(key) + len(value) > self.capacity:
            raise StorageError(key)
        self.values[key] = value

    def remove(self, key: str) -> None:
        self.values.pop(key, None)

    def names(self) -> list[str]:
        return list(self.values)

    def used(self) -> int:
        return sum(len(key) + len(text) for key, text in self.values.items())


class StorageCopy(MemoryStorage):
    """What a `Storage` holds now under the keys that start so, for work that reads it over many frames."""

    def __init__(self, storage: Storage, *prefixes: str) -> None:
        super().__init__(capacity=0)  # Nothing can be written to it.
        self.values = {key: storage.get(key) or "" for key in storage.names() if key.startswith(prefixes)}


class RetryingStorage:
    """A `Storage` whose writes take no more room than they need. Each of `ways` frees some, pausing for another try."""

    def __init__(self, storage: Storage, *ways: Callable[[], Iterator[None]]) -> None:
        self._storage, self._ways = storage, ways

    def get(self, key: str) -> str | None:
        return self._storage.get(key)

    def set(self, key: str, value: str) -> None:
        for _ in chain([None], *(way() for way in self._ways)):
            with suppress(StorageError):
                return self._storage.set(key, value)
        raise StorageError(key)

    def remove(self, key: str) -> None:
        self._storage.remove(key)

    def names(self) -> list[str]:
        return self._storage.names()

    def used(self) -> int:
        return self._storage.used()
