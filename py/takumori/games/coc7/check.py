"""Percentile checks (N5, N6): `CC<=60`, `CC(1)<=60h`, and two skills at once `CBR(70,30)`."""

import re
from functools import lru_cache, partial
from typing import TYPE_CHECKING, cast

from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.dice.check import Check, Notation, Nudges, Verdicts, result_line
from takumori.dice.grammar import read_number, read_signed_atom, read_target
from takumori.dice.result import DiceRow, Roll
from takumori.dice.scanner import Scanner
from takumori.dice.sources import Dice
from takumori.dice.tree import Target
from takumori.games.coc7.levels import LEVELS, Difficulty, Level, Words, level_of, throw
from takumori.games.coc7.settings import Settings

if TYPE_CHECKING:
    from collections.abc import Mapping

    from takumori.dice.odds import Odds

__all__ = ["LEVELS", "Combined", "Difficulty", "Level", "Percentile", "face_weights", "notation"]

MAX_BONUS = 100

_BONUS = re.compile(r"[-+]?(\([-+(\s]*)?[0-9]")
_SPACE_BEFORE_BONUS = re.compile(r"\s+(?=[-+(\s]*[0-9][)\s]*[<≤])")
_BARE_SKILL = re.compile(r"[0-9]{2,}+(?!\s*[<≤=])")
_DIFFICULTY = re.compile(r"[RHEC](?![A-Z])")
_PLUS_TEN = Text("技能値+10", "+10 to the skill")
_BONUS_DIE = Text("ボーナス・ダイス+1個", "One more bonus die")
_TOO_MANY = Text(
    "ボーナス・ダイスとペナルティ・ダイスは{limit}個までです。",
    "A roll takes at most {limit} bonus or penalty dice.",
)
_NO_SIGN = Text(
    "技能値は CC<=50 のように、ボーナス・ダイスがあれば CC(1)<=50 のように書きます。",
    "Write the skill as in CC<=50, or with a bonus die as in CC(1)<=50.",
)
_SIXTH = Text(
    "{name}は6版のコマンドで、この卓は7版です。{instead}",
    "{name} is a 6th-edition command, and this is the 7th. {instead}",
)
_OPPOSED = Text(
    "7版に抵抗表はなく、双方が CC<=50 のように振って成功の度合いを比べます。",
    "There is no resistance table: both sides roll, as in CC<=50, and compare their levels.",
)
_INSTEAD = {
    "CCB": Text("CC<=50 のように書いてください。", "Write CC<=50."),
    "CBRB": Text("CBR(70,30) のように書いてください。", "Write CBR(70,30)."),
    "RES": _OPPOSED,
    "RESB": _OPPOSED,
}
_NOT_SHIPPED = Text(
    "{name}（{table}）はルールブックの文章なので、収録していません。ダイス画面の「表」に、卓で使う表を登録して振ってください。",
    "{name} ({table}) is the rulebook’s text, which is not included. Add your group’s own under Tables on the dice screen.",
)
_TABLES = {
    "BMR": Text("狂気の発作・リアルタイム", "bouts of madness in real time"),
    "BMS": Text("狂気の発作・サマリー", "bouts of madness in summary"),
    "FCL": Text("キャスティング・ロールの失敗・小", "failed casting of a lesser spell"),
    "FCM": Text("キャスティング・ロールの失敗・大", "failed casting of a greater spell"),
    "PH": Text("恐怖症", "phobias"),
    "MA": Text("マニア", "manias"),
}


@lru_cache(maxsize=16)
def face_weights(bonus: int) -> "Mapping[int, int]":
    """In how many of the 10 ** (abs(bonus) + 2) ways the dice can fall each face, 1 to 100, is kept."""
    tens = abs(bonus) + 1
    weights = {}
    for face in range(1, 101):
        # Of the ten results that share this face's units die, these are not kept in its place.
        lower = (face - 1) // 10
        beaten = lower if bonus < 0 else 9 - lower
        weights[face] = (beaten + 1) ** tens - beaten**tens
    return weights


