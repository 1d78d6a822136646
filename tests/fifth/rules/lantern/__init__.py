"""Lantern, a made-up second edition for the 調査フェイズ. It shares no code with the 6th."""

from takumori.games.lantern.edition import EDITION, HEALING
from takumori.games.lantern.state import Seeker, Settings, State

from takumori.base.text import Text
from takumori.campaign.rules import EndingRules
from takumori.content.rulebook import Rulebook
from takumori.dice.check import COMMON
from takumori.engine import tracker
from takumori.engine.game import Game
from takumori.engine.registry import Manifest
from takumori.scenario.book_rules import BookRules
from takumori.scenario_text.book import sheet_part
from takumori.systems.common import COMMON_FEATURES
from takumori.systems.investigation import ending, features
from takumori.systems.investigation.actions import summons_to_act
from takumori.systems.investigation.forecast import Forecaster
from takumori.systems.investigation.rules import with_investigation
from takumori.systems.investigation.sample import with_sample
from takumori.systems.investigation.scenario_text.vocabulary import vocabulary
from takumori.systems.investigation.summary import clue_papers

_ENDING = EndingRules(
    before_rewards=ending.before_rewards, left_undone=ending.left_undone, story=ending.story
)
GAME = Game(
    State,
    Seeker,
    (*COMMON_FEATURES, tracker.PIN_TURN, HEALING, *features.FEATURES, _ENDING),
    summons=summons_to_act,
)


def _sample(language):
    party = Seeker(name="Ann", sight=60), Seeker(name="Bo", wits=70), Seeker(name="Cy")
    return "Lantern", with_sample(State().enrol(*party), language)


MANIFEST = Manifest(
    settings=Settings,
    notation=lambda settings: COMMON,
    parts={
        "game": lambda: GAME,
        "rulebook": lambda: with_investigation(
            Rulebook(Text("架空の版です。", "A made-up edition."), (), ())
        ),
        "sample": _sample,
        "investigation": lambda: EDITION,
        "forecaster": Forecaster,
        "book": lambda: BookRules(papers=clue_papers),
        "vocabulary": lambda: vocabulary(
            State(), sheet_part(Seeker(side="enemy"), stats=("sight", "wits")), Text("", "")
        ),
    },
)
