"""What a scenario's play leaves on the table, and how it is cleared for another start."""

from collections.abc import Iterable

from takumori.base.records import replace
from takumori.engine.commands import Step
from takumori.engine.roster import RemoveCharacter
from takumori.engine.statuses import expire_scene
from takumori.engine.tracker import end_fight
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.state import State
from takumori.systems.investigation.board import with_progress
from takumori.systems.investigation.finds import unfound
from takumori.systems.investigation.foes import applies
from takumori.systems.investigation.model import Outset, Vitals


def vitals_of(character: Investigator) -> Vitals:
    return Vitals(**{name: getattr(character, name) for name in vars(Vitals(""))})


def _outset(c: Investigator) -> Outset:
    ticked = tuple(skill.name for skill in c.skills if skill.ticked)
    return Outset(
        vitals_of(c), c.statuses, c.temporary, c.indefinite, ticked, c.weapons, c.own_max_hp, c.armour
    )


def with_outsets(state: State, characters: Iterable[Investigator]) -> State:
    """Each is noted once, before play has touched the sheet."""
    outsets = state.session.progress.outsets
    noted = {outset.vitals.id for outset in outsets}
    new = tuple(_outset(character) for character in characters if character.id not in noted)
    return with_progress(state, outsets=(*outsets, *new)) if new else state


def _with_weapons(character: Investigator, outset: Outset, *fields: str) -> Investigator:
    old = {weapon.id: {name: getattr(weapon, name) for name in fields} for weapon in outset.weapons}
    return replace(character, weapons=tuple(replace(w, **old.get(w.id, {})) for w in character.weapons))


def _unstrengthened(state: State) -> State:
    progress = state.session.progress
    for outset in progress.outsets:
        npc = state.find(outset.vitals.id)
        if npc and any(applies(effect, npc) for effect in progress.strengths[: npc.strengthened]):
            npc = _with_weapons(npc, outset, "own_chance", "damage")
            state = state.put(replace(npc, own_max_hp=outset.own_max_hp, armour=outset.armour))
    return state


def cleared(state: State, step: Step) -> State:
    """What the scenario's play brought to the table goes with it: its fight, its scene, its foes and their gains."""
    runs = state.session.progress.runs
    if not runs:
        return state
    state = replace(state, blow=None)
    state = end_fight(state, step) if state.fight else expire_scene(state, step)
    for foe in filter(None, (state.find(who) for run in runs for visit in run.visits for who in visit.foes)):
        if foe.side == "enemy":
            state = RemoveCharacter(foe.id).run(state, step)
    return _unstrengthened(state)


def _as_it_began(character: Investigator, outset: Outset) -> Investigator:
    for skill in character.skills:
        if skill.ticked and skill.name not in outset.ticked:
            character = character.with_skill(replace(skill, ticked=False))
    return replace(
        _with_weapons(character, outset, "ammunition"),
        statuses=outset.statuses,
        temporary=outset.temporary,
        indefinite=outset.indefinite,
    )


def rewound(state: State) -> State:
    """Every sheet as the scenario found it, but for edits to what play does not change."""
    progress = state.session.progress
    for find in progress.finds:
        state = unfound(state, find)
    for outset in progress.outsets:
        if character := state.find(outset.vitals.id):
            state = state.put(_as_it_began(character, outset))
    # The earliest counts, and a save with no outsets has only each phase's.
    began = (vitals for run in reversed(progress.runs) for vitals in run.began)
    for vitals in (*(outset.vitals for outset in progress.outsets), *began):
        if character := state.find(vitals.id):
            state = state.put(replace(character, **vars(vitals), retyped=None))
    return replace(state, roll_calls=())
