"""The rules page: `rules.toml`, with the texts that it includes."""

from functools import cache
from pathlib import Path

from takumori.content.files import read_bilingual
from takumori.content.rulebook import Rulebook
from takumori.games.coc7.sheet.skills import SKILLS
from takumori.systems.investigation.rules import with_investigation


@cache
def rulebook() -> Rulebook:
    path = Path(__file__).with_name("rules.toml")
    return with_investigation(read_bilingual(path, Rulebook, base_chances=SKILLS.listed("DEX/2", "EDU")))
