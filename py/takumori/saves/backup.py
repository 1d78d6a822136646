"""The backup file: whole tables with their logs."""

import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.base.steps import Steps, between, finish, for_each, in_turn
from takumori.base.text import Text
from takumori.engine.game import load_game
from takumori.saves.archive import packed_entry
from takumori.saves.codec import decode, encode
from takumori.saves.documents import SIZE_LIMIT, Document, dump, read_document, seal, unseal
from takumori.saves.long_json import reading_json
from takumori.saves.pages import PAGE_SIZE, PackedPage, encoded_entries, pack
from takumori.saves.pictures import (
    COUNT_LIMIT,
    NO_PICTURES,
    KeepPicture,
    PicturesByName,
    names_in,
    taking_pictures,
)
from takumori.saves.table_store import detached
from takumori.table.archive import Archive, ArchiveEntry
from takumori.table.ceilings import check_sizes
from takumori.table.log import Log, LogEntry
from takumori.table.table import Table

T = TypeVar("T")

_START = re.compile(rb'(\xef\xbb\xbf)?\s*\{\s*"takumori"\s*:\s*"backup"')

_NO_TABLES = Text("このバックアップには卓がありません。", "This backup holds no table.")
_TOO_LARGE = Text(
    "「{name}」は、分けても1ファイル{limit} MBに収まりません。長い文章を減らしてください。",
    "“{name}” does not fit in files of {limit} MB, even in parts. Remove some of its long texts.",
)
_BAD_IDS = Text(
    "{place}：キャラクターのIDが空か、重複しています。", "{place}: a character’s id is blank or repeated."
)
_NO_FIGHTER = Text(
    "{place}.fight：卓にいないキャラクターが戦闘に入っています。",
    "{place}.fight: a fighter is not at the table.",
)
_NO_ENTRY = Text(
    "{place}.campaign：過去のシナリオの記録が archive にありません。",
    "{place}.campaign: a past scenario’s record is not in the archive.",
)


@record
class _Saved:
    name: str
    game: str
    state: Any
    log: Any = None
    """Decoded only once the game is loaded, and its texts with it."""
    archive: Any = None


@record
class _Archived:
    key: str
    volume: ArchiveEntry


class _Json(bytes):
    """A value that is written already."""


def writing_backups(
    tables: Sequence[Table], pictures: PicturesByName = NO_PICTURES, **beside: Any
) -> Steps[list[bytes]]:
    """One file, unless import would refuse its size. Then tables, and last one's past and pictures, are shared out.

    Stored tables must be `fetched`, if anything may happen between the steps.
    """
    saved = yield from between(0, 0.9, in_turn([(len(each.log.pages) + 1, _saved(each)) for each in tables]))
    return (yield from between(0.9, 1, _write_within_limit(saved, pictures, beside)))


def _saved(table: Table) -> Steps[Document]:
    def archived(key: str) -> Any:
        return encode(_Archived(key, table.archive.read(key)))

    pages = for_each(table.log.pages, lambda page: [_json(entry) for entry in encoded_entries(page)])
    log = [entry for page in (yield from between(0, 0.9, pages)) for entry in page]
    log += [_json(encode(entry)) for entry in table.log.recent]
    saved = {"name": table.name, "game": table.game.id, "state": encode(table.lasting_state), "log": log}
    archive = yield from between(0.9, 1, for_each([*table.state.campaign.archived], archived))
    return saved | {"archive": archive} if archive else saved


def _json(value: object) -> _Json:
    return value if isinstance(value, _Json) else _Json(dump(value).encode(errors="replace"))


def _object(members: Document) -> _Json:
    return _Json(b"{%b}" % b",".join(b"%b:%b" % (_json(name), _json(each)) for name, each in members.items()))


def _array(items: list[_Json]) -> _Json:
    return _Json(b"[%b]" % b",".join(items))


def _written(table: Document) -> _Json:
    """Not indented, which would double a long log."""
    return _object(table | {"log": _array(table["log"])})


def _write_within_limit(
    saved: list[Document], pictures: PicturesByName, beside: Document
) -> Steps[list[bytes]]:
    """What goes `beside` the tables is in every file."""
    named = names_in([beside, *(each["state"] for each in saved)]) if pictures else set()
    names = sorted(named & pictures.keys())
    tables = yield from between(0, 0.3, for_each(saved, _written))
    texts = yield from between(0.3, 0.6, for_each(names, lambda n: _Json(b'"%b"' % b64encode(pictures[n]))))
    enclosed = {"pictures": _object(dict(zip(names, texts, strict=True)))} if names else {}
    data = _object(seal("backup", tables=_array(tables), **enclosed, **beside))
    if len(data) <= SIZE_LIMIT and len(names) <= COUNT_LIMIT:
        return [bytes(data)]
    del data, tables, texts, enclosed
    parts = (
        [(half, pictures) for half in _halves(saved)]
        if len(saved) > 1
        else _copies(saved[0], pictures, names)
    )
    writing = in_turn([(1, _write_within_limit(part, some, beside)) for part, some in parts])
    return [file for files in (yield from between(0.6, 1, writing)) for file in files]


