"""The whole app as a function of taps: no browser is needed to run or test it."""

import traceback
from typing import Any

from htpy import fragment

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.games.world import Missing
from takumori_ui.context import UI, Handler, Stage, href
from takumori_ui.page import Page
from takumori_ui.platform import Frame, Platform
from takumori_ui.routes import page_for, parse_route
from takumori_ui.shell import shell
from takumori_ui.sitting import Notice, Sitting
from takumori_ui.widgets.basics import empty
from takumori_ui.widgets.results import spoken

_BUG = Text(
    "アプリの不具合で実行できませんでした（{cause}）。卓のデータは変わっていません。",
    "A fault in the app stopped this ({cause}). The table is unchanged.",
)


class App:
    def __init__(self, platform: Platform) -> None:
        self.sitting = Sitting(platform)
        self.stage = Stage()
        self._handlers: dict[str, Handler] = {}
        self._announced: object = None

    def navigate(self, fragment: str) -> None:
        route = parse_route(fragment)
        if route != self.stage.route:
            self.stage.route = route
            self.stage.dialogs.clear()
            self.sitting.result = self.sitting.notice = self.sitting.prompt = None

    def handle(self, key: str, value: Any = "") -> None:
        if handler := self._handlers.get(key):
            self.sitting.notice = None
            try:
                handler(value)
            except Error as error:
                self.sitting.notice = Notice(error.text, fault=True)
            except Exception as bug:
                self.sitting.notice = Notice(self.report(bug), fault=True)

    def storage_changed(self) -> None:
        before = self.sitting.viewer, self.sitting.table.id
        self.sitting.refresh()
        if before != (self.sitting.viewer, self.sitting.table.id):
            self.stage.dialogs.clear()

    def render(self) -> Frame:
        sitting = self.sitting
        ui: UI[Any] = UI(sitting, self.stage)
        page = self._page(ui)
        html = str(fragment[shell(ui, page)])
        self._handlers, self.stage.memos = ui.hand_over()
        sitting.drafts.flush()
        return Frame(
            html=html,
            title=f"{page.title} · {ui.t('卓守', 'Takumori')}",
            language=ui.language,
            theme=sitting.device.theme,
            game=ui.game.id,
            route=href(*self.stage.route),
            announcement=self._announcement(ui),
        )

    def report(self, bug: Exception) -> Text:
        """A fault in one screen must leave undo, backups and the other screens within reach."""
        traceback.print_exception(bug)
        return _BUG(cause=type(bug).__name__)

    def _page(self, ui: UI[Any]) -> Page:
        """Drawn to the end here, since htpy would put off generators until the shell is joined."""
        try:
            try:
                page = page_for(ui)
                return page._replace(body=ui.drawn(page.body), dock=ui.drawn(page.dock))
            except Missing:
                if not ui.route:
                    raise
                ui.go(self.stage.route[0])
                ui.route = ()
                return self._page(ui)
        except Exception as bug:
            return Page(ui.t("エラー", "Error"), empty("triangle-alert", ui.say(self.report(bug))))

    def _announcement(self, ui: UI[Any]) -> str:
        news = self.sitting.notice or self.sitting.result
        if news is None or news is self._announced:
            return ""
        self._announced = news
        return ui.say(news.text) if isinstance(news, Notice) else spoken(ui, news)


def warm() -> None:
    """Do ahead of time what any first screen would: for a snapshot of memory."""
    from takumori_ui.rehearsal import rehearse

    rehearse(App)
