"""クトゥルフィカ, as the table sees it."""

from takumori.games import tracker
from takumori.games.commands import Step
from takumori.games.cthulhufica import actions, battle, reactions
from takumori.games.cthulhufica.character import Burster
from takumori.games.cthulhufica.combos import without_lost_assets
from takumori.games.cthulhufica.state import State
from takumori.games.cthulhufica.story import hooks
from takumori.games.game import Game


def _mend_combos(state: State, step: Step) -> State:
    for character in state.characters:
        if (mended := without_lost_assets(character)) is not character:
            state = state.put(mended)
    return state


GAME = Game(
    State,
    Burster,
    candidates=(
        tracker.overrides,
        battle.candidates,
        actions.candidates,
        reactions.candidates,
        hooks.candidates,
    ),
    settlers=(_mend_combos, reactions.settle, battle.settle, tracker.pin_turn, hooks.settle),
    veils=(reactions.veil, hooks.veil),
)
