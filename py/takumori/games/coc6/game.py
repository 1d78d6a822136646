"""The 6th edition, as the table sees it."""

from takumori.dice.result import Roll
from takumori.engine.events import Viewer
from takumori.engine.game import Game
from takumori.engine.summons import Summons
from takumori.games.coc6.combat import attacks, wounds
from takumori.games.coc6.sheet import rolls
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.state import State
from takumori.systems.percentile import ticks
from takumori.systems.percentile.ending import ENDING
from takumori.systems.percentile.features import FIRST_FEATURES, LAST_FEATURES
from takumori.systems.percentile.summons import answer, summons


def _earns_a_tick(state: State, roll: Roll) -> bool:
    """I23."""
    earned = {"critical": roll.critical, "extreme": roll.critical or roll.fumble, "success": roll.success}
    return earned.get(state.settings.ticks) is True


def _summons(view: State, viewer: Viewer) -> Summons | None:
    waits_for = None if view.blow is None else "" if view.blow.answered else view.blow.target
    return summons(view, viewer, attack_waits_for=waits_for)


GAME = Game(
    State,
    Investigator,
    features=(
        *FIRST_FEATURES,
        rolls.FEATURE,
        wounds.FEATURE,
        attacks.FEATURE,
        *LAST_FEATURES,
        ticks.feature(_earns_a_tick),
        ENDING,
    ),
    summons=_summons,
    answer=answer,
)
