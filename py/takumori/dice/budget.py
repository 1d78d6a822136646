"""A limit on the work of one question. It counts steps and not time, so every machine answers alike."""

from takumori.base.errors import Error
from takumori.base.text import Text

LIMIT = 200_000
"""In steps: a step is about one pass of a Python loop over small integers."""

_TOO_LARGE = Text(
    "計算が大きすぎるため、正確な確率は出せません。", "This is too large a question to work out exactly."
)


class TooLarge(Error):
    """Exact odds exist, but would take too long."""


class Budget:
    def __init__(self) -> None:
        self._left = LIMIT

    def spend(self, steps: int, bits: int = 0) -> None:
        """Pay, beforehand, for steps that add or scale integers of this size."""
        self._left -= steps + steps * bits // 1_500
        if self._left < 0:
            raise TooLarge(_TOO_LARGE)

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
