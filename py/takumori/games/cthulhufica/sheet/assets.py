"""Assets, and the combos that are made of them."""

from typing import ClassVar

from takumori.base.fields import choice, flag, line, number, paragraph
from takumori.base.listed import Identified, Listed
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Param, Text
from takumori.effects.clauses import AT_ONCE
from takumori.effects.entries import Limited, Worded
from takumori.effects.formulas import whole_number
from takumori.games.cthulhufica.sheet.formulas import check_damage
from takumori.games.cthulhufica.sheet.terms import ABILITY_OF, COMBO_TIMINGS, TIMINGS, TRAITS, Timing, Trait

_AHEAD = ("setup", "initiative", "minor", "other")
DAMAGE_HINT = Text(
    "卓で決めた式を書きます。「達成値」と書くと命中判定の達成値になります。",
    "The formula that your table uses. The word “total” stands for the attack’s total.",
)


class T(Catalog, prefix="cthulhufica.asset"):
    unnamed = Text("名前のないアセット", "Unnamed asset")
    prize = Text("プライズ", "Prize")
    speciality = Text("{skill}：{speciality}", "{skill}: {speciality}")


def trait_name(trait: Trait, speciality: str = "") -> Text:
    return T.speciality(skill=TRAITS[trait], speciality=speciality) if speciality else TRAITS[trait]


@record("cthulhufica.Asset")
class Asset(Worded, Limited, Identified):
    id_prefix: ClassVar[str] = "asset"

    id: str = ""
    name: str = line(Text("名前", "Name"))
    timing: Timing = choice(Text("タイミング", "Timing"), TIMINGS)
    skills: tuple[Trait, ...] = ()
    """What it combines with. With none, every check."""
    level: int = number(Text("レベル（LV）", "Level (LV)"), 1, high=99)
    cost: int = number(Text("崩壊値", "Collapse cost"))
    target: str = line(Text("対象", "Target"))
    range: str = line(Text("射程", "Range"))
    has_check: bool = flag(Text("判定を行う", "Has a check"), True)
    attack: bool = flag(Text("攻撃を行う", "Is an attack"))
    from_collapse: int = number(Text("使える崩壊率（%以上）", "Needs collapse of (%)"))
    text: str = paragraph(Text("効果", "Effect"))

    @property
    def title(self) -> Param:
        return self.name or T.unnamed

    def fits(self, skill: Trait) -> bool:
        return not self.skills or skill in self.skills or ABILITY_OF[skill] in self.skills

    @property
    def is_for_self(self) -> bool:
        return self.target.casefold() in ("自身", "自分", "self")

    @property
    def serves_attacks(self) -> bool:
        """A major asset with numbers that count only if its own combo is an attack."""
        return self.timing == "major" and any(
            c.lasts == "use"
            and (c.whose == "defender" or (c.whose == "user" and (c.stat == "damage" or c.rolls == "attack")))
            for c in self.clauses
        )

    @property
    def prepares(self) -> bool:
        """Its numbers are for a roll to come, and its skills say which."""
        if self.timing not in _AHEAD or self.attack:
            return False
        curses = any(c.stat == "status" and whole_number(c.formula, self.level) < 0 for c in self.clauses)
        return not curses and any(clause.stat not in AT_ONCE for clause in self.clauses)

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
