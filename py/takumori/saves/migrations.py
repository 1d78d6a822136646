"""The steps from each version of the format to the next. They are loaded only when something older is read.

A step works on JSON that has yet to be checked. It changes nothing in place, and passes over what is faulty,
so that decoding can say where the fault is.
"""

from collections.abc import Callable, Mapping
from typing import Any, TypeAlias

from takumori.engine.registry import NAMES, part_of
from takumori.saves.patches import along_anew

Content: TypeAlias = dict[str, Any]
"""A document, or one table of a backup."""
Migration: TypeAlias = Callable[[Content], Content]


def _papers_to_the_only_pc(content: Content) -> Content:
    """What a table's only PC brought home was dealt to everyone, and so shown to the room with its secret."""

    def narrowed(deal: Any, pc: Content) -> Any:
        match deal:
            case {"secret": True} if deal.get("to", "players") == "players" and not deal.get("on_purpose"):
                return {**deal, "to": pc.get("id", "")}
        return deal

    match content:
        case {"state": {"characters": list(characters), "deals": list(deals)} as state}:
            pcs = [each for each in characters if isinstance(each, dict) and each.get("side", "pc") == "pc"]
            if len(pcs) == 1:
                return content | {"state": {**state, "deals": [narrowed(deal, pcs[0]) for deal in deals]}}
    return content


MIGRATIONS: Mapping[int, Migration] = {1: _papers_to_the_only_pc}
"""For every game, by the version that a step starts from. A game's `migrations` part has its own."""


def migrated(content: Content, version: int) -> Content:
    """From this version to the next."""
    if content.get("takumori") == "backup" and isinstance(tables := content.get("tables"), list):
        content = content | {"tables": each_changed(tables, lambda table: migrated(table, version))}
    own = part_of(game, "migrations") if (game := str(content.get("game"))) in NAMES else None
    steps = [each[version] for each in (MIGRATIONS, own() if own else {}) if version in each]

    def through(content: Content) -> Content:
        for step in steps:
            content = step(content)
        return content

    def of_state(state: Any) -> Any:
        return through({"game": game, "state": state})["state"]

    stacks = (name for name in ("past", "future") if name in content and "state" in content)
    return through(content) | {name: along_anew(content[name], content["state"], of_state) for name in stacks}


def each_changed(items: Any, change: Migration) -> Any:
    """Whatever has another shape is left for the decoder to refuse."""
    if not isinstance(items, list):
        return items
    return [change(item) if isinstance(item, dict) else item for item in items]


def with_each_sheet(content: Content, change: Migration) -> Content:
    """In a character's file, in a scenario's, or at a table."""

    def listed(owner: Content, *names: str) -> Content:
        return owner | {
            name: each_changed(owner[name], change) for name in names if isinstance(owner.get(name), list)
        }

    match content:
        case {"character": dict(sheet)}:
            return content | {"character": change(sheet)}
        case {"state": dict(state)}:
            return content | {"state": listed(state, "characters", "enemy_list", "book_sheets")}
    return listed(content, "sheets")
