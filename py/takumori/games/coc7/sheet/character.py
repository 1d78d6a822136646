"""An investigator of the 7th edition (N1-N3)."""

import re
from collections.abc import Mapping
from typing import ClassVar, Self

from takumori.base.fields import choice, flag, number, optional_number
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.engine.character import Resource
from takumori.games.coc7.sheet.skills import BRAWL, SKILLS
from takumori.systems.investigation.sheets import Foe
from takumori.systems.percentile import character
from takumori.systems.percentile.character import Health, Skill, characteristic_field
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
ROLL_FIELDS = {IDEA: "own_idea", LUCK: "luck", KNOW: "own_know"}


@record("coc7.Weapon")
class Weapon(character.Weapon):
    impales: bool = flag(Text("貫通する武器", "Impales"))
    range: int | None = optional_number(Text("基本射程（m）", "Base range (m)"), high=9_999)
    shots: int = number(Text("1ラウンドに撃てる回数", "Shots a round"), 1, low=1, high=9)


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
    }

    strength: int = characteristic_field("STR", 50)
    constitution: int = characteristic_field("CON", 50)
    power: int = characteristic_field("POW", 50)
    dexterity: int = characteristic_field("DEX", 50)
    appearance: int = characteristic_field("APP", 50)
    size: int = characteristic_field("SIZ", 65)
    intelligence: int = characteristic_field("INT", 65)
    education: int = characteristic_field("EDU", 65)
    luck: int = number(Text("幸運", "Luck"), 50)
    own_build: int | None = optional_number(Text("ビルド", "Build"), low=-2)
    own_move: int | None = optional_number(Text("MOV", "MOV"))
    attacks: int = number(Text("1ラウンドの攻撃回数", "Attacks a round"), 1, low=1, high=99)
    stunned: bool = flag(Text("気絶", "Knocked out"))
    weapons: tuple[Weapon, ...] = (Weapon(skill=BRAWL, damage="1D3+DB"),)
    occupation_formula: str = choice(Text("職業ポイントの式", "Formula for occupation points"), FORMULAS)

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
        return "unconscious" if self.stunned or (self.max_hp and self.hp <= 0) else "well"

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

    def resources(self) -> tuple[Resource, ...]:
        hp, *others = super().resources()
        return (
            hp._replace(minimum=0),
            *others,
            Resource("luck", (LUCK, "LUCK"), DERIVED_ROLLS[LUCK], self.luck),
        )

    def with_resource(self, field: str, value: int) -> Self:
        return replace(self, luck=value) if field == "luck" else super().with_resource(field, value)

    def variables(self) -> Mapping[str, str]:
        figures = {"ビルド": self.build, "BLD": self.build, "MOV": self.derived("own_move")}
        return {**{name: str(value) for name, value in figures.items()}, **super().variables()}


@record
class QuickEnemy(Foe):
    dexterity: int = number(Text("DEX", "DEX"), 50)

    def build(self) -> Investigator:
        """HP is a tenth of CON and SIZ together, so CON, which a major wound calls for, is taken as half of that."""
        return Investigator(
            name=self.name,
            side="enemy",
            own_max_hp=self.hp,
            constitution=min(self.hp * 5, 999),
            dexterity=self.dexterity,
            armour=self.armour,
            horror=self.horror,
            unflinching=self.unflinching,
            skills=(Skill(DODGE, own_base=self.dodge),),
            weapons=(Weapon(own_chance=self.chance, damage=self.damage),),
        )
