"""A table's live seats: inviting, taking back, and keeping each up to date."""

from collections.abc import Callable, Iterable
from contextlib import suppress

from takumori.base.errors import Error
from takumori.base.listed import without
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.engine.events import Viewer
from takumori.live.grants import ClosedGrant, SeatGrant
from takumori.live.invitations import Invitation
from takumori.live.messages import TO_TABLE_LIMIT, Bye, Farewell, OtherRelease, ToTable, pack, unpack
from takumori.live.picture_sync import PictureSync
from takumori.live.seat_server import FULL, SEAT_LIMIT, LiveHost, SeatServer
from takumori.live.stamps import Stamps
from takumori.saves.pictures import MemoryPictures, Pictures

_FAREWELL_GAP_MS = 500

_OTHER_RELAY = Text(
    "中継サーバーを変えるには、先にすべての席を閉じてください。",
    "Close every seat before you change the relay.",
)


class Hosting:
    """A `Hall`. It is connected only while it has a seat or a parting, and calls `changed` to have them saved."""

    def __init__(
        self,
        host: LiveHost,
        places: Iterable[SeatGrant],
        changed: Callable[[], None],
        pictures: Pictures | None = None,
        partings: Iterable[ClosedGrant] = (),
    ) -> None:
        self.host, self._changed = host, changed
        self.pictures = pictures or MemoryPictures()
        self.ferry = PictureSync(self.pictures, host.relay, lambda: host.clock)
        self.chairs = [SeatServer(self, place) for place in places]
        self.partings = [parting for parting in partings if not parting.has_lapsed(host.clock)]
        self._farewell_at: dict[str, int] = {}
        self._stamps = Stamps(lambda: host.clock)
        for invitation in self._invitations():
            self._listen(invitation)

    @property
    def places(self) -> tuple[SeatGrant, ...]:
        return tuple(chair.place for chair in self.chairs)

    def changed(self) -> None:
        self._changed()

    def invite(self, relay: str, viewer: Viewer) -> SeatServer:
        """With no viewer, a seat through which players bring their own characters."""
        if len(self.chairs) >= SEAT_LIMIT:
            raise Error(FULL)
        if any(place.invitation.relay != relay for place in self.places):
            raise Error(_OTHER_RELAY)
        invitation = Invitation.new(relay)
        # A PC's player who is invited again has no use for the old seat's last scene. But a phone from which
        # the seat was taken back is somebody else's, and must still be told.
        self.stop_waiting(
            p for p in self.partings if p.invitation.relay != relay or (p.viewer == viewer and p.scene)
        )
        return self.open(SeatGrant(invitation, viewer, brings=not viewer))

    def open(self, place: SeatGrant) -> SeatServer:
        self._listen(place.invitation)
        self.chairs.append(chair := SeatServer(self, place))
        self.changed()
        return chair

    def take_back(self, chair: SeatServer) -> None:
        """The phone may be in the wrong hands: it is to keep nothing, nor come back by the link that it came by."""
        for each in [
            each for each in self.chairs if each is chair or each.invitation.id == chair.place.origin
        ]:
            self._dismiss(each, with_scene=False)

    def close(self) -> None:
        """Each seat gets a last scene, from which its character goes home."""
        for chair in list(self.chairs):
            self._dismiss(chair, with_scene=True)

    def stop_waiting(self, partings: Iterable[ClosedGrant]) -> None:
        for invitation in [parting.invitation for parting in partings]:
            self.partings = [each for each in self.partings if each.invitation != invitation]
            self._farewell_at.pop(invitation.id, None)
            self._forget(invitation)

    def pause(self) -> None:
        """Stop listening, and leave the invitations good."""
        for invitation in self._invitations():
            self.host.relay.ignore(invitation.to_table)
        if self._invitations():
            self.host.relay.close()

    def receive(self, topic: str, data: bytes) -> None:
        for chair in [each for each in self.chairs if each.invitation.to_table == topic]:
            chair.receive(data)
        for parting in [each for each in self.partings if each.invitation.to_table == topic]:
            if bye := self._bye_in(data):
                self._part_with(parting, bye.phone)
            elif abs(self.host.clock - self._farewell_at.get(parting.invitation.id, 0)) >= _FAREWELL_GAP_MS:
                self._say_farewell(parting)

    def publish(self) -> None:
        """A seat that is away asks for what it missed when it is back."""
        for chair in self.chairs:
            if chair.present:
                chair.publish()

    def wake(self) -> None:
        for chair in self.chairs:
            chair.beckon()

    def tick(self) -> None:
        self.stop_waiting(each for each in self.partings if each.has_lapsed(self.host.clock))
        self.ferry.press()

    def _invitations(self) -> list[Invitation]:
        return [each.invitation for each in self.chairs] + [each.invitation for each in self.partings]

    def _listen(self, invitation: Invitation) -> None:
        self.host.relay.connect(invitation.relay)
        self.host.relay.listen(invitation.to_table, invitation.key, TO_TABLE_LIMIT)

    def _forget(self, invitation: Invitation) -> None:
        self.host.relay.ignore(invitation.to_table)
        if not self._invitations():
            self.host.relay.close()
        self.changed()

    def _dismiss(self, chair: SeatServer, *, with_scene: bool) -> None:
        place, scene = chair.place, chair.dismiss()
        scene = scene if with_scene else None
        parting = ClosedGrant(place.invitation, place.viewer, self.host.clock, scene, place.phones)
        self.chairs.remove(chair)
        self._say_farewell(parting)
        self.partings.append(parting)
        self.stop_waiting(self.partings[:-SEAT_LIMIT] if place.taken and place.viewer else [parting])
        self.changed()

    def _bye_in(self, data: bytes) -> Bye | None:
        """A replay is none: the phone may have left and come back since."""
        with suppress(Error, OtherRelease):
            message = self._stamps.admit(data) and unpack(self.host.release, data, ToTable, TO_TABLE_LIMIT)
            return message if isinstance(message, Bye) else None
        return None

    def _part_with(self, parting: ClosedGrant, phone: str) -> None:
        if phones := without(parting.phones, phone):
            self.partings[self.partings.index(parting)] = replace(parting, phones=phones)
            self.changed()
        else:
            self.stop_waiting([parting])

    def _say_farewell(self, parting: ClosedGrant) -> None:
        invitation, farewell = parting.invitation, Farewell(parting.scene, self.host.clock)
        self._farewell_at[invitation.id] = self.host.clock
        self.host.relay.send(invitation.to_seat, invitation.key, pack(self.host.release, farewell))
