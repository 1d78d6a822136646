"""Characters in from any piece, and out as one."""

import re
from functools import reduce
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.fields import LINE_LIMIT
from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.dice.palette import key_of
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.exchange.bcdice import for_bcdice, with_plain_labels
from takumori.exchange.formats import formats_of, marks_of
from takumori.exchange.loose_json import one_line
from takumori.exchange.piece import OURS, PALETTE, Piece, PieceValue
from takumori.exchange.reading import OwnCharacter
from takumori.exchange.references import with_lines
from takumori.exchange.sheet_filler import ImportReport, SheetFiller

_ENOUGH_LABELS = 3

_OTHER_GAME = Text(
    "{who}は{found}のシートです。この卓は{wanted}です。",
    "{who} is a sheet for {found}, and this table plays {wanted}.",
)
_UNKNOWN_GAME = Text(
    "{who}は別のゲームのシートのようです（{labels}）。{wanted}の能力値が見つかりません。",
    "{who} seems to be another game’s sheet ({labels}): it has none of the abilities of {wanted}.",
)
_EITHER = Text("{one}か{other}", "{one} or {other}")
_WHICH_EDITION = Text(
    "どの版のシートかは、内容からわかりません。{game}として読みました。",
    "Nothing in the sheet shows its edition. It was read as {game}.",
)
_SECRET = Text(
    "秘匿の駒なので、伏せたエネミーとして読みました。",
    "It is a secret piece, so it was read as a hidden enemy.",
)
_FACT = Text("{label} {value}", "{label} {value}")
_CHANGE = Text("{label} {old} → {new}", "{label} {old} → {new}")
_TYPED = Text("テキストのシート", "A typed sheet")
_THIS = Text("これ", "This")


class Imported(NamedTuple):
    character: Any
    source: Text
    report: ImportReport


def games_of(arrival: Piece | OwnCharacter, open_game: str = "") -> tuple[str, ...]:
    """The game that a sheet is for, several editions that it could be for, or nothing where it does not show."""
    if isinstance(arrival, OwnCharacter):
        return (arrival.game,)
    # `1D100<=50` is any game's, but its label may still tell the open game from another edition.
    marked = _marked(arrival)
    if not (labels := marks_of(marked or open_game).labels):
        return ()
    weights = {game: marks_of(game).weigh(arrival) for game in NAMES if marks_of(game).labels == labels}
    for kind in range(len(weights[marked or open_game])):
        best = max(each[kind] for each in weights.values())
        weights = {game: each for game, each in weights.items() if best - each[kind] < 1}
    return tuple(weights) if marked or open_game not in weights else ()


def _marked(piece: Piece) -> str:
    labels = {key_of(value.label) for value in (*piece.params, *piece.resources)}
    known = {game: marks_of(game) for game in NAMES}
    likeliest = max(known, key=lambda game: len(labels & known[game].labels))
    if len(labels & known[likeliest].labels) >= _ENOUGH_LABELS:
        return likeliest
    lines = [key_of(line)[:200] for line in piece.palette.split("\n")]
    for game, marks in known.items():
        named = key_of(piece.system) in {key_of(system) for system in marks.systems} - {"dicebot"}
        if named or any(re.match(marks.command, line) for line in lines):
            return game
    return ""


