"""Wounds and their treatment (N15, N16)."""

from takumori.base.records import record, replace
from takumori.engine.commands import Step
from takumori.engine.features import Feature
from takumori.games.coc7.sheet.rolls import RollSkill
from takumori.games.coc7.state import State
from takumori.systems.percentile.wounds import Treatment, heal, take_hit


def wound(state: State, step: Step, who: str, damage: int, *, armoured: bool = True) -> State:
    before = state.get(who)
    amount = take_hit(step, before, damage, armoured=armoured, floor=0)
    return state.put(replace(before, wounds=min(before.wounds + amount, before.max_hp)))


def treated(state: State, step: Step, healer: str, patient: str, skill: str) -> State:
    """What a success does, whether it was rolled, pushed or bought."""
    return heal(state, step, patient, 1)


@record
class FirstAid(Treatment, wire_name="coc7.FirstAid"):
    def run(self, state: State, step: Step) -> State:
        state, roll = RollSkill(self.who, self.skill).use(state, step)
        return treated(state, step, self.who, self.patient, self.skill) if roll.success else state


FEATURE = Feature[State](commands=(FirstAid,))
