"""A table to try."""

from takumori.base.text import Language
from takumori.games.cthulhufica.character import Burster
from takumori.games.cthulhufica.state import State
from takumori.games.cthulhufica.story.sample import with_scenario


def sample(language: Language) -> tuple[str, State]:
    state = State().enrol(Burster(name="A"), Burster(name="B", side="enemy"))
    return "Sample", with_scenario(state, language)
