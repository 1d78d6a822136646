"""The lists in a state. Entries get ids, so that a command still means the same one after others move or go."""

from collections.abc import Iterable, Iterator
from dataclasses import field, is_dataclass
from itertools import count
from operator import is_
from typing import Any, ClassVar, TypeVar, cast

from takumori.base.records import Found, record, replace, rewrite

T = TypeVar("T")

PREFIX = "entry"


class Identified:
    """An entry that other data points at, so that its id is part of its value: `item3`."""

    id_prefix: ClassVar[str]
    id: str


@record
class Listed:
    """An entry that only commands point at. Its id is a handle within its list, and no part of its value."""

    id: str = field(default="", kw_only=True, compare=False)


def with_ids(value: T, known: object = None) -> T:
    """Give an id to every entry that lacks one, or repeats one. What it shares with `known` is passed over."""
    if value is known or value is None:
        return value
    if type(value) is tuple:
        return cast(T, _entries(cast(tuple[Any, ...], value), known if type(known) is tuple else ()))
    if not is_dataclass(value):
        return value
    changes = {
        name: new
        for name, inner in vars(value).items()
        if not isinstance(inner, (str, int))
        and (new := with_ids(inner, getattr(known, name, None))) is not inner
    }
    return replace(value, **changes) if changes else value  # type: ignore[type-var]


def _entries(entries: tuple[Any, ...], known: tuple[Any, ...]) -> tuple[Any, ...]:
    if not entries:
        return entries
    old = {getattr(each, "id", None): each for each in known}
    new = tuple([with_ids(each, old.get(getattr(each, "id", None))) for each in _named(entries)])
    return entries if all(map(is_, new, entries)) else new


def _named(entries: tuple[Any, ...]) -> Iterator[Any]:
    """Numbered within the list, so that an id does not count what is hidden elsewhere."""
    taken, seen = {getattr(each, "id", None) for each in entries}, set()
    free = (name for n in count(1) if (name := f"e{n}") not in taken)
    for each in entries:
        own = getattr(each, "id", None) if is_dataclass(each) else None
        yield (
            replace(each, id=next(free)) if own == "" or (own in seen and isinstance(each, Listed)) else each
        )
        seen.add(own)


def without(items: Iterable[T], item: T) -> tuple[T, ...]:
    return tuple(each for each in items if each != item)


def toggled(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    return without(items, item) if item in items else (*items, item)


def without_handles(value: T) -> T:
    """As a file for others has it."""

    def bare(found: Found) -> object:
        is_handle = isinstance(found.value, Listed) and not isinstance(found.value, Identified)
        return replace(found.value, id="") if is_handle else found.value

    return rewrite(value, bare)
