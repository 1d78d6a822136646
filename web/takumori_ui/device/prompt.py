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
    alone: bool = False
    """It was begun on a seat's own phone, while the GM was away. One begun at the table never ends there."""
    sent: Order | None = None
    """With the faces that a distant table has yet to answer. A reload sends it again."""

    def short_of_the_need(self, faces: tuple[int, ...]) -> "Prompt | None":
        """The prompt that follows a good face more or less within one throw. A distant table need not be asked."""
        more, added = len(faces) - len(self.order.faces), faces[len(self.order.faces) :]
        within = more != 0 and -self.need.given <= more < self.need.count
        if not (within and all(1 <= face <= self.need.sides for face in added)):
            return None
        need = replace(self.need, count=self.need.count - more, given=self.need.given + more)
        return self._replace(order=replace(self.order, faces=faces), need=need, typed="")


def write_prompt(prompt: Prompt) -> Any:
    raw = {"order": write_order(prompt.order), "need": encode(prompt.need), "typed": prompt.typed}
    return raw | {"alone": prompt.alone, "sent": prompt.sent and write_order(prompt.sent)}


def read_prompt(raw: Any, view: Any, then: Callable[[], object]) -> Prompt | None:
    """None if another release stored it, or if what it names is gone."""
    if not isinstance(raw, dict):
        return None
    try:
        need, typed = decode(raw.get("need"), NeedsDice), decode(raw.get("typed"), str)
        sent = read_order(raw["sent"], view) if raw.get("sent") else None
        return Prompt(read_order(raw.get("order"), view), need, typed, then, bool(raw.get("alone")), sent)
    except Error:
        return None
