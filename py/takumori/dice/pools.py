"""Commands that look at each die: `5B6>=4`, `5R6>=4`, `5U6[6]`, and the tallies `5TY6` and `5TZ6`."""

import re
from collections import Counter, deque
from typing import TYPE_CHECKING

from takumori.base.text import Text
from takumori.dice.check import ONE_MORE_DIE, PLUS_ONE, Check, Nudges, Verdicts, result_line, signed
from takumori.dice.grammar import (
    MAX_SIDES,
    accept_at_sign,
    note_dice,
    read_atom,
    read_comparison,
    read_modifier,
    read_number,
    read_sides,
    read_target,
)
from takumori.dice.result import DiceRow, Roll, listed
from takumori.dice.scanner import Scanner
from takumori.dice.sources import Dice
from takumori.dice.tree import PoolDice, Target

if TYPE_CHECKING:
    from takumori.dice.odds import Odds

MAX_TALLY_SIDES = 20

_PLUS = re.compile(r"\s*\+\s*")
_THRESHOLD = re.compile(r"\s*\[(?=\s*[-+0-9(<>=!≥≤≠])\s*")

_NO_THRESHOLD = Text(
    "振り足す出目を {example} のように指定してください。", "Say which faces roll again, as in {example}."
)
_ENDLESS = Text(
    "どの出目でも振り足すことになり、ロールが終わりません。",
    "Every face would roll again, so the roll would never end.",
)


def _written(terms: PoolDice, letter: str) -> str:
    return "+".join(f"{count}{letter}{sides}" for count, sides in terms)


def _one_more(terms: PoolDice) -> PoolDice:
    (count, sides), *others = terms
    return ((count + 1, sides), *others)


def _row(sides: int, faces: tuple[int, ...], target: Target | None) -> DiceRow:
    return DiceRow(sides, faces, target and tuple(i for i, face in enumerate(faces) if target.met_by(face)))


def _counted(head: str, shown: str, rows: list[DiceRow], count: int) -> Roll:
    verdict = Verdicts.successes(count=count)
    return Roll(result_line(head, shown, verdict), count, rows=tuple(rows), verdict=verdict)


class Separate(Check):
    """`nBm`: the faces, and how many meet the target."""

    def __init__(self, terms: PoolDice, target: Target | None) -> None:
        self.terms = terms
        self.target = target

    def roll(self, dice: Dice) -> Roll:
        rows = [_row(sides, dice.roll(count, sides), self.target) for count, sides in self.terms]
        head = f"({_written(self.terms, 'B')}{self.target or ''})"
        shown = listed([face for row in rows for face in row.faces])
        if self.target:
            return _counted(head, shown, rows, sum(len(row.counted or ()) for row in rows))
        return Roll(result_line(head, shown), rows=tuple(rows), verdict=Verdicts.answer(answer=shown))

    def odds(self) -> "Odds":
        from takumori.dice import odds, pool_odds

        return odds.Odds(pool_odds.separate(self.terms, self.target)) if self.target else super().odds()

    def nudges(self) -> Nudges:
        return ((ONE_MORE_DIE, Separate(_one_more(self.terms), self.target)),)


class Reroll(Check):
    """`nRm`: each die that meets `again` adds another die."""

    def __init__(self, terms: PoolDice, again: Target, target: Target | None) -> None:
        self.terms = terms
        self.again = again
        self.target = target

    def roll(self, dice: Dice) -> Roll:
        rows = []
        waiting = deque(self.terms)
        while waiting:
            count, sides = waiting.popleft()
            faces = dice.roll(count, sides)
            rows.append(_row(sides, faces, self.target))
            if more := sum(map(self.again.met_by, faces)):
                waiting.append((more, sides))
        same_sign = self.target and self.target.symbol == self.again.symbol
        head = f"({_written(self.terms, 'R')}[{self.again.value if same_sign else self.again}]{self.target or ''})"
        shown = " + ".join(listed(row.faces) for row in rows)
        return _counted(head, shown, rows, sum(len(row.counted or ()) for row in rows))

    def odds(self) -> "Odds":
        from takumori.dice import odds, pool_odds

        return odds.Odds(pool_odds.rerolled(self.terms, self.again, self.target))

    def nudges(self) -> Nudges:
        return ((ONE_MORE_DIE, Reroll(_one_more(self.terms), self.again, self.target)),)


