"""Assets, and the numbers of items and prizes, from their words. Loaded only when used."""

import re
from typing import Any

from takumori.base.fields import LINE_LIMIT
from takumori.base.records import replace
from takumori.games.cthulhufica.sheet.assets import Asset, Numbers
from takumori.games.cthulhufica.sheet.formulas import amount
from takumori.games.cthulhufica.sheet.terms import TRAITS, Trait
from takumori.scenario_text.effects import EffectChange, Sentence, formula, plain, sentences
from takumori.scenario_text.listing import (
    ALWAYS,
    TIMINGS,
    ListEntry,
    ListReader,
    accepted,
    is_nothing,
    one_of,
    whole_number,
)
from takumori.scenario_text.words import any_of

_ATTACKS: tuple[Trait, ...] = ("melee", "ranged", "power")
_CHECKS: dict[str, tuple[Trait, ...]] = {
    **{word.casefold(): (trait,) for trait, name in TRAITS.items() for word in (name.ja, name.en)},
    **{"意志": ("will",), "ドッジ": ("dodge",), "命中判定": _ATTACKS},
}
_CHECK = re.compile(rf"({any_of(list(_CHECKS))})(?: ?:[^〉>》、/]*)?", re.IGNORECASE)
_TIMING = one_of("timing", {**TIMINGS, "always": ALWAYS})
_FIELDS = {"check": "modifier", "total": "modifier"}
_SCOPED = ("dice", "critical", "modifier", "damage")
_IN_A_COMBO = ("major", "reaction", "cleanup")


def _traits(words: tuple[str, ...]) -> tuple[Trait, ...]:
    """「白兵の命中判定」 is narrower than every attack."""
    named = [word for word in words if word != "命中判定"] or words
    return tuple(dict.fromkeys(trait for word in named for trait in _CHECKS.get(word, ())))


def _skills(value: str) -> dict[str, Any] | None:
    if re.fullmatch(r"すべて|全て|任意|any|all", value, re.IGNORECASE):
        return {"skills": ()}
    if re.search(r"\w", re.sub(r"または|or|と", "", _CHECK.sub("", value))):
        return None
    return {"skills": _traits(tuple(word.casefold() for word in _CHECK.findall(value)))}


def _difficulty(value: str) -> dict[str, Any] | None:
    if re.fullmatch(r"自動(?:成功|命中)?|判定なし|auto\w*", value, re.IGNORECASE):
        return {"has_check": False}
    return {} if re.fullmatch(r"対決|対抗(?:判定)?|効果参照|opposed", value, re.IGNORECASE) else None


def _uses(sentence: Sentence, level: int) -> dict[str, Any]:
    if sentence.limit and "D" not in sentence.limit[0]:
        uses = amount(formula(sentence.limit[0], 10), level)
        return {"uses": uses, "per": sentence.limit[1]} if 1 <= uses <= 99 else {}
    return {}


def _limit(value: str, level: int) -> dict[str, Any] | None:
    fields: dict[str, Any] = {}
    if found := re.search(r"(?:崩壊率)?(?<!\d)(\d{1,3}) ?(?:%|$)(?!以下|未満|↓)(?:以上|↑|\+)?", plain(value)):
        fields["from_collapse"], value = int(found[1]), plain(value).replace(found[0], "").strip(" 、,/")
    for sentence in sentences(value, []):
        if not sentence.whole or not (uses := _uses(sentence, level)):
            return None
        fields |= uses
    return fields


def _labels(entry: ListEntry) -> dict[str, Any]:
    unskilled = "skills" in entry.values and is_nothing(entry.values["skills"][1])
    fields = {
        "has_check": not unskilled or "difficulty" in entry.values,
        **entry.take("level", whole_number("level", 99)),
        **entry.take("timing", _TIMING),
        **entry.take("skills", _skills),
        **entry.take("difficulty", _difficulty),
        **entry.take("cost", whole_number("cost", 999)),
        **entry.take("target", lambda value: {"target": value[:LINE_LIMIT]}),
        **entry.take("range", lambda value: {"range": value[:LINE_LIMIT]}),
    }
    if "timing" in entry.values:  # Of several, the first. The text keeps them all.
        first = re.split(r"[\s/／、,・]", entry.values["timing"][1])[0]
        fields |= _TIMING(first) or {}
    elif "timing" not in fields and not any(s.span for s in sentences(entry.text, [])):
        kinds = {change.kind for sentence in sentences(entry.text, []) for change in sentence.changes}
        fields |= {"timing": "always"} if kinds and kinds <= {"max_hp", "initiative"} else {}
    return {**fields, **entry.take("limit", lambda value: _limit(value, fields.get("level", 1)))}


