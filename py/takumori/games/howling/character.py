"""A character sheet."""

from collections.abc import Collection, Iterable, Mapping
from typing import ClassVar, Literal, NamedTuple, Self, TypeAlias

from takumori.base.fields import choice, flag, line, number
from takumori.base.records import per_record, record, replace
from takumori.base.text import Catalog, Text, name_all
from takumori.effects.carrying import switched_off, with_uses_back
from takumori.effects.clauses import OF_SHEETS
from takumori.effects.entries import PERIODS, Carried, Period
from takumori.effects.formulas import AMOUNT_LIMIT
from takumori.effects.terms import Term, counting, offers, terms_of
from takumori.engine.character import Character, Resource
from takumori.engine.world import Missing
from takumori.games.howling.belongings import Bond, Gear, Item, Skill

Ability: TypeAlias = Literal["body", "sense", "intellect", "charm"]
Line: TypeAlias = Literal["front", "rear"]

HP_LIMIT = 9_999

_ABILITIES: dict[Ability, Text] = {
    "body": Text("肉体", "Body"),
    "sense": Text("感覚", "Sense"),
    "intellect": Text("理知", "Intellect"),
    "charm": Text("魅力", "Charm"),
}
USES: dict[Ability, Text] = {
    "body": Text("運動 近接 回避", "Athletics, melee, dodging"),
    "sense": Text("器用さ 知覚 射撃", "Deftness, noticing, shooting"),
    "intellect": Text("知識 思考 魔術", "Knowledge, wits, magic"),
    "charm": Text("人づきあい", "Dealing with people"),
}
_LINES: dict[Line, Text] = {"front": Text("前衛", "Front"), "rear": Text("後衛", "Rear")}
ABILITIES = name_all("howling.ability", _ABILITIES)
LINES = name_all("howling.line", _LINES)


class T(Catalog, prefix="howling.sheet"):
    hp = Text("HP", "HP")
    resonance = Text("共鳴率", "Resonance")
    initiative = Text("行動値", "Initiative")
    accuracy = Text("命中補正", "Accuracy")
    power = Text("攻撃力", "Attack power")
    evasion = Text("回避補正", "Evasion")
    defence = Text("防御", "Defence")


