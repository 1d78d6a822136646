"""The check, `15DX7+4>=20` (C1-C3), and an action against a reaction (C7)."""

from functools import partial
from typing import TYPE_CHECKING, Literal

from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.dice.check import (
    ONE_MORE_DIE,
    PLUS_ONE,
    Check,
    Notation,
    Nudges,
    Verdicts,
    bracketed,
    result_line,
    signed,
    throw,
    verdict_of,
)
from takumori.dice.grammar import (
    accept_at_sign,
    read_modifier,
    read_optional_atom,
    read_pool,
    read_signed_atom,
    read_target,
)
from takumori.dice.result import DiceRow, Roll, listed
from takumori.dice.scanner import Scanner
from takumori.dice.sources import Dice
from takumori.dice.tree import Target
from takumori.games.cthulhufica.settings import Settings

if TYPE_CHECKING:
    from takumori.dice.odds import Odds
    from takumori.games.cthulhufica.check_odds import Totals

USUAL_CRITICAL = 10
LOWEST_CRITICAL = 2

_LOWER_CRITICAL = Text("クリティカル値−1", "Critical value −1")
_TWO_CRITICALS = Text("クリティカル値が2回書かれています。", "The critical value is given twice.")


@record
class DX(Check):
    """`15DX7+4>=20`. Pass `settings.all_ones`."""

    dice: int
    critical: int = USUAL_CRITICAL
    modifier: int = 0
    target: int | None = None
    all_ones: Literal["ordinary", "fumble"] = "ordinary"

    @property
    def rerolls_from(self) -> int:
        return max(self.critical, LOWEST_CRITICAL)

    @property
    def least_success(self) -> int:
        """A total of 0 or less fails, whatever the target."""
        return max(self.target or 1, 1)

    @property
    def command(self) -> str:
        return bracketed(self.dice) + self._after_pool()

    def _after_pool(self) -> str:
        return f"DX{self.rerolls_from}{signed(self.modifier)}" + (
            "" if self.target is None else f">={self.target}"
        )

    def roll(self, dice: Dice) -> Roll:
        head = f"({self.dice}{self._after_pool()})"
        if self.dice <= 0:
            failure = Verdicts.automatic_failure
            return Roll(result_line(head, failure), 0, False, command=self.command, verdict=failure)
        rows, shown, natural, left, critical = [], [], 0, self.dice, self.rerolls_from
        while left:
            faces = tuple(sorted(throw(dice, left, 10)))
            left = sum(face >= critical for face in faces)
            value = 10 if left else faces[-1]
            natural += value
            rows.append(DiceRow(10, faces, tuple(range(len(faces) - (left or 1), len(faces)))))
            shown.append(f"{value}[{listed(faces)}]")
        fumble = natural == 1 and self.all_ones == "fumble"
        total = 0 if fumble else natural + self.modifier
        success = None if self.target is None and total > 0 else total >= self.least_success
        verdict = verdict_of(success)
        working = "+".join(shown) + signed(self.modifier)
        return Roll(
            result_line(head, working, "0 (ファンブル)" if fumble else total, verdict),
            total,
            success,
            critical=len(rows) > 1,
            fumble=fumble,
            command=self.command,
            rows=tuple(rows),
            verdict=Verdicts.fumble if fumble else verdict,
        )

    def totals(self) -> "Totals":
        from takumori.games.cthulhufica.check_odds import Totals

        return Totals(self.dice, min(self.rerolls_from, 11), self.modifier, self.all_ones == "fumble")

    def odds(self) -> "Odds":
        from takumori.dice.odds import against
        from takumori.games.cthulhufica.check_odds import spread_of

        target = None if self.target is None else Target(">=", self.least_success)
        return against(spread_of(self.totals()), target)

    def nudges(self) -> Nudges:
        nudges: Nudges = (
            (ONE_MORE_DIE, replace(self, dice=self.dice + 1)),
            (PLUS_ONE, replace(self, modifier=self.modifier + 1)),
        )
        if self.critical <= LOWEST_CRITICAL:
            return nudges
        return (*nudges, (_LOWER_CRITICAL, replace(self, critical=self.critical - 1)))


def reaction_target(action_total: int, settings: Settings) -> int:
    """The total with which a reaction cancels an action that has been rolled."""
    return action_total + (settings.tie == "actor")


def action_estimate(action: DX, reaction: DX, settings: Settings) -> float:
    """The chance that an action succeeds and is not cancelled, before either side rolls, to nine places."""
    from takumori.games.cthulhufica.check_odds import prevails_roughly

    return prevails_roughly(
        action.totals(), reaction.totals(), action.least_success, reaction_target(0, settings)
    )


def _read(settings: Settings, scan: Scanner) -> DX:
    dice = read_pool(scan)
    scan.expect("DX")
    critical = _read_critical(scan, read_optional_atom(scan))
    start = scan.position
    modifier = read_modifier(scan)
    if scan.position > start:
        critical = _read_critical(scan, critical)
    target = read_target(scan, ">=")
    critical = USUAL_CRITICAL if critical is None else critical
    return DX(dice, critical, modifier, target.value if target else None, settings.all_ones)


def _read_critical(scan: Scanner, known: int | None) -> int | None:
    """`@7` may come before the modifier or after it."""
    start = scan.position
    if not accept_at_sign(scan):
        return known
    if known is not None:
        raise scan.error(_TWO_CRITICALS, start)
    return read_signed_atom(scan)


def notation(settings: Settings) -> Notation:
    return Notation({"DX": partial(_read, settings)}, default_sides=10)
