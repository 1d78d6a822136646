"""The backup file: whole tables with their logs."""

from collections.abc import Iterable
from typing import Any

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.game import load_game
from takumori.saves.codec import decode, encode
from takumori.saves.documents import SIZE_LIMIT, Document, dump, read_document, seal
from takumori.saves.pictures import (
    COUNT_LIMIT,
    NO_PICTURES,
    KeepPicture,
    PicturesByName,
    enclosed,
    take_pictures,
)
from takumori.table.archive import Archive, ArchiveEntry
from takumori.table.ceilings import check_sizes
from takumori.table.log import Log, LogEntry
from takumori.table.table import Table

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


def write_backups(
    tables: Iterable[Table], pictures: PicturesByName = NO_PICTURES, **beside: Any
) -> list[bytes]:
    """One file, unless import would refuse its size. Then tables, and last one's past and pictures, are shared out."""
    return _write_within_limit([_saved(table) for table in tables], pictures, beside)


def _saved(table: Table) -> Document:
    log = [encode(entry) for entry in table.log.newest_first()][::-1]
    saved = {"name": table.name, "game": table.game.id, "state": encode(table.lasting_state), "log": log}
    archive = [encode(_Archived(key, table.archive.read(key))) for key in table.state.campaign.archived]
    return saved | {"archive": archive} if archive else saved


def _write(saved: list[Document], **more: Any) -> bytes:
    """Not indented, which would double a long log."""
    return dump(seal("backup", tables=saved, **more)).encode(errors="replace")


def _write_within_limit(saved: list[Document], pictures: PicturesByName, beside: Document) -> list[bytes]:
    """What goes `beside` the tables is in every file."""
    more = enclosed([beside, *(each["state"] for each in saved)], pictures) | beside
    data, names = _write(saved, **more), list(more.get("pictures", ()))
    if len(data) <= SIZE_LIMIT and len(names) <= COUNT_LIMIT:
        return [data]
    del data, more
    parts = (
        [(half, pictures) for half in _halves(saved)]
        if len(saved) > 1
        else _copies(saved[0], pictures, names)
    )
    return [file for part, some in parts for file in _write_within_limit(part, some, beside)]


def _copies(
    table: Document, pictures: PicturesByName, names: list[str]
) -> list[tuple[list[Document], PicturesByName]]:
    """Two, which share out its log and pictures, and its past scenarios if those take much of a file."""
    past = table["state"].get("campaign", {}).get("past", [])
    if len(past) > 1 and len(_write([{**table, "log": []}])) > SIZE_LIMIT // 2:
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


def read_backup(data: bytes | str, keep: KeepPicture | None = None) -> list[Table]:
    return tables_of(read_document(data, "backup"), keep)


def tables_of(backup: Document, keep: KeepPicture | None = None) -> list[Table]:
    """Every table, without an id yet, or an `Error`: never a part of them."""
    saved = decode(backup.get("tables"), tuple[_Saved, ...], "tables")
    if not saved:
        raise Error(_NO_TABLES)
    tables = [_table(each, f"tables[{position}].state") for position, each in enumerate(saved)]
    take_pictures(backup, keep)
    return tables


def _table(saved: _Saved, place: str) -> Table:
    game = load_game(saved.game)
    state = decode(saved.state, game.state, place)
    check_sizes(state, place)
    ids = {character.id for character in state.characters} - {""}
    if len(ids) != len(state.characters):
        raise Error(_BAD_IDS(place=place))
    if state.fight and not ids.issuperset(state.fight.fighters):
        raise Error(_NO_FIGHTER(place=place))
    entries = decode(saved.log or [], tuple[LogEntry, ...], place.removesuffix("state") + "log")
    archived = decode(saved.archive or [], tuple[_Archived, ...], place.removesuffix("state") + "archive")
    archive = Archive({each.key: each.volume for each in archived})
    if not archive.unstored.keys() >= {*state.campaign.archived}:
        raise Error(_NO_ENTRY(place=place))
    log = Log(entries, last_number=max((entry.number for entry in entries), default=0))
    return Table("", saved.name, game, state, log, archive=archive)
