"""The whole app on the GM's phone and on players' phones."""

import pytest

from support.party import Party
from support.tapper import Tapper
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.engine.rolling import RollLine
from takumori.engine.roster import SetHidden
from takumori_ui.live.link import LiveTable


def party_of(game_id="coc6"):
    return Party(load_game(game_id).sample("ja")[1])


@pytest.mark.parametrize("game_id", NAMES)
def test_a_players_phone_shows_the_usual_screens(game_id):
    party = party_of(game_id)
    phone = party.seat("pc1")
    near = Tapper(party.gm.state, viewer="pc1")
    for route in ("#/characters/pc1", "#/combat", "#/session"):
        main = [next(e for e in t.go(route).top.walk() if e.tag == "main").text for t in (phone, near)]
        assert main[0] == main[1]
    assert phone.frame.live
    assert party.gm.frame.live


def test_a_roll_from_a_seat_shows_on_every_phone():
    party = party_of()
    first, second = party.seat("pc1", "#/roll"), party.seat("pc2")
    party.gm.faces(42)
    first.enter("command", "1d100")
    party.wait()
    assert "42" in first.find("result").text
    assert "42" in second.find("tray").text
    assert party.gm.find("heard").text.startswith("[42]")
    party.gm.faces(42)
    first.enter("command", "1d100<=50")
    party.wait()
    assert party.gm.find("heard").text.startswith("[成功]")


def test_a_result_leaves_a_players_screen_when_it_is_hidden():
    party = party_of("howling")
    phone = party.seat("pc1")
    party.gm.device.orders.do(RollLine("1d6", "npc1"))
    party.wait()
    assert phone.device.feedback.result
    party.gm.device.orders.do(SetHidden("npc1", True))
    party.wait()
    assert party.gm.state.get("npc1").name not in phone.html + str(phone.storage)


def test_both_ends_carry_on_after_a_reload():
    party = party_of()
    phone = party.seat("pc1", "#/roll")
    party.wait()
    party.gm.reload()
    assert party.gm.state.get("pc1").title in phone.reload().text
    party.wait()
    phone.enter("command", "2d6")
    party.wait()
    assert party.gm.table.log.last_number == 1


def test_leaving_a_table_forgets_all_but_ones_own_character():
    party = party_of()
    phone = party.seat("pc1")
    party.wait()
    LiveTable(phone.device).leave()
    assert party.gm.state.get("pc2").name not in phone.reload().html + str(phone.storage)
    assert [pc.name for pc in phone.state.characters] == [party.gm.state.get("pc1").name]


def test_seats_rest_while_another_table_is_open():
    party = party_of()
    phone, device = party.seat("pc1"), party.gm.device
    first = device.tables.table.id
    device.tables.open("dice")
    party.wait(8)
    assert not phone.frame.live
    device.tables.open(first)
    party.gm.tap("メニュー")
    party.wait(2)
    assert phone.frame.live


def test_seats_see_an_open_roll_once_and_no_secret_one_and_only_the_roller_hears(monkeypatch):
    party = party_of()
    first, second = party.seat("pc1", "#/roll"), party.seat("pc2")
    cues = {first.app: [], second.app: []}
    render = type(first.app).render

    def noted(app):
        frame = render(app)
        cues.get(app, []).extend(filter(None, [frame.cue]))
        return frame

    monkeypatch.setattr(type(first.app), "render", noted)
    party.gm.faces(42)
    first.enter("command", "1d100")
    party.wait()
    assert list(cues.values()) == [["tumble rounds-1 sound vibration"], ["tumble rounds-1"]]

    for face in (1, 50, 100):
        party.gm.faces(face).go("#/roll").enter("command", "SCCB<=50")
        party.wait()
    assert [len(each) for each in cues.values()] == [1, 1]


def test_the_gm_hears_of_a_madness_first_and_sets_its_length_from_the_news():
    party = party_of()
    gm, phone, room = party.gm, party.seat("pc1"), party.seat("players", "#/room")
    gm.tap("SANチェック").tap("1/1D10")
    party.wait()
    name = gm.state.get("pc1").title
    assert name in room.find("room-call").text
    gm.faces(99, 6, 8)
    phone.tap("answer-call")
    party.wait()
    assert name not in room.find("room-call").text
    assert gm.find("heard").text.startswith("一時的狂気！")
    assert "期間を振る" in gm.tap("heard").tap("期間と症状を決める").text


def test_a_seats_news_leaves_the_gms_line_once_play_has_moved_on():
    party = party_of()
    party.seat("pc1", "#/roll").enter("command", "1d100")
    party.wait()
    gm = party.gm.go("#/roll").enter("command", "1d6")
    assert gm.find("heard")
    for _ in range(3):
        gm.enter("command", "1d6")
    assert 'data-testid="heard"' not in gm.html


def test_a_player_left_on_the_combat_page_is_led_back_to_the_session():
    assert party_of().seat("pc1", "#/combat").tap("セッションへ").frame.route == "#/session"
