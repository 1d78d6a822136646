"""How a total is distributed."""

from bisect import bisect_left
from collections.abc import Mapping
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import Protocol


class Spread(Protocol):
    @property
    def low(self) -> int:
        """No total is lower."""

    def at_least(self, total: int) -> Fraction: ...

    def tail(self, total: int) -> float:
        """`at_least` as a float, for drawing; it may be much cheaper."""

    def mean(self) -> Fraction: ...


class Finite:
    """Finitely many totals, each with the number of equally likely ways to roll it."""

    def __init__(self, weights: Mapping[int, int]) -> None:
        self.weights = weights
        self.ways = sum(weights.values())

    @cached_property
    def totals(self) -> list[int]:
        return sorted(self.weights)

    @cached_property
    def _ways_below(self) -> list[int]:
        return [0, *accumulate(self.weights[total] for total in self.totals)]

    @property
    def low(self) -> int:
        return self.totals[0]

    def _ways_at_least(self, total: int) -> int:
        return self.ways - self._ways_below[bisect_left(self.totals, total)]

    def at_least(self, total: int) -> Fraction:
        return Fraction(self._ways_at_least(total), self.ways)

    def tail(self, total: int) -> float:
        return self._ways_at_least(total) / self.ways

    def mean(self) -> Fraction:
        return Fraction(sum(total * ways for total, ways in self.weights.items()), self.ways)
