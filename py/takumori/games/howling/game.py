"""ハウリングワールド, as the table sees it."""

from takumori.engine import tracker
from takumori.engine.game import Game
from takumori.engine.meanings import FALL, Meanings
from takumori.games.howling import actions, attacks, health, rounds, scenes
from takumori.games.howling.character import Hero
from takumori.games.howling.sequel import SEQUEL
from takumori.games.howling.state import State
from takumori.games.howling.summons import answer, summons

GAME = Game(
    State,
    Hero,
    sequel=SEQUEL,
    candidates=(
        actions.candidates,
        attacks.candidates,
        rounds.candidates,
        scenes.candidates,
        tracker.overrides,
    ),
    settlers=(rounds.settle,),
    veils=(rounds.veil, attacks.veil),
    meanings=Meanings({health.T.down: FALL, health.T.died: FALL}),
    summons=summons,
    answer=answer,
)
