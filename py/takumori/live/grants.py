"""What a table stores of its seats: the open ones, and the closed ones whose phones have yet to hear."""

from typing import Any

from takumori.base.records import record
from takumori.engine.events import Viewer
from takumori.live.invitations import Invitation

CLOSED_MS = 12 * 3_600_000
TAKEN_BACK_MS = 14 * 24 * 3_600_000
"""Until the next session at least, since that phone keeps what it should not until it hears."""


@record
class SeatGrant:
    """An invitation as the table keeps it."""

    invitation: Invitation
    viewer: Viewer = ""
    brings: bool = False
    """Its player may bring a character, for as long as it has none."""
    taken: bool = False
    """Some phone has joined, and not left."""
    phones: tuple[str, ...] = ()
    """The marks of those that have."""
    origin: str = ""
    """The id of the empty seat's invitation through which its character was brought."""


@record
class ClosedGrant:
    """The broker retains nothing, so the table must wait until each of the phones has said that it knows."""

    invitation: Invitation
    viewer: Viewer
    closed_at: int
    scene: Any = None
    """The snapshot at the closing: the phone learns nothing later. None if it was taken back."""
    phones: tuple[str, ...] = ()
    kept: bool = False
    """The seat is among the group's, to be opened again."""

    def has_lapsed(self, now: int) -> bool:
        return abs(now - self.closed_at) > (TAKEN_BACK_MS if self.scene is None else CLOSED_MS)
