"""A seat: all that the GM, one player or the whole room gets of a table, and the one way to act on it.

A seat gives a view, the visible log and a revision, and takes orders. All of these are plain data, so the
screens behind a seat may be on this device or on another.
"""

from collections.abc import Callable, Iterator
from random import getrandbits
from typing import Any, Literal, NamedTuple, Protocol, TypeAlias

from takumori.base.errors import Error
from takumori.base.records import record, replace
from takumori.base.steps import Steps
from takumori.base.text import Text
from takumori.dice.sources import TENS_THEN_UNITS, Dice, TypedDice, TypedThen
from takumori.engine.commands import AnyCommand
from takumori.engine.events import GM, Event, Viewer
from takumori.engine.game import Game, NeedDiceFor
from takumori.table.log import LogEntry
from takumori.table.log_pages import LogPage
from takumori.table.recall import Recalled, RecallQuery, answer, reading_ahead
from takumori.table.receipts import Receipt, with_receipt
from takumori.table.staleness import is_stale
from takumori.table.table import Table

_REVISIONS_KEPT = 64

STALE = Text(
    "ほかの操作で状況が変わりました。画面を確かめて、もう一度操作してください。",
    "The table has moved on meanwhile. Have a look, and try again.",
)


@record
class Order:
    """A command as a seat gives it."""

    id: str
    """The same for as long as faces are added to it."""
    revision: int
    """Of the view that it was given from."""
    command: AnyCommand
    faces: tuple[int, ...] = ()
    """Of real dice, in the order rolled."""
    real_dice: bool = False
    """Whether to ask for the faces that are lacking. Otherwise the table rolls them."""


@record
class Done:
    changed: bool = True
    entry: LogEntry | None = None
    """What the seat may hear of it."""
    made: tuple[str, ...] = ()
    """The ids of what it added."""
    kind: Literal["done"] = "done"


@record
class WordedText:
    """A text that is worded already, since only those of a `Catalog` can travel by id."""

    ja: str = ""
    en: str = ""

    @classmethod
    def of(cls, text: Text) -> "WordedText":
        return cls(text.render("ja"), text.render("en"))

    @property
    def text(self) -> Text:
        return Text(self.ja, self.en)


@record
class Refused:
    reason: WordedText
    kind: Literal["refused"] = "refused"


@record
class NeedsDice:
    """Nothing has happened. Give the command again, with more faces."""

    count: int
    sides: int
    purpose: WordedText = WordedText()
    so_far: tuple[Event, ...] = ()
    """For the GM alone: a player could read what a made-up face reveals, and then take the face back."""
    kind: Literal["dice"] = "dice"
    given: int = 0
    """How many of the last faces belong to the same throw."""
    percentile: bool = False
    """The throw is tens dice and then one units die."""


Outcome: TypeAlias = Done | Refused | NeedsDice


class Seat(Protocol):
    @property
    def viewer(self) -> Viewer: ...

    @property
    def game(self) -> Game[Any]: ...

    @property
    def view(self) -> Any:
        """A state that holds only what the viewer may know."""

    @property
    def revision(self) -> int:
        """Changes with the view, and so tells nothing of what happens out of sight."""

    def entries(self) -> Iterator[LogEntry]:
        """The visible log, newest first."""

    def pages(self) -> Iterator[LogPage]:
        """The same in parts, of which the first is at hand and the others may be slow to read."""

    def recall(self, question: RecallQuery) -> Recalled | None:
        """Something of the table's past. None while another device has yet to answer."""

    def reading_ahead(self) -> Steps[None]:
        """After these, recalling a history is quick."""

    def give(self, order: Order, reply: Callable[[Outcome], object]) -> None:
        """`reply` is called at once on the table's own device, and later on another.

        There, a refusal for want of an answer is followed by the true outcome once it is known.
        """


class TableHolder(Protocol):
    """Whoever holds the table."""

    @property
    def table(self) -> Table: ...

    @property
    def dice(self) -> Dice: ...

    @property
    def now(self) -> int: ...

    def keep(self, table: Table) -> None:
        """Make this the table."""


class _Revision(NamedTuple):
    view: Any
    outcomes: dict[tuple[object, ...], Outcome]
    """Of the orders that were given from this view."""


