"""The screens of Lantern: the phase's, as they are, and the least that any game needs."""

from takumori.games.lantern.edition import EDITION

from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.tracker import EndFight, StartFight
from takumori.systems.investigation.sheets import Foe
from takumori_ui.games import Screens, Sheet
from takumori_ui.page import Page
from takumori_ui.systems.investigation import outline, room, screen
from takumori_ui.systems.investigation.edition import EditionWidgets
from takumori_ui.widgets.basics import badge, button, hint
from takumori_ui.widgets.people import gauges, resource_rows
from takumori_ui.widgets.tracker import line_up, turn_list


@record
class _QuickEnemy(Foe):
    def build(self):
        return EDITION.enemy(self)


def _combat(ui):
    if not ui.state.fight:
        return line_up(ui, StartFight)
    return Page("Fight", turn_list(ui), button(ui, "Stop", EndFight()))


def _shaken(ui, seeker):
    return seeker.calm < 50 and badge("Shaken", "warn")


_SHEET = Sheet(gauges, resource_rows, resource_rows, gauges, _QuickEnemy())
_WIDGETS = EditionWidgets(_shaken, _shaken, lambda ui: ui.gm and hint("Trim the lamp"))

SCREENS = Screens(
    icon="search",
    about=Text("架空の版です。", "A made-up edition."),
    sheet=lambda: _SHEET,
    combat=_combat,
    session=screen.page,
    room=room.board,
    outline=outline.outline,
    system=lambda: _WIDGETS,
    board_tab="board",
    session_tab="phase/tab",
    forecasts="phase",
)
