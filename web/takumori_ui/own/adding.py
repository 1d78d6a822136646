"""A character that a player makes, picks or imports on their own phone."""

from typing import Any

from takumori.engine.character import Character
from takumori.engine.roster import AddCharacter
from takumori_ui.context import UI
from takumori_ui.screens.welcome import start_table


def add_own(ui: UI[Any], game_id: str, character: Character, *view: str) -> None:
    """Then its sheet is shown, or that sheet's `view`, such as `edit`."""
    start_table(ui, game_id, ui.t("マイキャラクター", "My characters"))
    ui.do(AddCharacter(character), lambda: ui.go("characters", ui.orders.made[0], *view))
