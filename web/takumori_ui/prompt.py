"""A command that waits for the faces of real dice. It is kept among the drafts, so a reload resumes it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.saves.codec import decode, encode
from takumori.saves.wire import read_order, write_order
from takumori.table.seat import NeedsDice, Order


class Prompt(NamedTuple):
    order: Order
    need: NeedsDice
    typed: str = ""
    """Text in the field that has not been taken as faces."""
    then: Callable[[], object] | None = None
    """What the screen meant to do next. After a reload, all that is left of it is to spend one-roll choices."""

    def short_of_the_need(self, faces: tuple[int, ...]) -> "Prompt | None":
        """The prompt that follows good faces that are still too few. A distant table need not be asked."""
        added = faces[len(self.order.faces) :]
        if not (0 < len(added) < self.need.count and all(1 <= face <= self.need.sides for face in added)):
            return None
        need = replace(self.need, count=self.need.count - len(added), given=self.need.given + len(added))
        return Prompt(replace(self.order, faces=faces), need, then=self.then)


def write_prompt(prompt: Prompt) -> Any:
    return {"order": write_order(prompt.order), "need": encode(prompt.need), "typed": prompt.typed}


def read_prompt(raw: Any, view: Any, then: Callable[[], object]) -> Prompt | None:
    """None if another release stored it, or if what it names is gone."""
    if not isinstance(raw, dict):
        return None
    try:
        need, typed = decode(raw.get("need"), NeedsDice), decode(raw.get("typed"), str)
        return Prompt(read_order(raw.get("order"), view), need, typed, then)
    except Error:
        return None
