"""Which part of a revised scenario is which part of the old one. Progress, and so a secret, goes by id."""

from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

from takumori.base.records import records_in, replace, specs
from takumori.engine.edits import ids_in
from takumori.engine.world import W

_ALIKE = 0.5
"""The share of its pairs of letters that a renamed part must still have."""


def is_like(old: Any, text: str) -> bool:
    texts = (each for name, each in vars(old).items() if isinstance(each, str) and name not in ("id", "name"))
    longest = max((each for each in texts if len(each) > 8 or not each.isascii()), key=len, default="")
    # Words serve where there are spaces, since any two English texts share most pairs of letters.
    pieces = str.split if longest.isascii() else pairwise
    had = {*pieces(longest)}
    return len(had.intersection(pieces(text))) >= _ALIKE * len(had)


def _text_of(part: Any) -> str:
    return "\n".join(each for one in records_in(part) for each in vars(one).values() if isinstance(each, str))


def successors(old: Sequence[Any], new: Sequence[Any]) -> dict[str, str]:
    """Old ids to new, by name. An id alone proves nothing, so a renamed part must also be like the old one."""
    free = {each.id: each for each in new}
    found = {a.id: free.pop(a.id).id for a in old if a.id in free and free[a.id].name == a.name}
    for before in old:
        namesakes = (each.id for each in free.values() if each.name == before.name)
        if before.id not in found and (successor := next(namesakes, "")):
            found[before.id] = free.pop(successor).id
    for before in old:
        if before.id not in found and before.id in free and is_like(before, _text_of(free[before.id])):
            found[before.id] = free.pop(before.id).id
    return found


def _lineage(old: Any, new: Any) -> Iterator[tuple[Any, Any, Any]]:
    """Each named part of `new`, after its owner and before what it was, if anything."""
    for field, value in vars(new).items():
        if type(value) is tuple and value and hasattr(value[0], "id_prefix") and hasattr(value[0], "title"):
            olds = {each.id: each for each in getattr(old, field, ())}
            was = {heir: olds[own] for own, heir in successors([*olds.values()], value).items()}
            for part in value:
                yield new, part, was.get(part.id)
                yield from _lineage(was.get(part.id), part)


def with_old_ids(state: W, old: Any, new: Any) -> tuple[W, Any]:
    """A game's mechanics, with the old id on each part that is still there and an unused one on the rest."""
    used = {*ids_in(old)}
    before = state.reserving(used)
    state = before.reserving(ids_in(new))
    moves: dict[str, dict[str, str]] = {}
    for owner, part, was in _lineage(old, new):
        own = was.id if was else part.id
        is_spent = (
            own.removeprefix(part.id_prefix).isdigit() and before.reserving([own]).serials == before.serials
        )
        if not was and (own in used or is_spent):
            state, own = state.new_id(part.id_prefix)
        moves.setdefault(getattr(owner, "id", ""), {})[part.id] = own
    return state, _relinked(new, ChainMap(*moves.values()), moves)


def _relinked(value: Any, ids: Mapping[str, str], moves: Mapping[str, Mapping[str, str]]) -> Any:
    """An id or a link is a string in a field that no form types into: `item3`, or `quest:quest3`."""
    if isinstance(value, str):
        kind, colon, own = value.rpartition(":")
        return kind + colon + ids.get(own, own)
    if type(value) is tuple:
        return tuple(_relinked(each, ids, moves) for each in value)
    if not hasattr(value, "__dict__"):
        return value
    # A copied part holds the same ids as its original, and its links mean its own.
    near = moves.get(getattr(value, "id", "") or "-")
    ids, typed = {**ids, **near} if near else ids, specs(type(value))
    fields = {name: _relinked(each, ids, moves) for name, each in vars(value).items() if name not in typed}
    return replace(value, **fields)
