"""A character sheet."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar, Literal, Self

from takumori.base.fields import choice, line, number, optional_number, paragraph
from takumori.base.listed import Identified, Listed
from takumori.base.records import per_record, record, replace
from takumori.base.text import Catalog, Param, Text
from takumori.dice.formula import check_formula
from takumori.engine.character import Character, Resource
from takumori.engine.world import required
from takumori.games.sengensho.terms import KINDS, MOST_DP, TRAITS, Kind, Trait

PowerKind = Literal["ability", "spell"]

POWER_KINDS: dict[PowerKind, Text] = {"ability": Text("能力", "Ability"), "spell": Text("スペル", "Spell")}
POINT_LIMIT = 99_999
MONEY_LIMIT = 999_999_999

_NAME = Text("名前", "Name")
_DAMAGE_HINT = Text("2D6+3 のような式。", "A formula such as 2D6+3.")
_DIVIDER = re.compile(r"\s*[/:]\s*")


class T(Catalog, prefix="sengensho.sheet"):
    hp = Text("HP", "HP")
    spirit = Text("霊力", "Spirit")
    dp = Text("DP", "DP")
    tokens = Text("刻符", "Tokens")
    money = Text("財産（円）", "Money (yen)")
    trait = Text("特性値", "Trait")
    skill = Text("スキル", "Skill")
    level = Text("レベル", "Level")
    modifier = Text("修正値", "Modifier")
    cost = Text("消費霊力", "Spirit cost")
    damage = Text("ダメージ式", "Damage")
    armour = Text("ダメージ軽減", "Damage reduction")


@lru_cache(maxsize=1024)
def skill_key(name: str) -> str:
    """One spelling for 感知／視覚, 〈感知/視覚〉 and 感知：視覚."""
    plain = unicodedata.normalize("NFKC", name).strip("〈〉<> ").casefold()
    return _DIVIDER.sub("/", plain)


@record("sengensho.Skill")
class Skill(Listed):
    name: str = line(_NAME)
    speciality: str = line(
        Text("専門", "Speciality"), hint=Text("感知／視覚なら「視覚」。", "“Sight” for Notice/Sight.")
    )
    level: int = number(T.level, 1, high=99)
    trait: Trait = choice(Text("よく使う特性値", "Usual trait"), TRAITS)

    @property
    def title(self) -> str:
        return f"{self.name}／{self.speciality}" if self.speciality else self.name


@record("sengensho.Power")
class Power(Identified):
    """An ability or a spell. Its activation adds its level in place of a skill's (S1)."""

    id_prefix: ClassVar[str] = "power"

    id: str = ""
    name: str = line(_NAME)
    kind: PowerKind = choice(Text("種類", "Kind"), POWER_KINDS)
    level: int = number(T.level, 1, high=99)
    cost: int = number(T.cost)
    trait: Trait = choice(T.trait, TRAITS)
    damage: str = line(T.damage, hint=_DAMAGE_HINT, validate=check_formula)
    text: str = paragraph(Text("効果", "Effect"))


@record("sengensho.Move")
class Move(Listed):
    """A check for a fight. Which trait and skill it takes is the user's to say."""

    name: str = line(_NAME)
    kind: Kind = choice(Text("種類", "Kind"), KINDS)
    trait: Trait = choice(T.trait, TRAITS)
    skill: str = line(T.skill)
    modifier: int = number(T.modifier, low=-99, high=99)
    cost: int = number(T.cost)
    damage: str = line(T.damage, hint=_DAMAGE_HINT, validate=check_formula)

    @property
    def title(self) -> Param:
        return self.name or KINDS[self.kind]


