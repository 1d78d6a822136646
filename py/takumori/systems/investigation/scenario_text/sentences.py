"""The sentences of an effect. One is whole only if every word of it is accounted for."""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple
from unicodedata import numeric

from takumori.base.errors import Error
from takumori.base.fields import PARAGRAPH_LIMIT
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.effects.conditions import OUTCOMES, Condition
from takumori.scenario_text.context import At
from takumori.scenario_text.effects.conditions import condition_of, condition_pattern
from takumori.scenario_text.effects.spelling import sentences
from takumori.scenario_text.inline import read_entry
from takumori.scenario_text.values import Link
from takumori.scenario_text.vocabulary import PartFormat, ProseEntries
from takumori.scenario_text.words import PHRASE_LIMIT, bracketed, fold, literal, mask
from takumori.systems.investigation import scenario as s
from takumori.systems.investigation.scenario_text import phrasing
from takumori.systems.investigation.scenario_text.offering import EITHER, OR, OfferFinder

_MOST_CLAUSES = 8
NAMELESS = (s.Reveal(), s.Unlock(), s.Gain(), s.Afflict())
_JOINTS = re.compile(r"[、,]|/(?! ?\d)|\s(?:and|&)\s|および")
_ALSO = re.compile(r"(?:さらに|更に|そして|加えて|その後|また(?!は)|also |then )[、, ]*", re.I)
_IF = r"(?:場合|とき|時|なら(?:ば)?)(?:には?|は|のみ|だけ)?"
_THEN = r"[、,:→ ]*"
_OUTCOME = rf"(?P<outcome>成功|失敗)(?:(?:した|の)?{_IF}|すると|したら|すれば|で|(?= ?[:→])){_THEN}"
_ROLL = r"(?:の?(?:ロール|判定))?"
_WHOM = re.compile(rf"({phrasing.WHOM.looks}) ?[はがに][、,]?", re.I)
_SUBJECT = re.compile(rf"(?!{phrasing.QUOTED}(?![はがに]))(?:{phrasing.WHOM.looks})", re.I)
_OPENED = re.compile(
    rf"(?:すでに|既に)?(?P<item>(?:調査項目)?(?:{phrasing.QUOTED}|[①-⑳])|[^、「『]{{1,20}}?)[をがは](?:すでに|既に)?"
    rf"(?:(?:調査済みの?|調査して?い[るた]|調べて?い[るた])|(?P<not>未調査の?|調査していない|調べていない))"
    rf"(?:{_IF}|であれば){_THEN}"
    rf"|(?P<known>(?:調査項目)?(?:{phrasing.QUOTED}|[①-⑳]))を(?:すでに|既に)?(?:調査して|調べて)(?:いれば|(?P<lest>いなければ)){_THEN}"
)
_OF_SHEET = re.compile(condition_pattern("正気度", "SAN値?", "MP") + _THEN, re.I)
_ATTRIBUTED = re.compile(r"[^:()]{1,20}:")

_NUMERAL = re.compile(
    r"(?<![〇一二三四五六七八九十百千数何])(?:([二三四五六七八九])?(十))?([一二三四五六七八九])?"
    r"(?<=[一二三四五六七八九十])(?=点|ポイント|%|[体匹])"
)


class FieldLine(NamedTuple):
    text: str
    number: int


class FieldSentence(NamedTuple):
    line: FieldLine
    text: str
    effects: tuple[Any, ...] = ()
    is_whole: bool = True
    fault: Text | None = None


class _Scope(NamedTuple):
    """What a clause takes over from those before it."""

    whom: str = ""
    when: Condition = Condition()
    skill: str = ""
    """The roll that was called for last."""
    during: bool = False
    """The condition says "while", which only a modifier can mean."""


