"""Old log entries, stored in compressed pages that are written once."""

import binascii
import zlib
from contextlib import suppress
from functools import lru_cache
from typing import Any

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.base.text import Catalog, Text
from takumori.engine.events import GM_ONLY, Event
from takumori.saves.codec import decode, encode
from takumori.saves.documents import Document, dump, parse_json, seal, unseal
from takumori.saves.storage import LOG_KEY, Storage
from takumori.table.log import Log, LogEntry, PageLoader

PAGE_SIZE = 50

_BITS, _FIRST = 15, 0x3400
"""The storage counts characters, so each carries 15 bits. These 32,768 hold no surrogate or control."""


class T(Catalog, prefix="pages"):
    damaged = Text(
        "ログのこの部分は壊れていて読めません。", "This part of the log is damaged and cannot be read."
    )


@record
class PackedPage:
    """A page in memory: of an import that has yet to be saved, or on its way into a file."""

    letters: str

    def __call__(self) -> tuple[LogEntry, ...]:
        return _unpack(self.letters)

    def fetched(self) -> "PackedPage":
        return self


@record
class StoredPage:
    storage: Storage
    key: str

    def __call__(self) -> tuple[LogEntry, ...]:
        return self.fetched()()

    def fetched(self) -> PackedPage:
        return PackedPage(self.storage.get(self.key) or "")


def encoded_entries(page: PageLoader) -> list[Any]:
    """Making records of them, only to encode those again, takes five times as long. zlib's checksum finds damage."""
    with suppress(Error):
        if isinstance(page, PackedPage) and type(entries := expanded(page.letters).get("log")) is list:
            return entries
    return [encode(entry) for entry in page()]


def page_key(table_id: str, number: int) -> str:
    return f"{LOG_KEY}{table_id}:{number}"


def page_numbers(log: Log) -> list[int]:
    return [int(page.key.rpartition(":")[2]) for page in log.pages if isinstance(page, StoredPage)]


def pack(entries: tuple[LogEntry, ...]) -> str:
    return compressed(log=[encode(entry) for entry in entries])


def compressed(**content: object) -> str:
    return packed(dump(seal("table", **content)), level=9)


def expanded(letters: str) -> Document:
    return unseal(parse_json(unpacked(letters)), "table")


def packed(text: str, level: int = 4) -> str:
    """The highest level takes several times as long over a long text, and saves a few parts in a hundred."""
    return _as_letters(zlib.compress(text.encode(errors="surrogatepass"), level))


def unpacked(letters: str) -> str:
    try:
        return zlib.decompress(_as_bytes(letters)).decode(errors="surrogatepass")
    except (ValueError, OverflowError, zlib.error) as error:
        raise Error(T.damaged) from error


def _as_letters(data: bytes) -> str:
    """Fifteen bytes make eight letters. As one number all are moved at once, which a loop would take long over."""
    groups = [data[at : at + _BITS].ljust(_BITS, b"\0") for at in range(0, len(data), _BITS)]
    number, size = int.from_bytes(b"\0".join(groups)), 16 * len(groups)
    for half in (4, 2, 1):
        low = number & _repeated((1 << _BITS * half) - 1, 4 * half, size)
        number = low | (number ^ low) << half
    letters = (number + _repeated(_FIRST, 2, size)).to_bytes(size).decode("utf-16-be")
    return letters[: -(-8 * len(data) // _BITS)]


def _as_bytes(letters: str) -> bytes:
    """The padding may leave a byte over, which zlib ignores. Pages in base64 are read too."""
    if letters.isascii():
        return binascii.a2b_base64(letters)
    spread = (letters + chr(_FIRST) * (-len(letters) % 8)).encode("utf-16-be")
    number = int.from_bytes(spread) - _repeated(_FIRST, 2, size := len(spread))
    for half in (1, 2, 4):
        low = number & _repeated((1 << _BITS * half) - 1, 4 * half, size)
        number = low | (number ^ low) >> half
    data = bytearray(number.to_bytes(size))
    del data[::16]
    return bytes(data[: _BITS * len(letters) // 8])


def _repeated(value: int, width: int, size: int) -> int:
    """A number of `size` bytes that has the value in each `width` of them."""
    return int.from_bytes(value.to_bytes(width) * (size // width))


@lru_cache(maxsize=8)
def _unpack(letters: str) -> tuple[LogEntry, ...]:
    try:
        return decode(expanded(letters).get("log"), tuple[LogEntry, ...])
    except Error:
        return (LogEntry(0, 0, (Event(T.damaged, audience=GM_ONLY),)),)
