"""A field of effects, read as a whole. What it says happens by itself only if every word of it is accounted for."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from typing import Any, NamedTuple, TypeVar
from unicodedata import numeric

from takumori.base.errors import Error
from takumori.base.fields import PARAGRAPH_LIMIT
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.effects.conditions import OUTCOMES, Condition
from takumori.engine.edits import LIST_LIMIT
from takumori.scenario_text.context import At, Finding, brief
from takumori.scenario_text.effects.conditions import condition_of, condition_pattern
from takumori.scenario_text.effects.spelling import sentences
from takumori.scenario_text.hiding import FOR_GM, HIDING
from takumori.scenario_text.inline import read_entry
from takumori.scenario_text.labels import remark_start
from takumori.scenario_text.values import Link, is_none
from takumori.scenario_text.vocabulary import PartFormat, ProseEntries
from takumori.scenario_text.words import PHRASE_LIMIT, bracketed, fold, literal, mask
from takumori.systems.investigation import scenario as s
from takumori.systems.investigation.scenario_text import phrasing
from takumori.systems.investigation.scenario_text.doubts import Surroundings, may_be_a_monsters
from takumori.systems.investigation.scenario_text.offering import EITHER, OR, FoundEffect, OfferFinder

P = TypeVar("P", s.Item, s.Scene, s.Phase)

_MOST_CLAUSES = 8
_NAMELESS = (s.Reveal(), s.Unlock(), s.Gain(), s.Afflict())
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
_REASON = re.compile(r"[^\W\d]{1,20}")
"""Format 1 wrote a modifier of the usual amount as its reason alone."""
_OF_SHEET = re.compile(condition_pattern("正気度", "SAN値?", "MP") + _THEN, re.I)
_ATTRIBUTED = re.compile(r"[^:()]{1,20}:")

_NUMERAL = re.compile(
    r"(?<![〇一二三四五六七八九十百千数何])(?:([二三四五六七八九])?(十))?([一二三四五六七八九])?"
    r"(?<=[一二三四五六七八九十])(?=点|ポイント|%|[体匹])"
)

_AS_TEXT = Text("「{text}」は、文章のままの効果にしました。", "“{text}” is kept as a text effect.")
_OFFERED = Text(
    "「{text}」は自動では適用せず、ボタンかスイッチで出します。",
    "“{text}” does not apply by itself. It is offered as a button or a switch.",
)


class _Line(NamedTuple):
    """A field holds these until its section has been read."""

    reader: "_Reader"
    text: str
    number: int


class _Sentence(NamedTuple):
    line: _Line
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


class _Reader(ProseEntries):
    def __init__(self, finder: OfferFinder, *parts: PartFormat, otherwise: PartFormat | None = None) -> None:
        super().__init__(*parts, otherwise=otherwise)
        self.finder = finder
        skill = rf"(?P<skill>{finder.skill.one})(?: ?\(?(?P<change>[-+] ?\d{{1,2}}) ?%?\)?|(?P<half>の半分))?"
        self._call = re.compile(
            rf"{skill}(?:(?:の?(?:ロール|判定)|で判定)(?:を行[うい]|をする|する|し)?|を振[るり])(?:[、, ]+|$)",
            re.I,
        )
        self._outcome = re.compile(rf"(?:{skill}{_ROLL} ?[にでを]?)?{_OUTCOME}", re.I)

    def read(self, text: str, at: At) -> Any:
        return () if is_none(text) else (_Line(self, text, at.line),)

    def knows(self, text: str, at: At) -> bool:
        read = self._sentences([_Line(self, text, at.line)], at.trial(), skill="?")
        return literal(text) is None and all(each.is_whole for each in read)

    # The grammar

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
        if not (_is_declared(rest) or all(map(self.finder.is_skill, skills))):
            return None
        is_lore = isinstance(effects[0], s.Boost) and effects[0].skill in self.finder.skills.lore
        if is_lore and not (_is_declared(rest) or re.search("判定|ロール|調査|成功率|roll", rest)):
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
        if isinstance(effect, s.Boost) and not _is_declared(text):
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

    def _sentences(self, lines: Sequence[_Line], at: At, skill: str = "") -> list[_Sentence]:
        read: list[_Sentence] = []
        scope = _Scope(skill=skill)
        calls: list[tuple[int, str]] = []
        for line in lines:
            if self.otherwise and (words := literal(line.text)) is not None:
                read.append(_Sentence(line, line.text, (s.Note(text=words[:PARAGRAPH_LIMIT]),)))
                continue
            for place, text in enumerate(_sentences_of(line.text)):
                faults: list[Text] = []
                plain, last = _in_digits(text).rstrip("。.;；!！ "), scope
                start = _Scope(
                    last.whom if last.skill and self._outcome.match(fold(plain)) else "", skill=last.skill
                )
                is_declared = _is_declared(plain)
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
                    _Sentence(line, text, tuple(effects) * is_whole, is_whole, next(iter(faults), None))
                )
        for index, _ in calls if not skill else ():  # A roll on which nothing turns was for something else.
            read[index] = read[index]._replace(effects=(), is_whole=False)
        return read

    # The field

    def whole(self, field: str, lines: Sequence[_Line], around: Surroundings, at: At) -> tuple[Any, ...]:
        lines, private = _before_a_remark(lines)
        at.loose += [(each.number, each.text) for each in private]
        under = [each.strip().partition("\n")[0] for each in at.remarks.get(field, ()) if each.strip()]
        read, remarks = self._sentences(lines, at), [*(each.text for each in private), *under[:1]]
        spoken = [
            (effect, each.text)
            for each in read
            for effect in each.effects
            if not (_is_declared(each.text) or isinstance(effect, s.Note) or effect in _NAMELESS)
        ]
        is_doubted = (
            bool(remarks)
            or bool(spoken and around.speak_of(field, " ".join(text for _, text in spoken)))
            or may_be_a_monsters(field, spoken)
        )
        is_named = all(around.vouch_for(*each) for each in spoken)
        if is_named and not is_doubted and all(each.is_whole for each in read):
            return tuple(effect for each in read for effect in each.effects)[:LIST_LIMIT]
        return tuple(self._offers(field, read, remarks, at, is_doubted=is_doubted))[:LIST_LIMIT]

    def _offers(
        self, field: str, read: list[_Sentence], remarks: list[str], at: At, *, is_doubted: bool
    ) -> Iterator[Any]:
        """It `is_doubted` if words outside the field may qualify it."""
        raise NotImplementedError


def _in_digits(text: str) -> str:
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
    return effect in (*_NAMELESS, s.Strengthen())


def _is_exact(text: str) -> bool:
    return _is_declared(text) or literal(text) is not None


def _before_a_remark(lines: Sequence[_Line]) -> tuple[Sequence[_Line], Sequence[_Line]]:
    """Players read a field's words, so whatever follows a word to the KP is no part of it."""
    for index, line in enumerate(lines):
        is_to_kp = not _is_exact(line.text) and any(each.search(fold(line.text)) for each in (FOR_GM, HIDING))
        if is_to_kp and (start := remark_start(line.text)) is not None:
            told, kept = (line._replace(text=each.strip()) for each in (line.text[:start], line.text[start:]))
            return [*lines[:index], told], [kept, *lines[index + 1 :]]
    return lines, ()


