"""The numbers of an attack (H14, H16). The roll and the odds both read them here."""

from collections.abc import Collection, Iterable
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from takumori.base.records import replace
from takumori.base.text import Catalog, Param, Text
from takumori.dice.formula import parse_formula
from takumori.effects.carrying import is_for_target, left_by, sameness
from takumori.effects.clauses import AT_ONCE, OF_HITS, Occasion
from takumori.effects.conditions import OUTCOMES
from takumori.effects.entries import Carried
from takumori.effects.terms import Term, counting
from takumori.engine.events import Contribution
from takumori.engine.statuses import status_parts
from takumori.engine.world import required
from takumori.games.howling.belongings import Gear, Item, Range, Skill, Usable
from takumori.games.howling.character import ABILITIES, Ability, Hero, terms_in
from takumori.games.howling.character import T as Sheet
from takumori.games.howling.settings import Settings

Kind: TypeAlias = Literal["melee", "shooting", "magic"]

DAMAGE_DICE = "2D6"
BARE_HANDS = Gear()
DODGE = Occasion(("dodge", "reaction"), ("body",))
_ROLLED_WITH: dict[Kind, Ability] = {"melee": "body", "shooting": "sense", "magic": "intellect"}


class T(Catalog, prefix="howling.strike"):
    bare_hands = Text("素手", "Bare hands")
    weapon = Text("武器攻撃", "Weapon attack")
    melee = Text("近接攻撃", "Melee attack")
    shooting = Text("射撃攻撃", "Shooting attack")
    magic = Text("魔術攻撃", "Magic attack")
    worn = Text("防具", "Armour")
    effect = Text("効果", "Effect")
    failed = Text("失敗したダイス", "Failed dice")
    successful = Text("成功したダイス", "Successful dice")


SKILL_NAMES: dict[str, Param] = {
    "weapon": T.weapon,
    "melee": T.melee,
    "shooting": T.shooting,
    "magic": T.magic,
} | {str(ability): name for ability, name in ABILITIES.items()}
"""What a clause may be limited to. An attack is also a check of its ability, and a dodge one of Body."""
OWN_NAMES: dict[str, Param] = {"armour": Sheet.defence, "dodge": Text("回避", "Dodges")}


class Strike(NamedTuple):
    name: Param
    occasion: Occasion
    pool: tuple[Contribution, ...]
    power: int
    extras: tuple[Term, ...]
    """What is to count once the attack meets its target."""
    counted: tuple[Term, ...]
    """The attacker's terms that it uses."""
    bonus: int = 0
    """What the GM adds to the damage."""

    @property
    def magic(self) -> bool:
        return "magic" in self.occasion.skills


def name_of(thing: Gear | Usable | Carried) -> Param:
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


@cache
def occasion_of(kind: Kind, *, major: bool) -> Occasion:
    return Occasion(
        ("attack", "major") if major else ("attack",),
        (kind, _ROLLED_WITH[kind], *(() if kind == "magic" else ("weapon",))),
    )


def waits(term: Term) -> bool:
    """For a hit, or for damage."""
    return term.clause.when.kind in OUTCOMES


def is_rider(term: Term) -> bool:
    """Whether an attack's extra is something that a hit brings, and no number of the blow."""
    return term.clause.stat in AT_ONCE or term.clause.lingers


def with_use(hero: Hero, usable: Skill | Item | None) -> tuple[Term, ...]:
    """A character's terms while it uses this. What an earlier use left is about to be renewed, so it is left out."""
    if usable is None or not usable.clauses:
        return hero.terms
    own = [term for term in terms_in(usable) if not (term.clause.lingers and waits(term))]
    renewed = {sameness(term) for term in own if term.clause.lingers and term.clause.whose != "target"}
    kept = [term for term in hero.terms if term.path[0] != "boosts" or sameness(term) not in renewed]
    return (*kept, *own)


def dice_for(terms: Iterable[Term], occasion: Occasion, *whose: str) -> list[Term]:
    """On or off. By default, the roller's own."""
    return [
        term
        for term in terms
        if term.clause.stat == "dice"
        and (term.clause.whose in whose if whose else term.clause.is_for_bearer)
        and term.clause.fits(occasion)
        and not waits(term)
    ]


def parts_of(terms: Iterable[Term]) -> list[Contribution]:
    return [Contribution(term.title, term.number) for term in terms]


def unnamed(terms: Iterable[Term], *, when: bool) -> list[Term]:
    """For a roll whose terms are shown to those who may not read the sheet that these are from."""
    return [term._replace(name="") if when else term for term in terms]


