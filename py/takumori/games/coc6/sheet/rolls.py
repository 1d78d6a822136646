"""The 6th edition's own rolls from a sheet (I16): resistance, and a weapon that may jam."""

from typing import ClassVar

from takumori.base.records import record
from takumori.engine.commands import Step
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.games.coc6.check import Percentile, Resistance
from takumori.games.coc6.state import State
from takumori.systems.percentile.rolls import (
    OwnCommand,
    RollDamage,
    RollSkill,
    RollTogether,
    T,
    WeaponRoll,
    roll_as,
    weapon_of,
)
from takumori.systems.percentile.skills import CHARACTERISTICS


@record
class Resist(OwnCommand, wire_name="takumori.games.coc6.rolls.Resist"):
    """The character's characteristic is the active side."""

    only_rolls: ClassVar[bool] = True

    characteristic: str
    against: int
    secret: bool = False

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return super().open_to(state, viewer) and not self.secret and self.characteristic in CHARACTERISTICS

    def check(self, state: State) -> Resistance:
        own = state.get(self.who).characteristic(self.characteristic)
        return Resistance(own - self.against, state.settings.criticals)

    def run(self, state: State, step: Step) -> State:
        label = T.resistance(name=self.characteristic)
        roll_as(step, state.get(self.who), label, self.check(state), secret=self.secret)
        return state


@record
class RollWeapon(WeaponRoll, wire_name="takumori.games.coc6.rolls.RollWeapon"):
    def check(self, state: State) -> Percentile:
        jams_from = weapon_of(state.get(self.who), self.weapon).malfunction
        return state.check(self.target_number(state), jams_from or 0)


FEATURE = Feature[State](commands=(RollSkill, RollTogether, Resist, RollWeapon, RollDamage))
