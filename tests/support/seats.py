"""Seats whose every message is written out and read back, as if they were on other phones."""

import json
from itertools import count
from random import Random

from takumori.base.records import per_record
from takumori.dice.sources import RandomDice
from takumori.engine.events import GM
from takumori.engine.game import is_open_to, load_game
from takumori.saves import wire
from takumori.saves.codec import decode, encode
from takumori.table.recall import Recalled
from takumori.table.seat import Done, Order, TableSeat
from takumori.table.table import Table


def carried(raw):
    return json.loads(json.dumps(raw))


@per_record
def _carried_view(view):
    return wire.read_view(carried(encode(view)), type(view))


class WiredSeat:
    def __init__(self, host, viewer):
        self.viewer, self._far = viewer, TableSeat(host, viewer)

    @property
    def game(self):
        return self._far.game

    @property
    def view(self):
        """The GM's is the state, which every save writes out already."""
        return self._far.view if self.viewer == GM else _carried_view(self._far.view)

    @property
    def revision(self):
        return self._far.revision

    def entries(self):
        if self.viewer == GM:
            return self._far.entries()
        return (wire.read_entries([carried(encode(entry))])[0] for entry in self._far.entries())

    def pages(self):
        return self._far.pages()

    def reading_ahead(self):
        return self._far.reading_ahead()

    def recall(self, question):
        return decode(carried(encode(self._far.recall(question))), Recalled)

    def give(self, order, reply):
        arrived = wire.read_order(carried(wire.write_order(order)), self._far.view)
        assert arrived == order
        reply(wire.read_outcome(carried(encode(self._far.take(arrived)))))


class Desk:
    """A table with a seat for anybody, and no screens."""

    now = 0

    def __init__(self, state, seed=1, game=None):
        self.table = Table("t", "Test", game or load_game(state.game_id), state)
        self.dice, self._seats, self._ids = RandomDice(Random(seed)), {}, count()

    def keep(self, table):
        self.table = table

    def seat(self, viewer):
        return self._seats.setdefault(viewer, WiredSeat(self, viewer))

    def may_give(self, viewer, command):
        return is_open_to(command, self.table.view(viewer), viewer)

    def order(self, viewer, command, **dice):
        return Order(f"order{next(self._ids)}", self.seat(viewer).revision, command, **dice)

    def send(self, viewer, order):
        outcomes = []
        self.seat(viewer).give(order, outcomes.append)
        (outcome,) = outcomes
        return outcome

    def give(self, viewer, command, **dice):
        return self.send(viewer, self.order(viewer, command, **dice))


def given(desk, *commands):
    for command in commands:
        assert isinstance(outcome := desk.give(GM, command), Done), outcome
    return desk
