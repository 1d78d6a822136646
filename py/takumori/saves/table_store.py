"""Tables in the browser's storage: saved after every action, and never overwritten unread."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from os import urandom
from typing import NamedTuple

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Catalog, Text
from takumori.engine.events import GM_ONLY, Event
from takumori.saves.archive import StoredArchive, archive_keys, packed_entry
from takumori.saves.chains import ScenarioLost, link_place, without_scenario
from takumori.saves.documents import Document, dump, parse_json
from takumori.saves.head import HeadCodec, Written, read_head
from takumori.saves.leftovers import names_entry, sweep, sweep_deleted, table_ids
from takumori.saves.pages import PAGE_SIZE, PackedPage, StoredPage, pack, page_key, page_numbers, unpacked
from takumori.saves.storage import (
    HEAD_KEY,
    LOG_KEY,
    SCREEN_KEY,
    SPARE_KEY,
    RetryingStorage,
    Storage,
    StorageCopy,
    StorageError,
)
from takumori.table.archive import Archive
from takumori.table.table import Table

_KEPT_UNPACKED = 10
"""Log entries that stay in the head of a table that has given way."""

_GONE = Text("この卓の保存データが見つかりません。", "This table’s save cannot be found.")
_NO_SPARE = Text("復元できるデータがありません。", "There is no good copy to restore.")


class T(Catalog, prefix="table_store"):
    scenario_lost = Text(
        "シナリオの保存データが壊れていたため、シナリオとその進行を除いて復元した。",
        "The stored scenario was damaged, so the table was restored without it and its progress.",
    )


class TableListing(NamedTuple):
    id: str
    name: str = ""
    game: str = ""
    saved: int = 0
    fault: Text | None = None
    personal: bool = False
    """It is one of My characters."""


class TableStore:
    def __init__(self, storage: Storage) -> None:
        self._storage = storage
        self.storage: Storage = RetryingStorage(storage, self._others_giving_way, self._own_giving_way)
        """For every write, a table's or not, so that all make room in one way."""
        self._codec = HeadCodec()
        self._seen: dict[str, str | None] = {}
        """Each open table's head as this tab last read or wrote it."""
        self._open: Table | None = None
        """The table that was last opened or saved. It is the last to give way."""
        self._faults: dict[str, Text] = {}
        self._listed: dict[str, tuple[str, TableListing]] = {}
        """By key: a head or a spare, and what it says of its table."""
        self._linked: set[str] = set()
        """Where the links are that the open table's stored head names, as far as is known."""
        self._coming: set[str] = set()
        """The same of a head while it is being written."""

    def new_id(self) -> str:
        return urandom(4).hex()

    def listings(self) -> list[TableListing]:
        """Most recently played first."""
        return sorted(
            map(self._listing, table_ids(self._storage)), key=lambda listing: (-listing.saved, listing.id)
        )

    def holds(self, table_id: str) -> bool:
        return any(self._storage.get(prefix + table_id) is not None for prefix in (HEAD_KEY, SPARE_KEY))

    def read(self, table_id: str) -> Table:
        """For a look, such as a backup. To play on, `open` it."""
        return self._read(table_id, self._storage.get(HEAD_KEY + table_id), HeadCodec())

    def copy_of(self, ids: Iterable[str]) -> "TableStore":
        """These tables as they are stored now, to `read` whatever happens to them later."""
        keys = (prefix + each for each in ids for prefix in (HEAD_KEY, LOG_KEY))
        return TableStore(StorageCopy(self._storage, *keys))

    def open(self, table_id: str) -> Table:
        text, codec = self._storage.get(HEAD_KEY + table_id), HeadCodec()
        table = self._read(table_id, text, codec)
        self._codec, self._seen, self._open = codec, {table_id: text}, table
        self._linked = {link_place(table_id, key) for key in codec.links}
        return table

    def changed_elsewhere(self, table_id: str) -> bool:
        """Whether another tab has written since this one looked. If so, saving would overwrite it."""
        return self._storage.get(HEAD_KEY + table_id) != self._seen.get(table_id)

    def save(self, table: Table, time: int) -> Table:
        """Returns the table with its old log entries moved to pages. Raises `StorageError`."""
        if self.changed_elsewhere(table.id):
            raise StorageError(f"table {table.id} was changed elsewhere")
        try:
            return self._save(table, time)
        except StorageError:
            if not self.holds(table.id):  # Nothing names what was written on the way.
                self._open = table
                sweep(self._storage, table)
            raise

    def _save(self, table: Table, time: int) -> Table:
        table = self._seal_pages(self._store_packed(table))
        with suppress(StorageError):
            return self._commit(table, self._codec.write(table, time))
        head = self._codec.write(table, time, undo=False)  # The table itself comes before its conveniences.
        try:
            return self._commit(table, head)
        except StorageError:
            if not head.links:
                raise
        # A head that still holds its scenario may leave no room to move it out, and yet can be replaced.
        return self._commit(table, self._codec.write(table, time, undo=False, apart=False))

    def remove_pages(self, table: Table) -> None:
        """The stored head lets go of them first. If it cannot, `StorageError`, and nothing is removed."""
        if self._seen.get(table.id):
            self._seen[table.id] = self._empty(table.id, "pages")
            self._storage.remove(SPARE_KEY + table.id)
        self._open = replace(table, log=replace(table.log, pages=()))
        sweep(self._storage, self._open)

    def delete(self, table_id: str) -> None:
        for prefix in (SPARE_KEY, HEAD_KEY):
            self._storage.remove(prefix + table_id)
            self._listed.pop(prefix + table_id, None)
        self.forget(table_id)
        sweep_deleted(self._storage, self._open_id)

    def forget(self, table_id: str) -> None:
        """Treat a table as new: it is saved only while nothing is stored under its id."""
        self._seen.pop(table_id, None)
        if table_id == self._open_id:
            self._open, self._linked = None, set()

    def raw(self, table_id: str) -> str:
        """Whatever is stored, for someone to mend by hand: the head, and a line for each link of its scenarios."""
        lines = [self._storage.get(HEAD_KEY + table_id) or self._storage.get(SPARE_KEY + table_id) or ""]
        for place in sorted(self._storage.names()):
            if (key := place.removeprefix(link_place(table_id, ""))) != place:
                link = self._storage.get(place) or ""
                with suppress(Error):
                    link = unpacked(link)
                lines.append(f"{key} {link}")
        return "\n".join(lines)

    def texts(self) -> Iterator[str]:
        """Every head and spare as it is stored, whether or not it can be read."""
        keys = self._storage.names()
        return (self._storage.get(key) or "" for key in keys if key.startswith((HEAD_KEY, SPARE_KEY)))

    def last_good_copy(self, table_id: str) -> Table:
        """To be saved under a new id, so that the damaged save stays as it is.

        The spare shares the head's scenario. If that is what was lost, the copy has all else, and its log says so.
        """
        spare = self._storage.get(SPARE_KEY + table_id)
        text = spare or self._storage.get(HEAD_KEY + table_id) or ""
        try:
            return detached(self._decoded(table_id, text, HeadCodec()))
        except ScenarioLost:
            head = parse_json(text)
        except Error as error:
            raise (error if spare else Error(_NO_SPARE)) from None
        head |= {"state": without_scenario(head["state"]), "past": [], "future": []}
        table = detached(self._decoded(table_id, dump(head), HeadCodec()))
        said = (Event(T.scenario_lost, audience=GM_ONLY),)
        return replace(table, log=table.log.add(head["saved"], said, table.state.era))

    def used(self) -> int:
        """Characters in use on the whole origin, since the limit is shared."""
        return self._storage.used()

    @property
    def _open_id(self) -> str:
        return self._open.id if self._open else ""

    def _store_packed(self, table: Table) -> Table:
        """An imported table brings its pages with it."""
        self._open = table
        if packed := [page.letters for page in table.log.pages if isinstance(page, PackedPage)]:
            pages = tuple(self._page(table.id, number) for number in range(len(packed)))
            self._open = table = replace(table, log=replace(table.log, pages=pages))
            for page, letters in zip(pages, packed, strict=True):
                self.storage.set(page.key, letters)
        return table

    def _seal_pages(self, table: Table) -> Table:
        undoable = {moment.number for moment in (*table.past, *table.future)}
        with suppress(StorageError):  # The head may still have room for them.
            while len(table.log.recent) >= 2 * PAGE_SIZE:
                if any(entry.number in undoable for entry in table.log.recent[:PAGE_SIZE]):
                    break
                self._open = table = self._paged(table, PAGE_SIZE, self.storage.set)
        return table

    def _paged(self, table: Table, count: int, write: Callable[[str, str], None]) -> Table:
        """A page is written before the head that lists it, so a kill in between loses nothing."""
        log = table.log
        page = self._page(table.id, max(page_numbers(log), default=-1) + 1)
        write(page.key, pack(log.recent[:count]))
        return replace(table, log=replace(log, recent=log.recent[count:], pages=(*log.pages, page)))

    def _commit(self, table: Table, head: Written) -> Table:
        """First the links and archive entries that the head names, then the head. Only then is anything let go of."""
        text, links = head.text, {link_place(table.id, key): link for key, link in head.links.items()}
        stored, unstored = StoredArchive(self._storage, table.id), table.archive.unstored
        if isinstance(known := table.archive.stored, StoredArchive) and known == stored:
            stored = known  # With what it has read.
        due = [key for key in unstored if names_entry(text, key)]
        waiting = {key: entry for key, entry in unstored.items() if key not in due}
        self._open = table = replace(table, archive=Archive(waiting, stored))
        linked, self._coming = self._linked, set(links)
        try:
            for place, link in links.items():
                if place not in linked and self._storage.get(place) != link:
                    self.storage.set(place, link)
            for key in due:
                self.storage.set(stored.place(key), packed_entry(unstored[key]))
            self.storage.set(HEAD_KEY + table.id, text)
        finally:
            self._coming = set()
        self._seen[table.id], self._linked = text, set(links)
        with suppress(StorageError):
            RetryingStorage(self._storage, self._others_giving_way).set(SPARE_KEY + table.id, text)
        if due or linked != self._linked:
            sweep(self._storage, table)
        return table

    def _others_giving_way(self) -> Iterator[None]:
        """What nothing needs, and then the closed tables, the one played longest ago first."""
        self._storage.remove(SCREEN_KEY)
        sweep_deleted(self._storage, self._open_id)
        if self._open and not self.changed_elsewhere(self._open.id):
            sweep(self._storage, self._open, self._coming)
        yield
        for listing in reversed(self.listings()):
            if listing.id != self._open_id and not listing.fault and self._shrink(listing):
                yield

    def _own_giving_way(self) -> Iterator[None]:
        """The open table's spare, and then its stored undo. A head that this tab has not read keeps both."""
        table = self._open
        if table is None or not self._seen.get(table.id) or self.changed_elsewhere(table.id):
            return
        self._storage.remove(SPARE_KEY + table.id)
        sweep(self._storage, table, self._coming)
        yield
        self._seen[table.id], self._linked = self._empty(table.id, "past", "future"), set()
        sweep(self._storage, table, self._coming)
        yield

    def _empty(self, table_id: str, *lists: str) -> str:
        """Rewrite a stored head without these. It only shrinks, and so needs no room."""
        return self._amend(table_id, {name: [] for name in lists})

    def _amend(self, table_id: str, fields: Document) -> str:
        text = dump(parse_json(self._storage.get(HEAD_KEY + table_id) or "") | fields)
        self._storage.set(HEAD_KEY + table_id, text)
        return text

    def _shrink(self, listing: TableListing) -> bool:
        """Drop a closed table's spare and undo, and pack its log. A damaged table keeps everything."""
        head = read_head(self._storage.get(HEAD_KEY + listing.id) or "")
        loose = len(head.log) - _KEPT_UNPACKED if isinstance(head.log, list) else 0
        if not (head.past or head.future or loose > 0 or self._storage.get(SPARE_KEY + listing.id)):
            return False
        try:
            table = replace(self.read(listing.id), past=(), future=())
        except Error:
            return False
        self._storage.remove(SPARE_KEY + table.id)
        with suppress(StorageError):
            self._empty(table.id, "past", "future")
            sweep(self._storage, table)
            if loose > 0:
                table = self._paged(table, loose, self._storage.set)
                self._amend(table.id, {"log": head.log[loose:], "pages": page_numbers(table.log)})
        return True

    def _listing(self, table_id: str) -> TableListing:
        fault = self._faults.get(table_id)
        for prefix in (HEAD_KEY, SPARE_KEY):
            try:
                if (text := self._storage.get(key := prefix + table_id)) is None:
                    raise Error(_GONE)
                if key not in self._listed or self._listed[key][0] != text:
                    head = read_head(text)
                    listing = TableListing(table_id, head.name, head.game, head.saved)
                    self._listed[key] = text, listing._replace(personal=_is_personal(head.state))
                return self._listed[key][1]._replace(fault=fault)
            except Error as error:
                fault = fault or error.text
        return TableListing(table_id, fault=fault)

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
        table = codec.read(table_id, text, partial(self._page, table_id), partial(self._link, table_id))
        return replace(table, archive=Archive(stored=StoredArchive(self._storage, table_id)))

    def _link(self, table_id: str, key: str) -> str | None:
        return self._storage.get(link_place(table_id, key))

    def _page(self, table_id: str, number: int) -> StoredPage:
        return StoredPage(self._storage, page_key(table_id, number))


def _is_personal(state: object) -> bool:
    """`World.own_character`, without loading the game."""
    match state:
        case {"personal": True, "characters": list(sheets)}:
            return sum(isinstance(each, dict) and "side" not in each for each in sheets) == 1
    return False


def fetched(table: Table) -> Table:
    """To be read over many frames, while play or another tab may change the storage. It is not for saving."""
    return replace(table, log=table.log.fetched(), archive=table.archive.fetched())


def detached(table: Table) -> Table:
    """The table with its whole log and archive in memory and no id, ready to be saved as another."""
    entries = tuple(table.log.newest_first())[::-1]
    archive = Archive({key: table.archive.read(key) for key in archive_keys(table)})
    return replace(table, id="", log=replace(table.log, recent=entries, pages=()), archive=archive)