class SentenceReader(ProseEntries):
    def __init__(self, finder: OfferFinder, *parts: PartFormat, otherwise: PartFormat | None = None) -> None:
        super().__init__(*parts, otherwise=otherwise)
        self.finder = finder
        skill = rf"(?P<skill>{finder.skill.one})(?: ?\(?(?P<change>[-+] ?\d{{1,2}}) ?%?\)?|(?P<half>の半分))?"
        self._call = re.compile(
            rf"{skill}(?:(?:の?(?:ロール|判定)|で判定)(?:を行[うい]|をする|する|し)?|を振[るり])(?:[、, ]+|$)",
            re.I,
        )
        self._outcome = re.compile(rf"(?:{skill}{_ROLL} ?[にでを]?)?{_OUTCOME}", re.I)

    def _skill(self, found: re.Match[str]) -> str:
        change = "/2" if found["half"] else (found["change"] or "").replace(" ", "")
        return self.finder.skills.canonical(self.finder.skills.canonical(found["skill"]) + change)

    def _lead(self, text: str, scope: _Scope, at: At) -> tuple[str, _Scope]:
        """Without whom it is for, the roll that it calls for and its condition."""
        rest, whom = text, scope.whom
        if found := _WHOM.match(fold(rest)):
            try:
                whom, rest = _whom(rest[: found.end(1)], at), rest[found.end() :].lstrip()
            except Error:
                rest = text
        if called := self._call.match(fold(rest)):
            text = rest = rest[called.end() :]
            scope = scope._replace(whom=whom, skill=self._skill(called))
        if (found := self._outcome.match(fold(rest))) and (found["skill"] or scope.skill):
            skill = self._skill(found) if found["skill"] else scope.skill
            when, end = (
                Condition("failed" if found["outcome"] == "失敗" else "succeeded", name=skill),
                found.end(),
            )
            if scope.when.kind != "none" and scope.when.name != skill:  # One within another.
                return text, scope
            return rest[end:], _Scope(whom, when, skill)
        if scope.when.kind != "none":
            return text, scope
        if found := _OPENED.match(fold(rest)):
            own = Link(phrasing.TO_ITEM).read(
                rest[slice(*found.span("item" if found["item"] else "known"))], at
            )
            item = at.names.with_id(s.Item, own, at.scope)
            when = Condition(
                "unopened" if found["not"] or found["lest"] else "opened", name=item.name if item else ""
            )
            return rest[found.end() :], scope._replace(whom=whom, when=when)
        found = _OF_SHEET.match(fold(rest))
        if found and (state := condition_of(found)) and state.kind != "collapse":
            return rest[found.end() :], scope._replace(whom=whom, when=state, during=bool(found["during"]))
        return text, scope

    def _clause(self, text: str, scope: _Scope, at: At) -> tuple[list[Any], _Scope] | None:
        """None unless its words were all read, and nothing was assumed."""
        trial = at.trial()
        also = _ALSO.match(fold(text))
        rest, scope = self._lead(text[also.end() if also else 0 :].strip(), scope, trial)
        if not rest:
            return ([], scope) if scope.skill and scope.when.kind == "none" else None
        effects = read_entry(self, rest, trial)
        is_assumed = trial.findings and not all(map(_is_empty, effects))
        if not effects or is_assumed or trial.loose or trial.ties:
            return None
        skills = (*self.finder.skills.read(getattr(effects[0], "skill", "")), scope.skill)
        if not (has_fields(rest) or all(map(self.finder.is_skill, skills))):
            return None
        is_lore = isinstance(effects[0], s.Boost) and effects[0].skill in self.finder.skills.lore
        if is_lore and not (has_fields(rest) or re.search("判定|ロール|調査|成功率|roll", rest)):
            return None  # It may be the skill itself that changes.
        if scope.during and not isinstance(effects[0], s.Boost | s.Modifier):
            return None
        is_said = bool(_SUBJECT.match(fold(rest)))
        named = getattr(effects[0], "whom", s.OPENER)
        if (
            named != s.OPENER
            and scope.when.kind not in ("none", "opened", "unopened")
            and named != scope.whom
        ):
            return None  # Whose roll, or whose HP, decides what befalls others is not said.
        done = [self._completed(each, rest, scope, is_said=is_said) for each in effects]
        return done, scope._replace(whom=named) if is_said and named != s.OPENER else scope

    def _completed(self, effect: Any, text: str, scope: _Scope, *, is_said: bool) -> Any:
        if scope.whom and not is_said and getattr(effect, "whom", "") == s.OPENER:
            effect = replace(effect, whom=scope.whom)
        if isinstance(effect, s.Modifier) and scope.whom not in ("", s.OPENER, s.PARTY) and not effect.slot:
            effect = replace(effect, slot=scope.whom)
        if isinstance(effect, s.Boost) and not has_fields(text):
            effect = replace(effect, rolls="any") if _reaches_any_roll(effect, text) else effect
        return effect if scope.when.kind == "none" else replace(effect, when=scope.when)

    def _clauses(
        self, text: str, scope: _Scope, at: At, faults: list[Text]
    ) -> tuple[list[Any], _Scope] | None:
        """A comma parts two effects only where both sides are whole. The longest reading goes first."""
        joints = [found.span() for found in _JOINTS.finditer(mask(text))]
        if len(joints) >= _MOST_CLAUSES or re.search(f"{OR}|{EITHER}", mask(text), re.I):
            return None
        for start, end in ((len(text), len(text)), *reversed(joints)):
            try:
                first = self._clause(text[:start], scope, at)
            except Error as error:
                faults.append(error.text)
                continue
            if first and not (rest := text[end:].strip()):
                return first
            if first:
                others = self._clauses(rest, first[1], at, faults)
                return others and ([*first[0], *others[0]], others[1])
        return None

    def _is_playable(self, effect: Any) -> bool:
        """A modifier's condition is asked at each roll, which is not what `以後` may mean."""
        kind = effect.when.kind
        if isinstance(effect, s.Modifier):
            return kind not in OUTCOMES
        is_lasting = isinstance(effect, s.Boost) and effect.lasts != "phase"
        return not is_lasting or kind in ("none", *OUTCOMES)

    def read_sentences(self, lines: Sequence[FieldLine], at: At, skill: str = "") -> list[FieldSentence]:
        read: list[FieldSentence] = []
        scope = _Scope(skill=skill)
        calls: list[tuple[int, str]] = []
        for line in lines:
            if self.otherwise and (words := literal(line.text)) is not None:
                read.append(FieldSentence(line, line.text, (s.Note(text=words[:PARAGRAPH_LIMIT]),)))
                continue
            for place, text in enumerate(sentences_of(line.text)):
                faults: list[Text] = []
                plain, last = in_digits(text).rstrip("。.;；!！ "), scope
                start = _Scope(
                    last.whom if last.skill and self._outcome.match(fold(plain)) else "", skill=last.skill
                )
                is_declared = has_fields(plain)
                found = (is_declared or len(plain) <= PHRASE_LIMIT) and self._clauses(
                    plain, start, at, faults
                )
                effects, scope = found or ([], _Scope())
                is_whole = bool(found) and (is_declared or all(map(self._is_playable, effects)))
                follows = bool(_ALSO.match(fold(plain))) or bool(place and read[-1].text[-1] not in ";；")
                is_whole = is_whole and not (follows and any(_may_share(last, each) for each in effects))
                if any(each.when.kind in OUTCOMES for each in effects):
                    calls = [each for each in calls if each[1] != scope.skill]
                elif is_whole and scope.skill and (not effects or scope.skill != last.skill):
                    calls.append((len(read), scope.skill))
                read.append(
                    FieldSentence(line, text, tuple(effects) * is_whole, is_whole, next(iter(faults), None))
                )
        for index, _ in calls if not skill else ():  # A roll on which nothing turns was for something else.
            read[index] = read[index]._replace(effects=(), is_whole=False)
        return read