class TableSeat:
    """A seat on the device that holds the table. A `distant` one has its orders from another device."""

    def __init__(self, host: TableHolder, viewer: Viewer, *, distant: bool = False) -> None:
        self.viewer = viewer
        self._host, self._distant = host, distant
        # No order from before a restart can name a revision of this seat.
        self._latest = getrandbits(40)
        self._revisions: dict[int, _Revision] = {}

    @property
    def game(self) -> Game[Any]:
        return self._host.table.game

    @property
    def view(self) -> Any:
        return self._host.table.view(self.viewer)

    @property
    def revision(self) -> int:
        latest, view = self._revisions.get(self._latest), self.view
        if latest is None or (latest.view is not view and latest.view != view):
            self._advance()
        return self._latest

    def entries(self) -> Iterator[LogEntry]:
        return self._host.table.entries(self.viewer)

    def pages(self) -> Iterator[LogPage]:
        return self._host.table.pages(self.viewer)

    def recall(self, question: RecallQuery) -> Recalled:
        return answer(self._host.table, self.viewer, question)

    def reading_ahead(self) -> Steps[None]:
        return reading_ahead(self._host.table)

    def give(self, order: Order, reply: Callable[[Outcome], object]) -> None:
        reply(self.take(order))

    def take(self, order: Order) -> Outcome:
        """An order that comes again gets the same outcome again, and is not played twice."""
        if (then := self._revisions.get(order.revision)) is None:
            return Refused(WordedText.of(STALE))
        if (key := (order.id, order.faces, order.real_dice)) not in then.outcomes:
            then.outcomes[key] = self._outcome(order, then.view)
            self._advance()  # An order is forgotten only together with its revision.
        return then.outcomes[key]

    def played(self, order_id: str) -> Done | None:
        """What a distant seat's order did, if it was played, even before a restart."""
        table = self._host.table
        if (receipt := next((each for each in table.receipts if each.order == order_id), None)) is None:
            return None
        entry = next((each for each in table.log.recent if each.number == receipt.entry), None)
        return Done(True, entry and table.entry_seen_by(entry, self.viewer), receipt.made)

    def _advance(self) -> None:
        self._latest += 1
        self._revisions[self._latest] = _Revision(self.view, {})
        self._revisions.pop(self._latest - _REVISIONS_KEPT, None)

    def _outcome(self, order: Order, view: Any) -> Outcome:
        before, command = self._host.table, order.command
        try:
            if is_stale(self.game, self.viewer, command, view, self.view):
                raise Error(STALE)
            table = self._play(order)
        except NeedDiceFor as need:
            purpose = before.heard(need.purpose, self.viewer)
            so_far = need.so_far if self.viewer == GM else ()
            words = WordedText.of(purpose.text) if purpose else WordedText()
            percentile = need.sides is TENS_THEN_UNITS
            return NeedsDice(need.count, int(need.sides), words, so_far, "dice", need.given, percentile)
        except Error as error:
            return Refused(WordedText.of(error.text))
        if table is before:
            return Done(changed=False)
        entry, made = table.log.recent[-1], table.made_since(before, self.viewer)
        if self._distant:
            receipt = Receipt(
                order.id, "" if table.gave_up_since(before) else self.viewer, entry.number, made
            )
            table = replace(table, receipts=with_receipt(table.receipts, receipt))
        self._host.keep(table)
        return Done(True, table.entry_seen_by(entry, self.viewer), made)

    def _play(self, order: Order) -> Table:
        host, faces, ask = self._host, order.faces, order.real_dice
        if self.viewer != GM and (ask or faces):
            ask = not self._reaches_secret_dice(order) and ask
        typed = TypedDice(faces)
        table = host.table.play(
            order.command, typed if ask else TypedThen(typed, host.dice), host.now, self.viewer
        )
        typed.finish()
        return table

    def _reaches_secret_dice(self, order: Order) -> bool:
        """Being asked for a trap's dice would give the trap away, so from there on the table rolls."""
        table, used = self._host.table, 0
        while True:
            try:
                table.play(order.command, TypedDice(order.faces[:used]), 0, self.viewer)
                return False
            except NeedDiceFor as need:
                if table.heard(need.purpose, self.viewer) is None:
                    TypedDice(order.faces[used:]).finish()  # Spare faces are refused as anywhere else.
                    return True
                if used >= len(order.faces):
                    return False
                used += need.count
