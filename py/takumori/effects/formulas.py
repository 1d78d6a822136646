"""Amounts. They may hold dice, and read a level (`(LV+1)D10`), an ability (`{肉体}`) or a check's total (`{達成値}`)."""

import re
import unicodedata
from collections.abc import Mapping
from functools import lru_cache

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice.formula import parse_formula, roll_formula
from takumori.dice.sources import NeedDice, TypedDice

AMOUNT_LIMIT = 999
EVERYTHING = str(AMOUNT_LIMIT)
"""The amount for all of the damage, or all of the armour."""

_LEVEL = re.compile(r"\{?(LV|レベル)\}?", re.IGNORECASE)
_TOTAL = re.compile(r"\{?(達成値|total)\}?", re.IGNORECASE)
_WITHOUT_DICE = re.compile(r"\([\d+*/-]+\)(?=[dD])|(?<![^+-])\d+\*\d+(?![^+-])")
_SCORE = re.compile(r"\{(\w+)\}")
_UNIT = re.compile(r"\s*(個|点|dice)$", re.IGNORECASE)
_TIMES = re.compile(r"(?<=[\d)V])\s*x\s*(?=[\d(L])|(?<=\d)(?=LV)", re.IGNORECASE)

_NOT_AN_AMOUNT = Text(
    "「{text}」は読めません。2、-1、LV+1、2D6 のように、数とLVとダイスで書いてください。",
    "“{text}” cannot be read. Use numbers, LV and dice, as in 2, -1, LV+1 or 2D6.",
)


def _plain(text: str) -> str:
    """As a rulebook prints it: `+[LV×2]個` is `(LV×2)`."""
    text = _UNIT.sub("", unicodedata.normalize("NFKC", text).strip().removeprefix("+"))
    return _TIMES.sub("*", text.replace("[", "(").replace("]", ")"))


def _filled(text: str, name: re.Pattern[str], value: int) -> str:
    """Brackets keep a value from running into a digit, which would read `2LV` as 21."""
    marked = name.sub("\0", _plain(text))
    return re.sub(r"(?<=[\d\0])\0|\0(?=\d)", f"({value})", marked).replace("\0", str(value))


def with_scores(formula: str, scores: Mapping[str, int]) -> str:
    for name, value in scores.items():
        formula = _filled(formula, re.compile(rf"\{{{name}\}}", re.IGNORECASE), value)
    return formula


@lru_cache(maxsize=512)
def with_total(formula: str, total: int) -> str:
    return _filled(formula, _TOTAL, total)


@lru_cache(maxsize=512)
def at_level(text: str, level: int) -> str:
    """Worked out as far as it can be without dice or a total: `LV+2` is `5`, and `(LV+1)D10` is `4D10`."""
    filled = _filled(text, _LEVEL, level)
    try:
        value = roll_formula(filled, TypedDice(())).total or 0 if text else 0
        # A penalty that shrinks with the level, `-(5-LV)`, never turns into a bonus.
        return text and str(min(value, 0) if re.fullmatch(r"-\([^()]*\)", filled) else value)
    except (Error, NeedDice):
        return _WITHOUT_DICE.sub(lambda part: str(whole_number(part[0], level)), filled)


@lru_cache(maxsize=512)
def whole_number(text: str, level: int) -> int:
    """A blank is 0, and so is what has no value yet: dice, or `6/LV` at level 0."""
    value = at_level(text, level)
    return max(-AMOUNT_LIMIT, min(int(value), AMOUNT_LIMIT)) if re.fullmatch(r"-?\d+", value) else 0


def has_dice(text: str) -> bool:
    return "D" in _SCORE.sub("", _plain(text)).upper()


def check_amount(text: str) -> None:
    try:
        parse_formula(_SCORE.sub("(1)", with_total(_filled(text, _LEVEL, 1), 20)))
    except Error:
        raise Error(_NOT_AN_AMOUNT(text=text[:40])) from None


def added_up(*formulas: str) -> str:
    return "+".join(_plain(formula) for formula in formulas if formula).replace("+-", "-")
