"""An investigator of the 6th edition (I17, I18, I21)."""

from collections.abc import Mapping
from typing import ClassVar

from takumori.base.fields import choice, optional_number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.coc6.sheet.skills import FIST, KICK, SKILLS
from takumori.systems.investigation.sheets import Foe
from takumori.systems.percentile import character
from takumori.systems.percentile.character import Course, Health, Insanity, Skill, Weapon
from takumori.systems.percentile.skills import (
    CHARACTERISTICS,
    DODGE,
    IDEA,
    KNOW,
    LUCK,
    OWN_LANGUAGE,
    SkillTable,
)

UNCONSCIOUS_AT = 2
FORMULAS = {"EDU": Text("EDU×20", "EDU×20")} | {
    name: Text(f"EDU×10＋{name}×10", f"EDU×10 + {name}×10") for name in CHARACTERISTICS if name != "EDU"
}
ROLL_FIELDS = {IDEA: "own_idea", LUCK: "own_luck", KNOW: "own_know"}

_DICE = {"SIZ": "2D6+6", "INT": "2D6+6", "EDU": "3D6+3"}
_COURSES: Mapping[Insanity, Course] = {
    "temporary": Course("temporary_insanity", "1D10+4", "rounds"),
    "indefinite": Course("indefinite_insanity", "1D6", "months"),
}


def damage_bonus_for(strength_and_size: int) -> str:
    """I18. A blank is no bonus."""
    for most, bonus in ((12, "-1D6"), (16, "-1D4"), (24, ""), (32, "+1D4"), (40, "+1D6")):
        if strength_and_size <= most:
            return bonus
    return f"+{2 + (strength_and_size - 41) // 16}D6"


@record("coc6.Investigator")
class Investigator(character.Investigator):
    skill_table: ClassVar[SkillTable] = SKILLS
    roll_fields: ClassVar[Mapping[str, str]] = ROLL_FIELDS
    following: ClassVar[tuple[str, ...]] = (*character.POOLS, *ROLL_FIELDS.values())
    players_edit: ClassVar[frozenset[str]] = character.Investigator.players_edit | {"own_luck"}

    own_luck: int | None = optional_number(Text("幸運", "Luck"))
    weapons: tuple[Weapon, ...] = (Weapon(skill=FIST, damage="1D3+DB"), Weapon(skill=KICK, damage="1D6+DB"))
    occupation_formula: str = choice(Text("職業ポイントの式", "Formula for occupation points"), FORMULAS)

    def suggested(self, field: str) -> int:
        match field:
            case "own_max_hp" if self.lacks("CON", "SIZ"):
                return 0
            case "own_max_hp":
                return max(1, (self.constitution + self.size + 1) // 2)
            case "own_max_mp":
                return self.power
            case "own_san" | "own_luck":
                return self.power * 5
            case "own_idea":
                return self.intelligence * 5
            case "own_know":
                return min(self.education * 5, 99)
            case "own_occupation_points":
                return (self.education + self.characteristic(self.occupation_formula)) * 10
            case "own_interest_points":
                return self.intelligence * 10
        return super().suggested(field)

    @property
    def usual_damage_bonus(self) -> str:
        return damage_bonus_for(self.strength + self.size)

    @property
    def health(self) -> Health:
        """I20. No damage fells a monster that has no HP (I25)."""
        if not self.max_hp:
            return "unconscious" if self.stunned else "well"
        if (hp := self.hp) <= 0:
            return "dying"
        return "unconscious" if self.stunned or (hp <= UNCONSCIOUS_AT and not self.unflinching) else "well"

    @property
    def courses(self) -> Mapping[Insanity, Course]:
        """I22."""
        return _COURSES

    def usual_base(self, name: str) -> int:
        stem = SKILLS.stem_of(name)
        if stem in (DODGE, OWN_LANGUAGE):
            return self.dexterity * 2 if stem == DODGE else self.education * 5
        return super().usual_base(name)

    def value(self, name: str) -> int | None:
        """`POW×5` too."""
        characteristic, _, times = SKILLS.canonical(name).partition("×")
        if characteristic in CHARACTERISTICS and times.isdecimal() and len(times) <= 3:
            return self.characteristic(characteristic) * int(times)
        return super().value(name)

    def dice_of(self, characteristic: str) -> str:
        return _DICE.get(characteristic, "3D6")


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
