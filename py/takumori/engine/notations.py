"""Finding a game's dice commands without loading the rest of the game."""

from functools import lru_cache

from takumori.dice.check import COMMON, Notation
from takumori.engine.registry import NAMES, manifest_of


@lru_cache(maxsize=16)
def notation_of(game_id: str | None, settings: object = None) -> Notation:
    """The commands of a game, or of none, under a table's settings or else the defaults."""
    if game_id is None:
        return COMMON
    manifest = manifest_of(game_id)
    return manifest.notation(settings or manifest.settings())


@lru_cache(maxsize=16)
def table_notation(game_id: str, settings: object) -> Notation:
    """What a table's roller reads. A table without a game takes the commands of them all."""
    if game_id:
        return notation_of(game_id, settings)
    return Notation({name: read for each in NAMES for name, read in notation_of(each).readers.items()})
