"""A phone at somebody else's table. It stores its invitation and its last scene, and nothing else of the table."""

from contextlib import suppress
from os import urandom
from typing import Any

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.summons import SESSION, Summons
from takumori.live.invitations import Invitation
from takumori.live.remote_seat import RemoteSeat
from takumori.live.snapshots import upgraded_snapshot
from takumori.saves.codec import decode, encode
from takumori.saves.documents import VERSION, dump, parse_json
from takumori.saves.storage import PREFIX, SCREEN_KEY, VISIT_KEY, Storage, StorageError
from takumori_ui import album
from takumori_ui.app_session import AppSession
from takumori_ui.live.home import Home, go_home, remembered

_PHONE_KEY = f"{PREFIX}phone"
_SLOW_MS = 400
_FORSAKEN_SECONDS = 3_600
_ERRAND_SECONDS = 900
"""A GM's page sleeps while they send the right link from another app."""
_PAUSED = Summons(Text("セッションは中断中です", "The session is paused"), SESSION)


@record
class _Stored:
    invitation: Invitation
    scene: Any = None
    closed: bool = False
    home: Home | None = None
    settled: bool = False
    live_at: int = 0
    version: int = 1
    """Of the format that `scene` is in."""


def _phone_secret(storage: Storage) -> str:
    if not (secret := storage.get(_PHONE_KEY)):
        secret = urandom(16).hex()
        with suppress(StorageError):
            storage.set(_PHONE_KEY, secret)
    return secret