def meets(term: Term, *, magic: bool) -> bool:
    """Whether its number is one with which a target meets an attack."""
    clause = term.clause
    if clause.stat == "dice":
        return clause.fits(DODGE) and not waits(term)
    return clause.stat in OF_HITS and (clause.stat == "reduction" or not magic) and clause.when.kind != "hurt"


def attack_terms(hero: Hero, usable: Skill | Item | None, occasion: Occasion) -> list[Term]:
    """The attacker's terms that bear on an attack's numbers, on or off."""
    own, magic = terms_in(usable) if usable else (), "magic" in occasion.skills

    def bears(term: Term) -> bool:
        clause, is_used = term.clause, term in own
        if clause.stat in AT_ONCE:
            return not is_used and waits(term) and clause.whose != "attacker"
        if (
            is_used
            and clause.lingers
            and (clause.lasts == "roll" or is_for_target(term, attack=True, aimed=True))
        ):
            return False  # It is for a later roll.
        if clause.whose == "defender" or (is_used and clause.whose == "target"):
            return meets(term, magic=magic)
        is_late = waits(term) and (clause.stat == "dice" or clause.when.kind == "hurt")
        return term.clause.is_for_bearer and clause.fits(occasion) and not is_late

    return [term for term in with_use(hero, usable) if bears(term)]


def _for_the_blow(term: Term) -> Term:
    """However long its bearer keeps it."""
    clause = term.clause
    if clause.stat == "status" or (clause.lasts == "use" and clause.whose in ("user", "defender")):
        return term
    whose = (
        "user"
        if term.clause.is_for_bearer and clause.stat not in AT_ONCE
        else "defender"
        if clause.whose == "target"
        else clause.whose
    )
    return term._replace(clause=replace(clause, lasts="use", whose=whose))


def left_by_attack(hero: Hero, terms: Collection[Term]) -> tuple[list[Term], list[Term]]:
    """What happens to its user at once, and what waits for it to land."""
    if not terms:
        return [], []
    left = left_by(
        [t for t in terms if not (t.clause.is_instant and t.clause.whose == "attacker")],
        hero,
        attack=True,
        aimed=True,
    )
    later = [term for term in left if term.clause.whose == "target" or waits(term)]
    return [term for term in left if term not in later], later


def hindrances(target: Hero, occasion: Occasion) -> tuple[Term, ...]:
    """What a target's clauses do to the dice of whoever attacks it."""
    terms = target.terms
    return terms and counting(dice_for(terms, occasion, "attacker"), target)


def _own_terms(hero: Hero, usable: Skill | Item | None, occasion: Occasion) -> tuple[tuple[Term, ...], ...]:
    """All that an attack counts, those that are its dice, and its extras."""
    if not (hero.terms or (usable and usable.clauses)):
        return (), (), ()
    counted = counting(attack_terms(hero, usable, occasion), hero)
    dice = dice_for(counted, occasion)
    rest = [_for_the_blow(term) for term in counted if term not in dice]
    _, riders = left_by_attack(hero, [*filter(is_rider, (*rest, *(terms_in(usable) if usable else ())))])
    return counted, tuple(dice), (*[term for term in rest if not is_rider(term)], *riders)


def strike_of(hero: Hero, weapon_id: str, usable: Skill | Item | None, *targets: Hero) -> Strike:
    pieces: list[Gear] = []
    kind: Kind = "magic"
    name = name_of(usable) if usable else ""
    if not (usable and usable.attack == "magic"):
        weapon = _weapon(hero, weapon_id)
        pieces = [weapon, *[piece for piece in hero.gear if piece.equipped and piece.kind == "worn"]]
        kind, name = "melee" if weapon.kind == "melee" else "shooting", name or name_of(weapon)
    occasion, ability = occasion_of(kind, major=not usable or usable.timing == "major"), _ROLLED_WITH[kind]
    counted, dice, extras = _own_terms(hero, usable, occasion)
    # One roll serves every target, and the same effect of several counts once.
    theirs = {
        (term.name, term.clause): unnamed([term], when=hero.is_open and not target.is_open)[0]
        for target in targets
        for term in hindrances(target, occasion)
    }
    pool = (
        Contribution(ABILITIES[ability], hero.score(ability)),
        Contribution(Sheet.accuracy, sum([piece.accuracy for piece in pieces])),
        *parts_of([*dice, *theirs.values()]),
        *status_parts(hero),
    )
    return Strike(name, occasion, pool, sum([piece.power for piece in pieces]), extras, counted)


def counted_dice(dice: int, successes: int, settings: Settings) -> Contribution:
    if settings.damage_dice == "failed":
        return Contribution(T.failed, dice - successes)
    return Contribution(T.successful, successes)
