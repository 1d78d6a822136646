"""All that the phase's screens ask of an edition's."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from takumori_ui.context import UI
from takumori_ui.games import CharacterView, screens_of
from takumori_ui.markup import Node


@dataclass(frozen=True)
class EditionWidgets:
    """A game's `Screens` give these as their `system`."""

    condition_badges: CharacterView
    """Wounds and madness, with no controls."""
    condition_chips: CharacterView
    """The same, where a tap ends one."""
    party_calls: Callable[[UI[Any]], Node]
    """The KP's buttons that roll for everyone at once."""
    decision: CharacterView = lambda ui, character: None
    """The buttons of an action that may still be turned, while the round's end waits for it."""


def widgets_of(ui: UI[Any]) -> EditionWidgets:
    widgets: EditionWidgets = screens_of(ui.game.id).system()
    return widgets