@record("howling.Hero")
class Hero(Character):
    """HP and resonance are kept as what is missing, so that raising a maximum raises them too."""

    stays_at_the_table: ClassVar[frozenset[str]] = Character.stays_at_the_table | {"place"}
    players_edit: ClassVar[frozenset[str]] = Character.players_edit | {
        *("main_class", "support_class", "body", "sense", "intellect", "charm"),
        *("max_hp", "base_initiative", "usual_line", "bonds", "gear", "skills", "items"),
    }  # fmt: skip

    main_class: str = line(
        Text("メインクラス", "Main class"),
        hint=Text("コール、クロス、サモンなど", "Such as Call, Cross or Summon"),
    )
    support_class: str = line(Text("サポートクラス", "Support class"))
    body: int = number(ABILITIES["body"], 3, high=99)
    sense: int = number(ABILITIES["sense"], 3, high=99)
    intellect: int = number(ABILITIES["intellect"], 3, high=99)
    charm: int = number(ABILITIES["charm"], 3, high=99)
    max_hp: int = number(Text("最大HP", "Maximum HP"), 25, low=1, high=HP_LIMIT)
    base_initiative: int = number(T.initiative, 5)
    usual_line: Line = choice(Text("いつもの位置", "Usual place"), LINES)

    wounds: int = 0
    spent: int = 0
    dead: bool = flag(Text("死亡している", "Dead"))
    place: Literal["", "front", "rear"] = ""
    """Empty outside a fight, and until declared."""
    boosts: tuple[Carried, ...] = ()

    bonds: tuple[Bond, ...] = ()
    gear: tuple[Gear, ...] = ()
    skills: tuple[Skill, ...] = ()
    items: tuple[Item, ...] = ()

    @property
    def terms(self) -> tuple[Term, ...]:
        """The clauses that stand, on or off: of skills and items that are always on, and those that it carries."""
        return _kit(self).terms

    def usables_at(self, moment: str) -> tuple[Skill | Item, ...]:
        return _kit(self).by_moment.get(moment, ())

    @property
    def full_hp(self) -> int:
        """`max_hp` is the sheet's own, before skills and items."""
        if not (terms := _kit(self).of_hp):
            return self.max_hp
        return max(min(self.max_hp + sum([term.number for term in counting(terms, self)]), HP_LIMIT), 1)

    @property
    def hp(self) -> int:
        return max(self.full_hp - self.wounds, 0)

    @property
    def gone(self) -> bool:
        return self.dead

    @property
    def standing(self) -> bool:
        if self.dead or not self.wounds:
            return not self.dead
        return self.wounds < (self.full_hp if _kit(self).of_hp else self.max_hp)

    @property
    def is_enemy(self) -> bool:
        return self.side == "enemy"

    @property
    def max_resonance(self) -> int:
        return self.intellect + self.charm + sum([bond.level for bond in self.bonds])

    @property
    def resonance(self) -> int:
        return max(self.max_resonance - self.spent, 0)

    @property
    def concept(self) -> str:
        return self.main_class

    @property
    def initiative(self) -> int:
        total = self.base_initiative
        for piece in self.gear:
            if piece.equipped:
                total += piece.initiative
        if terms := _kit(self).of_initiative:
            added = [term.number for term in counting(terms, self)]
            return 0 if -AMOUNT_LIMIT in added else total + sum(added)
        return total

    @property
    def evasion(self) -> int:
        return sum([piece.evasion for piece in self.gear if piece.equipped])

    @property
    def defence(self) -> int:
        return sum([piece.defence for piece in self.gear if piece.equipped])

    @property
    def weapons(self) -> list[Gear]:
        return [piece for piece in self.gear if piece.equipped and piece.kind != "worn"]

    @property
    def usables(self) -> tuple[Skill | Item, ...]:
        return (*self.skills, *self.items)

    def score(self, ability: Ability) -> int:
        value: int = getattr(self, ability)
        return value

    def usable(self, usable_id: str) -> Skill | Item:
        if (found := _usables(self).get(usable_id)) is None:
            raise Missing
        return found

    def resources(self) -> tuple[Resource, ...]:
        return (
            Resource("hp", ("HP",), T.hp, self.hp, self.full_hp),
            Resource("resonance", ("共鳴率", "resonance"), T.resonance, self.resonance, self.max_resonance),
        )

    def with_resource(self, field: str, value: int) -> Self:
        if field == "hp":
            return replace(self, wounds=max(self.full_hp - value, 0))
        return replace(self, spent=max(self.max_resonance - value, 0))

    def variables(self) -> Mapping[str, str]:
        numbers = [(text, self.score(ability)) for ability, text in ABILITIES.items()]
        numbers += [(T.initiative, self.initiative), (T.evasion, self.evasion), (T.defence, self.defence)]
        named = {name: str(value) for text, value in numbers for name in (text.ja, text.en)}
        return {**super().variables(), **named}

    def fresh(self) -> Self:
        rested = replace(super().fresh(), wounds=0, spent=0, dead=False, place="", boosts=())
        return rested.with_uses_back(PERIODS)

    def switched_off(self) -> Self:
        """Without the switches that are on for this once."""
        skills, items, boosts = switched_off(self.skills), switched_off(self.items), switched_off(self.boosts)
        return replace(self, skills=skills, items=items, boosts=boosts)

    def with_uses_back(self, periods: Collection[Period]) -> Self:
        skills, items = with_uses_back(self.skills, periods), with_uses_back(self.items, periods)
        return (
            self
            if skills is self.skills and items is self.items
            else replace(self, skills=skills, items=items)
        )

    def public(self) -> Self:
        """With no initiative, so that a player's view never refuses a wait that the true state allows."""
        wounds = 0 if self.hp else HP_LIMIT
        return replace(super().public(), wounds=wounds, dead=self.dead, place=self.place, base_initiative=0)


_ATTACKS = {
    "melee": Text("近接", "Melee"),
    "shooting": Text("射撃", "Shooting"),
    "magic": Text("魔術", "Magic"),
}


