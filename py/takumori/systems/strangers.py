"""An instant NPC: a name and a manner, on whatever numbers its game gives."""

from pathlib import Path
from typing import Any

from takumori.base.records import record, replace
from takumori.base.text import Language, Text
from takumori.content.files import read_in
from takumori.dice.sources import Dice
from takumori.engine.character import Character, Side
from takumori.engine.world import World

_NAME = Text("{family} {given}", "{given} {family}")


@record
class _Words:
    families: tuple[str, ...]
    given: tuple[str, ...]
    folk: tuple[str, ...]
    manners: tuple[str, ...]


def stranger(
    state: World[Any], numbers: Character, side: Side, language: Language, dice: Dice, *, folk: bool = False
) -> Character:
    """It shares no name and no manner with those in sight, for as long as the words last."""
    words = read_in(language, Path(__file__).with_suffix(".toml"), _Words)
    used = "\n".join(f"{each.name}\n{each.notes}" for each in state.characters if not each.hidden)

    def one_of(options: tuple[str, ...]) -> str:
        free = tuple(each for each in options if each not in used) or options
        return free[dice.roll(1, len(free))[0] - 1]

    modern = _NAME(family=one_of(words.families), given=one_of(words.given)).render(language)
    name = one_of(words.folk) if folk else modern
    return replace(numbers, name=name, side=side, notes=one_of(words.manners))
