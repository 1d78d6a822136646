"""Damage formulas, which may read the attack's total (`{達成値}`). Their dice are ten-sided."""

from takumori.dice.formula import parse_formula, roll_formula
from takumori.dice.result import Roll
from takumori.dice.sources import Dice
from takumori.effects.formulas import with_total

SIDES = 10


def check_damage(formula: str) -> None:
    parse_formula(with_total(formula, 20), SIDES)


def roll_damage(formula: str, total: int, dice: Dice) -> Roll:
    return roll_formula(with_total(formula, total), dice, SIDES)
