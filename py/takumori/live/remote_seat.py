"""A seat on a phone of its own: the last snapshot that the table sent, and requests that wait for a reply."""

from collections import deque
from collections.abc import Callable, Iterator
from os import urandom
from typing import Any, Literal, TypeAlias

from takumori.base.errors import Error
from takumori.base.steps import Steps
from takumori.base.text import Text
from takumori.dice.sources import Dice
from takumori.engine.character import Character
from takumori.engine.events import PLAYERS, Viewer
from takumori.engine.game import Game, load_game
from takumori.engine.history import HistoryEntry
from takumori.live.invitations import Invitation
from takumori.live.messages import (
    TO_SEAT_LIMIT,
    Bye,
    Clock,
    Farewell,
    Hello,
    OtherRelease,
    ToSeat,
    ToTable,
    Update,
    Welcome,
    pack,
    unpack,
)
from takumori.live.offline_rolls import roll_alone
from takumori.live.picture_fetcher import PictureFetcher
from takumori.live.relay import Relay
from takumori.live.requests import AWAY, Requests
from takumori.live.snapshots import RECENT_ENTRIES, SeatSnapshot, entry_key
from takumori.live.stamps import Stamps, stamped
from takumori.saves import wire
from takumori.saves.codec import decode, encode
from takumori.saves.patches import patched
from takumori.saves.pictures import MemoryPictures, Pictures, names_in
from takumori.scenario.handouts import folder_of
from takumori.scenario.ready_made import AddReadyMade
from takumori.table.archive import merged
from takumori.table.log import LogEntry
from takumori.table.log_pages import LogPage, SentPage
from takumori.table.recall import Recalled, RecallQuery
from takumori.table.seat import Done, Order, Outcome

ConnectionState: TypeAlias = Literal[
    "joining", "live", "away", "closed", "update", "gm updates", "both update"
]

_HELLO_MS = 4_000
_RETRY_MS = 1_000
_AWAY_MS = 3_000
_EARLY_LIMIT = 16

_JOINING = Text(
    "接続しています。少し待ってから、もう一度操作してください。", "Still connecting. Try again in a moment."
)
_CLOSED = Text("この席は閉じられました。", "This seat is closed.")
_RELEASES = Text("GMの端末とバージョンが違います。", "The GM’s device has another release.")
_ONLY_ROLLS = Text(
    "{reason}いまできるのは、シートを変えないロールだけです。",
    "{reason} Only rolls that change no sheet work now.",
)


