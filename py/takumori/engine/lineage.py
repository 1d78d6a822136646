"""What makes two copies one character, and tells which of them has the later word on each field.

Every table that holds a copy stamps the fields that it changes. `copies/` writes the stamps and reads them.
"""

from collections.abc import Iterable

from takumori.base.records import record


@record("lineage.Stamp")
class Stamp:
    """The last change to one field."""

    path: str = ""
    """`notes`, `skills/KEY` or `skills/KEY/growth`."""
    by: str = ""
    """The id of the table that made it. A command leaves it blank, for the table to fill in."""
    at: int = 0
    """In seconds, but later than every change that this table had seen, whatever its clock says."""
    over: int = 0
    """The time of a change that was turned down in favour of this value. Whoever still has it is asked."""


@record("lineage.Lineage")
class Lineage:
    ids: tuple[str, ...] = ()
    """The character's identity, and those of the doubles that were merged into it."""
    stamps: tuple[Stamp, ...] = ()
    seen: tuple[Stamp, ...] = ()
    """For each table, the latest of its changes that this copy has taken into account."""
    apart: tuple[str, ...] = ()
    """The identities of namesakes that somebody has said are other characters."""

    def is_one_with(self, other: "Lineage") -> bool:
        return any(each in other.ids for each in self.ids)

    def is_apart_from(self, other: "Lineage") -> bool:
        return any(each in other.apart for each in self.ids) or any(each in self.apart for each in other.ids)

    def has_seen(self, stamp: Stamp) -> bool:
        return any(each.by == stamp.by and each.at >= stamp.at for each in self.seen)

    def covers(self, other: "Lineage") -> bool:
        """Whether the other copy has nothing to tell this one."""
        return self.is_one_with(other) and all(map(self.has_seen, other.seen))


def latest_seen(stamps: Iterable[Stamp]) -> tuple[Stamp, ...]:
    latest = {each.by: each for each in sorted(stamps, key=lambda each: each.at)}
    return tuple(latest[by] for by in sorted(latest))
