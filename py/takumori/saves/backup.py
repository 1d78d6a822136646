"""The backup file: whole tables with their logs."""

from collections.abc import Iterable
from typing import Any

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.game import load_game
from takumori.saves.codec import check_sizes, decode, encode
from takumori.saves.documents import SIZE_LIMIT, Document, dump, read_document, seal
from takumori.saves.pictures import COUNT_LIMIT, NO_PICTURES, Album, Keep, enclosed, take_pictures
from takumori.table.archive import Archive, Volume
from takumori.table.log import Entry, Log
from takumori.table.table import Table

_NO_TABLES = Text("このバックアップには卓がありません。", "This backup holds no table.")
_BAD_IDS = Text(
    "{place}：キャラクターのIDが空か、重複しています。", "{place}: a character’s id is blank or repeated."
)
_NO_FIGHTER = Text(
    "{place}.fight：卓にいないキャラクターが戦闘に入っています。",
    "{place}.fight: a fighter is not at the table.",
)
_NO_VOLUME = Text(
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
class _Shelved:
    key: str
    volume: Volume


def write_backups(tables: Iterable[Table], album: Album = NO_PICTURES, **beside: Any) -> list[bytes]:
    """One file, unless import would refuse its size. Then tables, and last one's log and pictures, are shared out."""
    return _write_within_limit([_saved(table) for table in tables], album, beside)


def _saved(table: Table) -> Document:
    log = [encode(entry) for entry in table.log.newest_first()][::-1]
    saved = {"name": table.name, "game": table.game.id, "state": encode(table.lasting_state), "log": log}
    archive = [encode(_Shelved(key, table.archive.read(key))) for key in table.state.campaign.archived]
    return saved | {"archive": archive} if archive else saved


def _write(saved: list[Document], **more: Any) -> bytes:
    """Not indented, which would double a long log."""
    return dump(seal("backup", tables=saved, **more)).encode(errors="replace")


def _write_within_limit(saved: list[Document], album: Album, beside: Document) -> list[bytes]:
    """What goes `beside` the tables is in every file."""
    more = enclosed([each["state"] for each in saved], album) | beside
    data, names, log = _write(saved, **more), list(more.get("pictures", ())), saved[0]["log"] if saved else []
    fits = len(data) <= SIZE_LIMIT and len(names) <= COUNT_LIMIT
    if fits or max(len(saved), len(log), len(names)) < 2:
        return [data]
    del data, more
    if len(saved) > 1:
        parts = [(half, album) for half in _halves(saved)]
    else:
        parts = [
            ([{**saved[0], "log": entries}], {name: album[name] for name in some})
            for entries, some in zip(_halves(log), _halves(names), strict=True)
        ]
    return [file for part in parts for file in _write_within_limit(*part, beside)]


def _halves(items: list[Any]) -> list[list[Any]]:
    return [items[: len(items) // 2], items[len(items) // 2 :]]


def read_backup(data: bytes | str, keep: Keep | None = None) -> list[Table]:
    return tables_of(read_document(data, "backup"), keep)


def tables_of(backup: Document, keep: Keep | None = None) -> list[Table]:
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
    entries = decode(saved.log or [], tuple[Entry, ...], place.removesuffix("state") + "log")
    shelved = decode(saved.archive or [], tuple[_Shelved, ...], place.removesuffix("state") + "archive")
    archive = Archive({each.key: each.volume for each in shelved})
    if not archive.unstored.keys() >= {*state.campaign.archived}:
        raise Error(_NO_VOLUME(place=place))
    log = Log(entries, last_number=max((entry.number for entry in entries), default=0))
    return Table("", saved.name, game, state, log, archive=archive)
