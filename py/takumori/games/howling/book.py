"""The checks that a scenario's text asks for."""

import re
from fractions import Fraction

from takumori.engine.roll_calls import CallRoll
from takumori.engine.world import RollCall
from takumori.games.howling.character import ABILITIES
from takumori.games.howling.scenes import Check
from takumori.games.howling.state import State
from takumori.scenario.book_rules import OPEN, SHUT, AskedRoll, BookRules, RollPattern, any_succeeds

_ABILITIES = {name.lower(): ability for ability, text in ABILITIES.items() for name in (text.ja, text.en)}
_ROLLED = r"(?:で?判定|\ check)"
_GAP = r"(?:を行う|する)?[\ ので、,。:/]{0,2}"
_LEVEL = r"(?:難易度|difficulty)[\ :は]?(?=\d)"
_CHECK = re.compile(
    rf"(?P<open>{OPEN})?(?P<name>{'|'.join(_ABILITIES)})(?(open){SHUT}{_ROLLED}?|(?:{_ROLLED}|(?={_GAP}\(?{_LEVEL})))"
    rf"(?:{_GAP}(?P<round>\()?{_LEVEL}(?P<difficulty>\d\d?)(?!\d)(?(round)\)))?",
    re.IGNORECASE,
)


def _check(found: re.Match[str]) -> AskedRoll | None:
    if (ability := _ABILITIES.get(found["name"].lower())) is None:
        return None
    difficulty = int(found["difficulty"]) if found["difficulty"] else None

    def checks(state: State, who: tuple[str, ...], secret: bool = False) -> list[Check]:
        return [Check(each, ability, difficulty=difficulty) for each in who]

    def chance(state: State, who: tuple[str, ...]) -> Fraction | None:
        able = (check for check in checks(state, who) if check.refusal(state) is None)
        return any_succeeds(check.pool(state).chance() for check in able)

    return AskedRoll(
        checks, chance, call=lambda who: CallRoll(RollCall("check", ability, who, target=difficulty))
    )


BOOK = BookRules([RollPattern(_CHECK, _check)])
