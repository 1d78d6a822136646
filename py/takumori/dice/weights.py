"""Counting the ways to roll each total of an expression, in integers.

A list of ways is a polynomial, and adding dice multiplies polynomials. Packed side by side into one
long integer (Kronecker substitution), that is a single multiplication, which Python does in C.
"""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from itertools import accumulate
from math import comb
from operator import add, sub
from typing import TypeAlias

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice.budget import Budget
from takumori.dice.spread import Finite
from takumori.dice.tree import D66, Brackets, Negated, Node, Throw

Weights: TypeAlias = Mapping[int, int]

_D66_FACES = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]

_MAY_DIVIDE_BY_ZERO = Text(
    "0で割る出目があるため、確率は出せません。", "Some rolls divide by zero, so there are no odds."
)


def of(tree: Node) -> Finite:
    return Finite(_weigh(tree, Budget()))


def _weigh(node: Node, budget: Budget) -> Weights:
    if isinstance(node, int):
        return {node: 1}
    if isinstance(node, Throw):
        return _throw(node, budget)
    if isinstance(node, Brackets):
        return _weigh(node.inside, budget)
    if isinstance(node, Negated):
        weights = _weigh(node.operand, budget)
        return _negated(weights, budget) if node.signs % 2 else weights
    weights = _weigh(node.first, budget)
    for step in node.steps:
        right = _weigh(step.operand, budget)
        if step.symbol in "+-":
            weights = added(weights, right if step.symbol == "+" else _negated(right, budget), budget)
        elif step.symbol == "/" and 0 in right:
            raise Error(_MAY_DIVIDE_BY_ZERO)
        else:
            weights = _combined(weights, right, step.operation, budget)
    return weights


def _throw(throw: Throw, budget: Budget) -> Weights:
    count, kept = throw.number, throw.kept
    if not kept:
        return {0: 1}
    if kept == count and throw.sides != D66:
        return dice_sum(count, throw.sides, budget)
    if kept == count:
        units = dice_sum(count, 6, budget)
        return added({10 * total: ways for total, ways in units.items()}, units, budget)
    faces = _D66_FACES if throw.sides == D66 else range(1, throw.sides + 1)
    if throw.keeps_highest:
        return _highest(count, faces, kept, budget)
    return _negated(_highest(count, [-face for face in reversed(faces)], kept, budget), budget)


