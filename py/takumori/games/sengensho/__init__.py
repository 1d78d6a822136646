"""千幻抄 (Sengensho) 1.3."""

from __future__ import annotations

from typing import TYPE_CHECKING

from takumori.base.text import Language
from takumori.engine.registry import Manifest
from takumori.games.sengensho.check import notation
from takumori.games.sengensho.settings import Settings

if TYPE_CHECKING:
    from takumori.content.rulebook import Rulebook
    from takumori.engine.game import Game
    from takumori.exchange.formats import Formats, Marks
    from takumori.games.sengensho.character import Hero
    from takumori.games.sengensho.state import State
    from takumori.scenario.book_rules import BookRules
    from takumori.scenario_text.vocabulary import Vocabulary


def _game() -> Game[State]:
    from takumori.games.sengensho.game import GAME

    return GAME


def _rulebook() -> Rulebook:
    from takumori.games.sengensho.rules import rulebook

    return rulebook()


def _ready_made(language: Language) -> tuple[Hero, ...]:
    from takumori.games.sengensho.ready_made import ready_made

    return ready_made(language)


def _sample(language: Language) -> tuple[str, State]:
    from takumori.games.sengensho.sample import sample

    return sample(language)


def _formats() -> Formats:
    from takumori.games.sengensho.exchange import FORMATS

    return FORMATS


def _vocabulary() -> Vocabulary:
    from takumori.games.sengensho.scenario_text import VOCABULARY

    return VOCABULARY


def _book() -> BookRules:
    from takumori.games.sengensho.book import BOOK

    return BOOK


def _marks() -> Marks:
    from takumori.exchange.formats import Marks

    return Marks(
        frozenset({"身体", "耐久", "知性", "感覚", "意志"}),
        ("Sengensyou",),
        r"s?\d*sgs",
        hokanjo=("sengen",),
    )


MANIFEST = Manifest(
    Settings,
    notation,
    {
        "game": _game,
        "rulebook": _rulebook,
        "sample": _sample,
        "ready_made": _ready_made,
        "book": _book,
        "formats": _formats,
        "vocabulary": _vocabulary,
        "marks": _marks,
    },
)
