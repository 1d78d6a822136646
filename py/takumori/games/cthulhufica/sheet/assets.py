"""Assets, and the combos that are made of them."""

from typing import ClassVar, Literal

from takumori.base.fields import choice, flag, line, number, optional_number, paragraph
from takumori.base.listed import Identified, Listed
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Param, Text, name_all
from takumori.engine.character import Duration
from takumori.engine.unapplied import unapplied
from takumori.games.cthulhufica.sheet.formulas import amount, check_amount, check_asset_damage, check_damage
from takumori.games.cthulhufica.sheet.terms import ABILITY_OF, COMBO_TIMINGS, TIMINGS, TRAITS, Timing, Trait

Period = Literal["scene", "round", "session"]
Span = Literal["usual", "roll", "round", "scene", "session"]

PERIODS: dict[Period, Text] = {
    "scene": Text("シーン", "Scene"),
    "round": Text("ラウンド", "Round"),
    "session": Text("シナリオ", "Scenario"),
}
_SPANS: dict[Span, Text] = {
    "usual": Text("タイミングどおり", "As its timing implies"),
    "roll": Text("1回だけ", "One roll"),
    "round": Text("ラウンド中", "This round"),
    "scene": Text("シーン中", "This scene"),
    "session": Text("シナリオ中", "This scenario"),
}
SPANS = name_all("cthulhufica.span", _SPANS)
PRIZE = "prize"
"""The id under which a prize's numbers count."""
_AHEAD = ("setup", "initiative", "minor", "other")
_STATUS_SPANS: dict[Duration, Text] = {
    "rounds": Text("ラウンド中", "This round"),
    "scene": Text("シーン中", "This scene"),
    "lasting": Text("解除まで", "Until removed"),
}
DAMAGE_HINT = Text(
    "卓で決めた式を書きます。「達成値」と書くと命中判定の達成値になります。",
    "The formula that your table uses. The word “total” stands for the attack’s total.",
)


class T(Catalog, prefix="cthulhufica.asset"):
    unnamed = Text("名前のないアセット", "Unnamed asset")
    prize = Text("プライズ", "Prize")
    speciality = Text("{skill}：{speciality}", "{skill}: {speciality}")


_LABELS = name_all(
    "cthulhufica.Asset",
    {
        "name": Text("名前", "Name"),
        "timing": Text("タイミング", "Timing"),
        "dice": Text("ダイス", "Dice"),
        "critical": Text("クリティカル値の増減", "Critical change"),
        "floor": Text("下限値", "Floor"),
        "modifier": Text("達成値の補正", "Modifier"),
        "damage": Text("ダメージへの加算", "Added damage"),
    },
)
"""Saved logs know these labels as an asset's, though its base classes declare them."""


def trait_name(trait: Trait, speciality: str = "") -> Text:
    return T.speciality(skill=TRAITS[trait], speciality=speciality) if speciality else TRAITS[trait]


@record("cthulhufica.Numbers")
class Numbers:
    """What an asset, an item or a prize changes (C31, C33). The formulas may read an asset's level."""

    skills: tuple[Trait, ...] = ()
    """With none, it fits every check."""
    dice: str = line(_LABELS["dice"], validate=check_amount)
    critical: str = line(_LABELS["critical"], validate=check_amount)
    floor: int | None = optional_number(_LABELS["floor"], low=2, high=10)
    modifier: str = line(_LABELS["modifier"], validate=check_amount)
    damage: str = line(_LABELS["damage"], validate=check_asset_damage)
    reduction: str = line(Text("受けるダメージの軽減", "Damage reduced by"), validate=check_asset_damage)
    max_hp: str = line(Text("最大HPの増減", "Maximum HP change"), validate=check_amount)
    initiative: str = line(Text("行動値の増減", "Initiative change"), validate=check_amount)

    @property
    def changes_checks(self) -> bool:
        return bool(self.dice or self.critical or self.modifier)

    @property
    def has_numbers(self) -> bool:
        return self.changes_checks or bool(self.damage or self.reduction or self.max_hp or self.initiative)

    def fits(self, skill: Trait) -> bool:
        return not self.skills or skill in self.skills or ABILITY_OF[skill] in self.skills

    def held(self, name: str = "", asset_id: str = "") -> "Asset":
        """As they count for whoever has the item or the prize."""
        return Asset(asset_id, name, "always", **vars(self))


@record
class _Heading:
    id: str = ""
    name: str = line(_LABELS["name"])
    timing: Timing = choice(_LABELS["timing"], TIMINGS)


