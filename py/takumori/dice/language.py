"""A whole command line: the secret prefix, repeats, the command itself and its label."""

import re
from typing import TYPE_CHECKING, NamedTuple

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.dice.check import COMMON, Check, CheckReader, Notation, Verdicts
from takumori.dice.labels import read_label
from takumori.dice.result import RepeatOutcome, Roll
from takumori.dice.scanner import Scanner
from takumori.dice.sources import Dice
from takumori.dice.sums import D66_COMMAND, TensAndUnits, read_calculation, read_sum

if TYPE_CHECKING:
    from fractions import Fraction

    from takumori.dice.odds import Odds

__all__ = ["COMMON", "Notation", "Parsed", "parse"]

MAX_REPEATS = 100
MAX_TOTAL_DICE = 100_000

_REPEAT = re.compile(r"(?:[X*]|REP|REPEAT)([0-9]+)(?:\s+|$)")
_SECRET = re.compile(r"S\s*")
_SUMMED_COUNT = re.compile(r"[0-9]+(?:\s*[-+*]\s*[0-9]+)+([A-Z]+)")
_SPACED_COUNT = re.compile(r"([0-9]+)\s+([A-Z]+)")
_SUM_NAMES = ("", "D", "DKH", "DKL", "DDH", "DDL", "DMAX", "DMIN")

_EMPTY = Text("コマンドを入力してください。例：2D6+3", "Enter a command, such as 2D6+3.")
_UNKNOWN = Text(
    "「{name}」というコマンドはありません。つづりと、選んでいるゲームを確かめてください。",
    "There is no command “{name}”. Check the spelling, and which game is chosen.",
)
_BARE_COUNT = Text(
    "個数の計算は、(5+3){name} のようにかっこで囲んでください。",
    "Arithmetic for the number of dice needs brackets, as in (5+3){name}.",
)
_COUNT_APART = Text(
    "個数のあとには空白を入れず、{joined} のように続けてください。",
    "Leave no space after the number of dice, as in {joined}.",
)
_BAD_REPEAT = Text("繰り返しは1回から{limit}回までです。", "A command can repeat from 1 to {limit} times.")
_NESTED_REPEAT = Text("繰り返しの指定は1つだけにしてください。", "A repeat cannot be repeated.")
_NO_COMMAND = Text(
    "回数のあとに、空白とコマンドを続けてください。例：x3 2D6",
    "Follow the number of repeats with a space and a command, as in x3 2D6.",
)
_TOO_MANY_DICE = Text(
    "1つのコマンドで振れるダイスは合計{limit}個までです。", "One command can roll {limit} dice in all."
)(limit=MAX_TOTAL_DICE)


class Parsed(NamedTuple):
    """A command that has been understood."""

    check: Check
    command: str
    """As typed, without the label."""
    label: str = ""
    secret: bool = False

    def roll(self, dice: Dice) -> Roll:
        rolled = self.check.roll(_LimitedDice(dice))
        return replace(rolled, command=self.command, label=self.label, secret=self.secret)

    def odds(self) -> "Odds":
        return self.check.odds()

    @property
    def single(self) -> Check:
        """One roll of a repeat, which has odds where the whole has none."""
        return self.check.check if isinstance(self.check, Repeat) else self.check

    def chance(self) -> "Fraction | None":
        return self.single.chance()


def parse(command: str, notation: Notation = COMMON) -> Parsed:
    """Read a command, or raise an `Error` that says where and why it cannot be read."""
    scan = Scanner(command, notation.default_sides)
    scan.skip_space()
    start = scan.position
    if start == len(command):
        raise Error(_EMPTY)
    secret = _accept_secret(scan, notation)
    times = 1
    if repeat := scan.take(_REPEAT):
        times = int(repeat[1])
        if not 1 <= times <= MAX_REPEATS:
            raise scan.error(_BAD_REPEAT(limit=MAX_REPEATS), repeat.start(1))
        secret |= _accept_secret(scan, notation)
        if scan.peek(_REPEAT):
            raise scan.error(_NESTED_REPEAT)
        if scan.position == len(command):
            raise scan.error(_NO_COMMAND)
    check_start = scan.position
    check = _read_check(scan, notation)
    if sum(scan.throws) * times > MAX_TOTAL_DICE:
        raise Error(_TOO_MANY_DICE)
    written = command[start : scan.position].rstrip()
    label = read_label(scan, check_start, lambda again: _read_check(again, notation))
    return Parsed(Repeat(check, times) if repeat else check, written, label, secret)


def _accept_secret(scan: Scanner, notation: Notation) -> bool:
    """Take the prefix S, unless it is the first letter of a game's command."""
    starts = scan.text.startswith("S", scan.position)
    return starts and scan.name_at(scan.position) not in notation.readers and bool(scan.take(_SECRET))


def _read_check(scan: Scanner, notation: Notation) -> Check:
    notation = next((own for prefix, own in notation.qualified.items() if scan.accept(prefix)), notation)
    if found := scan.take(D66_COMMAND):
        return TensAndUnits(found[1])
    if (found := scan.peek(_SUMMED_COUNT)) and found[1] in notation.readers:
        raise scan.error(_BARE_COUNT(name=found[1]))
    if (found := scan.peek(_SPACED_COUNT)) and found[2] in ("D", *notation.readers):
        raise scan.error(_COUNT_APART(joined=found[1] + found[2]), found.end(1))
    name = scan.name_at(scan.position)
    if reader := notation.readers.get(name) or _common_reader(name):
        return reader(scan)
    if name in ("X", "REP", "REPEAT"):
        raise scan.error(_NO_COMMAND)
    at = scan.text.index(name, scan.position)
    word = scan.text[at - 1] + name if at and scan.text[at - 1] == "S" else name
    raise scan.error(_UNKNOWN(name=word[:20]), at)


def _common_reader(name: str) -> CheckReader | None:
    """The rarer commands are imported when first typed, to keep the start quick."""
    if name in _SUM_NAMES:
        return read_sum
    if name == "C":
        return read_calculation
    if name == "CHOICE":
        from takumori.dice.choices import read_choice

        return read_choice
    from takumori.dice.pools import READERS

    return READERS.get(name)


class Repeat(Check):
    def __init__(self, check: Check, times: int) -> None:
        self.check = check
        self.times = times

    def roll(self, dice: Dice) -> Roll:
        rolls = [self.check.roll(dice) for _ in range(self.times)]
        return Roll(
            "\n\n".join(f"#{number}\n{roll.text}" for number, roll in enumerate(rolls, 1)),
            rows=tuple(row for roll in rolls for row in roll.rows),
            verdict=Verdicts.answer(answer=tuple(map(_in_brief, rolls))),
            repeats=tuple(
                RepeatOutcome(each.success, each.critical, each.special, each.fumble) for each in rolls
            ),
        )


def _in_brief(roll: Roll) -> Param:
    if roll.score is None:
        return roll.verdict or ""
    if roll.success is None or roll.verdict is None:
        return roll.score
    return (Verdicts.passed if roll.success else Verdicts.failed)(total=roll.score, verdict=roll.verdict)


class _LimitedDice:
    """Dice that run out at the limit, since rerolls make a command's count unknown beforehand."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._left = MAX_TOTAL_DICE

    def roll(self, count: int, sides: int) -> tuple[int, ...]:
        self._left -= count
        if self._left < 0:
            raise Error(_TOO_MANY_DICE)
        return self._dice.roll(count, sides)