def _is_declared(text: str) -> bool:
    """It has its fields in brackets, as an export writes them."""
    return bool(_ATTRIBUTED.match(fold(bracketed(text)[1] or "")))


def _sentences_of(text: str) -> Iterator[str]:
    """A full stop within brackets ends none, and a semicolon outside them does."""
    masked, end = mask(text).replace(";", "。"), 0
    for each in sentences(masked):
        start = masked.index(each, end)
        yield text[start : (end := start + len(each))]


def _as_choices(text: str, found: Sequence[FoundEffect], options: Iterator[int]) -> list[Any]:
    """Those with an "or" between them share an option."""
    effects = [each.effect for each in found]
    is_any_one = re.search(EITHER, text, re.I)
    for at in range(1, len(found)):
        between = fold(text[found[at - 1].end : found[at].start])
        if is_any_one or re.search(rf"{OR}|(?<![何誰])か(?![らかけ])", between, re.I):
            option = effects[at - 1].option or min(next(options), 99)
            effects[at - 1 : at + 1] = [replace(each, option=option) for each in effects[at - 1 : at + 1]]
    return effects


class Effects(_Reader):
    """A bonus, a trap, a trigger or a penalty, or what a scene does."""

    def __init__(self, finder: OfferFinder, *parts: PartFormat) -> None:
        super().__init__(finder, *parts, otherwise=phrasing.NOTE)

    def _found(self, field: str, text: str, at: At, options: Iterator[int]) -> list[Any]:
        text = _in_digits(text[: PHRASE_LIMIT * 2])
        found = self.finder.numbers(text, at)
        if field != "penalty":
            found += self.finder.openings(text, at, is_trigger=field in ("trigger", "outcome"))
        once = {each.effect: each for each in reversed(found)}.values()
        return _as_choices(text, sorted(once, key=lambda each: (each.start, found.index(each))), options)

    def _offers(
        self, field: str, read: list[_Sentence], remarks: list[str], at: At, *, is_doubted: bool
    ) -> Iterator[Any]:
        options = count(1)

        def through_kp(effect: Any) -> Any:
            """A switch shows its words at once. As a choice of one, it waits for the KP first."""
            is_switch = isinstance(effect, s.Boost) and not effect.option
            return replace(effect, option=min(next(options), 99)) if is_switch else effect

        found = [
            [*each.effects] if each.is_whole else self._found(field, each.text, at, options) for each in read
        ]
        unread = [(each, own) for each, own in zip(read, found, strict=True) if not each.is_whole]
        is_choice = any(
            re.match(OR, fold(each.text), re.I) or (not own and re.search(EITHER, each.text, re.I))
            for each, own in unread
        )
        shared = next(options) if is_choice else 0
        pairs = zip(read, found, strict=True)
        for (line, is_words), group in groupby(pairs, lambda pair: (pair[0].line, not pair[1])):
            sentences = [*group]
            if is_words:
                first, last = sentences[0][0].text, sentences[-1][0].text
                text = line.text[line.text.find(first) : line.text.rfind(last) + len(last)]
                at.guess(_AS_TEXT(text=brief(text)), line.number)
                faults = (each.fault for each, _ in sentences if each.fault)
                at.findings += [Finding("warning", line.number, fault) for fault in faults]
                yield s.Note(text=text[:PARAGRAPH_LIMIT])
                continue
            for sentence, effects in sentences:
                if isinstance(effects[0], s.Note):
                    yield from effects
                    continue
                at.guess(_OFFERED(text=brief(sentence.text)), line.number)
                is_mixed = not all(isinstance(each, s.Boost) for each in effects)
                for effect in effects:
                    if not effect.is_offer:
                        effect = replace(
                            effect, switch="off", words=sentence.text, option=shared or effect.option
                        )
                    # Players cannot judge a switch by words that only the KP reads.
                    yield through_kp(effect) if is_mixed or is_doubted else effect
        # These are the KP's own, so their words are not passed on.
        for text in (each for remark in remarks for each in _sentences_of(remark)):
            yield from (
                through_kp(replace(each, switch="off")) for each in self._found(field, text, at, options)
            )