class _Reading:
    """An asset has one span and one set of checks. The first numbers fix them, and others stay as text."""

    def __init__(self, asset: Asset, said: list[Sentence]) -> None:
        self.asset, self.fields = asset, dict[str, Any]()
        spans = [s.span for s in said if s.changes][:1]
        spans += (s.span for s in said if s.whole and not s.changes and not s.status)
        self.span = next(filter(None, spans), "")
        self.checks: tuple[Trait, ...] | None = None

    def take(self, sentence: Sentence) -> bool:
        """Whether the numbers now stand for all of it."""
        always = self.asset.timing == "always"
        if always and (sentence.conditional or sentence.limit or sentence.status or sentence.span):
            return False
        if sentence.changes and sentence.span not in ("", self.span):
            return False
        taken = [self._change(change, sentence) for change in sentence.changes]
        if sentence.floor is not None:
            taken.append(self._put("floor", sentence.floor))
        if sentence.limit:
            self.fields |= (uses := _uses(sentence, self.asset.level))
            taken.append(bool(uses))
        if sentence.attack:
            self.fields["attack"] = True
            if not self.asset.skills and sentence.checks:
                self.fields["skills"] = _traits(sentence.checks)
        if sentence.status:
            taken.append(self._put("status", sentence.status))
            self.fields["status_until"] = "rounds" if sentence.span == "round" else "scene"
        return sentence.whole and all(taken)

    def _put(self, name: str, value: object) -> bool:
        fits = name not in self.fields and accepted(self.asset, name, value)
        if fits:
            self.fields[name] = value
        return fits

    def _change(self, change: EffectChange, sentence: Sentence) -> bool:
        name, checks = _FIELDS.get(change.kind, change.kind), _traits(change.checks)
        if name == "healing" or (name in _SCOPED and checks and self.checks not in (None, checks)):
            return False
        timing, lasting = self.asset.timing, self.span not in ("", "combo", "turn")
        in_a_roll = name in _SCOPED or (name, timing) == ("reduction", "reaction")
        if timing in _IN_A_COMBO and not (lasting or in_a_roll):  # It does not say for how long.
            return False
        if not self._put(name, formula(change.amount, 10)):
            return False
        if name in _SCOPED and self.checks is None:
            self.checks = checks
        if sentence.on_user:
            self.fields["on_user"] = True
        return True

    def finished(self) -> dict[str, Any]:
        asset, fields = self.asset, self.fields
        lasts = {"turn": "" if asset.timing in _IN_A_COMBO else "roll", "combo": ""}.get(self.span, self.span)
        if lasts and asset.timing != "always":
            fields["lasts"] = lasts
        if self.checks and self.checks != asset.skills:
            if lasts and (asset.skills or asset.timing in _IN_A_COMBO):
                fields["scope"] = self.checks
            elif not asset.skills:
                fields["skills"] = self.checks
        if re.fullmatch(r"自[身分]|self", asset.target, re.IGNORECASE):
            fields["on_user"] = True
        return fields


def _effect(asset: Asset, text: str) -> tuple[dict[str, Any], list[str]]:
    said = sentences(text, list(_CHECKS))
    reading = _Reading(asset, said)
    covered = [sentence.text for sentence in said if reading.take(sentence)]
    return reading.finished(), covered


ASSETS = ListReader(Asset(), _labels, _effect, ("id", "used"))


def held_numbers(numbers: Numbers, text: str) -> tuple[Numbers, str]:
    """What a description gives to whoever has the thing, and the rest of it."""
    read = ASSETS.proposed(Asset(timing="always", text=text))
    given = {name: value for name in vars(numbers) if (value := getattr(read, name))}
    return replace(numbers, **given), read.unapplied
