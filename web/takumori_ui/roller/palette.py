"""A character's palette, as buttons."""

from typing import Any

from htpy import Node

from takumori.games.character import Character
from takumori_ui.context import UI
from takumori_ui.widgets.basics import prose


def palette_card(ui: UI[Any], character: Character) -> Node:
    return prose(character.palette)
