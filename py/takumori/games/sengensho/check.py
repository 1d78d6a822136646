"""The check, `SGS+7>=18`, with its automatic results and options (S1, S4-S9, S11), and opposed checks (S13)."""

from functools import lru_cache, partial
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.check import (
    ONE_MORE_DIE,
    PLUS_ONE,
    Check,
    Notation,
    Nudges,
    result_line,
    signed,
    throw,
    verdict_of,
)
from takumori.dice.grammar import (
    accept_at_sign,
    note_dice,
    read_modifier,
    read_optional_atom,
    read_signed_atom,
    read_target,
)
from takumori.dice.result import DiceRow, Roll, listed
from takumori.dice.scanner import Scanner
from takumori.dice.sources import Dice
from takumori.dice.tree import Target
from takumori.games.sengensho.settings import Settings

if TYPE_CHECKING:
    from fractions import Fraction

    from takumori.dice.odds import Odds

Mode: TypeAlias = Literal["ordinary", "careful", "slow", "unlimited"]

USUAL_DICE = 3
SLOW_BONUS = 15

_NAMES: dict[Mode, str] = {"ordinary": "SGS", "careful": "SGSC", "slow": "SGST", "unlimited": "SGSU"}

_FIXED_DICE = Text("{name}にはダイスの数を付けられません。", "{name} takes no number of dice.")
_NO_DICE = Text("DPは1以上にしてください。", "Spend at least 1 DP.")


class Results(Catalog, prefix="sengensho.check"):
    automatic_success = Text("自動的成功", "Automatic success")
    automatic_failure = Text("自動的失敗", "Automatic failure")
    blessing = Text("加護", "blessing")
    careful = Text("慎重行動", "careful")
    slow = Text("時間をかける", "taking time")


class Outcome(NamedTuple):
    total: int
    critical: bool = False
    fumble: bool = False


@record("sengensho.SGS")
class SGS(Check):
    """`SGS+7>=18`. `value` is the check value, with any money or adjustment added.

    `careful` is 慎重行動 and `slow` is 時間をかける; both ignore `dice`. In combat `dice` is the DP spent, and
    `unlimited` is for the six checks without a DP limit. `blessing` is what 加護 adds, where it is used.
    A roll's `critical` is an automatic success, and its `fumble` an automatic failure.
    """

    value: int = 0
    target: int | None = None
    mode: Mode = "ordinary"
    dice: int = USUAL_DICE
    blessing: int | None = None

    @property
    def thrown(self) -> int:
        return 2 if self.mode == "careful" else 0 if self.mode == "slow" else max(self.dice, 0)

    @property
    def command(self) -> str:
        counted = self.mode == "unlimited" or (self.mode == "ordinary" and self.dice != USUAL_DICE)
        blessing = "" if self.blessing is None else f"@{self.blessing}"
        return f"{self.dice if counted else ''}{_NAMES[self.mode]}{signed(self.value)}{blessing}{self._goal or ''}"

    @property
    def _goal(self) -> Target | None:
        return None if self.target is None else Target(">=", self.target)

    def outcome(self, natural: int) -> Outcome:
        """What the dice's sum makes. An automatic failure is looked at first, so 加護 cannot undo it."""
        three_dice = self.mode == "ordinary" and self.dice == USUAL_DICE
        if three_dice and natural <= 5:
            return Outcome(0, fumble=True)
        critical = (three_dice and natural >= 16) or (self.mode == "careful" and natural == 12)
        total = natural + self.value + (self.blessing or 0) + (SLOW_BONUS if self.mode == "slow" else 0)
        return Outcome(total, critical and self.blessing is None)

    def succeeds(self, outcome: Outcome) -> bool | None:
        if outcome.fumble:
            return False
        return None if self.target is None else outcome.critical or outcome.total >= self.target

    def raised(self, outcome: Outcome, highest: int | None = None) -> int:
        """An automatic success rises to the target, or to the `highest` of those on offer (S5)."""
        targets = (each for each in (self.target, highest) if each is not None and outcome.critical)
        return max((outcome.total, *targets))

    def roll(self, dice: Dice) -> Roll:
        return self.judge(throw(dice, self.thrown, 6))

    def judge(self, faces: tuple[int, ...], highest: int | None = None) -> Roll:
        """The result of these faces. To spend money or 加護 after a roll, judge its faces again."""
        natural = sum(faces)
        outcome = ordinary, critical, fumble = self.outcome(natural)
        total, success = self.raised(outcome, highest), self.succeeds(outcome)
        added = signed(self.value) + (
            "" if self.blessing is None or fumble else f"{self.blessing:+}[{Results.blessing.ja}]"
        )
        base, shown = (SLOW_BONUS, None) if self.mode == "slow" else (natural, f"{natural}[{listed(faces)}]")
        option = {"careful": f" {Results.careful.ja}", "slow": f" {Results.slow.ja}"}.get(self.mode, "")
        text = result_line(
            f"({base if self.mode == 'slow' else f'{self.thrown}D6'}{signed(self.value)}{self._goal or ''}){option}",
            shown,
            f"{base}{added}" if added and not fumble else None,
            total if total == ordinary else f"{total}[自動的成功]",
            "クリティカル" if critical else "ファンブル" if fumble else None,
            None if self.target is None else verdict_of(success),
        )
        automatic = Results.automatic_success if critical else Results.automatic_failure if fumble else None
        return Roll(
            text,
            ordinary,
            success,
            critical,
            fumble=fumble,
            command=self.command,
            rows=(DiceRow(6, faces),) if faces else (),
            verdict=automatic or verdict_of(success),
            raised=None if total == ordinary else total,
        )

    def outcomes(self) -> list[tuple[Outcome, int]]:
        """Every outcome, with the ways to roll it."""
        from takumori.dice import budget, weights

        sums = weights.dice_sum(self.thrown, 6, budget.Budget())
        return [(self.outcome(natural), ways) for natural, ways in sums.items()]

    def odds(self) -> "Odds":
        from takumori.dice.odds import of_outcomes

        results = ((each.total, self.succeeds(each), ways) for each, ways in self.outcomes())
        return of_outcomes(results, self._goal)

    def nudges(self) -> Nudges:
        plus_one = PLUS_ONE, replace(self, value=self.value + 1)
        if self.mode == "unlimited" or (self.mode == "ordinary" and self.dice != USUAL_DICE):
            return (ONE_MORE_DIE, replace(self, dice=self.dice + 1)), plus_one
        return (plus_one,)


