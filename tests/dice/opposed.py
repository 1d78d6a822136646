"""The exact chance of an opposed DX check, to which the app's floating-point estimate is held."""

from collections import defaultdict
from fractions import Fraction
from itertools import product
from math import comb
from operator import mul

from takumori.dice.budget import Budget
from takumori.games.cthulhufica.check import reaction_target
from takumori.games.cthulhufica.check_odds import Totals, spread_of


def action_chance(action, reaction, settings):
    """Two large pools with different critical values raise `Error`."""
    return prevails(action.totals(), reaction.totals(), action.least_success, reaction_target(0, settings))


def prevails(ours: Totals, theirs: Totals, least: int, margin: int) -> Fraction:
    """`prevails_roughly`, exactly: the first totals one by one, and the endless rest as geometric series."""
    if ours.dice <= 0 or theirs.dice <= 0:
        return spread_of(ours).at_least(least)
    budget, first = Budget(), max(least, ours.modifier + 1)
    regular = max(first, ours.modifier + 2, theirs.modifier + 2)
    bits = ours.bits(regular + 10) + theirs.bits(regular + 10)
    budget.reduce(bits, 8 * (regular - first + 1))
    head = sum(
        (ours.at_least(total) - ours.at_least(total + 1)) * (1 - theirs.at_least(total + margin))
        for total in range(first, regular)
    )
    return head + _endless_rest(ours, theirs, regular, margin, budget)


def _endless_rest(ours: Totals, theirs: Totals, start: int, margin: int, budget: Budget) -> Fraction:
    """Ten totals further on, one die's tail shrinks by its chance to reroll, p or q.

    Expanding each pool's (1 - tail) ** dice by the binomial theorem leaves terms that shrink by p**i * q**j.
    """
    pairs = ours.dice * (theirs.dice + 1)
    budget.multiply(ours.bits(start + 10), theirs.bits(start + 10), 10 * pairs)
    budget.spend(20 * pairs)
    whole = 10 ** (ours.dice + theirs.dice)
    alike: defaultdict[int, list[tuple[int, int]]] = defaultdict(list)
    for i, j in product(range(1, ours.dice + 1), range(theirs.dice + 1)):
        alike[ours.rerolled**i * theirs.rerolled**j * whole // 10 ** (i + j)].append((i, j))
    budget.reduce(len(alike) * whole.bit_length() // 2, 3)
    under, our_ways = _expanded(ours, range(start, start + 11))
    exactly = [[row[k + 1] - row[k] for k in range(10)] for row in under]
    short, their_ways = _expanded(theirs, range(start + margin, start + margin + 10))
    series = (
        Fraction(whole * sum(sum(map(mul, exactly[i], short[j])) for i, j in terms), whole - ratio)
        for ratio, terms in alike.items()
    )
    return sum(series, Fraction()) / (our_ways * their_ways)


def _expanded(pool: Totals, totals: range) -> tuple[list[list[int]], int]:
    """The binomial terms of the chance to stay under each total, and their common denominator."""
    scale = 10 ** ((totals[-1] - pool.modifier) // 10 + 1)
    tails = [int(pool.one_die_at_least(total) * scale) for total in totals]
    n = pool.dice
    return [[comb(n, i) * (-tail) ** i * scale ** (n - i) for tail in tails] for i in range(n + 1)], scale**n
