"""This device's link to a live table: one at most, as its host or at a seat."""

from typing import TYPE_CHECKING, Protocol

from takumori_ui.device.seating import Seating

if TYPE_CHECKING:
    from takumori.live.remote_seat import RemoteSeat


class LiveLink(Protocol):
    """Its methods that return a bool say whether to draw again."""

    @property
    def live(self) -> bool: ...

    @property
    def superseded(self) -> bool: ...

    def receive(self, topic: str, data: bytes) -> bool: ...

    def tick(self) -> bool: ...

    def wake(self) -> None:
        """The connection is back, or the page is shown again."""

    def follow(self) -> None:
        """Called with every frame, to pass on or store what has changed."""

    def stop(self) -> None: ...


class Connection:
    def __init__(self, seating: Seating) -> None:
        self._seating = seating
        self.link: LiveLink | None = None

    def attach(self, link: LiveLink | None, remote: "RemoteSeat | None" = None) -> None:
        if self.link:
            self.link.stop()
        self.link = link
        self._seating.move_to(remote)

    def detach(self) -> None:
        self.attach(None)

    def drop_if_superseded(self) -> None:
        if self.link and self.link.superseded:
            self.detach()
