"""The sample scenario."""

from takumori.base.text import Language
from takumori.games.coc6.state import State


def with_scenario(state: State, language: Language) -> State:
    return state
