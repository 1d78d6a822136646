"""Takumori (卓守): dice, odds and rules for five tabletop RPGs played in Japanese.

>>> roll("2d6+3>=10", faces=[3, 4]).text
'(2D6+3>=10) ＞ 7[3,4]+3 ＞ 10 ＞ 成功'
>>> odds("2d6>=7").success
Fraction(7, 12)
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from takumori.base.errors import Error

# Every module of the package runs this file first, so the dice are imported only when used.
if TYPE_CHECKING:
    from takumori.dice.language import Parsed
    from takumori.dice.odds import Odds
    from takumori.dice.result import Roll

__all__ = ["Error", "odds", "roll"]


def roll(command: str, game: str | None = None, faces: Iterable[int] | None = None) -> "Roll":
    """Roll a command, with the system's dice or the `faces` of real ones in the order rolled.

    `game` is None or a game's id, as `takumori roll --help` lists them. The result has `text`, `total`,
    `success`, `critical`, `special`, `fumble` and `secret`. Every refusal is an `Error`.
    """
    from takumori.dice.sources import BCDiceFaces, RandomDice

    parsed = _parse(command, game)
    if faces is None:
        return parsed.roll(RandomDice())
    dice = BCDiceFaces(tuple(faces))
    rolled = parsed.roll(dice)
    dice.finish()
    return rolled


def odds(command: str, game: str | None = None) -> "Odds":
    """The exact odds of a command: `success` and `at_least(total)`, as fractions.

    Raises `Error` for a command without odds, or one too large to work out at once.
    """
    return _parse(command, game).odds()


def _parse(command: str, game: str | None) -> "Parsed":
    from takumori.dice.language import parse
    from takumori.engine.registry import notation_of

    return parse(command, notation_of(game))
