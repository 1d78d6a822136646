"""Inviting and joining, by taps."""

from random import Random

import pytest

from support.party import Party
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import render
from takumori.dice.sources import RandomDice
from takumori.engine.book import Handout
from takumori.engine.edits import Edit, Insert
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.engine.rolling import RollLine
from takumori.engine.tracker import StartFight
from takumori.exchange.own_files import character_document
from takumori.exchange.papers import kept_papers
from takumori.live.invitations import Invitation
from takumori.saves.documents import dump
from takumori.saves.storage import SEATS_KEY
from takumori.scenario.handouts import DealHandout, folder_of
from takumori_ui.memory import MemoryPlatform


def party_of(game_id="coc6"):
    return Party(load_game(game_id).sample("ja")[1], "#/seats")


@pytest.mark.parametrize("game_id", NAMES)
def test_an_invitation_asks_first_and_lands_on_the_sheet(game_id):
    party = party_of(game_id)
    phone = party.phone(route=(route := party.invite(0)))
    assert phone.frame.route == "#/join"
    assert "127.0.0.1:1" in phone.text
    assert phone.device.connection.link is None
    phone.tap("join")
    party.wait()
    assert phone.frame.route == "#/characters/pc1"
    assert not {"長押しでGMへ", "取り消す"} & {e.name for e in phone.controls()}
    assert "接続済み" in party.gm.find("seat").text
    assert phone.reload().go(route).frame.route == "#/characters/pc1"
    assert phone.go("#/tables").frame.route == "#/characters/pc1"


def notice(phone):
    return phone.find("notice").text


def test_the_relay_is_typed_checked_and_remembered():
    party = party_of()
    gm = party.gm.tap("relay")
    assert "第三者" in gm.text
    assert "ws:" in notice(gm.enter("自分のサーバー", "ws://127.0.0.1:2/mqtt"))
    assert "の形で" in notice(gm.enter("自分のサーバー", "https://127.0.0.1"))
    gm.enter("自分のサーバー", " ＷＳＳ://127.0.0.1:3/mqtt ").reload()
    assert "127.0.0.1:3" in party.phone(route=party.invite(0)).text
    assert "閉じ" in notice(gm.tap("relay"))


def test_a_site_with_no_relay_asks_for_one():
    gm = party_of().gm
    gm.platform.site_relay = ""
    assert "中継サーバーを選んで" in notice(gm.draw().tap("invite"))


def test_a_relay_out_of_reach_and_another_release_are_named():
    party = party_of()
    phone = party.phone()
    phone.platform.release = (9, 1)
    party.join(0, phone)
    assert "9.1" in party.gm.find("seat").text
    assert "GMの端末の更新" in phone.find("standing").text
    party.gm.platform.state = party.gm.platform.state._replace(relay_connected=False)
    party.wait(5)
    assert "127.0.0.1:1" in party.gm.find("relay-fault").text
    assert "つながりません" in party.gm.go("#/combat").find("live").text


def test_a_pasted_invitation_is_found_or_refused_with_its_cause():
    party = party_of()
    route, phone = party.invite(0), party.phone(route="#/join")
    foreign = Invitation.new("ws://127.0.0.1:2/mqtt").code
    for text, cause in {
        route[:-5]: "途中で切れて",
        "こんにちは": "招待、ハンドアウト、キャラクターのリンク",
        foreign: "ws:",
    }.items():
        assert cause in phone.enter("join-text", text).find("join-fault").text
    assert phone.enter("join-text", f"ここから→https://example.org/{route}です\n").find("join")
    assert "この端末が出した" in party.gm.go(route).text


def test_a_seats_result_leaves_the_gm_alone_and_undo_names_it():
    party = party_of()
    phone, gm = party.join(0).go("#/roll"), party.gm.go("#/combat").faces(11, 42)
    gm.device.orders.do(RollLine("1d100"))
    phone.enter("command", "1d100")
    party.wait()
    name = gm.state.get("pc1").title
    assert "11" in gm.find("tray").text
    assert name in gm.find("heard").text
    assert gm.go("#/roll").find("result").text.startswith("11")
    assert name in notice(gm.reload().tap(f"{name}の操作を取り消す"))
    assert name not in notice(gm.tap("取り消す"))


def test_closing_first_names_the_phones_that_are_behind():
    party = party_of()
    party.join(0)
    asleep = party.join(1)
    party.phones.remove(asleep)
    party.wait(13)
    party.gm.device.orders.do(RollLine("1d6"))
    text = party.gm.tap("すべての席を閉じる").text
    assert [party.gm.state.get(who).title in text for who in ("pc1", "pc2")] == [False, True]


