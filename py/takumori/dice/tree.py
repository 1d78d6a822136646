"""The tree of an expression. Rolling walks it here, and `weights` walks it for the odds."""

import operator
from collections.abc import Callable
from typing import NamedTuple, TypeAlias

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice.result import DiceRow, listed
from takumori.dice.sources import Dice

D66 = 66
"""As a number of sides: two d6, read as tens and units."""

DIVISION_BY_ZERO = Text("0で割ることはできません。", "Cannot divide by zero.")

Expression: TypeAlias = "int | Throw | Negated | Brackets | Chain"
PoolDice: TypeAlias = tuple[tuple[int, int], ...]
"""The count and sides of each kind of die in a pool."""


class Throw(NamedTuple):
    """`5D10KH3`. `select` is KH, KL, DH, DL or empty."""

    number: int
    sides: int
    select: str = ""
    selected: int = 0

    def __str__(self) -> str:
        return f"{self.number}D{self.sides}{self.select}{self.selected if self.select else ''}"

    @property
    def kept(self) -> int:
        if not self.select:
            return self.number
        selected = min(self.selected, self.number)
        return selected if self.select[0] == "K" else self.number - selected

    @property
    def keeps_highest(self) -> bool:
        return self.select in ("KH", "DL")

    def roll(self, dice: Dice) -> DiceRow:
        if self.sides == D66:
            digits = dice.roll(2 * self.number, 6)
            faces = tuple(10 * tens + units for tens, units in zip(digits[::2], digits[1::2], strict=True))
        else:
            faces = dice.roll(self.number, self.sides)
        if not self.select:
            return DiceRow(self.sides, faces)
        first = self.number - self.kept if self.keeps_highest else 0
        return DiceRow(self.sides, tuple(sorted(faces)), tuple(range(first, first + self.kept)))


class Negated(NamedTuple):
    operand: Expression
    signs: int = 1

    def __str__(self) -> str:
        return f"{'-' * self.signs}{self.operand}"


class Brackets(NamedTuple):
    inside: Expression

    def __str__(self) -> str:
        return f"({self.inside})"


class Operation(NamedTuple):
    symbol: str
    operand: Expression
    rounding: str = ""
    """After a division: U or C up, R to the nearest, F or nothing down."""

    @property
    def operation(self) -> Callable[[int, int], int]:
        return _OPERATIONS[self.symbol + self.rounding]


class Chain(NamedTuple):
    """Operations of one precedence, left to right. Flat, so that a long sum needs no deep recursion."""

    first: Expression
    steps: tuple[Operation, ...]

    def __str__(self) -> str:
        return str(self.first) + "".join(f"{s.symbol}{s.operand}{s.rounding}" for s in self.steps)


def _divide_up(dividend: int, divisor: int) -> int:
    return -(-dividend // divisor)


def _divide_to_nearest(dividend: int, divisor: int) -> int:
    """Halves go away from zero."""
    size = (2 * abs(dividend) + abs(divisor)) // (2 * abs(divisor))
    return size if (dividend < 0) == (divisor < 0) else -size


_OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    "/F": operator.floordiv,
    "/U": _divide_up,
    "/C": _divide_up,
    "/R": _divide_to_nearest,
}


def evaluate(node: Expression, dice: Dice, rows: list[DiceRow]) -> tuple[int, str]:
    """The value, and the working with each throw's faces. The throws are added to `rows`."""
    if isinstance(node, int):
        return node, str(node)
    if isinstance(node, Throw):
        row = node.roll(dice)
        rows.append(row)
        value = sum(row.faces) if row.counted is None else sum(row.faces[i] for i in row.counted)
        return value, f"{value}[{listed(row.faces)}]"
    if isinstance(node, Negated):
        value, working = evaluate(node.operand, dice, rows)
        return -value if node.signs % 2 else value, "-" * node.signs + working
    if isinstance(node, Brackets):
        value, working = evaluate(node.inside, dice, rows)
        return value, f"({working})"
    value, working = evaluate(node.first, dice, rows)
    for step in node.steps:
        right, shown = evaluate(step.operand, dice, rows)
        if step.symbol == "/" and right == 0:
            raise Error(DIVISION_BY_ZERO)
        value = step.operation(value, right)
        working += step.symbol + shown + step.rounding
    return value, working


def bounds(node: Expression) -> tuple[int, int]:
    """The least and the most that it can come to. Unlike odds, these are cheap for any number of dice."""
    if isinstance(node, int):
        return node, node
    if isinstance(node, Throw):
        return node.kept * (11 if node.sides == D66 else 1), node.kept * (
            66 if node.sides == D66 else node.sides
        )
    if isinstance(node, Negated):
        low, high = bounds(node.operand)
        return (-high, -low) if node.signs % 2 else (low, high)
    if isinstance(node, Brackets):
        return bounds(node.inside)
    low, high = bounds(node.first)
    for step in node.steps:
        least, most = bounds(step.operand)
        rights = [n for n in (least, most, -1, 1) if least <= n <= most and (n or step.symbol != "/")]
        if not rights:
            raise Error(DIVISION_BY_ZERO)
        low, *_, high = sorted(step.operation(left, right) for left in (low, high) for right in rights)
    return low, high


_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
    "<>": operator.ne,
}


class Target(NamedTuple):
    """`>=7`."""

    symbol: str
    value: int

    def __str__(self) -> str:
        return f"{self.symbol}{self.value}"

    def met_by(self, total: int) -> bool:
        return _COMPARISONS[self.symbol](total, self.value)
