"""Formulas on sheets, for damage, healing and the like: sums that always have a total, dice or not."""

from functools import lru_cache
from typing import TYPE_CHECKING

from takumori.base.text import Text
from takumori.dice.grammar import read_expression
from takumori.dice.language import Parsed
from takumori.dice.result import Roll
from takumori.dice.scanner import Scanner
from takumori.dice.sources import Dice
from takumori.dice.sums import Sum
from takumori.dice.tree import bounds

if TYPE_CHECKING:
    from takumori.dice.odds import Odds

_ONLY_A_SUM = Text(
    "ここには 1D6+2 のような、数とダイスの式だけを書けます。",
    "Only numbers and dice can go here, as in 1D6+2.",
)


@lru_cache(maxsize=256)
def parse_formula(text: str, default_sides: int = 6) -> Parsed:
    scan = Scanner(text, default_sides)
    tree = read_expression(scan, dice=True)
    scan.skip_space()
    if scan.position < len(text):
        raise scan.error(_ONLY_A_SUM)
    return Parsed(Sum(tree), str(tree) if scan.throws else f"C({tree})")


def check_formula(text: str) -> None:
    """Raise `Error` unless `text` is a formula. For a field's `validate`."""
    parse_formula(text)


def roll_formula(text: str, dice: Dice, default_sides: int = 6) -> Roll:
    """The roll's `total` is never None."""
    return parse_formula(text, default_sides).roll(dice)


def formula_maximum(text: str) -> int:
    """With the dice that are taken away at their lowest."""
    return bounds(read_expression(Scanner(text, 6), dice=True))[1]


def formula_odds(text: str, default_sides: int = 6) -> "Odds":
    return parse_formula(text, default_sides).odds()
