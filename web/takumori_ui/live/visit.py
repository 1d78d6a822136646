"""A phone at somebody else's table. It stores its invitation and its last snapshot, and nothing else of the table."""

from contextlib import suppress
from os import urandom
from typing import Any

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.summons import SESSION, Summons
from takumori.exchange.own_files import SentHandout
from takumori.live.invitations import Invitation
from takumori.live.remote_seat import RemoteSeat
from takumori.live.snapshots import upgraded_snapshot
from takumori.saves.codec import decode, encode
from takumori.saves.documents import VERSION, dump, parse_json
from takumori.saves.storage import PREFIX, SCREEN_KEY, VISIT_KEY, Storage, StorageError
from takumori_ui import device_pictures
from takumori_ui.device.device import Device
from takumori_ui.live.homecoming import Homecoming
from takumori_ui.own.groups import forget_seat

_PHONE_KEY = f"{PREFIX}phone"
_SLOW_MS = 400
_LONG_AWAY_SECONDS = 3_600
_ERRAND_SECONDS = 900
"""A GM's page sleeps while they send the right link from another app."""
_PAUSED = Summons(Text("セッションは中断中です", "The session is paused"), SESSION)


@record
class _Stored:
    invitation: Invitation
    scene: Any = None
    """The last `SeatSnapshot`."""
    closed: bool = False
    home: Any = None
    """Never read: the character's identity says where it belongs."""
    settled: bool = False
    live_at: int = 0
    version: int = 1
    """Of the format that `scene` is in."""
    kept: bool = False
    parted: Any = None
    earlier: tuple[SentHandout, ...] = ()
    joined_at: int = 0


def _phone_secret(storage: Storage) -> str:
    if not (secret := storage.get(_PHONE_KEY)):
        secret = urandom(16).hex()
        with suppress(StorageError):
            storage.set(_PHONE_KEY, secret)
    return secret