class RemoteSeat:
    """A `Seat`. Its owner passes on what the relay delivers, and calls `tick` about once a second.

    `phone` is a secret that outlasts reloads, by which a table knows the same phone again.
    """

    def __init__(
        self,
        invitation: Invitation,
        relay: Relay,
        release: tuple[int, ...],
        clock: Callable[[], int],
        stored: Any = None,
        pictures: Pictures | None = None,
        *,
        phone: str = "",
    ) -> None:
        self.invitation = invitation
        self.status: ConnectionState = "joining"
        self.taken_back = False
        self.kept = False
        """It is closed only until the group's next evening."""
        self._relay, self._release, self._clock = relay, release, clock
        self._device, self._phone = urandom(4).hex(), phone or urandom(16).hex()
        self._offset = self._hellos = self._welcomed = self._hello_at = self._live_since = 0
        self._asking_since: int | None = None
        self._stamps = Stamps(self.table_time)
        pictures = pictures or MemoryPictures()
        self._requests = Requests(self, clock, pictures)
        self._fetcher = PictureFetcher(pictures, relay, self._device, self.send, clock)
        self._forget()
        if stored is not None:
            self._show(stored, 0)

    def _forget(self) -> None:
        """All that the table has shown."""
        self.raw: Any = None
        """The snapshot as it came, to be stored and given back as `stored`."""
        self.snapshot = SeatSnapshot("", "", "", 0, {}, (), {})
        self.game: Game[Any] = load_game("")
        self.view: Any = self.game.state()
        self.pictures: set[str] = set()
        """The names of those in its view."""
        self._version = 0
        self._early: dict[int, Update] = {}
        """Patches that have overtaken an earlier one, by the version that they need."""
        self._entries: dict[str, LogEntry] = {}
        self._older: list[tuple[str, LogEntry]] | None = None
        self._alone: deque[tuple[str, LogEntry]] = deque(maxlen=RECENT_ENTRIES)
        """Rolled on this phone, newest first, each with the key of the table's entry that it came after."""
        self._recalled: dict[RecallQuery, tuple[object, Recalled | None]] = {}

    @property
    def live(self) -> bool:
        return self.status == "live"

    @property
    def viewer(self) -> Viewer:
        return self.snapshot.viewer

    @property
    def revision(self) -> int:
        return self.snapshot.revision

    @property
    def cut_off(self) -> Text | None:
        """Why nothing that needs the table can be done now."""
        if self.status in ("live", "joining"):
            return None if self.live else _JOINING
        return _ONLY_ROLLS(reason={"away": AWAY, "closed": _CLOSED}.get(self.status, _RELEASES))

    @property
    def waiting(self) -> bool:
        return self._requests.waiting_since is not None

    @property
    def waited(self) -> int:
        """For the oldest request, in milliseconds."""
        return self._clock() - (self._requests.waiting_since or self._clock())

    @property
    def lacks_older(self) -> bool:
        """Whether the older entries are yet to be fetched, or no longer join up with the recent ones."""
        return self._older is None or not set(self.snapshot.log[-1:]) <= {key for key, _ in self._older}

    def entries(self) -> Iterator[LogEntry]:
        yield from self._recent()
        yield from self._beyond()

    def pages(self) -> Iterator[LogPage]:
        yield SentPage(self._recent())
        yield SentPage(self._beyond())

    def _recent(self) -> Iterator[LogEntry]:
        for key in self.snapshot.log:
            yield from (entry for after, entry in self._alone if after == key)
            yield self._entries[key]
        yield from (
            entry for after, entry in self._alone if not after and len(self.snapshot.log) < RECENT_ENTRIES
        )

    def _beyond(self) -> Iterator[LogEntry]:
        if self._older and not self.lacks_older:
            start = (
                [key for key, _ in self._older].index(self.snapshot.log[-1]) + 1 if self.snapshot.log else 0
            )
            yield from (entry for _, entry in self._older[start:])

    def reading_ahead(self) -> Steps[None]:
        """The table's own device does the reading."""
        yield 1

    def recall(self, question: RecallQuery) -> Recalled | None:
        """Asked once for as long as the answer holds, and again after a request that failed."""
        under = self._basis(question)
        asked, known = self._recalled.get(question, (None, None))

        def keep(raw: Any) -> None:
            if "kind" not in raw:
                self._recalled[question] = under, decode(raw, Recalled)
            else:
                self._recalled.pop(question, None)

        if asked != under and self.live and not self.waiting:
            self._recalled[question] = under, (known := known if question.what == "recap" else None)
            self._requests.add("recall", encode(question), keep)
        return known

    def _basis(self, question: RecallQuery) -> object:
        """An answer names only the PCs in sight, and the last record follows this seat's folder."""
        if question.what == "recap":
            return self.revision
        papers = question.what == "episode" and folder_of(self.view, self.viewer)
        return self.view.campaign.past, [pc.id for pc in self.view.pcs], papers

    @property
    def history(self) -> tuple[HistoryEntry, ...]:
        """All that this phone has of its own character's."""
        question = RecallQuery("history", who=self.viewer)
        asked, known = self._recalled.get(question, (None, None))
        holds = known and asked == self._basis(question)
        return merged(known.history if known and holds else (), self.snapshot.history)

    def came_by(self, invitation: Invitation) -> bool:
        return self.invitation in (invitation, invitation.private_to(self._phone))

    def connect(self) -> None:
        self._relay.connect(self.invitation.relay)
        self._relay.listen(self.invitation.to_seat, self.invitation.key, TO_SEAT_LIMIT)
        self.greet()

    def leave(self) -> None:
        self._say_bye()
        self._relay.close()

    def give(self, order: Order, reply: Callable[[Outcome], object]) -> None:
        """One with the faces of real dice waits for a table that is away."""
        if not order.faces or self.status == "closed":
            self._need_table()
        self._requests.add("order", wire.write_order(order), lambda raw: reply(wire.read_outcome(raw)), order)

    def withdraw(self) -> None:
        self._requests.withdraw()

    def give_alone(self, order: Order, dice: Dice) -> Outcome | None:
        """While the GM is away. The table never hears of it. None if it needs the table."""
        if self.status in ("live", "joining"):
            return None
        outcome = roll_alone(self.game, self.view, self.viewer or PLAYERS, order, dice, self._clock() // 1000)
        if isinstance(outcome, Done) and outcome.entry:
            self._alone.appendleft((next(iter(self.snapshot.log), ""), outcome.entry))
        return outcome

    def bring(self, character: Character | AddReadyMade, reply: Callable[[Outcome], object]) -> None:
        """A ready-made one is only named, since the table has its sheet and knows whether it is taken."""
        self._need_table()
        what = "pick" if isinstance(character, AddReadyMade) else "bring"
        secret = self.invitation.private_to(self._phone).secret
        self._requests.add(what, encode(character), lambda raw: reply(wire.read_outcome(raw)), secret=secret)

    def send_copy(self, character: Character) -> None:
        """This phone's own copy of the seat's character. The snapshot says whether it waits for the GM."""
        self._need_table()
        self._requests.add("copy", encode(character), lambda _: None)

    def is_among(self, marks: tuple[str, ...]) -> bool:
        """Whether the snapshot's `waiting` or `turned_away` has the character that this phone brought."""
        return self.invitation.id in marks or self.invitation.private_to(self._phone).id in marks

    def fetch_older(self) -> None:
        """Entries beyond the recent ones. They are not kept up to date, so `forget_older` after a look."""

        def keep(raw: Any) -> None:
            if isinstance(raw, list):
                self._older = list(zip(map(entry_key, raw), wire.read_entries(raw), strict=True))

        self._need_table()
        self._requests.add("log", None, keep)

    def forget_older(self) -> None:
        self._older = None

    def greet(self) -> None:
        """Ask for the latest snapshot: on waking, on reconnecting, and now and then."""
        self._hellos, self._hello_at = self._hellos + 1, self._clock()
        if self._asking_since is None:
            self._asking_since = self._hello_at
        self.send(Hello(self._device, self._hellos, self._version, self.invitation.mark_of(self._phone)))

    def tick(self) -> None:
        if self.status == "closed":
            return
        now, since = self._clock(), self._asking_since
        if since is not None and now - since >= _AWAY_MS and self.status in ("joining", "live"):
            self.status = "away"
        if abs(now - self._hello_at) >= (_HELLO_MS if since is None else _RETRY_MS):
            self.greet()
        self._fetch_pictures()
        self._requests.send_due()

    def receive(self, topic: str, data: bytes) -> None:
        if self.status == "closed":
            return
        if topic != self.invitation.to_seat:
            self._fetcher.take_piece(data)
            self._fetch_pictures()
            return
        try:
            message = unpack(self._release, data, ToSeat, TO_SEAT_LIMIT)
        except OtherRelease as other:
            if self._asking_since is not None:  # Otherwise it is a replay from before an update.
                self.status = "update" if other.release > self._release else "gm updates"
            return
        except Error:
            return
        if isinstance(message, Farewell):
            if not (message.kept and message.clock < self._live_since):  # Or it is an earlier evening's.
                self._farewell(message)
        elif isinstance(message, Welcome | Clock):
            self._welcome(message)
        elif not self._stamps.admit(data):
            return
        elif isinstance(message, Update):
            self._change(message)
        else:
            self._fetcher.take_offer(message)
        self._follow_character()
        self._fetch_pictures()
        self._requests.settle(self._has)
        self._requests.send_due()

    def table_time(self) -> int:
        return self._clock() + self._offset

    def send(self, message: ToTable) -> None:
        data = stamped(pack(self._release, message), self.table_time())
        self._relay.send(self.invitation.to_table, self.invitation.key, data)

    def _need_table(self) -> None:
        if reason := self.cut_off:
            raise Error(reason)

    def _fetch_pictures(self) -> None:
        self._fetcher.follow(self.pictures)
        if self.live:
            self._fetcher.send_due()

    def _follow_character(self) -> None:
        """From an empty seat to the one that was opened for the character that this phone brought."""
        if (
            self.live
            and self.snapshot.moved
            and (own := self.invitation.private_to(self._phone)).id in self.snapshot.moved
        ):
            self._say_bye()
            self.invitation, self.status = own, "joining"
            self.connect()

    def _say_bye(self) -> None:
        self.send(Bye(self.invitation.mark_of(self._phone)))
        self._fetcher.follow(set())
        self._relay.ignore(self.invitation.to_seat)

    def _show(self, raw: Any, version: int) -> bool:
        try:
            snapshot = decode(raw, SeatSnapshot)
            game = load_game(snapshot.game)
            same = snapshot.view is self.snapshot.view and snapshot.game == self.snapshot.game
            view = self.view if same else wire.read_view(snapshot.view, game.state)
            entries = {
                key: self._entries.get(key) or decode(snapshot.entries[key], LogEntry) for key in snapshot.log
            }
        except (Error, LookupError, TypeError):  # Two builds of one release can differ in their records.
            self.status = "both update"
            return False
        self.raw, self.snapshot, self.game, self.view, self._entries = raw, snapshot, game, view, entries
        self._version, self.pictures = version, self.pictures if same else names_in(snapshot.view)
        return True

    def _welcome(self, welcome: Welcome | Clock) -> None:
        if welcome.device != self._device or not self._welcomed < welcome.number <= self._hellos:
            return
        if welcome.number == self._hellos or self._welcomed == 0 or isinstance(welcome, Clock):
            self._offset = welcome.clock - self._clock()
        self._welcomed = welcome.number
        if isinstance(welcome, Clock):
            self.greet()
        elif self._has(welcome.version) or (
            welcome.scene is not None and self._show(welcome.scene, welcome.version)
        ):
            self.status, self._asking_since = "live", None
            self._live_since = self._live_since or welcome.clock
            self._catch_up()

    def _change(self, change: Update) -> None:
        if change.patch is not None and not self._has(change.version):
            self._early = dict(list(self._early.items())[-_EARLY_LIMIT:]) | {change.base: change}
        if change.reply:
            self._requests.hear(change.reply, change.version)
        self._catch_up()
        if not self._has(change.version) and self._asking_since is None:
            self.greet()

    def _has(self, version: int) -> bool:
        """This one or a later one. Those from before the table's restart are nowhere near."""
        return 0 <= self._version - version < 2**20

    def _catch_up(self) -> None:
        while change := self._early.pop(self._version, None):
            self._show(patched(self.raw, change.patch), change.version)

    def _farewell(self, farewell: Farewell) -> None:
        if farewell.scene is None:
            self.taken_back = True
            self._forget()
        else:
            self._show(farewell.scene, 0)
        self.status, self._offset = "closed", farewell.clock - self._clock()
        self.kept = farewell.kept
        self._requests.clear()
        self.leave()
