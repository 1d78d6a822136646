"""Rolling on a seat's own phone, while its table is out of reach."""

import dataclasses
from random import Random
from typing import Any

from takumori.base.records import replace
from takumori.base.text import Text
from takumori.dice.sources import Dice, RandomDice
from takumori.engine.events import GM, Viewer
from takumori.engine.game import Game
from takumori.table.guard import guard
from takumori.table.seat import Done, Order, Outcome, TableSeat
from takumori.table.table import Table

_MARKED = Text("【この端末だけ】{roll}", "[This device only] {roll}")


@dataclasses.dataclass
class _Scratch:
    """A `TableHolder` whose table is thrown away."""

    table: Table
    dice: Dice
    now: int

    def keep(self, table: Table) -> None:
        self.table = table


def roll_alone(
    game: Game[Any], view: Any, viewer: Viewer, order: Order, dice: Dice, now: int
) -> Outcome | None:
    """None for anything but a plain roll. One that costs something needs the table, which keeps the sheet."""
    command, bare = order.command, game.for_views
    if not command.only_rolls:
        return None
    guard(command, viewer, view, view)
    # A trial with dice of its own: nobody should throw real ones and then be refused.
    if bare.apply(view, command, RandomDice(Random(0)), silent=True)[0].characters != view.characters:
        return None
    scratch = _Scratch(Table("", "", bare, view), dice, now)
    seat = TableSeat(scratch, GM)
    outcome = seat.take(replace(order, revision=seat.revision))
    if scratch.table.state.characters != view.characters:  # It costs something with these dice.
        return None
    if not (isinstance(outcome, Done) and outcome.entry):
        return outcome
    events = (replace(e, text=_MARKED(roll=e.text)) if e.roll else e for e in outcome.entry.events)
    return Done(entry=replace(outcome.entry, number=0, events=tuple(events)))
