"""What a session leaves on the table, and how it is cleared for another start."""

from takumori.base.records import replace
from takumori.engine.commands import Step
from takumori.games.cthulhufica.battle import end_battle
from takumori.games.cthulhufica.character import Burster
from takumori.games.cthulhufica.effects import end_scene
from takumori.games.cthulhufica.state import State
from takumori.games.cthulhufica.story.board import with_progress
from takumori.games.cthulhufica.story.fights import cast
from takumori.games.cthulhufica.story.model import Outset, Progress
from takumori.games.cthulhufica.story.scenes import bring_back

_RESTORED = ("wounds", "dead", "hidden", "collapse", "wealth", "items", "linkages")


def with_outset(state: State) -> State:
    outset = (Outset(c.id, **{name: getattr(c, name) for name in _RESTORED}) for c in state.characters)
    return with_progress(state, outset=tuple(outset))


def cleared(state: State, step: Step) -> State:
    """With no fight, action or scene under way, and with what the departed lost back on their sheets."""
    for departure in state.session.progress.gone:
        if character := state.find(departure.who):
            state = bring_back(state, character.id)
            state = state.put(replace(state.get(character.id), dead=character.dead))
    if state.fight:
        return end_battle(state, step)
    return end_scene(state, step) if state.clash or state.session.progress.scene else state


def _as_it_began(character: Burster, progress: Progress) -> Burster:
    character = character.fresh()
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
    return replace(state, characters=tuple(_as_it_began(c, state.session.progress) for c in state.characters))


def with_fresh_foes(state: State) -> State:
    """The sheets that the scenario will fight with carry nothing over from an earlier one."""
    for sheet in cast(state):
        state = state.put(sheet.fresh())
    return state
