"""The table's side: its invitations are stored, and one tab at a time answers its seats."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import product
from os import urandom

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.base.text import Text, render
from takumori.dice.sources import Dice
from takumori.engine.events import GM
from takumori.live.grants import ClosedGrant, SeatGrant
from takumori.live.hosting import Hosting
from takumori.saves.codec import decode, encode
from takumori.saves.documents import dump, parse_json
from takumori.saves.storage import SEATS_KEY, StorageError
from takumori.table.log import LogEntry
from takumori.table.table import Table
from takumori_ui.device.device import Device
from takumori_ui.device.tables import CHANGED_ELSEWHERE

ROOM = Text("みんなの画面", "The room’s screen")

_PATIENCE_MS = 4_000
_BYE_MS = 2_000
_NEWS_LASTS = 4
_READING_SECONDS = 5


@record
class _Stored:
    """Never exported: a backup that is passed round must not carry the seats' keys."""

    tab: str = ""
    places: tuple[SeatGrant, ...] = ()
    partings: tuple[ClosedGrant, ...] = ()
    kept: bool = False
    """The `places` are the group's, and closed until its next evening."""


def _read(text: str | None) -> _Stored:
    try:
        return decode(parse_json(text or "{}"), _Stored)
    except Error:
        return _Stored()


class HostLink:
    """A `LiveLink` for one table, which is also what its seat servers need of the device."""

    def __init__(self, device: Device) -> None:
        self._device, self._key = device, SEATS_KEY + device.tables.table.id
        self.relay, self.release = device.platform.relay, device.platform.release
        self._tab = urandom(4).hex()
        self._published: Table | None = None
        self._shown: object = None
        self._reached_at = 0
        """When the relay last answered or was first tried, or 0 while there is no seat."""
        self._heard = 0
        self._seen = device.platform.storage.get(self._key)
        """What was stored when this tab last read or wrote it."""
        stored = _read(self._seen)
        grants, group = ((), stored.places) if stored.kept else (stored.places, ())
        self.hosting = Hosting(self, grants, self._write, device.platform.pictures, stored.partings, group)
        self._write()

    @property
    def table(self) -> Table:
        return self._device.tables.table

    @property
    def dice(self) -> Dice:
        return self._device.tables.dice

    @property
    def now(self) -> int:
        return self._device.tables.now

    @property
    def clock(self) -> int:
        return int(self._device.platform.now() * 1000)

    @property
    def live(self) -> bool:
        return bool(self.hosting.servers) and self._device.platform.status().relay_connected

    @property
    def superseded(self) -> bool:
        """Whether another tab has taken over. Two would each tell the seats their own story."""
        return self._device.platform.storage.get(self._key) != self._seen

    @property
    def unreachable(self) -> bool:
        return (
            bool(self.hosting.servers) and not self.live and 0 < self._reached_at <= self.clock - _PATIENCE_MS
        )

    @property
    def untold(self) -> list[ClosedGrant]:
        """The closed seats whose phones have had time to answer, and have not."""
        return [each for each in self.hosting.closed_grants if self.clock - each.closed_at >= _BYE_MS]

    @property
    def news(self) -> LogEntry | None:
        """The last thing that a seat did, for the GM's eyes, until play has moved on."""
        entry = next((e for e in self.table.log.recent[-_NEWS_LASTS:] if e.number == self._heard), None)
        return entry if entry and not entry.undone else None

    def keep(self, table: Table) -> None:
        """A seat has acted. A screen that is turned to the players shows it, and the GM's drops its old result."""
        is_action = table.log.last_number != self.table.log.last_number
        self._device.tables.keep(table)
        if not is_action:
            return
        entry = table.log.recent[-1]
        self._heard = entry.number if entry.events else self._heard
        viewer, feedback = self._device.seating.viewer, self._device.feedback
        if viewer != GM:
            feedback.overhear(table.entry_seen_by(entry, viewer))
        elif (old := feedback.result) and not entry.minor and self.now - old.time >= _READING_SECONDS:
            feedback.result = None

    def receive(self, topic: str, data: bytes) -> bool:
        if self._steps_down():
            return True
        self._device.follow_other_tabs()
        before = self.table
        self.hosting.receive(topic, data)
        credited = self.table.log.last_number != before.log.last_number and not self.table.gave_up_since(
            before
        )
        for grant in self.hosting.grants:
            if credited and grant.invitation.to_table == topic:
                pc = self.table.state.find(grant.viewer or self.table.state.pcs[-1].id)  # Or one was brought.
                name = render(pc.title if pc else ROOM, self._device.preferences.language)
                self._device.history.credit(name)
        return self.tick() or self.table is not before

    def wake(self) -> None:
        self.hosting.wake()

    def tick(self) -> bool:
        if self._steps_down():
            return True
        if self.live:
            self._reached_at = self.clock
        self.hosting.tick()
        before, seats = (
            self._shown,
            [(c.present, c.other_release, [*c.waiting.values()]) for c in self.hosting.servers],
        )
        self._shown = self.unreachable, seats, len(self.untold)
        return before != self._shown

    def follow(self) -> None:
        """The seats hear of a change after this screen has painted it."""
        if not self.hosting.servers:
            self._reached_at = 0
        elif not self._reached_at:
            self._reached_at = self.clock
        if self._published is not self.table and self.hosting.servers:
            self._published = self.table
            self._device.platform.later(self._publish)

    def stop(self) -> None:
        self.hosting.pause()

    def _publish(self) -> bool:
        if self._device.connection.link is self:
            self.hosting.publish()
        return False

    def _steps_down(self) -> bool:
        """A tab that was asleep may act before it is told of the other."""
        if superseded := self.superseded:
            self._device.connection.detach()
        return superseded

    def _write(self) -> None:
        if self._steps_down():
            raise Error(CHANGED_ELSEWHERE)
        storage = self._device.storage
        for grants, closed_grants in self._smaller_and_smaller():
            with suppress(StorageError):
                if grants or closed_grants:
                    storage.set(
                        self._key,
                        dump(encode(_Stored(self._tab, grants, closed_grants, bool(self.hosting.group)))),
                    )
                else:
                    storage.remove(self._key)
                break
        self._seen = storage.get(self._key)

    def _smaller_and_smaller(self) -> Iterator[tuple[tuple[SeatGrant, ...], tuple[ClosedGrant, ...]]]:
        """What to store, and then less and less of it. In a full store too, no reload may reopen a closed seat."""
        grants, closed_grants = self.hosting.group or self.hosting.grants, tuple(self.hosting.closed_grants)
        yield grants, closed_grants
        invitations = [each.invitation for each in grants]
        stored = tuple(each for each in _read(self._seen).places if each.invitation in invitations)
        taken_back = tuple(each for each in closed_grants if each.scene is None)
        yield from product((grants, stored), (taken_back, ()))
