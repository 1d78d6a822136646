"""The backup file: whole tables with their logs."""

from collections.abc import Iterable
from typing import Any

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.game import load_game
from takumori.saves.codec import decode, encode
from takumori.saves.documents import Document, read_document, write_document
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


@record
class _Saved:
    name: str
    game: str
    state: Any
    log: tuple[Entry, ...] = ()


def write_backup(tables: Iterable[Table]) -> bytes:
    saved = [
        {
            "name": table.name,
            "game": table.game.id,
            "state": encode(table.state),
            "log": [encode(entry) for entry in table.log.newest_first()][::-1],
        }
        for table in tables
    ]
    return write_document("backup", tables=saved)


def read_backup(data: bytes | str) -> list[Table]:
    return tables_of(read_document(data, "backup"))


def tables_of(backup: Document) -> list[Table]:
    """Every table, without an id yet, or an `Error`: never a part of them."""
    saved = decode(backup.get("tables"), tuple[_Saved, ...], "tables")
    if not saved:
        raise Error(_NO_TABLES)
    return [_table(each, f"tables[{position}].state") for position, each in enumerate(saved)]


def _table(saved: _Saved, place: str) -> Table:
    game = load_game(saved.game)
    state = decode(saved.state, game.state, place)
    ids = {character.id for character in state.characters} - {""}
    if len(ids) != len(state.characters):
        raise Error(_BAD_IDS(place=place))
    if state.fight and not ids.issuperset(state.fight.fighters):
        raise Error(_NO_FIGHTER(place=place))
    log = Log(saved.log, last_number=max((entry.number for entry in saved.log), default=0))
    return Table("", saved.name, game, state, log)
