"""An investigator's sheet (I17, I18, I21). NPCs and monsters use the same one."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal, Self, TypeAlias

from takumori.base.fields import choice, flag, line, number, optional_number, paragraph
from takumori.base.listed import Listed
from takumori.base.records import per_record, record, replace
from takumori.base.text import Catalog, Param, Text
from takumori.dice.formula import check_formula
from takumori.engine.character import Character, Resource
from takumori.games.coc6.sheet.skills import (
    BASE_SKILLS,
    CHARACTERISTICS,
    DODGE,
    FIST,
    IDEA,
    KICK,
    KNOW,
    LUCK,
    MYTHOS,
    OWN_LANGUAGE,
    canonical,
    skill_label,
    stem_of,
)
from takumori.systems.investigation.formulas import read_loss
from takumori.systems.investigation.points import PointList, SkillShare
from takumori.systems.investigation.sheets import HP_LIMIT, LOSS_HINT, NO_BOUT, Bout, Foe, WeaponStats
from takumori.systems.investigation.skills import folded

Health: TypeAlias = Literal["well", "unconscious", "dying"]

UNCONSCIOUS_AT = 2
FORMULAS = {"EDU": Text("EDU×20", "EDU×20")} | {
    name: Text(f"EDU×10＋{name}×10", f"EDU×10 + {name}×10") for name in CHARACTERISTICS if name != "EDU"
}
"""I17, by the characteristic that gives the second half of the occupation points."""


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
    def title(self) -> Param:
        return self.name or skill_label(self.skill) or T.attack


@record("coc6.Possession")
class Possession(Listed):
    name: str = line(Text("名前", "Name"))
    count: int = number(Text("個数", "How many"), 1, high=999_999)
    text: str = line(Text("説明", "Description"))


def damage_bonus_for(strength_and_size: int) -> str:
    """I18. A blank is no bonus."""
    for most, bonus in ((12, "-1D6"), (16, "-1D4"), (24, ""), (32, "+1D4"), (40, "+1D6")):
        if strength_and_size <= most:
            return bonus
    return f"+{2 + (strength_and_size - 41) // 16}D6"


def _characteristic(name: str, default: int) -> int:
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
    """A field named `own_…` overwrites what the sheet would derive."""

    goes_with: ClassVar[Mapping[str, tuple[str, ...]]] = {
        "own_san": ("san_at_reset", "san_lost"),
        "temporary_insanity": ("temporary",),
        "indefinite_insanity": ("indefinite",),
    }
    stays_at_the_table: ClassVar[frozenset[str]] = Character.stays_at_the_table | {"strengthened", "retyped"}
    players_edit: ClassVar[frozenset[str]] = Character.players_edit | {
        *("occupation", "age", "gender", "armour", "spells", "weapons", "possessions"),
        *("strength", "constitution", "power", "dexterity", "appearance", "size", "intelligence", "education"),
        *("own_max_hp", "own_max_mp", "own_san", "own_max_san", "own_idea", "own_luck", "own_know"),
        *("own_occupation_points", "own_interest_points", "own_damage_bonus", "occupation_formula"),
        *("stunned", "temporary_insanity", "indefinite_insanity"),
    }  # fmt: skip

    occupation: str = line(Text("職業", "Occupation"))
    age: str = line(Text("年齢", "Age"))
    gender: str = line(Text("性別", "Gender"))
    strength: int = _characteristic("STR", 10)
    constitution: int = _characteristic("CON", 10)
    power: int = _characteristic("POW", 10)
    dexterity: int = _characteristic("DEX", 10)
    appearance: int = _characteristic("APP", 10)
    size: int = _characteristic("SIZ", 13)
    intelligence: int = _characteristic("INT", 13)
    education: int = _characteristic("EDU", 13)
    own_max_hp: int | None = optional_number(Text("最大HP", "Maximum HP"), low=1, high=HP_LIMIT)
    own_max_mp: int | None = optional_number(Text("最大MP", "Maximum MP"))
    own_san: int | None = optional_number(Text("現在SAN", "Current SAN"))
    own_max_san: int | None = optional_number(Text("最大SAN", "Maximum SAN"))
    own_idea: int | None = optional_number(Text("アイデア", "Idea"))
    own_luck: int | None = optional_number(Text("幸運", "Luck"))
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
        hint=Text("ショックも意識不明もない怪物に", "For monsters that feel no shock and never faint"),
    )
    horror: str = line(Text("目撃時の正気度喪失", "SAN loss on sight"), hint=LOSS_HINT, validate=read_loss)
    spells: str = paragraph(Text("呪文", "Spells"))
    skills: tuple[Skill, ...] = ()
    weapons: tuple[Weapon, ...] = (Weapon(skill=FIST, damage="1D3+DB"), Weapon(skill=KICK, damage="1D6+DB"))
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
    occupation_formula: str = choice(Text("職業ポイントの式", "Formula for occupation points"), FORMULAS)

    @property
    def concept(self) -> str:
        return self.occupation

    @property
    def initiative(self) -> int:
        return self.dexterity

    def suggested(self, field: str) -> int:
        """What an `own_…` field stands for while it is blank."""
        match field:
            case "own_max_hp" if self.lacks("CON", "SIZ"):
                return 0
            case "own_max_hp":
                return max(1, (self.constitution + self.size + 1) // 2)
            case "own_max_mp":
                return self.power
            case "own_san" | "own_luck":
                return self.power * 5
            case "own_max_san":
                return max(0, 99 - (self.value(MYTHOS) or 0))
            case "own_idea":
                return self.intelligence * 5
            case "own_know":
                return min(self.education * 5, 99)
            case "own_occupation_points":
                return (self.education + self.characteristic(self.occupation_formula)) * 10
            case "own_interest_points":
                return self.intelligence * 10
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
    def damage_bonus(self) -> str:
        usual = "" if self.lacks("STR", "SIZ") else damage_bonus_for(self.strength + self.size)
        return self.own_damage_bonus or usual

    @property
    def health(self) -> Health:
        """I20. No damage fells a monster that has no HP (I25)."""
        if not self.derived("own_max_hp"):
            return "unconscious" if self.stunned else "well"
        if (hp := self.hp) <= 0:
            return "dying"
        return "unconscious" if self.stunned or (hp <= UNCONSCIOUS_AT and not self.unflinching) else "well"

    @property
    def standing(self) -> bool:
        return self.health == "well"

    @property
    def loss_to_madness(self) -> int:
        """I19: how much more can be lost before it makes a fifth."""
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
        name = canonical(name)
        return _stored(self).get(folded(name)) or Skill(name)

    def lists(self, name: str) -> bool:
        """Whether the sheet stores a skill."""
        return folded(canonical(name)) in _stored(self)

    def with_skill(self, skill: Skill) -> Self:
        old = self.skill(skill.name)
        skills = (
            (*self.skills, skill)
            if old not in self.skills
            else (skill if s == old else s for s in self.skills)
        )
        return replace(
            self, skills=tuple(s for s in skills if s.name not in BASE_SKILLS or s != Skill(s.name))
        )

    def with_growth(self, name: str, points: int) -> Self:
        old = self.skill(name)
        return self._with_new_value(replace(old, growth=max(0, min(old.growth + points, 999))))

    def _with_new_value(self, new: Skill) -> Self:
        """I17: maximum SAN follows クトゥルフ神話, even where an imported sheet states it."""
        old = self.skill(new.name)
        sheet, stated = self.with_skill(new), self.own_max_san
        if old.name != MYTHOS or stated is None:
            return sheet
        before, after = (max(99 - self.total(each), 0) for each in (old, new))
        return replace(sheet, own_max_san=after if stated == before else min(stated, after))

    def usual_base(self, name: str) -> int:
        stem = stem_of(name)
        if stem in (DODGE, OWN_LANGUAGE):
            return self.dexterity * 2 if stem == DODGE else self.education * 5
        return BASE_SKILLS[stem].base if stem else 0

    def total(self, skill: Skill) -> int:
        base = self.usual_base(skill.name) if skill.own_base is None else skill.own_base
        return max(0, base + skill.points)

    def value(self, name: str) -> int | None:
        """The chance for a skill, アイデア, 幸運, 知識 or `POW×5`, in any spelling. None where the sheet lacks it."""
        name = canonical(name)
        if name in ROLL_FIELDS:
            return self.derived(ROLL_FIELDS[name])
        characteristic, _, times = name.partition("×")
        if characteristic in CHARACTERISTICS and times.isdecimal() and len(times) <= 3:
            return self.characteristic(characteristic) * int(times)
        return self.total(self.skill(name)) if stem_of(name) or self.lists(name) else None

    def characteristic(self, name: str) -> int:
        value: int = getattr(self, CHARACTERISTICS[name])
        return value

    def lacks(self, *names: str) -> bool:
        """I25: nothing is derived from characteristics of which a monster lacks any."""
        return not self.is_pc and not all(map(self.characteristic, names))

    def characteristics(self) -> dict[str, int]:
        """I25: a monster lacks those that are 0."""
        values = {name: self.characteristic(name) for name in CHARACTERISTICS}
        return {name: value for name, value in values.items() if value or self.is_pc}

    def all_skills(self) -> list[Skill]:
        """Every base skill, each followed by its specialities, and then the user's own."""
        by_stem = {name: {name: Skill(name)} for name in BASE_SKILLS}
        by_stem[""] = {}
        for skill in self.skills:
            by_stem[stem_of(skill.name)][skill.name] = skill
        return [skill for skills in by_stem.values() for skill in skills.values()]

    def chance_with(self, weapon: Weapon) -> int:
        return (self.value(weapon.skill) or 0) if weapon.own_chance is None else weapon.own_chance

    def relying_on(self, entry: object) -> tuple[Param, ...]:
        """A base skill never leaves the sheet."""
        if not isinstance(entry, Skill) or entry.name in BASE_SKILLS:
            return ()
        return tuple(w.title for w in self.weapons if w.own_chance is None and self.skill(w.skill) == entry)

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
        """I19: changes of SAN by hand, one after another, count as one from the first number to the last."""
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
        numbers |= {name: self.derived(field) for name, field in ROLL_FIELDS.items()}
        bonus = self.damage_bonus or "0"
        signed = bonus if bonus[0] in "+-＋－" else f"+{bonus}"
        return {name: str(value) for name, value in numbers.items()} | {"DB": signed, **super().variables()}

    def may_grow(self, succeeded_at: Iterable[str]) -> tuple[str, ...]:
        own = {folded(skill.name): skill.name for skill in self.all_skills() if skill.name != MYTHOS}
        keys = (folded(canonical(label.strip("【】〈〉<> "))) for label in succeeded_at)
        return tuple(dict.fromkeys(own[key] for key in keys if key in own))

    def fresh(self) -> Self:
        return replace(super().fresh(), wounds=0, mp_spent=0, stunned=False)

    def public(self) -> Self:
        return replace(super().public(), stunned=not self.standing, weapons=())


ROLL_FIELDS = {IDEA: "own_idea", LUCK: "own_luck", KNOW: "own_know"}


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
    return PointList(*budgets, tuple(map(share, sheet.all_skills())))


@record
class QuickEnemy(Foe):
    def build(self) -> Investigator:
        """HP is the mean of CON and SIZ, so CON, which shock rolls need, is taken to equal it."""
        return Investigator(
            name=self.name,
            side="enemy",
            own_max_hp=self.hp,
            constitution=min(self.hp, 999),
            dexterity=self.dexterity,
            armour=self.armour,
            horror=self.horror,
            unflinching=self.unflinching,
            skills=(Skill(DODGE, own_base=self.dodge),),
            weapons=(Weapon(own_chance=self.chance, damage=self.damage),),
        )
