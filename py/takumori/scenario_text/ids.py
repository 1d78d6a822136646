"""Ids for what is new in a text."""

from collections.abc import Iterable

from takumori.engine.edits import ids_in
from takumori.engine.world import last_numbers


class IdSource:
    """New ids: none that the present scenario has, or once had."""

    def __init__(self, present: object, spent: Iterable[str] = ()) -> None:
        self._last = last_numbers((*ids_in(present), *spent))

    def new(self, prefix: str) -> str:
        self._last[prefix] += 1
        return f"{prefix}{self._last[prefix]}"
