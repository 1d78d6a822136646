"""The formulas on a sheet, which may read an asset's level (`LV+1`) or a check's total (`{達成値}`)."""

import re
import unicodedata
from functools import lru_cache

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice.formula import parse_formula, roll_formula
from takumori.dice.result import Roll
from takumori.dice.sources import Dice, NeedDice, TypedDice

AMOUNT_LIMIT = 999

_SIDES = 10
_LEVEL = re.compile(r"\{?(LV|レベル)\}?", re.IGNORECASE)
_TOTAL = re.compile(r"\{?(達成値|total)\}?", re.IGNORECASE)

_DICE_COUNT = re.compile(r"\(([\d+*/-]+)\)(?=[dD])")
_UNIT = re.compile(r"\s*(個|点|dice)$", re.IGNORECASE)
_TIMES = re.compile(r"(?<=[\d)V])\s*x\s*(?=[\d(L])|(?<=\d)(?=LV)", re.IGNORECASE)

_NOT_AN_AMOUNT = Text(
    "「{text}」は読めません。2、-1、LV+1 のように、数とLVで書いてください。",
    "“{text}” cannot be read. Use numbers and LV, as in 2, -1 or LV+1.",
)
_TOO_LARGE = Text("−{limit}から{limit}までにしてください。", "Keep it between −{limit} and {limit}.")


def _plain(text: str) -> str:
    """As a rulebook prints it: `+[LV×2]個` is `(LV×2)`."""
    text = _UNIT.sub("", unicodedata.normalize("NFKC", text).strip().removeprefix("+"))
    return _TIMES.sub("*", text.replace("[", "(").replace("]", ")"))


def _filled(text: str, name: re.Pattern[str], value: int) -> str:
    """Brackets keep a value from running into a digit, which would read `2LV` as 21."""
    marked = name.sub("\0", _plain(text))
    return re.sub(r"(?<=[\d\0])\0|\0(?=\d)", f"({value})", marked).replace("\0", str(value))


def at_level(text: str, level: int) -> str:
    return _filled(text, _LEVEL, level)


def asset_damage(text: str, level: int) -> str:
    """Worked out as far as it can be without dice or a total."""
    try:
        return str(_evaluate(text, level)) if text else ""
    except (Error, NeedDice):
        return _DICE_COUNT.sub(lambda count: str(amount(count[1], level)), at_level(text, level))


def _evaluate(text: str, level: int) -> int:
    return roll_formula(at_level(text, level), TypedDice(())).total or 0


def _count(text: str, level: int) -> int:
    """The game writes two more dice as `+2d`."""
    return _evaluate(_plain(text).rstrip("dD"), level)


def check_amount(text: str) -> None:
    try:
        value = _count(text, 1)
    except (Error, NeedDice):
        raise Error(_NOT_AN_AMOUNT(text=text[:40])) from None
    if abs(value) > AMOUNT_LIMIT:
        raise Error(_TOO_LARGE(limit=AMOUNT_LIMIT))


@lru_cache(maxsize=512)
def amount(text: str, level: int) -> int:
    """A blank is 0, and so is what has no value at this level, such as `6/LV` at level 0."""
    try:
        return max(-AMOUNT_LIMIT, min(_count(text, level), AMOUNT_LIMIT)) if text else 0
    except Error:
        return 0


def added_up(*formulas: str) -> str:
    return "+".join(_plain(formula) for formula in formulas if formula).replace("+-", "-")


def with_total(formula: str, total: int) -> str:
    return _filled(formula, _TOTAL, total)


def check_damage(formula: str) -> None:
    parse_formula(with_total(formula, 20), _SIDES)


def check_asset_damage(formula: str) -> None:
    check_damage(at_level(formula, 1))


def roll_damage(formula: str, total: int, dice: Dice) -> Roll:
    return roll_formula(with_total(formula, total), dice, _SIDES)
