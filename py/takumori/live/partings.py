"""A closed seat whose phone has yet to say that it knows. The broker retains nothing, so the table must wait."""

from typing import Any

from takumori.base.errors import Error
from takumori.base.records import record
from takumori.engine.events import Viewer
from takumori.live.invitations import Invitation
from takumori.live.messages import TO_TABLE_LIMIT, Bye, OtherRelease, ToTable, unpack

PARTING_MS = 12 * 3_600_000


@record
class Parting:
    invitation: Invitation
    viewer: Viewer
    closed_at: int
    scene: Any = None
    """As it was at the closing: the phone learns nothing that happens afterwards."""


def is_bye(release: tuple[int, ...], data: bytes) -> bool:
    try:
        return isinstance(unpack(release, data, ToTable, TO_TABLE_LIMIT), Bye)
    except (Error, OtherRelease):
        return False
