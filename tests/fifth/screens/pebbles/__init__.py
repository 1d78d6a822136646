"""The screens of Pebbles."""

from takumori.games.pebbles.game import Kid, throws

from takumori.base.fields import line
from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.tracker import EndFight, StartFight
from takumori_ui.games import Screens, Sheet
from takumori_ui.page import Page
from takumori_ui.widgets.basics import button, hint
from takumori_ui.widgets.forms import editor
from takumori_ui.widgets.people import gauges, resource_rows
from takumori_ui.widgets.tracker import line_up, round_bar, turn_list


@record
class _QuickEnemy:
    name: str = line(Text("名前", "Name"))

    def build(self):
        return Kid(name=self.name, side="enemy")


def _combat(ui):
    if not ui.state.fight:
        return line_up(ui, StartFight)
    dock = [button(ui, ui.state.get(each.target).title, each, testid="throw") for each in throws(ui.state)]
    return Page(ui.t("戦闘", "Combat"), [round_bar(ui, "", EndFight()), turn_list(ui)], dock)


_SHEET = Sheet(
    summary=gauges,
    play=resource_rows,
    edit=lambda ui, kid: editor(ui, "characters", kid.id).fields("aim", "nerve"),
    printed=gauges,
    quick_enemy=_QuickEnemy(),
)

SCREENS = Screens(
    icon="circle",
    about=Text("小石を投げ合います。", "Throw pebbles."),
    sheet=lambda: _SHEET,
    combat=_combat,
    session=lambda ui: Page(ui.t("セッション", "Session"), hint(ui.t("外で遊びます。", "Play outside."))),
)
