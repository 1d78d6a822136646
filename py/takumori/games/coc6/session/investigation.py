"""How the 6th edition plays the 調査フェイズ."""

from fractions import Fraction

from takumori.base.records import replace
from takumori.dice.result import Roll
from takumori.games.coc6.check import Percentile
from takumori.games.coc6.combat.wounds import FirstAid, wound
from takumori.games.coc6.sheet.character import Investigator, QuickEnemy
from takumori.games.coc6.sheet.skills import SKILLS
from takumori.games.coc6.state import State
from takumori.systems.investigation.edition import Chance
from takumori.systems.investigation.sheets import Foe
from takumori.systems.percentile.edition import PercentileEdition


class SixthEdition(PercentileEdition[State, Investigator]):
    skills = SKILLS
    wound = staticmethod(wound)

    def check(self, state: State, chance: Chance) -> Percentile:
        return state.check(chance.target)

    def odds(self, chance: Chance) -> Fraction:
        """A roll of 100 always fails."""
        return Fraction(max(0, min(chance.target, 99)), 100)

    def is_special(self, state: State, roll: Roll) -> bool:
        return roll.special or (roll.critical and state.settings.critical_is_special == "yes")

    def first_aid(self, healer: str, patient: str, skill: str) -> FirstAid:
        return FirstAid(healer, patient, skill)

    def enemy(self, foe: Foe) -> Investigator:
        return QuickEnemy(**vars(foe)).build()

    def is_slain(self, npc: Investigator) -> bool:
        return npc.health == "dying"

    def without_attack(self, state: State) -> State:
        return replace(state, blow=None)


EDITION = SixthEdition()
