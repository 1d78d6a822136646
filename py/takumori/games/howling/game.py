"""ハウリングワールド, as the table sees it."""

from takumori.games import tracker
from takumori.games.game import Game
from takumori.games.howling.character import Hero
from takumori.games.howling.state import State

GAME = Game(
    State,
    Hero,
    candidates=(tracker.overrides,),
    settlers=(tracker.pin_turn,),
)
