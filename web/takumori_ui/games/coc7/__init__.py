"""The screens of Call of Cthulhu's 7th edition."""

from __future__ import annotations

from typing import TYPE_CHECKING

from takumori.base.text import Text
from takumori_ui.systems.percentile import SHARED_SCREENS, onset, onsets, statistics

if TYPE_CHECKING:
    from takumori.games.coc7.state import State
    from takumori.table.log import LogEntry
    from takumori_ui.context import UI
    from takumori_ui.games import Sheet
    from takumori_ui.markup import Node
    from takumori_ui.page import Page
    from takumori_ui.systems.percentile.parts import SheetParts


def _sheet() -> Sheet:
    from takumori_ui.games.coc7.sheet import SHEET

    return SHEET


def _parts() -> SheetParts:
    from takumori_ui.games.coc7.sheet import PARTS

    return PARTS


def _combat(ui: UI[State]) -> Page:
    from takumori_ui.games.coc7.combat.screen import page

    return page(ui)


def _offers(ui: UI[State], entry: LogEntry) -> Node:
    from takumori_ui.games.coc7.setbacks import offers

    return [offers(ui, entry), onsets(ui, entry)]


def _brief_offers(ui: UI[State], entry: LogEntry, who: str) -> Node:
    from takumori_ui.games.coc7.setbacks import brief_offers

    return brief_offers(ui, entry, who) or onset(ui, entry, who)


SCREENS = SHARED_SCREENS(
    about=Text(
        "ボーナス・ダイス、プッシュ、応戦と重傷。",
        "Bonus dice, pushed rolls, fighting back and major wounds.",
    ),
    specials=Text("イクストリーム以上", "Extreme or better"),
    sheet=_sheet,
    combat=_combat,
    system=_parts,
    own_offers=_offers,
    brief_offers=_brief_offers,
    # N18: not every success counts, and those that do have ticked their skills.
    statistics=lambda ui, pc, succeeded_at: statistics(ui, pc, [s.name for s in pc.skills if s.ticked]),
)
