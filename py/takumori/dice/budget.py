"""Limits on the work of one question, and of a screen's. They count steps, so every machine answers alike."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

from takumori.base.errors import Error
from takumori.base.text import Text

T = TypeVar("T")

LIMIT = 200_000
"""In steps: a step is about one pass of a Python loop over small integers."""
SMALL = 2_000
"""What a button may still spend once its screen has spent `LIMIT`. Everyday checks cost less."""

_TOO_LARGE = Text(
    "計算が大きすぎるため、正確な確率は出せません。", "This is too large a question to work out exactly."
)


class TooLarge(Error):
    """Exact odds exist, but would take too long."""


class Postponed(Exception):
    """This screen has no work left for the question. Unlike `TooLarge`, that is no answer to remember."""


class _Screen:
    spent = 0


class _Button(NamedTuple):
    screen: _Screen
    late: bool


_screen: ContextVar[_Screen | None] = ContextVar("screen", default=None)
_button: ContextVar[_Button | None] = ContextVar("button", default=None)


@contextmanager
def _holding(variable: ContextVar[T], value: T) -> Iterator[None]:
    token = variable.set(value)
    try:
        yield
    finally:
        variable.reset(token)


def one_screen() -> AbstractContextManager[None]:
    """The chances on the buttons that are drawn inside share one limit."""
    return _holding(_screen, _Screen())


def one_button() -> AbstractContextManager[None]:
    """Work done inside is charged to the screen, if there is one, and may raise `Postponed`."""
    screen = _screen.get()
    return _holding(_button, _Button(screen, screen.spent >= LIMIT) if screen else None)


class Budget:
    def __init__(self) -> None:
        self._button = _button.get()
        self._late = self._button is not None and self._button.late
        self._left = SMALL if self._late else LIMIT

    def spend(self, steps: int, bits: int = 0) -> None:
        """Pay, beforehand, for steps that add or scale integers of this size."""
        cost = steps + steps * bits // 1_500
        self._left -= cost
        if self._left < 0:
            raise Postponed if self._late else TooLarge(_TOO_LARGE)
        if self._button:
            self._button.screen.spent += cost

    def multiply(self, bits: int, other_bits: int, times: int = 1) -> None:
        """Pay for products of long integers, which Python splits by Karatsuba's method."""
        short, long = sorted((bits, other_bits))
        self.spend(times + times * long * min(short, 46 * _root(short)) // 80_000)

    def reduce(self, bits: int, times: int = 1) -> None:
        """Pay for bringing fractions of this size to their lowest terms."""
        self.spend(times * (10 + bits * bits // 80_000))


def _root(bits: int) -> int:
    """Roughly bits ** 0.585 / 2, without floats that a huge question would overflow."""
    return 1 << (bits.bit_length() * 585 // 1_000)
