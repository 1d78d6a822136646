"""Call of Cthulhu, as the table sees it."""

from takumori.games import tracker
from takumori.games.coc6.character import Investigator
from takumori.games.coc6.phase import hooks
from takumori.games.coc6.state import State
from takumori.games.game import Game

GAME = Game(
    State,
    Investigator,
    candidates=(tracker.overrides, hooks.candidates),
    settlers=(tracker.pin_turn, hooks.settle),
    veils=(hooks.veil,),
)
