"""The room's window beside the GM's."""

from random import Random

import pytest

from support.codes import with_handout
from support.party import Party
from support.tapper import Tapper
from takumori.engine.registry import NAMES
from takumori.engine.rolling import RollLine
from takumori.scenario.handouts import DealHandout
from takumori_ui.memory import MemoryPlatform
from takumori_ui.routes import SCREENS


def beside(gm):
    return Tapper(route="#/room", platform=MemoryPlatform(storage=gm.platform.storage))


def followed(room):
    room.app.storage_changed()
    return room.draw()


@pytest.mark.parametrize("game_id", NAMES)
def test_it_shows_what_a_table_that_holds_no_secret_would_and_stores_nothing(game_id):
    gm, random = Tapper.sample(game_id), Random(3)
    room, device, boards = beside(gm), gm.device, set()

    def board(window):
        return next(each.text for each in window.top.walk() if each.tag == "main")

    for _ in range(12):
        if legal := device.tables.table.game.legal(gm.state):
            device.orders.do(random.choice(legal))
        stored = gm.storage
        boards.add(board(followed(room)))
        assert gm.storage == stored
        assert board(room) == board(beside(Tapper(device.tables.table.view("players"))))
    assert len(boards) > 1 or not device.tables.table.log.last_number


def test_it_follows_rolls_and_handouts_but_no_secret():
    gm = Tapper(with_handout())
    room, do = beside(gm), gm.device.orders.do
    do(RollLine("1D6+100"))
    do(RollLine("S1D6+200"))
    do(DealHandout("paper1", "pc1", "both"))
    assert "1D6+100" in followed(room).find("room-roll").text
    assert "切符" not in room.html
    do(DealHandout("paper1", "players", "public"))
    assert "行き先がない。" in followed(room).find("room-papers").text
    gm.device.seating.show_to("pc1")
    assert "裏に名前" not in followed(room).html
    gm.device.history.undo()
    assert "切符" not in followed(room).html


def test_no_address_or_reload_leads_out_of_it():
    gm = Tapper(with_handout())
    room, stored = beside(gm), gm.storage
    html = room.html
    for route in (*SCREENS, "", "import/abc", "room/more"):
        assert room.go(f"#/{route}").html == html
        assert Tapper(route=f"#/{route}", platform=room.platform).html == html
    assert room.frame.route == "#/room"
    assert gm.storage == stored
    assert gm.reload().device.seating.viewer == "gm"


def test_it_never_hosts_the_seats():
    party = Party(with_handout())
    party.seat("pc1")
    stored = party.gm.storage
    platform = MemoryPlatform(storage=party.gm.platform.storage)
    platform.become_room()
    room = Tapper(route="#/room", platform=platform)
    room.app.wake()
    assert followed(room).finish_work().device.connection.link is None
    assert party.gm.storage == stored


def test_a_device_at_the_rooms_live_seat_shows_it_and_a_pcs_does_not():
    party = Party(with_handout())
    tv, phone = party.seat("players").tap("メニュー").tap("みんなの画面"), party.seat("pc1", "#/room")
    party.gm.device.orders.do(RollLine("1D6+100"))
    party.wait(1)
    assert "1D6+100" in tv.find("room-roll").text
    assert phone.frame.route == "#/characters/pc1"
    assert tv.reload().tap("戻る").frame.route == "#/session"


def test_a_called_check_shows_who_was_asked():
    gm = Tapper.sample("sengensho", "#/session")
    room, name = beside(gm), gm.state.pcs[0].name
    assert room.text.count(name) == 1
    gm.tap("この判定を求める")
    assert followed(room).text.count(name) == 2


def test_it_stages_a_new_roll_but_no_secret_one_and_none_that_an_undo_uncovers():
    gm = Tapper.sample("coc6").faces(1, 1, 50)
    room, device = beside(gm), gm.device
    device.orders.do(RollLine("CCB<=50"))
    assert followed(room).frame.cue == "tumble rounds-1 critical"
    assert (followed(room).frame.cue, beside(gm).frame.cue) == ("", "")
    device.orders.do(RollLine("SCCB<=50"))
    assert followed(room).frame.cue == ""
    device.orders.do(RollLine("CCB<=50"))
    assert followed(room).frame.cue == "tumble rounds-1"
    device.history.undo()
    assert followed(room).frame.cue == ""
