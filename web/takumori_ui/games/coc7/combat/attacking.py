"""An attack from its weapon to its answer, on the sheet and in the tracker."""

from takumori.games.coc7.sheet.character import Investigator, Weapon
from takumori.games.coc7.state import State
from takumori_ui.context import UI
from takumori_ui.markup import Node


def weapon_button(ui: UI[State], character: Investigator, weapon: Weapon) -> Node:
    return None


def pending(ui: UI[State]) -> Node:
    return None
