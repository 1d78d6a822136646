"""Finding a game's dice commands without loading the rest of the game."""

from functools import lru_cache

from takumori.dice.check import COMMON, Notation
from takumori.games.registry import module_of


@lru_cache(maxsize=16)
def notation_of(game_id: str | None, settings: object = None) -> Notation:
    """The commands of a game, or of none, under a table's settings or else the defaults."""
    if game_id is None:
        return COMMON
    notation: Notation = module_of(game_id, "check").notation(
        settings or module_of(game_id, "settings").Settings()
    )
    return notation
