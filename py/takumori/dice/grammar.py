"""The grammar of expressions, from which every command's reader is built.

    sum     = product {("+" | "-") product}
    product = signed {"*" signed | "/" signed [U | C | R | F]}
    signed  = {"+" | "-"} (throw | atom)
    throw   = [atom] D [atom] [(KH | KL | DH | DL) [atom] | MAX | MIN]
    atom    = digits | "(" sum ")"

It is written by hand because a parser library takes longer to import than all of this package.
"""

import re

from takumori.base.text import Text
from takumori.dice.check import MAX_DICE, TOO_MANY_DICE
from takumori.dice.scanner import Scanner
from takumori.dice.sources import TypedDice
from takumori.dice.tree import (
    D66,
    DIVISION_BY_ZERO,
    Brackets,
    Chain,
    Expression,
    Negated,
    Operation,
    Target,
    Throw,
    evaluate,
)

MAX_SIDES = 10_000
MAX_DEPTH = 50

_DIGITS = re.compile(r"[0-9]+")
_SIGNS = re.compile(r"[-+\s]*")
_ATOM = re.compile(r"[0-9]|\([-+(\s]*[0-9D]")
_OPERAND = re.compile(r"[-+(\s]*(D?[0-9(]|[{?]|$)")
_ADDITION = re.compile(r"(\s*)([-+])")
_MULTIPLICATION = re.compile(r"(\s*)([*/])")
_COMPARISON = re.compile(r"(\s*)([<>]\s*=|=[<>=!]|<>|!=|[<>=≥≤≠])")
_AT_SIGN = re.compile(r"(\s*)(@)")
_UNKNOWN_TARGET = re.compile(r"\s*\?")
_ROUNDING = re.compile(r"[UCRF]")
_SELECTION = re.compile(r"(?:\s+(?=[KD][HL][0-9]))?([KD][HL]|MAX|MIN)")
_DIE = re.compile(r"D[0-9(]")
_SPELLINGS = {"=>": ">=", "≥": ">=", "=<": "<=", "≤": "<=", "==": "=", "!=": "<>", "=!": "<>", "≠": "<>"}

_NEEDS_NUMBER = Text("ここには数が必要です。", "Expected a number here.")
_NEEDS_OPERAND = Text("ここには数かダイスが必要です。", "Expected a number or dice here.")
_NO_DICE_HERE = Text("ここにはダイスを使えません。数にしてください。", "Dice cannot go here; use a number.")
_NEGATIVE = Text("個数をマイナスにはできません。", "The number of dice cannot be negative.")
_BAD_SIDES = Text("ダイスの面数は1から{limit}までです。", "A die has from 1 to {limit} sides.")
_TOO_DEEP = Text("かっこの入れ子は{limit}段までです。", "Brackets can nest {limit} deep.")
_BARE_D66 = Text("式の中では1D66と書いてください。", "In an expression, write 1D66.")
_WRONG_COMPARISON = Text("このコマンドで使える比較は{allowed}です。", "This command compares with {allowed}.")


def value_of(node: Expression) -> int:
    """The value of a tree without dice."""
    return node if isinstance(node, int) else evaluate(node, TypedDice(()), [])[0]


def read_expression(scan: Scanner, *, dice: bool) -> Expression:
    """With `dice`, signs are tidied as BCDice prints a sum: `2D6+-1` becomes `2D6-1`."""
    return _read_terms(scan, _read_product(scan, dice), dice)


def read_number(scan: Scanner) -> int:
    """Arithmetic without dice."""
    return value_of(read_expression(scan, dice=False))


def read_modifier(scan: Scanner) -> int:
    """`+2-1`, or 0 where there is none."""
    return value_of(_read_terms(scan, 0, dice=False))


def read_atom(scan: Scanner) -> int:
    """Digits or bracketed arithmetic."""
    return value_of(_read_atom(scan, dice=False))


def read_optional_atom(scan: Scanner) -> int | None:
    return read_atom(scan) if scan.peek(_ATOM) else None


def read_signed_atom(scan: Scanner) -> int:
    return value_of(_read_signed(scan, dice=False))


def read_pool(scan: Scanner) -> int:
    """The dice of a game's check, where a pool of less than none is the rules' business."""
    start = scan.position
    count = read_signed_atom(scan)
    note_dice(scan, max(count, 0), start)
    return count


def note_dice(scan: Scanner, count: int, position: int) -> None:
    if not 0 <= count <= MAX_DICE:
        raise scan.error(_NEGATIVE if count < 0 else TOO_MANY_DICE, position)
    scan.throws.append(count)


def read_sides(scan: Scanner, limit: int = MAX_SIDES) -> int:
    start = scan.position
    sides = read_atom(scan)
    if not 1 <= sides <= limit:
        raise scan.error(_BAD_SIDES(limit=limit), start)
    return sides


