"""Counts over many trials, and the 95% intervals that follow from them."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Mapping
from math import sqrt
from typing import Literal, NamedTuple, TypeAlias

Z = 1.959964

Facts: TypeAlias = Mapping[Hashable, int]
"""What one trial measured. A bool counts as 0 or 1."""

Likelihood: TypeAlias = Literal["sure", "likely", "remote", "unlikely", "even", "over half", "under half"]
_OUTLOOKS: dict[Likelihood, tuple[float, float]] = {
    "sure": (0.9, 1),
    "likely": (0.6, 1),
    "remote": (0, 0.1),
    "unlikely": (0, 0.4),
    "even": (0.35, 0.65),
    "over half": (0.5, 1),
    "under half": (0, 0.5),
}
"""The stronger word comes first. One of the first five always fits a finished forecast."""


class Estimate(NamedTuple):
    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        return (self.high - self.low) / 2

    @property
    def outlook(self) -> Likelihood | None:
        """A word that is true of a chance anywhere in the interval."""
        return next(
            (word for word, (low, high) in _OUTLOOKS.items() if low <= self.low and self.high <= high), None
        )


def wilson(hits: int, trials: int) -> Estimate:
    """Unlike the normal interval, Wilson's stays honest near 0% and 100%."""
    share, spread = hits / trials, Z * Z / trials
    centre = (share + spread / 2) / (1 + spread)
    half = sqrt(spread * share * (1 - share) + spread * spread / 4) / (1 + spread)
    return Estimate(share, min(share, max(0.0, centre - half)), max(share, min(1.0, centre + half)))


class Counts:
    def __init__(self) -> None:
        self.trials = 0
        self._seen: defaultdict[Hashable, Counter[int]] = defaultdict(Counter)

    def add(self, facts: Facts) -> None:
        self.trials += 1
        for key, value in facts.items():
            self._seen[key][value] += 1

    def values(self, key: Hashable) -> list[int]:
        return sorted(self._seen[key])

    def chance(self, key: Hashable, holds: Callable[[int], bool] = bool) -> Estimate:
        """A trial that did not measure `key` counts against it."""
        return wilson(sum(count for value, count in self._seen[key].items() if holds(value)), self.trials)

    def within(self, key: Hashable, low: int, high: int) -> Estimate:
        return self.chance(key, lambda value: low <= value <= high)

    def mean(self, key: Hashable) -> Estimate:
        """Over the trials that measured `key`."""
        seen = self._seen[key]
        trials = seen.total() or 1
        mean = sum(value * count for value, count in seen.items()) / trials
        variance = sum((value - mean) ** 2 * count for value, count in seen.items()) / max(trials - 1, 1)
        half = Z * sqrt(variance / trials)
        return Estimate(mean, max(mean - half, min(seen, default=0)), min(mean + half, max(seen, default=0)))
