"""The table's end of one live seat."""

from collections.abc import Callable
from itertools import islice
from random import getrandbits
from typing import Any, Protocol

from takumori.base.errors import Error
from takumori.base.fields import PICTURE_NAME
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.engine.events import GM, PLAYERS, Viewer
from takumori.engine.roster import AddCharacter
from takumori.live.ferry import Ferry
from takumori.live.invitations import Invitation
from takumori.live.messages import (
    TO_TABLE_LIMIT,
    Ask,
    Change,
    Hello,
    OtherRelease,
    Piece,
    Reply,
    ToSeat,
    ToTable,
    Want,
    Welcome,
    pack,
    unpack,
)
from takumori.live.relay import Relay
from takumori.live.scenes import Painter
from takumori.saves.codec import check_fields, decode, encode
from takumori.saves.patches import diff
from takumori.saves.pictures import PORTRAIT_LIMIT, Pictures, names_in
from takumori.saves.wire import read_order
from takumori.table.recall import Question, history_of
from takumori.table.seat import Done, Host, Order, Outcome, Refused, TableSeat, Words

FRESH_MS = 8_000
"""An older request is refused: its giver has been told that it went unanswered."""
PRESENT_MS = 12_000
LOG_LIMIT = 500
_MESSAGES_A_SECOND = 30
_DEVICES = 8

_TOO_LATE = Text(
    "通信が遅れたため、実行されませんでした。もう一度操作してください。",
    "That arrived too late to be played. Try again.",
)
_TAKEN = Text("この席には、もうキャラクターがいます。", "This seat has a character already.")
_VACANT = Text("この席には、キャラクターがいません。", "This seat has no character.")


@record
class Place:
    """An invitation as the table keeps it."""

    invitation: Invitation
    viewer: Viewer = ""
    brings: bool = False
    """Its player may bring a character, for as long as it has none."""
    taken: bool = False
    """Some phone has joined."""


class LiveHost(Host, Protocol):
    release: tuple[int, ...]
    relay: Relay

    @property
    def clock(self) -> int:
        """In milliseconds."""


