"""Tables in the browser's storage: saved after every action, and never overwritten unread."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from os import urandom
from typing import NamedTuple

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.saves.codec import encode
from takumori.saves.documents import dump, parse_json
from takumori.saves.head import HeadCodec, read_head
from takumori.saves.pages import PAGE_SIZE, StoredPage, compressed, pack
from takumori.saves.storage import PREFIX, SCREEN_KEY, Storage, StorageError
from takumori.saves.volumes import StoredVolumes
from takumori.table.archive import Archive
from takumori.table.log import Page
from takumori.table.table import Table

_HEAD = f"{PREFIX}table:"
_SPARE = f"{PREFIX}spare:"
_PAGE = f"{PREFIX}log:"

_KEPT_UNPACKED = 10
"""Log entries that stay in the head of a table that has given way."""

_GONE = Text("この卓の保存データが見つかりません。", "This table’s save cannot be found.")
_NO_SPARE = Text("復元できるデータがありません。", "There is no good copy to restore.")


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
        table = self._seal_pages(self._store_volumes(table))
        numbers = [_number(page) for page in table.log.pages]
        text = self._codec.write(table, numbers, time)
        try:
            self._put(table.id, _HEAD + table.id, text)
        except StorageError:  # The table itself comes before its conveniences.
            self._storage.remove(SCREEN_KEY)
            if self._seen.get(table.id) is not None:
                self._storage.remove(_SPARE + table.id)
            text = self._codec.write(table, numbers, time, undo=False)
            self._storage.set(_HEAD + table.id, text)
        self._seen[table.id] = text
        with suppress(StorageError):
            self._put(table.id, _SPARE + table.id, text)
        return table

    def remove_pages(self, table: Table) -> None:
        """The stored head lets go of them first. If it cannot, `StorageError`, and nothing is removed."""
        if text := self._seen.get(table.id):
            text = dump({**parse_json(text), "pages": []})
            self._storage.set(_HEAD + table.id, text)
            self._seen[table.id] = text
            self._storage.remove(_SPARE + table.id)
        for page in table.log.pages:
            self._storage.remove(_stored(page).key)

    def delete(self, table_id: str) -> None:
        for prefix in (_SPARE, _HEAD):
            self._storage.remove(prefix + table_id)
        self._sweep(*self._seen.keys() - {table_id})
        self.forget(table_id)

    def forget(self, table_id: str) -> None:
        """Treat a table as new: it is saved only while nothing is stored under its id."""
        self._seen.pop(table_id, None)

    def raw(self, table_id: str) -> str:
        """Whatever is stored, for someone to mend by hand."""
        return self._storage.get(_HEAD + table_id) or self._storage.get(_SPARE + table_id) or ""

    def texts(self) -> Iterator[str]:
        """Every head and spare as it is stored, whether or not it can be read."""
        keys = self._storage.names()
        return (self._storage.get(key) or "" for key in keys if key.startswith((_HEAD, _SPARE)))

    def last_good_copy(self, table_id: str) -> Table:
        """To be saved under a new id, so that the damaged save stays as it is."""
        if (text := self._storage.get(_SPARE + table_id)) is None:
            raise Error(_NO_SPARE)
        return detached(self._decoded(table_id, text, HeadCodec()))

    def used(self) -> int:
        """Characters in use on the whole origin, since the limit is shared."""
        return self._storage.used()

    def _put(self, open_id: str, key: str, text: str) -> None:
        """Write for the open table, taking no more room from the closed ones than it needs."""
        for _ in self._making_room(open_id):
            with suppress(StorageError):
                return self._storage.set(key, text)
        return self._storage.set(key, text)

    def _making_room(self, open_id: str) -> Iterator[None]:
        """Pauses for another try after each step. The table played longest ago gives way first."""
        yield
        self._sweep(open_id)
        for listing in reversed(self.listings()):
            if listing.id != open_id and not listing.fault and self._shrink(listing):
                yield

    def _shrink(self, listing: Listing) -> bool:
        """Drop a closed table's spare and undo, and pack its log. A damaged table keeps everything."""
        head = read_head(self._storage.get(_HEAD + listing.id) or "")
        if not (head.past or head.future or self._storage.get(_SPARE + listing.id)):
            return False
        try:
            table = replace(self.read(listing.id), past=(), future=())
        except Error:
            return False
        self._storage.remove(_SPARE + listing.id)
        log, numbers = table.log, list(head.pages)
        with suppress(StorageError):
            if old := log.recent[:-_KEPT_UNPACKED]:
                numbers.append(numbers[-1] + 1 if numbers else 0)
                self._storage.set(self._page(table.id, numbers[-1]).key, pack(old))
                table = replace(table, log=replace(log, recent=log.recent[len(old) :]))
            self._storage.set(_HEAD + table.id, HeadCodec().write(table, numbers, listing.saved))
        return True

    def _sweep(self, *open_ids: str) -> None:
        """Remove the pages of tables that are gone, such as a kill during a deletion leaves."""
        keys = self._storage.names()
        ids = {*open_ids} | {key.rpartition(":")[2] for key in keys if key.startswith((_HEAD, _SPARE))}
        for key in keys:
            if key.startswith(_PAGE) and key.removeprefix(_PAGE).partition(":")[0] not in ids:
                self._storage.remove(key)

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
            table = self._decoded(table_id, text, codec)
        except Error as error:
            self._faults[table_id] = error.text
            raise
        self._faults.pop(table_id, None)
        return table

    def _decoded(self, table_id: str, text: str, codec: HeadCodec) -> Table:
        table = codec.read(table_id, text, partial(self._page, table_id))
        return replace(table, archive=Archive(stored=self._volumes(table_id)))

    def _volumes(self, table_id: str) -> StoredVolumes:
        return StoredVolumes(self._storage, f"{_PAGE}{table_id}:archive:")

    def _store_volumes(self, table: Table) -> Table:
        """Like pages, before the head that names them. Those that no undo can bring back make room."""
        if not table.archive.unstored:
            return table
        volumes = self._volumes(table.id)
        stored = (key for key in self._storage.names() if key.startswith(volumes.prefix))
        stale = {key.removeprefix(volumes.prefix) for key in stored} - {*table.state.campaign.archived}
        with suppress(Error):  # A step of undo is damaged, so what it names is not known.
            for moment in (*table.past, *table.future) if stale else ():
                stale -= {*moment.recall().campaign.archived}
            for key in stale:
                self._storage.remove(volumes.prefix + key)
        for key, volume in table.archive.unstored.items():
            self._put(table.id, volumes.prefix + key, compressed(volume=encode(volume)))
        return replace(table, archive=Archive(stored=volumes))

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
                self._put(table.id, page.key, pack(entries))
            except StorageError:
                break
            log = replace(log, recent=log.recent[PAGE_SIZE:], pages=(*log.pages, page))
        return replace(table, log=log)


def detached(table: Table) -> Table:
    """The table with its whole log and archive in memory and no id, ready to be saved as another."""
    entries = tuple(table.log.newest_first())[::-1]
    archive = Archive({key: table.archive.read(key) for key in table.state.campaign.archived})
    return replace(table, id="", log=replace(table.log, recent=entries, pages=()), archive=archive)


def _stored(page: Page) -> StoredPage:
    assert isinstance(page, StoredPage)
    return page


def _number(page: Page) -> int:
    return int(_stored(page).key.rpartition(":")[2])