@record("sengensho.Hero")
class Hero(Character):
    """A status's `modifier` adds to the check value."""

    stays_at_the_table: ClassVar[frozenset[str]] = Character.stays_at_the_table | {"declared"}
    players_edit: ClassVar[frozenset[str]] = Character.players_edit | {
        *("race", "body", "endurance", "intellect", "sense", "will", "armour", "tokens", "money"),
        *("own_max_hp", "own_max_spirit", "own_max_dp", "own_recovery"),
        *("skills", "powers", "moves", "belongings"),
    }  # fmt: skip

    race: str = line(Text("種族", "Race"))

    body: int = number(TRAITS["body"], 2, high=99)
    endurance: int = number(TRAITS["endurance"], 2, high=99)
    intellect: int = number(TRAITS["intellect"], 2, high=99)
    sense: int = number(TRAITS["sense"], 2, high=99)
    will: int = number(TRAITS["will"], 2, high=99)

    own_max_hp: int | None = optional_number(Text("最大HP", "Maximum HP"), low=1, high=POINT_LIMIT)
    own_max_spirit: int | None = optional_number(Text("最大霊力", "Maximum spirit"), high=POINT_LIMIT)
    own_max_dp: int | None = optional_number(Text("最大DP", "Maximum DP"))
    own_recovery: int | None = optional_number(Text("DP回復量", "DP recovery"))
    armour: int = number(T.armour)
    tokens: int = number(T.tokens, 2, high=99)
    money: int = number(T.money, high=MONEY_LIMIT)

    # What is lost rather than what is left, so that a new sheet stays full while its traits are typed in.
    wounds: int = 0
    spirit_spent: int = 0
    dp_spent: int = 0
    declared: int = 0
    """The DP declared for this round of a fight."""

    skills: tuple[Skill, ...] = ()
    powers: tuple[Power, ...] = ()
    moves: tuple[Move, ...] = ()
    belongings: str = paragraph(Text("持ち物", "Belongings"))

    @property
    def suggested(self) -> dict[str, int]:
        """What stands in for each `own_` field while it is blank."""
        return {
            "own_max_hp": 10 + self.endurance * 4,
            "own_max_spirit": self.will * 4,
            "own_max_dp": 10 + self.body + self.endurance + self.will,
            "own_recovery": max(-(-(self.intellect + self.sense) // 3), 2),
        }

    def _derived(self, field: str) -> int:
        own: int | None = getattr(self, field)
        return self.suggested[field] if own is None else own

    @property
    def max_hp(self) -> int:
        return self._derived("own_max_hp")

    @property
    def max_spirit(self) -> int:
        return self._derived("own_max_spirit")

    @property
    def max_dp(self) -> int:
        return self._derived("own_max_dp")

    @property
    def recovery(self) -> int:
        return self._derived("own_recovery")

    @property
    def hp(self) -> int:
        return max(self.max_hp - self.wounds, 0)

    @property
    def spirit(self) -> int:
        return max(self.max_spirit - self.spirit_spent, 0)

    @property
    def dp(self) -> int:
        return max(self.max_dp - self.dp_spent, 0)

    @property
    def concept(self) -> str:
        return self.race

    @property
    def initiative(self) -> int:
        return self.declared

    @property
    def standing(self) -> bool:
        return self.hp > 0

    def score(self, trait: Trait) -> int:
        value: int = getattr(self, trait)
        return value

    def skill(self, title: str, entry: str = "") -> Skill | None:
        """Of namesakes, the one whose id is `entry`, or else the highest.

        A speciality that the sheet lacks falls back on the plain skill.
        """
        key, titled = skill_key(title), _titled(self)
        namesakes = titled.get(key) or titled.get(key.partition("/")[0], [])
        return min(namesakes, key=lambda own: (not entry or own.id != entry, -own.level), default=None)

    def level(self, title: str, entry: str = "") -> int:
        own = self.skill(title, entry)
        return own.level if own else 0

    def relying_on(self, entry: object) -> tuple[Param, ...]:
        moves = (move for move in self.moves if self.skill(move.skill) is entry)
        rest = replace(self, skills=tuple(own for own in self.skills if own is not entry))
        return tuple(move.title for move in moves if rest.level(move.skill) != self.level(move.skill))

    def skill_named(self, *names: str) -> Skill | None:
        """The plain skill, or else the highest speciality of it."""
        keys = set(map(skill_key, names))
        found = (skill for skill in self.skills if skill_key(skill.name) in keys)
        return min(found, key=lambda skill: (bool(skill.speciality), -skill.level), default=None)

    def power(self, power_id: str) -> Power:
        return required(power for power in self.powers if power.id == power_id)

    def moves_of(self, kinds: tuple[Kind, ...]) -> list[Move]:
        """The sheet's moves of these kinds, and a bare one for each kind that it lacks."""
        own = [move for move in self.moves if move.kind in kinds]
        lacking = (kind for kind in kinds if kind != "other" and all(move.kind != kind for move in own))
        return [*own, *map(self.bare_move, lacking)]

    def bare_move(self, kind: Kind) -> Move:
        """It takes the skill that is named after it, such as 回避."""
        own = self.skill_named(KINDS[kind].ja, KINDS[kind].en)
        return Move(kind=kind, trait=own.trait, skill=own.title) if own else Move(kind=kind)

    def resources(self) -> tuple[Resource, ...]:
        return (
            Resource("hp", ("HP",), T.hp, self.hp, self.max_hp),
            Resource("spirit", ("霊力", "spirit"), T.spirit, self.spirit, self.max_spirit),
            Resource("dp", ("DP",), T.dp, self.dp, self.max_dp),
            Resource("tokens", ("刻符", "tokens"), T.tokens, self.tokens),
            Resource("money", ("財産", "円", "money"), T.money, self.money),
        )

    def with_resource(self, field: str, value: int) -> Self:
        match field:
            case "hp":
                return replace(self, wounds=max(self.max_hp - value, 0))
            case "spirit":
                return replace(self, spirit_spent=max(self.max_spirit - value, 0))
            case "dp":
                return replace(self, dp_spent=max(self.max_dp - value, 0))
        return super().with_resource(field, min(value, 99 if field == "tokens" else MONEY_LIMIT))

    def variables(self) -> Mapping[str, str]:
        numbers = {own.name: own.level for own in self.powers}
        numbers |= {own.title: self.level(own.title) for own in self.skills}
        numbers |= {name: self.score(trait) for trait, text in TRAITS.items() for name in (text.ja, text.en)}
        numbers["DP回復量"] = self.recovery
        return {**{name: str(value) for name, value in numbers.items() if name}, **super().variables()}

    def fresh(self) -> Self:
        return replace(super().fresh(), wounds=0, spirit_spent=0, dp_spent=0, declared=0)

    def public(self) -> Self:
        return replace(super().public(), wounds=0 if self.standing else POINT_LIMIT)


@per_record
def _titled(hero: Hero) -> dict[str, list[Skill]]:
    titled: dict[str, list[Skill]] = {}
    for own in hero.skills:
        if key := skill_key(own.title):
            titled.setdefault(key, []).append(own)
    return titled


@record("sengensho.QuickEnemy")
class QuickEnemy:
    """One number serves for every trait."""

    name: str = line(_NAME)
    hp: int = number(T.hp, 18, low=1, high=POINT_LIMIT)
    traits: int = number(T.trait, 3, high=99)
    attack: int = number(Text("攻撃の判定値", "Attack value"), 5, high=99)
    defence: int = number(Text("回避の判定値", "Dodge value"), 4, high=99)
    dp: int = number(Text("最大DP", "Maximum DP"), 10, high=MOST_DP)
    recovery: int = number(Text("DP回復量", "DP recovery"), 3, high=MOST_DP)
    damage: str = line(T.damage, "2D6", hint=_DAMAGE_HINT, validate=check_formula)

    def build(self) -> Hero:
        attack = Move(modifier=self.attack - self.traits, damage=self.damage)
        dodge = Move(kind="dodge", modifier=self.defence - self.traits)
        return Hero(
            name=self.name,
            side="enemy",
            body=self.traits,
            endurance=self.traits,
            intellect=self.traits,
            sense=self.traits,
            will=self.traits,
            own_max_hp=self.hp,
            own_max_dp=self.dp,
            own_recovery=self.recovery,
            tokens=0,
            moves=(attack, replace(attack, kind="melee"), dodge),
        )