@record
class Percentile(Check):
    """`CC(1)<=60h`. `target` is the skill's full value, and a negative `bonus` is penalty dice."""

    target: int | None
    bonus: int = 0
    difficulty: Difficulty = ""

    @property
    def command(self) -> str:
        dice = f"({self.bonus})" if self.bonus else ""
        return f"CC{dice}" + ("" if self.target is None else f"<={self.target}{self.difficulty}")

    @property
    def needed(self) -> int:
        """The number to roll at or under. Whatever it is, 01 succeeds and 100 does not."""
        value = max(self.target or 0, 0)
        return {"h": value // 2, "e": value // 5, "c": 0}.get(self.difficulty, value)

    def level(self, face: int) -> Level:
        """The level that a face reaches against the full value, or a failure if it misses the difficulty."""
        return level_of(face, self.target or 0, self.needed)

    def roll(self, dice: Dice) -> Roll:
        if self.target is None and not self.bonus:
            return self.judged(dice.roll(1, 100)[0])
        return self.judged(*throw(dice, self.bonus))

    def judged(self, face: int, row: DiceRow | None = None) -> Roll:
        """The roll of a face that is already made."""
        row = row or DiceRow(100, (face,))
        aim = f"<={self.needed}" if self.target is not None else ""
        head = f"(1D100{aim}) {Words.bonus.ja}[{self.bonus}]"
        steps = (head, ", ".join(map(str, row.faces)), face) if aim or self.bonus else ("(1D100)", face)
        if self.target is None:
            return Roll(result_line(*steps), face, command=self.command, rows=(row,))
        level = self.level(face)
        passed = self.difficulty and Level.REGULAR <= level < Level.CRITICAL
        text = result_line(*steps, Verdicts.success if passed else LEVELS[level])
        return Roll(text, face, *_flags(level), command=self.command, rows=(row,), verdict=LEVELS[level])

    def odds(self) -> "Odds":
        from takumori.dice.odds import of_outcomes

        weights = face_weights(self.bonus).items()
        outcomes = ((face, self.level(face) >= Level.REGULAR, ways) for face, ways in weights)
        return of_outcomes(outcomes, None if self.target is None else Target("<=", max(self.needed, 1)))

    def nudges(self) -> Nudges:
        if self.target is None:
            return ()
        return (
            (_BONUS_DIE, replace(self, bonus=self.bonus + 1)),
            (_PLUS_TEN, replace(self, target=self.target + 10)),
        )


def _flags(*levels: Level) -> tuple[bool, bool, bool, bool]:
    """A roll's `success`, `critical`, `special` and `fumble`."""
    best = max(levels)
    return best >= Level.REGULAR, best == Level.CRITICAL, best >= Level.EXTREME, Level.FUMBLE in levels


@record
class Combined(Check):
    """`CBR(70,30)`: one die against two skills. Meeting either is a success."""

    first: int
    second: int

    @property
    def command(self) -> str:
        return f"CBR({self.first},{self.second})"

    def roll(self, dice: Dice) -> Roll:
        (face,) = dice.roll(1, 100)
        a, b = Percentile(self.first).level(face), Percentile(self.second).level(face)
        met = (a >= Level.REGULAR) + (b >= Level.REGULAR)
        verdict = (Verdicts.failure, Words.partial, Verdicts.success)[met]
        shown = f"{face}[{LEVELS[a].ja},{LEVELS[b].ja}]"
        text = result_line(f"(1d100<={self.first},{self.second})", shown, verdict)
        rows = (DiceRow(100, (face,)),)
        return Roll(text, face, *_flags(a, b), command=self.command, rows=rows, verdict=verdict)

    def odds(self) -> "Odds":
        return Percentile(max(self.first, self.second)).odds()

    def nudges(self) -> Nudges:
        return ((_PLUS_TEN, replace(self, first=self.first + 10, second=self.second + 10)),)


def _read_percentile(scan: Scanner) -> Percentile:
    scan.expect("CC")
    scan.take(_SPACE_BEFORE_BONUS)
    if scan.peek(_BARE_SKILL):
        raise scan.error(_NO_SIGN)
    start = scan.position
    bonus = read_signed_atom(scan) if scan.peek(_BONUS) else 0
    if abs(bonus) > MAX_BONUS:
        raise scan.error(_TOO_MANY(limit=MAX_BONUS), start)
    target = read_target(scan, "<=")
    letter = target and scan.take(_DIFFICULTY)
    if not (target and target.value):  # To BCDice, a target of 0 is none.
        return Percentile(None, bonus)
    return Percentile(target.value, bonus, cast("Difficulty", letter[0].lower() if letter else ""))


def _read_combined(scan: Scanner) -> Combined:
    scan.expect("CBR")
    scan.expect("(")
    first = read_number(scan)
    scan.expect(",")
    second = read_number(scan)
    scan.expect(")")
    return Combined(first, second)


def _read_fire(scan: Scanner) -> Check:
    from takumori.games.coc7.automatic_fire import read

    return read(scan)


def _refuse(reason: Text, scan: Scanner) -> Check:
    raise scan.error(reason)


_NOTATION = Notation(
    {"CC": _read_percentile, "CBR": _read_combined, "FAR": _read_fire}
    | {name: partial(_refuse, _SIXTH(name=name, instead=text)) for name, text in _INSTEAD.items()}
    | {name: partial(_refuse, _NOT_SHIPPED(name=name, table=text)) for name, text in _TABLES.items()}
)


def notation(settings: Settings) -> Notation:
    """No setting changes a typed command."""
    return _NOTATION
