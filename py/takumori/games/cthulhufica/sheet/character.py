"""A character sheet."""

from collections.abc import Collection, Mapping
from typing import ClassVar, Literal, Self

from takumori.base.fields import choice, flag, line, number, optional_number, paragraph
from takumori.base.listed import Identified, Listed
from takumori.base.records import per_record, record, replace
from takumori.base.text import Catalog, Param, Text
from takumori.dice.palette import key_of
from takumori.effects.carrying import switched_off, with_uses_back
from takumori.effects.clauses import Stat
from takumori.effects.conditions import OUTCOMES
from takumori.effects.entries import PERIODS, Carried, Limited, Period, Worded
from takumori.effects.terms import Term, counting, scored, terms_of
from takumori.engine.character import Character, Resource, Status
from takumori.games.cthulhufica.sheet.assets import DAMAGE_HINT, Asset, Combo, trait_name
from takumori.games.cthulhufica.sheet.assets import T as AssetTexts
from takumori.games.cthulhufica.sheet.formulas import check_damage
from takumori.games.cthulhufica.sheet.terms import ABILITIES, SKILLS, TRAITS, Skill, Trait

LinkageKind = Literal["other", "c", "personal", "scenario", "pc"]

LINKAGE_KINDS: dict[LinkageKind, Text] = {
    "other": Text("セッション中に取得", "Gained in play"),
    "c": Text("Cリンケージ", "C linkage"),
    "personal": Text("個人", "Personal"),
    "scenario": Text("シナリオ", "Scenario"),
    "pc": Text("PC", "PC"),
}
HP_LIMIT = 99_999
COLLAPSE_LIMIT = 9_999
LOST_ABOVE = 100

_FIRST_STEP, _STEP, _MOST_DICE = 60, 20, 18


class T(Catalog, prefix="cthulhufica.sheet"):
    hp = Text("HP", "HP")
    collapse = Text("崩壊率", "Collapse")
    wealth = Text("財産点", "Wealth")


