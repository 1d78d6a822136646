"""What a seat has asked of its table. Each request is repeated until the table says what became of it."""

from base64 import b64encode
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from os import urandom
from typing import Any, Protocol

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.engine.events import Viewer
from takumori.engine.game import Game
from takumori.live.messages import TO_TABLE_LIMIT, TOO_LATE, Reply, Request, pack
from takumori.live.stamps import FRESH_MS
from takumori.saves.codec import encode
from takumori.saves.pictures import PORTRAIT_LIMIT, Pictures, PicturesByName, names_in
from takumori.saves.wire import write_order
from takumori.table.seat import STALE, Order, Refused, WordedText
from takumori.table.staleness import is_stale

_RETRY_MS = 1_000
_PORTRAIT_RETRY_MS = 4_000
_WAITING_LIMIT = 8

AWAY = Text("GMの端末とつながっていません。", "The GM’s device cannot be reached.")
UNANSWERED = Text(
    "GMの端末から応答がありません。実行されたかどうかは、つながったときに知らせます。",
    "The GM’s device did not answer. Once it is back, you will be told whether this happened.",
)
_HELD_UP = Text(
    "ほかのプレイヤーの判定が先に入りました。終わりしだい、続けて実行します。",
    "Another player’s roll comes first. Yours will follow by itself.",
)
_TOO_LARGE = Text("大きすぎて送れません。", "It is too large to send.")
_BUSY = Text("GMの端末の応答を待っています。", "Still waiting for the GM’s device.")


class Asker(Protocol):
    game: Game[Any]
    view: Any

    @property
    def viewer(self) -> Viewer: ...

    @property
    def live(self) -> bool: ...

    @property
    def revision(self) -> int: ...

    def table_time(self) -> int: ...

    def send(self, message: Request, /) -> None: ...


@dataclass(eq=False)
class _Pending:
    ask: Request
    answer: Callable[[Any], object]
    made_at: int
    order: Order | None
    view: Any
    """That it was given from."""
    patient: bool
    """It has the faces of real dice, which cannot be thrown again, and so waits for the GM however long."""
    ready: bool = True
    sent_at: int | None = None
    overdue: bool = False
    """Its giver has been told that it went unanswered. It is now repeated only to learn the truth."""
    reply: tuple[int, Any] | None = None
    """With the version that it belongs to."""


def _refusal(reason: Text) -> Any:
    return encode(Refused(WordedText.of(reason)))


