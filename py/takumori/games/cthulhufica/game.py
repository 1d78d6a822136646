"""クトゥルフィカ, as the table sees it."""

from takumori.base.records import replace
from takumori.engine import tracker
from takumori.engine.commands import Step
from takumori.engine.game import Game, Mechanics
from takumori.engine.meanings import CLUE, FALL, Meaning, Meanings
from takumori.games.cthulhufica import actions, battle, effects, reactions
from takumori.games.cthulhufica.character import Burster
from takumori.games.cthulhufica.combos import without_lost_assets
from takumori.games.cthulhufica.sequel import SEQUEL
from takumori.games.cthulhufica.state import State
from takumori.games.cthulhufica.story import flow, hooks, knowledge
from takumori.games.cthulhufica.story.board import prizes_of
from takumori.games.cthulhufica.story.fights import cast
from takumori.games.cthulhufica.story.flow import LoadScenario
from takumori.games.cthulhufica.story.revising import revised
from takumori.games.cthulhufica.story.scenario import Scenario
from takumori.games.cthulhufica.story.scenes import bring_back
from takumori.games.cthulhufica.summons import summons


def _mend_combos(state: State, step: Step) -> State:
    for character in state.characters:
        if (mended := without_lost_assets(character)) is not character:
            state = state.put(mended)
    return state


def _follow_prizes(state: State, step: Step) -> State:
    """A prize's numbers are on the sheet of whoever holds it (C33)."""
    carried = any(prize.numbers.has_numbers for prize in state.session.scenario.prizes)
    for character in state.characters:
        if carried or character.prized:
            prized = tuple(p.numbers for p in prizes_of(state, character.id) if p.numbers.has_numbers)
            if prized != character.prized:
                state = state.put(replace(character, prized=prized))
    return state


def _unplayed(state: State, character: Burster, sheet: Burster) -> Burster:
    """With what it lost on leaving the game, as a slain boss does (C19)."""
    gone = state.session.progress.has_gone(character.id)
    return bring_back(state, character.id).get(character.id) if gone else character


GAME = Game(
    State,
    Burster,
    mechanics=Mechanics(Scenario, ("session", "scenario"), LoadScenario, cast=cast, revised=revised),
    sequel=SEQUEL,
    unplayed=_unplayed,
    candidates=(
        tracker.overrides,
        battle.candidates,
        actions.candidates,
        reactions.candidates,
        hooks.candidates,
    ),
    settlers=(_mend_combos, reactions.settle, battle.settle, tracker.pin_turn, hooks.settle, _follow_prizes),
    veils=(reactions.veil, hooks.veil),
    topics=(hooks.topics,),
    meanings=Meanings(
        {
            effects.T.down: FALL,
            battle.T.finished: FALL,
            flow.T.lost: Meaning("bad", "madness"),
            knowledge.T.learnt: CLUE,
            knowledge.T.prize: CLUE,
            knowledge.T.some_prize: CLUE,
        }
    ),
    summons=summons,
)
