"""At a live table, nothing stale covers the board, and nothing offers what only an absent GM can do."""

from functools import partial

import pytest

from support import crowds
from takumori.engine.registry import NAMES


def seated(state, route, viewer):
    party, gm, seat = crowds.phones(state, route, viewer)
    if seat.find("summons") in seat.controls():
        seat.tap("summons")
    return party, gm, seat


def usable_in_dock(tapper):
    dock = next(each for each in tapper.top.walk() if each.attributes.get("id") == "dock")
    return [e.name for e in dock.walk() if e.tag == "button" and "aria-disabled" not in e.attributes]


def roll(party, tapper):
    tapper.go("#/roll").fill("command", "2D6").tap("roll")
    party.wait()


@pytest.mark.parametrize("game_id", ["phase", *NAMES])
def test_the_dock_is_dimmed_while_the_gm_is_away_and_comes_back(game_id):
    state = (crowds.phase if game_id == "phase" else partial(crowds.fight, game_id))()
    who = next(pc.id for pc in state.pcs if not state.fight or state.fight.has_turn(pc.id))
    party, gm, seat = seated(state, "#/combat" if state.fight else "#/session", who)
    before = usable_in_dock(seat)
    assert before
    gm.device.connection.detach()
    party.wait(9)
    assert usable_in_dock(seat) == []
    gm.app.wake()
    party.wait(5)
    assert usable_in_dock(seat) == before


def test_a_dimmed_button_says_why_and_plain_rolls_go_on():
    party, gm, seat = seated(crowds.phase(), "#/session", "pc2")
    gm.device.connection.detach()
    party.wait(9)
    assert "つながっていません" in seat.tap("パス").find("notice").text
    assert "この端末だけ" in seat.go("#/characters/pc2").tap("目星").find("tray").text


def test_the_gms_result_goes_once_it_has_been_read_and_the_seats_play_on():
    party, gm, seat = seated(crowds.phase(), "#/session", "pc2")
    roll(party, gm)
    roll(party, seat)
    assert gm.device.feedback.result
    party.wait(6)
    assert gm.device.feedback.result
    roll(party, seat)
    assert gm.device.feedback.result is None


def test_only_anothers_result_yields_to_a_summoned_player():
    party, gm, seat = seated(crowds.phase(), "#/session", "pc2")
    roll(party, gm)
    assert "yielding" in seat.find("tray").attributes["class"]
    seat.go("#/characters/pc2").tap("目星")
    party.wait()
    assert "yielding" not in seat.find("tray").attributes["class"]
