"""The checks that a scenario's text asks for, and the handouts and secrets that players keep."""

import re
from collections.abc import Iterator
from fractions import Fraction

from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.engine.events import Viewer
from takumori.games.cthulhufica.combat.actions import RollCheck
from takumori.games.cthulhufica.session.board import fact_name
from takumori.games.cthulhufica.session.scenario import Opening, Prize, key
from takumori.games.cthulhufica.sheet.assets import Combo
from takumori.games.cthulhufica.sheet.combos import reckon
from takumori.games.cthulhufica.sheet.terms import TRAITS, Trait
from takumori.games.cthulhufica.state import State
from takumori.scenario.book_rules import (
    HANDOUTS,
    OPEN,
    SHUT,
    AskedRoll,
    BookRules,
    Paper,
    RollPattern,
    any_succeeds,
)

_SECRETS = Text("情報", "Secrets")
_PURPOSE = Text("【目的】{words}", "Purpose: {words}")
_LINKAGE = Text("シナリオリンケージ：{words}", "Scenario linkage: {words}")
_LINES = Text("{first}\n{rest}", "{first}\n{rest}")

_TRAITS: dict[str, Trait] = {
    name.lower(): trait for trait, text in TRAITS.items() for name in (text.ja, text.en)
}
_TRAITS["意志"] = "will"
_CHECK = re.compile(
    rf"{OPEN}(?P<name>{'|'.join(_TRAITS)})(?:\ ?[:(]\ ?(?P<speciality>[^\n〉>》】)]{{1,30}})\)?)?{SHUT}"
    r"(?:(?:判定)?[\ の、]?(?:難易度|目標値|target|difficulty)?[\ :]?(?P<target>\d{1,3})(?![\dD個点人回]))?",
    re.IGNORECASE,
)


def _check(found: re.Match[str]) -> AskedRoll | None:
    if (trait := _TRAITS.get(found["name"].lower())) is None or found[0] == "【情報】":  # That is a label.
        return None
    combo = Combo(skill=trait, speciality=found["speciality"] or "")
    target = int(found["target"] or 0) or None

    def chance(state: State, who: tuple[str, ...]) -> Fraction | None:
        checks = (reckon(state.get(each), combo, state.settings).check for each in who)
        return any_succeeds(replace(check, target=target).chance() for check in checks) if target else None

    return AskedRoll(lambda state, who, secret: [RollCheck(each, combo, target) for each in who], chance)


def _side(text: str, purpose: str, linkage: str) -> Param:
    lines = [text, purpose and _PURPOSE(words=purpose), linkage and _LINKAGE(words=linkage)]
    whole: Param = ""
    for line in filter(None, lines):
        whole = _LINES(first=whole, rest=line) if whole else line
    return whole


def _papers(view: State, viewer: Viewer) -> Iterator[Paper]:
    scenario = view.session.scenario
    for handout in scenario.handouts:
        back = handout.reverse
        front = _side(handout.text, handout.purpose, handout.linkage)
        if front or back or handout.picture:
            title = handout.title if front or not back else fact_name(view, key("reverse", handout.id))
            yield Paper(HANDOUTS, title, front, _side(back.text, back.purpose, back.linkage), handout.picture)
    for fact in view.session.progress.facts:
        source = scenario.find(fact.key) or scenario.side(fact.key)
        secret = getattr(source, "secret", "")
        if isinstance(source, Prize) and not secret:
            yield Paper(_SECRETS, source.title, source.text)
        elif secret:
            text = "" if isinstance(source, Opening) else getattr(source, "text", "")
            yield Paper(_SECRETS, fact_name(view, fact.key), text, secret)


BOOK = BookRules([RollPattern(_CHECK, _check)], _papers)
