"""The odds of dice that are counted, rerolled or exploded."""

from collections import Counter
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import accumulate
from math import lcm
from typing import NamedTuple

from takumori.dice.budget import Budget
from takumori.dice.odds import chance_to_meet
from takumori.dice.pools import Terms
from takumori.dice.spread import Finite, Spread
from takumori.dice.tree import Target
from takumori.dice.weights import Weights, added, successes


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


class Open:
    """The sum of open dice. It has no highest total, but each total's chance is a finite sum.

    Those chances are the power series of the product of every die's stop(z) / (sides - again(z)).
    The series is kept in integers by scaling its k-th term by `scale ** k`.
    """

    def __init__(
        self, dice: Iterable[tuple[int, OpenDie]], modifier: int, budget: Budget | None = None
    ) -> None:
        self._dice = [(count, die) for count, die in dice if count]
        self.low = modifier
        self._budget = budget
        self._scale = lcm(*(die.divisor for _, die in self._dice))
        self._divisor = 1
        self._below: list[int] = []

    def _expand(self, length: int) -> None:
        budget, scale = self._budget or Budget(), self._scale
        bits = (length + sum(count for count, _ in self._dice)) * scale.bit_length()
        budget.reduce(bits)
        for count, die in self._dice:
            terms = min(length, len(die.stop) + len(die.again))
            budget.spend(count * length * (terms + 3))
            budget.multiply(bits // 2, terms * scale.bit_length() // 2, count * length * terms)
        budget.spend(length, bits)
        series, divisor = [1] + [0] * (length - 1), 1
        for count, die in self._dice:
            stop = [(k, faces * scale**k) for k, faces in die.stop.items() if k < length]
            again = [(k, faces * scale**k // die.divisor) for k, faces in die.again.items() if 0 < k < length]
            divisor *= die.divisor**count
            for _ in range(count):
                before, series = series, []
                for n in range(length):
                    ways = 0
                    for k, weight in stop:
                        if k <= n:
                            ways += weight * before[n - k]
                    for k, weight in again:
                        if k <= n:
                            ways += weight * series[n - k]
                    series.append(ways)
        self._divisor = divisor
        self._below = list(accumulate(series, lambda below, ways: below * scale + ways))

    def _ratio(self, total: int) -> tuple[int, int]:
        length = total - self.low
        if length <= 0:
            return 1, 1
        if length > len(self._below):
            self._expand(length + length // 4 + 1)  # A chart asks for one total after another.
        ways = self._divisor * self._scale ** (length - 1)
        return ways - self._below[length - 1], ways

    def at_least(self, total: int) -> Fraction:
        return Fraction(*self._ratio(total))

    def tail(self, total: int) -> float:
        ways, all_ways = self._ratio(total)
        return ways / all_ways

    def mean(self) -> Fraction:
        return sum((count * die.mean for count, die in self._dice), Fraction(self.low))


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


def separate(terms: Terms, target: Target) -> Spread:
    budget = Budget()
    chances = (
        (count, Fraction(sum(map(target.met_by, _faces(sides, budget))), sides)) for count, sides in terms
    )
    return _counted(chances, budget)


def rerolled(terms: Terms, again: Target, target: Target | None) -> Spread:
    budget = Budget()
    dice = []
    for count, sides in terms:
        die: tuple[Counter[int], Counter[int]] = Counter(), Counter()
        for face in _faces(sides, budget):
            die[again.met_by(face)][int(bool(target and target.met_by(face)))] += 1
        dice.append((count, OpenDie(*die)))
    return Open(dice, 0)


def exploding(terms: Terms, threshold: int, modifier: int, target: Target | None) -> Spread:
    budget = Budget()
    dice = []
    for count, sides in terms:
        faces = _faces(sides, budget)
        stop, again = faces[: threshold - 1], faces[threshold - 1 :]
        dice.append((count, OpenDie(dict.fromkeys(stop, 1), dict.fromkeys(again, 1))))
    if target is None:
        return Open(dice, modifier)
    return _counted(
        ((count, chance_to_meet(Open([(1, die)], modifier, budget), target)) for count, die in dice), budget
    )
