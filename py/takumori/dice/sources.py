"""Where faces come from: the system's randomness, or real dice that somebody typed in."""

from collections.abc import Sequence
from random import Random, SystemRandom
from typing import Protocol

from takumori.base.errors import Error
from takumori.base.text import Text

_TOO_FEW = Text(
    "出目が足りません。あと{count}D{sides}の出目を入れてください。",
    "Too few faces: {count} more d{sides} needed.",
)
_TOO_MANY = Text("出目が{count}個余っています。", "Too many faces: {count} left over.")
_IMPOSSIBLE = Text("D{sides}で{face}は出ません。", "A d{sides} has no face {face}.")


class _Sides(int):
    """A number of sides that also says how real dice are read. To any other dice it is only the number."""


TENS_THEN_UNITS = _Sides(10)
"""Percentile dice: every d10 of the throw is a tens die but the last. A face of 10 is 00, or 0."""
D100_OR_PAIR = _Sides(100)
"""A d100 that people read as one number, and that BCDice rolls as two d10s."""


def percentile_of(tens: int, units: int) -> int:
    return tens % 10 * 10 + units % 10 or 100


class Dice(Protocol):
    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        """Throw `count` dice together."""


class RandomDice:
    """The system's dice, or repeatable ones when given a seeded generator."""

    def __init__(self, generator: Random | None = None) -> None:
        self._generator = generator or SystemRandom()

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        return tuple(self._generator.choices(range(1, sides + 1), k=count))


class NeedDice(Error):
    """The typed faces ran out. Ask for these, then run the whole step again with the longer list."""

    def __init__(self, count: int, sides: int, given: int = 0) -> None:
        super().__init__(_TOO_FEW(count=count, sides=sides))
        self.count = count
        self.sides = sides
        self.given = given
        """How many of the dice that are thrown together have their faces already."""


class TypedDice:
    """Faces of real dice, in the order rolled."""

    def __init__(self, faces: Sequence[int]) -> None:
        self._left = tuple(faces)

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        faces, self._left = self._left[:count], self._left[count:]
        for face in faces:
            if type(face) is not int or not 1 <= face <= sides:
                raise Error(_IMPOSSIBLE(sides=sides, face=str(face)))
        if len(faces) < count:
            raise NeedDice(count - len(faces), sides, len(faces))
        return faces

    @property
    def left(self) -> int:
        return len(self._left)

    def finish(self) -> None:
        """Refuse faces that no die asked for."""
        if self._left:
            raise Error(_TOO_MANY(count=len(self._left)))


class BCDiceFaces(TypedDice):
    """Faces as BCDice lists them. A number that no d10 shows may stand for a whole pair."""

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        if sides is D100_OR_PAIR and not (self._left and self._left[0] in range(11, 101)):
            return (percentile_of(*super().roll(2, 10)),)
        return super().roll(count, sides)


class TypedThen:
    """Typed faces for as long as they last, and other dice for the rest."""

    def __init__(self, typed: TypedDice, rest: Dice) -> None:
        self._typed, self._rest = typed, rest

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        faces = self._typed.roll(min(count, self._typed.left), sides)
        return faces + self._rest.roll(count - len(faces), sides)
