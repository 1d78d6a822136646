"""The rules page: `rules.toml`, with the texts that it includes."""

from functools import cache
from pathlib import Path

from takumori.content.files import read_bilingual
from takumori.content.rulebook import Rulebook
from takumori.games.howling.belongings import RANGES, TIMINGS
from takumori.games.howling.character import ABILITIES, LINES, T


@cache
def rulebook() -> Rulebook:
    return read_bilingual(
        Path(__file__).with_name("rules.toml"),
        Rulebook,
        abilities=[*ABILITIES.values()],
        scores=[T.resonance, T.initiative, T.accuracy, T.power, T.evasion, T.defence],
        lines=[*LINES.values()],
        ranges=[*RANGES.values()],
        timings=[TIMINGS[each] for each in ("setup", "minor", "major", "reaction", "cleanup")],
    )
