"""What a view is given: the state as the viewer may see it, the language, and a way to bind taps."""

import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any, Concatenate, Generic, NamedTuple, ParamSpec, TypeAlias
from urllib.parse import quote

from markupsafe import Markup

from takumori.base.records import id_of
from takumori.base.text import Param, Text, render
from takumori.engine.commands import AnyCommand, Command
from takumori.engine.events import GM, Viewer
from takumori.engine.game import Game, is_open_to, refusal_of
from takumori.engine.world import W
from takumori.table.log import LogEntry
from takumori.table.seat import Seat
from takumori_ui.device.device import Device
from takumori_ui.device.drafts import IMPORT, ONCE, Drafts
from takumori_ui.device.feedback import Notice
from takumori_ui.device.preferences import Preferences
from takumori_ui.device.tables import Tables
from takumori_ui.device.undo import UndoHistory
from takumori_ui.live.link import LiveTable, host_of
from takumori_ui.markup import Node, drawn
from takumori_ui.page import Dialog

if TYPE_CHECKING:
    from takumori_ui.live.host import HostLink
    from takumori_ui.own.store import OwnCharacters

P = ParamSpec("P")

Action: TypeAlias = AnyCommand | Callable[[], object]
"""A command, or a function, which may itself return a command to play."""
Handler: TypeAlias = Callable[[Any], object]
DialogView: TypeAlias = Callable[["UI[Any]"], Dialog]


class Memo(NamedTuple):
    inputs: tuple[object, ...]
    html: Markup
    handlers: dict[str, Handler]


class Stage:
    """Where the user is: it outlives each frame."""

    def __init__(self) -> None:
        self.route: tuple[str, ...] = ("roll",)
        self.dialogs: list[DialogView] = []
        self.memos: dict[str, Memo] = {}
        self.jobs: dict[str, Any] = {}
        """Work in progress that is too large for a draft, such as an import's preview."""


def _is_like(stored: Any, default: Any) -> bool:
    """Another release may have stored a draft, so one of any other type counts as absent."""
    if type(stored) is not type(default):
        return False
    if type(default) is list:
        return all(type(item) is (type(default[0]) if default else str) for item in stored)
    return True


class Var:
    """One remembered choice of this viewer at this table, such as the open tab."""

    def __init__(self, drafts: Drafts, key: str, default: Any) -> None:
        self._drafts, self._key = drafts, key
        stored = self._drafts.get(key)
        self.value: Any = stored if _is_like(stored, default) else default

    def put(self, value: object) -> None:
        self._drafts.set(self._key, value)

    def set(self, value: object) -> Action:
        return partial(self.put, value)

    def flip(self, member: str) -> Action:
        """Of a list: adds the member, or takes it out."""
        return self.set(sorted({*self.value} ^ {member}))


class Once:
    """Choices meant for one roll. No other owner sees them, and the command that they serve spends them."""

    def __init__(self, ui: "UI[Any]", name: str, owner: tuple[object, ...]) -> None:
        self._ui, self._prefix = ui, f"{ONCE}{name}/"
        self.key = self._prefix + "".join(f"{part}/" for part in owner)
        """Starts the key of each choice."""

    def var(self, key: str, default: Any = "") -> Var:
        return self._ui.var(self.key + key, default)

    def spend(self) -> None:
        """Those that were left on other owners go too, so that none waits there unseen."""
        self._ui.forget(self._prefix)

    def serving(self) -> AbstractContextManager[None]:
        """A command whose button is made inside spends the choices, once it has happened."""
        return self._ui.afterwards(self.spend)


class Admin(NamedTuple):
    """What only the GM may do, on the device that holds the table: `UI.admin`."""

    tables: Tables
    history: UndoHistory
    host: "Callable[[], HostLink]"


