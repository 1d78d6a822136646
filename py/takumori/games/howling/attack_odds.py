"""The exact odds of an attack, before any reaction or damage-roll skill."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, cast

from takumori.dice.formula import formula_odds
from takumori.dice.spread import Finite
from takumori.games.howling.character import Hero
from takumori.games.howling.check import hits, successes_of
from takumori.games.howling.scenes import dice_in
from takumori.games.howling.settings import Settings
from takumori.games.howling.strikes import (
    DAMAGE_DICE,
    Strike,
    counted_dice,
    defence_parts,
    dodge_parts,
    sum_of,
)


class AttackOdds(NamedTuple):
    hit: Fraction
    damage: Fraction
    """The mean, with a miss as 0."""
    down: Fraction
    """The chance of downing the target, or of killing one who is down."""


def attack_odds(strike: Strike, target: Hero, settings: Settings) -> AttackOdds:
    """Raises `Error` where a formula is too large to work out."""
    guards = defence_parts(target, magic=strike.magic)
    fixed = strike.power + strike.bonus + sum([part.amount for part in guards])
    dodge = dice_in(dodge_parts(target)) if target.standing else None
    formulas = tuple([each.damage for each in strike.extras])
    return _attack_odds(dice_in(strike.pool), dodge, fixed, formulas, max(target.hp, 1), settings)


@lru_cache(maxsize=64)
def _rolled_damage(formulas: tuple[str, ...]) -> Finite:
    return cast(
        Finite, formula_odds(sum_of((DAMAGE_DICE, *formulas))).spread
    )  # A formula has no exploding dice.


@lru_cache(maxsize=1024)
def _hit_ways(dice: int, dodge: int | None, settings: Settings) -> tuple[tuple[tuple[int, int], ...], int]:
    """The ways to hit with each number of dice counted towards damage, and the ways in all."""
    attack, dodges = successes_of(dice), successes_of(dodge or 0)
    ways = []
    for successes, weight in attack.weights.items():
        beaten = sum(
            w for each, w in dodges.weights.items() if dodge is None or hits(successes, each, settings)
        )
        ways.append((counted_dice(dice, successes, settings).amount, weight * beaten))
    return tuple(ways), attack.ways * dodges.ways


@lru_cache(maxsize=8192)
def _attack_odds(
    dice: int, dodge: int | None, fixed: int, formulas: tuple[str, ...], hp: int, settings: Settings
) -> AttackOdds:
    (ways, total), rolled = _hit_ways(dice, dodge, settings), _rolled_damage(formulas)
    damage = down = 0
    for counted, weight in ways:
        for rolled_total, rolled_weight in rolled.weights.items():
            dealt = max(counted + fixed + rolled_total, 0)
            damage += weight * rolled_weight * dealt
            down += weight * rolled_weight * (dealt >= hp)
    hit = Fraction(sum(weight for _, weight in ways), total)
    return AttackOdds(hit, Fraction(damage, total * rolled.ways), Fraction(down, total * rolled.ways))
