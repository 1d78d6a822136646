"""A table to try, set up from `sample.toml`."""

from pathlib import Path

from takumori.base.records import record, replace
from takumori.base.text import Language
from takumori.content.files import read_in
from takumori.games.howling.character import Hero, QuickEnemy
from takumori.games.howling.ready_made import ready_made
from takumori.games.howling.state import State
from takumori.systems.scenes.flow import PlayedScene


@record
class _SampleFile:
    name: str
    scene: PlayedScene
    hound: QuickEnemy
    crow: QuickEnemy
    bell: Hero


def sample(language: Language) -> tuple[str, State]:
    file = read_in(language, Path(__file__).with_name("sample.toml"), _SampleFile)
    hound = file.hound.build()
    pack = (replace(hound, name=f"{hound.name} {letter}") for letter in "AB")
    state = State(scene=file.scene, enemy_list=(hound, file.crow.build()))
    return file.name, state.enrol(*ready_made(language)[:3], *pack, file.bell)
