"""Growth ticks (I23): which skills a roll offers to tick, and which results tick them unasked."""

from collections.abc import Iterable

from takumori.base.records import record, replace
from takumori.dice.outcomes import by_skill, each_roll
from takumori.dice.result import Roll
from takumori.engine.commands import Command, Step
from takumori.engine.events import EVERYONE, Event
from takumori.engine.features import Feature
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.sheet.growth import SetSkill
from takumori.games.coc6.state import State


def skills_rolled(state: State, event: Event) -> list[tuple[str, Roll]]:
    """Each skill of a PC's open check, with its own result. A tick would give a secret roll's result away."""
    pc = state.find(event.who[0]) if event.who else None
    if not (event.roll and pc and pc.is_open) or event.audience is not EVERYONE:
        return []
    checks = (side for each in each_roll(event.roll) if each.success is not None for side in by_skill(each))
    return [(name, roll) for roll in checks for name in _skills_named(pc, roll.label.strip("【】"))]


def _skills_named(pc: Investigator, label: str) -> tuple[str, ...]:
    weapons = [weapon.skill for weapon in pc.weapons if label and weapon.name == label]
    return pc.may_grow([label, *label.split("＋"), *weapons])


def _ticks_itself(roll: Roll, setting: str) -> bool:
    return {"critical": roll.critical, "extreme": roll.critical or roll.fumble, "success": roll.success}.get(
        setting
    ) is True


def _ticked(state: State, step: Step, who: str, names: Iterable[str]) -> State:
    for name in names:
        state = SetSkill(who, replace(state.get(who).skill(name), ticked=True)).run(state, step)
    return state


def after_command(state: State, step: Step) -> State:
    for event in tuple(step.events):
        for name, roll in skills_rolled(state, event):
            if _ticks_itself(roll, state.settings.ticks):
                state = _ticked(state, step, event.who[0], [name])
    return state


@record
class Tick:
    who: str
    skill: str


@record
class TickAll(Command[State], wire_name="takumori.games.coc6.ticks.TickAll"):
    ticks: tuple[Tick, ...]

    def run(self, state: State, step: Step) -> State:
        for tick in self.ticks:
            state = _ticked(state, step, tick.who, state.get(tick.who).may_grow([tick.skill]))
        return state


FEATURE = Feature[State](commands=(TickAll,), after_command=after_command)
