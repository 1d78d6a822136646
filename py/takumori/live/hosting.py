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
    """It is connected only while it has a grant, open or closed, and calls `changed` to have them saved."""

    def __init__(
        self,
        host: LiveHost,
        grants: Iterable[SeatGrant],
        changed: Callable[[], None],
        pictures: Pictures | None = None,
        closed_grants: Iterable[ClosedGrant] = (),
        group: Iterable[SeatGrant] = (),
    ) -> None:
        self.host, self._changed = host, changed
        self.pictures = pictures or MemoryPictures()
        self.picture_sync = PictureSync(self.pictures, host.relay, lambda: host.clock)
        self.servers = [SeatServer(self, grant) for grant in grants]
        self.closed_grants = [closed for closed in closed_grants if not closed.has_lapsed(host.clock)]
        self.group = tuple(group)
        """The seats that are kept for another evening. Nothing listens for them meanwhile."""
        self._farewell_at: dict[str, int] = {}
        self._stamps = Stamps(lambda: host.clock)
        for invitation in self._invitations():
            self._listen(invitation)

    @property
    def grants(self) -> tuple[SeatGrant, ...]:
        return tuple(server.grant for server in self.servers)

    def changed(self) -> None:
        self._changed()

    def invite(self, relay: str, viewer: Viewer) -> SeatServer:
        """With no viewer, a seat through which players bring their own characters."""
        self.reopen()
        if len(self.servers) >= SEAT_LIMIT:
            raise Error(FULL)
        if any(grant.invitation.relay != relay for grant in self.grants):
            raise Error(_OTHER_RELAY)
        invitation = Invitation.new(relay)
        # A PC's player who is invited again has no use for the old seat's last snapshot. But a phone from which
        # the seat was taken back is somebody else's, and must still be told.
        self.stop_waiting(
            p for p in self.closed_grants if p.invitation.relay != relay or (p.viewer == viewer and p.scene)
        )
        return self.open(SeatGrant(invitation, viewer, brings=not viewer))

    def open(self, grant: SeatGrant) -> SeatServer:
        self._listen(grant.invitation)
        self.servers.append(server := SeatServer(self, grant))
        self.changed()
        return server

    def take_back(self, server: SeatServer) -> None:
        """The phone may be in the wrong hands: it is to keep nothing, nor come back by the link that it came by."""
        for each in [
            each for each in self.servers if each is server or each.invitation.id == server.grant.origin
        ]:
            self._dismiss(each, with_snapshot=False)

    def close(self, *, keep_group: bool = False) -> None:
        """Each seat gets a last snapshot, from which its character goes home."""
        self.group = self.grants if keep_group else ()
        self.closed_grants = [replace(each, kept=False) for each in self.closed_grants]
        for server in list(self.servers):
            self._dismiss(server, with_snapshot=True)
        self.changed()

    def reopen(self) -> None:
        """The group's seats, under the invitations that their phones still have."""
        group, self.group = self.group, ()
        self.closed_grants = [each for each in self.closed_grants if not each.kept]
        for grant in group:
            self.open(grant).ask_for_hello()

    def seat_again(self, empty_seat: SeatServer, seat: Invitation, who: str) -> None:
        """Give a PC to the phone that brought its copy. A PC has one seat, so any earlier one closes."""
        for each in [each for each in self.servers if each.grant.viewer == who and each is not empty_seat]:
            self._dismiss(each, with_snapshot=True)
        empty_seat.let_in(seat, who)
        empty_seat.publish()

    def stop_waiting(self, closed_grants: Iterable[ClosedGrant]) -> None:
        for invitation in [closed.invitation for closed in closed_grants]:
            self.closed_grants = [each for each in self.closed_grants if each.invitation != invitation]
            self._farewell_at.pop(invitation.id, None)
            self._forget(invitation)

    def pause(self) -> None:
        """Stop listening, and leave the invitations good."""
        for invitation in self._invitations():
            self.host.relay.ignore(invitation.to_table)
        if self._invitations():
            self.host.relay.close()

    def receive(self, topic: str, data: bytes) -> None:
        for server in [each for each in self.servers if each.invitation.to_table == topic]:
            server.receive(data)
        for closed in [each for each in self.closed_grants if each.invitation.to_table == topic]:
            if bye := self._bye_in(data):
                self._hear_bye(closed, bye.phone)
            elif abs(self.host.clock - self._farewell_at.get(closed.invitation.id, 0)) >= _FAREWELL_GAP_MS:
                self._say_farewell(closed)

    def publish(self) -> None:
        """A seat that is away asks for what it missed when it is back."""
        for server in self.servers:
            if server.present:
                server.publish()

    def wake(self) -> None:
        for server in self.servers:
            server.ask_for_hello()

    def tick(self) -> None:
        self.stop_waiting(each for each in self.closed_grants if each.has_lapsed(self.host.clock))
        self.picture_sync.send_due()

    def _invitations(self) -> list[Invitation]:
        return [each.invitation for each in self.servers] + [each.invitation for each in self.closed_grants]

    def _listen(self, invitation: Invitation) -> None:
        self.host.relay.connect(invitation.relay)
        self.host.relay.listen(invitation.to_table, invitation.key, TO_TABLE_LIMIT)

    def _forget(self, invitation: Invitation) -> None:
        self.host.relay.ignore(invitation.to_table)
        if not self._invitations():
            self.host.relay.close()
        self.changed()

    def _dismiss(self, server: SeatServer, *, with_snapshot: bool) -> None:
        grant, snapshot = server.grant, server.dismiss()
        snapshot = snapshot if with_snapshot else None
        kept = grant in self.group
        closed = ClosedGrant(grant.invitation, grant.viewer, self.host.clock, snapshot, grant.phones, kept)
        self.servers.remove(server)
        self._say_farewell(closed)
        self.closed_grants.append(closed)
        self.stop_waiting(self.closed_grants[:-SEAT_LIMIT] if grant.taken and grant.viewer else [closed])
        self.changed()

    def _bye_in(self, data: bytes) -> Bye | None:
        """A replay is none: the phone may have left and come back since."""
        with suppress(Error, OtherRelease):
            message = self._stamps.admit(data) and unpack(self.host.release, data, ToTable, TO_TABLE_LIMIT)
            return message if isinstance(message, Bye) else None
        return None

    def _hear_bye(self, closed: ClosedGrant, phone: str) -> None:
        if phones := without(closed.phones, phone):
            self.closed_grants[self.closed_grants.index(closed)] = replace(closed, phones=phones)
            self.changed()
        else:
            self.stop_waiting([closed])

    def _say_farewell(self, closed: ClosedGrant) -> None:
        invitation, farewell = closed.invitation, Farewell(closed.scene, self.host.clock, closed.kept)
        self._farewell_at[invitation.id] = self.host.clock
        self.host.relay.send(invitation.to_seat, invitation.key, pack(self.host.release, farewell))
