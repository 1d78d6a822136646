"""The checks and effects that a scenario's text holds."""

import re
from fractions import Fraction
from functools import partial

from takumori.engine.commands import Step
from takumori.engine.roll_calls import CallRoll
from takumori.engine.world import RollCall
from takumori.games.howling import health, scenes
from takumori.games.howling.character import ABILITIES
from takumori.games.howling.character import T as Sheet
from takumori.games.howling.scenes import Check
from takumori.games.howling.state import State
from takumori.scenario import effects
from takumori.scenario.book_rules import (
    OPEN,
    SHUT,
    AskedRoll,
    BookRules,
    RollPattern,
    any_succeeds,
    difficulty,
)

_ABILITIES = {name.lower(): ability for ability, text in ABILITIES.items() for name in (text.ja, text.en)}
_ROLLED = r"(?:で?判定|\ check)"
_GAP = r"(?:を行う|する)?[\ ので、,。:/\n]{0,3}"
_LEVEL = difficulty("難易度|difficulty")
_CHECK = (
    rf"(?P<open>{OPEN})?(?P<name>{'|'.join(_ABILITIES)})(?(open){SHUT}{_ROLLED}?|(?:{_ROLLED}|(?={_GAP}\(?{_LEVEL})))"
    rf"(?:{_GAP}(?P<round>\()?{_LEVEL}(?P<difficulty>\d\d?)(?![\dD])(?(round)\)))?"
)


def _check(found: re.Match[str]) -> AskedRoll | None:
    if (ability := _ABILITIES.get(found["name"].lower())) is None:
        return None
    target = int(found["difficulty"]) if found["difficulty"] else None

    def checks(state: State, who: tuple[str, ...], secret: bool = False) -> list[Check]:
        return [Check(each, ability, difficulty=target) for each in who]

    def chance(state: State, who: tuple[str, ...]) -> Fraction | None:
        able = (check for check in checks(state, who) if check.refusal(state) is None)
        return any_succeeds(check.pool(state).chance() for check in able)

    return AskedRoll(
        checks, chance, call=lambda who: CallRoll(RollCall("check", ability, who, target=target))
    )


def _hurt(state: State, step: Step, who: str, formula: str, *, defended: bool = False) -> State:
    amount = effects.rolled(state, step, who, effects.T.damage, formula) - state.get(who).defence * defended
    return health.hurt(state, step, who, max(amount, 0))


def _heal(state: State, step: Step, who: str, formula: str) -> State:
    return health.heal(state, step, who, formula, Sheet.hp)


BOOK = BookRules(
    [
        *effects.gauge_patterns(
            effects.Gauge(effects.HP, Sheet.hp, _heal, _hurt),
            effects.resource("共鳴率|resonance", Sheet.resonance, "resonance"),
        ),
        # Defence is taken off attacks, and not off a trap or a fall, as with `health.Hurt`.
        *effects.damage_patterns(Sheet.defence, partial(_hurt, defended=True), _hurt, usually=False),
        RollPattern(_CHECK, _check, "|".join(_ABILITIES)),
    ],
    checks=(scenes.T.checked,),
)
