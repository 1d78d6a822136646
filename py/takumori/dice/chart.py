"""What a chart of the odds shows, for the page and the command line alike."""

from bisect import bisect_left
from contextlib import suppress
from fractions import Fraction
from typing import NamedTuple

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice.check import Check
from takumori.dice.odds import Odds
from takumori.dice.spread import Finite, Spread

_NEGLIGIBLE = 0.001


class Bar(NamedTuple):
    """The totals from `low` to `high`."""

    low: int
    high: int
    chance: float
    at_least: float
    passes: bool | None

    @property
    def name(self) -> str:
        return str(self.low) if self.low == self.high else f"{self.low}〜{self.high}"


class Nudge(NamedTuple):
    """What a small change would make of the odds."""

    change: Text
    success: Fraction | None
    mean: Fraction | None


class Chart(NamedTuple):
    odds: Odds
    mean: Fraction | None
    bars: tuple[Bar, ...]
    """Empty where there is no total, or it is too much work. Very unlikely ends are left out."""
    nudges: tuple[Nudge, ...]


def chart_of(check: Check, max_bars: int = 24) -> Chart:
    """Raises `Error` where the check has no odds."""
    odds = check.odds()
    bars: tuple[Bar, ...] = ()
    if odds.spread is not None:
        with suppress(Error):
            bars = _bars(odds, odds.spread, max_bars)
    nudges = []
    for change, nudged in check.nudges():
        with suppress(Error):
            other = nudged.odds()
            nudges.append(Nudge(change, other.success, _mean(other)))
    return Chart(odds, _mean(odds), bars, tuple(nudges))


def _mean(odds: Odds) -> Fraction | None:
    return None if odds.spread is None else odds.mean()


def _bars(odds: Odds, spread: Spread, max_bars: int) -> tuple[Bar, ...]:
    if isinstance(spread, Finite) and len(spread.totals) <= max(max_bars, 36):
        ranges = [(total, total) for total in spread.totals]
    else:
        ranges = _even_ranges(odds, spread, max_bars)
    bars = []
    for low, high in ranges:
        tail = spread.tail(low)
        passes = odds.passes and (odds.passes(low) or odds.passes(high))
        bars.append(Bar(low, high, max(0.0, tail - spread.tail(high + 1)), tail, passes))
    return tuple(bars)


def _even_ranges(odds: Odds, spread: Spread, max_bars: int) -> list[tuple[int, int]]:
    low, high = _quantile(spread, 1 - _NEGLIGIBLE), _quantile(spread, _NEGLIGIBLE)
    width = (high - low) // max_bars + 1
    # No bar straddles the target.
    edge = odds.target.value + (odds.target.symbol in (">", "<=")) if odds.target else low
    starts = range(low - (low - edge) % width, high + 1, width)
    top = spread.totals[-1] if isinstance(spread, Finite) else high + width
    return [(max(start, spread.low), min(start + width - 1, top)) for start in starts]


def _quantile(spread: Spread, tail: float) -> int:
    """The highest total that is reached more often than `tail`."""
    if isinstance(spread, Finite):
        return spread.totals[
            bisect_left(spread.totals, True, key=lambda total: spread.tail(total) <= tail) - 1
        ]
    reach = 8
    while spread.tail(spread.low + reach) > tail:
        reach += reach // 2
    return spread.low + bisect_left(range(reach), True, key=lambda k: spread.tail(spread.low + k) <= tail) - 1
