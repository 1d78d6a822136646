"""The open table and who is looking at it. Every change to it passes through here and is saved."""

from collections.abc import Callable
from functools import partial
from os import urandom
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Language, Param, Text, render
from takumori.dice.sources import Dice, RandomDice
from takumori.engine.commands import AnyCommand
from takumori.engine.events import GM, PLAYERS, Viewer
from takumori.engine.game import load_game
from takumori.saves.storage import SCREEN_KEY, SEATS_KEY, StorageError
from takumori.saves.table_store import TableStore, detached
from takumori.table.log import LogEntry
from takumori.table.seat import NeedsDice, Order, Outcome, Refused, Seat, TableHolder, TableSeat
from takumori.table.table import Table
from takumori_ui.device.drafts import ONCE, Drafts
from takumori_ui.device.preferences import DICE_ONLY, read_device, write_device
from takumori_ui.device.prompt import Prompt, read_prompt, write_prompt
from takumori_ui.platform import Platform

if TYPE_CHECKING:
    from takumori.live.remote_seat import RemoteSeat

CHANGED_ELSEWHERE = Text(
    "別のタブで卓が進んでいたため、最新の状態を読み込みました。もう一度操作してください。",
    "Another tab had moved this table on, so it was reloaded. Please try again.",
)
_FORKED = Text(
    "別のタブがこの卓を変更しました。このタブの未保存の進行は、別の卓として続けます。",
    "Another tab changed this table. This tab’s unsaved play goes on as a separate table.",
)
_NO_ROOM = Text(
    "いまの卓を保存できていません。切り替える前に、バックアップを書き出してください。",
    "The open table is not saved. Export a backup before you leave it.",
)
_NOT_TRIMMED = Text(
    "保存領域に書き込めないため、ログは消していません。",
    "The storage cannot be written to, so the log was left as it is.",
)
_FACES_SENT = Text("出目を送っています。少し待ってください。", "The faces are on their way. Wait a moment.")
_PLAYED = Text("先ほどの操作は、実行されました。", "Your earlier action was played.")
_UNDONE = Text("取り消しました：{action}", "Undone: {action}")
_REDONE = Text("やり直しました：{action}", "Redone: {action}")
_BY = Text("{who}の操作「{action}」", "{who}’s action, “{action}”")
_AN_EDIT = Text("直前の操作", "the last action")


class NoticeButton(NamedTuple):
    text: Text
    action: Callable[[], object]
    testid: str = ""


class Notice(NamedTuple):
    text: Text
    fault: bool = False
    buttons: tuple[NoticeButton, ...] = ()


class LiveLink(Protocol):
    """This device's end of a live table. Its methods that return a bool say whether to draw again."""

    @property
    def live(self) -> bool: ...

    @property
    def superseded(self) -> bool: ...

    @property
    def summoned(self) -> bool:
        """Whether the table is waiting for this phone's player."""

    def receive(self, topic: str, data: bytes) -> bool: ...

    def tick(self) -> bool: ...

    def wake(self) -> None:
        """The connection is back, or the page is shown again."""

    def follow(self) -> None:
        """Called with every frame, to pass on or store what has changed."""

    def stop(self) -> None: ...


