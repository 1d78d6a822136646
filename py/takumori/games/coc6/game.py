"""Call of Cthulhu, as the table sees it."""

from takumori.engine import tracker
from takumori.engine.game import Game
from takumori.games.coc6 import combat, growth, insanity, rolls, sanity, ticks, wounds
from takumori.games.coc6.character import Investigator
from takumori.games.coc6.phase import hooks
from takumori.games.coc6.sequel import SEQUEL
from takumori.games.coc6.state import State
from takumori.games.coc6.summons import answer, summons
from takumori.systems.common import COMMON_FEATURES

GAME = Game(
    State,
    Investigator,
    features=(
        *COMMON_FEATURES,
        rolls.FEATURE,
        wounds.FEATURE,
        sanity.FEATURE,
        combat.FEATURE,
        tracker.PIN_TURN,
        *hooks.FEATURES,
        ticks.FEATURE,
        insanity.FEATURE,
        growth.FEATURE,
        SEQUEL,
    ),
    summons=summons,
    answer=answer,
)
