"""Ids for what a text holds. What the present scenario already has keeps its id, and so its progress."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from takumori.engine.edits import ids_in
from takumori.engine.world import last_numbers
from takumori.scenario.matching import is_like
from takumori.scenario_text.words import key


class IdSource:
    """New ids: none that the present scenario has, or once had."""

    def __init__(self, present: object, spent: Iterable[str] = ()) -> None:
        self._last = last_numbers((*ids_in(present), *spent))

    def new(self, prefix: str) -> str:
        self._last[prefix] += 1
        return f"{prefix}{self._last[prefix]}"


def match(names: Sequence[str], olds: Sequence[Any], text_of: Callable[[int], str]) -> dict[int, Any]:
    """The old record for each position: by name, then by its place after the same neighbour.

    A part in an old one's place must also be like it, or a new clue would start as already found.
    """
    waiting: dict[str, list[int]] = {}
    for index in reversed(range(len(olds))):
        waiting.setdefault(key(getattr(olds[index], "name", "")), []).append(index)
    found = {at: waiting[key(name)].pop() for at, name in enumerate(names) if waiting.get(key(name))}
    taken = set(found.values())
    place = 0
    for at in range(len(names)):
        if at not in found:
            free = [index for index in range(place, min(place + 3, len(olds))) if index not in taken]
            if (alike := next((each for each in free if is_like(olds[each], text_of(at))), None)) is None:
                continue
            found[at] = alike
            taken.add(alike)
        place = found[at] + 1
    return {at: olds[index] for at, index in found.items()}
