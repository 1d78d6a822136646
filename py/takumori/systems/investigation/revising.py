"""What a revised scenario means for the phase in play. Whatever it has lost is dropped by `features.after_command`."""

from collections.abc import Iterator

from takumori.base.records import replace
from takumori.engine.commands import Step
from takumori.systems.investigation.board import Board, find_board, with_run
from takumori.systems.investigation.effects import reveal, unlock
from takumori.systems.investigation.flow import spelt_alike
from takumori.systems.investigation.model import Cause
from takumori.systems.investigation.offers import reworded
from takumori.systems.investigation.scenario import Effect, Reveal, Unlock
from takumori.systems.investigation.state import State


def _met(board: Board) -> Iterator[tuple[Effect, Cause]]:
    """All that the phase's conditions would have brought about by now."""
    passed, done = board.run.passed, {scene.id: scene for scene in board.scenes("done")}
    for item in board.phase.items:
        if board.is_open(item):
            effects = (*item.trigger, *item.bonus, *(item.trap if board.is_sprung(item) else ()))
            yield from ((effect, board.cause(item)) for effect in effects)
        if item.after_round and item.after_round <= passed:
            yield Reveal(item=item.id), Cause("round", round=item.after_round)
        if item.after_scene in done:
            yield Reveal(item=item.id), board.cause(done[item.after_scene])
    for scene in board.phase.scenes:
        if board.has_begun(scene):
            effects = (*scene.opening, *(scene.outcome if scene.id in done else ()))
            yield from ((effect, board.cause(scene)) for effect in effects)
        if scene.after_round and scene.after_round <= passed:
            yield Unlock(scene=scene.id, forced=scene.forced), Cause("round", round=scene.after_round)


def revised(before: State, state: State, step: Step) -> State:
    """A new limit takes effect, and what newly waits on something that has already happened appears."""
    scenario = spelt_alike(state.session.scenario, state.skills)
    state = replace(state, session=replace(state.session, scenario=scenario))
    old, new = find_board(before), find_board(state)
    if old is None or new is None:
        return state
    state = reworded(before, state)
    if new.run.ended:
        return state
    if new.phase.rounds != old.phase.rounds:
        state = with_run(state, limit=new.phase.rounds)
    if new.phase.time != old.phase.time:
        state = with_run(state, time=new.phase.time)
    known = {effect for effect, _ in _met(old)}
    for effect, cause in _met(new):
        if effect.is_offer or effect.when.kind != "none":  # Its moment has passed, and the KP can reveal it.
            continue
        if isinstance(effect, Reveal) and effect not in known:
            state = reveal(state, step, effect.item, cause)
        elif isinstance(effect, Unlock) and effect not in known:
            state = unlock(state, step, effect)
    return state
