"""A table's live seats: inviting, taking back, and keeping each up to date."""

from collections.abc import Callable, Iterable

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.engine.events import Viewer
from takumori.live.chair import Chair, LiveHost, Place
from takumori.live.invitations import Invitation
from takumori.live.messages import TO_TABLE_LIMIT, Farewell, pack
from takumori.live.partings import PARTING_MS, Parting, is_bye
from takumori.saves.pictures import MemoryPictures, Pictures

SEAT_LIMIT = 16
_FAREWELL_GAP_MS = 500

_FULL = Text("招待できるのは{limit}席までです。", "A table has at most {limit} live seats.")
_OTHER_RELAY = Text(
    "中継サーバーを変えるには、先にすべての席を閉じてください。",
    "Close every seat before you change the relay.",
)


class Hosting:
    """It is connected only while it has a seat or a parting. `changed` is called when either needs saving."""

    def __init__(
        self,
        host: LiveHost,
        places: Iterable[Place],
        changed: Callable[[], None],
        pictures: Pictures | None = None,
        partings: Iterable[Parting] = (),
    ) -> None:
        self._pictures = pictures or MemoryPictures()
        self._host, self._changed = host, changed
        self.chairs: list[Chair] = []
        self.partings = [parting for parting in partings if not self._has_lapsed(parting)]
        self._farewell_at: dict[str, int] = {}
        for place in places:
            self._open(place)
        for parting in self.partings:
            self._listen(parting.invitation)

    @property
    def places(self) -> tuple[Place, ...]:
        return tuple(chair.place for chair in self.chairs)

    def invite(self, relay: str, viewer: Viewer) -> Chair:
        """With no viewer, a seat to which a player brings their own character."""
        if len(self.chairs) >= SEAT_LIMIT:
            raise Error(_FULL(limit=SEAT_LIMIT))
        if any(place.invitation.relay != relay for place in self.places):
            raise Error(_OTHER_RELAY)
        invitation = Invitation.new(relay)
        # A PC's player who is invited again takes the new seat, and has no use for the old one's news.
        self.stop_waiting(p for p in self.partings if p.invitation.relay != relay or p.viewer == viewer)
        chair = self._open(Place(invitation, viewer, brings=not viewer))
        self._changed()
        return chair

    def take_back(self, chair: Chair) -> None:
        """The phone may be in the wrong hands, so it is told nothing new."""
        self._dismiss(chair, with_scene=False)

    def close(self) -> None:
        """Each seat gets a last scene, from which its character goes home."""
        for chair in list(self.chairs):
            self._dismiss(chair, with_scene=True)

    def stop_waiting(self, partings: Iterable[Parting]) -> None:
        for parting in list(partings):
            self.partings.remove(parting)
            self._farewell_at.pop(parting.invitation.id, None)
            self._forget(parting.invitation)

    def pause(self) -> None:
        """Stop listening, and leave the invitations good."""
        waiting: list[Place | Parting] = [*self.places, *self.partings]
        for each in waiting:
            self._host.relay.ignore(each.invitation.to_table)
        if waiting:
            self._host.relay.close()

    def receive(self, topic: str, data: bytes) -> None:
        for chair in self.chairs:
            if chair.place.invitation.to_table == topic:
                chair.receive(data)
        for parting in [each for each in self.partings if each.invitation.to_table == topic]:
            if is_bye(self._host.release, data):
                self.stop_waiting([parting])
            elif abs(self._host.clock - self._farewell_at.get(parting.invitation.id, 0)) >= _FAREWELL_GAP_MS:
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
        self.stop_waiting(filter(self._has_lapsed, self.partings))

    def _has_lapsed(self, parting: Parting) -> bool:
        return abs(self._host.clock - parting.closed_at) > PARTING_MS

    def _open(self, place: Place) -> Chair:
        self._listen(place.invitation)
        self.chairs.append(Chair(self._host, place, self._changed, self._pictures))
        return self.chairs[-1]

    def _listen(self, invitation: Invitation) -> None:
        self._host.relay.connect(invitation.relay)
        self._host.relay.listen(invitation.to_table, invitation.key, TO_TABLE_LIMIT)

    def _forget(self, invitation: Invitation) -> None:
        self._host.relay.ignore(invitation.to_table)
        if not (self.chairs or self.partings):
            self._host.relay.close()
        self._changed()

    def _dismiss(self, chair: Chair, *, with_scene: bool) -> None:
        place, scene = chair.place, chair.dismiss()
        parting = Parting(place.invitation, place.viewer, self._host.clock, scene if with_scene else None)
        self.chairs.remove(chair)
        self._say_farewell(parting)
        self.partings.append(parting)
        self.stop_waiting(self.partings[:-SEAT_LIMIT] if place.taken else [parting])
        self._changed()

    def _say_farewell(self, parting: Parting) -> None:
        invitation, farewell = parting.invitation, pack(self._host.release, Farewell(parting.scene))
        self._farewell_at[invitation.id] = self._host.clock
        self._host.relay.send(invitation.to_seat, invitation.key, farewell)
