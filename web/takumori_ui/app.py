"""The whole app as a function of taps: no browser is needed to run or test it."""

from collections.abc import Callable
from typing import Any

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice.budget import one_screen
from takumori.engine.events import PLAYERS
from takumori.engine.registry import NAMES
from takumori.engine.world import Missing
from takumori_ui import device_pictures, faults
from takumori_ui.context import UI, Handler, Stage, href
from takumori_ui.cues import Cues
from takumori_ui.device.connection import LiveLink
from takumori_ui.device.device import Device
from takumori_ui.device.feedback import Notice
from takumori_ui.live.link import LiveTable, host_of
from takumori_ui.markup import drawn
from takumori_ui.page import Page, Redirect
from takumori_ui.platform import Frame, Platform
from takumori_ui.routes import ROOM, page_for, parse_route
from takumori_ui.shell import shell, viewer_name
from takumori_ui.widgets.basics import empty
from takumori_ui.widgets.results import spoken


class App:
    def __init__(self, platform: Platform) -> None:
        self.device = Device(platform)
        LiveTable(self.device).resume()
        self.stage = Stage()
        self._handlers: dict[str, Handler] = {}
        self._announced: object = None
        self._cues = Cues()
        self._listener = self.device.seating.viewer

    def navigate(self, fragment: str) -> None:
        is_first_visit = not fragment.strip("#/") and self.device.seating.is_new
        route = ("start",) if is_first_visit else parse_route(fragment)
        if route != self.stage.route:
            self.stage.route = route
            self.stage.dialogs.clear()
            self.device.feedback.result = self.device.feedback.notice = None

    def handle(self, key: str, value: Any = "") -> None:
        if handler := self._handlers.get(key):
            self.device.feedback.notice = None
            self._guarded(lambda: handler(value))
            LiveTable(self.device).resume()

    def relay_message(self, topic: str, data: bytes) -> bool:
        """Like `tick`, it says whether anything in view may have changed."""
        return self._on_link(lambda live: live.receive(topic, data))

    def tick(self) -> bool:
        return self._on_link(lambda live: live.tick())

    def wake(self) -> None:
        LiveTable(self.device).resume()
        if self.device.connection.link:
            self.device.connection.link.wake()

    def finish(self, work: Callable[[], object]) -> bool:
        """Go on with what waited for the device."""
        return self._guarded(work) is not False

    def tidy(self) -> bool:
        """Once after a start."""
        if not self.device.platform.is_room():
            device_pictures.sweep(self.device)
        return False

    def games_played(self) -> str:
        """The ids of this phone's games, with spaces between, for its memory snapshot."""
        return " ".join(NAMES.keys() & {each.game for each in self.device.tables.store.listings()})

    def _on_link(self, event: Callable[[LiveLink], bool]) -> bool:
        live, seating = self.device.connection.link, self.device.seating
        viewer = seating.viewer
        changed = live is not None and self._guarded(lambda: event(live)) is not False
        if seating.viewer != viewer:  # A dialog may hold what a seat that is taken back was shown.
            self.stage.dialogs.clear()
        return changed

    def _guarded(self, work: Callable[[], object]) -> object:
        try:
            return work()
        except Error as error:
            self.device.feedback.notice = Notice(error.text, fault=True)
        except Exception as bug:
            self.device.feedback.notice = Notice(self.report(bug), fault=True)
        return None

    def storage_changed(self) -> None:
        before = self.device.seating.viewer, self.device.tables.table.id
        self.device.follow_other_tabs()
        self.device.connection.drop_if_superseded()
        if before != (self.device.seating.viewer, self.device.tables.table.id):
            self.stage.dialogs.clear()

    def render(self) -> Frame:
        in_room = self._settle_room()
        device = self.device
        device.drafts.flush()  # Before drawing, so that this frame says if they found no room.
        ui: UI[Any] = UI(device, self.stage)
        with one_screen():
            page = self._page(ui)
            html = drawn(page.body if in_room else shell(ui, page))
        self._handlers, self.stage.memos = ui.hand_over()
        if in_room:
            self._handlers = {}
        device.drafts.flush()
        if device.connection.link:
            device.connection.link.follow()
        device.platform.keep_awake(self._stays_awake(ui, in_room=in_room))
        return Frame(
            html=html,
            title=f"{page.title} · {ui.t('卓守', 'Takumori')}",
            language=ui.language,
            theme=device.preferences.current.theme,
            game=ui.game.id,
            route=href(*self.stage.route),
            announcement=self._announcement(ui),
            live=ui.live.connected,
            cue=self._cues.cue(ui, in_room=in_room),
        )

    def _stays_awake(self, ui: UI[Any], *, in_room: bool) -> bool:
        """Nobody touches the room's screen, and the seats stop when their host's phone locks."""
        hosting = ui.live.linked and not ui.live.visit and bool(host_of(self.device).hosting.servers)
        return ui.preferences.awake or in_room or hosting

    def _settle_room(self) -> bool:
        """Whether this frame is the room's screen. A window that asks for it is the room's from then on."""
        platform, remote = self.device.platform, self.device.seating.remote
        if not platform.is_room() and self.stage.route[:1] != ROOM:
            return False
        if remote and remote.viewer != PLAYERS:
            self.stage.route = ("seat",)
            return False
        if not (remote or platform.is_room()):
            self.device.connection.detach()
            platform.become_room()
            self.device, self.stage = Device(platform), Stage()
        self.stage.route = ROOM
        return True

    def report(self, bug: Exception) -> Text:
        return faults.report(bug)

    def _page(self, ui: UI[Any]) -> Page:
        """Drawn to the end here, since htpy would put off generators until the shell is joined."""
        try:
            try:
                page = page_for(ui)
                return page._replace(body=drawn(page.body), dock=drawn(page.dock))
            except Missing:
                if not ui.route:
                    raise
                ui.go(self.stage.route[0])
            except Redirect as redirect:
                ui.go(*redirect.route)
            ui.route = self.stage.route[1:]
            return self._page(ui)
        except Exception as bug:
            return Page(ui.t("エラー", "Error"), empty("triangle-alert", ui.say(self.report(bug))))

    def _announcement(self, ui: UI[Any]) -> str:
        if ui.viewer != self._listener:  # This also takes the last one's words off the page.
            self._listener = ui.viewer
            return viewer_name(ui)
        news = self.device.feedback.notice or self.device.feedback.result
        if news is None or news is self._announced:
            return ""
        self._announced = news
        return ui.say(news.text) if isinstance(news, Notice) else spoken(ui, news)
