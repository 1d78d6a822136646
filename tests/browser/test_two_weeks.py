"""One character through two evenings and the week between them, on the built site."""

import pytest
from playwright.sync_api import expect

from browser.fingers import check, fill, tap
from support.tapper import Tapper
from takumori.engine.book import Handout
from takumori.engine.edits import Insert
from takumori.engine.game import load_game
from takumori.scenario.handouts import DealHandout

NAME = "久我 誠一郎 (くが せいいちろう)"
NOTES = "灯台守の手記を読んだ。\n次は地下室を調べる。"


@pytest.fixture(scope="module")
def party(gather):
    with gather(players=1) as gathering:
        yield gathering


def look(phone):
    phone.settle()
    check(phone.page)


def press(phone, *testids):
    for each in testids:
        phone.page.get_by_test_id(each).first.tap()


def edit(phone, **fields):
    phone.page.evaluate("location.hash = '#/characters/pc1/edit'")
    for label, text in fields.items():
        fill(phone.page, label, text)
    phone.settle()
    phone.page.evaluate("location.hash = '#/characters/pc1'")


def end_the_evening(gm, player):
    gm.page.evaluate("location.hash = '#/seats'")
    tap(gm.page, "すべての席を閉じる")
    look(gm)
    press(gm, "keep-group")
    expect(player.page.get_by_test_id("seat-banner")).to_contain_text("保存しました")
    look(player)
    press(player, "leave")
    for phone in (gm, player):
        phone.wait_until(lambda phone=phone: phone.page.evaluate("openSockets()") == 0)


def test_a_character_goes_home_changes_there_and_comes_back(party):
    gm, (player,) = party.gm, party.players
    table = Tapper(load_game("coc6").sample("ja")[1])
    table.device.orders.do(
        Insert(("book", "handouts"), Handout(name="手紙", text="表の文面", secret="裏の文面"))
    )
    table.device.orders.do(DealHandout(table.state.book.handouts[-1].id, "pc1", "both"))
    with party.broker("amqtt"):
        gm.open("#/seats", storage=table.storage, size=(360, 740))
        player.open(party.invite(0).removeprefix(gm.host.url), size=(360, 740), scheme="dark")
        press(player, "join")
        player.expect_live()
        edit(gm, 現在SAN="60")
        expect(player.page.locator("main")).to_contain_text("60")
        end_the_evening(gm, player)

        edit(player, 名前=NAME, メモ=NOTES, 年齢="31")
        edit(gm, 年齢="32", 職業="元記者")
        look(player)
        for phone in (gm, player):
            phone.restart()
        gm.open("#/session", size=(360, 740))
        player.open("#/mine", size=(360, 740), scheme="dark")
        look(gm), look(player)
        press(gm, "reopen")
        press(player, "return")
        expect(player.page.get_by_test_id("awaits-review")).to_be_visible()
        look(gm)
        press(gm, "review")
        expect(gm.page.get_by_test_id("question")).to_have_count(1)
        expect(gm.page.get_by_test_id("change")).to_have_count(2)
        look(gm)
        press(gm, "keep-theirs", "accept")
        expect(player.page.locator("h1")).to_have_text("久我 誠一郎")
        edit(gm, 現在SAN="40")
        expect(player.page.locator("main")).to_contain_text("40")
        end_the_evening(gm, player)

    sheets = gm.table().state.get("pc1"), player.table().state.own_character
    assert {(c.name, c.notes, c.age, c.occupation, c.san) for c in sheets} == {
        (NAME, NOTES, "31", "元記者", 40)
    }
    tap(player.page, "マイキャラクター", "link")
    expect(player.page.get_by_test_id("own-character")).to_have_count(1)
    tap(player.page, "資料（1）")
    expect(player.page.get_by_text("裏の文面")).to_have_count(1)
    look(player)
    assert gm.problems == player.problems == []
