"""What a move tells the table, and who may hear it. Events are saved in the log."""

from typing import TypeAlias

from takumori.base.records import record
from takumori.base.text import Param, Text
from takumori.dice.result import Roll

Viewer: TypeAlias = str
"""Who holds the phone: `GM`, `PLAYERS`, or one character's id."""
GM: Viewer = "gm"
PLAYERS: Viewer = "players"

Audience: TypeAlias = tuple[str, ...] | None
"""The characters whose players may know something. The GM always may."""
EVERYONE: Audience = None
GM_ONLY: Audience = ()


def may_know(viewer: Viewer, audience: Audience) -> bool:
    return audience is None or viewer == GM or viewer in audience


@record
class Part:
    """One term of a pool, a chance or a total, and where it came from."""

    source: Param
    amount: int


@record
class Event:
    text: Text
    who: tuple[str, ...] = ()
    """The ids of the characters that it names; the first is the one who acted."""
    speaker: str = ""
    """The first one's name at the time."""
    roll: Roll | None = None
    parts: tuple[Part, ...] = ()
    audience: Audience = EVERYONE
    otherwise: "Event | None" = None
    """What those outside the audience are told instead, such as a total without its verdict."""
    minor: bool = False
    """Bookkeeping: logged, but not announced."""
    amends: bool = False
    """Its roll is an earlier one judged again, so statistics count the two as one."""

    def seen_by(self, viewer: Viewer) -> "Event | None":
        if may_know(viewer, self.audience):
            return self
        return self.otherwise and self.otherwise.seen_by(viewer)
