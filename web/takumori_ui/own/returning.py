"""The way back to a seat that the GM has kept."""

from typing import Any

from takumori.engine.character import Character
from takumori_ui.context import UI
from takumori_ui.markup import Node
from takumori_ui.own.groups import KeptSeat, seats_of
from takumori_ui.widgets.basics import button


def return_buttons(ui: UI[Any], character: Character) -> Node:
    return [_button(ui, seat) for seat in seats_of(ui.storage, character)]


def _button(ui: UI[Any], seat: KeptSeat) -> Node:
    def go_back() -> None:
        ui.live.join(seat.invitation)
        ui.go("seat")

    text = ui.t("「{name}」の席に戻る", "Back to your seat at “{name}”", name=seat.table)
    return button(ui, text, go_back, icon="log-in", testid="return")
