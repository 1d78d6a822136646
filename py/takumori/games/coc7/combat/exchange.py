"""Who comes off better in an exchange of blows (N11, N12), and the exact chances of it."""

from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from takumori.games.coc7.chances import Levels
from takumori.games.coc7.combat.model import Move
from takumori.games.coc7.levels import Level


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


def prospects(attack: Levels, move: Move, answer: Levels) -> Prospects:
    chances = dict.fromkeys(Upshot, Fraction(0))
    for first, chance in attack.items():
        for second, other in answer.items():
            chances[upshot(first, move, second)] += chance * other
    return Prospects(chances[Upshot.HIT], chances[Upshot.COUNTERED])
