"""What the session made of a sheet goes back once that sheet is corrected."""

from takumori.base.listed import without
from takumori.base.text import Catalog, Text
from takumori.engine.commands import Step
from takumori.games.cthulhufica.session import flow
from takumori.games.cthulhufica.session.board import party, with_progress
from takumori.games.cthulhufica.session.scenes import BringBack
from takumori.games.cthulhufica.sheet.character import LOST_ABOVE
from takumori.games.cthulhufica.state import State


class T(Catalog, prefix="cthulhufica.correction"):
    returned = Text(
        "{who}は崩壊率{collapse}%で、ロストは取り消された。",
        "At {collapse}% collapse, {who} is not lost after all.",
    )


def with_the_living_back(state: State, step: Step) -> State:
    """Whoever left the game by dying, and is not dead after all."""
    for departure in state.session.progress.gone:
        if departure.died and (character := state.find(departure.who)) and not character.dead:
            state = BringBack(character.id).run(state, step)
    return state


def with_the_lost_recounted(state: State, step: Step) -> State:
    """Until the session is finished, who is lost follows their collapse."""
    if state.session.progress.stage != "ending":
        return state
    for pc in party(state):
        lost = state.session.progress.lost
        if pc.collapse > LOST_ABOVE and pc.id not in lost:
            step.log(flow.T.lost, who=pc, collapse=pc.collapse)
            state = with_progress(state, lost=(*lost, pc.id))
        elif pc.collapse <= LOST_ABOVE and pc.id in lost:
            step.log(T.returned, who=pc, collapse=pc.collapse)
            state = with_progress(state, lost=without(lost, pc.id))
    return state
