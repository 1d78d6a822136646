"""The screens of 千幻抄."""

from __future__ import annotations

from typing import TYPE_CHECKING

from takumori.base.text import Text
from takumori_ui.games import Screens

if TYPE_CHECKING:
    from takumori.games.sengensho.state import State
    from takumori_ui.context import UI
    from takumori_ui.games import Sheet
    from takumori_ui.markup import Node
    from takumori_ui.page import Page


def _sheet() -> Sheet:
    from takumori_ui.games.sengensho.sheet import SHEET

    return SHEET


def _combat(ui: UI[State]) -> Page:
    from takumori_ui.games.sengensho.combat import page

    return page(ui)


def _session(ui: UI[State]) -> Page:
    from takumori_ui.games.sengensho.session import page

    return page(ui)


def _at_hand(ui: UI[State]) -> Node:
    from takumori_ui.games.sengensho.session import onwards

    return onwards(ui)


def _room(ui: UI[State]) -> Node:
    from takumori_ui.games.sengensho.room import board

    return board(ui)


SCREENS = Screens(
    icon="flower",
    about=Text(
        "判定の選択肢と確率、加護と財産、DP戦闘。",
        "Checks with their odds, blessings and money, DP combat.",
    ),
    sheet=_sheet,
    combat=_combat,
    session=_session,
    board_name=Text("判定", "Checks"),
    at_hand=_at_hand,
    room=_room,
)
