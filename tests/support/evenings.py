"""Taps that take a player’s phone and the GM’s from one evening to the next."""

import pytest

from support.party import Party
from takumori.engine.book import Handout
from takumori.engine.edits import Edit, Insert
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.exchange.own_files import link_to
from takumori.scenario.handouts import DealHandout

WEEK = 7 * 24 * 3_600_000


every_game = pytest.mark.parametrize("game_id", NAMES)


def seated(game_id="coc6"):
    party = Party(load_game(game_id).sample("ja")[1])
    return party, party.gm, party.join(0)


def edit(phone, who="pc1", **values):
    for name, value in values.items():
        phone.device.orders.do(Edit(("characters", who, name), value))
    return phone.draw()


def end_evening(party, how="keep-group"):
    party.gm.go("#/seats").tap("すべての席を閉じる").tap(how)
    party.wait(1)


def next_week(party, phone):
    party.network.now += WEEK
    party.gm.reload().tap("reopen")
    phone.reload().go("#/roll").tap("return")
    party.wait(2)


def own(phone):
    return [each.sheet for each in phone.device.own.listed()]


def deal(gm, share, name="手紙"):
    if all(each.name != name for each in gm.state.book.handouts):
        gm.device.orders.do(
            Insert(("book", "handouts"), Handout(name=name, text="表の文面", secret="裏の文面"))
        )
    gm.device.orders.do(DealHandout(gm.state.book.handouts[-1].id, "pc1", share))


def route_of(document):
    return "#" + link_to("https://example.org/", document).partition("#")[2]


def has(phone, testid):
    return f'data-testid="{testid}"' in phone.draw().html
