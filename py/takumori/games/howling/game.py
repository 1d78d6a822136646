"""ハウリングワールド, as the table sees it."""

from takumori.games import tracker
from takumori.games.game import Game
from takumori.games.howling import actions, attacks, rounds, scenes
from takumori.games.howling.character import Hero
from takumori.games.howling.state import State

GAME = Game(
    State,
    Hero,
    candidates=(
        actions.candidates,
        attacks.candidates,
        rounds.candidates,
        scenes.candidates,
        tracker.overrides,
    ),
    settlers=(rounds.settle,),
    veils=(rounds.veil, attacks.veil),
)
