"""An investigator's sheet, as far as the editions agree. NPCs and monsters use the same one."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal, NamedTuple, Self, TypeAlias

from takumori.base.fields import flag, line, number, optional_number, paragraph
from takumori.base.listed import Listed
from takumori.base.records import per_record, record, replace
from takumori.base.text import Catalog, Param, Text
from takumori.dice.formula import check_formula
from takumori.engine.character import Character, Resource
from takumori.systems.investigation.formulas import read_loss
from takumori.systems.investigation.points import PointList, SkillShare
from takumori.systems.investigation.sheets import HP_LIMIT, LOSS_HINT, NO_BOUT, Bout, WeaponStats
from takumori.systems.investigation.skills import folded
from takumori.systems.percentile.skills import CHARACTERISTICS, IDEA, SkillTable

Health: TypeAlias = Literal["well", "unconscious", "dying", "dead"]
Insanity: TypeAlias = Literal["temporary", "indefinite", "bout"]
"""The field that holds its symptom and length."""

POOLS = ("own_max_hp", "own_max_mp", "own_san", "own_max_san")


class Course(NamedTuple):
    """How one kind of insanity runs."""

    flag: str
    dice: str
    """For its length. A blank leaves that to the KP."""
    unit: Literal["rounds", "hours", "months"]


class T(Catalog, prefix="coc6.sheet"):
    hp = Text("HP", "HP")
    mp = Text("MP", "MP")
    san = Text("SAN", "SAN")
    attack = Text("攻撃", "Attack")


@record("coc6.Skill")
class Skill:
    """The points on one skill. A base skill that has none is not stored."""

    name: str = ""
    """In its `canonical` spelling."""
    occupation: int = number(Text("職業ポイント", "Occupation"))
    interest: int = number(Text("興味ポイント", "Interest"))
    growth: int = number(Text("成長", "Growth"))
    other: int = number(Text("その他", "Other"), low=-999)
    own_base: int | None = optional_number(Text("初期値", "Base"))
    ticked: bool = flag(Text("成長チェック", "Growth tick"))
    occupational: bool = False
    """Marked as one of the occupation's skills. One with occupation points is that even without the mark."""

    @property
    def points(self) -> int:
        return self.occupation + self.interest + self.growth + self.other


@record("coc6.Weapon")
class Weapon(WeaponStats):
    """It adds no field, and so is saved under the same id."""

    @property
    def usable(self) -> bool:
        return self.ammunition != 0


@record("coc6.Possession")
class Possession(Listed):
    name: str = line(Text("名前", "Name"))
    count: int = number(Text("個数", "How many"), 1, high=999_999)
    text: str = line(Text("説明", "Description"))


def characteristic_field(name: str, default: int) -> int:
    return number(Text(name, name), default)


@record("coc6.Retyped")
class Retyped:
    """How SAN and its count stood before they were changed by hand, so that a slip can be taken back."""

    san: int
    san_at_reset: int | None
    san_lost: int
    insane: bool
    to: int
    """Once anything else has moved SAN from here, there is nothing to take back."""
    earlier: "Retyped | None" = None
    """The changes up to an indefinite insanity, from which the count started again."""


