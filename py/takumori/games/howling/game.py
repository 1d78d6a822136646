"""ハウリングワールド, as the table sees it."""

from takumori.engine.game import Game
from takumori.games.howling import actions, attacks, health, old_labels, rounds, scenes, skills
from takumori.games.howling.character import Hero
from takumori.games.howling.ending import ENDING
from takumori.games.howling.state import State
from takumori.games.howling.summons import answer, summons
from takumori.systems.common import COMMON_FEATURES
from takumori.systems.scenes.flow import FEATURE as SCENES

__all__ = ["GAME", "old_labels"]

GAME = Game(
    State,
    Hero,
    features=(
        *COMMON_FEATURES,
        health.FEATURE,
        skills.FEATURE,
        actions.FEATURE,
        rounds.FEATURE,
        attacks.FEATURE,
        SCENES,
        scenes.FEATURE,
        ENDING,
    ),
    summons=summons,
    answer=answer,
)
