"""Percentile checks (I16): `CCB<=60`, the resistance table `RESB(12-10)`, and two skills at once `CBRB(70,30)`."""

import re
from functools import partial
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.check import Check, CheckReader, Notation, Nudges, Verdicts, result_line
from takumori.dice.grammar import read_atom, read_number, read_optional_atom, read_target
from takumori.dice.result import DiceRow, Roll
from takumori.dice.scanner import Scanner
from takumori.dice.sources import Dice
from takumori.dice.tree import Target
from takumori.games.coc6.settings import Settings

if TYPE_CHECKING:
    from takumori.dice.odds import Odds

Criticals: TypeAlias = Literal["CCB", "CC"]

_SEVENTH = Text(
    "ボーナス・ダイスとペナルティ・ダイスは7版のコマンドです。6版では CCB<=60-10 のように成功率を増減します。",
    "Bonus and penalty dice are 7th-edition commands. In the 6th, change the chance, as in CCB<=60-10.",
)
_NO_SIGN = Text(
    "成功率は {name}<=50 のように、故障ナンバーがあれば {name}(98)<=50 のように書きます。",
    "Write the chance as in {name}<=50, or with a malfunction number as in {name}(98)<=50.",
)
_BONUS_DICE = re.compile(r"[-+][0-9]")
_SPACED_MALFUNCTION = re.compile(r"\s+(?=\(\s*[0-9]+\s*\)\s*[<≤])")
_PLUS_TEN = Text("成功率+10", "+10 to the skill")
_ONE_STRONGER = Text("能動側+1", "+1 to the active side")


class Grades(Catalog, prefix="coc6.check"):
    critical_special = Text("決定的成功/スペシャル", "Critical and special")
    critical = Text("決定的成功", "Critical")
    special = Text("スペシャル", "Special")
    fumble = Text("致命的失敗", "Fumble")
    malfunction = Text("故障", "Malfunction")
    fumble_malfunction = Text("致命的失敗/故障", "Fumble and malfunction")
    jams_from = Text("故障ナンバー", "malfunction ")
    partial = Text("部分的成功", "Partial success")


class Grade(NamedTuple):
    verdict: Text
    success: bool
    critical: bool = False
    special: bool = False
    fumble: bool = False