class Requests:
    """One is under way at a time, so that they are played in the order given."""

    def __init__(self, seat: Asker, clock: Callable[[], int], pictures: Pictures) -> None:
        self._seat, self._clock, self._pictures = seat, clock, pictures
        self._queue: list[_Pending] = []
        self._held_up: _Pending | None = None
        """An order that another player's got ahead of. It is out of the queue, which must not wait for it."""

    @property
    def waiting_since(self) -> int | None:
        return next((each.made_at for each in self._queue if not each.overdue), None)

    def add(
        self,
        what: Any,
        content: Any,
        answer: Callable[[Any], object],
        order: Order | None = None,
        secret: str = "",
    ) -> None:
        if len(self._queue) >= _WAITING_LIMIT:
            raise Error(_BUSY)
        ask = Request(
            urandom(6).hex(), self._seat.table_time(), what, content, order.id if order else "", "", secret
        )
        if len(pack((), ask)) > TO_TABLE_LIMIT // 2:  # A portrait may take the rest.
            raise Error(_TOO_LARGE)
        if order and self._held_up and self._held_up.ask.order == order.id:
            self._held_up = None
        request = _Pending(ask, answer, self._clock(), order, self._seat.view, bool(order and order.faces))
        self._queue.append(request)
        if names := names_in(content):
            request.ready = False
            self._pictures.read(names, partial(self._enclose, request))
        self.send_due()

    def withdraw(self) -> None:
        """Stop waiting with real dice. Those that were sent may have been played, and are still asked after."""
        if self._held_up and self._held_up.patient:
            self._held_up = None
        self._queue = [each for each in self._queue if not each.patient or each.sent_at is not None]
        for each in self._queue:
            if each.patient:
                each.overdue, each.patient = True, False
                each.ask = replace(each.ask, given=0)  # Too old to be played by a repeat.

    def clear(self) -> None:
        self._queue, self._held_up = [], None

    def hear(self, reply: Reply, version: int) -> None:
        if self._queue and self._queue[0].ask.id == reply.id:
            self._queue[0].reply = version, reply.content

    def settle(self, has: Callable[[int], bool]) -> None:
        """Call it when the view has changed. A reply waits for its change, so no result is ahead of the sheet."""
        if self._queue and (reply := self._queue[0].reply) and has(reply[0]):
            self._finish(self._queue.pop(0), reply[1])
        if (held := self._held_up) and not self._is_held_up(held):
            self._held_up = None
            if self._is_stale(held):
                held.answer(_refusal(STALE))
            else:
                held.made_at = self._clock()
                self._ask_anew(held)

    def _finish(self, request: _Pending, outcome: Any) -> None:
        if request.order and not request.overdue and outcome["kind"] == "refused":
            # A table that has started afresh knows no revision, and one that was away takes nothing old.
            mendable = outcome == _refusal(STALE) or (request.patient and outcome == _refusal(TOO_LATE))
            if self._is_held_up(request) and not self._held_up:
                self._held_up, outcome = request, _refusal(_HELD_UP)
            elif mendable and not self._is_stale(request):
                self._ask_anew(request)
                return
        # What its giver did just before does not make an order stale, unless it is the same tap twice.
        for each in self._queue if self._clock() - request.made_at <= FRESH_MS else ():
            if each.order and request.order and each.order.command != request.order.command:
                self._renew(each)
        try:
            self.send_due()
        finally:
            request.answer(outcome)

    def send_due(self) -> None:
        now = self._clock()
        with ExitStack() as telling:  # An answer raises its refusal, and each of them must be given.
            for each in list(self._queue):
                if not (each.patient or each.overdue) and now - each.made_at > FRESH_MS:
                    telling.callback(each.answer, self._lapse(each))
            if self._queue and self._seat.live and (first := self._queue[0]).ready:
                pause = _PORTRAIT_RETRY_MS if first.ask.portrait else _RETRY_MS
                if first.sent_at is None or abs(now - first.sent_at) >= pause:
                    first.sent_at = now
                    self._seat.send(first.ask)

    def _lapse(self, request: _Pending) -> Any:
        """Gives what its giver is told."""
        request.overdue = (
            request.sent_at is not None
            and not request.reply
            and request.ask.what in ("order", "bring", "pick")
        )
        if request.overdue:
            return _refusal(UNANSWERED)
        self._queue.remove(request)
        return request.reply[1] if request.reply else _refusal(AWAY)

    def _is_stale(self, request: _Pending) -> bool:
        order, seat = request.order, self._seat
        return order is None or is_stale(seat.game, seat.viewer, order.command, request.view, seat.view)

    def _is_held_up(self, request: _Pending) -> bool:
        """Since it was given."""
        command = request.order and request.order.command
        return bool(command and command.is_held_up(self._seat.view) and not command.is_held_up(request.view))

    def _ask_anew(self, request: _Pending) -> None:
        self._renew(request)
        request.ask = replace(request.ask, id=urandom(6).hex(), given=self._seat.table_time())
        request.reply = request.sent_at = None
        self._queue.insert(0 if not self._queue or self._queue[0].sent_at is None else 1, request)
        self.send_due()

    def _renew(self, request: _Pending) -> None:
        if request.order:
            content = write_order(replace(request.order, revision=self._seat.revision))
            request.ask, request.view = replace(request.ask, content=content), self._seat.view

    def _enclose(self, request: _Pending, found: PicturesByName) -> bool:
        portrait = next((data for data in found.values() if len(data) <= PORTRAIT_LIMIT), b"")
        request.ask, request.ready = replace(request.ask, portrait=b64encode(portrait).decode()), True
        self.send_due()
        return False
