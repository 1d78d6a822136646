"""クトゥルフィカ, as the table sees it."""

from takumori.games import tracker
from takumori.games.cthulhufica.character import Burster
from takumori.games.cthulhufica.state import State
from takumori.games.cthulhufica.story import hooks
from takumori.games.game import Game

GAME = Game(
    State,
    Burster,
    candidates=(tracker.overrides, hooks.candidates),
    settlers=(tracker.pin_turn, hooks.settle),
    veils=(hooks.veil,),
)