class UI(Generic[W]):
    """One frame's context. All that it knows of the table comes through the viewer's seat."""

    def __init__(self, device: Device, stage: Stage) -> None:
        self._device = device
        self.stage = stage
        self.platform, self.storage = device.platform, device.storage
        self.seating, self.orders, self.feedback = device.seating, device.orders, device.feedback
        self.live = LiveTable(device)
        self.game: Game[W] = self.seat.game
        self.viewer: Viewer = self.seating.viewer
        self.gm = self.viewer == GM
        self.state: W = self.seat.view
        self.cut_off = self.seating.remote.cut_off if self.seating.remote else None
        """The refusal of whatever needs a table that is out of reach. Give it to a button that only leads to commands."""
        self.unsaved, self.drafts_unsaved = device.tables.unsaved, device.drafts.unsaved
        self.language = device.preferences.language
        self.route = stage.route[1:]
        """The route after the screen's name: `("pc1", "edit")` on `#/characters/pc1/edit`."""
        self.handlers: dict[str, Handler] = {}
        self.after_command: Callable[[], object] | None = None
        self.memos: dict[str, Memo] = {}
        self._scope = ""
        self._counts: dict[str, int] = {}
        self._drafts = self.seating.drafts_prefix

    @property
    def seat(self) -> Seat:
        """Its `view` follows a command at once, while `state` stays as it was drawn."""
        return self.seating.seat

    @property
    def admin(self) -> Admin:
        """A view's one way to the true table. Ask `gm` first."""
        if not self.gm:
            raise PermissionError("a player's view has only its seat")
        return Admin(self._device.tables, self._device.history, partial(host_of, self._device))

    @property
    def own(self) -> "OwnCharacters":
        """My characters. A phone that the GM has turned round is in other hands."""
        if not (self.gm or self.seating.remote):
            raise PermissionError("these are the phone's owner's")
        return self._device.own

    @property
    def at_home(self) -> bool:
        """Whether one of My characters is open, and no group's table."""
        return self.state.own_character is not None

    @property
    def table_game(self) -> str:
        """The game of the group's table that is open, if one is."""
        return "" if self.at_home else self.game.id

    @property
    def now(self) -> int:
        return int(self.platform.now())

    @property
    def preferences(self) -> Preferences:
        return self._device.preferences.current

    def prefer(self, **changes: object) -> None:
        self._device.preferences.change(**changes)

    def t(self, ja: str, en: str, /, **params: Param) -> str:
        """A sentence of the interface. Users' words go in `params`."""
        if params:
            return Text(ja, en)(**params).render(self.language)
        return ja if self.language == "ja" else en

    def say(self, value: Param) -> str:
        return value if type(value) is str else render(value, self.language)

    def entries(self) -> Iterator[LogEntry]:
        """The log as the viewer may see it, newest first."""
        return self.seat.entries()

    def recent_entries(self) -> list[LogEntry]:
        """Those that are at hand. However few of them the viewer may see, no old page is read."""
        return next(self.seat.pages()).digest(list)

    def allows(self, command: AnyCommand) -> bool:
        return self.gm or is_open_to(command, self.state, self.viewer)

    def can(self, command: AnyCommand) -> bool:
        """Whether the viewer may give it, and it would not be refused now."""
        return self.allows(command) and not self.refusal(command)

    def plays(self, who: str) -> bool:
        return self.state.plays(self.viewer, who)

    def refusal(self, command: AnyCommand) -> Text | None:
        return refusal_of(command, self.state) or (None if command.only_rolls else self.cut_off)

    def var(self, key: str, default: Any = "") -> Var:
        """`default` is a str, int, bool, dict or list. A list holds text, or the type of its first default item."""
        return Var(self._device.drafts, self._drafts + key, default)

    def import_var(self, key: str, default: Any = "") -> Var:
        """A `var` of the import box, which is the same at every table."""
        return Var(self._device.drafts, IMPORT + key, default)

    def forget_import(self, prefix: str = "") -> None:
        self._device.drafts.forget(IMPORT + prefix)

    def tab_var(self, key: str, default: Any = "") -> Var:
        """A `var` that another tab of the browser cannot change under the user's fingers."""
        self._device.drafts.keep_to_this_tab(self._drafts + key)
        return self.var(key, default)

    def once(self, name: str, *owner: object) -> Once:
        """`owner` is whatever the choices must not outlive or leave: a character's id, a round."""
        return Once(self, name, owner)

    @contextmanager
    def afterwards(self, then: Callable[[], object]) -> Iterator[None]:
        """Call `then` after any command whose button is made inside."""
        outer = self.after_command

        def both() -> None:
            then()
            if outer:
                outer()

        self.after_command = both
        try:
            yield
        finally:
            self.after_command = outer

    def forget(self, prefix: str) -> None:
        """Reset every `var` and draft whose key starts so."""
        self._device.drafts.forget(self._drafts + prefix)

    def on(self, handler: Handler, name: str = "on") -> str:
        """The key for a `data-change`, `-input`, `-enter` or `-file` attribute; the handler gets the value."""
        name = self._scope + name
        self._counts[name] = count = self._counts.get(name, 0) + 1
        self.handlers[key := f"{name}.{count}"] = handler
        return key

    def tap(self, action: Action) -> str:
        """The key for a `data-tap` or `data-hold` attribute."""
        then = self.after_command

        def run(_: object) -> None:
            outcome = action if isinstance(action, Command) else action()
            if isinstance(outcome, Command):
                self.do(outcome, then)

        return self.on(run, declared_name(action) if isinstance(action, Command) else "tap")

    def do(self, command: AnyCommand, then: Callable[[], object] | None = None) -> None:
        """Play a command from inside a handler. It leaves dialogs open."""
        self.orders.do(command, then)

    def go(self, *route: str) -> None:
        self.stage.route = route
        self.stage.dialogs.clear()

    def opens(
        self, view: Callable[Concatenate["UI[W]", P], Dialog], *args: P.args, **kwargs: P.kwargs
    ) -> Callable[[], None]:
        """An action that opens a dialog. It is drawn afresh in each frame, so pass ids, not records."""
        seen = self.feedback.result

        def open_dialog() -> None:
            if self.feedback.result is seen:  # A result from before the tap is old news.
                self.feedback.result = None
            self.stage.dialogs.append(lambda ui: view(ui, *args, **kwargs))

        return open_dialog

    def afresh(self, show: Callable[[], None], *prefixes: str) -> Callable[[], None]:
        """Open a dialog whose choices are meant for one action alone, without those that were abandoned."""

        def open_dialog() -> None:
            for prefix in prefixes:
                self.forget(prefix)
            show()

        return open_dialog

    def close(self) -> None:
        del self.stage.dialogs[-1:]

    def close_all(self) -> None:
        self.stage.dialogs.clear()

    def tell(self, ja: str, en: str, /, **params: Param) -> None:
        """Show a passing notice. For a refusal, raise `Error` instead."""
        self.feedback.notice = Notice(Text(ja, en)(**params))

    def show_to(self, viewer: Viewer, choices: dict[str, str] | None = None) -> None:
        """Turn the phone round, to `PLAYERS` or to one character's player. `choices` sets some of their `var`s."""
        self.close_all()
        self.seating.show_to(viewer)
        for key, value in (choices or {}).items():
            self._device.drafts.set(self.seating.drafts_prefix + key, value)

    def memo(self, key: str, inputs: tuple[object, ...], build: Callable[[], Node]) -> Markup:
        """Reuse a costly fragment while `inputs`, which must cover all that it shows and does, stay equal."""
        inputs = (self.language, self._drafts, self.cut_off, *inputs)
        memo = self.stage.memos.get(key)
        if memo is None or memo.inputs != inputs:
            outer = self.handlers, self._scope
            self.handlers, self._scope = {}, f"{zlib.crc32(key.encode()):x}."
            memo = Memo(inputs, drawn(build()), self.handlers)
            self.handlers, self._scope = outer
        self.memos[key] = memo
        self.handlers.update(memo.handlers)
        return memo.html

    def hand_over(self) -> tuple[dict[str, Handler], dict[str, Memo]]:
        """End the frame. A memo's handlers keep its `UI` alive, which must not keep older memos in turn."""
        made = self.handlers, self.memos
        self.handlers, self.memos = {}, {}
        return made


def declared_name(record: object) -> str:
    """For keys, which must not change when a class is renamed: the end of a command's or a record's id."""
    declared = record.wire_name if isinstance(record, Command) else id_of(type(record))
    return declared.rpartition(".")[2]


def href(*route: str) -> str:
    return "#/" + "/".join(quote(part, safe="") for part in route)