class Exploding(Check):
    """`nUm`: a die at or over `threshold` is rolled again and added to itself."""

    def __init__(self, terms: PoolDice, threshold: int, modifier: int, target: Target | None) -> None:
        self.terms = terms
        self.threshold = threshold
        self.modifier = modifier
        self.target = target

    def _explode(self, dice: Dice, sides: int) -> DiceRow:
        faces = [*dice.roll(1, sides)]
        while faces[-1] >= self.threshold:
            faces += dice.roll(1, sides)
        return DiceRow(sides, tuple(faces))

    def roll(self, dice: Dice) -> Roll:
        rows = [self._explode(dice, sides) for count, sides in self.terms for _ in range(count)]
        sums = [sum(row.faces) for row in rows]
        modifier = signed(self.modifier)
        head = f"({_written(self.terms, 'U')}[{self.threshold}]{modifier}{self.target or ''})"
        shown = ",".join(
            f"{total}[{listed(row.faces)}]" if len(row.faces) > 1 else str(total)
            for total, row in zip(sums, rows, strict=True)
        )
        if self.target:
            count = sum(self.target.met_by(total + self.modifier) for total in sums)
            return _counted(head, shown + modifier, rows, count)
        highest, total = max(sums, default=0) + self.modifier, sum(sums) + self.modifier
        text = result_line(head, shown + modifier, f"{highest}/{total}(最大/合計)")
        return Roll(text, total, rows=tuple(rows), verdict=Verdicts.highest(highest=highest))

    def odds(self) -> "Odds":
        from takumori.dice import odds, pool_odds

        return odds.Odds(pool_odds.exploding(self.terms, self.threshold, self.modifier, self.target))

    def nudges(self) -> Nudges:
        return (
            (ONE_MORE_DIE, Exploding(_one_more(self.terms), self.threshold, self.modifier, self.target)),
            (PLUS_ONE, Exploding(self.terms, self.threshold, self.modifier + 1, self.target)),
        )


class Tally(Check):
    """`nTYm`, and `nTZm`, which also lists the faces that did not come up."""

    def __init__(self, name: str, count: int, sides: int) -> None:
        self.name = name
        self.count = count
        self.sides = sides

    def roll(self, dice: Dice) -> Roll:
        faces = dice.roll(self.count, self.sides)
        seen = Counter(faces)
        shown = range(1, self.sides + 1) if self.name == "TZ" else sorted(seen)
        tally = ", ".join(f"[{face}]×{seen[face]}" for face in shown)
        text = result_line(f"({self.count}{self.name}{self.sides})", listed(faces), tally)
        return Roll(text, rows=(DiceRow(self.sides, faces),), verdict=Verdicts.answer(answer=tally))


def _read_term(scan: Scanner, name: str, max_sides: int = MAX_SIDES) -> tuple[int, int]:
    start = scan.position
    count = read_atom(scan)
    note_dice(scan, count, start)
    scan.expect(name)
    return count, read_sides(scan, max_sides)


def _read_terms(scan: Scanner, letter: str) -> PoolDice:
    terms = [_read_term(scan, letter)]
    while (plus := scan.peek(_PLUS)) and scan.name_at(plus.end()) == letter:
        scan.position = plus.end()
        terms.append(_read_term(scan, letter))
    return tuple(terms)


def _read_condition(scan: Scanner) -> tuple[str | None, int]:
    return read_comparison(scan), read_number(scan)


def read_separate(scan: Scanner) -> Separate:
    return Separate(_read_terms(scan, "B"), read_target(scan))


def read_reroll(scan: Scanner) -> Reroll:
    terms = _read_terms(scan, "R")
    start = scan.position
    condition = None
    if scan.take(_THRESHOLD):
        condition = _read_condition(scan)
        scan.expect("]")
    target = read_target(scan)
    if condition is None:
        condition = _read_condition(scan) if accept_at_sign(scan) else target
    if condition is None:
        raise scan.error(_NO_THRESHOLD(example=("2R6>=5", "2R6[5]")))
    symbol, value = condition
    again = Target(symbol or (target.symbol if target else ">="), value)
    # A comparison that any face fails is failed by the lowest, the highest or its own number.
    for _, sides in terms:
        if all(again.met_by(face) for face in (1, sides, value) if 1 <= face <= sides):
            raise scan.error(_ENDLESS, start)
    return Reroll(terms, again, target)


def read_exploding(scan: Scanner) -> Exploding:
    terms = _read_terms(scan, "U")
    start = scan.position
    threshold = None
    if scan.take(_THRESHOLD):
        threshold = read_number(scan)
        scan.expect("]")
    modifier, target = read_modifier(scan), read_target(scan)
    if threshold is None and accept_at_sign(scan):
        start = scan.position
        threshold = read_number(scan)
    if threshold is None:
        raise scan.error(_NO_THRESHOLD(example="2U6[6]"), start)
    if threshold <= 1:
        raise scan.error(_ENDLESS, start)
    return Exploding(terms, threshold, modifier, target)


def read_tally(scan: Scanner) -> Tally:
    start = scan.position
    name = scan.name_at(start)
    count, sides = _read_term(scan, name, MAX_TALLY_SIDES)
    if not count:
        raise scan.error(Text("ダイスは1個以上にしてください。", "Roll at least one die."), start)
    return Tally(name, count, sides)


READERS = {"B": read_separate, "R": read_reroll, "U": read_exploding, "TY": read_tally, "TZ": read_tally}
