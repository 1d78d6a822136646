"""A table to try, set up from `sample.toml`."""

from pathlib import Path

from takumori.base.records import record, replace
from takumori.base.text import Language
from takumori.content.files import read_in
from takumori.games.coc7.ready_made import ready_made
from takumori.games.coc7.sheet.enemy import QuickEnemy
from takumori.games.coc7.state import State
from takumori.systems.investigation.sample import with_sample


@record
class _SampleFile:
    dog: QuickEnemy
    crawler: QuickEnemy


def sample(language: Language) -> tuple[str, State]:
    file = read_in(language, Path(__file__).with_name("sample.toml"), _SampleFile)
    dog = replace(file.dog.build(), own_build=-1, own_move=12)
    crawler = replace(file.crawler.build(), own_build=2, own_move=5, hidden=True)
    state = State().enrol(*ready_made(language), dog, crawler)
    state = with_sample(state, language)
    return state.session.scenario.name, state
