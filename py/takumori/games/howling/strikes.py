"""The numbers of an attack and a dodge (H14 to H16). The roll and the odds both read them here."""

from collections.abc import Iterable
from typing import NamedTuple

from takumori.base.text import Catalog, Param, Text
from takumori.dice.formula import parse_formula
from takumori.engine.events import Contribution
from takumori.engine.statuses import status_parts
from takumori.engine.world import required
from takumori.games.howling.belongings import Boost, Gear, Range, Usable
from takumori.games.howling.character import ABILITIES, Ability, Hero
from takumori.games.howling.character import T as Sheet
from takumori.games.howling.settings import Settings

DAMAGE_DICE = "2D6"
BARE_HANDS = Gear()


class T(Catalog, prefix="howling.strike"):
    bare_hands = Text("素手", "Bare hands")
    melee = Text("近接攻撃", "Melee attack")
    shooting = Text("射撃攻撃", "Shooting attack")
    magic = Text("魔術攻撃", "Magic attack")
    worn = Text("防具", "Armour")
    effect = Text("効果", "Effect")
    failed = Text("失敗したダイス", "Failed dice")
    successful = Text("成功したダイス", "Successful dice")


class Strike(NamedTuple):
    name: Param
    magic: bool
    pool: tuple[Contribution, ...]
    power: int
    extras: tuple[Boost, ...]
    """Those that add a formula to the damage."""
    bonus: int = 0
    """What the GM adds to the damage."""


def name_of(thing: Gear | Boost) -> Param:
    if thing.name:
        return thing.name
    if isinstance(thing, Gear):
        return T.bare_hands if thing is BARE_HANDS else getattr(T, thing.kind)
    return T.magic if isinstance(thing, Usable) and thing.attack == "magic" else T.effect


def sum_of(formulas: Iterable[str]) -> str:
    """Formulas added up into one, written plainly."""
    terms = [parse_formula(each).command for each in formulas if each]
    plain = [term[2:-1] if term.startswith("C(") else term for term in terms]
    return "".join(term if term[0] in "+-" else f"+{term}" for term in plain).removeprefix("+")


def arms_of(hero: Hero) -> list[Gear]:
    """The equipped weapons, and bare hands for one who holds none for melee."""
    weapons = hero.weapons
    return weapons if any(weapon.kind == "melee" for weapon in weapons) else [*weapons, BARE_HANDS]


def _weapon(hero: Hero, weapon_id: str) -> Gear:
    return required(weapon for weapon in arms_of(hero) if weapon.id == weapon_id)


def reach_of(hero: Hero, weapon_id: str, usable: Usable | None) -> Range:
    if usable and usable.attack == "magic":
        return usable.range
    return "near" if _weapon(hero, weapon_id).kind == "melee" else "scene"


def strike_of(hero: Hero, weapon_id: str, usable: Usable | None) -> Strike:
    effects = [*hero.effects, usable] if usable else hero.effects
    bonuses = (
        *[Contribution(name_of(each), each.dice) for each in effects if each.dice],
        *status_parts(hero),
    )
    extras = tuple([each for each in effects if each.damage])
    if usable and usable.attack == "magic":
        pool = (Contribution(ABILITIES["intellect"], hero.intellect), *bonuses)
        return Strike(name_of(usable), True, pool, 0, extras)
    weapon = _weapon(hero, weapon_id)
    pieces = [weapon, *[piece for piece in hero.gear if piece.equipped and piece.kind == "worn"]]
    ability: Ability = "body" if weapon.kind == "melee" else "sense"
    accuracy = Contribution(Sheet.accuracy, sum([piece.accuracy for piece in pieces]))
    return Strike(
        name_of(usable or weapon),
        False,
        (Contribution(ABILITIES[ability], hero.score(ability)), accuracy, *bonuses),
        sum([piece.power for piece in pieces]),
        extras,
    )


def dodge_parts(hero: Hero, reaction: Boost | None = None) -> tuple[Contribution, ...]:
    effects = [*hero.effects, reaction] if reaction else hero.effects
    bonuses = [Contribution(name_of(each), each.dodge) for each in effects if each.dodge]
    return (
        Contribution(ABILITIES["body"], hero.body),
        Contribution(Sheet.evasion, hero.evasion),
        *bonuses,
        *status_parts(hero),
    )


def counted_dice(dice: int, successes: int, settings: Settings) -> Contribution:
    if settings.damage_dice == "failed":
        return Contribution(T.failed, dice - successes)
    return Contribution(T.successful, successes)


def guard_parts(effects: Iterable[Boost], *, magic: bool) -> list[Contribution]:
    return [
        Contribution(name_of(each), -each.defence)
        for each in effects
        if each.defence and (each.wards or not magic)
    ]


def defence_parts(hero: Hero, reaction: Boost | None = None, *, magic: bool) -> list[Contribution]:
    """What is taken off the damage, as negative terms."""
    guards = guard_parts([*hero.effects, reaction] if reaction else hero.effects, magic=magic)
    return guards if magic else [Contribution(Sheet.defence, -hero.defence), *guards]
