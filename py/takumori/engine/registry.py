"""The one list of games, and the manifest through which shared code reaches each one's rules."""

from collections.abc import Callable
from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.text import Language, Text

if TYPE_CHECKING:
    from takumori.dice.check import Notation
    from takumori.engine.book_rules import BookRules
    from takumori.engine.game import Game
    from takumori.engine.rulebook import Rulebook
    from takumori.exchange.formats import Formats
    from takumori.forecast.runs import Model, Question
    from takumori.manuscript.vocabulary import Vocabulary

NAMES = {
    "cthulhufica": Text("神葬回天クトゥルフィカ", "Cthulhufica"),
    "coc6": Text("クトゥルフ神話TRPG（6版）", "Call of Cthulhu 6th"),
    "sengensho": Text("千幻抄", "Sengensho"),
    "howling": Text("ハウリングワールド", "Howling World"),
}

_UNKNOWN = Text(
    "「{game}」というゲームはありません（{known}）。", "There is no game “{game}”; choose from {known}."
)


class Marks(NamedTuple):
    """How a game shows in a sheet from another tool."""

    labels: frozenset[str] = frozenset()
    systems: tuple[str, ...] = ("DiceBot",)
    """BCDice's ids. Exports use the first."""
    command: str = "(?!)"
    """A pattern for the start of a palette line that only this game has."""
    hokanjo: tuple[str, ...] = ()
    """キャラクター保管所's names for the game, if its `Formats` read that site's sheets."""


class Manifest(NamedTuple):
    """`MANIFEST` in a game's `__init__.py`. Each function imports its part when it is called.

    A part with a default is optional. So are those of `Game` and `Formats`, which need no function here.
    """

    settings: Callable[[], Any]
    """The default settings."""
    notation: "Callable[[Any], Notation]"
    """The game's dice commands, under given settings."""
    game: "Callable[[], Game[Any]]"
    rulebook: "Callable[[], Rulebook]"
    sample: Callable[[Language], tuple[str, Any]]
    formats: "Callable[[], Formats] | None" = None
    marks: Marks = Marks()
    forecaster: "Callable[[Any, Question], Model] | None" = None
    vocabulary: "Callable[[], Vocabulary] | None" = None
    """The game's words in a scenario's text."""
    book: "Callable[[], BookRules] | None" = None


def manifest_of(game_id: str) -> Manifest:
    if game_id not in NAMES:
        raise Error(_UNKNOWN(game=str(game_id), known=tuple(NAMES)))
    manifest: Manifest = import_module(f"takumori.games.{game_id}").MANIFEST
    return manifest
