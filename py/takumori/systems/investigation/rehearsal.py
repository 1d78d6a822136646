"""A scratch table's way through a scenario's phases."""

from collections.abc import Iterator
from itertools import cycle

from takumori.engine.commands import Step
from takumori.scenario.rules import Rehearsal
from takumori.systems.investigation.board import with_progress
from takumori.systems.investigation.flow import Cast, StartPhase
from takumori.systems.investigation.model import Cause, ItemProgress, Offer, Origin, PhaseRun, SceneProgress
from takumori.systems.investigation.scenario import Phase, Scenario
from takumori.systems.investigation.state import State


def _start(state: State, step: Step) -> State:
    scenario = state.session.scenario
    if not scenario.phases:
        return state
    for slot, pc in zip(scenario.slots, cycle(state.pcs)):
        state = Cast(slot.id, pc.id).run(state, step)
    return StartPhase(scenario.phases[0].id).run(state, step)


def _completed(phase: Phase) -> PhaseRun:
    leads = tuple(ItemProgress(item.id, opened=n) for n, item in enumerate(phase.items, 1))
    visits = tuple(SceneProgress(scene.id, "done") for scene in phase.scenes)
    return PhaseRun(phase.id, phase.rounds, phase.time, leads=leads, visits=visits)


def _ends(state: State) -> Iterator[State]:
    if runs := tuple(map(_completed, state.session.scenario.phases)):
        effects = (effect for phase in state.session.scenario.phases for _, effect in phase.effects())
        taken = tuple(Offer(each, Origin("kp", Cause("kp")), "taken") for each in effects if each.is_offer)
        yield with_progress(state, past=runs[1:], run=runs[0], offers=taken)


REHEARSAL = Rehearsal[State, Scenario](lambda scenario: len(scenario.slots), _start, _ends)
