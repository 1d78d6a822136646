"""The rolls within a roll: each of a repeat's, and each skill's side of a combined one.

Whatever counts or judges rolls goes through these, so that `x10 CCB<=50` is ten rolls everywhere.
"""

import re
from itertools import zip_longest

from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.dice.check import Verdicts, result_words
from takumori.dice.result import RepeatOutcome, Roll

_JUDGED = (Verdicts.passed.id, Verdicts.failed.id, Verdicts.judged.id)
_TIMES = re.compile(r"\A\D*\d+\s+")
_NUMBERING = re.compile(r"(?:\A|\n\n)#\d+\n")
_COMBINED = re.compile(r"\(1d100<=[-\d,]+\) ＞ \d+\[(\D+),(\D+)\]")
_BETWEEN_SKILLS = re.compile(r"[+＋,，、&＆]|(?<=[】〉])\s*(?=[【〈])")
_CRITICAL = re.compile(r"クリティカル|決定的成功|DX.*\]\+\d+\[")


def each_roll(roll: Roll) -> list[Roll]:
    return repeats_of(roll) or [roll]


def repeats_of(roll: Roll) -> list[Roll]:
    """Empty unless the command was repeated. They have no `rows`, and no `text` where the log lacks it."""
    answers = dict(roll.verdict.params).get("answer") if roll.verdict else None
    answers = answers if isinstance(answers, tuple) else ()
    if not (count := len(roll.repeats or answers)):
        return []
    lines = _NUMBERING.split(roll.text)[1:]
    if len(lines) != count or " … " in roll.text:
        lines = []
    blank = Roll("", secret=roll.secret, command=_TIMES.sub("", roll.command), label=roll.label)
    return [_repeat(blank, *parts) for parts in zip_longest(lines, answers, roll.repeats)]


def _repeat(blank: Roll, line: str | None, answer: "Param | None", outcome: RepeatOutcome | None) -> Roll:
    score: Param | None = answer
    verdict: Param | None = answer
    if isinstance(answer, Text) and answer.id in _JUDGED:
        params = dict(answer.params)
        score, verdict = params["total"], params["verdict"]
    roll = replace(
        blank,
        text=line or "",
        total=score if isinstance(score, int) else None,
        verdict=verdict if isinstance(verdict, Text) else None,
    )
    return _judged(roll, outcome or _as_worded(roll))


def by_skill(roll: Roll) -> list[Roll]:
    """`CBRB(70,30) 目星＋聞き耳` as a roll for each skill. Unless it names both, only the worse side is sure."""
    if not (found := _COMBINED.match(roll.text)):
        return [roll]
    verdicts = {text.ja: text for text in result_words()}
    worded = (replace(roll, text="", verdict=verdicts.get(words)) for words in found.groups())
    sides = [_judged(side, _as_worded(side)) for side in worded]
    names = _BETWEEN_SKILLS.split(roll.label)
    if len(names) != len(sides):
        return [min(sides, key=rank)]
    return [replace(side, label=name.strip("【】〈〉 ")) for side, name in zip(sides, names, strict=True)]


def rank(roll: Roll) -> tuple[bool, ...]:
    """Higher is better."""
    return bool(roll.success), roll.critical, roll.special, not roll.fumble


def _as_worded(roll: Roll) -> RepeatOutcome:
    """What BCDice's words say where no outcome is stored: a combined roll's side, or an old log's repeat."""
    if roll.verdict and roll.verdict.id == Verdicts.answer.id:
        return RepeatOutcome()  # The words may be a user's.
    verdict = roll.verdict.ja if roll.verdict else ""
    failed, passed = re.search("失敗|故障|ファンブル", verdict), re.search("成功(?!数)|スペシャル", verdict)
    words = f"{roll.text} {verdict}"
    return RepeatOutcome(
        False if failed else True if passed else None,
        critical=bool(_CRITICAL.search(words)),
        special="スペシャル" in words or "イクストリーム成功" in verdict,
        fumble="ファンブル" in words or "致命的失敗" in words,
    )


def _judged(roll: Roll, outcome: RepeatOutcome) -> Roll:
    return replace(
        roll,
        success=outcome.success,
        critical=outcome.critical,
        special=outcome.special,
        fumble=outcome.fumble,
    )
