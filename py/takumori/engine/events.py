"""What a move tells the table, and who may hear it. Events are saved in the log."""

from typing import TypeAlias

from takumori.base.records import record, replace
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


def readers_of(audience: Audience) -> Text:
    """The mark on a line that is not for everyone. It names nobody, as a player may not learn who else was told."""
    return Text("GMと関係者のみ", "GM and those concerned") if audience else Text("GMのみ", "GM only")


def may_know(viewer: Viewer, audience: Audience) -> bool:
    return audience is None or viewer == GM or viewer in audience


def among_both(first: Audience, second: Audience) -> Audience:
    if first is None or second is None:
        return second if first is None else first
    return tuple(who for who in first if who in second)


@record("events.Part")
class Contribution:
    """One term of a pool, a chance or a total, and where it came from."""

    source: Param
    amount: int


@record("events.Event")
class Event:
    text: Text
    who: tuple[str, ...] = ()
    """The ids of the characters that it names; the first is the one who acted."""
    speaker: str = ""
    """The first one's name at the time."""
    roll: Roll | None = None
    parts: tuple[Contribution, ...] = ()
    audience: Audience = EVERYONE
    otherwise: "Event | None" = None
    """What those outside the audience are told instead, such as a total without its verdict."""
    minor: bool = False
    """Bookkeeping: logged, but not announced."""
    amends: bool = False
    """Its roll is an earlier one judged again, so statistics count the two as one."""
    about: tuple[str, ...] = ()
    """Topics, or characters that it does not name. It is kept from whoever one of them is kept from."""

    def seen_by(self, viewer: Viewer) -> "Event | None":
        """A player learns neither who else was told, nor what the others were told instead."""
        if not may_know(viewer, self.audience):
            return self.otherwise and self.otherwise.seen_by(viewer)
        if viewer == GM or (self.audience is None and not self.otherwise and not self.about):
            return self
        return replace(self, audience=self.audience and (viewer,), otherwise=None, about=())

    def or_else(self, other: "Event | None") -> "Event":
        """Whoever may read no version of this event is told the other."""
        return replace(self, otherwise=self.otherwise.or_else(other) if self.otherwise else other)

    def also_about(self, topics: tuple[str, ...]) -> "Event":
        otherwise = self.otherwise and self.otherwise.also_about(topics)
        return replace(self, about=tuple(dict.fromkeys((*self.about, *topics))), otherwise=otherwise)