class Modifiers(_Reader):
    """An item's or a phase's open modifiers."""

    def _offers(
        self, field: str, read: list[_Sentence], remarks: list[str], at: At, *, is_doubted: bool
    ) -> Iterator[Any]:
        options, found = count(1), []
        for each in read:
            numbers = (
                []
                if each.is_whole
                else self.finder.numbers(_in_digits(each.text[: PHRASE_LIMIT * 2]), at, modifiers=True)
            )
            boosts = [
                n._replace(effect=_as_modifier(n.effect)) for n in numbers if isinstance(n.effect, s.Boost)
            ]
            found.append(each.effects or _as_choices(_in_digits(each.text), boosts, options))
        reasons = [
            not own and bool(_REASON.fullmatch(each.text)) for each, own in zip(read, found, strict=True)
        ]
        if is_exported := all(
            is_reason or _is_declared(each.text) for each, is_reason in zip(read, reasons, strict=True)
        ):
            found = [own or [s.Modifier(name=each.text)] for each, own in zip(read, found, strict=True)]
        unread = [each for each, own in zip(read, found, strict=True) if not own]
        at.loose += [(each.line.number, each.text) for each in unread]
        for sentence, modifiers in zip(read, found, strict=True):
            words = " ".join((sentence.text, *(each.text for each in unread)))
            if is_exported and sentence.is_whole and not is_doubted:
                yield from modifiers
                continue
            if modifiers:
                at.guess(_OFFERED(text=brief(sentence.text)), sentence.line.number)
            yield from (
                each if each.is_offer else replace(each, switch="off", words=words) for each in modifiers
            )


def _as_modifier(boost: s.Boost) -> s.Modifier:
    return s.Modifier(
        amount=boost.amount, slot="" if boost.whom in (s.OPENER, s.PARTY) else boost.whom, skill=boost.skill
    )


def read_whole(part: P, at: At) -> P:
    """For a section's `finish`."""
    held = {
        name: lines
        for name, lines in vars(part).items()
        if isinstance(lines, tuple) and lines and isinstance(lines[0], _Line)
    }
    around = Surroundings(
        "\n".join(filter(None, (getattr(part, name, "") for name in ("name", "content", "text")))),
        at.remarks,
        {
            name: " ".join(each.text for each in lines if not _is_exact(each.text))
            for name, lines in held.items()
        },
    )
    fields: dict[str, Any] = {
        name: lines[0].reader.whole(name, lines, around, at) for name, lines in held.items()
    }
    return replace(part, **fields)
