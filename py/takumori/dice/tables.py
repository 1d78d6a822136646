"""The user's own random tables."""

import re
from itertools import pairwise
from typing import NamedTuple

from takumori.base.errors import Error
from takumori.base.fields import flag, line, paragraph
from takumori.base.listed import Listed
from takumori.base.records import record
from takumori.base.text import Text
from takumori.dice.check import Verdicts, result_line
from takumori.dice.language import Parsed, parse
from takumori.dice.result import Roll
from takumori.dice.scanner import half_width
from takumori.dice.sources import Dice

_RANGE = r"(-?[0-9]{1,9})(?:\s*[-~〜]\s*(-?[0-9]{1,9}))?"
_NUMBERED = re.compile(rf"{_RANGE}\s*(?:[:\t]|[.。](?![0-9]))\s*")
_LOOSELY_NUMBERED = re.compile(rf"[(\[【]?{_RANGE}(?:\s*(?:[:)\]】]|[.。,](?![0-9]))|\s)\s*")

_NO_ROWS = Text("この表にはまだ行がありません。", "This table has no rows yet.")
_BAD_DIE = Text(
    "表のダイスは、1D6 や 2D6、D66 のように出る数が決まっているものにしてください。",
    "A table needs dice with a fixed set of totals, such as 1D6, 2D6 or D66.",
)
_MISCOUNT = Text(
    "{die}の出目は{totals}通りですが、行は{rows}行です。行を増減するか、「1-2: 内容」のように番号を付けてください。",
    "{die} has {totals} totals, but there are {rows} rows. Make them match, or number the rows as in “1-2: text”.",
)
_MIXED = Text("「{row}」の行にも番号を付けてください。", "Give the row “{row}” a number too.")
_GAP = Text("出目{total}にあたる行がありません。", "No row is for a roll of {total}.")
_OVERLAP = Text("出目{total}にあたる行が複数あります。", "More than one row is for a roll of {total}.")


def _totals_of(die: str) -> list[int]:
    from takumori.dice.spread import Finite

    spread = parse(die).odds().spread
    if not isinstance(spread, Finite):
        raise Error(_BAD_DIE)
    return spread.totals


class _Row(NamedTuple):
    low: int
    high: int
    text: str


def _numbered(lines: list[str], pattern: re.Pattern[str]) -> list[_Row]:
    """The rows, as far as they have numbers. On percentile dice, 00 is 100 unless it comes first."""
    rows: list[_Row] = []
    for text in lines:
        found = pattern.match(half_width(text))
        if not found:
            break
        low, high = (100 if end == "00" and rows else int(end) for end in (found[1], found[2] or found[1]))
        rows.append(_Row(low, high, text[found.end() :]))
    return rows


def _own_numbers(lines: list[str]) -> list[_Row]:
    """`1-2 晴れ` is numbered and `3 ゴブリン` may not be, so without a colon the numbers must run on."""
    loose = _numbered(lines, _LOOSELY_NUMBERED)
    run_on = all(b.low - a.high == 1 or (a.high % 10, b.low - a.high) == (6, 5) for a, b in pairwise(loose))
    if len(loose) == len(lines) and (run_on or any(row.low < row.high for row in loose)):
        return loose
    rows = _numbered(lines, _NUMBERED)
    if 0 < len(rows) < len(lines):
        raise Error(_MIXED(row=lines[len(rows)][:20]))
    return rows


class Layout(NamedTuple):
    die: Parsed
    rows: dict[int, str]
    """By total."""


@record("tables.RandomTable")
class RandomTable(Listed):
    name: str = line(Text("表の名前", "Name"))
    die: str = line(
        Text("ダイス", "Dice"),
        hint=Text(
            "1D6、2D6、D66 など。空欄なら行数に合わせます。", "Such as 1D6, 2D6 or D66. Blank fits the rows."
        ),
        validate=_totals_of,
    )
    rows: str = paragraph(
        Text("表の内容", "Rows"),
        hint=Text(
            "1行に1つ、出目の小さい順に。「1-2: 晴れ」のように番号も付けられます。",
            "One a line, from the lowest roll up, or numbered as in “1-2: sunny”.",
        ),
    )
    secret: bool = flag(
        Text("GMだけの表", "For the GM only"),
        hint=Text(
            "表も結果も、プレイヤー画面には出ません。", "Players see neither the table nor its results."
        ),
    )

    def layout(self) -> Layout:
        """Raises `Error` unless every total has exactly one row."""
        lines = [text.strip() for text in self.rows.splitlines() if text.strip()]
        if not lines:
            raise Error(_NO_ROWS)
        ranges = _own_numbers(lines)
        if not ranges:
            die = self.die or _fitting_die(len(lines))
            totals = _totals_of(die)
            if len(totals) != len(lines):
                raise Error(_MISCOUNT(die=die, totals=len(totals), rows=len(lines)))
            return Layout(parse(die), dict(zip(totals, lines, strict=True)))
        die = self.die or _spanning_die(min(row.low for row in ranges), max(row.high for row in ranges))
        rows = {}
        for total in _totals_of(die):
            matching = [text for low, high, text in ranges if low <= total <= high]
            if len(matching) != 1:
                raise Error((_OVERLAP if matching else _GAP)(total=total))
            rows[total] = matching[0]
        return Layout(parse(die), rows)

    def roll(self, dice: Dice) -> Roll:
        die, rows = self.layout()
        rolled = die.roll(dice)
        answer = rows[rolled.total or 0]
        text = result_line(f"{self.name}({rolled.total})", answer)
        verdict = Verdicts.answer(answer=answer)
        return Roll(
            text, rolled.total, secret=self.secret, label=self.name, rows=rolled.rows, verdict=verdict
        )


def _spanning_die(low: int, high: int) -> str:
    """Rows from 2 to 12 are for 2D6, and from 11 to 66 for D66."""
    if low == 1:
        return _fitting_die(high)
    sides = next((sides for sides in (6, 10) if low * sides == high), None)
    return f"{low}D{sides}" if sides and (low, high) != (11, 66) else f"1D{high}"


def _fitting_die(rows: int) -> str:
    """1D66 is read as tens and units, so 66 rows take a d6 and a d11."""
    return "(1D6-1)*11+1D11" if rows == 66 else f"1D{rows}"
