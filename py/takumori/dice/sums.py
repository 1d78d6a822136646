"""Commands that add up: `2D6+3>=7`, `D66` and `C(1+2)`."""

import re
from typing import TYPE_CHECKING

from takumori.base.text import Text
from takumori.dice.check import ONE_MORE_DIE, PLUS_ONE, Check, Nudges, result_line, verdict_of
from takumori.dice.grammar import (
    accept_unknown_target,
    read_comparison,
    read_expression,
    read_number,
    value_of,
)
from takumori.dice.result import DiceRow, Roll
from takumori.dice.scanner import Scanner
from takumori.dice.sources import Dice
from takumori.dice.tree import Brackets, Chain, Expression, Operation, Target, Throw, evaluate

if TYPE_CHECKING:
    from fractions import Fraction

    from takumori.dice.odds import Odds

_CALCULATION = re.compile(r"C(\s+(?=\())?")
D66_COMMAND = re.compile(r"D66([ASND]?)(?![!-~])")

_HIGHER_TARGET = Text("目標値+1", "Target +1")
_NO_DICE = Text(
    "ダイスがありません。計算だけなら C(1+2) のように書きます。",
    "There are no dice in this. For arithmetic alone, write C(1+2).",
)


class Sum(Check):
    def __init__(self, tree: Expression, target: Target | None = None, comparison: str = "") -> None:
        self.tree = tree
        self.target = target
        self.comparison = comparison
        """As printed; `>=?` leaves the verdict to the GM."""

    def roll(self, dice: Dice) -> Roll:
        rows: list[DiceRow] = []
        total, working = evaluate(self.tree, dice, rows)
        success = self.target.met_by(total) if self.target else None
        verdict = verdict_of(success)
        tree = self.tree
        plain = isinstance(tree, Throw) and tree.number <= 1 and not tree.select
        text = result_line(
            f"({tree}{self.comparison})", None if plain or not rows else working, total, verdict
        )
        return Roll(text, total, success, rows=tuple(rows), verdict=verdict)

    def odds(self) -> "Odds":
        from takumori.dice import odds, weights

        return odds.against(weights.of(self.tree), self.target)

    def chance(self) -> "Fraction | None":
        return super().chance() if self.target else None

    def nudges(self) -> Nudges:
        if self.target and self.target.symbol in ("<=", "<"):
            return ((_HIGHER_TARGET, Sum(self.tree, self.target._replace(value=self.target.value + 1))),)
        plus_one = PLUS_ONE, Sum(Chain(self.tree, (Operation("+", 1),)), self.target)
        larger = _with_one_more_die(self.tree)
        return ((ONE_MORE_DIE, Sum(larger, self.target)), plus_one) if larger else (plus_one,)


def _with_one_more_die(node: Expression) -> "Expression | None":
    """The tree with one more die in the throw that it starts with, if it starts with one."""
    if isinstance(node, Throw):
        return node._replace(number=node.number + 1)
    if isinstance(node, Brackets):
        return _with_one_more_die(node.inside)
    if isinstance(node, Chain) and (first := _with_one_more_die(node.first)):
        return node._replace(first=first)
    return None


def read_sum(scan: Scanner) -> Sum:
    start = scan.position
    tree = read_expression(scan, dice=True)
    if not scan.throws:
        raise scan.error(_NO_DICE, start)
    symbol = read_comparison(scan)
    if symbol is None:
        return Sum(tree)
    if accept_unknown_target(scan):
        return Sum(tree, None, f"{symbol}?")
    target = Target(symbol, read_number(scan))
    return Sum(tree, target, str(target))


class TensAndUnits(Check):
    """`D66`. `order` is A or S for the lower die first, D for the higher, and N or nothing for as rolled."""

    def __init__(self, order: str) -> None:
        self.order = order

    def _read(self, faces: tuple[int, ...]) -> int:
        tens, units = faces if self.order in ("", "N") else sorted(faces, reverse=self.order == "D")
        return 10 * tens + units

    def roll(self, dice: Dice) -> Roll:
        faces = dice.roll(2, 6)
        total = self._read(faces)
        return Roll(result_line(f"(D66{self.order})", total), total, rows=(DiceRow(6, faces),))

    def odds(self) -> "Odds":
        from takumori.dice import odds

        return odds.of_outcomes((self._read((a, b)), None, 1) for a in range(1, 7) for b in range(1, 7))


class Calculation(Check):
    def __init__(self, tree: Expression) -> None:
        self.tree = tree if isinstance(tree, Brackets) else Brackets(tree)

    def roll(self, dice: Dice) -> Roll:
        total = value_of(self.tree)
        return Roll(result_line(f"c{self.tree}", total), total)

    def odds(self) -> "Odds":
        return Sum(self.tree).odds()


def read_calculation(scan: Scanner) -> Calculation:
    scan.take(_CALCULATION)
    return Calculation(read_expression(scan, dice=False))
