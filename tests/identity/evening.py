"""Plays a seeded evening of ハウリングワールド, and prints all that it would store or send."""

import json
from random import Random

from support.backups import write_backup
from support.seats import Desk
from takumori.base.records import replace
from takumori.engine.edits import Edit
from takumori.engine.events import GM
from takumori.engine.game import load_game
from takumori.engine.notes import WriteNote
from takumori.saves.codec import encode
from takumori.saves.wire import write_order
from takumori.table.seat import Done

game, random = load_game("howling"), Random(1)
desk, orders = Desk(game.sample("ja")[1]), []


def give(command):
    order = desk.order(GM, command)
    assert isinstance(desk.send(GM, order), Done)
    orders.append(write_order(replace(order, revision=0)))  # A seat starts counting anywhere.


give(WriteNote("雨が降り出した。"))
give(Edit(("characters", "pc1", "max_hp"), 40))  # The log names a field by its record's id.
for _ in range(30):
    give(random.choice(game.legal(desk.table.state)))

seat = {"view": encode(desk.table.view("pc1")), "log": [*map(encode, desk.table.entries("pc1"))]}
print(json.dumps({"backup": write_backup([desk.table]).decode(), "orders": orders, "seat": seat}))
