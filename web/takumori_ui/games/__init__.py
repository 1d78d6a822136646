"""Each game's own screens: `sheet` (with `SHEET`), `combat` and `session` (with `page`)."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import Any, NamedTuple

from htpy import Node

from takumori.games.character import Status
from takumori_ui.context import UI

CharacterView = Callable[[UI[Any], Any], Node]


class Sheet(NamedTuple):
    """A game's views of one character. The shell adds the name, notes and palette around them."""

    summary: CharacterView
    """A line or two for the roster. It holds no controls, since the whole row is a link."""
    play: CharacterView
    edit: CharacterView
    printed: CharacterView
    """For A4 paper: everything, and no controls."""
    quick_enemy: Any
    """A blank record of the few fields that make an enemy; its `build()` gives the character."""
    statuses: Callable[[UI[Any]], Sequence[Status]] = lambda ui: ()
    """Status effects to suggest."""
    dock: CharacterView = lambda ui, character: None
    """The play view's next step, such as what may follow a roll."""


def sheet_of(ui: UI[Any]) -> Sheet:
    sheet: Sheet = import_module(f"takumori_ui.games.{ui.game.id}.sheet").SHEET
    return sheet
