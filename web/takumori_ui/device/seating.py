"""Who is looking at this device, and from which seat."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from takumori.engine.events import GM, PLAYERS, Viewer
from takumori.saves.storage import SCREEN_KEY
from takumori.table.seat import Seat, TableHolder, TableSeat
from takumori_ui.device.drafts import ONCE, Drafts
from takumori_ui.device.feedback import Feedback
from takumori_ui.device.preferences import PreferenceStore
from takumori_ui.device.prompt import read_prompt
from takumori_ui.device.tables import Tables
from takumori_ui.platform import Platform

if TYPE_CHECKING:
    from takumori.live.remote_seat import RemoteSeat


class Seating:
    make_seat: Callable[[TableHolder, Viewer], Seat] = TableSeat
    on_other_table: Callable[[], None]
    """Called before it takes a seat at another of this device's tables."""

    def __init__(
        self,
        platform: Platform,
        tables: Tables,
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
        self._tables, self._seated_at = tables, tables.table.id
        self._is_room = platform.is_room()
        self.remote: RemoteSeat | None = None
        """The seat that this phone has at another's table. Meanwhile its own table is out of sight."""
        self.sit()

    @property
    def viewer(self) -> Viewer:
        if self.remote:
            return self.remote.viewer or PLAYERS
        return PLAYERS if self._is_room else self._preferences.current.viewer

    @property
    def table_key(self) -> str:
        """Tells the table in view from any other, whichever device holds it."""
        return self.remote.invitation.id if self.remote else self._tables.table.id

    @property
    def table_name(self) -> str:
        return self.remote.snapshot.table if self.remote else self._tables.table.name

    @property
    def drafts_prefix(self) -> str:
        """Each viewer at each table has drafts of their own."""
        return f"{self.table_key}/{self.viewer}/"

    @property
    def is_new(self) -> bool:
        """Whether nothing has been played or kept on this device."""
        tables = self._tables
        return not (
            self.remote or self.viewer != GM or tables.table.log.last_number or tables.store.listings()
        )

    def show_to(self, viewer: Viewer) -> None:
        self._platform.storage.remove(SCREEN_KEY)
        self._preferences.change(viewer=viewer)
        self.sit()

    def move_to(self, remote: "RemoteSeat | None") -> None:
        """None is back to this device's own table."""
        if remote is not self.remote:
            self.remote = remote
            self._platform.storage.remove(SCREEN_KEY)
            self.sit()

    def sit(self) -> None:
        """Take the seat of whoever is looking now. Nothing that the last one was shown stays."""
        if not self.remote and self._seated_at != self._tables.table.id:
            self.on_other_table()
        self._seated_at = self._tables.table.id
        self.seat: Seat = self.remote or self.make_seat(self._tables, self.viewer)
        self._feedback.result = self._feedback.notice = None
        spend = partial(self._drafts.forget, f"{self.drafts_prefix}{ONCE}")
        stored = self._drafts.get(f"{self.drafts_prefix}prompt")
        self._feedback.prompt = read_prompt(stored, self.seat.view, spend)