def grade(face: int, target: int, criticals: Criticals, malfunction: int = 0) -> Grade:
    band = 5 if criticals == "CCB" else 1
    success = face <= target and face < 100
    fumble = not success and face > 100 - band
    if 0 < malfunction <= face:
        return Grade(Grades.fumble_malfunction if fumble else Grades.malfunction, False, fumble=fumble)
    if not success:
        return Grade(Grades.fumble if fumble else Verdicts.failure, False, fumble=fumble)
    special = face <= max(1, target // 5)
    if face <= band:
        return Grade(Grades.critical_special if special else Grades.critical, True, True, special)
    return Grade(Grades.special if special else Verdicts.success, True, special=special)


def _graded(head: str, shown: str, face: int, result: Grade, command: str) -> Roll:
    verdict, success, critical, special, fumble = result
    text = result_line(head, shown, verdict)
    rows = (DiceRow(100, (face,)),)
    return Roll(text, face, success, critical, special, fumble, command=command, rows=rows, verdict=verdict)


def _suffix(criticals: Criticals) -> str:
    return criticals.removeprefix("CC")


@record
class Percentile(Check):
    """`CCB<=60`. Pass `settings.criticals`. A roll of `malfunction` or more jams the weapon."""

    target: int | None
    criticals: Criticals = "CCB"
    malfunction: int = 0

    @property
    def command(self) -> str:
        jam = f"({self.malfunction})" if self.malfunction else ""
        return self.criticals + jam + ("" if self.target is None else f"<={self.target}")

    def roll(self, dice: Dice) -> Roll:
        (face,) = dice.roll(1, 100)
        if self.target is None:
            return Roll(
                result_line("(1D100)", face), face, command=self.command, rows=(DiceRow(100, (face,)),)
            )
        head = f"(1D100<={self.target})" + (
            f" {Grades.jams_from.ja}[{self.malfunction}]" if self.malfunction > 0 else ""
        )
        result = grade(face, self.target, self.criticals, self.malfunction)
        return _graded(head, str(face), face, result, self.command)

    def odds(self) -> "Odds":
        from takumori.dice.odds import of_outcomes

        if self.target is None:
            return of_outcomes((face, None, 1) for face in range(1, 101))
        target = self.target
        outcomes = ((f, grade(f, target, self.criticals, self.malfunction).success, 1) for f in range(1, 101))
        return of_outcomes(outcomes, Target("<=", target))

    def nudges(self) -> Nudges:
        return () if self.target is None else ((_PLUS_TEN, replace(self, target=self.target + 10)),)


@record
class Resistance(Check):
    """`RESB(12-10)`. `difference` is the active side's value less the passive side's."""

    difference: int
    criticals: Criticals = "CCB"

    @property
    def target(self) -> int:
        return 50 + 5 * self.difference

    @property
    def automatic(self) -> bool | None:
        """The result where no die is rolled."""
        return None if 0 < self.target < 100 else self.target > 0

    @property
    def command(self) -> str:
        return f"RES{_suffix(self.criticals)}({self.difference})"

    def roll(self, dice: Dice) -> Roll:
        head = f"(1d100<={self.target})"
        if self.automatic is not None:
            verdict = Verdicts.automatic_success if self.automatic else Verdicts.automatic_failure
            return Roll(
                result_line(head, verdict), None, self.automatic, command=self.command, verdict=verdict
            )
        (face,) = dice.roll(1, 100)
        return _graded(head, str(face), face, grade(face, self.target, self.criticals), self.command)

    def odds(self) -> "Odds":
        from fractions import Fraction

        from takumori.dice.odds import Odds

        if self.automatic is not None:
            return Odds(None, Fraction(self.automatic))
        return Percentile(self.target, self.criticals).odds()

    def nudges(self) -> Nudges:
        return ((_ONE_STRONGER, replace(self, difference=self.difference + 1)),)


@record
class Combined(Check):
    """`CBRB(70,30)`: one die against two skills. Meeting either is a success."""

    first: int
    second: int
    criticals: Criticals = "CCB"

    @property
    def command(self) -> str:
        return f"CBR{_suffix(self.criticals)}({self.first},{self.second})"

    def roll(self, dice: Dice) -> Roll:
        (face,) = dice.roll(1, 100)
        a, b = grade(face, self.first, self.criticals), grade(face, self.second, self.criticals)
        verdict = (Verdicts.failure, Grades.partial, Verdicts.success)[a.success + b.success]
        both = Grade(
            verdict,
            a.success or b.success,
            a.critical or b.critical,
            a.special or b.special,
            a.fumble or b.fumble,
        )
        shown = f"{face}[{a.verdict.ja},{b.verdict.ja}]"
        return _graded(f"(1d100<={self.first},{self.second})", shown, face, both, self.command)

    def odds(self) -> "Odds":
        return Percentile(max(self.first, self.second), self.criticals).odds()

    def nudges(self) -> Nudges:
        return ((_PLUS_TEN, replace(self, first=self.first + 10, second=self.second + 10)),)


def _read_percentile(criticals: Criticals, scan: Scanner) -> Percentile:
    scan.expect(criticals)
    if scan.peek(_BONUS_DICE):
        raise scan.error(_SEVENTH)
    scan.take(_SPACED_MALFUNCTION)
    start = scan.position
    malfunction = read_optional_atom(scan) or 0
    end = scan.position
    target = read_target(scan, "<=")
    if malfunction and scan.position == end:
        raise scan.error(_NO_SIGN(name=criticals), start)
    return Percentile(target.value if target else None, criticals, malfunction)


def _read_resistance(criticals: Criticals, scan: Scanner) -> Resistance:
    scan.expect("RES" + _suffix(criticals))
    scan.expect("(")
    scan.position -= 1
    return Resistance(read_atom(scan), criticals)


def _read_combined(criticals: Criticals, scan: Scanner) -> Combined:
    scan.expect("CBR" + _suffix(criticals))
    scan.expect("(")
    first = read_number(scan)
    scan.expect(",")
    second = read_number(scan)
    scan.expect(")")
    return Combined(first, second, criticals)


def _readers(criticals: Criticals) -> dict[str, CheckReader]:
    readers = {"CC": _read_percentile, "RES": _read_resistance, "CBR": _read_combined}
    return {name + _suffix(criticals): partial(reader, criticals) for name, reader in readers.items()}


_NOTATION = Notation(_readers("CC") | _readers("CCB"))


def notation(settings: Settings) -> Notation:
    """A typed command names its own criticals, so no setting changes it."""
    return _NOTATION
