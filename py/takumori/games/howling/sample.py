"""A table to try."""

from takumori.base.text import Language
from takumori.games.howling.character import Hero
from takumori.games.howling.state import State


def sample(language: Language) -> tuple[str, State]:
    state = State().enrol(Hero(name="A"), Hero(name="B", side="enemy"))
    return "Sample", state
