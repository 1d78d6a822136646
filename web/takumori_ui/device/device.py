"""The parts of a device, put together. No view is given this, since it holds the true table."""

from functools import cached_property
from typing import TYPE_CHECKING

from takumori.base.records import replace
from takumori.saves.storage import MemoryStorage
from takumori.saves.table_store import TableStore
from takumori_ui.device.connection import Connection
from takumori_ui.device.drafts import Drafts
from takumori_ui.device.feedback import Feedback
from takumori_ui.device.orders import Orders
from takumori_ui.device.preferences import PreferenceStore
from takumori_ui.device.seating import Seating
from takumori_ui.device.tables import Tables
from takumori_ui.device.undo import UndoHistory
from takumori_ui.platform import Platform

if TYPE_CHECKING:
    from takumori_ui.own.store import OwnCharacters


class Device:
    def __init__(self, platform: Platform) -> None:
        store = TableStore(platform.storage)
        self.platform = platform
        self.storage = store.storage
        """For every write, since it makes room when it is full."""
        self.preferences = PreferenceStore(platform, self.storage)
        self.drafts = _unstored_drafts() if platform.is_room() else Drafts(self.storage)
        self.feedback = Feedback()
        shared = self.preferences, self.drafts, self.feedback
        self.tables = Tables(platform, store, *shared)
        self.seating = Seating(platform, self.tables, *shared)
        self.orders = Orders(self.seating, self.tables, *shared)
        self.history = UndoHistory(self.tables, self.orders, self.drafts, self.feedback)
        self.connection = Connection(self.seating)
        self.tables.on_switch = self.seating.sit
        self.seating.on_other_table = self.connection.detach

    @cached_property
    def own(self) -> "OwnCharacters":
        from takumori_ui.own.store import OwnCharacters

        return OwnCharacters(self.tables, self.storage, self.preferences)

    def follow_other_tabs(self) -> None:
        """Their change of viewer above all. An unsaved table stays open, whatever they have opened."""
        self.drafts.refresh()
        tables, old, new = self.tables, self.preferences.current, self.preferences.reread()
        self.preferences.current = replace(new, table=old.table) if tables.unsaved else new
        moved = new.table != old.table
        if not tables.unsaved and (moved or tables.store.changed_elsewhere(tables.table.id)):
            tables.reload(new.table)
            self.feedback.result = None
        if moved or new.viewer != old.viewer:
            self.seating.sit()


def _unstored_drafts() -> Drafts:
    """The room's window only watches, and stores nothing."""
    return Drafts(MemoryStorage())
