"""千幻抄, as the table sees it."""

from takumori.games import tracker
from takumori.games.game import Game
from takumori.games.sengensho.character import Hero
from takumori.games.sengensho.state import State

GAME = Game(
    State,
    Hero,
    candidates=(tracker.overrides,),
    settlers=(tracker.pin_turn,),
)
