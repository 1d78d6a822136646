"""The odds of dice that are counted, rerolled or exploded."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction
from functools import cached_property
from itertools import product
from math import lcm, prod
from typing import NamedTuple, TypeAlias

from takumori.dice.budget import Budget
from takumori.dice.odds import chance_to_meet
from takumori.dice.spread import Finite, Spread
from takumori.dice.tree import PoolDice, Target
from takumori.dice.weights import Weights, added, successes

Polynomial: TypeAlias = dict[int, int]
"""Coefficients by power."""


class OpenDie(NamedTuple):
    """A die that may roll again: how many faces score each amount and stop, or score it and go on."""

    stop: Mapping[int, int]
    again: Mapping[int, int]

    @property
    def divisor(self) -> int:
        """A face that scores nothing and rolls again might as well not be there."""
        return sum(self.stop.values()) + sum(faces for score, faces in self.again.items() if score)

    @property
    def mean(self) -> Fraction:
        scored = sum(score * faces for kind in self for score, faces in kind.items())
        return Fraction(scored, sum(self.stop.values()))


class OpenSum:
    """The sum of open dice. It has no highest total, but each total's chance is a finite sum.

    Those chances are the power series P of the product of every die's stop(z) / (sides - again(z)).
    The logarithmic derivative zP'/P is a ratio of polynomials, which gives each term from the last few.
    The k-th term is scaled by `scale ** k` to keep it an integer.
    """

    def __init__(
        self, dice: Iterable[tuple[int, OpenDie]], modifier: int, budget: Budget | None = None
    ) -> None:
        self._dice = [(count, die) for count, die in dice if count]
        self._modifier = modifier
        self._budget = budget
        self.low = modifier + sum(count * min(die.stop) for count, die in self._dice)
        (budget or Budget()).reduce(sum(count * die.divisor.bit_length() for count, die in self._dice))
        self._scale = lcm(*(die.divisor for _, die in self._dice))
        self._divisor = prod(die.divisor**count for count, die in self._dice)
        self._series = [prod(die.stop[min(die.stop)] ** count for count, die in self._dice)]
        self._below = self._series.copy()

    @cached_property
    def _derivative(self) -> tuple[Polynomial, Polynomial]:
        budget = self._budget or Budget()
        top: Polynomial = {}
        bottom: Polynomial = {0: 1}
        for count, die in self._dice:
            least = min(die.stop)
            stop = {score - least: faces for score, faces in die.stop.items()}
            again = {score: -faces for score, faces in die.again.items()} | {0: die.divisor}
            both = _sum_of_products(budget, (stop, again))
            own = _sum_of_products(budget, (_slope(stop, count), again), (stop, _slope(again, -count)))
            top = _sum_of_products(budget, (top, both), (bottom, own))
            bottom = _sum_of_products(budget, (bottom, both))
        return top, bottom

    def _extend(self, length: int) -> None:
        budget, scale, series = self._budget or Budget(), self._scale, self._series
        top, bottom = self._derivative
        lags = sorted(k for k in top.keys() | bottom.keys() if 0 < k < length)
        bits = length * scale.bit_length() + self._divisor.bit_length()
        budget.reduce(bits)
        budget.multiply(bits // 2, (max(lags, default=0) + 4) * scale.bit_length(), length * (len(lags) + 2))
        budget.spend(length * (len(lags) + 4))
        terms = [(k, top.get(k, 0) * scale**k, bottom.get(k, 0) * scale**k) for k in lags]
        for n in range(len(series), length):
            ways = sum((b - a * (n - k)) * series[n - k] for k, b, a in terms if k <= n)
            series.append(ways // (bottom[0] * n))
            self._below.append(self._below[-1] * scale + series[-1])

    def _ratio(self, total: int) -> tuple[int, int]:
        length = total - self.low
        if length <= 0:
            return 1, 1
        if length > len(self._below):
            self._extend(length)
        ways = self._divisor * self._scale ** (length - 1)
        return ways - self._below[length - 1], ways

    def at_least(self, total: int) -> Fraction:
        return Fraction(*self._ratio(total))

    def tail(self, total: int) -> float:
        ways, all_ways = self._ratio(total)
        return ways / all_ways

    def mean(self) -> Fraction:
        return sum((count * die.mean for count, die in self._dice), Fraction(self._modifier))


def _slope(polynomial: Polynomial, factor: int) -> Polynomial:
    return {power: factor * power * coefficient for power, coefficient in polynomial.items()}


def _sum_of_products(budget: Budget, *pairs: tuple[Polynomial, Polynomial]) -> Polynomial:
    result: defaultdict[int, int] = defaultdict(int)
    for left, right in pairs:
        budget.spend(5 * len(left) * len(right))
        for (i, a), (j, b) in product(left.items(), right.items()):
            result[i + j] += a * b
    return result


def _counted(chances: Iterable[tuple[int, Fraction]], budget: Budget) -> Finite:
    weights: Weights = {0: 1}
    for count, chance in chances:
        hits, ways = chance.as_integer_ratio()
        weights = added(weights, successes(count, hits, ways - hits, budget), budget)
    spread = Finite(weights)
    budget.reduce(spread.ways.bit_length())
    return spread


def _faces(sides: int, budget: Budget) -> range:
    budget.spend(4 * sides)
    return range(1, sides + 1)


def separate(terms: PoolDice, target: Target) -> Spread:
    budget = Budget()
    chances = (
        (count, Fraction(sum(map(target.met_by, _faces(sides, budget))), sides)) for count, sides in terms
    )
    return _counted(chances, budget)


def rerolled(terms: PoolDice, again: Target, target: Target | None) -> Spread:
    budget = Budget()
    dice = []
    for count, sides in terms:
        die: tuple[Counter[int], Counter[int]] = Counter(), Counter()
        for face in _faces(sides, budget):
            die[again.met_by(face)][int(bool(target and target.met_by(face)))] += 1
        dice.append((count, OpenDie(*die)))
    return OpenSum(dice, 0)


def exploding(terms: PoolDice, threshold: int, modifier: int, target: Target | None) -> Spread:
    budget = Budget()
    dice = []
    for count, sides in terms:
        faces = _faces(sides, budget)
        stop, again = faces[: threshold - 1], faces[threshold - 1 :]
        dice.append((count, OpenDie(dict.fromkeys(stop, 1), dict.fromkeys(again, 1))))
    if target is None:
        return OpenSum(dice, modifier)
    return _counted(
        ((count, chance_to_meet(OpenSum([(1, die)], modifier, budget), target)) for count, die in dice),
        budget,
    )
