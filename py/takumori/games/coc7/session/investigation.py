"""How the 7th edition plays the 調査フェイズ (N19)."""

from fractions import Fraction

from takumori.base.records import replace
from takumori.base.text import Text
from takumori.games.coc7.check import Percentile
from takumori.games.coc7.combat.wounds import FirstAid, wound
from takumori.games.coc7.sheet.character import Investigator, QuickEnemy
from takumori.games.coc7.sheet.skills import SKILLS, T
from takumori.games.coc7.state import State
from takumori.systems.investigation.edition import Chance
from takumori.systems.investigation.sheets import Foe, Vitals
from takumori.systems.percentile.edition import PercentileEdition


class SeventhEdition(PercentileEdition[State, Investigator]):
    skills = SKILLS
    scale = 5
    wound = staticmethod(wound)

    def check(self, state: State, chance: Chance) -> Percentile:
        return Percentile(chance.target, chance.bonus_dice)

    def odds(self, chance: Chance) -> Fraction:
        return Percentile(chance.target, chance.bonus_dice).chance() or Fraction(0)

    def support_die(self, state: State) -> Text | None:
        return T.bonus_die if state.settings.support == "die" else None

    def first_aid(self, healer: str, patient: str, skill: str) -> FirstAid:
        return FirstAid(healer, patient, skill)

    def enemy(self, foe: Foe) -> Investigator:
        return QuickEnemy(**vars(foe)).build()

    def is_slain(self, npc: Investigator) -> bool:
        return bool(npc.max_hp) and npc.hp <= 0

    def vitals(self, sheet: Investigator) -> Vitals:
        return replace(super().vitals(sheet), others=(sheet.luck,))

    def with_vitals(self, sheet: Investigator, vitals: Vitals) -> Investigator:
        (luck,) = vitals.others
        return replace(super().with_vitals(sheet, vitals), luck=luck)


EDITION = SeventhEdition()