def _copies(
    table: Document, pictures: PicturesByName, names: list[str]
) -> list[tuple[list[Document], PicturesByName]]:
    """Two, which share out its log and pictures, and its past scenarios if those take much of a file."""
    past = table["state"].get("campaign", {}).get("past", [])
    if len(past) > 1 and len(_written({**table, "log": []})) > SIZE_LIMIT // 2:
        copies = [_with_past(table, half) for half in _halves(past)]
    elif max(len(table["log"]), len(names)) > 1:
        copies = [table, table]
    else:
        raise Error(_TOO_LARGE(name=table["name"], limit=SIZE_LIMIT // 2**20))
    return [
        ([{**copy, "log": entries}], {name: pictures[name] for name in some})
        for copy, entries, some in zip(copies, _halves(table["log"]), _halves(names), strict=True)
    ]


def _halves(items: list[Any]) -> list[list[Any]]:
    return [items[: len(items) // 2], items[len(items) // 2 :]]


def _with_past(table: Document, past: list[Document]) -> Document:
    whole = table["state"]["campaign"]
    others = {each["key"] for each in whole["past"]} - {each["key"] for each in past}
    campaign = whole | {"past": past, "ended": whole.get("ended", False) and past[-1] is whole["past"][-1]}
    archive = [each for each in table["archive"] if each["key"] not in others]
    return table | {"state": table["state"] | {"campaign": campaign}, "archive": archive}


def is_backup(data: bytes) -> bool:
    """By how it starts, as the app writes it. It may be damaged all the same."""
    return bool(_START.match(data))


def read_backup(data: bytes | str, keep: KeepPicture | None = None) -> list[Table]:
    """With their whole logs at hand."""
    return [detached(table) for table in tables_of(read_document(data, "backup"), keep)]


def tables_of(backup: Document, keep: KeepPicture | None = None) -> list[Table]:
    return finish(_reading_tables(backup, keep))


def reading_backup(
    data: bytes, keep: KeepPicture, read_beside: Callable[[Document], T]
) -> Steps[tuple[list[Table], T]]:
    """Its tables, and what `read_beside` makes of the rest of the file."""
    backup = unseal((yield from between(0, 0.15, reading_json(data))), "backup")
    beside = read_beside(backup)
    return (yield from between(0.15, 1, _reading_tables(backup, keep))), beside


def _reading_tables(backup: Document, keep: KeepPicture | None) -> Steps[list[Table]]:
    """Every table, without an id yet, or an `Error`: never a part of them. It uses up the document's logs."""
    saved = decode(backup.get("tables"), tuple[_Saved, ...], "tables")
    if not saved:
        raise Error(_NO_TABLES)
    parts = [
        (PAGE_SIZE + (len(each.log) if type(each.log) is list else 0), _table(each, f"tables[{position}]"))
        for position, each in enumerate(saved)
    ]
    tables = yield from between(0, 0.97, in_turn(parts))
    yield from between(0.97, 1, taking_pictures(backup, keep))
    return tables


def _table(saved: _Saved, within: str) -> Steps[Table]:
    yield 0
    game, place = load_game(saved.game), f"{within}.state"
    yield 0
    state = decode(saved.state, game.state, place)
    check_sizes(state, place)
    ids = {character.id for character in state.characters} - {""}
    if len(ids) != len(state.characters):
        raise Error(_BAD_IDS(place=place))
    if state.fight and not ids.issuperset(state.fight.fighters):
        raise Error(_NO_FIGHTER(place=place))
    log = yield from between(0, 0.9, _log(_items(saved.log, f"{within}.log"), f"{within}.log"))

    def archived(item: tuple[int, Any]) -> tuple[str, ArchiveEntry]:
        each = decode(item[1], _Archived, f"{within}.archive[{item[0]}]")
        packed_entry(each.volume)
        return each.key, each.volume

    items = [*enumerate(_items(saved.archive, f"{within}.archive"))]
    archive = Archive(dict((yield from between(0.9, 1, for_each(items, archived)))))
    if not archive.unstored.keys() >= {*state.campaign.archived}:
        raise Error(_NO_ENTRY(place=place))
    table = Table("", saved.name, game, state, log, archive=archive)
    # Encoders are compiled at their first use. Here, that does not lengthen the save.
    encode(table.under("new").state)
    yield 1
    return table


def _items(raw: object, place: str) -> list[Any]:
    return raw if type(raw) is list else [*decode(raw or [], tuple[Any, ...], place)]


def _log(raw: list[Any], place: str) -> Steps[Log]:
    """Packed as the storage will hold it. A year of records would make Python's collector hold the page still."""
    recent: tuple[LogEntry, ...] = ()
    pages, last = [], 0
    for start in range(0, len(raw), PAGE_SIZE):
        places = range(start, min(start + PAGE_SIZE, len(raw)))
        entries = tuple(decode(raw[at], LogEntry, f"{place}[{at}]") for at in places)
        raw[start : places.stop] = [None] * len(places)  # Freeing them all at once would, too.
        last = max(last, *(entry.number for entry in entries))
        if len(raw) - start >= 2 * PAGE_SIZE:
            pages.append(PackedPage(pack(entries)))
        else:
            recent += entries
        yield places.stop / len(raw)
    return Log(recent, tuple(pages), last)
