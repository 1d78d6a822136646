"""This game's own steps from each version of the format to the next.

Up to version 2, an asset, an item or a prize had one field for each number. Each becomes the clause that acts as it did.
"""

import re
from collections.abc import Callable, Mapping
from typing import Any

from takumori.effects.carrying import stored_clause
from takumori.effects.formulas import whole_number
from takumori.saves.migrations import Content, Migration, each_changed

_STATS = {
    "dice": "dice", "critical": "critical", "modifier": "total", "damage": "damage",
    "reduction": "reduction", "max_hp": "max_hp", "initiative": "initiative",
}  # fmt: skip
_GONE = {*_STATS, "floor", "lasts", "scope", "on_user", "status", "status_dice", "status_until", "uses"}
_AHEAD = ("setup", "initiative", "minor", "other")
_STATUS_LASTS = {"rounds": "round", "lasting": "session"}
_NO_SHEETS = ("log", "book", "past", "future")


def _amounts(old: Content) -> dict[str, Any]:
    """Outside damage, `2d` was two more dice, and was never rolled."""

    def plain(name: str, amount: Any) -> Any:
        is_count = isinstance(amount, str) and name not in ("damage", "reduction")
        return re.sub(r"[dDｄＤ]+\s*[個点]?\s*$", "", amount) if is_count else amount

    return {stat: plain(name, old[name]) for name, stat in _STATS.items() if old.get(name)}


def _hinders(old: Content) -> bool:
    level = old["level"] if type(old.get("level")) is int else 1

    def is_harm(stat: str, amount: str) -> bool:
        if stat in ("damage", "reduction"):
            return amount.startswith("-")
        return whole_number(amount, level) * (-1 if stat == "critical" else 1) < 0

    return any(is_harm(stat, str(amount)) for stat, amount in _amounts(old).items())


def _span(old: Content) -> Any:
    """A minor action's bonus for one roll waited for a major, and so was for that turn."""
    for_a_round = old.get("timing") == "setup" or old.get("max_hp") or old.get("initiative")
    lasts = old.get("lasts", "usual")
    return lasts if lasts != "usual" else "round" if for_a_round else "roll"


def _clauses(old: Content, skills: Any, lasts: Any = "use", whose: str = "user") -> list[Content]:
    def clause(stat: str, amount: Any) -> Content:
        if stat in ("reduction", "max_hp", "initiative"):
            span = "round" if lasts == "roll" and stat != "reduction" else lasts
            return stored_clause(stat, amount, whose=whose, lasts=span)
        span = "turn" if lasts == "roll" and old.get("timing") == "minor" else lasts
        floor = old.get("floor") if stat == "critical" else None
        return stored_clause(stat, amount, whose=whose, lasts=span, skills=skills, floor=floor)

    amounts = _amounts(old)
    if old.get("floor") is not None:
        amounts.setdefault("critical", "")
    return [clause(stat, amount) for stat, amount in amounts.items()]


def _status(name: Any, dice: Any, until: Any, whose: str) -> Content:
    lasts = _STATUS_LASTS.get(str(until), "scene")
    return stored_clause("status", str(dice or ""), name=name, whose=whose, lasts=lasts)


def _used_clauses(old: Content) -> list[Content]:
    """Numbers were for their own combo, unless they had a duration or there was no roll for them."""
    timing, amounts = old.get("timing", "major"), _amounts(old)
    for_a_roll = amounts.keys() & {"dice", "critical", "total", "damage"} or timing in (*_AHEAD, "reaction")
    strikes = old.get("attack") or str(old.get("status_dice")).startswith("-")
    prepares = timing in _AHEAD and not strikes
    if not amounts or (old.get("lasts", "usual") == "usual" and for_a_roll and not prepares):
        return _clauses(old, [])
    whose = "user" if old.get("on_user") else "target" if _hinders(old) else "either"
    skills = old.get("scope") or (old.get("skills") if timing in _AHEAD else [])
    return _clauses(old, skills, _span(old), whose)


def asset_with_clauses(old: Content) -> Content:
    """One that has clauses already is left as it is."""
    if "clauses" in old:
        return old
    if old.get("timing") == "always":
        clauses = _clauses(old, old.get("skills"))
    else:
        clauses = _used_clauses(old)
        if old.get("status"):
            clauses.append(_status(old["status"], old.get("status_dice"), old.get("status_until"), "either"))
    new = {name: value for name, value in old.items() if name not in _GONE}
    uses = {"uses": str(old["uses"])} if old.get("uses") else {}
    return new | uses | ({"clauses": clauses} if clauses else {})


def held_clauses(numbers: Content) -> list[Content]:
    """Those of an item's or a prize's `numbers`."""
    return _clauses(numbers, numbers.get("skills"))


def _carried(old: Content, whose: str = "user") -> Content:
    kept = {name: old[name] for name in ("id", "name", "level") if name in old}
    return kept | {"clauses": _clauses(old, old.get("skills"), _span(old), whose)}


def _clash(old: Any) -> Any:
    """Its statuses join the rest of what lands on a target."""
    if not isinstance(old, dict):
        return old

    def status(each: Content) -> Content:
        return {"clauses": [_status(each.get("name"), each.get("modifier"), each.get("until"), "target")]}

    statuses = each_changed(old.get("statuses", []), status)
    bonuses = each_changed(old.get("bonuses", []), lambda each: _carried(each, "target"))
    if not (isinstance(statuses, list) and isinstance(bonuses, list)):
        return old
    new = {name: value for name, value in old.items() if name not in ("statuses", "bonuses")}
    return new | ({"bonuses": statuses + bonuses} if statuses or bonuses else {})


_CHANGES: dict[str, Callable[[Any], Any]] = {
    "assets": lambda items: each_changed(items, asset_with_clauses),
    "readied": lambda items: each_changed(items, _carried),
    "prized": lambda items: each_changed(items, lambda numbers: {"clauses": held_clauses(numbers)}),
    "clash": _clash,
}


def _with_clauses(value: Any) -> Any:
    """By the fields' names, since assets and items are kept in a dozen places."""
    if isinstance(value, list):
        return [*map(_with_clauses, value)]
    if not isinstance(value, dict):
        return value
    new = {
        name: inner if name in _NO_SHEETS else _CHANGES.get(name, _with_clauses)(inner)
        for name, inner in value.items()
    }
    if isinstance(new.get("numbers"), dict) and (clauses := held_clauses(new.pop("numbers"))):
        new["clauses"] = clauses
    return new


MIGRATIONS: Mapping[int, Migration] = {2: _with_clauses}