def test_a_phone_that_slept_through_the_closing_takes_its_last_sheet_home():
    party = party_of()
    phone, gm = party.join(0), party.gm
    party.join(1)
    phone.platform.relay.cut = True
    gm.device.orders.do(Edit(("characters", "pc1", "notes"), "生還した"))
    gm.tap("すべての席を閉じる").tap("close-seats")
    party.wait(3)
    text = gm.reload().find("untold").text
    assert [gm.state.get(who).title in text for who in ("pc1", "pc2")] == [True, False]
    phone.platform.relay.cut = False
    party.wait(2)
    assert phone.tap("leave").state.pcs[0].notes == "生還した"
    assert "伝わっていません" not in gm.text
    assert not [key for key in gm.storage if key.startswith(SEATS_KEY)]


def test_the_gm_can_stop_waiting_and_the_phone_offers_the_way_home_by_itself():
    party = party_of()
    phone, gm = party.join(0), party.gm
    phone.platform.relay.cut = True
    gm.tap("すべての席を閉じる").tap("close-seats")
    party.wait(8)
    assert gm.tap("待つのをやめる").platform.relay.url == ""
    assert "持ち帰れます" not in phone.text
    party.network.now += 3_600_000
    phone.reload()
    party.wait(4)
    assert [pc.name for pc in phone.tap("leave").state.pcs] == [gm.state.get("pc1").name]


def test_everyone_hears_of_a_give_up_and_the_gm_is_not_told_whose_it_was():
    screens = []
    for giver in (0, 1):
        party = party_of("cthulhufica")
        phones = [party.join(0), party.join(1)]
        phones[giver].tap("ギブアップ")
        party.wait()
        gm = party.gm.go("#/session")
        assert gm.state.paused
        assert all("中断中" in phone.find("summons").text for phone in phones)
        screens.append((gm.text, [control.name for control in gm.controls()], gm.device.history.actor_of(1)))
    assert screens[0] == screens[1]


def test_a_seat_that_is_taken_back_is_closed_and_gets_a_new_invitation():
    party = party_of()
    phone, route = party.join(0), party.invite(0)
    party.gm.tap("の招待を取り消す").tap("take-back")
    party.wait()
    assert "閉じられました" in phone.find("standing").text
    assert party.invite(0) != route


def with_a_table_of_its_own(party):
    state = load_game(party.gm.state.game_id).sample("ja")[1]
    return party.phone(state.put(replace(state.get("pc2"), name="よその人")))


@pytest.mark.parametrize("game_id", NAMES)
def test_a_brought_character_goes_home_as_it_ended(game_id):
    party = party_of(game_id)
    phone, gm, name = with_a_table_of_its_own(party), party.gm, "よその人"
    count = len(gm.state.pcs)
    party.join(count, phone).tap(name).tap("bring")
    party.wait()
    who = gm.state.pcs[-1].id
    assert phone.frame.route == f"#/characters/{who}"
    gm.device.orders.do(Edit(("characters", who, "notes"), "生還した"))
    gm.device.orders.do(Insert(("book", "handouts"), Handout(name="手紙", text="表", secret="裏の文面")))
    gm.device.orders.do(DealHandout(gm.state.book.handouts[-1].id, who, "both"))
    gm.tap("すべての席を閉じる").tap("close-seats")
    party.wait()
    assert "保存しました" in phone.reload().find("seat-banner").text
    first = phone.table.id
    assert phone.tap("leave").state.own_character == replace(gm.state.get(who), id="pc1")
    assert "裏の文面" in phone.go("#/folder").text
    at_first = phone.device.tables.store.read(first).state
    assert (at_first.get("pc2").notes, len(at_first.pcs)) == ("生還した", count)


def test_a_character_is_pasted_or_made_new():
    party = party_of()
    count = len(party.gm.state.pcs)
    first = party.join(count)
    assert notice(first.fill("bring-text", "").tap("bring-preview"))
    first.fill(
        "bring-file", ("a.json", dump(character_document("coc6", load_game("coc6").character())).encode())
    )
    first.tap("bring")
    party.wait()
    second = party.join(count + 1).tap("bring-new")
    party.wait()
    assert second.frame.route == f"#/characters/pc{count + 2}/make"
    assert first.device.seating.viewer == f"pc{count + 1}"


def test_leaving_twice_keeps_one_character_with_the_folder():
    party = party_of("cthulhufica")
    phone = party.phone()
    for _ in range(2):
        party.join(0, phone)
        papers = folder_of(phone.device.seating.seat.view, "pc1")
        phone.tap("メニュー").tap("席を離れる").tap("leave")
    assert (
        len([each for each in phone.device.tables.store.listings() if each.game]) == len(phone.state.pcs) == 1
    )
    assert len(kept_papers(phone.platform.storage)) == len(papers) > 0
    assert all(render(paper.title, "ja") in phone.go("#/folder").text for paper in papers)


CHECKS = {
    "cthulhufica": "回避",
    "coc6": "アイデア",
    "coc7": "アイデア",
    "sengensho": "噂話",
    "howling": "肉体",
}


def gm_goes_away(party):
    party.gm.device.tables.open("dice")
    party.wait(8)


