"""What an effect may depend on, of the things that a table knows."""

import operator
from typing import Literal, TypeAlias

from takumori.base.fields import choice, line, number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.dice.palette import key_of
from takumori.engine.character import Character

ConditionKind: TypeAlias = Literal[
    "none", "collapse", "hp", "hp_share", "resource", "status", "no_status",
    "hit", "hurt", "failed", "succeeded", "opened", "unopened",
]  # fmt: skip
Compare: TypeAlias = Literal["at_least", "over", "at_most", "under"]

KINDS: dict[ConditionKind, Text] = {
    "none": Text("なし", "None"),
    "collapse": Text("崩壊率", "Collapse"),
    "hp": Text("HP", "HP"),
    "hp_share": Text("HP（最大値の%）", "HP (% of its maximum)"),
    "resource": Text("ほかの数値", "Another gauge"),
    "status": Text("状態を受けている", "Has a status"),
    "no_status": Text("状態を受けていない", "Lacks a status"),
    "hit": Text("命中した", "It hits"),
    "hurt": Text("ダメージを与えた", "It deals damage"),
    "failed": Text("判定に失敗した", "A roll fails"),
    "succeeded": Text("判定に成功した", "A roll succeeds"),
    "opened": Text("調査済み", "An item is open"),
    "unopened": Text("未調査", "An item is not open"),
}
COMPARES: dict[Compare, Text] = {
    "at_least": Text("以上", "or more"),
    "over": Text("超", "exceeded"),
    "at_most": Text("以下", "or less"),
    "under": Text("未満", "not reached"),
}
GAUGES: tuple[ConditionKind, ...] = ("collapse", "hp", "hp_share", "resource")
"""These compare a number of the sheet with `value`."""
OUTCOMES: tuple[ConditionKind, ...] = ("hit", "hurt", "failed", "succeeded")
"""These wait for a roll, so the rule that makes it decides them."""

_OPERATORS = {"at_least": operator.ge, "over": operator.gt, "at_most": operator.le, "under": operator.lt}


@record("effect.Condition")
class Condition:
    kind: ConditionKind = choice(Text("条件", "Condition"), KINDS)
    value: int = number(Text("境目の値", "Threshold"), high=9_999)
    compare: Compare = choice(Text("比べ方", "Compared"), COMPARES)
    name: str = line(Text("名前", "Name"))
    """Of the status, the other gauge, or the skill that is rolled."""

    @property
    def idle_fields(self) -> tuple[str, ...]:
        named = self.kind in ("resource", "status", "no_status", "failed", "succeeded")
        return (*(() if self.kind in GAUGES else ("value", "compare")), *(() if named else ("name",)))

    def holds(self, character: Character) -> bool:
        """As far as a sheet can tell. What it cannot, such as a hit, is left to the caller."""
        if self.kind in ("status", "no_status"):
            wanted = key_of(self.name)
            # A rank may follow the name: 邪毒3.
            found = any(key_of(each.name).rstrip("0123456789") == wanted for each in character.statuses)
            return found == (self.kind == "status")
        if self.kind == "hp_share":
            hp = character.resources()[0]
            return bool(_OPERATORS[self.compare](hp.value * 100, (hp.maximum or 0) * self.value))
        if self.kind == "resource":
            values = [r.value for r in character.resources() if key_of(self.name) in map(key_of, r.names)]
            return any(_OPERATORS[self.compare](value, self.value) for value in values)
        if self.kind in GAUGES:
            return bool(_OPERATORS[self.compare](getattr(character, self.kind, 0), self.value))
        return True
