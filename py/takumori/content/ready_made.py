"""The names of a game's ready-made PCs, read without loading its rules."""

import tomllib
from functools import cache

from takumori.base.text import Language
from takumori.engine.registry import file_of
from takumori.scenario.ready_made import ReadyMadeLabel, numbered_id


@cache
def labels_of(game_id: str, language: Language) -> tuple[ReadyMadeLabel, ...]:
    """Each PC in the file starts with its name and its concept."""
    path = file_of(game_id, "ready_made.toml")
    party = tomllib.loads(path.read_text("utf-8"))["party"] if path.exists() else ()
    heads = ([*each.values()][:2] for each in party)
    return tuple(
        ReadyMadeLabel(numbered_id(at), name[language], concept[language])
        for at, (name, concept) in enumerate(heads)
    )
