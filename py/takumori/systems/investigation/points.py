"""Two budgets of points, spent on one list of skills. An edition says how large they are.

A player names the value that a skill should have, and which budget pays follows from that.
"""

from collections.abc import Iterator
from typing import Literal, NamedTuple, Protocol, Self, TypeAlias

from takumori.base.text import Text
from takumori.systems.investigation.skills import SkillNames

BudgetName: TypeAlias = Literal["occupation", "interest"]

BUDGETS: dict[BudgetName, Text] = {
    "occupation": Text("職業ポイント", "Occupation points"),
    "interest": Text("興味ポイント", "Interest points"),
}
HIGHEST = 99
"""A roll of 100 always fails, so no point beyond this makes a success likelier."""

_UNSPENT = Text("{budget}が{n}点残っています。", "{budget}: {n} unspent.")
_OVERSPENT = Text("{budget}を{n}点使いすぎています。", "{budget}: {n} overspent.")
_OVER_CAP = Text(
    "〈{skill}〉{n}%は、KPの上限{cap}%を超えています。", "{skill} at {n}% is over the KP’s cap of {cap}%."
)
_TOO_HIGH = Text("〈{skill}〉{n}%は、{cap}%を超えています。", "{skill} at {n}% is over {cap}%.")
_LORE = Text(
    "〈{skill}〉にポイントを割り振っています。その分、最大SANが下がります。",
    "{skill} has points on it, which lower maximum SAN.",
)


class SkillShare(NamedTuple):
    """One skill's line in the list."""

    name: str
    base: int
    occupation: int = 0
    interest: int = 0
    growth: int = 0
    other: int = 0
    occupational: bool = False
    """Whether occupation points may pay for it."""

    @property
    def spent(self) -> int:
        return self.occupation + self.interest

    @property
    def unbought(self) -> int:
        """Its value without a point of either budget."""
        return self.base + self.growth + self.other

    @property
    def total(self) -> int:
        return max(0, self.unbought + self.spent)


class PointList(NamedTuple):
    occupation: int
    interest: int
    shares: tuple[SkillShare, ...]

    @property
    def is_written_in(self) -> bool:
        """Its values came ready, from a scenario or an import, so nothing says what is left of either budget."""
        begun = any(each.spent or each.occupational for each in self.shares)
        return not begun and any(each.other > 0 for each in self.shares)

    def left(self, budget: BudgetName) -> int:
        left: int = getattr(self, budget) - sum(getattr(each, budget) for each in self.shares)
        return left

    def put(self, share: SkillShare) -> "PointList":
        shares = tuple(share if each.name == share.name else each for each in self.shares)
        return self._replace(shares=shares).balanced(share.name)

    def with_total(self, share: SkillShare, total: int) -> "PointList":
        spent = max(0, total - share.unbought)
        return self.put(share._replace(occupation=0, interest=spent))

    def with_mark(self, share: SkillShare, on: bool) -> "PointList":
        """The skill keeps its value, and the other budget pays."""
        return self.put(share._replace(occupation=0, interest=share.spent, occupational=on))

    def balanced(self, changed: str = "") -> "PointList":
        """Interest pays for an occupation's skills only what the occupation cannot, and only out of what it has left.

        So what is left of each never depends on the order of spending. The `changed` skill shifts first.
        """
        shares = list(self.shares)
        own = [at for at, each in enumerate(shares) if each.occupational]
        spare = self.interest - sum(each.interest for each in shares if not each.occupational)
        due = max(0, min(sum(shares[at].spent for at in own) - self.occupation, spare))
        shift = sum(shares[at].interest for at in own) - due
        for at in sorted(own, key=lambda at: shares[at].name != changed):
            each = shares[at]
            moved = max(-each.occupation, min(shift, each.interest))
            shares[at] = each._replace(occupation=each.occupation + moved, interest=each.interest - moved)
            shift -= moved
        return self._replace(shares=tuple(shares))

    def reach(self, share: SkillShare, cap: int | None) -> int:
        """The highest value that the points left can pay for, within the cap."""
        left = self.left("interest")
        if share.occupational:
            left = max(left, 0) + self.left("occupation")
        limit = HIGHEST if cap is None else cap + share.growth
        return max(share.unbought, min(share.unbought + share.spent + left, limit), 0)

    def findings(self, names: SkillNames, cap: int | None) -> Iterator[Text]:
        """What is worth a second look. None of it is refused, since tables rule otherwise."""
        for budget, name in BUDGETS.items():
            if (left := self.left(budget)) and not self.is_written_in:
                yield (_UNSPENT if left > 0 else _OVERSPENT)(budget=name, n=abs(left))
        yield from filter(None, (finding_on(share, names, cap) for share in self.shares))

    def excesses(self, names: SkillNames, cap: int | None) -> Iterator[Text]:
        """Those findings that concern the KP. A value that no points bought may be a veteran's growth."""
        for budget, name in BUDGETS.items():
            if (left := self.left(budget)) < 0:
                yield _OVERSPENT(budget=name, n=-left)
        bought = (each for each in self.shares if each.spent and each.name not in names.lore)
        yield from filter(None, (finding_on(share, names, cap) for share in bought))


def finding_on(share: SkillShare, names: SkillNames, cap: int | None) -> Text | None:
    """A base value or growth may pass the cap."""
    limit = HIGHEST if cap is None else cap
    if (share.spent or share.other > 0) and share.total - share.growth > limit:
        return (_TOO_HIGH if cap is None else _OVER_CAP)(
            skill=names.label(share.name), n=share.total, cap=limit
        )
    return _LORE(skill=names.label(share.name)) if share.spent and share.name in names.lore else None


class SheetWithPoints(Protocol):
    @property
    def point_list(self) -> PointList: ...

    def with_points(self, points: PointList) -> Self: ...
