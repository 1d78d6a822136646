"""The skills and SAN losses that a scenario's text asks for."""

import re
from fractions import Fraction

from takumori.base.errors import Error
from takumori.engine.roll_calls import CallRoll
from takumori.engine.world import RollCall
from takumori.games.coc6.sheet.rolls import RollSkill, RollTogether
from takumori.games.coc6.sheet.sanity import SanCheck
from takumori.games.coc6.sheet.skills import BASE_SKILLS, CHARACTERISTICS, DERIVED_ROLLS, canonical, stem_of
from takumori.games.coc6.state import State
from takumori.scenario.book_rules import OPEN, SHUT, AskedRoll, BookRules, RollPattern, any_succeeds
from takumori.systems.investigation.formulas import read_loss
from takumori.systems.investigation.summary import clue_papers

_AMOUNT = r"\d{1,3}(?:D\d{1,3})?(?:[-+]\d{1,3}(?:D\d{1,3})?){0,3}"
_SAN = r"(?:SAN値?|正気度|sanity)\ ?(?:チェック|ロール|判定|喪失|check|roll|loss|c)?[\ :]{0,3}"
_LOSS = rf"(?P<said>{_SAN})?(?P<open>\()?(?<![\d/A-BD-JM-Q])(?P<loss>{_AMOUNT}\ ?/\ ?(?P<failure>{_AMOUNT}))(?![\d/D])(?(open)\))"
_CHANGE = r"(?:[-+]\d{1,3}(?![\dD])%?|/2(?!\d)|の半分)"
_LABELS = (*(skill.label for skill in BASE_SKILLS.values()), *DERIVED_ROLLS.values())
_NAMES = "|".join(sorted((re.escape(name) for label in _LABELS for name in label[:2]), key=len, reverse=True))
_ROLLED = r"(?:ロール|判定|に成功|に失敗|を振| roll| check)"


def _san(found: re.Match[str]) -> AskedRoll | None:
    """A bare 1/2 is a fraction or a date; with dice on the right it is a loss."""
    try:
        read_loss(loss := found["loss"])
    except Error:
        return None
    if not found["said"] and "D" not in found["failure"].upper():
        return None
    return AskedRoll(
        lambda state, who, secret: [SanCheck(who, loss)],
        call=lambda who: CallRoll(RollCall("san", loss, who)),
    )


def _skill(found: re.Match[str]) -> AskedRoll | None:
    name, change = canonical(found["name"]), found["change"] or found.groupdict().get("after") or ""
    known = (
        stem_of(name) or name in DERIVED_ROLLS or (name.partition("×")[0] in CHARACTERISTICS and "×" in name)
    )
    if not known and not found[0].startswith("〈"):  # Other brackets hold much that is no skill.
        return None
    halved = change in ("/2", "の半分")
    modifier = 0 if halved else int(change.rstrip("%") or 0)

    def each(state: State, who: tuple[str, ...], secret: bool = False) -> list[RollSkill]:
        values = ((one, state.get(one).value(name)) for one in who)
        return [
            RollSkill(one, name, value // 2 - value if halved else modifier, secret)
            for one, value in values
            if value is not None
        ]

    def commands(state: State, who: tuple[str, ...], secret: bool) -> list[RollSkill] | list[RollTogether]:
        rolls = each(state, who, secret)
        return rolls if rolls and (halved or len(who) == 1) else [RollTogether(who, name, modifier, secret)]

    def chance(state: State, who: tuple[str, ...]) -> Fraction | None:
        return any_succeeds(roll.check(state).chance() for roll in each(state, who))

    def call(who: tuple[str, ...]) -> CallRoll:
        return CallRoll(RollCall("skill", name, who, modifier))

    return AskedRoll(commands, chance, call=None if halved else call)


BOOK = BookRules(
    patterns=[
        RollPattern(re.compile(regex, re.IGNORECASE), read)
        for regex, read in (
            (_LOSS, _san),
            (
                rf"{OPEN}(?P<name>[^\n\0〈〉<>《》【】]{{1,30}}?)(?P<change>{_CHANGE})?{SHUT}(?P<after>{_CHANGE})?",
                _skill,
            ),
            (rf"(?<![A-Z])(?P<name>(?:{'|'.join(CHARACTERISTICS)})[*×x]\d\d?)(?P<change>{_CHANGE})?", _skill),
            (rf"(?<![A-Z一-龠])(?P<name>{_NAMES})(?:(?P<change>{_CHANGE}){_ROLLED}?|{_ROLLED})", _skill),
        )
    ],
    papers=clue_papers,
)
