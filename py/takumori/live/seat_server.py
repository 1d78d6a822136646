"""The table's end of one live seat."""

from random import getrandbits
from typing import Any, Protocol

from takumori.base.errors import Error
from takumori.base.listed import without
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.copies.finding import only_for
from takumori.copies.meeting import Meeting
from takumori.engine.events import PLAYERS
from takumori.live.answers import admit, answer, sent_character
from takumori.live.grants import SeatGrant
from takumori.live.invitations import Invitation
from takumori.live.messages import (
    TO_TABLE_LIMIT,
    Bye,
    Clock,
    Hello,
    OtherRelease,
    PictureWanted,
    Reply,
    Request,
    ToSeat,
    ToTable,
    Update,
    Welcome,
    pack,
    unpack,
)
from takumori.live.picture_sync import PictureSync
from takumori.live.relay import Relay
from takumori.live.snapshots import SnapshotBuilder
from takumori.live.stamps import Rate, Stamps, stamped
from takumori.live.waiting_copies import WaitingCopy, likely_pcs, mark_of
from takumori.saves.codec import encode
from takumori.saves.patches import diff
from takumori.saves.pictures import Pictures, names_in
from takumori.scenario.ready_made import on_offer
from takumori.table.home import without_known_history
from takumori.table.recall import history_of
from takumori.table.seat import Done, Outcome, Refused, TableHolder, TableSeat, WordedText

PRESENT_MS = 12_000
SEAT_LIMIT = 16
_MESSAGES_A_SECOND = 30
_WANTS_A_SECOND = 200
_HELLO_BYTES = 256
_PHONES = 8

FULL = Text("招待できるのは{limit}席までです。", "A table has at most {limit} live seats.")(limit=SEAT_LIMIT)
_TAKEN = Text("この席には、もうキャラクターがいます。", "This seat has a character already.")
_ANOTHER = Text("この席のキャラクターではありません。", "That is not this seat’s character.")
_VACANT = Text("この席には、キャラクターがいません。", "This seat has no character.")


class LiveHost(TableHolder, Protocol):
    release: tuple[int, ...]
    relay: Relay

    @property
    def clock(self) -> int:
        """In milliseconds."""


class SharedHosting(Protocol):
    """What the seat servers of one table share."""

    host: LiveHost
    pictures: Pictures
    picture_sync: PictureSync

    @property
    def grants(self) -> tuple[SeatGrant, ...]: ...

    def changed(self) -> None:
        """A grant needs saving."""

    def open(self, grant: SeatGrant) -> object: ...