@pytest.mark.parametrize("game_id", NAMES)
def test_with_the_gm_away_the_sheet_rolls_here_and_changes_nothing(game_id):
    party = party_of(game_id)
    phone = party.join(0)
    gm_goes_away(party)
    assert "応答しません" in phone.find("standing").text
    device = phone.device
    assert "この端末だけ" in phone.tap(CHECKS[game_id]).find("tray").text
    assert "この端末だけ" in phone.go("#/roll").enter("command", "2d6").find("result").text
    resource = device.seating.seat.view.get("pc1").resources()[0].names[0]
    with pytest.raises(Error, match="つながっていません"):
        device.orders.do(RollLine(f":{resource}-1", "pc1"))


@pytest.mark.parametrize("away", [False, True])
def test_real_dice_work_from_a_seat(away):
    party = party_of()
    phone = party.join(0)
    if away:
        gm_goes_away(party)
    phone.device.preferences.change(real_dice=True)
    phone.go("#/roll").enter("command", "2d6")
    party.wait()
    phone.tap("6").tap("5")
    if not away:
        assert "出目を送っています" in notice(phone.tap("1"))
    party.wait()
    assert phone.find("result").text.startswith("11")


def test_a_late_refusal_keeps_what_was_typed():
    party = party_of()
    phone = party.join(0).go("#/characters/pc1/edit")
    party.gm.device.tables.open("dice")
    phone.fill("メモ", "長い覚え書き", -1)
    party.wait(1)
    assert "応答を待って" in phone.find("standing").text
    party.wait(8)
    assert "応答がありません" in notice(phone)
    assert phone.field("メモ", -1).text == "長い覚え書き"


def test_the_log_fetches_older_entries_and_exports_under_the_tables_name():
    party = party_of()
    for number in range(40):
        party.gm.device.orders.do(RollLine(f"1d6 第{number}投"))
    phone = party.join(0).go("#/log")
    party.wait()
    assert "第0投" in phone.tap("さらに前を見る").text
    name, data = phone.tap("書き出す").tap("テキストで書き出す").platform.files[0]
    assert "Test" in name
    assert "第0投" in data.decode()
    assert len(list(phone.go("#/roll").device.seating.seat.entries())) == 30


def test_a_player_is_summoned_once_and_led_there():
    party = party_of()
    phones = {who: party.join(at) for at, who in enumerate(("pc1", "pc2"))}
    party.gm.device.orders.do(StartFight(("pc1", "pc2")))
    party.wait(5)
    up = phones.pop(party.gm.state.fight.current)
    assert up.tap("summons").frame.route == "#/combat"
    assert [p.platform.requests.count("vibrate") for p in (up, *phones.values())] == [1, 0]


@pytest.mark.parametrize("game_id", NAMES)
def test_a_view_summons_as_the_true_state_would(game_id):
    game, heard = load_game(game_id), set()
    for seed in range(6):
        state, random = game.sample("ja")[1], Random(seed)
        state = replace(state, characters=tuple(replace(c, hidden=False) for c in state.characters))
        for _ in range(80):
            if not (moves := game.legal(state)):
                break
            kind = random.choice(sorted({move.wire_name for move in moves}))
            move = random.choice([move for move in moves if move.wire_name == kind])
            state = game.apply(state, move, RandomDice(random))[0]
            for pc in state.pcs:
                summons = game.summons(game.view(state, pc.id), pc.id)
                assert summons == game.summons(state, pc.id)
                heard.add(summons and summons.text.ja)
    assert len(heard) > 2


def test_a_brought_character_keeps_its_home_after_leaving_and_coming_back():
    party = party_of()
    phone, count = with_a_table_of_its_own(party), len(party.gm.state.pcs)
    party.join(count, phone).tap("よその人").tap("bring")
    party.wait()
    phone.tap("メニュー").tap("席を離れる").tap("leave")
    party.gm.device.orders.do(Edit(("characters", party.gm.state.pcs[-1].id, "notes"), "続き"))
    party.join(count, phone).tap("メニュー").tap("席を離れる").tap("leave")
    assert [each.sheet.notes for each in phone.device.own.listed()] == ["続き"]


def test_two_tabs_on_the_seats_do_not_snatch_them_back_and_forth():
    party = party_of()
    party.invite(0)
    second = Tapper(route="#/seats", platform=MemoryPlatform(storage=party.gm.platform.storage))
    party.gm.app.storage_changed()
    assert "別のタブ" in party.gm.draw().text
    assert not second.device.connection.link.superseded
    party.gm.tap("このタブに移す")
    assert second.device.connection.link.superseded


@pytest.mark.parametrize("game_id", NAMES)
def test_random_taps_at_a_seat_meet_no_fault_live_or_away(game_id):
    party = party_of(game_id)
    phone = party.join(0)
    for count, _ in enumerate(phone.monkey(1, 60, avoid=("席を離れる",))):
        if count < 30:
            party.wait()
        elif count == 30:
            gm_goes_away(party)
    assert phone.device.seating.remote.status == "away"
