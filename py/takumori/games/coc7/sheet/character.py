"""An investigator of the 7th edition (N1-N3)."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import ClassVar, Self

from takumori.base.fields import choice, flag, number, optional_number
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.engine.character import Resource
from takumori.engine.roster import RESOURCE_LIMIT
from takumori.games.coc7.sheet.age import AgeChange, Ageing, bracket_of
from takumori.games.coc7.sheet.skills import CREDIT, SKILLS
from takumori.games.coc7.sheet.weapon import BARE_HANDS, Weapon
from takumori.systems.investigation.points import PointList
from takumori.systems.investigation.sheets import NO_BOUT, Bout
from takumori.systems.percentile import character
from takumori.systems.percentile.character import Course, Health, Insanity, Skill, characteristic_field
from takumori.systems.percentile.skills import (
    CHARACTERISTICS,
    DERIVED_ROLLS,
    DODGE,
    IDEA,
    KNOW,
    LUCK,
    OWN_LANGUAGE,
    SkillTable,
)

FORMULAS = {"EDU": Text("EDU×4", "EDU×4")} | {
    name: Text(f"EDU×2＋{name}×2", f"EDU×2 + {name}×2") for name in CHARACTERISTICS if name != "EDU"
}
BODY_FLAGS = ("major_wound", "dying", "steadied", "dead")
ROLL_FIELDS = {IDEA: "own_idea", LUCK: "luck", KNOW: "own_know"}

_OCCUPATION_SKILLS = 8
_ALWAYS_GROWS_OVER, _MASTERY = 95, 90
_COURSES: Mapping[Insanity, Course] = {
    "bout": Course("in_bout", "1D10", "rounds"),
    "temporary": Course("temporary_insanity", "1D10", "hours"),
    "indefinite": Course("indefinite_insanity", "", "months"),
}
_SUMMARY_COURSES: Mapping[Insanity, Course] = {**_COURSES, "bout": Course("in_bout", "1D10", "hours")}

_AGE_DUE = Text("年齢の修正をまだ適用していません。", "The adjustments for age have not been applied.")
_NO_AGE = Text(
    "年齢が空欄なので、年齢の修正はありません。", "The age is blank, so nothing is adjusted for it."
)
_TOO_MANY = Text(
    "職業技能は〈信用〉のほかに{most}つまでですが、{n}個あります。",
    "An occupation has {most} skills beside Credit Rating; this has {n}.",
)


@record("coc7.BoutWatch")
class BoutWatch:
    """What the table notes of a bout, to tell when it is over."""

    spared: int = 0
    """The last loss that it spared, since the KP last counted it. Never in a player's view."""
    phase_rounds: int | None = None
    in_fight: bool = False


