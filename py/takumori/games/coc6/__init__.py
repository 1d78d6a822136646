"""Call of Cthulhu 6th edition, with the 調査フェイズ house rule."""

from __future__ import annotations

from typing import TYPE_CHECKING

from takumori.base.text import Language
from takumori.engine.registry import Manifest
from takumori.games.coc6.check import notation
from takumori.games.coc6.settings import Settings

if TYPE_CHECKING:
    from takumori.content.rulebook import Rulebook
    from takumori.engine.game import Game
    from takumori.exchange.formats import Formats, Marks
    from takumori.forecast.runs import ForecastModel, ForecastQuestion
    from takumori.games.coc6.sheet.character import Investigator
    from takumori.games.coc6.state import State
    from takumori.scenario.book_rules import BookRules
    from takumori.scenario_text.vocabulary import Vocabulary
    from takumori.systems.investigation.edition import Edition
    from takumori.systems.percentile.style import EditionStyle


def _game() -> Game[State]:
    from takumori.games.coc6.game import GAME

    return GAME


def _rulebook() -> Rulebook:
    from takumori.games.coc6.rules import rulebook

    return rulebook()


def _ready_made(language: Language) -> tuple[Investigator, ...]:
    from takumori.games.coc6.ready_made import ready_made

    return ready_made(language)


def _sample(language: Language) -> tuple[str, State]:
    from takumori.games.coc6.sample import sample

    return sample(language)


def _formats() -> Formats:
    from takumori.games.coc6.io.exchange import FORMATS

    return FORMATS


def _vocabulary() -> Vocabulary:
    from takumori.games.coc6.io.scenario_text import VOCABULARY

    return VOCABULARY


def _edition_style() -> EditionStyle:
    from takumori.games.coc6.io.style import STYLE

    return STYLE


def _forecaster(state: State, question: ForecastQuestion) -> ForecastModel:
    from takumori.systems.investigation.forecast import Forecaster

    return Forecaster(state, question)


def _investigation() -> Edition[State, Investigator]:
    from takumori.games.coc6.session.investigation import EDITION

    return EDITION


def _book() -> BookRules:
    from takumori.games.coc6.session.book import BOOK

    return BOOK


def _marks() -> Marks:
    from takumori.games.coc6.io.signs import SIGNS

    return SIGNS.marks()


MANIFEST = Manifest(
    Settings,
    notation,
    {
        "game": _game,
        "rulebook": _rulebook,
        "sample": _sample,
        "ready_made": _ready_made,
        "book": _book,
        "investigation": _investigation,
        "formats": _formats,
        "forecaster": _forecaster,
        "edition_style": _edition_style,
        "vocabulary": _vocabulary,
        "marks": _marks,
    },
)