def dice_sum(count: int, sides: int, budget: Budget) -> Weights:
    """The coefficients of ((1 - x^sides) / (1 - x))^count, by the recurrence that its derivative gives."""
    span = count * (sides - 1)
    budget.spend(4 * span + 1, count * sides.bit_length())
    ways = [0] * sides + [1]  # Padded, so that looking back `sides` places needs no test.
    for k in range(span // 2):
        ways.append(
            (
                (k + count) * ways[-1]
                + (k + 1 - sides - count * sides) * ways[k + 1]
                + (span - k + sides) * ways[k]
            )
            // (k + 1)
        )
    half = ways[sides:]
    return dict(enumerate(half + half[: (span + 1) // 2][::-1], count))


def _highest(count: int, faces: Sequence[int], kept: int, budget: Budget) -> Weights:
    """The sum of the highest dice, by cases: the lowest kept face, and how many dice are over it."""
    span, dropped = faces[-1] - faces[0], count - kept
    gaps = span + 1 > len(faces)
    work = len(faces) * (10 + kept * (15 + count // 8) + span * kept * (kept - 1) // (2 if gaps else 7))
    budget.spend(work, count * len(faces).bit_length())
    ways = [0] * (kept * span + 1)
    for lower, face in enumerate(faces):
        runs = _runs([higher - face for higher in faces[lower + 1 :]]) if kept > 1 else []
        case: list[int] = []
        # The ways for `rest` dice to be at most this face, with no more than `dropped` of them under it.
        at_most, all_under = (lower + 1) ** dropped, lower ** (dropped + 1)
        for rest in range(dropped + 1, count + 1):
            at_most = at_most * (lower + 1) - comb(rest - 1, dropped) * all_under
            case = _with_die(case, runs)
            case[0] += comb(count, rest) * at_most
        start = kept * (face - faces[0])
        ways[start : start + len(case)] = map(add, ways[start : start + len(case)], case)
    return {total: each for total, each in enumerate(ways, kept * faces[0]) if each}


def _runs(faces: list[int]) -> list[tuple[int, int]]:
    """Rising faces as the first and last of each unbroken run. Only D66 has more than one."""
    present = set(faces)
    firsts = [face for face in faces if face - 1 not in present]
    return list(zip(firsts, [face for face in faces if face + 1 not in present], strict=True))


def _with_die(ways: list[int], runs: list[tuple[int, int]]) -> list[int]:
    """Add one die. Each run of faces is a sliding window, so its sum is kept as it goes."""
    if not (ways and runs):
        return [0]
    size = len(ways) + runs[-1][1]
    changes = [0] * (size + 1)
    for first, last in runs:
        for start, operation in ((first, add), (last + 1, sub)):
            changes[start : start + len(ways)] = map(operation, changes[start : start + len(ways)], ways)
    return list(accumulate(changes[:size]))


def added(left: Weights, right: Weights, budget: Budget) -> Weights:
    """The sum of two independent totals."""
    spans = [max(weights) - min(weights) + 1 for weights in (left, right)]
    if 2 * sum(spans) > len(left) * len(right):
        return _combined(left, right, add, budget)
    width = (_bits(left) + _bits(right)) // 8 + 1
    budget.spend(4 * sum(spans), 8 * width)
    budget.multiply(8 * width * spans[0], 8 * width * spans[1])
    return _unpacked(_packed(left, width) * _packed(right, width), width, min(left) + min(right))


def _combined(left: Weights, right: Weights, operation: Callable[[int, int], int], budget: Budget) -> Weights:
    pairs = len(left) * len(right)
    budget.multiply(_bits(left), _bits(right), pairs)
    budget.multiply(_total_bits(left), _total_bits(right), pairs)
    budget.spend(pairs, _bits(left) + _bits(right) + _total_bits(left) + _total_bits(right))
    weights: defaultdict[int, int] = defaultdict(int)
    for b, right_ways in right.items():
        for a, left_ways in left.items():
            weights[operation(a, b)] += left_ways * right_ways
    return weights


def _negated(weights: Weights, budget: Budget) -> Weights:
    budget.spend(len(weights))
    return {-total: ways for total, ways in weights.items()}


def _bits(weights: Weights) -> int:
    return sum(weights.values()).bit_length()


def _total_bits(weights: Weights) -> int:
    return max(max(weights), -min(weights)).bit_length()


def _packed(weights: Weights, width: int) -> int:
    totals = range(min(weights), max(weights) + 1)
    return int.from_bytes(b"".join([weights.get(t, 0).to_bytes(width, "little") for t in totals]), "little")


def _unpacked(packed: int, width: int, low: int) -> Weights:
    data = packed.to_bytes(packed.bit_length() // 8 + 1, "little")
    ways = [int.from_bytes(data[start : start + width], "little") for start in range(0, len(data), width)]
    return {total: count for total, count in enumerate(ways, low) if count}


def successes(count: int, hits: int, misses: int, budget: Budget) -> Weights:
    """How many of `count` dice succeed, when each has `hits` ways to and `misses` ways not to."""
    if not (hits and misses):
        return {count if hits else 0: 1}
    size = (hits + misses).bit_length()
    budget.spend(2 * count, count * size)
    budget.multiply(count * size, size, 4 * count)
    ways = [misses**count]
    for k in range(count):
        ways.append(ways[-1] * (hits * (count - k)) // (misses * (k + 1)))
    return dict(enumerate(ways))
