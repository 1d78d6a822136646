"""What everything that can be rolled has in common, whether typed or built by a game."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple, TypeAlias

from takumori.base.errors import Error
from takumori.base.text import Catalog, Text, named_texts
from takumori.dice.budget import Postponed, one_button
from takumori.dice.result import Roll
from takumori.dice.scanner import Scanner
from takumori.dice.sources import Dice

if TYPE_CHECKING:
    from fractions import Fraction

    from takumori.dice.odds import Odds

MAX_DICE = 1_000
"""In one term or pool."""

TOO_MANY_DICE = Text(
    "一度に振れるダイスは{limit}個までです。", "At most {limit} dice can be thrown at once."
)(limit=MAX_DICE)
ONE_MORE_DIE = Text("ダイス+1個", "One more die")
PLUS_ONE = Text("修正+1", "+1")
_NO_ODDS = Text(
    "このコマンドには成否も合計もないため、確率は出せません。",
    "This command has neither a verdict nor a total, so it has no odds.",
)

Nudges: TypeAlias = "tuple[tuple[Text, Check], ...]"


class Verdicts(Catalog, prefix="dice"):
    success = Text("成功", "Success")
    failure = Text("失敗", "Failure")
    automatic_success = Text("自動成功", "Automatic success")
    automatic_failure = Text("自動失敗", "Automatic failure")
    critical = Text("クリティカル", "Critical")
    fumble = Text("ファンブル", "Fumble")
    successes = Text("成功数{count}", "Successes: {count}")
    highest = Text("最大{highest}", "Highest: {highest}")
    answer = Text("{answer}", "{answer}")
    judged = Text("{total}（{verdict}）", "{total} ({verdict})")
    """Only in old logs. The next two read the same, and say which way the roll went."""
    passed = Text("{total}（{verdict}）", "{total} ({verdict})")
    failed = Text("{total}（{verdict}）", "{total} ({verdict})")


def result_words() -> list[Text]:
    """The texts that a result line may hold: those above, and the `GAME.check` catalog of each game loaded."""
    return [text for name, text in named_texts().items() if name.startswith("dice.") or ".check." in name]


def verdict_of(success: bool | None) -> Text | None:
    return None if success is None else Verdicts.success if success else Verdicts.failure


def result_line(*steps: object) -> str:
    """BCDice's chain of steps. A verdict is worded in Japanese, and None is left out."""
    return " ＞ ".join(s.render("ja") if isinstance(s, Text) else str(s) for s in steps if s is not None)


def signed(modifier: int) -> str:
    return f"{modifier:+}" if modifier else ""


def bracketed(count: int) -> str:
    """A number as it is written before a command's name."""
    return f"({count})" if count < 0 else str(count)


def throw(dice: Dice, count: int, sides: int) -> tuple[int, ...]:
    """Roll a pool whose size came from a sheet, and so may be anything."""
    if count > MAX_DICE:
        raise Error(TOO_MANY_DICE)
    return dice.roll(count, sides) if count > 0 else ()


class Check:
    """Something to roll. Subclasses are immutable, and import the odds only when asked for them."""

    def roll(self, dice: Dice) -> Roll:
        raise NotImplementedError

    def odds(self) -> "Odds":
        """Exact odds. Raises `Error` where there are none, or they are too much work."""
        raise Error(_NO_ODDS)

    def chance(self) -> "Fraction | None":
        """The chance of success, for a button: cached, and None where there is none to show."""
        try:
            return _chance(self)
        except Postponed:
            return None

    def nudges(self) -> Nudges:
        """The same check made a little better, for a chart to compare with."""
        return ()


@lru_cache(maxsize=1024)
def _chance(check: Check) -> "Fraction | None":
    try:
        with one_button():
            return check.odds().success
    except Error:
        return None


CheckReader: TypeAlias = Callable[[Scanner], Check]


class Notation(NamedTuple):
    """What a game adds to the commands that every game has."""

    readers: Mapping[str, CheckReader] = {}
    """By the command's name, such as `DX`. A reader starts before the count that precedes the name."""
    default_sides: int = 6
    """What `2D` rolls."""
    qualified: Mapping[str, "Notation"] = {}
    """Those of games whose commands have namesakes in `readers`, by the upper-case prefix that chooses one."""


COMMON = Notation()