def import_character(arrival: Piece | OwnCharacter, game_id: str, present: Any = None) -> Imported:
    """A new character, or `present` brought up to date: what the format cannot hold stays as it is."""
    found, wanted = games_of(arrival, game_id), NAMES[game_id]
    name = (
        arrival.character.name if isinstance(arrival, OwnCharacter) else one_line(arrival.name)[:LINE_LIMIT]
    )
    if found and game_id not in found:
        names = reduce(lambda one, other: _EITHER(one=one, other=other), (NAMES[each] for each in found))
        raise Error(_OTHER_GAME(who=name or _THIS, found=names, wanted=wanted))
    if isinstance(arrival, OwnCharacter):
        kept = {field: getattr(present, field) for field in ("id", "side", "hidden")} if present else {}
        if present and not arrival.character.picture:  # A link carries none.
            kept["picture"] = present.picture
        blank = _facts(load_game(game_id).character(), game_id).items()
        sheet = formats_of(game_id).piece_of(arrival.character, load_game(game_id).state().settings)
        always = {value.label for value in sheet.params}
        known: list[Param] = [
            _FACT(label=label, value=text)
            for label, text in _facts(arrival.character, game_id).items()
            if label in always or (label, text) not in blank
        ]
        source = OURS if arrival.doubts is None else _TYPED
        return Imported(
            replace(arrival.character, **kept), source, ImportReport(known, [*(arrival.doubts or ())], [])
        )
    numbers = [value.label for value in arrival.params if value.text.isdecimal()]
    if (
        not found
        and len(numbers) >= _ENOUGH_LABELS
        and not {key_of(label) for label in numbers} & marks_of(game_id).labels
    ):
        raise Error(
            _UNKNOWN_GAME(who=name or _THIS, labels=tuple(label[:20] for label in numbers[:4]), wanted=wanted)
        )
    game = load_game(game_id)
    filler = SheetFiller(
        arrival, present or game.character(side="enemy" if arrival.hidden else "pc", hidden=arrival.hidden)
    )
    filler.set(
        name=name or filler.character.name, player=arrival.player[:LINE_LIMIT] or filler.character.player
    )
    if len(found) > 1:
        filler.guess(_WHICH_EDITION(game=wanted))
    if arrival.hidden and not present:
        filler.guess(_SECRET)
    if len(arrival.name) > LINE_LIMIT:
        filler.keep(PieceValue("name", arrival.name))
    sheets = formats_of(game_id)
    sheets.fill(filler)
    made = with_plain_labels(sheets.piece_of(filler.character, game.state().settings).palette)
    if arrival.source == PALETTE:  # Whoever pastes a palette wants to see all of it.
        filler.lines, made = arrival.palette.split("\n"), []
    return Imported(filler.finish(made), arrival.source, filler.report)


def is_importable(arrival: Piece | OwnCharacter, game_id: str) -> bool:
    try:
        import_character(arrival, game_id)
    except Error:
        return False
    return True


def _facts(character: Any, game_id: str) -> dict[str, str]:
    piece = export_piece(replace(character, palette=""), game_id, load_game(game_id).state().settings)
    return {value.label: value.shown for value in (*piece.resources, *piece.params, *piece.skills)}


def changes(old: Any, new: Any, game_id: str) -> list[Text]:
    """The values that an update would change, such as an HP that the table has since lowered."""
    before, after = ({"名前": each.name, **_facts(each, game_id)} for each in (old, new))
    return [
        _CHANGE(label=label, old=before.get(label, "—"), new=after.get(label, "—"))
        for label in before | after
        if before.get(label) != after.get(label)
    ]


def export_piece(character: Any, game_id: str, settings: object) -> Piece:
    """Its palette runs in the real BCDice: the sheet's own rolls, then the user's lines."""
    piece = formats_of(game_id).piece_of(character, settings)
    piece = replace(
        piece,
        name=character.name,
        notes="\n".join(filter(None, (character.notes, piece.notes))),
        palette="\n".join(with_plain_labels(piece.palette)),
        initiative=str(character.initiative),
        resources=tuple(
            PieceValue(each.names[0], str(each.value), "" if each.maximum is None else str(each.maximum))
            for each in character.resources()
        ),
        system=marks_of(game_id).systems[0],
        hidden=not character.is_open,
    )
    own = (for_bcdice(line, game_id, settings) for line in character.palette.splitlines())
    return with_lines(piece, character, own)


def piece_for_a_room(character: Any, game_id: str, settings: object, *, with_notes: bool = False) -> Piece:
    """A whole room reads a piece's memo, and notes are for the GM and the character's own player."""
    return export_piece(character if with_notes else replace(character, notes=""), game_id, settings)