class SeatServer:
    def __init__(self, hosting: SharedHosting, grant: SeatGrant) -> None:
        self.grant = grant
        self.other_release: tuple[int, ...] | None = None
        self.waiting: dict[str, WaitingCopy] = {}
        """By the id of the seat that each one's phone has, or will have."""
        self._turned_away: list[str] = []
        self._hosting, self._host = hosting, hosting.host
        self._seat: TableSeat | None = None
        self._builder = SnapshotBuilder()
        self._snapshot: Any = None
        self._version = getrandbits(40)
        self._heard_at: int | None = None
        self._confirmed = 0
        self._dismissed = False
        self._pictures: tuple[object, set[str]] = None, set()
        """A view, and the names in it."""

        def clock() -> int:
            return hosting.host.clock

        self._stamps = Stamps(clock)
        self._any_rate = Rate(_MESSAGES_A_SECOND + _WANTS_A_SECOND, clock)
        self._want_rate, self._rate = Rate(_WANTS_A_SECOND, clock), Rate(_MESSAGES_A_SECOND, clock)
        self._untimely_rate = Rate(_MESSAGES_A_SECOND, clock)

    @property
    def invitation(self) -> Invitation:
        return self.grant.invitation

    @property
    def present(self) -> bool:
        return self._heard_at is not None and self._host.clock - self._heard_at < PRESENT_MS

    @property
    def behind(self) -> bool:
        """Whether its phone is away and lacks something that has happened since."""
        self._repaint()
        return not self.present and self._confirmed != self._version

    def receive(self, data: bytes) -> None:
        """A replay counts against no rate but the one for answering untimely greetings."""
        if not self._stamps.is_timely(data):
            hello = self._read(data) if len(data) <= _HELLO_BYTES else None
            if isinstance(hello, Hello) and self._untimely_rate.allows(hello.device):
                self.send(Clock(hello.device, hello.number, self._host.clock))
        elif self._stamps.admit(data) and self._any_rate.allows() and (message := self._read(data)):
            if isinstance(message, PictureWanted):
                if self._want_rate.allows():
                    self._hosting.picture_sync.hear(self, message)
            elif self._rate.allows():
                self._take(message)

    def publish(self, reply: Reply | None = None) -> None:
        """Send what has changed. A seat that sees no change hears nothing, not even that the GM is busy."""
        base, before = self._version, self._snapshot
        changed = self._repaint()
        if changed or reply:
            self.send(Update(base, self._version, diff(before, self._snapshot) if changed else None, reply))

    def ask_for_hello(self) -> None:
        """After a reload or a lost connection. A phone that lacks this version then asks without waiting."""
        if self.grant.taken:
            self.send(Update(self._version, self._version))

    def dismiss(self) -> Any:
        """Gives its last snapshot."""
        self._dismissed = True
        self._repaint()
        snapshot, viewer = self._snapshot, self.grant.viewer
        if self._host.table.state.plays(viewer, viewer):
            snapshot = snapshot | {"history": encode(history_of(self._host.table, viewer, viewer))}
        return snapshot

    def let_in(self, seat: Invitation, who: str) -> None:
        self.waiting.pop(seat.id, None)
        if seat == self.invitation:
            self._update(viewer=who)
        else:
            self._hosting.open(SeatGrant(seat, who, brings=True, origin=self.invitation.id))

    def turn_away(self, seat: Invitation) -> None:
        self.waiting.pop(seat.id, None)
        self._turned_away = [*self._turned_away, seat.id][-SEAT_LIMIT:]
        self.publish()

    def may_see(self, picture: str) -> bool:
        if self._dismissed or (seat := self._table_seat()) is None:
            return False
        if self._pictures[0] is not seat.view:
            self._pictures = seat.view, names_in(encode(seat.view))
        return picture in self._pictures[1]

    def send(self, message: ToSeat | None) -> None:
        data = stamped(pack(self._host.release, message), self._host.clock)
        self._host.relay.send(self.invitation.to_seat, self.invitation.key, data)

    def _read(self, data: bytes) -> ToTable | None:
        try:
            message: ToTable = unpack(self._host.release, data, ToTable, TO_TABLE_LIMIT)
        except OtherRelease as other:
            if self._untimely_rate.allows(str(other.release)):
                self.other_release = other.release
                self.send(None)
            return None
        except Error:
            return None
        return message

    def _take(self, message: Hello | Request | Bye) -> None:
        if isinstance(message, Hello):
            self._welcome(message)
        elif isinstance(message, Request):
            self.publish(Reply(message.id, self._answer(message)))
        else:
            phones = without(self.grant.phones, message.phone)
            self._heard_at = self._heard_at if phones else None
            self._update(phones=phones, taken=bool(phones))

    def _update(self, **changes: Any) -> None:
        if (grant := replace(self.grant, **changes)) != self.grant:
            self.grant = grant
            self._hosting.changed()

    def _table_seat(self) -> TableSeat | None:
        """None while its character is yet to come, has been deleted, or has become an NPC."""
        viewer = self.grant.viewer
        if viewer != PLAYERS and viewer not in [pc.id for pc in self._host.table.state.pcs]:
            return None
        if self._seat is None or self._seat.viewer != viewer:
            self._seat = TableSeat(self._host, viewer, distant=True)
        return self._seat

    def _repaint(self) -> bool:
        moved = [each.invitation.id for each in self._hosting.grants if each.origin == self.invitation.id]
        snapshot = self._builder.snapshot(self._host.table, self._table_seat())
        snapshot |= {"brings": self.grant.brings, "moved": moved}
        snapshot |= {
            "waiting": [each.mark for each in self.waiting.values()],
            "turned_away": self._turned_away,
        }
        if self.grant.brings and not snapshot["viewer"]:
            snapshot["ready_made"] = encode(on_offer(self._host.table.state))
        if snapshot == self._snapshot:
            return False
        self._snapshot, self._version = snapshot, self._version + 1
        return True

    def _welcome(self, hello: Hello) -> None:
        # Stored first: a phone that is shown anything must be waited for if the seat is taken back.
        phones = tuple(dict.fromkeys((*self.grant.phones, hello.phone)))[-_PHONES:]
        self._update(phones=phones, taken=True)
        if self.present:
            self.publish()
        self._repaint()
        self._heard_at, self._confirmed, self.other_release = self._host.clock, hello.version, None
        snapshot = None if hello.version == self._version else self._snapshot
        self.send(Welcome(hello.device, hello.number, self._host.clock, self._version, snapshot))

    def _answer(self, ask: Request) -> Any:
        try:
            if ask.what in ("bring", "pick"):
                return encode(self._bring(ask))
            if (seat := self._table_seat()) is None:
                raise Error(_VACANT)
            if ask.what == "copy":
                return encode(self._take_copy(ask))
            return answer(seat, self._host.table.state, ask, self._host.clock, self._hosting.pictures)
        except Error as error:
            return encode(Refused(WordedText.of(error.text)))

    def _bring(self, ask: Request) -> Outcome:
        """Others may hold an empty seat's link, so it stays empty, and the bringer moves to a seat of its own."""
        grant, grants = self.grant, self._hosting.grants
        if not grant.brings:
            raise Error(_TAKEN if self._table_seat() else _VACANT)
        own = self.invitation if grant.viewer else self.invitation.with_secret(ask.secret)
        if self._table_seat() or (not grant.viewer and own.id in [each.invitation.id for each in grants]):
            return Done(changed=False)
        if not grant.viewer and len(grants) >= SEAT_LIMIT:
            raise Error(FULL)
        order_id, table = f"{self.invitation.id}/{grant.viewer or own.id}", self._host.table
        if ask.what == "bring" and all(each.order != order_id for each in table.receipts):
            copy = sent_character(table, ask, self._hosting.pictures)
            if likely_pcs(table.state, copy):  # Its seat comes with its secrets, so the GM has a look first.
                if own.id not in self.waiting and len(self.waiting) >= SEAT_LIMIT:
                    raise Error(FULL)
                self.waiting[own.id] = WaitingCopy(own.id, copy, own)
                self._turned_away = [*without(self._turned_away, own.id)]
                return Done(changed=False)
        outcome = admit(self._host, order_id, ask, self._host.clock, self._hosting.pictures)
        if not isinstance(outcome, Done):
            return outcome
        self.let_in(own, next(each for each in outcome.made if each.startswith("pc")))
        return Done()

    def _take_copy(self, ask: Request) -> Outcome:
        """The copy that this seat's phone has at home. One that would change nothing need not trouble the GM."""
        table = self._host.table
        own, copy = table.state.get(self.grant.viewer), sent_character(table, ask, self._hosting.pictures)
        mark, copy = mark_of(copy), without_known_history(table, own.id, only_for(table.state, own.id, copy))
        meeting = Meeting(own, copy)
        if not meeting.are_related:
            raise Error(_ANOTHER)
        self.waiting.clear()
        if meeting.differences:
            self.waiting[self.invitation.id] = WaitingCopy(mark, copy)
        elif copy.history or not own.lineage.covers(copy.lineage):
            self._host.keep(table.noting(replace(meeting.merged(), history=copy.history), self._host.now))
        return Done(changed=False)
