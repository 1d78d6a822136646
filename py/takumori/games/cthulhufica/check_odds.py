"""The closed forms of a check's odds.

Follow one die through its rerolls: it scores 10 for each, plus its last face. The pool's natural total
is the highest such score, so it stays under a number just when every die does.
"""

from fractions import Fraction
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from takumori.dice.budget import Budget
from takumori.dice.spread import Finite, Spread

_NEGLIGIBLE = 1e-10


class Totals(NamedTuple):
    """The totals of a pool. `critical` is from 2 to 11. One that may have no dice goes through `spread_of`."""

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


def spread_of(pool: Totals) -> Spread:
    return pool if pool.dice > 0 else Finite({0: 1})


@lru_cache(maxsize=256)
def prevails_roughly(action: Totals, reaction: Totals, least: int, margin: int) -> float:
    """The chance that the action reaches `least`, and the reaction falls short of its total plus `margin`."""
    ours, theirs = spread_of(action), spread_of(reaction)
    total = max(least, action.modifier + 1)
    chance, tail = 0.0, ours.tail(total)
    while tail > _NEGLIGIBLE:
        beyond = ours.tail(total + 1)
        chance += (tail - beyond) * (1 - theirs.tail(total + margin))
        total, tail = total + 1, beyond
    return chance
