"""The open table and who is looking at it. Every change to it passes through here and is saved."""

from collections.abc import Callable
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Language, Text
from takumori.dice.sources import Dice, RandomDice, TypedDice
from takumori.games.commands import AnyCommand
from takumori.games.events import Viewer
from takumori.games.game import NeedDiceFor, load_game
from takumori.saves.shelf import Shelf, detached
from takumori.saves.storage import SCREEN_KEY, StorageError
from takumori.table.log import Entry, entry_seen_by
from takumori.table.table import Table
from takumori_ui.device import DICE_ONLY, Drafts, read_device, write_device
from takumori_ui.platform import Platform

_CHANGED_ELSEWHERE = Text(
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
_UNDONE = Text("取り消しました：{action}", "Undone: {action}")
_REDONE = Text("やり直しました：{action}", "Redone: {action}")
_AN_EDIT = Text("直前の操作", "the last action")


class Notice(NamedTuple):
    text: Text
    fault: bool = False


class Prompt(NamedTuple):
    """A command that waits for the faces of real dice."""

    command: AnyCommand
    then: Callable[[], object] | None
    faces: tuple[int, ...]
    need: NeedDiceFor
    typed: str = ""
    """Text in the field that has not been taken as faces."""


class Sitting:
    def __init__(self, platform: Platform) -> None:
        self.platform = platform
        self.shelf = Shelf(platform.storage)
        self.device = read_device(platform.storage)
        self.drafts = Drafts(platform.storage)
        self.dice: Dice = RandomDice()
        self.notice: Notice | None = None
        self.result: Entry | None = None
        """What the last action did, as the viewer may see it, until it is dismissed."""
        self.prompt: Prompt | None = None
        self.unsaved = False
        self.exported: Table | None = None
        """The table as it was last written to a file: leaving it unsaved then loses nothing."""
        self.failed = ""
        """The id of a table that would not open."""
        self.table = self._load(self.device.table)
        if self.device.awake:
            platform.keep_awake(True)

    @property
    def viewer(self) -> Viewer:
        return self.device.viewer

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
            self.result = self.notice = self.prompt = None
        if "awake" in changes:
            self.platform.keep_awake(self.device.awake)
        write_device(self.platform.storage, self.device)

    def do(self, command: AnyCommand, then: Callable[[], object] | None = None) -> None:
        """Play a command, and call `then` once it has happened. With real dice, that is later."""
        self.answer(command, then, TypedDice(()) if self.device.real_dice else self.dice)

    def answer(
        self, command: AnyCommand, then: Callable[[], object] | None, dice: Dice, faces: tuple[int, ...] = ()
    ) -> None:
        self._catch_up()
        try:
            table = self.table.play(command, dice, self.now, self.viewer)
        except NeedDiceFor as need:
            self.prompt = Prompt(command, then, faces, need)
            return
        if isinstance(dice, TypedDice):
            dice.finish()
        self.prompt = None
        if table is not self.table:
            self.keep(table)
            entry = entry_seen_by(table.log.recent[-1], self.viewer)
            self.result = entry if entry and not all(event.minor for event in entry.events) else None
        if then:
            then()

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
        pages = self.table.log.pages
        self.keep(replace(self.table, log=replace(self.table.log, pages=())))
        self.shelf.remove_pages(pages)
        if self.unsaved:
            self.keep(self.table)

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
        self.drafts.forget(f"{table_id}/")
        if table_id == self.failed:
            self.failed = ""
        if table_id in (self.table.id, self.device.table):
            self.table, self.unsaved = self._load(DICE_ONLY), False
            self.prefer(table=self.table.id)

    def refresh(self) -> None:
        """Follow what another tab did, its change of viewer above all."""
        device = read_device(self.platform.storage)
        moved = device.table != self.device.table
        if moved or device.viewer != self.viewer:
            self.result = self.notice = self.prompt = None
        self.device = replace(device, table=self.device.table) if self.unsaved else device
        if not self.unsaved and (moved or self.shelf.changed_elsewhere(self.table.id)):
            self.table, self.result, self.prompt = self._load(device.table), None, None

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
        raise Error(_CHANGED_ELSEWHERE)

    def _may_leave(self) -> None:
        if self.unsaved:
            self.keep(self.table)
        played = self.table.game.id and self.table.log.last_number
        if self.unsaved and played and (self.exported is None or self.exported.log != self.table.log):
            raise Error(_NO_ROOM)

    def _stepped(self, text: Text, entry: Entry | None) -> None:
        self.result = self.prompt = None
        self.notice = Notice(text(action=entry.events[0].text if entry and entry.events else _AN_EDIT))


def _dice_only(table_id: str) -> Table:
    game = load_game("")
    return Table(table_id, "", game, game.state())
