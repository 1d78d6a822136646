"""A table's archive in the storage: each entry is compressed, and written once."""

from contextlib import suppress
from functools import lru_cache
from weakref import WeakKeyDictionary

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.history import FixedText, PlayRecord
from takumori.saves.codec import decode
from takumori.saves.pages import expanded
from takumori.saves.storage import LOG_KEY, Storage
from takumori.table.archive import ArchiveEntry
from takumori.table.table import Table

_DAMAGED = Text("この記録は壊れていて読めません。", "This record is damaged and cannot be read.")
_keys_by_step = WeakKeyDictionary[object, frozenset[str]]()
"""A stored step is decoded to be asked, and a full storage asks them all again at every write."""


@record
class StoredArchive:
    storage: Storage
    table_id: str

    def place(self, key: str) -> str:
        """The storage's key for the archive's."""
        return f"{LOG_KEY}{self.table_id}:archive:{key}"

    def held(self) -> list[str]:
        prefix = self.place("")
        return [name.removeprefix(prefix) for name in self.storage.names() if name.startswith(prefix)]

    def read(self, key: str) -> ArchiveEntry:
        return _unpack(self.storage.get(self.place(key)) or "")


def archive_keys(table: Table) -> set[str]:
    """Of its state, and of each that undo or redo can reach. A damaged step reaches none."""
    keys = set(table.state.campaign.archived)
    for moment in (*table.past, *table.future):
        with suppress(Error):
            if moment.recall not in _keys_by_step:
                _keys_by_step[moment.recall] = frozenset(moment.recall().campaign.archived)
            keys |= _keys_by_step[moment.recall]
    return keys


@lru_cache(maxsize=128)
def _unpack(packed: str) -> ArchiveEntry:
    try:
        return decode(expanded(packed).get("volume"), ArchiveEntry)
    except Error:
        return ArchiveEntry(PlayRecord(story=(FixedText.of(_DAMAGED),)))
