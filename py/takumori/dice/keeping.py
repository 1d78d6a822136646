"""Counting the ways to roll each total of a pool's highest dice.

As a polynomial, the answer is a sum of plain throws: n dice of m faces are ((1 - x^m) / (1 - x))^n.
That numerator has only n + 1 terms, and dividing by 1 - x is a running sum, which all the throws share.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate
from math import comb
from operator import add
from typing import NamedTuple

from takumori.dice.budget import Budget


class _Plain(NamedTuple):
    """`ways` times the sum of `dice` dice, each from 0 to `faces` - 1, added to `start`."""

    ways: int
    dice: int
    faces: int
    start: int


def highest(count: int, sides: int, kept: int, budget: Budget) -> dict[int, int]:
    """Works from whichever are fewer, the kept dice or the dropped. At least one must be dropped."""
    size, dropped, bits = kept * (sides - 1) + 1, count - kept, count * sides.bit_length()
    by_kept = kept * (sides * (14 + count // 16 + kept // 4) + size // 6)
    by_dropped = dropped * sides * (28 + count) + count * size // 6
    budget.spend(min(by_kept, by_dropped) + size, bits)
    throws = (_by_lowest_kept if by_kept < by_dropped else _by_highest_dropped)(count, sides, kept)
    return dict(enumerate(_expanded(throws, size), kept))


def cases(count: int, kept: int, lower: int) -> list[int]:
    """The ways for a face with `lower` faces under it to be the lowest kept, by how many dice are over it.

    What those dice show is left for the caller to count.
    """
    dropped, found = count - kept, []
    # The ways for `rest` dice to be at most this face, with no more than `dropped` of them under it.
    at_most, all_under = (lower + 1) ** dropped, lower ** (dropped + 1)
    for rest in range(dropped + 1, count + 1):
        at_most = at_most * (lower + 1) - comb(rest - 1, dropped) * all_under
        found.append(comb(count, rest) * at_most)
    return found[::-1]


def _by_lowest_kept(count: int, sides: int, kept: int) -> Iterator[_Plain]:
    for lower in range(sides):
        for over, ways in enumerate(cases(count, kept, lower)):
            yield _Plain(ways, over, sides - lower - 1, kept * lower + over)


def _by_highest_dropped(count: int, sides: int, kept: int) -> Iterator[_Plain]:
    """A face is the highest dropped when more than `kept` dice reach it, unless that many also pass it."""
    for dice in range(kept + 1, count + 1):
        which, others = comb(count, dice), count - dice
        for lower in range(sides):
            yield _Plain(which * lower**others, dice, sides - lower, kept * lower)
            yield _Plain(-which * (lower + 1) ** others, dice, sides - lower - 1, kept * lower + dice)


def _expanded(throws: Iterable[_Plain], size: int) -> list[int]:
    """The first `size` coefficients of the throws' sum, by Horner's rule in 1 / (1 - x)."""
    by_dice = defaultdict(list)
    for throw in throws:
        if throw.faces or not throw.dice:
            by_dice[throw.dice].append(throw)
    total = [0] * size
    for dice in range(max(by_dice), -1, -1):
        total = list(accumulate(total))
        binomials = [(-1) ** k * comb(dice, k) for k in range(dice + 1)] if dice in by_dice else []
        for ways, _, faces, start in by_dice[dice]:
            terms = slice(start, start + dice * faces + 1, faces or 1)
            total[terms] = map(add, total[terms], map(ways.__mul__, binomials))
    return total