@record("cthulhufica.Asset")
class Asset(Numbers, _Heading, Identified):
    id_prefix: ClassVar[str] = "asset"

    level: int = number(Text("レベル（LV）", "Level (LV)"), 1, high=99)
    cost: int = number(Text("崩壊値", "Collapse cost"))
    target: str = line(Text("対象", "Target"))
    range: str = line(Text("射程", "Range"))
    lasts: Span = choice(Text("数値の持続時間", "Its numbers last"), SPANS)
    scope: tuple[Trait, ...] = ()
    """The checks that its lasting numbers change, where `skills` only say what it combines with."""
    on_user: bool = flag(Text("数値は対象ではなく自分に付く", "Its numbers stay with the user"))
    has_check: bool = flag(Text("判定を行う", "Has a check"), True)
    attack: bool = flag(Text("攻撃を行う", "Is an attack"))
    damage: str = line(Text("ダメージへの加算", "Added damage"), validate=check_asset_damage)
    from_collapse: int = number(Text("使える崩壊率（%以上）", "Needs collapse of (%)"))
    uses: int | None = optional_number(Text("使用回数", "Uses"), low=1, high=99)
    per: Period = choice(Text("使用回数の単位", "Uses return each"), PERIODS)
    used: int = number(Text("使った回数", "Times used"), high=99)
    status: str = line(
        Text("与える状態", "Status that it gives"),
        hint=Text(
            "対象に付きます。対象がないときと、攻撃でダイスを増やす状態は、自分に付きます。",
            "It goes to the targets. With none, or if an attack’s status adds dice, it goes to the user.",
        ),
    )
    status_dice: int = number(Text("その状態のダイス修正", "That status’s dice"), low=-99, high=99)
    status_until: Duration = choice(Text("その状態の持続時間", "That status lasts"), _STATUS_SPANS)
    text: str = paragraph(Text("効果", "Effect"))
    covered: tuple[str, ...] = ()
    """The sentences of `text` that its numbers stand for."""

    @property
    def title(self) -> Param:
        return self.name or (T.prize if self.id == PRIZE else T.unnamed)

    @property
    def unapplied(self) -> str:
        return unapplied(self.text, self.covered)

    @property
    def uses_left(self) -> int | None:
        return None if self.uses is None else max(self.uses - self.used, 0)

    @property
    def span(self) -> Span:
        if self.lasts != "usual":
            return self.lasts
        return "round" if self.timing == "setup" or self.max_hp or self.initiative else "roll"

    @property
    def lingers(self) -> bool:
        """Its numbers are not for its own combo, but stay on someone."""
        for_its_combo = self.changes_checks or self.damage or self.timing in (*_AHEAD, "reaction")
        return self.has_numbers and (self.lasts != "usual" or not for_its_combo)

    @property
    def prepares(self) -> bool:
        """Its numbers are for a roll to come, and its skills say which."""
        return self.timing in _AHEAD and self.has_numbers and not (self.attack or self.status_dice < 0)

    @property
    def hinders(self) -> bool:
        gains = [
            amount(each, self.level) for each in (self.dice, self.modifier, self.max_hp, self.initiative)
        ]
        lowered = self.damage.startswith("-") or self.reduction.startswith("-")
        return lowered or min(gains) < 0 or amount(self.critical, self.level) > 0

    def stays_with_user(self, *, attack: bool) -> bool:
        return self.on_user or (attack and not self.hinders)

    def bonus(self) -> "Asset":
        """It may go on another's sheet, where the rest of the asset does not belong."""
        numbers = {name: getattr(self, name) for name in vars(Numbers())}
        numbers["skills"] = self.scope or (self.skills if self.timing in _AHEAD else ())
        return Asset("", self.name, self.timing, level=self.level, lasts=self.lasts, **numbers)

    def is_same(self, other: "Asset") -> bool:
        return self.name == other.name and (bool(self.name) or self.bonus() == other.bonus())

    @property
    def is_rolled(self) -> bool:
        """Outside a major action, only an attack or an asset with a skill of its own has anything to roll."""
        own_skill = bool(self.skills) and not self.prepares
        return self.has_check and (self.timing == "major" or self.attack or own_skill)


@record("cthulhufica.Variant")
class Variant(Listed):
    """The assets that a saved combo has instead, from some collapse upwards."""

    from_collapse: int = number(Text("崩壊率（%以上）", "From collapse (%)"), 100, low=1)
    assets: tuple[str, ...] = ()
    dice: int = number(Text("さらにダイス", "Further dice"), low=-99, high=99)
    modifier: int = number(Text("さらに達成値", "Further modifier"), low=-999)
    damage: str = line(Text("ダメージ式（変わる場合）", "Damage, if it changes"), validate=check_damage)


@record("cthulhufica.Combo")
class Combo(Identified):
    """What a character does: saved on the sheet, or put together for one roll. A plain check has no assets."""

    id_prefix: ClassVar[str] = "combo"

    id: str = ""
    name: str = line(Text("コンボ名", "Combo name"))
    timing: Timing = choice(Text("タイミング", "Timing"), COMBO_TIMINGS)
    skill: Trait = choice(Text("技能", "Skill"), TRAITS)
    speciality: str = line(Text("専門", "Speciality"))
    assets: tuple[str, ...] = ()
    dice: int = number(Text("その他のダイス", "Other dice"), low=-99, high=99)
    modifier: int = number(Text("その他の補正", "Other modifier"), low=-999)
    attack: bool = flag(Text("攻撃として扱う", "Counts as an attack"))
    damage: str = line(Text("ダメージ式", "Damage"), hint=DAMAGE_HINT, validate=check_damage)
    variants: tuple[Variant, ...] = ()

    @property
    def every_asset(self) -> tuple[str, ...]:
        return (*self.assets, *(each for variant in self.variants for each in variant.assets))

    def variant_at(self, collapse: int) -> Variant | None:
        reached = (variant for variant in self.variants if variant.from_collapse <= collapse)
        return max(reached, key=lambda variant: variant.from_collapse, default=None)

    def at(self, collapse: int) -> "Combo":
        """The combo as it stands at this collapse, with no variants left."""
        variant = self.variant_at(collapse) or Variant(assets=self.assets)
        return replace(
            self,
            assets=variant.assets,
            dice=self.dice + variant.dice,
            modifier=self.modifier + variant.modifier,
            damage=variant.damage or self.damage,
            variants=(),
        )