class Chair:
    def __init__(self, host: LiveHost, place: Place, changed: Callable[[], None], pictures: Pictures) -> None:
        self.place = place
        self.other_release: tuple[int, ...] | None = None
        self._host, self._changed = host, changed
        self._seat: TableSeat | None = None
        self._painter = Painter()
        self._scene: Any = None
        self._version = getrandbits(40)
        self._hellos: dict[str, int] = {}
        self._heard_at: int | None = None
        self._confirmed = 0
        self._second, self._count = 0, 0
        self._dismissed = False
        self._ferry = Ferry(
            pictures,
            self._send,
            lambda: host.clock,
            wanted=self._portrait,
            offered=self._in_view,
            limit=PORTRAIT_LIMIT,
        )

    @property
    def present(self) -> bool:
        return self._heard_at is not None and self._host.clock - self._heard_at < PRESENT_MS

    @property
    def behind(self) -> bool:
        """Whether its phone is away and lacks something that has happened since."""
        self._repaint()
        return not self.present and self._confirmed != self._version

    def receive(self, data: bytes) -> None:
        if self._flooded():
            return
        try:
            message = unpack(self._host.release, data, ToTable, TO_TABLE_LIMIT)
        except OtherRelease as other:
            self.other_release = other.release
            self._send(None)
        except Error:
            return
        else:
            if isinstance(message, Hello):
                self._welcome(message)
            elif isinstance(message, Want | Piece):
                self._ferry.receive(message)
            elif isinstance(message, Ask):
                self.publish(Reply(message.id, self._answer(message)))
            self._ferry.press()

    def publish(self, reply: Reply | None = None) -> None:
        """Send what has changed. A seat that sees no change hears nothing, not even that the GM is busy."""
        base, before = self._version, self._scene
        changed = self._repaint()
        if changed or reply:
            self._send(Change(base, self._version, diff(before, self._scene) if changed else None, reply))

    def beckon(self) -> None:
        """After a reload or a lost connection. A phone that lacks this version then asks without waiting."""
        if self.place.taken:
            self._send(Change(self._version, self._version))

    def dismiss(self) -> Any:
        """Gives its last scene."""
        self._dismissed = True
        self._repaint()
        scene, viewer = self._scene, self.place.viewer
        if self._host.table.state.plays(viewer, viewer):
            scene = scene | {"history": encode(history_of(self._host.table, viewer, viewer))}
        return scene

    def _flooded(self) -> bool:
        second = self._host.clock // 1000
        self._second, self._count = second, self._count + 1 if second == self._second else 1
        return self._count > _MESSAGES_A_SECOND

    def _send(self, message: ToSeat | None) -> None:
        invitation = self.place.invitation
        self._host.relay.send(invitation.to_seat, invitation.key, pack(self._host.release, message))

    def _table_seat(self) -> TableSeat | None:
        """None while its character is yet to come, has been deleted, or has become an NPC."""
        viewer = self.place.viewer
        if viewer != PLAYERS and viewer not in [pc.id for pc in self._host.table.state.pcs]:
            return None
        if self._seat is None or self._seat.viewer != viewer:
            self._seat = TableSeat(self._host, viewer)
        return self._seat

    def _in_view(self) -> set[str]:
        seat = None if self._dismissed else self._table_seat()
        return names_in(encode(seat.view)) if seat else set()

    def _portrait(self) -> set[str]:
        """The one picture that a seat may send."""
        own = self._host.table.state.find(self.place.viewer)
        return {own.picture} if own and own.is_open and PICTURE_NAME.fullmatch(own.picture) else set()

    def _repaint(self) -> bool:
        scene = self._painter.scene(self._host.table, self._table_seat()) | {"brings": self.place.brings}
        if scene == self._scene:
            return False
        self._scene, self._version = scene, self._version + 1
        return True

    def _welcome(self, hello: Hello) -> None:
        if hello.number <= self._hellos.get(hello.device, -1):
            return
        self._hellos = dict(list(self._hellos.items())[-_DEVICES:]) | {hello.device: hello.number}
        if self.present:
            self.publish()
        self._repaint()
        self._heard_at, self._confirmed, self.other_release = self._host.clock, hello.version, None
        scene = None if hello.version == self._version else self._scene
        self._send(Welcome(hello.device, hello.number, self._host.clock, self._version, scene))
        if not self.place.taken:
            self.place = replace(self.place, taken=True)
            self._changed()

    def _answer(self, ask: Ask) -> Any:
        seat = self._table_seat()
        try:
            if abs(self._host.clock - ask.given) > FRESH_MS:
                raise Error(_TOO_LATE)
            if ask.what == "bring":
                return encode(self._bring(ask.content))
            if seat is None:
                raise Error(_VACANT)
            if ask.what == "recall":
                return encode(seat.recall(decode(ask.content, Question)))
            if ask.what == "log":
                return [encode(entry) for entry in islice(seat.entries(), LOG_LIMIT)]
            return encode(seat.take(read_order(ask.content, self._host.table.state)))
        except Error as error:
            return encode(Refused(Words.of(error.text)))

    def _bring(self, raw: object) -> Outcome:
        if self._table_seat():
            return Done(changed=False) if self.place.brings else Refused(Words.of(_TAKEN))
        if not self.place.brings:
            raise Error(_VACANT)
        character = decode(raw, self._host.table.game.character, "character")
        check_fields(character, "character")
        gm = TableSeat(self._host, GM)
        add = AddCharacter(replace(character, id="", side="pc", hidden=False, veiled=False))
        outcome = gm.take(Order("", gm.revision, add))
        if not isinstance(outcome, Done):
            return outcome
        self.place = replace(self.place, viewer=next(each for each in outcome.made if each.startswith("pc")))
        self._changed()
        return Done()