class VisitLink:
    """A `LiveLink`."""

    def __init__(
        self, device: Device, invitation: Invitation, snapshot: Any = None, closed: bool = False
    ) -> None:
        platform = device.platform
        self._device, self._tables, self._feedback = device, device.tables, device.feedback
        self.remote = RemoteSeat(
            invitation,
            platform.relay,
            platform.release,
            lambda: int(platform.now() * 1000),
            snapshot,
            platform.pictures,
            phone=_phone_secret(device.storage),
        )
        self._pictures = self.remote.pictures
        self.home = Homecoming(device, self.remote)
        self.settled = False
        """The seat has closed, and its character is safely home."""
        self._live_at = self._joined_at = device.tables.now
        self._stored: tuple[Any, object] | None = None
        self._stored_as = ""
        """The secret of its invitation, as this tab last found or put it in the storage."""
        self._looking = False
        self._looked_from: tuple[str, ...] | None = None
        self._drawn: object = None
        self._summoned: Summons | None = None
        if closed:
            self.remote.status = "closed"
        else:
            self.remote.connect()

    @classmethod
    def resume(cls, device: Device) -> "VisitLink | None":
        try:
            stored = decode(parse_json(device.platform.storage.get(VISIT_KEY) or ""), _Stored)
        except Error:
            return None
        visit = cls(device, stored.invitation, upgraded_snapshot(stored.scene, stored.version), stored.closed)
        visit.settled, visit._stored_as = stored.settled, stored.invitation.secret
        visit.remote.kept, visit.home.parted = stored.kept, stored.parted
        visit.home.earlier, visit._joined_at = stored.earlier, stored.joined_at or device.tables.now
        visit._live_at = stored.live_at or device.tables.now
        return visit

    @property
    def live(self) -> bool:
        return self.remote.live

    @property
    def superseded(self) -> bool:
        """Another tab has left the seat, has taken another, or has heard that it was taken back."""
        return bool(self._stored_as) and not self._is_stored()

    @property
    def slow(self) -> bool:
        """An order has waited long enough to be worth a word."""
        return self.remote.waited >= _SLOW_MS

    @property
    def long_away(self) -> bool:
        """The GM has been away for so long that the session is probably over."""
        return self.remote.status == "away" and self.is_over

    @property
    def is_over(self) -> bool:
        """It was last live on another evening, as far as the clock can tell."""
        return self._tables.now - self._live_at >= _LONG_AWAY_SECONDS

    @property
    def seems_mistaken(self) -> bool:
        """To one who leaves it for another seat: it is new, its table is in play, and its character was never ours."""
        in_play = self.remote.status != "closed" and self._tables.now - self._live_at < _ERRAND_SECONDS
        is_new = self._tables.now - self._joined_at < _LONG_AWAY_SECONDS
        return in_play and is_new and not (self.home.own_copy or self.remote.snapshot.brings)

    @property
    def summons(self) -> Summons | None:
        view = self.remote.view
        if self.live and view.paused:
            return _PAUSED
        playing = self.live and view.find(self.remote.viewer)
        return self.remote.game.summons(view, self.remote.viewer) if playing else None

    def look_back(self) -> None:
        """Call it in every frame that shows old entries. They are forgotten at the first that does not."""
        remote, self._looking = self.remote, True
        if (
            self.live
            and remote.lacks_older
            and not remote.waiting
            and self._looked_from != remote.snapshot.log
        ):
            self._looked_from = remote.snapshot.log
            remote.fetch_older()

    def settle(self) -> bool:
        """Take the character and its papers home. False if the phone has no room for them."""
        is_kept = self.settled or self.home.take_home()
        self.settled = is_kept and self.remote.status == "closed"
        return is_kept

    def receive(self, topic: str, data: bytes) -> bool:
        remote, before, known, was_live = self.remote, self._shown(), self.remote.snapshot.log, self.live
        remote.receive(topic, data)
        self.home.follow()
        if self.live:
            self._live_at = self._tables.now
        if remote.snapshot.log != known:
            entries = list(remote.entries())
            if self._feedback.result not in entries:  # It has been hidden, or taken back.
                self._feedback.result = None
            if was_live and entries and remote.snapshot.log[0] not in known and not entries[0].undone:
                self._feedback.overhear(entries[0])
        if remote.status == "closed":
            self._device.orders.ask(None)
            if not remote.kept:
                forget_seat(self._device.storage, remote.invitation)
        if remote.taken_back:
            self._erase()
        elif remote.status == "closed":
            self.settle()
        return self._shown() != before

    def wake(self) -> None:
        self.home.look_again()
        if self.remote.status != "closed":
            self.remote.greet()

    def tick(self) -> bool:
        self.remote.tick()
        self.home.follow()
        return self._shown() != self._drawn

    def follow(self) -> None:
        if not self._looking:
            self.remote.forget_older()
            self._looked_from = None
        self._drawn, self._looking = self._shown(), False
        pictures = self.remote.pictures | self.home.pictures
        device_pictures.release(self._device, self._pictures - pictures)
        self._pictures = pictures
        if self.live and (summons := self.summons) != self._summoned:
            self._summoned = summons
            if summons and self._device.preferences.current.vibration:
                self._device.platform.vibrate()
        now = self.remote.raw, (self.remote.status == "closed", self.settled)
        if self._stored is None or now[0] is not self._stored[0] or now[1] != self._stored[1]:
            self._stored = now
            self._device.platform.later(self._store)

    def stop(self) -> None:
        self.remote.leave()
        self._let_go()

    def unstore(self) -> None:
        """What another tab has stored in its place stays."""
        if self._is_stored():
            self._device.platform.storage.remove(VISIT_KEY)
        self._stored_as = ""

    def _is_stored(self) -> bool:
        stored = self._device.platform.storage.get(VISIT_KEY) or ""
        return any(secret in stored for secret in (self._stored_as, self.remote.invitation.secret) if secret)

    def _let_go(self) -> None:
        device_pictures.release(self._device, self._pictures | self.remote.pictures)
        self._device.drafts.refresh()  # Those of another tab too.
        self._device.drafts.forget(f"{self.remote.invitation.id}/")

    def _erase(self) -> None:
        self._let_go()
        self._feedback.result = self._feedback.own_result = self._feedback.notice = None
        self.unstore()
        self._device.platform.storage.remove(SCREEN_KEY)

    def _shown(self) -> object:
        return self.remote.status, id(self.remote.snapshot), self.remote.waiting, self.slow, self.is_over

    def _store(self) -> bool:
        remote = self.remote
        if self._device.connection.link is self and not (remote.taken_back or self.superseded):
            with suppress(StorageError):
                stored = _Stored(
                    remote.invitation,
                    remote.raw,
                    remote.status == "closed",
                    None,
                    self.settled,
                    self._live_at,
                    VERSION,
                    remote.kept,
                    self.home.parted,
                    self.home.earlier,
                    self._joined_at,
                )
                self._device.storage.set(VISIT_KEY, dump(encode(stored)))
                self._stored_as = remote.invitation.secret
        return False
