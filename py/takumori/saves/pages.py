"""Old log entries, stored in compressed pages that are written once."""

import binascii
import zlib
from functools import lru_cache
from typing import cast

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.base.text import Catalog, Text
from takumori.engine.events import GM_ONLY, Event
from takumori.saves.codec import decode, encode
from takumori.saves.documents import Document, dump, parse_json, seal, unseal
from takumori.saves.storage import LOG_KEY, Storage
from takumori.table.log import Log, LogEntry

PAGE_SIZE = 50

_BITS, _FIRST = 15, 0x3400
"""The storage counts characters, so each carries 15 bits. These 32,768 hold no surrogate or control."""


class T(Catalog, prefix="pages"):
    damaged = Text(
        "ログのこの部分は壊れていて読めません。", "This part of the log is damaged and cannot be read."
    )


@record
class StoredPage:
    storage: Storage
    key: str

    def __call__(self) -> tuple[LogEntry, ...]:
        return _unpack(self.storage.get(self.key) or "")


def page_key(table_id: str, number: int) -> str:
    return f"{LOG_KEY}{table_id}:{number}"


def page_numbers(log: Log) -> list[int]:
    return [int(cast(StoredPage, page).key.rpartition(":")[2]) for page in log.pages]


def pack(entries: tuple[LogEntry, ...]) -> str:
    return compressed(log=[encode(entry) for entry in entries])


def compressed(**content: object) -> str:
    return _as_letters(zlib.compress(dump(seal("table", **content)).encode(errors="replace"), 9))


def expanded(packed: str) -> Document:
    try:
        return unseal(parse_json(zlib.decompress(_as_bytes(packed)).decode()), "table")
    except (ValueError, OverflowError, zlib.error) as error:
        raise Error(T.damaged) from error


def _as_letters(data: bytes) -> str:
    bits = f"{int.from_bytes(data):0{8 * len(data)}b}" + "0" * (-8 * len(data) % _BITS)
    return "".join([chr(_FIRST + int(bits[at : at + _BITS], 2)) for at in range(0, len(bits), _BITS)])


def _as_bytes(letters: str) -> bytes:
    """The padding may leave a byte over, which zlib ignores. Pages in base64 are read too."""
    if letters.isascii():
        return binascii.a2b_base64(letters)
    bits = "".join([f"{ord(letter) - _FIRST:0{_BITS}b}" for letter in letters])
    return (int(bits, 2) >> len(bits) % 8).to_bytes(len(bits) // 8)


@lru_cache(maxsize=8)
def _unpack(packed: str) -> tuple[LogEntry, ...]:
    try:
        return decode(expanded(packed).get("log"), tuple[LogEntry, ...])
    except Error:
        return (LogEntry(0, 0, (Event(T.damaged, audience=GM_ONLY),)),)
