"""The 7th edition, as the table sees it."""

from takumori.base.text import Text
from takumori.engine.events import Viewer
from takumori.engine.game import Game
from takumori.engine.summons import COMBAT, Summons
from takumori.games.coc7.combat import attacks, wounds
from takumori.games.coc7.sheet import ageing, bouts, opposed, rolls, second_chances, ticks
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.state import State
from takumori.systems.percentile.ending import ENDING
from takumori.systems.percentile.features import FIRST_FEATURES, LAST_FEATURES
from takumori.systems.percentile.summons import summons

_SPEND_LUCK = Text("幸運を使えば、結果を変えられます。", "Luck could change this blow.")


def _summons(view: State, viewer: Viewer) -> Summons | None:
    blow = view.blow
    if blow and blow.buyer == viewer:
        return Summons(_SPEND_LUCK, COMBAT)
    return summons(
        view, viewer, attack_waits_for=None if blow is None else "" if blow.answer else blow.target
    )


GAME = Game(
    State,
    Investigator,
    features=(
        *FIRST_FEATURES,
        rolls.FEATURE,
        opposed.FEATURE,
        wounds.FEATURE,
        attacks.FEATURE,
        *LAST_FEATURES,
        ageing.FEATURE,
        bouts.FEATURE,
        ticks.FEATURE,
        second_chances.FEATURE,
        ENDING,
    ),
    summons=_summons,
    answer=rolls.answer,
)
