"""The checks and effects that a scenario's text holds."""

import re
from fractions import Fraction
from functools import partial

from takumori.base.records import replace
from takumori.engine.commands import Step
from takumori.games.sengensho import attempts, calls
from takumori.games.sengensho.attempts import Check
from takumori.games.sengensho.calls import OpenCall, best_pair, luck_pairs, plan_for
from takumori.games.sengensho.character import T as Sheet
from takumori.games.sengensho.contests import hurt
from takumori.games.sengensho.plans import check_of, usual_dp
from takumori.games.sengensho.state import Call, Pair, State
from takumori.games.sengensho.terms import TRAITS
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

_TRAITS = {name.lower(): trait for trait, text in TRAITS.items() for name in (text.ja, text.en)}
_GAP = r"(?:(?:を用いて|[での])?判定)?(?:を行う|する)?[\ ので、,。:/\n]{0,3}"
_LEVEL = difficulty("目標値|難易度|target")
_TARGET = rf"(?:{_GAP}(?P<round>\()?{_LEVEL}(?P<target>\d{{1,3}})(?![\dD])(?(round)\)))?"
_CHECK = (
    rf"(?P<open>{OPEN})?(?P<trait>{'|'.join(_TRAITS)})(?(open){SHUT}|(?=\ ?\+\ ?{OPEN}))"
    rf"(?:\ ?\+\ ?{OPEN}(?P<skill>[^\n〉>》】}}\]]{{1,30}}){SHUT})?{_TARGET}"
)
_BARE = (
    rf"(?P<trait>{'|'.join(_TRAITS)})(?:\ ?\+\ ?(?P<skill>\w{{1,12}}?(?:/\w{{1,12}}?)?))??"
    rf"(?={_GAP}\(?{_LEVEL}){_TARGET}"
)
"""Without brackets, only a target tells a check from prose."""
_LUCK = rf"(?:幸運判定|luck check){_TARGET}"


def _asked(pairs: tuple[Pair, ...], *, luck: bool = False) -> AskedRoll:
    def checks(state: State, who: tuple[str, ...], secret: bool = False) -> list[Check]:
        call = Call(pairs=pairs, luck=luck, secrecy="secret" if secret else "open")
        plans = ((hero, plan_for(call, best_pair(call, hero))) for hero in map(state.get, who))
        return [Check(hero.id, replace(plan, dp=usual_dp(hero, plan)), secret) for hero, plan in plans]

    def chance(state: State, who: tuple[str, ...]) -> Fraction | None:
        able = (check for check in checks(state, who) if check.refusal(state) is None)
        return any_succeeds(check_of(state, state.get(check.who), check.plan).chance() for check in able)

    return AskedRoll(checks, chance, call=lambda who: OpenCall(Call(who=who, pairs=pairs, luck=luck)))


def _target(found: re.Match[str]) -> int | None:
    return int(found["target"]) if found["target"] else None


def _check(found: re.Match[str]) -> AskedRoll | None:
    trait = _TRAITS.get(found["trait"].lower())
    return _asked((Pair(trait, found["skill"] or "", _target(found)),)) if trait else None


def _luck(found: re.Match[str]) -> AskedRoll:
    return _asked(luck_pairs(_target(found)), luck=True)


def _hurt(state: State, step: Step, who: str, formula: str, *, armoured: bool = False) -> State:
    amount = effects.rolled(state, step, who, effects.T.damage, formula)
    return hurt(state, step, who, amount - state.get(who).armour * armoured)


BOOK = BookRules(
    [
        *effects.gauge_patterns(
            effects.Gauge(effects.HP, Sheet.hp, effects.by_resource("hp", 1), _hurt),
            effects.resource("霊力|spirit", Sheet.spirit, "spirit"),
            effects.resource("DP", Sheet.dp, "dp"),
            effects.resource("刻符|tokens?", Sheet.tokens, "tokens", reward=True),
            effects.resource("財産|所持金|money", Sheet.money, "money", reward=True),
            effects.Gauge(
                r"(?:報酬|謝礼)(?=[ :はとして]{0,4}\d{1,6} ?円)",
                Sheet.money,
                effects.by_resource("money", 1),
                reward=True,
                named_is_gained=True,
            ),
        ),
        *effects.damage_patterns(Sheet.armour, partial(_hurt, armoured=True), _hurt),
        RollPattern(_CHECK, _check, OPEN),
        RollPattern(_BARE, _check, "|".join(_TRAITS)),
        RollPattern(_LUCK, _luck),
    ],
    checks=(attempts.T.rolled, attempts.T.faked),
    calls=(calls.T.called,),
)
