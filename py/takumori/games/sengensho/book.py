"""The checks that a scenario's text asks for."""

import re
from fractions import Fraction

from takumori.base.records import replace
from takumori.games.sengensho.attempts import Check
from takumori.games.sengensho.calls import OpenCall, best_pair, luck_pairs, plan_for
from takumori.games.sengensho.plans import check_of, usual_dp
from takumori.games.sengensho.state import Call, Pair, State
from takumori.games.sengensho.terms import TRAITS
from takumori.scenario.book_rules import OPEN, SHUT, AskedRoll, BookRules, RollPattern, any_succeeds

_TRAITS = {name.lower(): trait for trait, text in TRAITS.items() for name in (text.ja, text.en)}
_GAP = r"(?:(?:を用いて|[での])?判定)?(?:を行う|する)?[\ ので、,。:/]{0,2}"
_LEVEL = r"(?:目標値|target)[\ :は]?(?=\d)"
_TARGET = rf"(?:{_GAP}(?P<round>\()?{_LEVEL}(?P<target>\d{{1,3}})(?!\d)(?(round)\)))?"
_CHECK = re.compile(
    rf"(?P<open>{OPEN})?(?P<trait>{'|'.join(_TRAITS)})(?(open){SHUT}|(?=\ ?\+\ ?{OPEN}))"
    rf"(?:\ ?\+\ ?{OPEN}(?P<skill>[^\n〉>》】}}]{{1,30}}){SHUT})?{_TARGET}",
    re.IGNORECASE,
)
_BARE = re.compile(
    rf"(?P<trait>{'|'.join(_TRAITS)})(?:\ ?\+\ ?(?P<skill>\w{{1,12}}?(?:/\w{{1,12}}?)?))??"
    rf"(?={_GAP}\(?{_LEVEL}){_TARGET}",
    re.IGNORECASE,
)
"""Without brackets, only a target tells a check from prose."""
_LUCK = re.compile(rf"(?:幸運判定|luck check){_TARGET}", re.IGNORECASE)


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


BOOK = BookRules([RollPattern(_CHECK, _check), RollPattern(_BARE, _check), RollPattern(_LUCK, _luck)])
