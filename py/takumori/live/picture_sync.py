"""Pictures, on their way from a table to its seats.

A picture has a channel of its own, a topic and a key, which only those who may see it are told. Each piece
then crosses the GM's uplink once for all of them. A seat says what it lacks after every piece that it hears.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple, Protocol

from takumori.live.invitations import Invitation
from takumori.live.messages import PIECE_BYTES, PictureOffer, PictureWanted, digest_of
from takumori.live.pace import Pace
from takumori.live.relay import Relay
from takumori.saves.pictures import Pictures, PicturesByName

_SILENCE_MS = 3_000
"""A phone that lacks something says so every second, and is not waited for after this."""
_KEPT_MS = 30_000


class Receiver(Protocol):
    """The table's end of a seat."""

    @property
    def invitation(self) -> Invitation: ...

    def may_see(self, picture: str) -> bool: ...

    def send(self, message: PictureOffer, /) -> None: ...


@dataclass
class _Transfer:
    channel: Invitation
    pieces: list[bytes]
    wanted_at: int
    told: set[Receiver] = field(default_factory=set)
    sent_at: dict[int, int] = field(default_factory=dict)


@dataclass(eq=False)
class _Need:
    """What one phone lacks of one picture."""

    picture: str
    lacking: set[int] = field(default_factory=set)
    heard_at: int = 0
    sent_at: dict[int, int] = field(default_factory=dict)
    """The pieces that have been sent while it listened."""


class _PieceInFlight(NamedTuple):
    piece: int
    size: int
    sent_at: int
    load: int
    awaited: set[_Need]


class PictureSync:
    def __init__(self, pictures: Pictures, relay: Relay, clock: Callable[[], int]) -> None:
        self._pictures, self._relay, self._clock = pictures, relay, clock
        self._transfers: dict[str, _Transfer] = {}
        self._needs: dict[tuple[Receiver, str], _Need] = {}
        self._flights: list[_PieceInFlight] = []
        """The pieces under way, oldest first."""
        self._pace = Pace()

    def hear(self, seat: Receiver, want: PictureWanted) -> None:
        if not seat.may_see(want.picture):
            return
        self._drop_spent_transfers()
        if (transfer := self._transfers.get(want.picture)) is None:
            self._pictures.read([want.picture], partial(self._load, seat, want))
            return
        transfer.wanted_at = self._clock()
        if want.channel != transfer.channel.id or seat not in transfer.told:
            transfer.told.add(seat)
            seat.send(
                PictureOffer(want.picture, transfer.channel.secret, tuple(map(digest_of, transfer.pieces)))
            )
            return
        need = self._needs.get((seat, want.device))
        if need is None or need.picture != want.picture:
            need = self._needs[seat, want.device] = _Need(want.picture)
        need.lacking, need.heard_at = (
            set(want.lacking).intersection(range(len(transfer.pieces))),
            self._clock(),
        )
        self._confirm(need)
        self.send_due()

    def send_due(self) -> None:
        """Send whatever the line has room for."""
        self._drop_spent_transfers()
        self._give_up_waiting()
        while (load := sum(flight.size for flight in self._flights)) < self._pace.window and (
            due := self._next_piece()
        ):
            self._send(*due, load)

    def _load(self, seat: Receiver, want: PictureWanted, found: PicturesByName) -> bool:
        if data := found.get(want.picture):
            pieces = [data[start : start + PIECE_BYTES] for start in range(0, len(data), PIECE_BYTES)]
            channel = Invitation.new(seat.invitation.relay)
            self._transfers.setdefault(want.picture, _Transfer(channel, pieces, self._clock()))
            self.hear(seat, want)
        elif seat.may_see(want.picture):
            seat.send(PictureOffer(want.picture))
        return False

    def _drop_spent_transfers(self) -> None:
        """A channel ends as soon as one who knows its key may no longer see. The others are told a new one."""
        self._transfers = {
            name: transfer
            for name, transfer in self._transfers.items()
            if abs(self._clock() - transfer.wanted_at) < _KEPT_MS
            and all(s.may_see(name) for s in transfer.told)
        }
        self._needs = {key: need for key, need in self._needs.items() if need.picture in self._transfers}

    def _confirm(self, need: _Need) -> None:
        """Whatever was sent before a piece that has arrived is off the line too, whether it arrived or not."""
        passed = False
        for flight in reversed(self._flights):
            arrived = need in flight.awaited and flight.piece not in need.lacking
            if arrived and len(flight.awaited) == 1:
                self._pace.note(flight.load, self._clock() - flight.sent_at)
            if passed := passed or arrived:
                flight.awaited.discard(need)

    def _give_up_waiting(self) -> None:
        now, patience = self._clock(), self._pace.patience
        self._needs = {
            key: need
            for key, need in self._needs.items()
            if need.lacking and abs(now - need.heard_at) < _SILENCE_MS
        }
        for flight in self._flights:
            flight.awaited.intersection_update(self._needs.values())
        awaited = [flight for flight in self._flights if flight.awaited]
        self._flights = [flight for flight in awaited if abs(now - flight.sent_at) < patience]
        if not self._needs or (awaited and not self._flights):
            self._pace = Pace()  # What was measured may no longer hold.

    def _next_piece(self) -> tuple[str, int] | None:
        """What has never been sent goes first, so one repeat serves all who came late."""
        now, patience = self._clock(), self._pace.patience
        due = (
            (self._transfers[need.picture].sent_at.get(index, 0), need.picture, index)
            for need in self._needs.values()
            for index in need.lacking
            if abs(now - need.sent_at.get(index, 0)) >= patience
        )
        first = min(due, default=None)
        return first and first[1:]

    def _send(self, picture: str, index: int, load: int) -> None:
        transfer, now = self._transfers[picture], self._clock()
        piece = transfer.pieces[index]
        awaited = {w for w in self._needs.values() if w.picture == picture and index in w.lacking}
        for sent_at in (transfer.sent_at, *(need.sent_at for need in awaited)):
            sent_at[index] = now
        self._flights.append(_PieceInFlight(index, len(piece), now, load + len(piece), awaited))
        self._relay.send(transfer.channel.to_seat, transfer.channel.key, piece)
