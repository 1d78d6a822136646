"""What a session leaves on the table, and how it is cleared for another start."""

from itertools import filterfalse

from takumori.base.records import replace
from takumori.engine.commands import Step
from takumori.games.cthulhufica.combat.battle import end_battle
from takumori.games.cthulhufica.session.board import with_progress
from takumori.games.cthulhufica.session.fights import cast
from takumori.games.cthulhufica.session.model import Outset
from takumori.games.cthulhufica.session.scenes import bring_back
from takumori.games.cthulhufica.sheet.character import Burster, Linkage
from takumori.games.cthulhufica.sheet.effects import end_scene
from takumori.games.cthulhufica.state import State

_RESTORED = ("wounds", "dead", "hidden", "collapse", "wealth", "items", "linkages", "statuses")


def _outset(character: Burster) -> Outset:
    return Outset(character.id, **{name: getattr(character, name) for name in _RESTORED})


def with_outset(state: State) -> State:
    return with_progress(state, outset=tuple(map(_outset, state.characters)))


def with_arrivals(state: State) -> State:
    """One who comes later is noted on first entering a scene or a fight. Until then the sheet is being written."""
    progress = state.session.progress
    on_stage = (
        *(progress.scene.present if progress.scene else ()),
        *(state.fight.fighters if state.fight else ()),
    )
    if not on_stage or not progress.outset:
        return state
    new = set(on_stage).difference([outset.who for outset in progress.outset])
    # An enemy has yet to appear when the session begins again.
    late = tuple(
        replace(_outset(_as_it_began(c, state)), hidden=c.hidden or c.side == "enemy")
        for c in state.characters
        if c.id in new
    )
    return with_progress(state, outset=(*progress.outset, *late)) if late else state


def cleared(state: State, step: Step) -> State:
    """With no fight, action or scene under way, and with what the departed lost back on their sheets."""
    for departure in state.session.progress.gone:
        if character := state.find(departure.who):
            state = bring_back(state, character.id)
            state = state.put(replace(state.get(character.id), dead=character.dead))
    if state.fight:
        return end_battle(state, step)
    return end_scene(state, step) if state.clash or state.session.progress.scene else state


def _as_it_began(character: Burster, state: State) -> Burster:
    character, progress = character.fresh(), state.session.progress
    for outset in progress.outset:
        if outset.who == character.id:
            return replace(character, **{name: getattr(outset, name) for name in _RESTORED})
    if progress.outset and character.side == "enemy":  # It came on during play, and has yet to appear.
        return replace(character, hidden=True)
    # A PC who came late, or a save with no outset, has only the record's first figure.
    gauges = (gauge for moment in progress.history for gauge in moment.gauges if gauge.who == character.id)
    return replace(character, collapse=next((gauge.collapse for gauge in gauges), character.collapse))


def rewound(state: State) -> State:
    """Every sheet as the session found it, but for edits to what play does not change."""
    characters = tuple(_as_it_began(c, state) for c in state.characters)
    return replace(state, characters=characters, roll_calls=())


def with_fresh_foes(state: State, last: State) -> State:
    """The sheets that the scenario will fight with carry nothing over from the `last` one."""
    for sheet in cast(state):
        state = state.put(replace(sheet.fresh(), collapse=_as_it_began(sheet, last).collapse))
    return state


def without_old_linkages(state: State, last: State) -> State:
    """A scenario linkage goes with the scenario that was played with it, or whose handout gave it."""
    played = last.session.progress.stage != "preplay"
    given, kept = ({handout.linkage for handout in each.session.scenario.handouts} for each in (last, state))

    def is_old(linkage: Linkage) -> bool:
        return linkage.kind == "scenario" and linkage.name not in kept and (played or linkage.name in given)

    for pc in state.pcs:
        if not pc.dead:
            state = state.put(replace(pc, linkages=tuple(filterfalse(is_old, pc.linkages))))
    return state
