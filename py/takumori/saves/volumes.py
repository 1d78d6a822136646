"""A table's archive in the storage: each volume is compressed, and written once."""

from functools import lru_cache

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.annals import Said, Tale
from takumori.saves.codec import decode
from takumori.saves.pages import expanded
from takumori.saves.storage import Storage
from takumori.table.archive import Volume

_DAMAGED = Text("この記録は壊れていて読めません。", "This record is damaged and cannot be read.")


@record
class StoredVolumes:
    storage: Storage
    prefix: str

    def __call__(self, key: str) -> Volume:
        return _unpack(self.storage.get(self.prefix + key) or "")


@lru_cache(maxsize=128)
def _unpack(packed: str) -> Volume:
    try:
        return decode(expanded(packed).get("volume"), Volume)
    except Error:
        return Volume(Tale(story=(Said.of(_DAMAGED),)))