def collapse_bonus(collapse: int) -> int:
    return max(0, min((collapse - _FIRST_STEP) // _STEP + 1, _MOST_DICE))


def next_step(collapse: int) -> int | None:
    """The collapse at which the bonus next grows, if it still can."""
    bonus = collapse_bonus(collapse)
    return None if bonus == _MOST_DICE else _FIRST_STEP + _STEP * bonus


def is_bad(status: Status) -> bool:
    """A status that adds dice is not a bad one (C15)."""
    return status.modifier <= 0


@record("cthulhufica.Speciality")
class Speciality(Listed):
    """A field of a skill with a level of its own, such as 知識：民俗学."""

    name: str = line(Text("専門", "Speciality"))
    skill: Skill = choice(Text("技能", "Skill"), SKILLS)
    level: int = number(Text("レベル", "Level"), 1, high=99)


@record("cthulhufica.Item")
class Item(Worded, Limited, Identified):
    id_prefix: ClassVar[str] = "item"

    id: str = ""
    name: str = line(Text("名前", "Name"))
    price: int | None = optional_number(Text("購入P", "Purchase points"))
    stock_cost: int = number(Text("常備化P", "Stock points"))
    text: str = paragraph(Text("解説", "Description"))


@record("cthulhufica.Linkage")
class Linkage(Listed):
    name: str = line(Text("相手", "With"))
    kind: LinkageKind = choice(Text("種類", "Kind"), LINKAGE_KINDS)
    text: str = line(Text("関係・感情", "Bond or feeling"))
    broken: bool = flag(Text("ブレイク済み", "Broken"))


@record("cthulhufica.Burster")
class Burster(Character):
    """A status's `modifier` is in dice."""

    stays_at_the_table: ClassVar[frozenset[str]] = Character.stays_at_the_table | {"prized"}
    players_edit: ClassVar[frozenset[str]] = Character.players_edit | {
        *("dists", "works", "body", "sense", "mind", "social", "own_max_hp", "own_initiative"),
        *("melee", "dodge", "drive", "ranged", "perception", "craft", "power", "will", "knowledge"),
        *("negotiation", "procure", "information", "specialities", "damage", "armour", "guard"),
        *("collapse", "wealth", "stock_points", "experience", "experience_spent"),
        *("assets", "combos", "items", "linkages"),
    }  # fmt: skip

    dists: str = line(Text("ディスト", "Dists"), hint=Text("1〜3つ。", "One to three."))
    works: str = line(Text("ワークス", "Works"))
    burster: bool = flag(
        Text("バースター", "A burster"),
        True,
        hint=Text(
            "崩壊率のダイスボーナスを得て、シーン終了時に回復します。",
            "Gains collapse dice, and recovers when a scene ends.",
        ),
    )

    body: int = number(ABILITIES["body"], 1, high=99)
    sense: int = number(ABILITIES["sense"], 1, high=99)
    mind: int = number(ABILITIES["mind"], 1, high=99)
    social: int = number(ABILITIES["social"], 1, high=99)

    melee: int = number(SKILLS["melee"], high=99)
    dodge: int = number(SKILLS["dodge"], high=99)
    drive: int = number(SKILLS["drive"], high=99)
    ranged: int = number(SKILLS["ranged"], high=99)
    perception: int = number(SKILLS["perception"], high=99)
    craft: int = number(SKILLS["craft"], high=99)
    power: int = number(SKILLS["power"], high=99)
    will: int = number(SKILLS["will"], high=99)
    knowledge: int = number(SKILLS["knowledge"], high=99)
    negotiation: int = number(SKILLS["negotiation"], high=99)
    procure: int = number(SKILLS["procure"], high=99)
    information: int = number(SKILLS["information"], high=99)
    specialities: tuple[Speciality, ...] = ()

    own_max_hp: int | None = optional_number(Text("最大HP", "Maximum HP"), low=1, high=HP_LIMIT)
    own_initiative: int | None = optional_number(Text("行動値", "Initiative"))
    wounds: int = 0
    """The HP lost, so that a new sheet stays unhurt while its abilities are typed in."""
    dead: bool = flag(Text("死亡", "Dead"))
    collapse: int = number(T.collapse, high=COLLAPSE_LIMIT)
    wealth: int = number(T.wealth, high=9_999)
    stock_points: int = number(Text("残り常備化P", "Stock points left"), high=9_999)
    experience: int = number(Text("得た経験点", "Experience earned"), high=99_999)
    experience_spent: int = number(Text("使った経験点", "Experience spent"), high=99_999)

    damage: str = line(Text("基本のダメージ式", "Usual damage"), hint=DAMAGE_HINT, validate=check_damage)
    armour: int = number(Text("ダメージ軽減", "Damage reduction"))
    guard: int = number(Text("防御時の軽減", "Reduction on guard"))

    assets: tuple[Asset, ...] = ()
    combos: tuple[Combo, ...] = ()
    items: tuple[Item, ...] = ()
    linkages: tuple[Linkage, ...] = ()
    readied: tuple[Carried, ...] = ()
    """What assets, anyone's, have left on this character."""
    prized: tuple[Carried, ...] = ()
    """The clauses of the prizes held. They have no names or words, since a PC's sheet is open and a prize is not."""

    @property
    def in_effect(self) -> tuple[Term, ...]:
        """The terms that need no combo, on or off: those of what is always on, held or carried."""
        return _standing(self)[0]

    @property
    def on_outcome(self) -> tuple[Term, ...]:
        """Those of what is always on or held that land on somebody after a roll, such as a poisoned blade's."""
        return _standing(self)[1]

    @property
    def asset_terms(self) -> tuple[Term, ...]:
        """Those of the assets that are used, rather than always on."""
        used = (at for at, asset in enumerate(self.assets) if asset.timing != "always")
        return tuple([term for at in used for term in self.terms_of_asset(at)])

    def terms_of_asset(self, at: int) -> tuple[Term, ...]:
        return scored(_terms(self.assets[at], "assets", at), self.abilities)

    def _added(self, stat: Stat) -> int:
        if not (terms := _standing(self)[0]):
            return 0
        own = [t for t in terms if t.clause.stat == stat and t.clause.is_for_bearer]
        return sum([term.number for term in counting(own, self)])

    @property
    def added_hp(self) -> int:
        return self._added("max_hp")

    @property
    def added_initiative(self) -> int:
        return self._added("initiative")

    @property
    def is_burster(self) -> bool:
        return self.burster or self.is_pc

    @property
    def suggested_max_hp(self) -> int:
        return self.body * 2 + self.mind + 20

    @property
    def suggested_initiative(self) -> int:
        return self.sense * 2 + self.mind

    @property
    def max_hp(self) -> int:
        return max(1, min((self.own_max_hp or self.suggested_max_hp) + self.added_hp, HP_LIMIT))

    @property
    def hp(self) -> int:
        return max(self.max_hp - self.wounds, 0)

    @property
    def concept(self) -> str:
        return self.works

    @property
    def initiative(self) -> int:
        own = self.suggested_initiative if self.own_initiative is None else self.own_initiative
        return max(own + self.added_initiative, 0)

    @property
    def gone(self) -> bool:
        return self.dead

    @property
    def standing(self) -> bool:
        return self.hp > 0 and not self.dead

    @property
    def bonus_dice(self) -> int:
        return collapse_bonus(self.collapse) if self.is_burster else 0

    def score(self, trait: Trait) -> int:
        value: int = getattr(self, trait)
        return value

    def abilities(self) -> Mapping[str, int]:
        """As an effect's amount may name them."""
        return {
            name: self.score(ability) for ability, text in ABILITIES.items() for name in (text.ja, text.en)
        }

    def level(self, trait: Trait, speciality: str = "") -> int:
        """What a check adds for its skill. A speciality that the sheet lacks falls back on the skill itself."""
        own = self.speciality(trait, speciality)
        return own.level if own else 0 if trait in ABILITIES else self.score(trait)

    def speciality(self, trait: Trait, name: str) -> Speciality | None:
        """Of namesakes, the highest."""
        return _specialities(self).get((trait, key_of(name))) if name else None

    def relying_on(self, entry: object) -> tuple[Param, ...]:
        if isinstance(entry, Asset):
            owned = any(asset is entry for asset in self.assets)
            combos = [combo for combo in self.combos if owned and entry.id in combo.every_asset]
        else:
            rest = replace(self, specialities=tuple(own for own in self.specialities if own is not entry))
            combos = [
                c
                for c in self.combos
                if rest.level(c.skill, c.speciality) != self.level(c.skill, c.speciality)
            ]
        return tuple(combo.name or trait_name(combo.skill, combo.speciality) for combo in combos)

    def resources(self) -> tuple[Resource, ...]:
        return (
            Resource("hp", ("HP",), T.hp, self.hp, self.max_hp),
            Resource("collapse", ("崩壊率", "collapse", "侵蝕率", "侵蝕"), T.collapse, self.collapse),
            Resource("wealth", ("財産点", "財産", "wealth"), T.wealth, self.wealth),
        )

    def with_resource(self, field: str, value: int) -> Self:
        if field == "hp":
            return replace(self, wounds=max(self.max_hp - value, 0))
        return super().with_resource(field, min(value, COLLAPSE_LIMIT))

    def variables(self) -> Mapping[str, str]:
        numbers = {name: self.score(trait) for trait, text in TRAITS.items() for name in (text.ja, text.en)}
        for own in self.specialities:
            numbers[trait_name(own.skill, own.name).render("ja")] = self.level(own.skill, own.name)
        numbers |= {"行動値": self.initiative, "ダイスボーナス": self.bonus_dice, "DB": self.bonus_dice}
        return {**super().variables(), **{name: str(value) for name, value in numbers.items()}}

    def fresh(self) -> Self:
        return replace(super().fresh().with_uses_back(PERIODS), wounds=0, dead=False, readied=(), prized=())

    def with_uses_back(self, periods: Collection[Period]) -> Self:
        """If no use returns, this is the same sheet."""
        assets, items = with_uses_back(self.assets, periods), with_uses_back(self.items, periods)
        is_same = assets is self.assets and items is self.items
        return self if is_same else replace(self, assets=assets, items=items)

    def switched_off(self) -> Self:
        """Without the switches that are on for this once."""
        assets, items = switched_off(self.assets), switched_off(self.items)
        prized, readied = switched_off(self.prized), switched_off(self.readied)
        return replace(self, assets=assets, items=items, prized=prized, readied=readied)

    def public(self) -> Self:
        return replace(super().public(), wounds=0 if self.hp else HP_LIMIT, dead=self.dead)


@per_record
def _terms(entry: Worded | Carried, field: str, at: int) -> tuple[Term, ...]:
    """An entry outlives many states of its sheet."""
    return terms_of(entry, (field, at), AssetTexts.prize if field == "prized" else "")


def _unspent(entry: Worded | Carried, field: str, at: int) -> tuple[Term, ...]:
    terms = _terms(entry, field, at)
    if isinstance(entry, Limited) and entry.uses and not entry.uses_left:
        return tuple([term for term in terms if not term.clause.takes_a_tap])
    return terms


@per_record
def _standing(character: Burster) -> tuple[tuple[Term, ...], tuple[Term, ...]]:
    terms: list[Term] = []
    for at, asset in enumerate(character.assets):
        if asset.timing == "always" and asset.from_collapse <= character.collapse:
            terms += _unspent(asset, "assets", at)
    for field in ("items", "prized", "readied"):
        for at, entry in enumerate(getattr(character, field)):
            if entry.clauses:
                terms += _unspent(entry, field, at)
    if not terms:
        return (), ()
    terms = [*scored(tuple(terms), character.abilities)]
    waiting = [
        t for t in terms if t.clause.when.kind in OUTCOMES and (t.clause.lingers or t.clause.is_instant)
    ]
    return tuple([term for term in terms if term not in waiting] if waiting else terms), tuple(waiting)


@per_record
def _specialities(character: Burster) -> dict[tuple[Trait, str], Speciality]:
    ranked = sorted(character.specialities, key=lambda own: -own.level)
    return {(own.skill, key_of(own.name)): own for own in reversed(ranked)}


@record("cthulhufica.QuickEnemy")
class QuickEnemy(Listed):
    """One pool and one level serve for every check."""

    name: str = line(Text("名前", "Name"))
    hp: int = number(T.hp, 20, low=1, high=HP_LIMIT)
    initiative: int = number(Text("行動値", "Initiative"), 5)
    dice: int = number(Text("判定のダイス", "Dice for checks"), 4, high=99)
    level: int = number(Text("攻撃の技能", "Attack skill"), 2, high=99)
    dodge: int = number(SKILLS["dodge"], high=99)
    armour: int = number(Text("ダメージ軽減", "Damage reduction"))
    damage: str = line(Text("ダメージ式", "Damage"), "2D10", hint=DAMAGE_HINT, validate=check_damage)
    burster: bool = flag(Text("バースター", "A burster"))

    def build(self) -> Burster:
        return Burster(
            name=self.name,
            side="enemy",
            burster=self.burster,
            body=self.dice,
            sense=self.dice,
            mind=self.dice,
            social=self.dice,
            melee=self.level,
            ranged=self.level,
            power=self.level,
            dodge=self.dodge,
            own_max_hp=self.hp,
            own_initiative=self.initiative,
            armour=self.armour,
            damage=self.damage,
        )
