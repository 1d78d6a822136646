"""The screens of Call of Cthulhu."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from takumori.base.text import Text
from takumori_ui.games import Screens

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from takumori.engine.world import RollCall
    from takumori.games.coc6.sheet.character import Investigator
    from takumori.games.coc6.state import State
    from takumori.table.log import LogEntry
    from takumori_ui.context import UI
    from takumori_ui.games import OutlineGroup, Sheet
    from takumori_ui.markup import Node
    from takumori_ui.page import Page
    from takumori_ui.systems.investigation.edition import EditionWidgets


def _sheet() -> Sheet:
    from takumori_ui.games.coc6.sheet.play import SHEET

    return SHEET


def _making(ui: UI[State], character: Investigator) -> Page:
    from takumori_ui.games.coc6.sheet.making import page

    return page(ui, character)


def _guidelines(ui: UI[Any]) -> Node:
    from takumori_ui.systems.investigation.guidelines import guidelines

    return guidelines(ui)


def _combat(ui: UI[State]) -> Page:
    from takumori_ui.games.coc6.combat.screen import page

    return page(ui)


def _session(ui: UI[Any]) -> Page:
    from takumori_ui.systems.investigation.screen import page

    return page(ui)


def _outline(ui: UI[Any]) -> list[OutlineGroup]:
    from takumori_ui.systems.investigation.outline import outline

    return outline(ui)


def _front(ui: UI[Any]) -> Node:
    from takumori_ui.systems.investigation.editor import page

    return page(ui).body


def _room(ui: UI[Any]) -> Node:
    from takumori_ui.systems.investigation.room import board

    return board(ui)


def _widgets() -> EditionWidgets:
    from takumori_ui.games.coc6.investigation import WIDGETS

    return WIDGETS


def _offers(ui: UI[State], entry: LogEntry) -> Node:
    from takumori_ui.games.coc6.sheet.growth import offers
    from takumori_ui.games.coc6.sheet.insanity import onset_rows
    from takumori_ui.systems.investigation.offers import under_result

    return [under_result(ui, entry), onset_rows(ui, entry), offers(ui, entry)]


def _switches(ui: UI[State], call: RollCall) -> Node:
    from takumori_ui.systems.investigation.offers import switches

    return call.kind == "skill" and [switches(ui, who, [call.name], named=True) for who in call.waiting]


def _growth(ui: UI[State], party: Sequence[Investigator]) -> Node:
    from takumori_ui.games.coc6.sheet.growth import party_card

    return party_card(ui, party)


def _statistics(ui: UI[State], character: Investigator, succeeded_at: Iterable[str]) -> Node:
    from takumori_ui.games.coc6.sheet.growth import skills_to_grow

    return skills_to_grow(ui, character, succeeded_at)


SCREENS = Screens(
    icon="search",
    about=Text(
        "探索者シート、SANチェック、調査フェイズの進行。",
        "Investigators, SAN checks and the investigation phase.",
    ),
    sheet=_sheet,
    combat=_combat,
    session=_session,
    making=_making,
    guidelines=_guidelines,
    room=_room,
    offers=_offers,
    switches=_switches,
    growth=_growth,
    statistics=_statistics,
    outline=_outline,
    front=_front,
    system=_widgets,
    board_tab="board",
    session_tab="phase/tab",
    forecasts="phase",
)
