"""The screens that the editions of the percentile game share. Each completes `SHARED_SCREENS` with its own."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any

from takumori_ui.games import Screens

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from takumori.engine.world import RollCall
    from takumori.systems.percentile.character import Investigator
    from takumori.systems.percentile.state import S
    from takumori.table.log import LogEntry
    from takumori_ui.context import UI
    from takumori_ui.games import OutlineGroup
    from takumori_ui.markup import Node
    from takumori_ui.page import Page


def _making(ui: UI[S], character: Investigator) -> Page:
    from takumori_ui.systems.percentile.making import page

    return page(ui, character)


def _guidelines(ui: UI[Any]) -> Node:
    from takumori_ui.systems.investigation.guidelines import guidelines

    return guidelines(ui)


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


def _offers(ui: UI[S], entry: LogEntry) -> Node:
    from takumori_ui.systems.investigation.offers import under_result
    from takumori_ui.systems.percentile.growth import offers

    return [under_result(ui, entry), offers(ui, entry)]


def onsets(ui: UI[S], entry: LogEntry) -> Node:
    from takumori_ui.systems.percentile.insanity import onset_rows

    return onset_rows(ui, entry)


def onset(ui: UI[S], entry: LogEntry, who: str) -> Node:
    from takumori_ui.systems.percentile.insanity import onset_button

    return onset_button(ui, entry, who)


def _switches(ui: UI[S], call: RollCall) -> Node:
    from takumori_ui.systems.investigation.offers import switches

    return call.kind == "skill" and [switches(ui, who, [call.name], named=True) for who in call.waiting]


def _growth(ui: UI[S], party: Sequence[Investigator]) -> Node:
    from takumori_ui.systems.percentile.growth import party_card

    return party_card(ui, party)


def statistics(ui: UI[S], character: Investigator, succeeded_at: Iterable[str]) -> Node:
    from takumori_ui.systems.percentile.growth import skills_to_grow

    return skills_to_grow(ui, character, succeeded_at)


SHARED_SCREENS = partial(
    Screens,
    icon="search",
    session=_session,
    making=_making,
    guidelines=_guidelines,
    room=_room,
    offers=_offers,
    own_offers=onsets,
    brief_offers=onset,
    switches=_switches,
    growth=_growth,
    statistics=statistics,
    outline=_outline,
    front=_front,
    board_tab="board",
    session_tab="phase/tab",
    forecasts="phase",
)
