"""The way back to a seat that the GM has kept."""

from typing import Any

from takumori.engine.character import Character
from takumori_ui.campaign.common import day
from takumori_ui.context import UI
from takumori_ui.markup import Node
from takumori_ui.own.groups import KeptSeat, seats_of
from takumori_ui.widgets.basics import button


def return_buttons(ui: UI[Any], character: Character) -> Node:
    seats = seats_of(ui.storage, character)
    return [_button(ui, seat, dated=len(seats) > 1) for seat in seats]


def _button(ui: UI[Any], seat: KeptSeat, *, dated: bool) -> Node:
    def go_back() -> None:
        ui.live.join(seat.invitation)
        ui.go("seat")

    text = ui.t("「{name}」の席に戻る", "Back to your seat at “{name}”", name=seat.table)
    when = ui.t("前回：{day}", "Last there on {day}", day=day(ui, seat.left_at)) if dated else ""
    return button(ui, text, go_back, detail=when, icon="log-in", testid="return")
