"""Choices and typed text that are not yet part of a table. They survive a reload, and all tabs share them."""

import re
from contextlib import suppress
from typing import Any
from zlib import crc32

from takumori.base.errors import Error
from takumori.saves.documents import dump, parse_json
from takumori.saves.storage import PREFIX, Storage, StorageError

ONCE = "once/"
"""Starts the keys of the drafts that are meant for one roll."""
LASTING = "lasting/"
"""With a scenario's `era`, starts the keys of the drafts that are kept for as long as it is, however old they get."""
IMPORT = "import/"
"""Starts the keys of the import box's drafts. They belong to no table, since an import may make its own."""

_KEY = f"{PREFIX}drafts"
_LONG_KEY = f"{PREFIX}draft:"
"""Followed by a draft's key. A long one is stored by itself, so that no tap rewrites a pasted scenario."""
_LONG = 4_000
_STAMP = "$stored apart"
"""Among the others, a long draft is `{_STAMP: its checksum}`, by which other tabs see that it has changed."""
_CHOICE_LIMIT = 300
_CHOICE = re.compile(r"[!-~]{0,60}")
"""The JSON of a switch, a number, a tab's name or a few ids. Anything else may have been typed."""


class Drafts:
    """A tab writes only what it has changed, over whatever is stored by then."""

    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._values: dict[str, Any] = {}
        self._changes: dict[str, Any] = {}
        """Those that are not stored yet, the latest last."""
        self._seen: str | None = None
        self._apart: dict[str, tuple[object, Any]] = {}
        """Each long draft as it is stored: its stamp, and its value."""
        self._own: set[str] = set()
        self.refresh()

    @property
    def unsaved(self) -> bool:
        """After a `flush`: whether closing the page would lose something that was typed."""
        return any(_is_typed(value) and LASTING not in key for key, value in self._changes.items())

    def get(self, key: str) -> Any:
        return self._values.get(key)

    def set(self, key: str, value: object) -> None:
        """Any JSON value; None forgets it."""
        if self._values.pop(key, None) != value:
            self._changes.pop(key, None)
            self._changes[key] = value
        if value is not None:
            self._values[key] = value

    def keep_to_this_tab(self, key: str) -> None:
        """What other tabs do to it no longer reaches this one."""
        self._own.add(key)

    def forget(self, prefix: str) -> None:
        for key in [key for key in self._values if key.startswith(prefix)]:
            self.set(key, None)

    def refresh(self) -> None:
        """Take in what other tabs have stored."""
        if (text := self._storage.get(_KEY)) == self._seen:
            return
        self._seen, stored = text, {}
        with suppress(Error):
            stored = parsed if isinstance(parsed := parse_json(text or "{}"), dict) else {}
        self._apart = {key: self._long(key, each) for key, each in stored.items() if _is_stamp(each)}
        stored |= {key: value for key, (_, value) in self._apart.items()}
        own = {key: self._values.get(key) for key in self._own} | self._changes
        others = {key: value for key, value in stored.items() if key not in own}
        self._values = {key: value for key, value in (others | own).items() if value is not None}

    def flush(self) -> None:
        """What finds no room is tried again the next time."""
        if not self._changes:
            return
        self.refresh()
        self._drop_old_choices()
        with suppress(StorageError):
            had_long = bool(self._apart)
            short = {key: self._stored(key, value) for key, value in self._values.items()}
            gone = [key for key in self._apart if not _is_stamp(short.get(key))]
            self._storage.set(_KEY, text := dump(short))
            self._seen, self._changes = text, {}
            if gone or had_long != bool(self._apart):
                self._sweep(short)

    def _long(self, key: str, stamp: object) -> tuple[object, Any]:
        if key in self._apart and self._apart[key][0] == stamp:
            return self._apart[key]
        try:
            return stamp, parse_json(self._storage.get(_LONG_KEY + key) or "")
        except Error:
            return stamp, None

    def _stored(self, key: str, value: object) -> object:
        """What stands for it among the others. A long one is written first."""
        if key in self._apart and self._apart[key][1] == value:
            return self._apart[key][0]
        if not isinstance(value, str | list | dict) or (isinstance(value, str) and len(value) <= _LONG):
            return value
        if len(text := dump(value)) <= _LONG:
            return value
        try:
            self._storage.set(_LONG_KEY + key, text)
        except StorageError:  # It may be among the others already, and can then stay there.
            return value
        self._apart[key] = (stamp := {_STAMP: crc32(text.encode(errors="replace"))}), value
        return stamp

    def _sweep(self, short: dict[str, Any]) -> None:
        """Also of what a page left that was killed between two writes."""
        self._apart = {key: long for key, long in self._apart.items() if _is_stamp(short.get(key))}
        for name in self._storage.names():
            if name.startswith(_LONG_KEY) and name.removeprefix(_LONG_KEY) not in self._apart:
                self._storage.remove(name)

    def _drop_old_choices(self) -> None:
        """Typed text is never dropped, and nor is what stands beside it, such as what it was begun from."""
        if old := list(self._values)[:-_CHOICE_LIMIT]:
            typed = (key for key, value in self._values.items() if key in self._apart or _is_typed(value))
            in_use = set(map(_folder, typed))
            for key in old:
                if _folder(key) not in in_use and LASTING not in key:
                    del self._values[key]


def _is_stamp(value: object) -> bool:
    return isinstance(value, dict) and _STAMP in value


def _is_typed(value: object) -> bool:
    return not _CHOICE.fullmatch(dump(value))


def _folder(key: str) -> str:
    return key.rpartition("/")[0]
