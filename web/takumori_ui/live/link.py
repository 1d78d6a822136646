"""Which side of a live table this device is on, if any. Most never are, and load none of the rest."""

from contextlib import suppress
from typing import TYPE_CHECKING, cast

from takumori.base.errors import Error
from takumori.saves.storage import SEATS_KEY, VISIT_KEY
from takumori_ui.device.device import Device

if TYPE_CHECKING:
    from takumori.live.invitations import Invitation
    from takumori_ui.live.host import HostLink
    from takumori_ui.live.visit import VisitLink


def host_of(device: Device) -> "HostLink":
    """The open table's. It connects nowhere until somebody is invited."""
    from takumori_ui.live.host import HostLink

    host = device.connection.link
    if not isinstance(host, HostLink):
        device.connection.detach()
        device.connection.attach(host := HostLink(device))
    return host


class LiveTable:
    """What any viewer may know of the link, and do with it. The host's end leads to the true table, and is not here."""

    def __init__(self, device: Device) -> None:
        self._device, self._connection = device, device.connection

    @property
    def linked(self) -> bool:
        return self._connection.link is not None

    @property
    def connected(self) -> bool:
        return self._connection.link is not None and self._connection.link.live

    @property
    def visit(self) -> "VisitLink | None":
        return cast("VisitLink", self._connection.link) if self._device.seating.remote else None

    @property
    def has_seats(self) -> bool:
        """Whether this device's open table has invited anybody, from whichever tab."""
        return bool(self._device.storage.get(SEATS_KEY + self._device.tables.table.id))

    def made_here(self, invitation: "Invitation") -> bool:
        storage = self._device.storage
        stored = (storage.get(key) or "" for key in storage.names() if key.startswith(SEATS_KEY))
        return any(invitation.secret in seats for seats in stored)

    def resume(self) -> None:
        """Pick up a visit, or the open table's seats: at a start, and whenever the user acts in this tab."""
        self._connection.drop_if_superseded()
        if self.linked or self._device.platform.is_room():
            return
        if self._device.storage.get(VISIT_KEY):
            from takumori_ui.live.visit import VisitLink

            if visit := VisitLink.resume(self._device):
                self._connection.attach(visit, visit.remote)
                self._device.orders.resend()
        elif self.has_seats:
            host_of(self._device)

    def join(self, invitation: "Invitation", *, keep: bool = True) -> None:
        """`keep` is whether the character of the seat that it leaves for this one goes home."""
        from takumori_ui.live.visit import VisitLink

        if self._device.storage.get(VISIT_KEY):  # Another tab may have it, and its character must go home.
            self.resume()
        self.leave(keep=keep)
        visit = VisitLink(self._device, invitation)
        self._connection.attach(visit, visit.remote)

    def leave(self, *, keep: bool = True) -> bool:
        """Go back to this phone's own tables, and say whether that opened the character which came home.

        Whoever calls it has seen to it that the character is kept, or saved some other way.
        """
        visit = self.visit
        luggage = visit.home.luggage if visit and keep and not visit.superseded else None
        if visit:
            is_kept = not luggage or visit.settle()
            visit.unstore()
            if not is_kept:  # The visit may have taken the room.
                visit.settle()
        self._connection.detach()
        self._device.tables.retry_save()
        if visit and luggage and (home := self._device.own.find(visit.remote.game.id, luggage.character)):
            with suppress(Error):  # An unsaved table stays open.
                self._device.own.open(home.table)
                return True
        return False
