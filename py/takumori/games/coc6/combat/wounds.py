"""Shock, and first aid (I18, I20)."""

from takumori.base.records import record, replace
from takumori.dice.formula import parse_formula
from takumori.engine.commands import Step
from takumori.engine.features import Feature
from takumori.games.coc6.state import State
from takumori.systems.percentile.rolls import RollSkill, roll_as
from takumori.systems.percentile.wounds import T, Treatment, heal, take_hit

HEALING = "1D3"


def wound(state: State, step: Step, who: str, damage: int, *, armoured: bool = True) -> State:
    before = state.get(who)
    amount = take_hit(step, before, damage, armoured=armoured)
    after = replace(before, wounds=before.wounds + amount)
    if after.standing and not after.unflinching and amount * 2 >= before.hp > 0:
        shock = roll_as(step, after, T.shock, state.check(after.constitution * 5))
        after = replace(after, stunned=not shock.success)
    if after.health != before.health:
        text = T.dying if after.health == "dying" else T.unconscious
        step.log(text, who=after, sheet_of=after, otherwise=T.fallen if before.standing else None)
    return state.put(after)


@record
class FirstAid(Treatment, wire_name="takumori.games.coc6.wounds.FirstAid"):
    """A success also brings round someone whom shock knocked out."""

    def run(self, state: State, step: Step) -> State:
        healer = state.get(self.who)
        state, roll = RollSkill(self.who, self.skill).use(state, step)
        if not roll.success:
            return state
        healed = roll_as(step, healer, T.healing, parse_formula(HEALING)).total or 0
        return heal(state, step, self.patient, healed)


FEATURE = Feature[State](commands=(FirstAid,))
