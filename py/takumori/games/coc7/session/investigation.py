"""How the 7th edition plays the 調査フェイズ (N19)."""

from fractions import Fraction
from typing import Any

from takumori.base.records import replace
from takumori.base.text import Text
from takumori.dice.result import Roll
from takumori.games.coc7.check import Percentile
from takumori.games.coc7.combat.wounds import FirstAid, wound
from takumori.games.coc7.levels import BY_DIVISOR
from takumori.games.coc7.sheet.bouts import lose_san
from takumori.games.coc7.sheet.character import BODY_FLAGS, Investigator
from takumori.games.coc7.sheet.enemy import QuickEnemy
from takumori.games.coc7.sheet.setbacks import PHASE_AIMS, note_failure, setback_of
from takumori.games.coc7.sheet.skills import SKILLS, T
from takumori.games.coc7.state import State
from takumori.systems.investigation.edition import ActionAim, Chance
from takumori.systems.investigation.sheets import Foe, Outset, Vitals
from takumori.systems.percentile.edition import PercentileEdition


def _check(chance: Chance) -> Percentile:
    return Percentile(chance.value, chance.bonus_dice, BY_DIVISOR[chance.divisor])


class SeventhEdition(PercentileEdition[State, Investigator]):
    skills = SKILLS
    scale = 5
    special = Text("イクストリーム成功", "An extreme success")
    wound = staticmethod(wound)
    lose_san = staticmethod(lose_san)

    def divisor(self, skill: str) -> int:
        return {"/2": 2, "/5": 5}.get(skill.removeprefix(SKILLS.unadjusted(skill)), 1)

    def check(self, state: State, chance: Chance) -> Percentile:
        return _check(chance)

    def odds(self, chance: Chance) -> Fraction:
        return _check(chance).chance() or Fraction(0)

    def after_failure(
        self, state: State, who: str, chance: Chance, roll: Roll, aim: ActionAim, on: str = ""
    ) -> State:
        return note_failure(state, who, chance.skill, _check(chance), roll, aim, on)

    def awaits_decision(self, state: State, who: str) -> bool:
        setback = setback_of(state, who)
        return setback is not None and setback.aim in PHASE_AIMS

    def left_out_of_forecasts(self, state: State) -> tuple[Text, ...]:
        return (Text("幸運は消費しません。", "No Luck is spent."),) * (state.settings.luck == "spent")

    def support_die(self, state: State) -> Text | None:
        return T.bonus_die if state.settings.support == "die" else None

    def first_aid(self, healer: str, patient: str, skill: str) -> FirstAid:
        return FirstAid(healer, patient, skill)

    def enemy(self, foe: Foe) -> Investigator:
        return QuickEnemy(**vars(foe)).build()

    def is_slain(self, npc: Investigator) -> bool:
        return npc.dead or (bool(npc.max_hp) and npc.hp <= 0)

    def outset(self, sheet: Investigator) -> Outset:
        return replace(
            super().outset(sheet), bout=sheet.bout if sheet.in_bout else None, in_summary=sheet.in_summary
        )

    def restored(self, sheet: Investigator, outset: Outset) -> Investigator:
        calm = super().restored(sheet, outset).without_bout().unjammed()
        return (
            replace(calm, in_bout=True, bout=outset.bout, in_summary=outset.in_summary)
            if outset.bout
            else calm
        )

    def vitals(self, sheet: Investigator) -> Vitals:
        return replace(
            super().vitals(sheet), others=(sheet.luck, *(int(getattr(sheet, name)) for name in BODY_FLAGS))
        )

    def with_vitals(self, sheet: Investigator, vitals: Vitals) -> Investigator:
        luck, *raised = vitals.others
        flags: dict[str, Any] = dict(zip(BODY_FLAGS, map(bool, raised), strict=True))
        return replace(super().with_vitals(sheet, vitals), luck=luck, **flags)


EDITION = SeventhEdition()
