"""What a character could attack with, and whom an attack or a skill could be aimed at."""

from collections.abc import Iterable
from typing import TypeVar

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.effects.terms import Term
from takumori.games.howling.actions import Move
from takumori.games.howling.attack_odds import AttackOdds, attack_odds
from takumori.games.howling.attacks import Attack, attacks_of, means_of
from takumori.games.howling.character import Hero, open_offers, terms_in
from takumori.games.howling.skills import Use
from takumori.games.howling.state import State
from takumori.games.howling.strikes import attack_terms, dice_for
from takumori.games.howling.timing import cost_refusal

Aimed = TypeVar("Aimed", Attack, Use)


def ways_of(hero: Hero, timing: str) -> list[Attack]:
    """Each means of attack, with no target yet. Bare hands come last."""
    ways = [Attack(hero.id, (), weapon, usable) for weapon, usable in means_of(hero, timing)]
    return sorted(ways, key=lambda way: not any(way.means))


def price_refusal(hero: Hero, way: Attack) -> Text | None:
    return cost_refusal(hero, hero.usable(way.usable)) if way.usable else None


def likely_way(state: State, hero: Hero, timing: str, usable: str, last: tuple[str, ...]) -> Attack:
    """The means used `last`, or else one that reaches. Bare hands are never chosen for their reach."""
    ways = [way for way in ways_of(hero, timing) if usable in ("", way.usable)]
    armed = [way for way in ways if any(way.means)] or ways
    likely = [*(way for way in ways if way.means == last), *armed]
    legal = {attack.means for attack in attacks_of(state, hero, timing) if not attack.refusal(state)}
    return next((way for way in likely if way.means in legal), likely[0])


def opponents(state: State, hero: Hero, *, own_side: bool = False) -> list[Hero]:
    """Foes first, and of each side those who stand in front."""
    others = [c for c in state.characters if c.id != hero.id and state.fighting(c.id)]
    return sorted(
        (c for c in others if own_side or c.is_enemy != hero.is_enemy),
        key=lambda c: (c.is_enemy == hero.is_enemy, not c.standing, c.place != "front"),
    )


def at(way: Aimed, *targets: str) -> Aimed:
    return replace(way, targets=targets)


def reached(state: State, way: Aimed, others: Iterable[Hero]) -> list[str]:
    return [c.id for c in others if not at(way, c.id).refusal(state)]


def usual_targets(state: State, way: Aimed) -> list[str]:
    """Of one for several: the foes who stand within an attack's reach, or the friends within a skill's."""
    hero = state.get(way.who)
    if isinstance(way, Attack):
        return reached(state, way, (c for c in opponents(state, hero) if c.standing))
    return reached(state, way, (c for c in state.characters if c.is_enemy == hero.is_enemy))


def advance_for(state: State, way: Attack, others: Iterable[Hero]) -> Move | None:
    """The minor action that is needed before the attack can reach any of them."""
    move = Move(way.who, "minor")
    stranded = state.get(way.who).place == "rear" and not reached(state, way, others)
    return move if stranded and not move.refusal(state) else None


def odds_of(state: State, attack: Attack, target: Hero) -> AttackOdds | None:
    """None for a veiled sheet, whose numbers the odds would betray, or for too many dice to work out."""
    try:
        return None if target.veiled else attack_odds(attack.strike(state), target, state.settings)
    except Error:
        return None


def offers_for(state: State, way: Attack, others: Iterable[Hero]) -> list[tuple[Hero, list[Term]]]:
    """The switches that could change an attack: the attacker's, and those with which targets would hinder it."""
    hero, occasion = state.get(way.who), way.strike(state).occasion
    usable = hero.usable(way.usable) if way.usable else None
    used = [
        term for term in (terms_in(usable) if usable else ()) if usable and usable.has_use_for(term.clause)
    ]
    own = dict.fromkeys((*used, *attack_terms(hero, usable, occasion)))
    found = [(hero, list(own)), *[(other, dice_for(other.terms, occasion, "attacker")) for other in others]]
    return [(who, open_offers(who, terms)) for who, terms in found]
