"""What a character has: bonds, equipment, skills and items. The game defines none, so all are the user's data."""

from dataclasses import field
from typing import ClassVar, Literal, TypeAlias

from takumori.base.fields import choice, flag, line, number, paragraph
from takumori.base.listed import Identified, Listed
from takumori.base.records import record
from takumori.base.text import Text, name_all
from takumori.effects.clauses import AT_ONCE, OF_HITS, OF_SHEETS, Clause, Stat
from takumori.effects.conditions import ConditionKind
from takumori.effects.entries import Limited, Worded

Timing: TypeAlias = Literal[
    "major", "minor", "reaction", "damage", "setup", "initiative", "cleanup", "passive", "other"
]
Range: TypeAlias = Literal["scene", "near"]

_TIMINGS: dict[Timing, Text] = {
    "major": Text("メジャー", "Major"),
    "minor": Text("マイナー", "Minor"),
    "reaction": Text("リアクション", "Reaction"),
    "damage": Text("ダメージロール", "Damage roll"),
    "setup": Text("セットアップ", "Setup"),
    "initiative": Text("イニシアチブ", "Initiative"),
    "cleanup": Text("クリンナップ", "Cleanup"),
    "passive": Text("常時", "Always on"),
    "other": Text("いつでも", "Any time"),
}
TIMINGS = name_all("howling.timing", _TIMINGS)
RANGES: dict[Range, Text] = {"scene": Text("シーン", "Scene"), "near": Text("至近", "Close")}
STATS: tuple[Stat, ...] = (
    "dice", "damage", "armour", "reduction", "max_hp", "initiative", "healing", "hp_to", "hp_loss", "status",
)  # fmt: skip
"""What a clause can change in this game. `armour` is 防御, which magic ignores, and `reduction` stops magic too."""
CONDITIONS: tuple[ConditionKind, ...] = ("hp", "hp_share", "status", "no_status", "hit", "hurt")
_OF_A_BLOW = ("reaction", "damage", "passive")
_NAME = Text("名前", "Name")


@record("howling.Bond")
class Bond(Identified):
    id_prefix: ClassVar[str] = "bond"

    id: str = ""
    name: str = line(Text("絆の相手", "Bond with"))
    level: int = number(Text("レベル", "Level"), 1, high=99)


@record("howling.Gear")
class Gear(Identified):
    """A weapon's accuracy and power count for attacks made with it; every other number, while equipped."""

    id_prefix: ClassVar[str] = "gear"

    id: str = ""
    name: str = line(_NAME)
    kind: Literal["melee", "shooting", "worn"] = choice(
        Text("種別", "Kind"),
        {
            "melee": Text("近接武器", "Melee"),
            "shooting": Text("射撃武器", "Shooting"),
            "worn": Text("防具など", "Worn"),
        },
    )
    accuracy: int = number(Text("命中補正", "Accuracy"), low=-99, high=99)
    power: int = number(Text("攻撃力", "Attack power"), low=-999)
    evasion: int = number(Text("回避補正", "Evasion"), low=-99, high=99)
    defence: int = number(Text("防御", "Defence"), low=-999)
    initiative: int = number(Text("行動値の修正", "Initiative modifier"), low=-99, high=99)
    equipped: bool = flag(Text("装備している", "Equipped"), True)
    text: str = line(Text("メモ", "Notes"))


@record("howling.Usable")
class Usable(Worded, Limited, Listed):
    name: str = line(_NAME)
    id: str = field(default="", kw_only=True)
    timing: Timing = choice(Text("タイミング", "Timing"), TIMINGS)
    attack: Literal["none", "weapon", "magic"] = choice(
        Text("攻撃", "Attack"),
        {
            "none": Text("しない", "None"),
            "weapon": Text("武器攻撃", "Weapon"),
            "magic": Text("魔術攻撃", "Magic"),
        },
    )
    target: Literal["one", "self", "all"] = choice(
        Text("対象", "Target"),
        {"one": Text("単体", "One"), "self": Text("自身", "Self"), "all": Text("複数", "Several")},
    )
    range: Range = choice(Text("射程", "Range"), RANGES)
    text: str = paragraph(Text("効果", "Effect"))
    shields: bool = flag(
        Text("味方をかばう", "Covers an ally"),
        hint=Text("味方へのダメージを、代わりに受けます。", "Its user takes the damage in their place."),
    )

    @property
    def is_cover(self) -> bool:
        return self.shields and self.timing in ("reaction", "damage")

    @property
    def moment(self) -> Timing:
        """When it is offered. A cover waits until there is damage to take."""
        return "damage" if self.is_cover else self.timing

    @property
    def is_attack(self) -> bool:
        return self.attack != "none" and self.timing not in _OF_A_BLOW

    @property
    def is_action(self) -> bool:
        """Whether it is used for its own sake, and is no part of an attack."""
        return self.attack == "none" and self.timing not in _OF_A_BLOW

    @property
    def in_play(self) -> tuple[str, ...]:
        """The headings that its timing makes use of. The others keep what was chosen, and do nothing."""
        aim = ("target",) if self.target == "self" else ("target", "range")
        if self.timing == "passive":
            return ()
        if self.timing == "reaction" or self.is_cover:
            return ("shields", "range") if self.is_cover else ("shields",)
        if self.timing == "damage":
            return ("shields", *aim)
        if self.is_attack:
            return ("attack", "target", "range") if self.attack == "magic" else ("attack", "target")
        return ("attack", *aim)

    def has_use_for(self, clause: Clause) -> bool:
        """Whether the clause can ever count. One for this use alone needs a roll that comes with the use."""
        stat, theirs = clause.stat, clause.whose in ("target", "defender")
        if stat not in STATS or (stat in ("dice", *OF_SHEETS) and clause.when.kind in ("hit", "hurt") and not clause.lingers):  # fmt: skip
            return False
        if self.timing == "passive" or clause.lingers:
            return stat in AT_ONCE or self.timing != "passive" or clause.whose != "target"
        if stat in AT_ONCE:
            if self.is_action:
                return not clause.is_for_opponent and clause.when.kind not in ("hit", "hurt")
            return not (self.is_attack and clause.whose == "attacker")
        if self.is_action or stat in OF_SHEETS or clause.when.kind == "hurt":
            return False
        if stat == "dice" and clause.rolls != "any":
            is_a_dodge = not self.is_attack or theirs
            if (clause.rolls in ("dodge", "reaction")) != is_a_dodge:
                return False
        if self.is_attack:
            return clause.whose != "attacker" and stat in (
                ("dice", *OF_HITS) if theirs else ("dice", "damage")
            )
        if stat == "dice":
            return self.moment == "reaction" and clause.is_for_bearer
        return (
            stat in OF_HITS or not (self.is_cover or self.timing == "reaction") or clause.whose == "attacker"
        )


@record("howling.Skill")
class Skill(Usable, Identified):
    id_prefix: ClassVar[str] = "skill"

    cost: int = number(Text("コスト", "Cost"))
    level: int = number(Text("レベル（効果の文章のLV）", "Level (LV in its text)"), 1, high=99)


@record("howling.Item")
class Item(Usable, Identified):
    id_prefix: ClassVar[str] = "item"

    count: int = number(Text("個数", "Count"), 1)
