"""The exact odds of an attack, before any reaction or damage-roll skill."""

from collections import Counter
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, cast

from takumori.dice.formula import formula_odds
from takumori.dice.spread import Finite
from takumori.effects.formulas import with_total
from takumori.effects.terms import counting
from takumori.games.howling.blows import added_damage, defending_terms, dodge_parts, guards, sign_of
from takumori.games.howling.character import Hero
from takumori.games.howling.check import hits, successes_of
from takumori.games.howling.scenes import dice_in
from takumori.games.howling.settings import Settings
from takumori.games.howling.strikes import DAMAGE_DICE, Strike, counted_dice, sum_of


class AttackOdds(NamedTuple):
    hit: Fraction
    damage: Fraction
    """The mean, with a miss as 0, and with any HP that a hit makes the target lose."""
    down: Fraction
    """The chance of downing the target, or of killing one who is down."""


def attack_odds(strike: Strike, target: Hero, settings: Settings) -> AttackOdds:
    """Raises `Error` where a formula is too large to work out."""
    own = counting(defending_terms(target, None, strike.occasion), target)
    dodge = dice_in(dodge_parts(target, own, strike.extras)) if target.standing else None
    mine, theirs = guards(target, own, strike.extras)
    formulas = tuple([
        term.formula if sign_of(term) > 0 else f"0-({term.formula})"
        for term in (*mine, *theirs, *added_damage(strike.extras))
        if term.formula
    ])  # fmt: skip
    losses = tuple([
        (term.formula, term.clause.when.kind == "hurt")
        for term in strike.extras
        if term.clause.stat == "hp_loss" and term.clause.is_instant and not term.clause.is_for_bearer and target.hp and term.formula
    ])  # fmt: skip
    fixed = strike.power + strike.bonus - (0 if strike.magic else target.defence)
    return _attack_odds(dice_in(strike.pool), dodge, fixed, formulas, losses, max(target.hp, 1), settings)


@lru_cache(maxsize=256)
def _rolled(formulas: tuple[str, ...], successes: int) -> Finite:
    return _spread(sum_of([with_total(each, successes) for each in formulas]) or "0")


@lru_cache(maxsize=64)
def _spread(formula: str) -> Finite:
    return cast(Finite, formula_odds(formula).spread)  # A formula has no exploding dice.


@lru_cache(maxsize=1024)
def _hit_ways(dice: int, dodge: int | None, settings: Settings) -> tuple[tuple[tuple[int, int], ...], int]:
    """The ways to hit with each number of successes, and the ways in all."""
    attack, dodges = successes_of(dice), successes_of(dodge or 0)
    ways = []
    for successes, weight in attack.weights.items():
        beaten = sum(
            w for each, w in dodges.weights.items() if dodge is None or hits(successes, each, settings)
        )
        ways.append((successes, weight * beaten))
    return tuple(ways), attack.ways * dodges.ways


@lru_cache(maxsize=8192)
def _attack_odds(
    dice: int,
    dodge: int | None,
    fixed: int,
    formulas: tuple[str, ...],
    losses: tuple[tuple[str, bool], ...],
    hp: int,
    settings: Settings,
) -> AttackOdds:
    """Each of `losses` says whether it waits for damage."""
    ways, total = _hit_ways(dice, dodge, settings)
    lost = [
        _rolled(tuple([loss for loss, waits in losses if hurt or not waits]), 0) for hurt in (False, True)
    ]
    # Whole numbers until the end, since fractions are slow: keyed by the ways that each sum is out of.
    damage, down = Counter[int](), Counter[int]()
    for successes, weight in ways:
        rolled = _rolled((DAMAGE_DICE, *formulas), successes)
        base = counted_dice(dice, successes, settings).amount + fixed
        for rolled_total, rolled_weight in rolled.weights.items():
            dealt = max(base + rolled_total, 0)
            loss = lost[dealt > 0]
            out_of = total * rolled.ways * loss.ways
            for more, loss_weight in loss.weights.items():
                taken, share = dealt + max(more, 0), weight * rolled_weight * loss_weight
                damage[out_of] += share * taken
                down[out_of] += share * (taken >= hp)
    mean, downing = (sum([Fraction(n, of) for of, n in each.items()], Fraction()) for each in (damage, down))
    return AttackOdds(Fraction(sum(weight for _, weight in ways), total), mean, downing)
