"""From any file that holds characters to one of the formats that we write."""

from collections.abc import Sequence

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.exchange.characters import export_piece, import_character
from takumori.exchange.cocofolia import write_cocofolia
from takumori.exchange.loose_json import one_line
from takumori.exchange.piece import Piece
from takumori.exchange.reading import OwnCharacter, read_anything
from takumori.table.table import Table

_NO_CHARACTER = Text(
    "このファイルには、{game}のキャラクターがいません。", "This file holds no character for {game}."
)
_LEFT_OUT = Text("1人を除きました。{cause}", "One character was left out. {cause}")
_REMARK = Text("{who}：{remark}", "{who}: {remark}")


def write_pieces(pieces: Sequence[Piece], form: str) -> bytes:
    if form == "udonarium":
        from takumori.exchange.udonarium import write_zip

        return write_zip(pieces)
    if form == "cocofolia":
        text = "\n".join(map(write_cocofolia, pieces))
    elif len(pieces) == 1:
        text = pieces[0].palette
    else:
        text = "\n\n".join(f"### {one_line(piece.name)}\n{piece.palette}" for piece in pieces)
    return f"{text}\n".encode(errors="replace")


def convert(data: bytes, game_id: str, form: str) -> tuple[bytes, list[Text]]:
    """The new file, and what was guessed or found no field on the way.

    As in the import box, one piece that is refused, such as a room's marker, does not stop the others.
    """
    pieces, remarks, refusals = [], [], []
    for arrival in read_anything(data):
        if isinstance(arrival, Piece | OwnCharacter):
            try:
                character, _, report = import_character(arrival, game_id)
            except Error as error:
                refusals.append(error.text)
                continue
            pieces.append(export_piece(character, game_id, load_game(game_id).state().settings))
            remarks += [
                _REMARK(who=character.full_title, remark=remark) for remark in (*report.guessed, *report.left)
            ]
        elif isinstance(arrival, Table) and arrival.game.id == game_id:
            pieces += [
                export_piece(each, game_id, arrival.state.settings) for each in arrival.state.characters
            ]
    if not pieces:
        raise Error(refusals[0] if refusals else _NO_CHARACTER(game=NAMES[game_id]))
    remarks += [_REMARK(who=piece.name, remark=remark) for piece in pieces for remark in piece.remarks]
    return write_pieces(pieces, form), [*remarks, *(_LEFT_OUT(cause=cause) for cause in refusals)]
