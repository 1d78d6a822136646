"""A table to try, set up from `sample.toml`."""

from pathlib import Path

from takumori.base.records import record, replace
from takumori.base.text import Language
from takumori.content.files import read_in
from takumori.games.sengensho.character import Hero, QuickEnemy
from takumori.games.sengensho.ready_made import ready_made
from takumori.games.sengensho.state import State


@record
class _SampleFile:
    name: str
    fairy: QuickEnemy
    fox: Hero


def sample(language: Language) -> tuple[str, State]:
    file = read_in(language, Path(__file__).with_name("sample.toml"), _SampleFile)
    fairy = file.fairy.build()
    swarm = (replace(fairy, name=f"{fairy.name} {letter}") for letter in "AB")
    return file.name, State(enemy_list=(fairy,)).enrol(*ready_made(language)[:3], *swarm, file.fox)
