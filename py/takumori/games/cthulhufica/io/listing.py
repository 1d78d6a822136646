"""Assets, and the numbers of items and prizes, from their words. Loaded only when used."""

import re
from typing import Any, TypeVar

from takumori.base.fields import LINE_LIMIT
from takumori.base.records import replace
from takumori.effects.clauses import OF_SHEETS, STATS
from takumori.effects.entries import Worded
from takumori.games.cthulhufica.sheet.assets import Asset
from takumori.games.cthulhufica.sheet.character import Item
from takumori.games.cthulhufica.sheet.formulas import SIDES
from takumori.games.cthulhufica.sheet.terms import ABILITIES, TRAITS, Trait
from takumori.scenario_text.effects.reading import Dialect, EffectRead, EntryLabels, read_effect, read_limit
from takumori.scenario_text.effects.spelling import plain
from takumori.scenario_text.list_entries import ListEntry
from takumori.scenario_text.list_rows import ALWAYS, SELF, TIMINGS, is_nothing
from takumori.scenario_text.listing import ListReader, one_of, whole_number
from takumori.scenario_text.words import any_of

E = TypeVar("E", bound=Worded)

_ATTACKS: tuple[Trait, ...] = ("melee", "ranged", "power")
_CHECKS: dict[str, tuple[Trait, ...]] = {
    **{word.casefold(): (trait,) for trait, name in TRAITS.items() for word in (name.ja, name.en)},
    **{"意志": ("will",), "ドッジ": ("dodge",), "命中判定": _ATTACKS},
}
_CHECK = re.compile(rf"({any_of(list(_CHECKS))})(?: ?:[^〉>》、/]*)?", re.IGNORECASE)
_TIMING = one_of("timing", {**TIMINGS, "always": ALWAYS})
_DIALECT = Dialect(
    (
        *((word, trait) for trait, name in TRAITS.items() for word in (name.ja, name.en)),
        *(("意志", "will"), ("情報収集", "information")),
    ),
    SIDES,
    tuple(STATS),
    tuple(name.ja for name in ABILITIES.values()),
)
_HELD = EntryLabels("always")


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


def _limit(value: str) -> dict[str, Any] | None:
    fields: dict[str, Any] = {}
    # A bare number is a collapse only if it is too large to be a count of uses.
    floor = re.search(
        r"(?:崩壊率)?(?<!\d)(\d{1,3}(?= ?%)|[2-9]\d$|\d{3}$) ?%?+(?!以下|未満|↓)(?:以上|↑|\+)?", plain(value)
    )
    if floor:
        fields["from_collapse"], value = int(floor[1]), plain(value).replace(floor[0], "").strip(" 、,/")
    limit = read_limit(value) if value else {}
    return None if limit is None else fields | limit


def _labels(entry: ListEntry) -> dict[str, Any]:
    timing = entry.take("timing", _TIMING)
    # An always-on asset's skill says what its numbers are for, and a speciality would be lost.
    is_narrow = timing.get("timing") == "always" and re.search(
        r"[:：]\w", entry.values.get("skills", ("", ""))[1]
    )
    unskilled = "skills" in entry.values and is_nothing(entry.values["skills"][1])
    fields = {
        "has_check": not unskilled or "difficulty" in entry.values,
        **entry.take("level", whole_number("level", 99)),
        **timing,
        **({} if is_narrow else entry.take("skills", _skills)),
        **entry.take("difficulty", _difficulty),
        **entry.take("cost", whole_number("cost", 999)),
        **entry.take("target", lambda value: {"target": value[:LINE_LIMIT]}),
        **entry.take("range", lambda value: {"range": value[:LINE_LIMIT]}),
    }
    if "timing" in entry.values:  # Of several, the first. The text keeps them all.
        first = re.split(r"[\s/／、,・]", entry.values["timing"][1])[0]
        fields |= _TIMING(first) or {}
    elif "timing" not in fields and (held := read_effect(entry.text, _HELD, _DIALECT).clauses):
        fields |= {"timing": "always"} if all(c.stat in OF_SHEETS and not c.is_offer for c in held) else {}
    return {**fields, **entry.take("limit", _limit)}


def _kept(reading: EffectRead, entry: E) -> E:
    """An asset cannot make its user cover an ally here, so those words stay with the table."""
    read = reading.onto(entry)
    numbered = {clause.words for clause in read.clauses}
    return replace(read, covered=tuple(w for w in read.covered if w in numbered)) if reading.shields else read


def reread(asset: Asset) -> Asset:
    is_self = re.fullmatch(SELF, asset.target, re.IGNORECASE)
    target: Any = "self" if is_self else "other" if asset.target else ""
    heading = EntryLabels(
        asset.timing, target, asset.attack, asset.skills, asset.has_check, bool(asset.uses or asset.cost)
    )
    reading = read_effect(asset.text, heading, _DIALECT)
    if reading.attack:
        named = tuple(trait for trait in TRAITS if trait in reading.skills)
        asset = replace(asset, attack=True, skills=asset.skills or named)
    return _kept(reading, asset)


def reread_held(entry: E) -> E:
    """An item or a prize works for whoever has it."""
    return _kept(read_effect(entry.wording, _HELD, _DIALECT), entry)


ASSETS = ListReader(Asset(), _labels, reread, ("id", "used"))
HELD = ListReader(Item(), lambda entry: {}, reread_held)
