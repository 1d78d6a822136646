"""The screens of Call of Cthulhu's 7th edition."""

from __future__ import annotations

from typing import TYPE_CHECKING

from takumori.base.text import Text
from takumori_ui.systems.percentile import SHARED_SCREENS

if TYPE_CHECKING:
    from takumori.games.coc7.state import State
    from takumori_ui.context import UI
    from takumori_ui.games import Sheet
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


SCREENS = SHARED_SCREENS(
    about=Text(
        "ボーナス・ダイス、プッシュ、応戦と重傷。",
        "Bonus dice, pushed rolls, fighting back and major wounds.",
    ),
    specials=Text("イクストリーム以上", "Extreme or better"),
    sheet=_sheet,
    combat=_combat,
    system=_parts,
)
