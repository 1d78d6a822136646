"""Tables in the browser's storage: saved after every action, and never overwritten unread."""

from contextlib import suppress
from functools import partial
from os import urandom
from typing import NamedTuple

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.saves.head import HeadCodec, read_head
from takumori.saves.pages import PAGE_SIZE, StoredPage, pack
from takumori.saves.storage import PREFIX, SCREEN_KEY, Storage, StorageError
from takumori.table.log import Page
from takumori.table.table import Table

_HEAD = f"{PREFIX}table:"
_SPARE = f"{PREFIX}spare:"
_PAGE = f"{PREFIX}log:"

_GONE = Text("この卓の保存データが見つかりません。", "This table’s save cannot be found.")
_NO_SPARE = Text("復元できる控えがありません。", "There is no good copy to restore.")


class Listing(NamedTuple):
    id: str
    name: str = ""
    game: str = ""
    saved: int = 0
    fault: Text | None = None


class Shelf:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self._codec = HeadCodec()
        self._seen: dict[str, str | None] = {}
        """Each open table's head as this tab last read or wrote it."""
        self._faults: dict[str, Text] = {}

    def new_id(self) -> str:
        return urandom(4).hex()

    def listings(self) -> list[Listing]:
        """Most recently played first."""
        keys = self._storage.names()
        ids = {key.rpartition(":")[2] for key in keys if key.startswith((_HEAD, _SPARE))}
        return sorted(map(self._listing, ids), key=lambda listing: (-listing.saved, listing.id))

    def holds(self, table_id: str) -> bool:
        return any(self._storage.get(prefix + table_id) is not None for prefix in (_HEAD, _SPARE))

    def read(self, table_id: str) -> Table:
        """For a look, such as a backup. To play on, `open` it."""
        return self._read(table_id, self._storage.get(_HEAD + table_id), HeadCodec())

    def open(self, table_id: str) -> Table:
        text, codec = self._storage.get(_HEAD + table_id), HeadCodec()
        table = self._read(table_id, text, codec)
        self._codec, self._seen = codec, {table_id: text}
        return table

    def changed_elsewhere(self, table_id: str) -> bool:
        """Whether another tab has written since this one looked. If so, saving would overwrite it."""
        return self._storage.get(_HEAD + table_id) != self._seen.get(table_id)

    def save(self, table: Table, time: int) -> Table:
        """Returns the table with its old log entries moved to pages. Raises `StorageError`."""
        if self.changed_elsewhere(table.id):
            raise StorageError(f"table {table.id} was changed elsewhere")
        table = self._seal_pages(table)
        numbers = [_number(page) for page in table.log.pages]
        text = self._codec.write(table, numbers, time)
        try:
            self._storage.set(_HEAD + table.id, text)
        except StorageError:  # The table itself comes before its conveniences.
            self._storage.remove(SCREEN_KEY)
            if self._seen.get(table.id) is not None:
                self._storage.remove(_SPARE + table.id)
            text = self._codec.write(table, numbers, time, undo=False)
            self._storage.set(_HEAD + table.id, text)
        self._seen[table.id] = text
        with suppress(StorageError):
            self._storage.set(_SPARE + table.id, text)
        return table

    def remove_pages(self, pages: tuple[Page, ...]) -> None:
        for page in pages:
            self._storage.remove(_stored(page).key)

    def delete(self, table_id: str) -> None:
        for prefix in (_SPARE, _HEAD):
            self._storage.remove(prefix + table_id)
        for key in self._storage.names():
            if key.startswith(f"{_PAGE}{table_id}:"):
                self._storage.remove(key)
        self.forget(table_id)

    def forget(self, table_id: str) -> None:
        """Treat a table as new: it is saved only while nothing is stored under its id."""
        self._seen.pop(table_id, None)

    def raw(self, table_id: str) -> str:
        """Whatever is stored, for someone to mend by hand."""
        return self._storage.get(_HEAD + table_id) or self._storage.get(_SPARE + table_id) or ""

    def last_good_copy(self, table_id: str) -> Table:
        """To be saved under a new id, so that the damaged save stays as it is."""
        if (text := self._storage.get(_SPARE + table_id)) is None:
            raise Error(_NO_SPARE)
        return detached(HeadCodec().read(table_id, text, partial(self._page, table_id)))

    def used(self) -> int:
        """Characters in use on the whole origin, since the limit is shared."""
        return sum(len(key) + len(self._storage.get(key) or "") for key in self._storage.names())

    def _listing(self, table_id: str) -> Listing:
        fault = self._faults.get(table_id)
        for prefix in (_HEAD, _SPARE):
            try:
                if (text := self._storage.get(prefix + table_id)) is None:
                    raise Error(_GONE)
                head = read_head(text)
                return Listing(table_id, head.name, head.game, head.saved, fault)
            except Error as error:
                fault = fault or error.text
        return Listing(table_id, fault=fault)

    def _read(self, table_id: str, text: str | None, codec: HeadCodec) -> Table:
        try:
            if text is None:
                raise Error(_GONE)
            table = codec.read(table_id, text, partial(self._page, table_id))
        except Error as error:
            self._faults[table_id] = error.text
            raise
        self._faults.pop(table_id, None)
        return table

    def _page(self, table_id: str, number: int) -> StoredPage:
        return StoredPage(self._storage, f"{_PAGE}{table_id}:{number}")

    def _seal_pages(self, table: Table) -> Table:
        """A page is written before the head that lists it, so a kill in between loses nothing."""
        log = table.log
        undoable = {moment.number for moment in (*table.past, *table.future)}
        while len(log.recent) >= 2 * PAGE_SIZE:
            entries = log.recent[:PAGE_SIZE]
            if any(entry.number in undoable for entry in entries):
                break
            page = self._page(table.id, _number(log.pages[-1]) + 1 if log.pages else 0)
            try:
                self._storage.set(page.key, pack(entries))
            except StorageError:
                break
            log = replace(log, recent=log.recent[PAGE_SIZE:], pages=(*log.pages, page))
        return replace(table, log=log)


def detached(table: Table) -> Table:
    """The table with its whole log in memory and no id, ready to be saved as another."""
    entries = tuple(table.log.newest_first())[::-1]
    return replace(table, id="", log=replace(table.log, recent=entries, pages=()))


def _stored(page: Page) -> StoredPage:
    assert isinstance(page, StoredPage)
    return page


def _number(page: Page) -> int:
    return int(_stored(page).key.rpartition(":")[2])
