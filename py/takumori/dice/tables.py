"""The user's own random tables."""

import re
from typing import NamedTuple

from takumori.base.errors import Error
from takumori.base.fields import flag, line, paragraph
from takumori.base.records import record
from takumori.base.text import Text
from takumori.dice.check import Verdicts, result_line
from takumori.dice.language import Parsed, parse
from takumori.dice.result import Roll
from takumori.dice.scanner import half_width
from takumori.dice.sources import Dice

_NUMBERED = re.compile(r"(-?[0-9]{1,9})(?:\s*[-~〜]\s*(-?[0-9]{1,9}))?\s*(?:[:\t]|\.(?![0-9]))\s*")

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


class Layout(NamedTuple):
    die: Parsed
    rows: dict[int, str]
    """By total."""


@record
class RandomTable:
    name: str = line(Text("表の名前", "Name"))
    die: str = line(
        Text("ダイス", "Dice"),
        hint=Text(
            "1D6、2D6、D66 など。空欄なら行数に合わせます。", "Such as 1D6, 2D6 or D66. Blank fits the rows."
        ),
        validate=_totals_of,
    )
    rows: str = paragraph(
        Text("内容", "Rows"),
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
        numbers = [_NUMBERED.match(half_width(text)) for text in lines]
        if not numbers[0]:
            die = self.die or _fitting_die(len(lines))
            totals = _totals_of(die)
            if len(totals) != len(lines):
                raise Error(_MISCOUNT(die=die, totals=len(totals), rows=len(lines)))
            return Layout(parse(die), dict(zip(totals, lines, strict=True)))
        ranges = []
        for text, found in zip(lines, numbers, strict=True):
            if not found:
                raise Error(_MIXED(row=text[:20]))
            ranges.append((int(found[1]), int(found[2] or found[1]), text[found.end() :]))
        die = self.die or f"1D{max(high for _, high, _ in ranges)}"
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


def _fitting_die(rows: int) -> str:
    """1D66 is read as tens and units, so 66 rows take a d6 and a d11."""
    return "(1D6-1)*11+1D11" if rows == 66 else f"1D{rows}"
