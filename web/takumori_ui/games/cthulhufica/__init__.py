"""クトゥルフィカ's screens."""

from __future__ import annotations

from typing import TYPE_CHECKING

from takumori.base.text import Text
from takumori_ui.games import Screens

if TYPE_CHECKING:
    from collections.abc import Iterable

    from takumori.games.cthulhufica.state import State
    from takumori_ui.context import UI
    from takumori_ui.games import OutlineGroup, Sheet
    from takumori_ui.markup import Node
    from takumori_ui.page import Page


def _sheet() -> Sheet:
    from takumori_ui.games.cthulhufica.sheet.play import SHEET

    return SHEET


def _combat(ui: UI[State]) -> Page:
    from takumori_ui.games.cthulhufica.combat.screen import page

    return page(ui)


def _session(ui: UI[State]) -> Page:
    from takumori_ui.games.cthulhufica.session.screen import page

    return page(ui)


def _tools(ui: UI[State]) -> Node:
    from takumori_ui.games.cthulhufica.session.give_up import tools

    return tools(ui)


def _outline(ui: UI[State]) -> list[OutlineGroup]:
    from takumori_ui.games.cthulhufica.session.editor import outline

    return outline(ui)


def _front(ui: UI[State]) -> Node:
    from takumori_ui.games.cthulhufica.session.editor import page

    return page(ui).body


def _switches_of(ui: UI[State], commands: Iterable[object]) -> Node:
    from takumori_ui.games.cthulhufica.sheet.switches import switches_of

    return switches_of(ui, commands)


def _room(ui: UI[State]) -> Node:
    from takumori_ui.games.cthulhufica.session.room import board

    return board(ui)


SCREENS = Screens(
    icon="flame",
    about=Text(
        "コンボの自動計算、崩壊率、クエストと秘密の管理。",
        "Combos that add themselves up, collapse, quests and secrets.",
    ),
    sheet=_sheet,
    combat=_combat,
    session=_session,
    room=_room,
    outline=_outline,
    front=_front,
    board_tab="play",
    session_tab="story/tab",
    tools=_tools,
    switches_of=_switches_of,
)
