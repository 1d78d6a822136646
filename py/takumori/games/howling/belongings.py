"""What a character has: bonds, equipment, skills and items. The game defines none, so all are the user's data."""

from dataclasses import field
from typing import ClassVar, Literal, TypeAlias

from takumori.base.fields import choice, flag, line, number, paragraph
from takumori.base.listed import Identified, Listed
from takumori.base.records import record
from takumori.base.text import Text, name_all
from takumori.dice.formula import check_formula
from takumori.engine.unapplied import unapplied

Timing: TypeAlias = Literal[
    "major", "minor", "reaction", "damage", "setup", "initiative", "cleanup", "passive", "other"
]
Range: TypeAlias = Literal["scene", "near"]
Lasts: TypeAlias = Literal["round", "turn", "scene"]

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
LASTS: dict[Lasts, Text] = {
    "round": Text("ラウンド終了まで", "This round"),
    "turn": Text("メインプロセス終了まで", "One main process"),
    "scene": Text("シーン終了まで", "This scene"),
}
_OF_A_BLOW = ("reaction", "damage", "passive")
_NAME = Text("名前", "Name")
_FORMULA = Text("3 や 1D6+2 のように書きます。", "Such as 3 or 1D6+2.")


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


@record("howling.Boost")
class Boost(Listed):
    """The numbers of a skill or an item, which stay on its target for a while."""

    name: str = line(_NAME)
    dice: int = number(Text("命中・魔術のダイス", "Attack dice"), low=-99, high=99)
    dodge: int = number(Text("回避のダイス", "Dodge dice"), low=-99, high=99)
    damage: str = line(Text("ダメージの追加", "Extra damage"), hint=_FORMULA, validate=check_formula)
    defence: int = number(Text("防御の追加", "Extra defence"), low=-999)
    wards: bool = flag(Text("この防御は魔術にも有効", "This defence also stops magic"))
    lasts: Lasts = choice(Text("持続時間", "Lasts"), LASTS)

    @property
    def has_numbers(self) -> bool:
        return bool(self.dice or self.dodge or self.damage or self.defence)

    def boost(self) -> "Boost":
        """The numbers alone, without the skill or item that has them."""
        return Boost(self.name, self.dice, self.dodge, self.damage, self.defence, self.wards, self.lasts)


@record("howling.Usable")
class Usable(Boost):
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
    healing: str = line(Text("HPの回復", "Healing"), hint=_FORMULA, validate=check_formula)
    text: str = paragraph(Text("効果", "Effect"))
    max_hp: int = number(Text("最大HPの追加", "Extra maximum HP"))
    initiative: int = number(Text("行動値の修正", "Initiative modifier"), low=-99, high=99)
    covered: tuple[str, ...] = field(default=(), kw_only=True)
    """The sentences of `text` that its numbers stand for."""
    shields: bool = flag(
        Text("味方をかばう", "Covers an ally"),
        hint=Text("味方へのダメージを、代わりに受けます。", "Its user takes the damage in their place."),
    )
    softening: str = line(Text("ダイスで軽減", "Rolled reduction"), hint=_FORMULA, validate=check_formula)
    """Defence that is rolled anew for each blow."""

    @property
    def is_cover(self) -> bool:
        return self.shields and self.timing in ("reaction", "damage")

    @property
    def moment(self) -> Timing:
        """When it is offered. A cover waits until there is damage to take."""
        return "damage" if self.is_cover else self.timing

    def softens(self, *, magic: bool) -> bool:
        return bool(self.softening) and (self.wards or not magic)

    @property
    def unapplied(self) -> str:
        return unapplied(self.text, self.covered)

    @property
    def is_attack(self) -> bool:
        return self.attack != "none" and self.timing not in _OF_A_BLOW

    @property
    def lingers(self) -> bool:
        """Whether its numbers stay on its targets, rather than count once or always."""
        return self.attack == "none" and self.timing not in _OF_A_BLOW

    @property
    def in_play(self) -> tuple[str, ...]:
        """The fields that its timing makes use of. The others keep what was typed, and do nothing."""
        rolled = self.timing in ("reaction", "damage")
        wards = ("wards",) if self.defence or (rolled and self.softening) else ()
        guard = ("defence", "softening", *wards) if rolled else ("defence", *wards)
        aim = ("target",) if self.target == "self" else ("target", "range")
        if self.timing == "passive":
            return ("dice", "dodge", "damage", *guard, "max_hp", "initiative")
        if self.is_cover:
            return ("shields", "range", *guard, "healing")
        if self.timing == "reaction":
            return ("shields", "dodge", *guard, "healing")
        if self.timing == "damage":
            return ("shields", *aim, "damage", *guard, "healing")
        if self.is_attack:
            ranged = ("range",) if self.attack == "magic" else ()
            return ("attack", "target", *ranged, "dice", "damage", "healing")
        lasts = ("lasts",) if self.has_numbers else ()
        return ("attack", *aim, "healing", "dice", "dodge", "damage", *guard, *lasts)


@record("howling.Skill")
class Skill(Usable, Identified):
    id_prefix: ClassVar[str] = "skill"

    cost: int = number(Text("コスト", "Cost"))
    level: int = number(Text("レベル（効果の文章のLV）", "Level (LV in its text)"), 1, high=99)


@record("howling.Item")
class Item(Usable, Identified):
    id_prefix: ClassVar[str] = "item"

    count: int = number(Text("個数", "Count"), 1)
