"""The exact odds of a check."""

from collections import Counter
from collections.abc import Callable, Iterable
from fractions import Fraction

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice.spread import Finite, Spread
from takumori.dice.tree import Target

_NO_TOTAL = Text(
    "この判定はダイスを振らないため、合計は出ません。", "This check rolls no dice, so it has no total."
)


class Odds:
    """`success` is the chance of success, or None where there is no target."""

    def __init__(
        self,
        spread: Spread | None,
        success: Fraction | None = None,
        target: Target | None = None,
        passes: Callable[[int], bool] | None = None,
    ) -> None:
        self.success = success
        self.spread = spread
        self.target = target
        self.passes = passes or (target and target.met_by)
        """Whether a total succeeds; automatic results can make that differ from meeting the target."""

    def __repr__(self) -> str:
        return f"<Odds: {'no target' if self.success is None else percent(self.success)}>"

    def at_least(self, total: int) -> Fraction:
        """The chance of this total or more."""
        return self._spread().at_least(total)

    def mean(self) -> Fraction:
        return self._spread().mean()

    def _spread(self) -> Spread:
        if self.spread is None:
            raise Error(_NO_TOTAL)
        return self.spread


def chance_to_meet(spread: Spread, target: Target) -> Fraction:
    symbol, value = target
    chance = spread.at_least(value + (symbol in (">", "<=")))
    if symbol in ("=", "<>"):
        chance -= spread.at_least(value + 1)
    return chance if symbol in (">=", ">", "=") else 1 - chance


def against(spread: Spread, target: Target | None) -> Odds:
    """The odds of a total that simply meets its target or does not."""
    return Odds(spread, target and chance_to_meet(spread, target), target)


def of_outcomes(outcomes: Iterable[tuple[int, bool | None, int]], target: Target | None = None) -> Odds:
    """The odds of a check small enough to judge every outcome of: its total, its success and its ways."""
    weights: Counter[int] = Counter()
    winning: Counter[int] = Counter()
    for total, success, ways in outcomes:
        weights[total] += ways
        if success:
            winning[total] += ways
    spread = Finite(weights)
    if target is None:
        return Odds(spread)
    return Odds(spread, Fraction(winning.total(), spread.ways), target, winning.__contains__)


def decimal(value: Fraction, places: int = 1) -> str:
    """Rounded, without trailing zeros."""
    scaled = round(value * 10**places)
    whole, part = divmod(abs(scaled), 10**places)
    return f"{'-' * (scaled < 0)}{whole}.{part:0{places}}".rstrip("0").rstrip(".")


def percent(chance: Fraction | float, places: int = 1) -> str:
    """`58.3%`. Only the impossible reads 0%, and only the certain 100%."""
    shown = decimal(Fraction(chance) * 100, places)
    least = Fraction(1, 10**places)
    if shown == "0" and chance > 0:
        return f"<{decimal(least, places)}%"
    if shown == "100" and chance < 1:
        return f">{decimal(100 - least, places)}%"
    return f"{shown}%"
