"""Old log entries, stored in compressed pages that are written once."""

import binascii
import zlib
from functools import lru_cache

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.base.text import Catalog, Text
from takumori.games.events import GM_ONLY, Event
from takumori.saves.codec import decode, encode
from takumori.saves.documents import dump, parse_json, seal, unseal
from takumori.saves.storage import Storage
from takumori.table.log import Entry

PAGE_SIZE = 50


class T(Catalog, prefix="pages"):
    damaged = Text(
        "ログのこの部分は壊れていて読めません。", "This part of the log is damaged and cannot be read."
    )


@record
class StoredPage:
    storage: Storage
    key: str

    def __call__(self) -> tuple[Entry, ...]:
        return _unpack(self.storage.get(self.key) or "")


def pack(entries: tuple[Entry, ...]) -> str:
    text = dump(seal("table", log=[encode(entry) for entry in entries]))
    return binascii.b2a_base64(zlib.compress(text.encode(errors="replace")), newline=False).decode()


@lru_cache(maxsize=8)
def _unpack(packed: str) -> tuple[Entry, ...]:
    try:
        text = zlib.decompress(binascii.a2b_base64(packed)).decode()
        return decode(unseal(parse_json(text), "table").get("log"), tuple[Entry, ...])
    except (Error, ValueError, zlib.error):
        return (Entry(0, 0, (Event(T.damaged, audience=GM_ONLY),)),)
