"""What an age asks of a new investigator (N4), and what a sheet remembers of it."""

from typing import NamedTuple

from takumori.base.records import record
from takumori.systems.percentile.skills import LUCK

AGES = range(15, 90)


class Bracket(NamedTuple):
    """A blank one adjusts nothing."""

    checks: int = 0
    """EDU checks."""
    deduction: int = 0
    among: tuple[str, ...] = ()
    """The characteristics that share the deduction."""
    lowered: tuple[tuple[str, int], ...] = ()
    second_luck: bool = False

    @property
    def touched(self) -> tuple[str, ...]:
        rolled = ("EDU",) * bool(self.checks) + (LUCK,) * self.second_luck
        return (*self.among, *dict(self.lowered), *rolled)


def bracket_of(years: int | None) -> Bracket:
    if years is None or years not in AGES:
        return Bracket()
    if years < 20:
        return Bracket(0, 5, ("STR", "SIZ"), (("EDU", 5),), second_luck=True)
    if years < 40:
        return Bracket(1)
    decades = years // 10 - 3
    return Bracket(min(decades + 1, 4), 5 << (decades - 1), ("STR", "CON", "DEX"), (("APP", 5 * decades),))


@record("coc7.AgeChange")
class AgeChange:
    name: str
    rolled: int
    aged: int


@record("coc7.Ageing")
class Ageing:
    """What has been applied, so that it can be taken back and is never applied twice."""

    years: int | None = None
    changes: tuple[AgeChange, ...] = ()
    """One that is rolled again loses its entry."""
