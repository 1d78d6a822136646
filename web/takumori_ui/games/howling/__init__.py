"""The screens of ハウリングワールド."""

from __future__ import annotations

from typing import TYPE_CHECKING

from takumori.base.text import Text
from takumori_ui.games import Screens

if TYPE_CHECKING:
    from takumori.engine.world import RollCall
    from takumori.games.howling.state import State
    from takumori_ui.context import UI
    from takumori_ui.games import Sheet
    from takumori_ui.markup import Node
    from takumori_ui.page import Page


def _sheet() -> Sheet:
    from takumori_ui.games.howling.sheet import SHEET

    return SHEET


def _combat(ui: UI[State]) -> Page:
    from takumori_ui.games.howling.combat import page

    return page(ui)


def _session(ui: UI[State]) -> Page:
    from takumori_ui.games.howling.session import page

    return page(ui)


def _at_hand(ui: UI[State]) -> Node:
    from takumori_ui.games.howling.session import under_the_document

    return under_the_document(ui)


def _switches(ui: UI[State], call: RollCall) -> Node:
    from takumori_ui.games.howling.calling import switches

    return switches(ui, call)


def _room(ui: UI[State]) -> Node:
    from takumori_ui.games.howling.room import board

    return board(ui)


SCREENS = Screens(
    icon="audio-waveform",
    about=Text(
        "絆と共鳴率、前衛・後衛の戦闘を自動で解決。",
        "Bonds, resonance, and front-and-rear combat worked out for you.",
    ),
    sheet=_sheet,
    combat=_combat,
    session=_session,
    board_name=Text("シーン", "Scene"),
    at_hand=_at_hand,
    room=_room,
    switches=_switches,
    forecasts="fight",
)
