"""ハウリングワールド (Howling World)."""

from __future__ import annotations

from typing import TYPE_CHECKING

from takumori.base.text import Language
from takumori.engine.registry import Manifest
from takumori.games.howling.check import notation
from takumori.games.howling.settings import Settings

if TYPE_CHECKING:
    from collections.abc import Mapping

    from takumori.content.rulebook import Rulebook
    from takumori.engine.game import Game
    from takumori.exchange.formats import Formats, Marks
    from takumori.forecast.runs import ForecastModel, ForecastQuestion
    from takumori.games.howling.character import Hero
    from takumori.games.howling.state import State
    from takumori.saves.migrations import Migration
    from takumori.scenario.book_rules import BookRules
    from takumori.scenario_text.vocabulary import Vocabulary


def _game() -> Game[State]:
    from takumori.games.howling.game import GAME

    return GAME


def _rulebook() -> Rulebook:
    from takumori.games.howling.rules import rulebook

    return rulebook()


def _ready_made(language: Language) -> tuple[Hero, ...]:
    from takumori.games.howling.ready_made import ready_made

    return ready_made(language)


def _sample(language: Language) -> tuple[str, State]:
    from takumori.games.howling.sample import sample

    return sample(language)


def _formats() -> Formats:
    from takumori.games.howling.exchange import FORMATS

    return FORMATS


def _vocabulary() -> Vocabulary:
    from takumori.games.howling.scenario_text import VOCABULARY

    return VOCABULARY


def _forecaster(state: State, question: ForecastQuestion) -> ForecastModel:
    from takumori.games.howling.forecast import Forecaster

    return Forecaster(state, question)


def _book() -> BookRules:
    from takumori.games.howling.book import BOOK

    return BOOK


def _marks() -> Marks:
    from takumori.exchange.formats import Marks

    return Marks(frozenset({"肉体", "感覚", "理知", "魅力", "共鳴率"}), ("DiceBot",), r"\S*[\d)}]hw")


def _migrations() -> Mapping[int, Migration]:
    from takumori.games.howling.migrations import MIGRATIONS

    return MIGRATIONS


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
        "forecaster": _forecaster,
        "vocabulary": _vocabulary,
        "marks": _marks,
        "migrations": _migrations,
    },
)