class AppSession:
    seating: Callable[[TableHolder, Viewer], Seat] = TableSeat

    def __init__(self, platform: Platform) -> None:
        self.platform = platform
        self.shelf = TableStore(platform.storage)
        self.device = read_device(platform)
        self._unwritten: dict[str, Any] = {}
        """The preferences that the storage has yet to take."""
        self.drafts = Drafts(self.shelf.storage)
        self.dice: Dice = RandomDice()
        self.notice: Notice | None = None
        self.result: LogEntry | None = None
        """What the last action did, as the viewer may see it, until it is dismissed."""
        self.own_result: LogEntry | None = None
        """The last result of an action given on this device."""
        self.prompt: Prompt | None = None
        self.unsaved = False
        self.exported: Table | None = None
        """The table as it is in a file that the user saw saved: leaving it unsaved then loses nothing."""
        self.failed = ""
        """The id of a table that would not open."""
        self.made: tuple[str, ...] = ()
        """The ids of what the last action added."""
        self.if_refused: Callable[[Text | None], object] | None = None
        """Set around a `do` by whoever must hear of a refusal, even after the tap. None takes it back."""
        self.link: LiveLink | None = None
        self._seated_at = ""
        self.guest: RemoteSeat | None = None
        """The seat that this phone has at another's table. Meanwhile its own `table` is out of sight."""
        self.table = self._load(self.device.table)
        self._sit()

    @property
    def viewer(self) -> Viewer:
        return (self.guest.viewer or PLAYERS) if self.guest else self.device.viewer

    @property
    def table_key(self) -> str:
        """Tells the table in view from any other, whichever device holds it."""
        return self.guest.invitation.id if self.guest else self.table.id

    @property
    def table_name(self) -> str:
        return self.guest.scene.table if self.guest else self.table.name

    @property
    def is_new(self) -> bool:
        """Whether nothing has been played or kept on this device."""
        return not (self.guest or self.viewer != GM or self.table.log.last_number or self.shelf.listings())

    @property
    def language(self) -> Language:
        if self.device.language != "auto":
            return self.device.language
        return "ja" if self.platform.language.lower().startswith("ja") else "en"

    @property
    def now(self) -> int:
        return int(self.platform.now())

    def prefer(self, **changes: Any) -> None:
        self.device = replace(self.device, **changes)
        if "viewer" in changes or "table" in changes:
            self.platform.storage.remove(SCREEN_KEY)
            self._sit()
        self._unwritten |= changes
        if write_device(self.platform, self.shelf.storage, self._unwritten):
            self._unwritten = {}

    def attach(self, link: LiveLink | None, guest: "RemoteSeat | None" = None) -> None:
        if self.link:
            self.link.stop()
        self.link = link
        if guest is not self.guest:
            self.guest = guest
            self.platform.storage.remove(SCREEN_KEY)
            self._sit()

    def overhear(self, entry: LogEntry | None) -> None:
        """Show what another seat did."""
        if entry and not entry.minor:
            self.result = entry

    def credit(self, seat: Param) -> None:
        """Note which live seat gave the newest action, for as long as that can be undone."""
        actors = {str(number): actor for number, _ in self.table.past if (actor := self.actor_of(number))}
        actors[str(self.table.log.last_number)] = render(seat, self.language)
        self.drafts.set(f"{self.table.id}/actors", actors)

    def actor_of(self, number: int) -> str:
        """Blank for what was done on this device."""
        actors = self.drafts.get(f"{self.table.id}/actors")
        return str(actors.get(str(number), "")) if isinstance(actors, dict) else ""

    def do(self, command: AnyCommand, then: Callable[[], object] | None = None) -> None:
        """Play a command, and call `then` once it has happened. With real dice, that is later."""
        self._give(Order(urandom(6).hex(), 0, command, real_dice=self.device.real_dice), then)

    def answer(self, faces: tuple[int, ...], *, ask: bool = True) -> None:
        """Give the waiting command all its faces so far. Unless it is to `ask`, the app rolls the rest."""
        if (prompt := self.prompt) is None:
            return
        if self.guest and self.guest.waiting:  # A second last face would play the command twice.
            raise Error(_FACES_SENT)
        if self.guest and ask and (further := prompt.short_of_the_need(faces)):
            self.ask(further)
        else:
            self._give(replace(prompt.order, faces=faces, real_dice=ask), prompt.then, prompt)

    def ask(self, prompt: Prompt | None) -> None:
        if self.guest and prompt is None:
            self.guest.withdraw()
        self.prompt = prompt
        self.drafts.set(f"{self.drafts_prefix}prompt", prompt and write_prompt(prompt))

    def resend(self) -> None:
        """The faces that were on their way to a distant table when the page was closed."""
        if (prompt := self.prompt) and prompt.sent:
            self._give(prompt.sent, prompt.then, prompt)

    def _give(self, order: Order, then: Callable[[], object] | None, prompt: Prompt | None = None) -> None:
        if not self.guest:
            self._catch_up()
        order, if_refused, was_refused = replace(order, revision=self.seat.revision), self.if_refused, False

        def reply(outcome: Outcome, *, alone: bool = False) -> None:
            nonlocal was_refused
            own = self.prompt if self.prompt and self.prompt.order.id == order.id else None
            if isinstance(outcome, Refused):
                was_refused = True
                if own:
                    self.ask(own._replace(sent=None))
                if if_refused:
                    if_refused(outcome.reason.text)
                raise Error(outcome.reason.text)
            if was_refused:  # Only for the time being, as it has turned out.
                self.notice = None if isinstance(outcome, NeedsDice) else Notice(_PLAYED)
                if if_refused:
                    if_refused(None)
            if isinstance(outcome, NeedsDice):
                self.ask(Prompt(order, outcome, then=then, alone=alone))
                return
            if own or not self.guest:
                self.ask(None)
            self.made, entry = outcome.made, outcome.entry
            if outcome.changed:
                self.result = self.own_result = entry if entry and not entry.minor else None
            if then:
                then()

        if (
            self.guest
            and (not prompt or prompt.alone)
            and (rolled := self.guest.give_alone(order, self.dice))
        ):
            reply(rolled, alone=True)
            return
        self.seat.give(order, reply)
        if self.guest and prompt and order.faces:
            self.ask(prompt._replace(sent=order))

    @property
    def drafts_prefix(self) -> str:
        """Each viewer at each table has drafts of their own."""
        return f"{self.table_key}/{self.viewer}/"

    def _sit(self) -> None:
        """Take the seat of whoever is looking now. Nothing that the last one was shown stays."""
        if self.link and not self.guest and self._seated_at != self.table.id:
            self.attach(None)
        self._seated_at = self.table.id
        self.seat: Seat = self.guest or self.seating(self, self.viewer)
        self.result = self.notice = None
        spend = partial(self.drafts.forget, f"{self.drafts_prefix}{ONCE}")
        self.prompt = read_prompt(self.drafts.get(f"{self.drafts_prefix}prompt"), self.seat.view, spend)

    def undo(self) -> None:
        self._catch_up()
        self.keep(self.table.undo())
        self._stepped(_UNDONE, self.table.entry(self.table.future[-1]))

    def redo(self) -> None:
        self._catch_up()
        self.keep(self.table.redo())
        self._stepped(_REDONE, self.table.entry(self.table.past[-1]))

    def rename(self, name: str) -> None:
        self._catch_up()
        self.keep(replace(self.table, name=name))

    def trim_log(self) -> None:
        """Remove the pages of old entries. The caller has had them exported."""
        self._catch_up()
        try:
            self.shelf.remove_pages(self.table)
        except StorageError as error:
            raise Error(_NOT_TRIMMED) from error
        self.keep(replace(self.table, log=replace(self.table.log, pages=())))

    def keep(self, table: Table) -> None:
        """Play goes on even where the storage is full or blocked."""
        try:
            self.table, self.unsaved = self.shelf.save(table, self.now), False
        except StorageError:
            self.table, self.unsaved = table, True

    def open(self, table_id: str) -> None:
        self._may_leave()
        fresh = table_id == DICE_ONLY and not self.shelf.holds(table_id)
        self.table = _dice_only(table_id) if fresh else self.shelf.open(table_id)
        self.unsaved, self.failed = False, ""
        self.prefer(table=table_id)

    def adopt(self, table: Table) -> None:
        """Open a new, imported or restored table under an id of its own."""
        self._may_leave()
        self.keep(replace(table, id=self.shelf.new_id()))
        self.failed = ""
        self.prefer(table=self.table.id, reminded=self.device.reminded or self.now)
        self.platform.ask_to_persist()

    def delete(self, table_id: str) -> None:
        self.shelf.delete(table_id)
        self.platform.storage.remove(SEATS_KEY + table_id)
        self.drafts.forget(f"{table_id}/")
        if table_id == self.failed:
            self.failed = ""
        if table_id in (self.table.id, self.device.table):
            self.table, self.unsaved = self._load(DICE_ONLY), False
            self.prefer(table=self.table.id)

    def refresh(self) -> None:
        """Follow what another tab did, its change of viewer above all."""
        self.drafts.refresh()
        device = replace(read_device(self.platform), **self._unwritten)
        moved = device.table != self.device.table
        turned = device.viewer != self.device.viewer
        self.device = replace(device, table=self.device.table) if self.unsaved else device
        if not self.unsaved and (moved or self.shelf.changed_elsewhere(self.table.id)):
            self.table, self.result, self.prompt = self._load(device.table), None, None
        if moved or turned:
            self._sit()

    def _load(self, table_id: str) -> Table:
        if self.shelf.holds(table_id):
            try:
                return self.shelf.open(table_id)
            except Error:
                self.failed = table_id
        if table_id != DICE_ONLY:
            return self._load(DICE_ONLY)
        self.shelf.forget(DICE_ONLY)
        return _dice_only(self.shelf.new_id() if self.shelf.holds(DICE_ONLY) else DICE_ONLY)

    def _catch_up(self) -> None:
        if not self.shelf.changed_elsewhere(self.table.id):
            return
        if self.unsaved:
            self.table = replace(detached(self.table), id=self.shelf.new_id())
            self.prefer(table=self.table.id)
            self.notice = Notice(_FORKED, fault=True)
            return
        self.table, self.prompt = self._load(self.table.id), None
        raise Error(CHANGED_ELSEWHERE)

    def _may_leave(self) -> None:
        if self.unsaved:
            self.keep(self.table)
        played = self.table.game.id and self.table.log.last_number
        if self.unsaved and played and (self.exported is None or self.exported.log != self.table.log):
            raise Error(_NO_ROOM)

    def _stepped(self, text: Text, entry: LogEntry | None) -> None:
        self.result = None
        self.ask(None)
        action = entry.events[0].text if entry and entry.events else _AN_EDIT
        actor = entry and self.actor_of(entry.number)
        self.notice = Notice(text(action=_BY(who=actor, action=action) if actor else action))


def _dice_only(table_id: str) -> Table:
    game = load_game("")
    return Table(table_id, "", game, game.state())
