"""Growth ticks: which skills a roll offers to tick, and which results tick them unasked."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, cast

from takumori.base.records import record, replace
from takumori.dice.outcomes import by_skill, each_roll
from takumori.dice.result import Roll
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.events import EVERYONE, Event
from takumori.engine.features import Feature
from takumori.engine.game import load_game
from takumori.systems.percentile.character import Investigator
from takumori.systems.percentile.growth import SetSkill
from takumori.systems.percentile.state import S, SharedState


@dataclass(frozen=True, eq=False, kw_only=True)
class TickRules(Feature[Any]):
    counts: Callable[[Event, Roll], bool]
    """Whether a result may tick its skill at all."""
    earns: Callable[[Any, Roll], bool]
    """Whether one that may does so unasked."""


def _rules(state: SharedState) -> TickRules:
    return cast(TickRules, load_game(state.game_id).feature(TickRules))


def skills_rolled(state: SharedState, event: Event) -> list[tuple[str, Roll]]:
    """Each skill of a PC's open check, with its own result. A tick would give a secret roll's result away."""
    pc = state.find(event.who[0]) if event.who else None
    if not (event.roll and pc and pc.is_open) or event.audience is not EVERYONE:
        return []
    checks = (side for each in each_roll(event.roll) if each.success is not None for side in by_skill(each))
    counted = (roll for roll in checks if _rules(state).counts(event, roll))
    return [(name, roll) for roll in counted for name in _skills_named(pc, roll.label.strip("【】"))]


def _skills_named(pc: Investigator, label: str) -> tuple[str, ...]:
    weapons = [weapon.skill for weapon in pc.weapons if label and weapon.name == label]
    return pc.may_grow([label, *label.split("＋"), *weapons])


def _ticked(state: S, step: Step, who: str, names: Iterable[str]) -> S:
    for name in names:
        state = SetSkill(who, replace(state.get(who).skill(name), ticked=True)).run(state, step)
    return state


def _tick_unasked(state: S, step: Step) -> S:
    for event in tuple(step.events):
        for name, roll in skills_rolled(state, event):
            if _rules(state).earns(state, roll):
                state = _ticked(state, step, event.who[0], [name])
    return state


@record
class Tick:
    who: str
    skill: str


@record
class TickAll(AnyCommand, wire_name="takumori.games.coc6.ticks.TickAll"):
    ticks: tuple[Tick, ...]

    def run(self, state: S, step: Step) -> S:
        for tick in self.ticks:
            state = _ticked(state, step, tick.who, state.get(tick.who).may_grow([tick.skill]))
        return state


def feature(
    earns: Callable[[Any, Roll], bool], counts: Callable[[Event, Roll], bool] = lambda event, roll: True
) -> TickRules:
    return TickRules(commands=(TickAll,), after_command=_tick_unasked, counts=counts, earns=earns)
