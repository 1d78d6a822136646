"""The pool of d6 that every check rolls (H1), and an attack against a dodge (H15)."""

from functools import lru_cache
from typing import TYPE_CHECKING, Literal

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.check import (
    ONE_MORE_DIE,
    Check,
    Notation,
    Nudges,
    Verdicts,
    bracketed,
    result_line,
    throw,
    verdict_of,
)
from takumori.dice.grammar import read_pool, read_target
from takumori.dice.result import DiceRow, Roll, listed
from takumori.dice.scanner import Scanner
from takumori.dice.sources import Dice
from takumori.dice.tree import Target
from takumori.games.howling.settings import Settings

if TYPE_CHECKING:
    from takumori.dice.odds import Odds
    from takumori.dice.spread import Finite

LOWEST_SUCCESS = 4


class T(Catalog, prefix="howling.check"):
    achieved = Text("達成値{count}", "Successes: {count}")
    """The author's term. The result line keeps the 成功数 that other tools print."""


@record
class Pool(Check):
    """`5HW>2`. The total is the number of successes. Pass `settings.difficulty` as `needs`."""

    dice: int
    difficulty: int | None = None
    needs: Literal["exceed", "reach"] = "exceed"

    @property
    def target(self) -> Target | None:
        if self.difficulty is None:
            return None
        return Target(">" if self.needs == "exceed" else ">=", self.difficulty)

    @property
    def command(self) -> str:
        return f"{bracketed(self.dice)}HW{self.target or ''}"

    def roll(self, dice: Dice) -> Roll:
        return self.result(throw(dice, self.dice, 6))

    def result(self, faces: tuple[int, ...]) -> Roll:
        counted = tuple(i for i, face in enumerate(faces) if face >= LOWEST_SUCCESS)
        total, target, command = len(counted), self.target, self.command
        success = target.met_by(total) if target else None
        verdict, successes = verdict_of(success), Verdicts.successes(count=total)
        return Roll(
            result_line(f"({command})", listed(faces) or None, successes, verdict),
            total,
            success,
            command=command,
            rows=(DiceRow(6, faces, counted),) if faces else (),
            verdict=verdict or T.achieved(count=total),
        )

    def odds(self) -> "Odds":
        from takumori.dice.odds import against

        return against(successes_of(self.dice), self.target)

    def nudges(self) -> Nudges:
        return ((ONE_MORE_DIE, replace(self, dice=self.dice + 1)),)


@lru_cache(maxsize=128)
def successes_of(dice: int) -> "Finite":
    """The ways to roll each number of successes, in `.weights`, out of `.ways`."""
    from takumori.dice import budget, spread, weights

    return spread.Finite(weights.successes(max(dice, 0), 1, 1, budget.Budget()))


def hits(attack: int, dodge: int, settings: Settings) -> bool:
    """Whether an attack with so many successes gets past a dodge with so many."""
    return attack >= dodge if settings.tie == "hit" else attack > dodge


def dodge_pool(dice: int, attack: int, settings: Settings) -> Pool:
    """The dodge against an attack that has been rolled: it succeeds just when the attack misses."""
    return Pool(dice, attack, "reach" if not hits(attack, attack, settings) else "exceed")


def _read(scan: Scanner) -> Pool:
    dice = read_pool(scan)
    scan.expect("HW")
    target = read_target(scan, ">", ">=")
    if target is None:
        return Pool(dice)
    return Pool(dice, target.value, "exceed" if target.symbol == ">" else "reach")


_NOTATION = Notation({"HW": _read})


def notation(settings: Settings) -> Notation:
    """A typed command spells out its own comparison, so no setting changes it."""
    return _NOTATION
