"""Counting the ways to roll each total of an expression, in integers.

A list of ways is a polynomial, and adding dice multiplies polynomials. Packed side by side into one
long integer (Kronecker substitution), that is a single multiplication, which Python does in C.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from operator import add
from typing import TypeAlias

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice import keeping
from takumori.dice.budget import Budget
from takumori.dice.spread import Finite
from takumori.dice.tree import D66, Brackets, Expression, Negated, Operation, Throw

Weights: TypeAlias = Mapping[int, int]

_D66_FACES = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]

_MAY_DIVIDE_BY_ZERO = Text(
    "0で割る出目があるため、確率は出せません。", "Some rolls divide by zero, so there are no odds."
)


def of(tree: Expression) -> Finite:
    return Finite(_weigh(tree, Budget()))


def _weigh(node: Expression, budget: Budget) -> Weights:
    if isinstance(node, int):
        return {node: 1}
    if isinstance(node, Throw):
        return _throw(node, budget)
    if isinstance(node, Brackets):
        return _weigh(node.inside, budget)
    if isinstance(node, Negated):
        weights = _weigh(node.operand, budget)
        return _negated(weights, budget) if node.signs % 2 else weights
    if node.steps[0].symbol in "+-":
        return _sum((Operation("+", node.first), *node.steps), budget)
    weights = _weigh(node.first, budget)
    for step in node.steps:
        right = _weigh(step.operand, budget)
        if step.symbol == "/" and 0 in right:
            raise Error(_MAY_DIVIDE_BY_ZERO)
        weights = _combined(weights, right, step.operation, budget)
    return weights


def _sum(terms: tuple[Operation, ...], budget: Budget) -> Weights:
    """Like dice are weighed as one throw, which is far cheaper. Taking away a d6 is adding a d6 less 7."""
    constant, counts, parts = 0, Counter[int](), []
    for symbol, term, _ in terms:
        if isinstance(term, int):
            constant += term if symbol == "+" else -term
        elif isinstance(term, Throw) and term.kept == term.number and term.sides != D66:
            counts[term.sides] += term.number
            constant -= term.number * (term.sides + 1) if symbol == "-" else 0
        else:
            weights = _weigh(term, budget)
            parts.append(weights if symbol == "+" else _negated(weights, budget))
    parts += [dice_sum(count, sides, budget) for sides, count in counts.items()]
    weights = parts.pop() if parts else {0: 1}
    for part in parts:
        weights = added(weights, part, budget)
    budget.spend(len(weights) // 4)
    return {total + constant: ways for total, ways in weights.items()} if constant else weights


def _throw(throw: Throw, budget: Budget) -> Weights:
    count, kept = throw.number, throw.kept
    if not kept:
        return {0: 1}
    if kept == count and throw.sides != D66:
        return dice_sum(count, throw.sides, budget)
    if kept == count:
        units = dice_sum(count, 6, budget)
        return added({10 * total: ways for total, ways in units.items()}, units, budget)
    if throw.sides == D66:
        highest, ends = _highest_d66(count, kept, budget), _D66_FACES[0] + _D66_FACES[-1]
    else:
        highest, ends = keeping.highest(count, throw.sides, kept, budget), 1 + throw.sides
    # A die is symmetrical, so the lowest dice mirror the highest.
    return highest if throw.keeps_highest else {kept * ends - total: ways for total, ways in highest.items()}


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


def _highest_d66(count: int, kept: int, budget: Budget) -> Weights:
    """By the lowest kept face, as packed polynomials, since these faces have gaps between them."""
    width = count * 6 // 8 + 1
    die_bits = 8 * width * (_D66_FACES[-1] - _D66_FACES[0])
    budget.spend(len(_D66_FACES) * kept * (10 + count // 32), 8 * width)
    budget.multiply(die_bits * (kept - 1) // 4, die_bits // 2, len(_D66_FACES) * kept)
    packed = 0
    for lower, face in enumerate(_D66_FACES):
        die, case = sum(1 << 8 * width * (higher - face) for higher in _D66_FACES[lower + 1 :]), 0
        for ways in reversed(keeping.cases(count, kept, lower)):
            case = case * die + ways
        packed += case << 8 * width * kept * face
    return _unpacked(packed, width, 0)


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
