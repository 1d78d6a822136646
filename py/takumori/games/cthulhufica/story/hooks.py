"""What the session adds to the game."""

from collections.abc import Iterator

from takumori.games.commands import Command, Step
from takumori.games.cthulhufica.state import State
from takumori.games.events import Viewer


def candidates(state: State) -> Iterator[Command[State]]:
    yield from ()


def settle(state: State, step: Step) -> State:
    return state


def veil(state: State, view: State, viewer: Viewer) -> State:
    return view
