"""Assets, and the combos that are made of them."""

from typing import ClassVar, Literal

from takumori.base.fields import choice, flag, line, number, optional_number, paragraph
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Param, Text
from takumori.games.character import Duration
from takumori.games.cthulhufica.formulas import check_amount, check_asset_damage, check_damage
from takumori.games.cthulhufica.terms import ABILITY_OF, TIMINGS, TRAITS, Timing, Trait

Period = Literal["scene", "round", "session"]

PERIODS: dict[Period, Text] = {
    "scene": Text("シーン", "Scene"),
    "round": Text("ラウンド", "Round"),
    "session": Text("シナリオ", "Scenario"),
}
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
    speciality = Text("{skill}：{speciality}", "{skill}: {speciality}")


def trait_name(trait: Trait, speciality: str = "") -> Text:
    return T.speciality(skill=TRAITS[trait], speciality=speciality) if speciality else TRAITS[trait]


@record
class Asset:
    """`dice`, `critical`, `modifier` and `damage` are formulas that may read the level."""

    id_prefix: ClassVar[str] = "asset"

    id: str = ""
    name: str = line(Text("名前", "Name"))
    timing: Timing = choice(Text("タイミング", "Timing"), TIMINGS)
    skills: tuple[Trait, ...] = ()
    """With none, it fits every check."""
    level: int = number(Text("レベル（LV）", "Level (LV)"), 1, high=99)
    cost: int = number(Text("崩壊値", "Collapse cost"))
    dice: str = line(Text("ダイス", "Dice"), validate=check_amount)
    critical: str = line(Text("クリティカル値の増減", "Critical change"), validate=check_amount)
    floor: int | None = optional_number(Text("下限値", "Floor"), low=2, high=10)
    modifier: str = line(Text("達成値の補正", "Modifier"), validate=check_amount)
    has_check: bool = flag(Text("判定を行う", "Has a check"), True)
    attack: bool = flag(Text("攻撃を行う", "Is an attack"))
    damage: str = line(Text("ダメージへの加算", "Added damage"), validate=check_asset_damage)
    from_collapse: int = number(Text("使える崩壊率（%以上）", "Needs collapse of (%)"))
    uses: int | None = optional_number(Text("使用回数", "Uses"), low=1, high=99)
    per: Period = choice(Text("回数が戻る区切り", "Uses return each"), PERIODS)
    used: int = number(Text("使った回数", "Times used"), high=99)
    status: str = line(
        Text("与える状態", "Status that it gives"),
        hint=Text(
            "対象に付きます。対象がなければ自分に付きます。",
            "It goes to the targets or, with none, to the user.",
        ),
    )
    status_dice: int = number(Text("その状態のダイス修正", "That status’s dice"), low=-99, high=99)
    status_until: Duration = choice(Text("その状態の続く長さ", "That status lasts"), _STATUS_SPANS)
    text: str = paragraph(Text("効果", "Effect"))

    @property
    def title(self) -> Param:
        return self.name or T.unnamed

    @property
    def uses_left(self) -> int | None:
        return None if self.uses is None else max(self.uses - self.used, 0)

    @property
    def is_rolled(self) -> bool:
        """Outside a major action, an asset that names no skill and is no attack has nothing to roll."""
        return self.has_check and (self.timing == "major" or self.attack or bool(self.skills))

    def fits(self, skill: Trait) -> bool:
        return not self.skills or skill in self.skills or ABILITY_OF[skill] in self.skills


@record
class Variant:
    """The assets that a saved combo has instead, from some collapse upwards."""

    from_collapse: int = number(Text("崩壊率（%以上）", "From collapse (%)"), 100, low=1)
    assets: tuple[str, ...] = ()
    dice: int = number(Text("さらにダイス", "Further dice"), low=-99, high=99)
    modifier: int = number(Text("さらに達成値", "Further modifier"), low=-999)
    damage: str = line(Text("ダメージ式（変わる場合）", "Damage, if it changes"), validate=check_damage)


@record
class Combo:
    """What a character does: saved on the sheet, or put together for one roll. A plain check has no assets."""

    id_prefix: ClassVar[str] = "combo"

    id: str = ""
    name: str = line(Text("コンボ名", "Combo name"))
    timing: Timing = choice(Text("タイミング", "Timing"), TIMINGS)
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
