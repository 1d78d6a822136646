"""A table's archive in the storage: each entry is compressed, and written once."""

from contextlib import suppress
from dataclasses import field
from weakref import WeakKeyDictionary

from takumori.base.errors import Error
from takumori.base.records import per_record, record, replace
from takumori.base.text import Text
from takumori.engine.history import FixedText, PlayRecord
from takumori.saves.codec import decode, encode
from takumori.saves.pages import compressed, expanded
from takumori.saves.storage import LOG_KEY, Storage, StorageCopy
from takumori.table.archive import ArchiveEntry
from takumori.table.table import Table

_DAMAGED = Text("この記録は壊れていて読めません。", "This record is damaged and cannot be read.")
_keys_by_step = WeakKeyDictionary[object, frozenset[str]]()
"""A stored step is decoded to be asked, and a full storage asks them all again at every write."""


@record
class StoredArchive:
    storage: Storage
    table_id: str
    _unpacked: dict[str, ArchiveEntry] = field(default_factory=dict, compare=False, repr=False)
    """All that were read. A history reads every one in order, and so would find none in a cache that is too small."""

    def place(self, key: str) -> str:
        """The storage's key for the archive's."""
        return f"{LOG_KEY}{self.table_id}:archive:{key}"

    def held(self) -> list[str]:
        prefix = self.place("")
        return [name.removeprefix(prefix) for name in self.storage.names() if name.startswith(prefix)]

    def read(self, key: str) -> ArchiveEntry:
        if (packed := self.storage.get(self.place(key)) or "") not in self._unpacked:
            self._unpacked[packed] = _unpack(packed)
        return self._unpacked[packed]

    def fetched(self) -> "StoredArchive":
        return replace(self, storage=StorageCopy(self.storage, self.place("")))


def archive_keys(table: Table) -> set[str]:
    """Of its state, and of each that undo or redo can reach. A damaged step reaches none."""
    keys = set(table.state.campaign.archived)
    for moment in (*table.past, *table.future):
        with suppress(Error):
            if moment.recall not in _keys_by_step:
                _keys_by_step[moment.recall] = frozenset(moment.recall().campaign.archived)
            keys |= _keys_by_step[moment.recall]
    return keys


@per_record
def packed_entry(entry: ArchiveEntry) -> str:
    """Kept, so that an import can do this ahead of its save."""
    return compressed(volume=encode(entry))


def _unpack(packed: str) -> ArchiveEntry:
    try:
        return decode(expanded(packed).get("volume"), ArchiveEntry)
    except Error:
        return ArchiveEntry(PlayRecord(story=(FixedText.of(_DAMAGED),)))
