"""Growth ticks: which skills a roll offers to tick, and which results tick them unasked."""

from collections.abc import Callable, Iterable, Iterator, Sequence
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


@record
class Tick:
    who: str
    skill: str


@dataclass(frozen=True, eq=False, kw_only=True)
class TickRules(Feature[Any]):
    counts: Callable[[Event, Roll, Sequence[Event]], bool]
    """Whether a result may tick its skill at all, given all that its action logged."""
    earns: Callable[[Any, Roll], bool]
    """Whether one that may does so unasked."""


def _rules(state: SharedState) -> TickRules:
    return cast(TickRules, load_game(state.game_id).feature(TickRules))


def skills_rolled(state: SharedState, action: Sequence[Event]) -> Iterator[tuple[Tick, Roll]]:
    """Each skill of a PC's open check, with its own result. A tick would give a secret roll's result away."""
    for event in action:
        pc = state.find(event.who[0]) if event.roll and event.who else None
        if event.roll and pc and pc.is_open and event.audience is EVERYONE:
            checks = (each for each in each_roll(event.roll) if each.success is not None)
            for roll in (side for each in checks for side in by_skill(each)):
                if _rules(state).counts(event, roll, action):
                    yield from (
                        (Tick(pc.id, name), roll) for name in _skills_named(pc, roll.label.strip("【】"))
                    )


def _skills_named(pc: Investigator, label: str) -> tuple[str, ...]:
    weapons = [weapon.skill for weapon in pc.weapons if label and weapon.name == label]
    return pc.may_grow([label, *label.split("＋"), *weapons])


def _ticked(state: S, step: Step, who: str, names: Iterable[str]) -> S:
    for name in names:
        state = SetSkill(who, replace(state.get(who).skill(name), ticked=True)).run(state, step)
    return state


def _tick_unasked(state: S, step: Step) -> S:
    for tick, roll in skills_rolled(state, tuple(step.events)):
        if _rules(state).earns(state, roll):
            state = _ticked(state, step, tick.who, [tick.skill])
    return state


@record
class TickAll(AnyCommand, wire_name="takumori.games.coc6.ticks.TickAll"):
    ticks: tuple[Tick, ...]

    def run(self, state: S, step: Step) -> S:
        for tick in self.ticks:
            state = _ticked(state, step, tick.who, state.get(tick.who).may_grow([tick.skill]))
        return state


def feature(
    earns: Callable[[Any, Roll], bool],
    counts: Callable[[Event, Roll, Sequence[Event]], bool] = lambda *result: True,
) -> TickRules:
    return TickRules(commands=(TickAll,), after_command=_tick_unasked, counts=counts, earns=earns)
