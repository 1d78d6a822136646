"""The exact chance of each level of success."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias

from takumori.games.coc7.check import Percentile, face_weights
from takumori.games.coc7.levels import Level

Levels: TypeAlias = Mapping[int, Fraction]


@lru_cache(maxsize=128)
def levels_of(check: Percentile | None) -> Levels:
    """No roll at all is a failure."""
    if check is None:
        return {Level.FAILURE: Fraction(1)}
    ways: Counter[int] = Counter()
    for face, weight in face_weights(check.bonus).items():
        ways[check.level(face)] += weight
    return {level: Fraction(count, ways.total()) for level, count in ways.items()}
