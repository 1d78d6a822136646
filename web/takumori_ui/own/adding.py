"""A character that a player makes, picks or imports on their own phone."""

from typing import Any

from takumori.engine.character import Character
from takumori_ui.context import UI


def add_own(ui: UI[Any], game_id: str, character: Character, *view: str) -> None:
    """Then its sheet is shown, or that sheet's `view`, such as `edit`."""
    ui.own.begin(game_id, character)
    show_own(ui, *view)


def show_own(ui: UI[Any], *view: str) -> None:
    """The sheet of the one that has just been opened."""
    ui.go("characters", ui.seat.view.own_character.id, *view)
