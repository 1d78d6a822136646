"""The one place that removes pages, archive entries and links: only those that no stored head or spare names."""

from collections.abc import Iterable

from takumori.base.errors import Error
from takumori.saves.archive import StoredArchive, archive_keys
from takumori.saves.chains import link_place
from takumori.saves.documents import dump
from takumori.saves.head import read_head
from takumori.saves.pages import page_key, page_numbers
from takumori.saves.storage import HEAD_KEY, LOG_KEY, SPARE_KEY, Storage
from takumori.table.table import Table


def table_ids(storage: Storage) -> set[str]:
    return {key.rpartition(":")[2] for key in storage.names() if key.startswith((HEAD_KEY, SPARE_KEY))}


def names_entry(head: str, key: str) -> bool:
    """In its state or in a step of undo. A chance likeness only keeps an entry or a link for longer."""
    return dump(key) in head


def sweep_deleted(storage: Storage, open_id: str) -> None:
    """Of the tables that have neither head nor spare. The open one's first head may be yet to come."""
    ids = {open_id, *table_ids(storage)}
    for key in storage.names():
        if key.startswith(LOG_KEY) and key.removeprefix(LOG_KEY).partition(":")[0] not in ids:
            storage.remove(key)


def sweep(storage: Storage, table: Table, coming: Iterable[str] = ()) -> None:
    """Of one table. What it reads from the storage stays too, since in memory it may be ahead of its save.

    So do the links that are `coming`: those of a head that is about to be written.
    """
    heads = [text for prefix in (HEAD_KEY, SPARE_KEY) if (text := storage.get(prefix + table.id))]
    try:
        pages = set(page_numbers(table.log)).union(*(read_head(head).pages for head in heads))
    except Error:  # What a damaged copy names is not known.
        return
    own = {key for key in storage.names() if key.startswith(f"{LOG_KEY}{table.id}:")}
    links = {key for key in own if key.startswith(link_place(table.id, ""))}
    for key in sorted(links.difference(coming)):
        if not any(names_entry(head, key.rpartition(":")[2]) for head in heads):
            storage.remove(key)
    stored = StoredArchive(storage, table.id)
    named = {page_key(table.id, number) for number in pages}
    named |= {stored.place(key) for key in stored.held() if any(names_entry(head, key) for head in heads)}
    if unnamed := own - links - named:
        in_use = archive_keys(table) - table.archive.unstored.keys()  # Costly, and so asked last.
        for key in sorted(unnamed - set(map(stored.place, in_use))):
            storage.remove(key)
