"""Rows with a tick box."""

from typing import Any

from takumori.base.text import Param, Text
from takumori_ui.context import UI, Action
from takumori_ui.markup import Node, html_button
from takumori_ui.widgets.basics import button, icon


def box(on: bool) -> str:
    return "square-check" if on else "square"


def tick_row(
    ui: UI[Any], text: Param, flip: Action, on: bool, *, detail: Param = "", refusal: Text | None = None
) -> Node:
    return button(ui, text, flip, look="row", icon=box(on), pressed=on, detail=detail, refusal=refusal)


def person_tick(ui: UI[Any], flip: Action, on: bool, *content: Node) -> Node:
    """The same for a row that holds more than words."""
    return html_button(".person", type="button", aria_pressed=str(on).lower(), data_tap=ui.tap(flip))[
        icon(box(on)), content
    ]