def in_digits(text: str) -> str:
    """`三点` is `3点`, except within a name's quotes."""
    for found in reversed([*_NUMERAL.finditer(mask(text))]):
        tens, ones = (int(numeric(each)) if each else 0 for each in (found[1], found[3]))
        text = f"{text[: found.start()]}{(tens or bool(found[2])) * 10 + ones}{text[found.end() :]}"
    return text


def _whom(text: str, at: At) -> str:
    assert phrasing.WHOM.value is not None
    return str(phrasing.WHOM.value.read(text, at))


def _reaches_any_roll(boost: s.Boost, text: str) -> bool:
    """I8. With no skill named, the next roll is the next investigation roll (I9), as are English "rolls"."""
    if boost.item or boost.category or re.search("調査(?!フェ|した)|investigation", text, re.I):
        return False
    is_all = re.search(r"あらゆる|すべて|全て|\ball\b", text, re.I)
    return bool(boost.skill or is_all or (boost.lasts != "next" and "roll" not in text.lower()))


def _may_share(last: _Scope, effect: Any) -> bool:
    """Whether it has no condition, or no subject, and so may be meant to have that of the sentence before."""
    if effect.when.kind != "none":
        return False
    return last.when.kind != "none" or (
        last.whom not in ("", s.OPENER) and getattr(effect, "whom", "") == s.OPENER
    )


def _is_empty(effect: Any) -> bool:
    """A kind's word alone gives a blank one, which does no harm unless that has a number."""
    return effect in (*NAMELESS, s.Strengthen())


def has_fields(text: str) -> bool:
    """It has its fields in brackets, as an export writes them."""
    return bool(_ATTRIBUTED.match(fold(bracketed(text)[1] or "")))


def sentences_of(text: str) -> Iterator[str]:
    """A full stop within brackets ends none, and a semicolon outside them does."""
    masked, end = mask(text).replace(";", "。"), 0
    for each in sentences(masked):
        start = masked.index(each, end)
        yield text[start : (end := start + len(each))]
