"""What a game adds to importing and exporting."""

from collections.abc import Callable
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice.result import Roll
from takumori.engine.registry import NAMES, part_of
from takumori.exchange.hokanjo import HokanjoSheet
from takumori.exchange.piece import OURS, Piece
from takumori.exchange.sheet_filler import SheetFiller

_OTHER_GAME = Text(
    "別のゲーム（{game}）のキャラクター保管所のシートです。読めるのは、{known}です。",
    "This Character Hokanjo sheet is for another game ({game}). These are read: {known}.",
)


class Marks(NamedTuple):
    """How a game shows in a sheet from another tool. Unlike `Formats`, it is read without loading the game."""

    labels: frozenset[str] = frozenset()
    systems: tuple[str, ...] = ("DiceBot",)
    """BCDice's ids. Exports use the first."""
    command: str = "(?!)"
    """A pattern for the start of a palette line that only this game has."""
    hokanjo: tuple[str, ...] = ()
    """キャラクター保管所's names for the game, if its `Formats` read that site's sheets."""
    of_a_pc: str = "(?!)"
    """A pattern for the game's own words that a player's sheet has, and a scenario has not."""
    weigh: Callable[[Piece], tuple[float, ...]] = lambda piece: ()
    """Among games with the same labels: each kind of evidence for this one, the surest first. A lead of 1 decides."""


class Formats(NamedTuple):
    """`FORMATS` in a game's `exchange` module. The defaults carry what all characters have in common."""

    fill: Callable[[SheetFiller], None] = lambda filler: None
    """Take what the game knows from another tool's sheet."""
    piece_of: Callable[[Any, Any], Piece] = lambda character, settings: Piece(OURS, character.name)
    """A character, under given settings, for another tool."""
    for_bcdice: Callable[[str], str] = lambda line: line
    """A palette's line, rewritten where BCDice lacks the game's command."""
    hokanjo_sheet: Callable[[HokanjoSheet], Piece] | None = None
    logged: Callable[[Roll], Roll] = lambda roll: roll
    """A roll as the tools that read Cocofolia's logs expect it."""
    site_sheet: Callable[[str | dict[str, Any]], Piece | None] = lambda content: None
    """Read, or refuse by name, the text or JSON of a site that has this game's sheets. None for anything else."""


def marks_of(game_id: str) -> Marks:
    load = part_of(game_id, "marks")
    return load() if load else Marks()


def formats_of(game_id: str) -> Formats:
    load = part_of(game_id, "formats")
    return load() if load else Formats()


def read_site_sheet(content: str | dict[str, Any]) -> Piece | None:
    return next((piece for game_id in NAMES if (piece := formats_of(game_id).site_sheet(content))), None)


def _on_hokanjo() -> list[str]:
    return [game_id for game_id in NAMES if marks_of(game_id).hokanjo]


def read_hokanjo_json(fields: dict[str, Any]) -> Piece:
    sheet = HokanjoSheet(fields)
    for game_id in NAMES:
        if sheet.game in marks_of(game_id).hokanjo and (read := formats_of(game_id).hokanjo_sheet):
            return sheet.finish(read(sheet))
    raise Error(_OTHER_GAME(game=sheet.game[:40], known=tuple(NAMES[each] for each in _on_hokanjo())))
