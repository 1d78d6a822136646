"""A field of effects, read as a whole. What it says happens by itself only if every word of it is accounted for."""

import re
from collections.abc import Iterator, Sequence
from itertools import count, groupby
from typing import Any, NamedTuple, TypeVar

from takumori.base.fields import PARAGRAPH_LIMIT
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.engine.edits import LIST_LIMIT
from takumori.scenario_text.context import At, Finding, brief
from takumori.scenario_text.hiding import FOR_GM, HIDING
from takumori.scenario_text.labels import remark_start
from takumori.scenario_text.values import is_none
from takumori.scenario_text.vocabulary import PartFormat
from takumori.scenario_text.words import PHRASE_LIMIT, fold, literal
from takumori.systems.investigation import scenario as s
from takumori.systems.investigation.scenario_text import phrasing
from takumori.systems.investigation.scenario_text.doubts import Surroundings, may_be_a_monsters
from takumori.systems.investigation.scenario_text.offering import EITHER, OR, FoundEffect, OfferFinder
from takumori.systems.investigation.scenario_text.sentences import (
    NAMELESS,
    FieldLine,
    FieldSentence,
    SentenceReader,
    has_fields,
    in_digits,
    sentences_of,
)

P = TypeVar("P", s.Item, s.Scene, s.Phase)

_REASON = re.compile(r"[^\W\d]{1,20}")
"""Format 1 wrote a modifier of the usual amount as its reason alone."""

_AS_TEXT = Text("「{text}」は、文章のままの効果にしました。", "“{text}” is kept as a text effect.")
_OFFERED = Text(
    "「{text}」は自動では適用せず、ボタンかスイッチで出します。",
    "“{text}” does not apply by itself. It is offered as a button or a switch.",
)


class _Held(NamedTuple):
    """A field holds these until its section has been read."""

    reader: "_FieldReader"
    line: FieldLine


class _FieldReader(SentenceReader):
    def read(self, text: str, at: At) -> Any:
        return () if is_none(text) else (_Held(self, FieldLine(text, at.line)),)

    def knows(self, text: str, at: At) -> bool:
        read = self.read_sentences([FieldLine(text, at.line)], at.trial(), skill="?")
        return literal(text) is None and all(each.is_whole for each in read)

    def whole(self, field: str, lines: Sequence[FieldLine], around: Surroundings, at: At) -> tuple[Any, ...]:
        lines, private = _before_a_remark(lines)
        at.loose += [(each.number, each.text) for each in private]
        under = [each.strip().partition("\n")[0] for each in at.remarks.get(field, ()) if each.strip()]
        read, remarks = self.read_sentences(lines, at), [*(each.text for each in private), *under[:1]]
        spoken = [
            (effect, each.text)
            for each in read
            for effect in each.effects
            if not (has_fields(each.text) or isinstance(effect, s.Note) or effect in NAMELESS)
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
        self, field: str, read: list[FieldSentence], remarks: list[str], at: At, *, is_doubted: bool
    ) -> Iterator[Any]:
        """It `is_doubted` if words outside the field may qualify it."""
        raise NotImplementedError


def _is_exact(text: str) -> bool:
    return has_fields(text) or literal(text) is not None


def _before_a_remark(lines: Sequence[FieldLine]) -> tuple[Sequence[FieldLine], Sequence[FieldLine]]:
    """Players read a field's words, so whatever follows a word to the KP is no part of it."""
    for index, line in enumerate(lines):
        is_to_kp = not _is_exact(line.text) and any(each.search(fold(line.text)) for each in (FOR_GM, HIDING))
        if is_to_kp and (start := remark_start(line.text)) is not None:
            told, kept = (line._replace(text=each.strip()) for each in (line.text[:start], line.text[start:]))
            return [*lines[:index], told], [kept, *lines[index + 1 :]]
    return lines, ()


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


class Effects(_FieldReader):
    """A bonus, a trap, a trigger or a penalty, or what a scene does."""

    def __init__(self, finder: OfferFinder, *parts: PartFormat) -> None:
        super().__init__(finder, *parts, otherwise=phrasing.NOTE)

    def _found(self, field: str, text: str, at: At, options: Iterator[int]) -> list[Any]:
        text = in_digits(text[: PHRASE_LIMIT * 2])
        found = self.finder.numbers(text, at)
        if field != "penalty":
            found += self.finder.openings(text, at, is_trigger=field in ("trigger", "outcome"))
        once = {each.effect: each for each in reversed(found)}.values()
        return _as_choices(text, sorted(once, key=lambda each: (each.start, found.index(each))), options)

    def _offers(
        self, field: str, read: list[FieldSentence], remarks: list[str], at: At, *, is_doubted: bool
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
        for text in (each for remark in remarks for each in sentences_of(remark)):
            yield from (
                through_kp(replace(each, switch="off")) for each in self._found(field, text, at, options)
            )


class Modifiers(_FieldReader):
    """An item's or a phase's open modifiers."""

    def _offers(
        self, field: str, read: list[FieldSentence], remarks: list[str], at: At, *, is_doubted: bool
    ) -> Iterator[Any]:
        options, found = count(1), []
        for each in read:
            numbers = (
                []
                if each.is_whole
                else self.finder.numbers(in_digits(each.text[: PHRASE_LIMIT * 2]), at, modifiers=True)
            )
            boosts = [
                n._replace(effect=_as_modifier(n.effect)) for n in numbers if isinstance(n.effect, s.Boost)
            ]
            found.append(each.effects or _as_choices(in_digits(each.text), boosts, options))
        reasons = [
            not own and bool(_REASON.fullmatch(each.text)) for each, own in zip(read, found, strict=True)
        ]
        if is_exported := all(
            is_reason or has_fields(each.text) for each, is_reason in zip(read, reasons, strict=True)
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
    held: dict[str, tuple[_Held, ...]] = {
        name: lines
        for name, lines in vars(part).items()
        if isinstance(lines, tuple) and lines and isinstance(lines[0], _Held)
    }
    around = Surroundings(
        "\n".join(filter(None, (getattr(part, name, "") for name in ("name", "content", "text")))),
        at.remarks,
        {
            name: " ".join(line.text for _, line in lines if not _is_exact(line.text))
            for name, lines in held.items()
        },
    )
    fields: dict[str, Any] = {
        name: lines[0].reader.whole(name, [each.line for each in lines], around, at)
        for name, lines in held.items()
    }
    return replace(part, **fields)
