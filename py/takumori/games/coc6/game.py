"""Call of Cthulhu, as the table sees it."""

from takumori.games import tracker
from takumori.games.coc6 import combat, growth, sanity
from takumori.games.coc6.character import Investigator
from takumori.games.coc6.phase import hooks
from takumori.games.coc6.state import State
from takumori.games.game import Game

__all__ = ["GAME", "growth"]  # A saved log needs its texts loaded.

GAME = Game(
    State,
    Investigator,
    candidates=(tracker.overrides, combat.candidates, hooks.candidates),
    settlers=(sanity.settle, combat.settle, tracker.pin_turn, hooks.settle),
    veils=(combat.veil, hooks.veil),
)
