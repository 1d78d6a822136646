"""The seat's end of the `PictureSync`: it fetches the pictures that its view names, one at a time."""

from collections.abc import Callable, Set
from dataclasses import dataclass, field
from functools import partial

from takumori.live.invitations import Invitation
from takumori.live.messages import PIECE_BYTES, PictureOffer, PictureWanted, digest_of
from takumori.live.relay import Relay
from takumori.saves.pictures import Pictures, PicturesByName, is_picture

_RETRY_MS = 1_000
_PUT_OFF_MS = 3_000
"""After the table has said that it lacks a picture too."""
_SEAL_BYTES = 64


@dataclass
class _Fetch:
    picture: str
    asked_at: int
    channel: Invitation | None = None
    digests: tuple[str, ...] = ()
    pieces: dict[str, bytes] = field(default_factory=dict)
    """By digest: other seats have the channel's key, and so could send something else."""

    @property
    def lacking(self) -> tuple[int, ...]:
        return tuple(index for index, digest in enumerate(self.digests) if digest not in self.pieces)


class PictureFetcher:
    def __init__(
        self,
        pictures: Pictures,
        relay: Relay,
        device: str,
        send: Callable[[PictureWanted], None],
        clock: Callable[[], int],
    ) -> None:
        self._pictures, self._relay, self._device = pictures, relay, device
        self._send, self._clock = send, clock
        self._wanted: Set[str] = set()
        self._held: set[str] = set()
        self._put_off: dict[str, int] = {}
        self._fetch: _Fetch | None = None

    def follow(self, wanted: Set[str]) -> None:
        """These are the pictures in view now. Nothing more is taken of any other."""
        self._wanted = wanted
        self._held &= wanted
        if self._fetch and self._fetch.picture not in wanted:
            self._end()

    def send_due(self) -> None:
        now = self._clock()
        self._put_off = {name: at for name, at in self._put_off.items() if abs(now - at) < _PUT_OFF_MS}
        if self._fetch:
            if abs(now - self._fetch.asked_at) >= _RETRY_MS:
                self._ask(self._fetch)
        elif due := self._wanted - self._held - self._put_off.keys():
            # Every seat takes them in the same order, and so shares the pieces with the others.
            fetch = self._fetch = _Fetch(min(due), now)
            self._pictures.read([fetch.picture], partial(self._ask_unless_held, fetch))

    def take_offer(self, offer: PictureOffer) -> None:
        if (fetch := self._fetch) is None or fetch.picture != offer.picture:
            return
        if not offer.secret:
            self._put_off[fetch.picture] = self._clock()
            self._end()
            return
        self._stop_listening()
        fetch.channel, fetch.digests = Invitation("", offer.secret), offer.digests
        self._relay.listen(fetch.channel.to_seat, fetch.channel.key, PIECE_BYTES + _SEAL_BYTES)
        self._ask(fetch)

    def take_piece(self, piece: bytes) -> None:
        fetch, digest = self._fetch, digest_of(piece)
        if fetch is None or digest not in fetch.digests or digest in fetch.pieces:
            return
        fetch.pieces[digest] = piece
        self._ask(fetch)
        if not fetch.lacking:
            if is_picture(fetch.picture, data := b"".join(fetch.pieces[each] for each in fetch.digests)):
                self._pictures.put(fetch.picture, data)
            self._held.add(fetch.picture)  # The table's own copy is damaged otherwise, and would be again.
            self._end()

    def _ask_unless_held(self, fetch: _Fetch, found: PicturesByName) -> bool:
        if fetch is self._fetch and fetch.picture in found:
            self._held.add(fetch.picture)
            self._end()
            self.send_due()
        elif fetch is self._fetch:
            self._ask(fetch)
        return False

    def _ask(self, fetch: _Fetch) -> None:
        fetch.asked_at = self._clock()
        self._send(
            PictureWanted(
                self._device, fetch.picture, fetch.channel.id if fetch.channel else "", fetch.lacking
            )
        )

    def _stop_listening(self) -> None:
        if self._fetch and self._fetch.channel:
            self._relay.ignore(self._fetch.channel.to_seat)

    def _end(self) -> None:
        self._stop_listening()
        self._fetch = None