def activation_cost(cost: int, roll: Roll) -> int:
    """An automatic success halves the 霊力, rounded up (S6)."""
    return -(-cost // 2) if roll.critical else cost


def _standing(result: Outcome | Roll) -> tuple[bool, int]:
    """An automatic success beats any total, and ties with another (S5)."""
    return result.critical, 0 if result.critical else result.total or 0


def active_wins(active: Outcome | Roll, passive: Outcome | Roll, settings: Settings) -> bool:
    """Judge an opposed check. Success by 刻符 or a spell card is `Outcome(0, critical=True)`."""
    ours, theirs = _standing(active), _standing(passive)
    return not active.fumble and (ours > theirs or (ours == theirs and settings.tie == "active"))


def active_chance(
    active: SGS | Outcome | Roll, passive: SGS | Outcome | Roll, settings: Settings
) -> "Fraction":
    """The chance that the active side wins. Either side may have rolled already."""
    ours, theirs = (
        Outcome(s.total or 0, s.critical, s.fumble) if isinstance(s, Roll) else s for s in (active, passive)
    )
    return _active_chance(ours, theirs, settings)


@lru_cache(maxsize=256)
def _active_chance(active: SGS | Outcome, passive: SGS | Outcome, settings: Settings) -> "Fraction":
    from fractions import Fraction

    ours, theirs = (
        sorted(side.outcomes(), key=lambda pair: _standing(pair[0])) if isinstance(side, SGS) else [(side, 1)]
        for side in (active, passive)
    )
    # Both are in rising order, so each of ours beats all that the one before it did.
    wins = beaten = position = 0
    for outcome, ways in ours:
        while position < len(theirs) and active_wins(outcome, theirs[position][0], settings):
            beaten += theirs[position][1]
            position += 1
        wins += 0 if outcome.fumble else ways * beaten
    return Fraction(wins, sum(ways for _, ways in ours) * sum(ways for _, ways in theirs))


def _read(mode: Mode, scan: Scanner) -> SGS:
    start = scan.position
    dice = read_optional_atom(scan)
    if dice is None:
        dice = USUAL_DICE
    elif mode in ("careful", "slow"):
        raise scan.error(_FIXED_DICE(name=_NAMES[mode]), start)
    elif dice < 1:
        raise scan.error(_NO_DICE, start)
    note_dice(scan, dice, start)
    scan.expect(_NAMES[mode])
    value = read_modifier(scan)
    blessing = read_signed_atom(scan) if accept_at_sign(scan) else None
    target = read_target(scan, ">=")
    return SGS(value, target.value if target else None, mode, dice, blessing)


_NOTATION = Notation({name: partial(_read, mode) for mode, name in _NAMES.items()})


def notation(settings: Settings) -> Notation:
    """No setting changes a single check."""
    return _NOTATION
