"""This game's own steps from each version of the format to the next."""

from collections.abc import Callable, Mapping
from typing import Any

from takumori.effects.carrying import stored_clause
from takumori.saves.migrations import Content, Migration, with_each_sheet


def _skill_without_power(skill: Any) -> Any:
    """A quick enemy's magic had the id `spell`, and the enemy's 攻撃力 as its extra damage, against H16.

    A skill that the GM has since made their own keeps its number.
    """
    match skill:
        case {"id": "spell", "attack": "magic", "damage": str(damage), **own} if (
            damage.isdecimal() and not own
        ):
            return {"id": "magic", "attack": "magic"}
        case {"id": "spell"}:
            return {**skill, "id": "magic"}
    return skill


def _magic_without_power(sheet: Content) -> Content:
    skills = sheet.get("skills")
    return sheet | {"skills": [*map(_skill_without_power, skills)]} if isinstance(skills, list) else sheet


_NUMBERS: dict[str, tuple[type, Content]] = {
    "dice": (int, {"stat": "dice", "rolls": "attack"}),
    "dodge": (int, {"stat": "dice", "rolls": "dodge"}),
    "damage": (str, {"stat": "damage"}),
    "defence": (int, {"stat": "armour"}),
    "softening": (str, {"stat": "armour"}),
    "max_hp": (int, {"stat": "max_hp"}),
    "initiative": (int, {"stat": "initiative"}),
    "healing": (str, {"stat": "healing"}),
}
"""Format 2's numbers: the type of each, and what its clause says besides the amount."""
_LINGERING = ("dice", "dodge", "damage", "defence")


def _as_clauses(entry: Any, counted: tuple[str, ...], *, lingers: bool, whose: str = "user") -> Any:
    """A number that was not `counted` was typed under another timing. It is kept as an offer, which is off."""
    if not isinstance(entry, dict):
        return entry
    rest, clauses = dict(entry), []
    wards = isinstance(rest.get("wards"), bool) and rest.pop("wards")
    lasts = rest.pop("lasts") if rest.get("lasts") in ("round", "turn", "scene") else "round"
    for name, (kind, fields) in _NUMBERS.items():
        if type(rest.get(name)) is kind and (amount := rest.pop(name)):
            clause = {**fields, "amount": str(amount), "whose": whose}
            clause |= {"stat": "reduction"} if wards and clause["stat"] == "armour" else {}
            clause |= {"lasts": lasts} if lingers and name != "healing" else {}
            clauses.append(stored_clause(**clause, switch="automatic" if name in counted else "off"))
    return rest | {"clauses": clauses} if clauses else rest


def usable_with_clauses(entry: Any) -> Any:
    """A skill or an item, from the flat numbers of format 2."""
    if not isinstance(entry, dict):
        return entry
    timing, whose = entry.get("timing"), "user" if entry.get("target") == "self" else "either"
    guard = ("defence", "softening", "healing")
    if timing == "passive":
        return _as_clauses(entry, (*_LINGERING, "max_hp", "initiative"), lingers=False)
    if timing in ("reaction", "damage") and entry.get("shields"):
        return _as_clauses(entry, guard, lingers=False)
    if timing == "reaction":
        return _as_clauses(entry, ("dodge", *guard), lingers=False)
    if timing == "damage":
        return _as_clauses(entry, ("damage", *guard), lingers=False, whose=whose)
    if entry.get("attack", "none") != "none":
        return _as_clauses(entry, ("dice", "damage", "healing"), lingers=False)
    return _as_clauses(entry, (*_LINGERING, "healing"), lingers=True, whose=whose)


def _with_each(owner: Content, name: str, change: Callable[[Any], Any]) -> Content:
    return owner | {name: [*map(change, owner[name])]} if isinstance(owner.get(name), list) else owner


def _sheet_with_clauses(sheet: Content) -> Content:
    sheet = _with_each(_with_each(sheet, "skills", usable_with_clauses), "items", usable_with_clauses)
    return _with_each(sheet, "boosts", lambda boost: _as_clauses(boost, _LINGERING, lingers=True))


def _extra_damage(extra: Any) -> Any:
    """An attack under way held copies of its user's skills, of which only the damage was still to count."""
    if isinstance(extra, dict):
        extra = {name: value for name, value in extra.items() if name not in ("dice", "dodge", "defence")}
    return _as_clauses(extra, ("damage",), lingers=False)


def _numbers_to_clauses(content: Content) -> Content:
    match content := with_each_sheet(content, _sheet_with_clauses):
        case {"state": {"clash": dict(clash)} as state}:
            return content | {"state": {**state, "clash": _with_each(clash, "extras", _extra_damage)}}
    return content


MIGRATIONS: Mapping[int, Migration] = {
    1: lambda content: with_each_sheet(content, _magic_without_power),
    2: _numbers_to_clauses,
}
