"""Call of Cthulhu, as the table sees it."""

from takumori.engine import tracker
from takumori.engine.game import Game
from takumori.games.coc6.combat import attacks, wounds
from takumori.games.coc6.session.ending import ENDING
from takumori.games.coc6.session.summons import answer, summons
from takumori.games.coc6.sheet import growth, insanity, making, rolls, sanity, ticks
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.state import State
from takumori.systems.common import COMMON_FEATURES
from takumori.systems.investigation import features, recommending, spending

GAME = Game(
    State,
    Investigator,
    features=(
        *COMMON_FEATURES,
        rolls.FEATURE,
        wounds.FEATURE,
        sanity.FEATURE,
        attacks.FEATURE,
        tracker.PIN_TURN,
        *features.FEATURES,
        ticks.FEATURE,
        insanity.FEATURE,
        growth.FEATURE,
        making.FEATURE,
        spending.FEATURE,
        recommending.FEATURE,
        ENDING,
    ),
    summons=summons,
    answer=answer,
)
