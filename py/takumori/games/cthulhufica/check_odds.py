"""The closed forms of a check's odds.

Follow one die through its rerolls: it scores 10 for each, plus its last face. The pool's natural total
is the highest such score, so it stays under a number just when every die does.
"""

from collections import defaultdict
from fractions import Fraction
from functools import lru_cache
from itertools import count, product
from math import comb
from operator import mul
from typing import TYPE_CHECKING, NamedTuple

from takumori.dice.budget import Budget
from takumori.dice.spread import Finite, Spread

if TYPE_CHECKING:
    from takumori.games.cthulhufica.check import DX

_NEGLIGIBLE = 1e-10


class Totals(NamedTuple):
    """The totals of a pool of at least one die. `critical` is from 2 to 11."""

    dice: int
    critical: int
    modifier: int
    fumbles: bool

    @property
    def low(self) -> int:
        return min(0, self.modifier + 2) if self.fumbles else self.modifier + 1

    @property
    def rerolled(self) -> int:
        """How many of a die's faces roll again."""
        return 11 - self.critical

    def _natural(self, total: int) -> int:
        """The least natural total that makes `total`. A natural 1 is all ones, which may be a fumble."""
        return max(total - self.modifier, 1 + self.fumbles)

    def _one_die(self, natural: int) -> tuple[int, int]:
        """For one die to score `natural` or more: the rerolls, and then the faces that will do."""
        rerolls, face = divmod(natural - 1, 10)
        return rerolls, 11 - min(face + 1, self.critical)

    def one_die_at_least(self, total: int) -> Fraction:
        rerolls, faces = self._one_die(self._natural(total))
        return Fraction(self.rerolled**rerolls * faces, 10 ** (rerolls + 1))

    def bits(self, total: int) -> int:
        """The size of the fraction for `total`."""
        return self.dice * (self._natural(total) // 10 + 1) * 10 // 3

    def at_least(self, total: int) -> Fraction:
        if not self.rerolled:
            total = min(total, max(self.modifier + 11, 1))
        budget, bits = Budget(), self.bits(total)
        budget.multiply(bits, bits)
        budget.reduce(bits if self.fumbles and total <= 0 else bits // self.dice)
        chance = 1 - (1 - self.one_die_at_least(total)) ** self.dice
        return chance + Fraction(1, 10**self.dice) if self.fumbles and total <= 0 else chance

    def tail(self, total: int) -> float:
        rerolls, faces = self._one_die(self._natural(total))
        chance = 1 - (1 - (self.rerolled / 10) ** min(rerolls, 10_000) * faces / 10) ** self.dice
        return chance + 0.1**self.dice if self.fumbles and total <= 0 else chance

    def mean(self) -> Fraction:
        """To about eight decimal places: the exact fraction has thousands of digits and no use."""
        natural, mean = self._replace(modifier=0, fumbles=False), 0.0
        for total in count(1):
            mean += (tail := natural.tail(total))
            if tail < _NEGLIGIBLE:
                break
        lost = Fraction(1 + self.modifier, 10 ** min(self.dice, 20)) if self.fumbles else 0
        return Fraction(mean) + self.modifier - lost


def _totals(check: "DX") -> Totals:
    return Totals(check.dice, min(check.rerolls_from, 11), check.modifier, check.all_ones == "fumble")


def spread_of(check: "DX") -> Spread:
    return _totals(check) if check.dice > 0 else Finite({0: 1})


@lru_cache(maxsize=256)
def prevails_roughly(action: "DX", reaction: "DX", margin: int) -> float:
    """The chance that the action succeeds, and the reaction falls short of its total plus `margin`."""
    ours, theirs = spread_of(action), spread_of(reaction)
    total = max(action.least_success, action.modifier + 1)
    chance, tail = 0.0, ours.tail(total)
    while tail > _NEGLIGIBLE:
        beyond = ours.tail(total + 1)
        chance += (tail - beyond) * (1 - theirs.tail(total + margin))
        total, tail = total + 1, beyond
    return chance


@lru_cache(maxsize=256)
def prevails(action: "DX", reaction: "DX", margin: int) -> Fraction:
    """`prevails_roughly`, exactly: the first totals one by one, and the endless rest as geometric series."""
    if action.dice <= 0 or reaction.dice <= 0:
        return spread_of(action).at_least(action.least_success)
    ours, theirs, budget = _totals(action), _totals(reaction), Budget()
    first = max(action.least_success, action.modifier + 1)
    regular = max(first, action.modifier + 2, reaction.modifier + 2)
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
