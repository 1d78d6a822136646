"""The checks and effects that a scenario's text holds, and the handouts and secrets that players keep."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.engine.commands import Step
from takumori.engine.events import Viewer
from takumori.games.cthulhufica.combat.actions import RollCheck
from takumori.games.cthulhufica.combat.damage import take_hit
from takumori.games.cthulhufica.combat.words import T as Reactions
from takumori.games.cthulhufica.session.board import fact_name
from takumori.games.cthulhufica.session.ending import earn
from takumori.games.cthulhufica.session.scenario import Handout, Opening, Prize, key
from takumori.games.cthulhufica.sheet.assets import Combo
from takumori.games.cthulhufica.sheet.character import T as Sheet
from takumori.games.cthulhufica.sheet.combos import reckon
from takumori.games.cthulhufica.sheet.effects import T as Effects
from takumori.games.cthulhufica.sheet.effects import deal_damage, raise_collapse
from takumori.games.cthulhufica.sheet.terms import TRAITS, Trait
from takumori.games.cthulhufica.state import Hit, State
from takumori.scenario import effects
from takumori.scenario.book_rules import (
    HANDOUTS,
    OPEN,
    OR,
    SHUT,
    AskedRoll,
    BookRules,
    Paper,
    RollPattern,
    any_succeeds,
    difficulty,
)

_SECRETS = Text("情報", "Information")
_AGAINST = Text("{words}（難易度{target}）", "{words} (difficulty {target})")
_PURPOSE = Text("【目的】{words}", "Purpose: {words}")
_LINKAGE = Text("シナリオリンケージ：{words}", "Scenario linkage: {words}")
_LINES = Text("{first}\n{rest}", "{first}\n{rest}")

_TRAITS: dict[str, Trait] = {
    name.lower(): trait for trait, text in TRAITS.items() for name in (text.ja, text.en)
}
_TRAITS["意志"] = "will"
_GAP = r"(?:で?判定)?(?:を行う|する)?[\ ので、。,/(\n]{0,3}"
_LEVEL = difficulty("難易度|目標値|target|difficulty")
_CHECK = (
    rf"{OPEN}(?P<name>{'|'.join(_TRAITS)})(?:\ ?[:(]\ ?(?P<speciality>[^\n〉>》】)\]]{{1,30}})\)?)?{SHUT}"
    rf"(?:(?:{_GAP}{_LEVEL}|(?:判定)?[\ :]?)(?P<target>\d{{1,3}})(?![\dD個点人回])"
    rf"|(?=(?:(?:{OR}|[ 、,/]{{0,2}}){OPEN}[^\n〉>》】\]]{{1,30}}{SHUT}){{1,4}}{_GAP}{_LEVEL}(?P<shared>\d{{1,3}})(?![\dD])))?"
)
"""Several skills in a row share the difficulty that follows them."""


def _check(found: re.Match[str]) -> AskedRoll | None:
    if (trait := _TRAITS.get(found["name"].lower())) is None or found[0] in (
        "【情報】",
        "[情報]",
    ):  # A label.
        return None
    combo = Combo(skill=trait, speciality=found["speciality"] or "")
    target = int(found["target"] or found["shared"] or 0) or None

    def chance(state: State, who: tuple[str, ...]) -> Fraction | None:
        checks = (reckon(state.get(each), combo, state.settings).check for each in who)
        return any_succeeds(replace(check, target=target).chance() for check in checks) if target else None

    return AskedRoll(
        lambda state, who, secret: [RollCheck(each, combo, target) for each in who],
        chance,
        label=_AGAINST(words=found[0], target=found["shared"]) if found["shared"] else "",
    )


def _hurt(state: State, step: Step, who: str, formula: str, *, armoured: bool = False) -> State:
    amount = effects.rolled(state, step, who, effects.T.damage, formula)
    return take_hit(state, step, Hit(who), amount)[0] if armoured else deal_damage(state, step, who, amount)


def _collapse(sign: int, state: State, step: Step, who: str, formula: str) -> State:
    reason = (effects.T.gain if sign > 0 else effects.T.loss)(gauge=Sheet.collapse)
    return raise_collapse(state, step, who, sign * effects.rolled(state, step, who, reason, formula), formula)


def _earn(state: State, step: Step, who: str, formula: str) -> State:
    return earn(state, step, who, effects.rolled(state, step, who, effects.T.experience, formula))


def _side(text: str, purpose: str, linkage: str) -> Param:
    lines = [text, purpose and _PURPOSE(words=purpose), linkage and _LINKAGE(words=linkage)]
    whole: Param = ""
    for line in filter(None, lines):
        whole = _LINES(first=whole, rest=line) if whole else line
    return whole


def paper_of(handout: Handout) -> Paper:
    """All that its PC holds from the start."""
    back, front = handout.reverse, _side(handout.text, handout.purpose, handout.linkage)
    return Paper(
        HANDOUTS, handout.title, front, _side(back.text, back.purpose, back.linkage), handout.picture
    )


def _papers(view: State, viewer: Viewer) -> Iterator[Paper]:
    scenario = view.session.scenario
    for handout in scenario.handouts:
        paper = paper_of(handout)
        if handout.reverse and not paper.text:
            yield paper._replace(title=fact_name(view, key("reverse", handout.id)))
        elif paper.text or handout.picture:
            yield paper
    for fact in view.session.progress.facts:
        source = scenario.find(fact.key) or scenario.side(fact.key)
        secret = getattr(source, "secret", "")
        if isinstance(source, Prize) and not secret:
            yield Paper(_SECRETS, source.title, source.text)
        elif secret:
            text = "" if isinstance(source, Opening) else getattr(source, "text", "")
            yield Paper(_SECRETS, fact_name(view, fact.key), text, secret)


BOOK = BookRules(
    [
        *effects.gauge_patterns(
            effects.Gauge(effects.HP, Sheet.hp, effects.by_resource("hp", 1), _hurt),
            effects.Gauge(
                "崩壊率|侵蝕率|侵食率|collapse",
                Sheet.collapse,
                partial(_collapse, 1),
                partial(_collapse, -1),
                percent=True,
                harmful=True,
            ),
            effects.resource("財産点?|wealth", Sheet.wealth, "wealth", reward=True),
            effects.Gauge(
                "経験[点値]|experience|XP", effects.T.experience, _earn, reward=True, named_is_gained=True
            ),
        ),
        *effects.damage_patterns(Reactions.armour, partial(_hurt, armoured=True), _hurt),
        RollPattern(_CHECK, _check, OPEN),
    ],
    _papers,
    checks=(Effects.check,),
)
