"""Skills and items from their words. Loaded only when used."""

import re
from typing import Any

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.dice.formula import roll_formula
from takumori.dice.sources import NeedDice, TypedDice
from takumori.games.howling.belongings import LASTS, Skill, Usable
from takumori.scenario_text.effects import EffectChange, Sentence, formula, sentences
from takumori.scenario_text.listing import (
    ALWAYS,
    TIMINGS,
    ListEntry,
    ListReader,
    accepted,
    one_of,
    whole_number,
)

_DODGES = ("回避", "dodge", "evasion")
_MAGIC = ("魔術", "魔法", "magic")
_STRIKES = ("命中", "武器", "近接", "白兵", "射撃", "accuracy", "weapon", *_MAGIC)
_COVER = re.compile(
    r"かば[ういっ]|庇[ういっ]|カバー|肩代わり|身代わり|代わりに.{0,12}受け|\bcovers?\b|takes? .{0,30}instead",
    re.I,
)
_MEASURED = re.compile(r"(?!(?<!\d)[1１][人体名])\d|半|倍|half|double|once")
"""An amount or a limit, which is the GM's to apply. One ally is what any cover takes."""
_DENIED = re.compile(r"ない|できず|不可|cannot|can.t")
_TIMINGS = {**TIMINGS, "passive": ALWAYS, "damage": r"ダメージ(?:ロール)?(?:時|直前)?|DR|damage(?: roll)?"}
_TARGETS = {
    "self": r"自[身分]|self",
    "one": r"単体|1[体人]|one|single",
    "all": r"範囲.*|全[体員]|複数|シーン.*|エリア|all|several|area",
}
_RANGES = {"near": r"至近|close|near", "scene": r"シーン|視界|武器|scene|weapon"}
_ATTACKS = {
    "none": r"自動(?:成功)?|auto\w*",
    "magic": r"\W*(?:魔術|理知|magic)(?:攻撃|判定)?\W*",
    "weapon": r"\W*(?:命中|武器|近接|白兵|射撃|weapon)(?:攻撃|判定)?\W*",
}


def _labels(entry: ListEntry) -> dict[str, Any]:
    return {
        **entry.take("level", whole_number("level", 99)),
        **entry.take("timing", one_of("timing", _TIMINGS)),
        **entry.take("skills", one_of("attack", _ATTACKS)),
        **entry.take("difficulty", lambda value: {} if re.fullmatch(r"対決|自動(?:成功)?", value) else None),
        **entry.take("target", one_of("target", _TARGETS)),
        **entry.take("range", one_of("range", _RANGES)),
        **entry.take("cost", whole_number("cost", 999)),
    }


def _worked_out(amount: str, level: int) -> int | str:
    """A number, unless it has dice."""

    def value(text: str) -> int | str:
        try:
            return roll_formula(text, TypedDice(())).total or 0
        except (Error, NeedDice):
            return text

    text = formula(amount, 6).replace("LV", str(level))
    return value(re.sub(r"\(([\d+*/-]+)\)", lambda part: str(value(part[1])), text).replace("--", "+"))


def _numbers(change: EffectChange, usable: Usable) -> dict[str, Any]:
    """Nothing, for a change that the game's skills have no number for."""
    value = _worked_out(change.amount, getattr(usable, "level", 1))
    if change.kind in ("damage", "healing"):
        return {change.kind: str(value)}
    if isinstance(value, str):
        return {"softening": value} if change.kind == "reduction" else {}
    if change.kind in ("max_hp", "initiative"):
        return {change.kind: value}
    if change.kind == "reduction":
        return {"defence": value}
    if change.kind not in ("dice", "check"):
        return {}
    dodges, strikes = (any(word in words for word in change.checks) for words in (_DODGES, _STRIKES))
    if not change.checks:
        dodges, strikes = usable.timing == "reaction" or not usable.is_attack, usable.timing != "reaction"
    return {name: value for name, named in (("dice", strikes), ("dodge", dodges)) if named}


def _covers(sentence: Sentence) -> bool:
    return bool(_COVER.search(sentence.text)) and not _DENIED.search(sentence.text)


def _setting(usable: Usable, said: list[Sentence]) -> dict[str, Any]:
    """What decides which numbers count."""
    fields: dict[str, Any] = {}
    if attack := next((sentence for sentence in said if sentence.attack), None):
        magic = usable.attack == "magic" or any(word in _MAGIC for word in attack.checks)
        fields["attack"] = "magic" if magic else "weapon"
    if span := next((sentence.span for sentence in said if sentence.span not in ("", "combo")), ""):
        fields["lasts"] = span if span in LASTS else "turn" if span == "roll" else "scene"
    if "shields" in usable.in_play and any(map(_covers, said)):
        fields["shields"] = True
    return fields


def _effect(usable: Usable, text: str) -> tuple[dict[str, Any], list[str]]:
    said = sentences(text, [*_DODGES, *_STRIKES])
    fields, covered = _setting(usable, said), []
    usable = replace(usable, **fields)
    for sentence in said:
        lasting = sentence.span not in ("", "combo")
        if (usable.timing == "passive" and sentence.conditional) or (lasting and not usable.lingers):
            continue
        exact = not lasting or sentence.span == usable.lasts
        whole = sentence.whole and exact and not (sentence.limit or sentence.status or sentence.floor)
        if usable.is_cover and _covers(sentence) and not sentence.changes:
            whole = not _MEASURED.search(sentence.text)
        for change in sentence.changes:
            numbers = _numbers(change, usable)
            counts = (
                n in usable.in_play and n not in fields and accepted(usable, n, numbers[n]) for n in numbers
            )
            if not numbers or not all(counts):
                whole = False
                continue
            fields |= numbers
            if change.kind == "reduction" and re.search("ダメージ|魔術|damage|magic", sentence.text):
                fields["wards"] = "物理" not in sentence.text
            # A standing bonus counts for every attack, whichever kind its text names.
            narrow = {*change.checks} - {"命中", "accuracy", *_DODGES}
            whole = whole and (usable.is_attack or not narrow)
        covered += [sentence.text] if whole else []
    return fields, covered


SKILLS: ListReader[Usable] = ListReader(Skill(), _labels, _effect)
