"""What a scenario's play leaves on the table, and how it is cleared for another start."""

from collections.abc import Iterable

from takumori.base.records import replace
from takumori.engine.character import Character
from takumori.engine.commands import Step
from takumori.engine.roster import RemoveCharacter
from takumori.engine.statuses import expire_scene
from takumori.engine.tracker import end_fight
from takumori.systems.investigation.board import with_progress
from takumori.systems.investigation.finds import unfound
from takumori.systems.investigation.foes import strengths_on
from takumori.systems.investigation.state import State


def with_outsets(state: State, characters: Iterable[Character]) -> State:
    """Each is noted once, before play has touched the sheet."""
    outsets = state.session.progress.outsets
    noted = {outset.vitals.id for outset in outsets}
    new = tuple(state.edition.outset(character) for character in characters if character.id not in noted)
    return with_progress(state, outsets=(*outsets, *new)) if new else state


def _unstrengthened(state: State) -> State:
    for outset in state.session.progress.outsets:
        npc = state.find(outset.vitals.id)
        if npc and strengths_on(state, npc, 0, state.edition.strengths_taken(npc)):
            state = state.put(state.edition.unstrengthened(npc, outset))
    return state


def cleared(state: State, step: Step) -> State:
    """What the scenario's play brought to the table goes with it: its fight, its scene, its foes and their gains."""
    runs = state.session.progress.runs
    if not runs:
        return state
    state = state.edition.without_attack(state)
    state = end_fight(state, step) if state.fight else expire_scene(state, step)
    for foe in filter(None, (state.find(who) for run in runs for visit in run.visits for who in visit.foes)):
        if foe.side == "enemy":
            state = RemoveCharacter(foe.id).run(state, step)
    return _unstrengthened(state)


def rewound(state: State) -> State:
    """Every sheet as the scenario found it, but for edits to what play does not change."""
    progress = state.session.progress
    for find in progress.finds:
        state = unfound(state, find)
    for lesson in reversed(progress.lessons):
        if character := state.find(lesson.who):
            state = state.put(state.edition.with_growth(character, lesson.skill, -lesson.points))
    for outset in progress.outsets:
        if character := state.find(outset.vitals.id):
            state = state.put(state.edition.restored(replace(character, statuses=outset.statuses), outset))
    # The earliest counts, and a save with no outsets has only each phase's.
    began = (vitals for run in reversed(progress.runs) for vitals in run.began)
    for vitals in (*(outset.vitals for outset in progress.outsets), *began):
        if character := state.find(vitals.id):
            state = state.put(state.edition.with_vitals(character, vitals))
    return replace(state, roll_calls=())