def build_for(strength_and_size: int) -> int:
    """N2."""
    steps = sum(strength_and_size > most for most in (64, 84, 124, 164))
    return steps - 2 + max(0, (strength_and_size - 125) // 80)


def damage_bonus_for(strength_and_size: int) -> str:
    """N2. A blank is no bonus."""
    build = build_for(strength_and_size)
    return f"+{build - 1}D6" if build > 1 else "+1D4" if build == 1 else str(build or "")


@record("coc7.Investigator")
class Investigator(character.Investigator):
    skill_table: ClassVar[SkillTable] = SKILLS
    roll_fields: ClassVar[Mapping[str, str]] = ROLL_FIELDS
    blank_weapon: ClassVar[Weapon] = Weapon()
    players_edit: ClassVar[frozenset[str]] = character.Investigator.players_edit | {
        "luck",
        "own_build",
        "own_move",
        "came_aged",
        "in_bout",
    }
    rolled: ClassVar[Mapping[str, str]] = {**CHARACTERISTICS, LUCK: "luck"}
    following: ClassVar[tuple[str, ...]] = (*character.POOLS, "own_idea", "own_know", "own_build", "own_move")
    insight: ClassVar[str] = "INT"
    fumble_loses_most: ClassVar[bool] = True
    goes_with: ClassVar[Mapping[str, tuple[str, ...]]] = {
        **character.Investigator.goes_with,
        "came_aged": ("ageing",),
        "in_bout": ("bout", "in_summary"),
    }
    stays_at_the_table: ClassVar[frozenset[str]] = character.Investigator.stays_at_the_table | {
        "watch",
        "readied",
    }

    strength: int = characteristic_field("STR", 50)
    constitution: int = characteristic_field("CON", 50)
    power: int = characteristic_field("POW", 50)
    dexterity: int = characteristic_field("DEX", 50)
    appearance: int = characteristic_field("APP", 50)
    size: int = characteristic_field("SIZ", 65)
    intelligence: int = characteristic_field("INT", 65)
    education: int = characteristic_field("EDU", 65)
    luck: int = number(Text("幸運", "Luck"), 50, high=RESOURCE_LIMIT)
    own_build: int | None = optional_number(Text("ビルド", "Build"), low=-2)
    own_move: int | None = optional_number(Text("MOV", "MOV"))
    attacks: int = number(Text("1ラウンドの攻撃回数", "Attacks a round"), 1, low=1, high=99)
    stunned: bool = flag(Text("気絶", "Knocked out"))
    major_wound: bool = flag(Text("重傷", "Major wound"))
    dying: bool = flag(Text("瀕死", "Dying"))
    steadied: bool = flag(Text("容体安定", "Steadied"))
    """Still dying, but no longer rolling for it."""
    dead: bool = flag(Text("死亡", "Dead"))
    readied: bool = False
    """With a firearm in hand (N10)."""
    weapons: tuple[Weapon, ...] = (BARE_HANDS,)
    occupation_formula: str = choice(Text("職業ポイントの式", "Formula for occupation points"), FORMULAS)
    came_aged: bool = flag(
        Text("修正済みの値を写した", "These values are adjusted already"),
        True,
        hint=Text("オンなら、年齢の修正を適用しません。", "While this is on, age changes none of them."),
    )
    """On for a sheet that came ready, until all of it is rolled again."""
    ageing: Ageing = Ageing()
    in_bout: bool = flag(Text("狂気の発作", "Bout of madness"))
    bout: Bout = NO_BOUT
    in_summary: bool = False
    """Whether the bout lasts hours, and not rounds."""
    watch: BoutWatch | None = None

    def suggested(self, field: str) -> int:
        match field:
            case "own_max_hp":
                return 0 if self.lacks("CON", "SIZ") else max(1, (self.constitution + self.size) // 10)
            case "own_max_mp":
                return self.power // 5
            case "own_san":
                return self.power
            case "own_idea":
                return self.intelligence
            case "own_know":
                return self.education
            case "own_build":
                return 0 if self.lacks("STR", "SIZ") else build_for(self.strength + self.size)
            case "own_move":
                low, high = sorted((self.strength, self.dexterity))
                return max(0, 8 + (low > self.size) - (high < self.size) - self.decades_past_thirties)
            case "own_occupation_points":
                return (self.education + self.characteristic(self.occupation_formula)) * 2
            case "own_interest_points":
                return self.intelligence * 2
        return super().suggested(field)

    @property
    def years(self) -> int | None:
        """The age, where it is given as one number."""
        found = re.fullmatch(r"\D*(\d{1,3})\D*", self.age)
        return int(found[1]) if found else None

    @property
    def decades_past_thirties(self) -> int:
        """1 in the forties, up to 5 from the eighties."""
        return max(0, min((self.years or 0) // 10 - 3, 5))

    @property
    def build(self) -> int:
        return self.derived("own_build")

    @property
    def usual_damage_bonus(self) -> str:
        return damage_bonus_for(self.strength + self.size)

    @property
    def health(self) -> Health:
        if self.dead or self.dying:
            return "dead" if self.dead else "dying"
        return "unconscious" if self.stunned or (self.max_hp and self.hp <= 0) else "well"

    @property
    def gone(self) -> bool:
        return self.dead

    @property
    def is_failing(self) -> bool:
        """Dying, and not yet steadied."""
        return self.health == "dying" and not self.steadied

    @property
    def deaths_door(self) -> Text | None:
        return Text("瀕死", "Dying") if self.is_failing else None

    @property
    def initiative(self) -> int:
        return self.dexterity + 50 * self.readied

    @property
    def arms(self) -> tuple[Weapon, ...]:
        """N13: an investigator whose sheet lists only guns still has fists."""
        unarmed = self.is_pc and not any(weapon.is_for_melee for weapon in self.weapons)
        return (*self.weapons, replace(BARE_HANDS, id="hands")) if unarmed else self.weapons

    def usual_base(self, name: str) -> int:
        stem = SKILLS.stem_of(name)
        if stem in (DODGE, OWN_LANGUAGE):
            return self.dexterity // 2 if stem == DODGE else self.education
        return super().usual_base(name)

    def value(self, name: str) -> int | None:
        """A characteristic too, unless a monster lacks it."""
        if (known := SKILLS.canonical(name)) in CHARACTERISTICS:
            return self.characteristics().get(known)
        return super().value(name)

    def dice_of(self, characteristic: str) -> str:
        return "(2D6+6)*5" if characteristic in ("SIZ", "INT", "EDU") else "3D6*5"

    @property
    def age_changes(self) -> dict[str, AgeChange]:
        """Those that still hold at the present age."""
        same = bracket_of(self.ageing.years) == bracket_of(self.years)
        return {each.name: each for each in self.ageing.changes if same}

    @property
    def age_is_due(self) -> bool:
        applied = len(self.age_changes) == len(self.ageing.changes) == len(bracket_of(self.years).touched)
        return not (self.came_aged or applied)

    def unaged(self) -> dict[str, int]:
        """Without what age did, and with whatever has been typed or spent since."""
        by = {each.name: each.aged - each.rolled for each in self.ageing.changes}
        return {name: max(0, min(n - by.get(name, 0), 999)) for name, n in self.rolled_values().items()}

    def as_rolled(self) -> dict[str, int]:
        """A value that age, or play, may have made is left out, unless what was rolled for it is known."""
        made = {each.name for each in self.ageing.changes}
        made |= {
            *(bracket_of(self.years).touched if self.came_aged else ()),
            *([LUCK] if self.skills else ()),
        }
        values = self.rolled_values()
        known = {each.name: each.rolled for each in self.ageing.changes if values[each.name] == each.aged}
        return {name: n for name, n in values.items() if name not in made or n > 99} | known

    def with_rolled(self, values: Mapping[str, int]) -> Self:
        kept = tuple(each for each in self.ageing.changes if each.name not in values)
        anew = self.is_pc and len(values) == len(self.rolled)
        sheet = super().with_rolled(values)
        return replace(
            sheet, ageing=replace(self.ageing, changes=kept), came_aged=self.came_aged and not anew
        )

    def age_findings(self) -> Iterator[Text]:
        if self.age_is_due or not (self.came_aged or self.age):
            yield _AGE_DUE if self.age_is_due else _NO_AGE

    @property
    def occupation_skills(self) -> int:
        return sum(each.occupational and each.name != CREDIT for each in self.point_list.shares)

    def occupation_findings(self) -> Iterator[Text]:
        if self.occupation_skills > _OCCUPATION_SKILLS:
            yield _TOO_MANY(most=_OCCUPATION_SKILLS, n=self.occupation_skills)

    def with_points(self, points: PointList) -> Self:
        """N4: 信用 is every occupation's, so the first tick brings it along."""
        before, after = (
            {s.name for s in each.shares if s.occupational} for each in (self.point_list, points)
        )
        if after and not before:
            points = points.with_mark(next(s for s in points.shares if s.name == CREDIT), True)
        return super().with_points(points)

    @property
    def courses(self) -> Mapping[Insanity, Course]:
        """N17."""
        return _SUMMARY_COURSES if self.in_summary else _COURSES

    @property
    def is_insane(self) -> bool:
        return self.temporary_insanity or self.indefinite_insanity

    @property
    def idle_fields(self) -> tuple[str, ...]:
        return () if self.is_insane else ("in_bout",)

    @property
    def spared(self) -> int:
        return self.watch.spared if self.watch else 0

    def attended(self) -> Self:
        return replace(self, watch=replace(self.watch, spared=0)) if self.watch and self.spared else self

    def without_bout(self) -> Self:
        return replace(self, in_bout=False, bout=NO_BOUT, in_summary=False, watch=None)

    def recounted(self) -> Self:
        """A day outlasts a bout, and a temporary insanity that was given no length of its own."""
        lasts = self.temporary_insanity and bool(self.temporary.length)
        return replace(super().recounted().without_bout(), temporary_insanity=lasts)

    def with_correction(self, field: str, value: int) -> Self:
        """Taking back part of a loss brings no bout. N15: HP put back by hand takes back a fall to 0."""
        sheet = super().with_correction(field, value)
        if field == "hp" and self.hp <= 0 < value:
            return replace(sheet, dying=False, steadied=False)
        return sheet if sheet.san < self.san else replace(sheet, in_bout=self.in_bout)

    def seen_by(self, viewer: str) -> Self:
        return super(Investigator, self.attended()).seen_by(viewer)

    def growth_bar(self, skill: Skill) -> int:
        """N18."""
        return min(self.total(skill), _ALWAYS_GROWS_OVER)

    def san_for_growth(self, old: int, new: int) -> str:
        return "2D6" if old < _MASTERY <= new else ""

    def may_grow(self, succeeded_at: Iterable[str]) -> tuple[str, ...]:
        """A difficulty is no part of the skill, and one that names no speciality was rolled with the best."""

        def meant(label: str) -> str:
            name = SKILLS.canonical(SKILLS.unadjusted(label))
            kin = [each for each in self.all_skills() if SKILLS.stem_of(each.name) == name != ""]
            return max(kin, key=self.total).name if kin else name

        return super().may_grow(map(meant, succeeded_at))

    def resources(self) -> tuple[Resource, ...]:
        hp, *others = super().resources()
        return (
            hp._replace(minimum=0),
            *others,
            Resource("luck", (LUCK, "LUCK"), DERIVED_ROLLS[LUCK], self.luck),
        )

    def with_resource(self, field: str, value: int) -> Self:
        if field == "luck":
            return replace(self, luck=value)
        sheet = super().with_resource(field, value)
        if field == "san" and value < self.san and (sheet.is_insane or sheet.loss_to_madness <= 0):
            return replace(sheet, in_bout=True)  # N17: a loss by hand or by a palette brings one too.
        if field != "hp":
            return sheet
        if value >= self.max_hp:
            return replace(sheet, major_wound=False, dying=False, steadied=False)
        if value <= 0:
            return replace(sheet, dying=self.major_wound, steadied=False)
        return replace(sheet, steadied=self.dying and (self.steadied or value > self.hp))

    def unjammed(self) -> Self:
        return replace(self, weapons=tuple(replace(weapon, jammed=False) for weapon in self.weapons))

    def fresh(self) -> Self:
        return replace(
            super().fresh().unjammed(),
            major_wound=False,
            dying=False,
            steadied=False,
            dead=False,
            readied=False,
        )

    def public(self) -> Self:
        return replace(super().public(), readied=self.readied)

    def variables(self) -> Mapping[str, str]:
        figures = {"ビルド": self.build, "BLD": self.build, "MOV": self.derived("own_move")}
        return {**{name: str(value) for name, value in figures.items()}, **super().variables()}