def read_comparison(scan: Scanner) -> str | None:
    """A comparison sign in its usual spelling."""
    symbol = _read_operator(scan, _COMPARISON)
    return symbol and _SPELLINGS.get(symbol, symbol)


def read_target(scan: Scanner, *allowed: str) -> Target | None:
    """`>=7`, if it comes next; with one of the `allowed` signs, where any are given.

    A game's check, which names its signs, takes `>=?` as no target.
    """
    start = scan.position
    symbol = read_comparison(scan)
    if symbol is None:
        return None
    if allowed and symbol not in allowed:
        raise scan.error(_WRONG_COMPARISON(allowed=allowed), start)
    return None if allowed and accept_unknown_target(scan) else Target(symbol, read_number(scan))


def accept_unknown_target(scan: Scanner) -> bool:
    return scan.take(_UNKNOWN_TARGET) is not None


def accept_at_sign(scan: Scanner) -> bool:
    return _read_operator(scan, _AT_SIGN) is not None


def _read_operator(scan: Scanner, pattern: re.Pattern[str]) -> str | None:
    """Take an operator, unless it starts a label, as in `2D6 -攻撃-` and `1D100 <目星>`."""
    found = scan.peek(pattern)
    if not found:
        return None
    symbol = "".join(found[2].split())
    may_be_label = found[1] and not scan.depth and symbol not in ("<=", ">=", "≤", "≥")
    if may_be_label and not _OPERAND.match(scan.text, found.end()):
        return None
    scan.position = found.end()
    return symbol


def _read_terms(scan: Scanner, first: Expression, dice: bool) -> Expression:
    steps = []
    while symbol := _read_operator(scan, _ADDITION):
        operand = _read_product(scan, dice)
        if dice and isinstance(operand, Negated):
            symbol, operand = "+" if symbol == "-" else "-", operand.operand
        steps.append(Operation(symbol, operand))
    return Chain(first, tuple(steps)) if steps else first


def _read_product(scan: Scanner, dice: bool) -> Expression:
    first = _read_signed(scan, dice)
    steps = []
    while symbol := _read_operator(scan, _MULTIPLICATION):
        start, throws = scan.position, len(scan.throws)
        operand = _read_signed(scan, dice)
        rounding = ""
        if symbol == "/":
            if len(scan.throws) == throws and value_of(operand) == 0:
                raise scan.error(DIVISION_BY_ZERO, start)
            if found := scan.take(_ROUNDING):
                # BCDice prints rounding up as U in a sum, and as C in a calculation.
                rounding = found[0].replace("C", "U") if dice else found[0].replace("U", "C")
        steps.append(Operation(symbol, operand, rounding))
    return Chain(first, tuple(steps)) if steps else first


def _read_signed(scan: Scanner, dice: bool) -> Expression:
    found = scan.take(_SIGNS)
    signs = found[0].count("-") if found else 0
    if dice:
        signs %= 2
    start = scan.position
    operand = _read_throw(scan) if dice else _read_atom(scan, dice)
    if not dice and scan.peek(_DIE):
        raise scan.error(_NO_DICE_HERE, start)
    return Negated(operand, signs) if signs else operand


def _read_throw(scan: Scanner) -> Expression:
    """Dice, or the number or brackets that turn out not to be their count."""
    start, throws = scan.position, len(scan.throws)
    counted = not scan.accept("D")
    count = _read_atom(scan, dice=True) if counted else 1
    if counted and not scan.accept("D"):
        return count
    if len(scan.throws) > throws:
        raise scan.error(_NO_DICE_HERE, start)
    number = value_of(count)
    note_dice(scan, number, start)
    if not counted and (digits := scan.peek(_DIGITS)) and digits[0] == str(D66):
        raise scan.error(_BARE_D66, start)
    sides = read_sides(scan) if not counted or scan.peek(_ATOM) else scan.default_sides
    found = scan.take(_SELECTION)
    if not found:
        return Throw(number, sides)
    if found[1] in ("MAX", "MIN"):
        return Throw(number, sides, "KH" if found[1] == "MAX" else "KL", 1)
    selected = read_optional_atom(scan)
    if selected is not None and selected < 0:
        raise scan.error(_NEGATIVE, found.end())
    return Throw(number, sides, found[1], 1 if selected is None else selected)


def _read_atom(scan: Scanner, dice: bool) -> Expression:
    if found := scan.take(_DIGITS):
        return int(found[0])
    if not scan.accept("("):
        raise scan.error(_NEEDS_OPERAND if dice else _NEEDS_NUMBER, wants_number=True)
    scan.depth += 1
    if scan.depth > MAX_DEPTH:
        raise scan.error(_TOO_DEEP(limit=MAX_DEPTH), scan.position - 1)
    inside = read_expression(scan, dice=dice)
    scan.expect(")")
    scan.depth -= 1
    return Brackets(inside)