@record("coc6.Investigator")
class Investigator(Character):
    """A field named `own_…` overwrites what the sheet would derive.

    Each edition extends it. Its fields were first saved as the 6th's, and keep that id.
    """

    skill_table: ClassVar[SkillTable]
    roll_fields: ClassVar[Mapping[str, str]]
    """The field behind each roll that is no skill, such as アイデア."""
    rolled: ClassVar[Mapping[str, str]] = CHARACTERISTICS
    """The field behind each value that a new investigator rolls."""
    following: ClassVar[tuple[str, ...]]
    """The `own_…` fields of the form's derived values."""
    insight: ClassVar[str] = IDEA
    """What a large loss of SAN calls for."""
    fumble_loses_most: ClassVar[bool] = False
    blank_weapon: ClassVar[Weapon] = Weapon()
    goes_with: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "own_san": ("san_at_reset", "san_lost"),
        "temporary_insanity": ("temporary",),
        "indefinite_insanity": ("indefinite",),
    }
    stays_at_the_table: ClassVar[frozenset[str]] = Character.stays_at_the_table | {"strengthened", "retyped"}
    players_edit: ClassVar[frozenset[str]] = Character.players_edit | {
        *("occupation", "age", "gender", "armour", "spells", "weapons", "possessions"),
        *("strength", "constitution", "power", "dexterity", "appearance", "size", "intelligence", "education"),
        *("own_max_hp", "own_max_mp", "own_san", "own_max_san", "own_idea", "own_know"),
        *("own_occupation_points", "own_interest_points", "own_damage_bonus", "occupation_formula"),
        *("stunned", "temporary_insanity", "indefinite_insanity"),
    }  # fmt: skip

    occupation: str = line(Text("職業", "Occupation"))
    age: str = line(Text("年齢", "Age"))
    gender: str = line(Text("性別", "Gender"))
    strength: int = characteristic_field("STR", 10)
    constitution: int = characteristic_field("CON", 10)
    power: int = characteristic_field("POW", 10)
    dexterity: int = characteristic_field("DEX", 10)
    appearance: int = characteristic_field("APP", 10)
    size: int = characteristic_field("SIZ", 13)
    intelligence: int = characteristic_field("INT", 13)
    education: int = characteristic_field("EDU", 13)
    own_max_hp: int | None = optional_number(Text("最大HP", "Maximum HP"), low=1, high=HP_LIMIT)
    own_max_mp: int | None = optional_number(Text("最大MP", "Maximum MP"))
    own_san: int | None = optional_number(Text("現在SAN", "Current SAN"))
    own_max_san: int | None = optional_number(Text("最大SAN", "Maximum SAN"))
    own_idea: int | None = optional_number(Text("アイデア", "Idea"))
    own_know: int | None = optional_number(Text("知識", "Know"))
    own_occupation_points: int | None = optional_number(Text("職業ポイント", "Occupation points"), high=9_999)
    own_interest_points: int | None = optional_number(Text("興味ポイント", "Interest points"), high=9_999)
    own_damage_bonus: str = line(
        Text("ダメージ・ボーナス", "Damage bonus"),
        hint=Text("空欄ならSTRとSIZから決めます。なしは 0。", "Blank follows STR and SIZ; 0 is none."),
        validate=check_formula,
    )
    armour: int = number(Text("装甲", "Armour"))
    unflinching: bool = flag(
        Text("HPが0になるまで倒れない", "Stays up until HP is 0"),
        hint=Text("気絶しない怪物に", "For monsters that never faint"),
    )
    horror: str = line(Text("目撃時の正気度喪失", "SAN loss on sight"), hint=LOSS_HINT, validate=read_loss)
    spells: str = paragraph(Text("呪文", "Spells"))
    skills: tuple[Skill, ...] = ()
    weapons: tuple[Weapon, ...] = ()
    possessions: tuple[Possession, ...] = ()
    wounds: int = 0
    """HP and MP are kept as what is lost, so that they stay full while a sheet is being made."""
    mp_spent: int = 0
    stunned: bool = flag(Text("ショックで気絶", "Knocked out by shock"))
    temporary_insanity: bool = flag(Text("一時的狂気", "Temporary insanity"))
    indefinite_insanity: bool = flag(Text("不定の狂気", "Indefinite insanity"))
    temporary: Bout = NO_BOUT
    indefinite: Bout = NO_BOUT
    san_at_reset: int | None = None
    """None until the count is first reset, or the first point is lost."""
    san_lost: int = 0
    """Since that reset."""
    retyped: Retyped | None = None
    strengthened: int = 0
    """How many of the session's strengthenings an NPC has been through."""
    occupation_formula: str = "EDU"
    """The characteristic that gives the second half of the occupation points."""

    @property
    def concept(self) -> str:
        return self.occupation

    @property
    def initiative(self) -> int:
        return self.dexterity

    def suggested(self, field: str) -> int:
        """What an `own_…` field stands for while it is blank. An edition gives the others."""
        if field == "own_max_san":
            return max(0, 99 - (self.value(self.skill_table.mythos) or 0))
        raise KeyError(field)

    def derived(self, field: str) -> int:
        own: int | None = getattr(self, field)
        return self.suggested(field) if own is None else own

    @property
    def hp(self) -> int:
        return self.derived("own_max_hp") - self.wounds

    @property
    def max_hp(self) -> int:
        return self.derived("own_max_hp")

    @property
    def san(self) -> int:
        return min(self.derived("own_san"), self.derived("own_max_san"))

    @property
    def usual_damage_bonus(self) -> str:
        """From STR and SIZ. A blank is no bonus."""
        raise NotImplementedError

    @property
    def damage_bonus(self) -> str:
        return self.own_damage_bonus or ("" if self.lacks("STR", "SIZ") else self.usual_damage_bonus)

    @property
    def health(self) -> Health:
        raise NotImplementedError

    @property
    def deaths_door(self) -> Text | None:
        """What the record says of someone whom a scenario's end finds about to die."""
        return Text("HPが0以下", "At 0 HP or less") if self.health in ("dying", "dead") else None

    @property
    def standing(self) -> bool:
        return self.health == "well"

    @property
    def courses(self) -> Mapping[Insanity, Course]:
        raise NotImplementedError

    def recounted(self) -> Self:
        """With the count towards indefinite insanity started again."""
        return replace(self, san_at_reset=self.san, san_lost=0, retyped=None)

    @property
    def loss_to_madness(self) -> int:
        """How much more can be lost before it makes a fifth."""
        mark = self.san if self.san_at_reset is None else self.san_at_reset
        return max(1, (mark + 4) // 5) - self.san_lost

    @property
    def point_list(self) -> PointList:
        return _point_list(self)

    def with_points(self, points: PointList) -> Self:
        sheet = self
        for old, new in zip(self.point_list.shares, points.shares, strict=True):
            if old != new:
                spent = replace(sheet.skill(new.name), occupation=new.occupation, interest=new.interest)
                sheet = sheet._with_new_value(replace(spent, occupational=new.occupational))
        return sheet

    def skill(self, name: str) -> Skill:
        """The stored points on a skill, or blank ones."""
        name = self.skill_table.canonical(name)
        return _stored(self).get(folded(name)) or Skill(name)

    def lists(self, name: str) -> bool:
        """Whether the sheet stores a skill."""
        return folded(self.skill_table.canonical(name)) in _stored(self)

    def with_skill(self, skill: Skill) -> Self:
        old = self.skill(skill.name)
        skills = (
            (*self.skills, skill)
            if old not in self.skills
            else (skill if s == old else s for s in self.skills)
        )
        return replace(
            self, skills=tuple(s for s in skills if s.name not in self.skill_table.base or s != Skill(s.name))
        )

    def with_growth(self, name: str, points: int) -> Self:
        old = self.skill(name)
        return self._with_new_value(replace(old, growth=max(0, min(old.growth + points, 999))))

    def _with_new_value(self, new: Skill) -> Self:
        """Maximum SAN follows the Mythos, even where an imported sheet states it."""
        old = self.skill(new.name)
        sheet, stated = self.with_skill(new), self.own_max_san
        if old.name != self.skill_table.mythos or stated is None:
            return sheet
        before, after = (max(99 - self.total(each), 0) for each in (old, new))
        return replace(sheet, own_max_san=after if stated == before else min(stated, after))

    def usual_base(self, name: str) -> int:
        """An edition gives those that follow from a characteristic."""
        return entry.base if (entry := self.skill_table.entry_of(name)) else 0

    def total(self, skill: Skill) -> int:
        base = self.usual_base(skill.name) if skill.own_base is None else skill.own_base
        return max(0, base + skill.points)

    def value(self, name: str) -> int | None:
        """The chance for a skill, アイデア, 幸運 or 知識, in any spelling. None where the sheet lacks it."""
        name = self.skill_table.canonical(name)
        if name in self.roll_fields:
            return self.derived(self.roll_fields[name])
        if name in self.skill_table.headings and not self.lists(name):
            return self.best_at(name)
        return self.total(self.skill(name)) if self.skill_table.stem_of(name) or self.lists(name) else None

    def best_at(self, stem: str) -> int:
        """Among a base skill and its specialities."""
        return max(
            self.total(each) for each in self.all_skills() if self.skill_table.stem_of(each.name) == stem
        )

    def characteristic(self, name: str) -> int:
        value: int = getattr(self, CHARACTERISTICS[name])
        return value

    def dice_of(self, characteristic: str) -> str:
        """What a new investigator rolls for it."""
        raise NotImplementedError

    def rolled_values(self) -> dict[str, int]:
        return {name: getattr(self, field) for name, field in self.rolled.items()}

    def as_rolled(self) -> dict[str, int]:
        """Those values that their dice should be able to give."""
        return self.characteristics()

    def with_rolled(self, values: Mapping[str, int]) -> Self:
        return replace(self, **{self.rolled[name]: value for name, value in values.items()})  # type: ignore[arg-type]

    def age_findings(self) -> Iterable[Text]:
        return ()

    @property
    def occupation_skills(self) -> int:
        """How many have been chosen."""
        return sum(each.occupational for each in self.point_list.shares)

    def occupation_findings(self) -> Iterable[Text]:
        return ()

    def growth_bar(self, skill: Skill) -> int:
        """What 1D100 must exceed for the skill to grow."""
        return self.total(skill)

    def san_for_growth(self, old: int, new: int) -> str:
        """The dice of SAN that a skill's rise earns, if any."""
        return ""

    def lacks(self, *names: str) -> bool:
        """I25: nothing is derived from characteristics of which a monster lacks any."""
        return not self.is_pc and not all(map(self.characteristic, names))

    def characteristics(self) -> dict[str, int]:
        """I25: a monster lacks those that are 0."""
        values = {name: self.characteristic(name) for name in CHARACTERISTICS}
        return {name: value for name, value in values.items() if value or self.is_pc}

    def all_skills(self, *, headings: bool = False) -> list[Skill]:
        """Every base skill, each followed by its specialities, and then the user's own. `headings` adds a bare 射撃."""
        table = self.skill_table
        by_stem: dict[str, dict[str, Skill]] = {name: {} for name in (*table.base, "")}
        for skill in (
            *(Skill(name) for name in table.base if headings or name not in table.headings),
            *self.skills,
        ):
            by_stem[table.stem_of(skill.name)][skill.name] = skill
        return [skill for skills in by_stem.values() for skill in skills.values()]

    @property
    def arms(self) -> tuple[Weapon, ...]:
        """What it can attack with. An edition may add what needs no listing, such as bare hands."""
        return self.weapons

    def title_of(self, weapon: Weapon) -> Param:
        return weapon.name or self.skill_table.label(weapon.skill) or T.attack

    def chance_with(self, weapon: Weapon) -> int:
        return (self.value(weapon.skill) or 0) if weapon.own_chance is None else weapon.own_chance

    def relying_on(self, entry: object) -> tuple[Param, ...]:
        """A base skill never leaves the sheet."""
        if not isinstance(entry, Skill) or entry.name in self.skill_table.base:
            return ()
        rolled_with = (w for w in self.weapons if w.own_chance is None and self.skill(w.skill) == entry)
        return tuple(map(self.title_of, rolled_with))

    def resources(self) -> tuple[Resource, ...]:
        max_mp = self.derived("own_max_mp")
        return (
            Resource("hp", ("HP", "耐久力"), T.hp, self.hp, self.derived("own_max_hp"), -HP_LIMIT),
            Resource("san", ("SAN", "SAN値", "正気度"), T.san, self.san, self.derived("own_max_san")),
            Resource("mp", ("MP",), T.mp, max_mp - self.mp_spent, max_mp),
        )

    def with_resource(self, field: str, value: int) -> Self:
        if field == "hp":
            return replace(self, wounds=self.derived("own_max_hp") - value)
        if field == "mp":
            return replace(self, mp_spent=self.derived("own_max_mp") - value)
        changed = replace(self, own_san=value, retyped=None)
        if value >= self.san:
            return changed
        mark = self.san if self.san_at_reset is None else self.san_at_reset
        return replace(changed, san_at_reset=mark, san_lost=self.san_lost + self.san - value)

    def with_correction(self, field: str, value: int) -> Self:
        """Changes of SAN by hand, one after another, count as one from the first number to the last."""
        if field != "san":
            return self.with_resource(field, value)
        old, sheet = self.retyped, self
        here = Retyped(self.san, self.san_at_reset, self.san_lost, self.indefinite_insanity, value)
        if old is None or old.to != self.san:
            old = here
        elif value < self.san <= old.san:  # A further loss only adds to the count.
            old = old if old.insane == here.insane else replace(here, earlier=old)
        else:
            if old.earlier and value > old.san and self.indefinite == NO_BOUT:
                old = old.earlier
            sheet = replace(self, own_san=old.san, san_at_reset=old.san_at_reset, san_lost=old.san_lost)
        return replace(sheet.with_resource(field, value), retyped=replace(old, to=value))

    def variables(self) -> Mapping[str, str]:
        numbers = {skill.name: self.total(skill) for skill in self.all_skills()}
        numbers |= {name: self.characteristic(name) for name in CHARACTERISTICS}
        numbers |= {name: self.derived(field) for name, field in self.roll_fields.items()}
        bonus = self.damage_bonus or "0"
        signed = bonus if bonus[0] in "+-＋－" else f"+{bonus}"
        return {name: str(value) for name, value in numbers.items()} | {"DB": signed, **super().variables()}

    def may_grow(self, succeeded_at: Iterable[str]) -> tuple[str, ...]:
        names = (skill.name for skill in self.all_skills())
        own = {folded(name): name for name in names if name not in self.skill_table.never_ticked}
        keys = (folded(self.skill_table.canonical(label.strip("【】〈〉<> "))) for label in succeeded_at)
        return tuple(dict.fromkeys(own[key] for key in keys if key in own))

    def fresh(self) -> Self:
        return replace(super().fresh(), wounds=0, mp_spent=0, stunned=False)

    def public(self) -> Self:
        return replace(super().public(), stunned=not self.standing, weapons=())


@per_record
def _stored(character: Investigator) -> dict[str, Skill]:
    """Every button of a sheet looks its skill up. Of two with one name, the first counts."""
    return {folded(skill.name): skill for skill in reversed(character.skills)}


@per_record
def _point_list(sheet: Investigator) -> PointList:
    def share(skill: Skill) -> SkillShare:
        """A base that was typed over counts as other points, so that the cap holds for it too."""
        base = sheet.usual_base(skill.name)
        other = skill.other + (0 if skill.own_base is None else skill.own_base - base)
        marked = skill.occupational or skill.occupation > 0
        return SkillShare(skill.name, base, skill.occupation, skill.interest, skill.growth, other, marked)

    budgets = sheet.derived("own_occupation_points"), sheet.derived("own_interest_points")
    return PointList(*budgets, tuple(map(share, sheet.all_skills(headings=True))))
