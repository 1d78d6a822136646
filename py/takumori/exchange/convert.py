"""From any file that holds characters to one of the formats that we write."""

from collections.abc import Sequence

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.exchange.characters import export_piece, import_character
from takumori.exchange.cocofolia import write_cocofolia
from takumori.exchange.piece import Piece
from takumori.exchange.reading import Native, read_anything
from takumori.games.game import load_game
from takumori.games.registry import NAMES
from takumori.table.table import Table

_NO_CHARACTER = Text(
    "このファイルには、{game}のキャラクターがいません。", "This file holds no character for {game}."
)
_REMARK = Text("{who}：{remark}", "{who}: {remark}")


def write_pieces(pieces: Sequence[Piece], form: str) -> bytes:
    if form == "udonarium":
        from takumori.exchange.udonarium import write_zip

        return write_zip(pieces)
    texts = [write_cocofolia(piece) if form == "cocofolia" else piece.palette for piece in pieces]
    return (("\n" if form == "cocofolia" else "\n\n").join(texts) + "\n").encode(errors="replace")


def convert(data: bytes, game_id: str, form: str) -> tuple[bytes, list[Text]]:
    """The new file, and what was guessed or found no field on the way."""
    pieces, remarks = [], []
    for arrival in read_anything(data):
        if isinstance(arrival, Piece | Native):
            character, _, report = import_character(arrival, game_id)
            pieces.append(export_piece(character, game_id, load_game(game_id).state().settings))
            remarks += [
                _REMARK(who=character.title, remark=remark) for remark in (*report.guessed, *report.left)
            ]
        elif isinstance(arrival, Table) and arrival.game.id == game_id:
            pieces += [
                export_piece(each, game_id, arrival.state.settings) for each in arrival.state.characters
            ]
    if not pieces:
        raise Error(_NO_CHARACTER(game=NAMES[game_id]))
    return write_pieces(pieces, form), remarks