class VisitLink:
    """A `Link`."""

    def __init__(
        self, sitting: AppSession, invitation: Invitation, scene: Any = None, closed: bool = False
    ) -> None:
        platform = sitting.platform
        self._sitting = sitting
        self.guest = RemoteSeat(
            invitation,
            platform.relay,
            platform.release,
            lambda: int(platform.now() * 1000),
            scene,
            platform.pictures,
            phone=_phone_secret(sitting.shelf.storage),
        )
        self._pictures = self.guest.pictures
        self.home = remembered(sitting, invitation.id)
        """Where on this phone its character belongs."""
        self.settled = False
        """The seat has closed, and its character is safely home."""
        self._live_at = sitting.now
        self._stored: tuple[Any, object] | None = None
        self._stored_as = ""
        """The secret of its invitation, as this tab last found or put it in the storage."""
        self._looking = False
        self._looked_from: tuple[str, ...] | None = None
        self._drawn: object = None
        self._summoned: Summons | None = None
        if closed:
            self.guest.standing = "closed"
        else:
            self.guest.connect()

    @classmethod
    def resume(cls, sitting: AppSession) -> "VisitLink | None":
        try:
            stored = decode(parse_json(sitting.platform.storage.get(VISIT_KEY) or ""), _Stored)
        except Error:
            return None
        visit = cls(
            sitting, stored.invitation, upgraded_snapshot(stored.scene, stored.version), stored.closed
        )
        visit.home, visit.settled, visit._stored_as = stored.home, stored.settled, stored.invitation.secret
        visit._live_at = stored.live_at or sitting.now
        return visit

    @property
    def live(self) -> bool:
        return self.guest.live

    @property
    def superseded(self) -> bool:
        """Another tab has left the seat, has taken another, or has heard that it was taken back."""
        return bool(self._stored_as) and not self._is_stored()

    @property
    def slow(self) -> bool:
        """An order has waited long enough to be worth a word."""
        return self.guest.waited >= _SLOW_MS

    @property
    def forsaken(self) -> bool:
        """The GM has been away for so long that the session is probably over."""
        return self.guest.standing == "away" and self._sitting.now - self._live_at >= _FORSAKEN_SECONDS

    @property
    def seems_mistaken(self) -> bool:
        """To one who leaves it for another seat: its table is still in play, and its character was never ours."""
        in_play = self.guest.standing != "closed" and self._sitting.now - self._live_at < _ERRAND_SECONDS
        return in_play and not (self.home or self.guest.scene.brings)

    @property
    def summons(self) -> Summons | None:
        view = self.guest.view
        if self.live and view.paused:
            return _PAUSED
        playing = self.live and view.find(self.guest.viewer)
        return self.guest.game.summons(view, self.guest.viewer) if playing else None

    @property
    def summoned(self) -> bool:
        return self.summons is not None

    def look_back(self) -> None:
        """Call it in every frame that shows old entries. They are forgotten at the first that does not."""
        guest, self._looking = self.guest, True
        if self.live and guest.lacks_older and not guest.waiting and self._looked_from != guest.scene.log:
            self._looked_from = guest.scene.log
            guest.fetch_older()

    def settle(self) -> Home | None:
        """Take the character home as it stands."""
        if not self.settled:
            self.home = go_home(self._sitting, self.guest, self.home)
            self.settled = self.guest.standing == "closed" and not self._sitting.unsaved
        return self.home

    def receive(self, topic: str, data: bytes) -> bool:
        guest, before, known, was_live = self.guest, self._shown(), self.guest.scene.log, self.live
        guest.receive(topic, data)
        self.home = self.home or remembered(self._sitting, guest.invitation.id)  # It may have moved.
        if self.live:
            self._live_at = self._sitting.now
        if guest.scene.log != known:
            entries = list(guest.entries())
            if self._sitting.result not in entries:  # It has been hidden, or taken back.
                self._sitting.result = None
            if was_live and entries and guest.scene.log[0] not in known and not entries[0].undone:
                self._sitting.overhear(entries[0])
        if guest.standing == "closed":
            self._sitting.ask(None)
        if guest.taken_back:
            self._erase()
        elif guest.standing == "closed":
            self.settle()
        return self._shown() != before

    def wake(self) -> None:
        if self.guest.standing != "closed":
            self.guest.greet()

    def tick(self) -> bool:
        self.guest.tick()
        return self._shown() != self._drawn

    def follow(self) -> None:
        if not self._looking:
            self.guest.forget_older()
            self._looked_from = None
        self._drawn, self._looking = self._shown(), False
        album.release(self._sitting, self._pictures - self.guest.pictures)
        self._pictures = self.guest.pictures
        if self.live and (summons := self.summons) != self._summoned:
            self._summoned = summons
            if summons and self._sitting.device.vibration:
                self._sitting.platform.vibrate()
        now = self.guest.raw, (self.guest.standing == "closed", self.home, self.settled)
        if self._stored is None or now[0] is not self._stored[0] or now[1] != self._stored[1]:
            self._stored = now
            self._sitting.platform.later(self._store)

    def stop(self) -> None:
        self.guest.leave()
        self._let_go()

    def unstore(self) -> None:
        """What another tab has stored in its place stays."""
        if self._is_stored():
            self._sitting.platform.storage.remove(VISIT_KEY)
        self._stored_as = ""

    def _is_stored(self) -> bool:
        stored = self._sitting.platform.storage.get(VISIT_KEY) or ""
        return any(secret in stored for secret in (self._stored_as, self.guest.invitation.secret) if secret)

    def _let_go(self) -> None:
        album.release(self._sitting, self._pictures | self.guest.pictures)
        self._sitting.drafts.refresh()  # Those of another tab too.
        self._sitting.drafts.forget(f"{self.guest.invitation.id}/")

    def _erase(self) -> None:
        self._let_go()
        self._sitting.result = self._sitting.own_result = self._sitting.notice = None
        self.unstore()
        self._sitting.platform.storage.remove(SCREEN_KEY)

    def _shown(self) -> object:
        return self.guest.standing, id(self.guest.scene), self.guest.waiting, self.slow, self.forsaken

    def _store(self) -> bool:
        guest = self.guest
        if self._sitting.link is self and not (guest.taken_back or self.superseded):
            with suppress(StorageError):
                stored = _Stored(
                    guest.invitation,
                    guest.raw,
                    guest.standing == "closed",
                    self.home,
                    self.settled,
                    self._live_at,
                    VERSION,
                )
                self._sitting.shelf.storage.set(VISIT_KEY, dump(encode(stored)))
                self._stored_as = guest.invitation.secret
        return False
