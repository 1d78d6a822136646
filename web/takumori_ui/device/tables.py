"""This device's tables, and the true state of the open one. Every change to it passes through here and is saved."""

from collections.abc import Callable

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.dice.sources import Dice, RandomDice
from takumori.engine.game import load_game
from takumori.saves.storage import SCREEN_KEY, SEATS_KEY, StorageError
from takumori.saves.table_store import TableStore, detached
from takumori.table.table import Table
from takumori_ui.device.drafts import Drafts
from takumori_ui.device.feedback import Feedback, Notice
from takumori_ui.device.preferences import DICE_ONLY, PreferenceStore
from takumori_ui.platform import Platform

CHANGED_ELSEWHERE = Text(
    "別のタブで卓が進んでいたため、最新の状態にしました。もう一度操作してください。",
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
    "保存領域に書き込めないため、ログは削除していません。",
    "The storage cannot be written to, so the log was left as it is.",
)


class Tables:
    """A `TableHolder`."""

    on_switch: Callable[[], None]
    """Called when another table has been opened."""

    def __init__(
        self,
        platform: Platform,
        store: TableStore,
        preferences: PreferenceStore,
        drafts: Drafts,
        feedback: Feedback,
    ) -> None:
        self._platform, self._preferences, self._drafts, self._feedback = (
            platform,
            preferences,
            drafts,
            feedback,
        )
        self.store = store
        self.dice: Dice = RandomDice()
        self.unsaved = False
        self.exported: Table | None = None
        """The table as it is in a file that the user saw saved: leaving it unsaved then loses nothing."""
        self.failed = ""
        """The id of a table that would not open."""
        self.table = self._load(preferences.current.table)

    @property
    def now(self) -> int:
        return int(self._platform.now())

    def keep(self, table: Table) -> None:
        """Play goes on even where the storage is full or blocked."""
        try:
            self.table, self.unsaved = self.store.save(table, self.now), False
        except StorageError:
            self.table, self.unsaved = table.unsaved_since(self.table, self.store.new_id()), True

    def retry_save(self) -> None:
        if self.unsaved:
            self.keep(self.table)

    def rename(self, name: str) -> None:
        self.catch_up()
        self.keep(replace(self.table, name=name))

    def trim_log(self) -> None:
        """Remove the pages of old entries. The caller has had them exported."""
        self.catch_up()
        try:
            self.store.remove_pages(self.table)
        except StorageError as error:
            raise Error(_NOT_TRIMMED) from error
        self.keep(replace(self.table, log=replace(self.table.log, pages=())))

    def change(self, table_id: str, change: Callable[[Table], Table]) -> None:
        """Of any table, as it is now, without opening it. Raises `StorageError` unless the result is saved."""
        if table_id != self.table.id or self.store.changed_elsewhere(table_id):
            store = TableStore(self._platform.storage)
            old = store.open(table_id)
            if (new := change(old)) is not old:
                self._save_aside(store, new)
        elif (new := change(self.table)) is not self.table or self.unsaved:
            self.table, self.unsaved = self.store.save(new, self.now), False

    def add(self, table: Table) -> str:
        """A new one that is saved, or raises `StorageError`, and is not opened. Gives its id."""
        table = table.under(self.store.new_id())
        self._save_aside(TableStore(self._platform.storage), table)
        self._platform.ask_to_persist()
        return table.id

    def open(self, table_id: str) -> None:
        self._check_can_leave()
        fresh = table_id == DICE_ONLY and not self.store.holds(table_id)
        self.table = _dice_only(table_id) if fresh else self.store.open(table_id)
        self.unsaved, self.failed = False, ""
        self._switched()

    def adopt(self, table: Table) -> None:
        """Open a new, imported or restored table under an id of its own."""
        self._check_can_leave()
        self.keep(table.under(self.store.new_id()))
        self.failed = ""
        self._switched(reminded=self._preferences.current.reminded or self.now)
        self._platform.ask_to_persist()

    def delete(self, table_id: str) -> None:
        self.store.delete(table_id)
        self._platform.storage.remove(SEATS_KEY + table_id)
        self._drafts.forget(f"{table_id}/")
        if table_id == self.failed:
            self.failed = ""
        if table_id in (self.table.id, self._preferences.current.table):
            self.table, self.unsaved = self._load(DICE_ONLY), False
            self._switched()

    def catch_up(self) -> None:
        """Call it before any change, which must not overwrite what another tab has saved."""
        if not self.store.changed_elsewhere(self.table.id):
            return
        if not self.unsaved:
            self.reload(self.table.id)
            raise Error(CHANGED_ELSEWHERE)
        self.table = replace(detached(self.table), id=self.store.new_id())
        self._switched()
        self._feedback.notice = Notice(_FORKED, fault=True)

    def reload(self, table_id: str) -> None:
        self.table, self._feedback.prompt = self._load(table_id), None

    def _save_aside(self, store: TableStore, table: Table) -> None:
        """As another tab would, which may make room at the open table's cost."""
        try:
            store.save(table, self.now)
        finally:
            if not self.unsaved and self.store.changed_elsewhere(self.table.id):
                self.reload(self.table.id)

    def _load(self, table_id: str) -> Table:
        if self.store.holds(table_id):
            try:
                return self.store.open(table_id)
            except Error:
                self.failed = table_id
        if table_id != DICE_ONLY:
            return self._load(DICE_ONLY)
        self.store.forget(DICE_ONLY)
        return _dice_only(self.store.new_id() if self.store.holds(DICE_ONLY) else DICE_ONLY)

    def _switched(self, **preferences: object) -> None:
        self._platform.storage.remove(SCREEN_KEY)
        self._preferences.change(table=self.table.id, **preferences)
        self.on_switch()

    def _check_can_leave(self) -> None:
        self.retry_save()
        played = self.table.game.id and self.table.log.last_number
        if self.unsaved and played and (self.exported is None or self.exported.log != self.table.log):
            raise Error(_NO_ROOM)


def _dice_only(table_id: str) -> Table:
    game = load_game("")
    return Table(table_id, "", game, game.state())
