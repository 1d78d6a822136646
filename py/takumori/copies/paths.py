"""A sheet as its copies compare it: field by field, with a list's entries by name, since ids differ between tables."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

from takumori.base.listed import Identified
from takumori.base.records import Found, per_record, replace, rewrite
from takumori.base.text import checksum
from takumori.engine.character import Character

C = TypeVar("C", bound=Character)


def travelling(sheet: Character) -> Iterator[str]:
    """The fields that belong to the character, and not to the table at which it sits."""
    return (name for name in vars(sheet) if name not in sheet.stays_at_the_table)


def on_the_road(sheet: C) -> C:
    """Without what it had from its last table."""
    usual, kept = defaults_of(sheet), ("history", "lineage")
    return replace(sheet, **{name: usual[name] for name in sheet.stays_at_the_table if name not in kept})


def are_entries(*values: Any) -> bool:
    return any(type(value) is tuple and value and is_dataclass(value[0]) for value in values)


def by_key(entries: tuple[Any, ...]) -> dict[str, Any]:
    """By a checksum of its name, since a stamp outlives an entry that the GM took back unseen. A namesake gets `#2`."""
    found: dict[str, Any] = {}
    for entry in entries:
        title = getattr(entry, "title", None)
        name = title if type(title) is str else entry.name
        key = stem = checksum(name)
        number = 1
        while key in found:
            key = f"{stem}#{(number := number + 1)}"
        found[key] = entry
    return found


def defaults_of(entry: Any) -> Mapping[str, Any]:
    return {field.name: field.default for field in fields(entry)}


def differing(one: Any, other: Any) -> list[str]:
    """The fields in which two entries differ."""
    return [name for name, value in vars(one).items() if name != "id" and value != getattr(other, name)]


@per_record
def keys_by_id(sheet: Character) -> dict[tuple[str, str], str]:
    """By list and id, for the entries that others can point at, as a combo does at its assets."""
    return {
        (name, entry.id): key
        for name, value in vars(sheet).items()
        if type(value) is tuple and value and isinstance(value[0], Identified)
        for key, entry in by_key(value).items()
    }


def relinked(sheet: C, names: Mapping[tuple[str, str], str]) -> C:
    """An entry points into a list through a field that has the list's name."""

    def renamed(found: Found) -> object:
        is_link = type(found.value) is str and len(found.owners) > 1
        return names.get((found.field, found.value), found.value) if is_link else found.value

    return rewrite(sheet, renamed) if names else sheet


def changed_paths(before: Character, after: Character) -> Iterator[str]:
    """A list's own path stands for its order."""
    if keys_by_id(before) != keys_by_id(after):
        before, after = (relinked(each, keys_by_id(each)) for each in (before, after))
    for name in travelling(after):
        old, new = getattr(before, name), getattr(after, name)
        if old is new or old == new:
            continue
        if not are_entries(old, new):
            yield name
            continue
        olds, news = by_key(old), by_key(new)
        if [key for key in olds if key in news] != [key for key in news if key in olds]:
            yield name
        for key in olds | news:
            if key not in olds or key not in news:
                yield f"{name}/{key}"
            elif olds[key] is not news[key]:
                yield from (f"{name}/{key}/{field}" for field in differing(olds[key], news[key]))
