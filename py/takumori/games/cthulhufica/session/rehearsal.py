"""A scratch table's way through a session."""

from collections.abc import Iterator

from takumori.engine.commands import Step
from takumori.games.cthulhufica.session.board import with_progress
from takumori.games.cthulhufica.session.flow import Begin
from takumori.games.cthulhufica.session.model import Fact, Moment
from takumori.games.cthulhufica.session.scenario import Scenario, key
from takumori.games.cthulhufica.state import State
from takumori.scenario.rules import Rehearsal


def _start(state: State, step: Step) -> State:
    """With the first quests, which the rules put on the board as soon as the openings are over."""
    return with_progress(Begin().run(state, step), cycle=1)


def _ends(state: State) -> Iterator[State]:
    scenario = state.session.scenario
    sides = [key(side, each.id) for each in scenario.handouts for side in ("opening", "reverse")]
    keys = (*sides, *(piece.key for piece in scenario.pieces()))
    facts = tuple(Fact(each, (state.pcs[0].id,)) for each in keys)
    for outcome in ("success", "failure"):
        history = tuple(Moment(about=each, outcome=outcome) for each in keys)
        yield with_progress(state, stage="climax", shown=keys, facts=facts, history=history)


REHEARSAL = Rehearsal[State, Scenario](lambda scenario: len(scenario.handouts), _start, _ends)
