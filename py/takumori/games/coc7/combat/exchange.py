"""Who comes off better in an exchange of blows (N11, N12), and the exact chances of it."""

from collections import Counter
from collections.abc import Mapping
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from takumori.games.coc7.check import Percentile, face_weights
from takumori.games.coc7.combat.model import Move
from takumori.games.coc7.levels import Level

Levels: TypeAlias = Mapping[int, Fraction]
"""The chance of each level."""


class Upshot(IntEnum):
    """In the attacker's order of preference."""

    COUNTERED = -1
    NOTHING = 0
    HIT = 1


class Prospects(NamedTuple):
    hit: Fraction
    countered: Fraction


def upshot(attack: int, move: Move, answer: int) -> Upshot:
    """Of two levels. A tie goes to a dodger, and otherwise to the attacker."""
    if attack >= Level.REGULAR and (attack > answer if move == "dodge" else attack >= answer):
        return Upshot.HIT
    return Upshot.COUNTERED if move != "dodge" and answer >= Level.REGULAR else Upshot.NOTHING


@lru_cache(maxsize=128)
def levels_of(check: Percentile | None) -> Levels:
    """No roll at all is a failure."""
    if check is None:
        return {Level.FAILURE: Fraction(1)}
    ways: Counter[int] = Counter()
    for face, weight in face_weights(check.bonus).items():
        ways[check.level(face)] += weight
    return {level: Fraction(count, ways.total()) for level, count in ways.items()}


def prospects(attack: Levels, move: Move, answer: Levels) -> Prospects:
    chances = dict.fromkeys(Upshot, Fraction(0))
    for first, chance in attack.items():
        for second, other in answer.items():
            chances[upshot(first, move, second)] += chance * other
    return Prospects(chances[Upshot.HIT], chances[Upshot.COUNTERED])
