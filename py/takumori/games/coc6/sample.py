"""A table to try."""

from takumori.base.text import Language
from takumori.games.coc6.character import Investigator
from takumori.games.coc6.phase.sample import with_scenario
from takumori.games.coc6.state import State


def sample(language: Language) -> tuple[str, State]:
    state = State().enrol(Investigator(name="A"), Investigator(name="B", side="enemy"))
    return "Sample", with_scenario(state, language)