@record("howling.QuickEnemy")
class QuickEnemy:
    """An enemy from the few numbers that a fight needs. What it is given has no name, and goes by its kind."""

    name: str = line(Text("名前", "Name"))
    attack: str = choice(Text("攻撃の種類", "Attacks by"), _ATTACKS)
    hp: int = number(T.hp, 15, low=1, high=HP_LIMIT)
    initiative: int = number(T.initiative, 5)
    dice: int = number(Text("攻撃のダイス", "Attack dice"), 4, high=99)
    power: int = number(T.power, 2)
    dodge: int = number(Text("回避のダイス", "Dodge dice"), 2, high=99)
    defence: int = number(T.defence)

    @property
    def idle_fields(self) -> tuple[str, ...]:
        """Magic counts no power (H16)."""
        return ("power",) if self.attack == "magic" else ()

    def build(self) -> Hero:
        gear: tuple[Gear, ...] = ()
        skills: tuple[Skill, ...] = ()
        if self.attack == "magic":
            skills = (Skill(id="magic", attack="magic"),)
        else:
            gear = (Gear("weapon", kind="melee" if self.attack == "melee" else "shooting", power=self.power),)
        if self.defence or self.dodge != self.dice:
            gear += (Gear("hide", kind="worn", evasion=self.dodge - self.dice, defence=self.defence),)
        return Hero(
            name=self.name,
            side="enemy",
            body=self.dice,
            sense=self.dice,
            intellect=self.dice,
            charm=self.dice,
            max_hp=self.hp,
            base_initiative=self.initiative,
            usual_line="front" if self.attack == "melee" else "rear",
            gear=gear,
            skills=skills,
        )


@per_record
def _usables(hero: Hero) -> dict[str, Skill | Item]:
    return {item.id: item for item in hero.items} | {skill.id: skill for skill in hero.skills}


class _Kit(NamedTuple):
    """What follows from a character's skills, items and boosts."""

    skills: tuple[Skill, ...]
    items: tuple[Item, ...]
    boosts: tuple[Carried, ...]
    terms: tuple[Term, ...]
    of_hp: tuple[Term, ...]
    of_initiative: tuple[Term, ...]
    by_moment: Mapping[str, tuple[Skill | Item, ...]]


_latest_kits: dict[str, _Kit] = {}
"""By the character's id. A forecast asks at every step, and `per_record` would forget at every wound."""


def _kit(hero: Hero) -> _Kit:
    kit = _latest_kits.get(hero.id)
    if kit and kit.skills is hero.skills and kit.items is hero.items and kit.boosts is hero.boosts:
        return kit
    by_moment: dict[str, tuple[Skill | Item, ...]] = {}
    for usable in hero.usables:
        by_moment[usable.moment] = (*by_moment.get(usable.moment, ()), usable)
    held = [each for each in by_moment.get("passive", ()) if isinstance(each, Skill) or each.count]
    terms = (
        *[term for usable in held for term in _standing(usable)],
        *[term for at, boost in enumerate(hero.boosts) for term in terms_of(boost, ("boosts", at))],
    )
    of_hp, of_initiative = (
        tuple([term for term in terms if term.clause.stat == stat and term.clause.is_for_bearer])
        for stat in OF_SHEETS
    )
    kit = _latest_kits[hero.id] = _Kit(
        hero.skills, hero.items, hero.boosts, terms, of_hp, of_initiative, by_moment
    )
    return kit


def path_of(usable: Skill | Item) -> tuple[str, str]:
    return "skills" if isinstance(usable, Skill) else "items", usable.id


@per_record
def terms_in(usable: Skill | Item) -> tuple[Term, ...]:
    """With their paths from its owner."""
    return terms_of(usable, path_of(usable))


@per_record
def _standing(usable: Skill | Item) -> tuple[Term, ...]:
    is_spent = usable.uses_left == 0
    return tuple([term for term in terms_in(usable) if not (is_spent and term.clause.takes_a_tap)])


def open_offers(hero: Hero, terms: Iterable[Term]) -> list[Term]:
    """The switches among these that would count now, if they were on."""
    return [term for term in offers(terms) if term.clause.is_open(hero)]
