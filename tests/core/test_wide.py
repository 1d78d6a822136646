"""What only tablets and laptops get: the overview beside the page, and keyboard shortcuts."""

import pytest

from support import crowds
from support.tapper import Parser, Tapper
from takumori.base.records import replace
from takumori.engine.notes import WriteNote
from takumori.engine.registry import NAMES

MAIN_SCREENS = ("#/roll", "#/characters", "#/characters/pc2", "#/combat", "#/session")


def laptop(tapper):
    tapper.platform.state = tapper.platform.state._replace(wide=True, keyboard=True)
    return tapper.draw()


def part(tapper, name):
    return next((e for e in Parser(tapper.html).root.walk() if e.attributes.get("id") == name), None)


def keys(tapper):
    return {e.attributes["data-key"]: e.attributes for e in part(tapper, "keys").children}


def press(tapper, key):
    return tapper.send(keys(tapper)[key]["data-tap"])


def roll(tapper, command):
    return tapper.go("#/roll").fill("command", command).tap("roll")


@pytest.mark.parametrize("game_id", NAMES)
def test_every_main_screen_has_the_party_and_the_log_beside_it(game_id):
    tapper = roll(laptop(Tapper(crowds.crowd(game_id))), "2D6 物音")
    for route in MAIN_SCREENS:
        party, log = part(tapper.go(route), "overview").children
        assert "物音" in log.text
        for pc, row in zip(tapper.state.pcs, party.children, strict=True):
            assert pc.title in row.text
            assert f"HP {pc.resources()[0].value}" in row.text
    assert part(tapper.go("#/characters/pc1/edit"), "overview") is None


def test_a_phone_is_drawn_neither_overview_nor_keys():
    tapper = Tapper(crowds.phase())
    for route in MAIN_SCREENS:
        assert part(tapper.go(route), "overview") is part(tapper, "keys") is None
    assert "キーボード" not in tapper.tap("メニュー").tap("設定").text


def test_a_result_stands_once_at_the_head_of_the_log():
    tapper = roll(laptop(Tapper(crowds.phase())), "2D6 物音")
    press(tapper.go("#/session"), "r")
    assert part(tapper, "overview").text.count("物音") == 2 * tapper.find("tray").text.count("物音")
    assert tapper.find("tray").parent.parent.attributes["id"] == "overview"
    assert part(tapper.tap("結果を閉じる"), "overview").text.count("物音") >= 2


@pytest.mark.parametrize("game_id", NAMES)
def test_the_overview_keeps_secrets_from_the_player_view_and_from_a_remote_seat(game_id):
    state = crowds.crowd(game_id)
    masked = replace(state.get("pc1"), name="覆面", short_name="", hidden=True)
    party, gm, seat = crowds.phones(state.put(masked), "#/session", "pc2")
    roll(roll(laptop(gm), "2D6 物音"), "S1D100 黒幕").device.orders.do(WriteNote("裏口", secret=True))
    party.wait()
    assert all(word in part(gm, "overview").text for word in ("物音", "覆面"))
    for tapper in (laptop(seat), gm.tap("プレイヤーに見せる")):
        for route in MAIN_SCREENS:
            assert "物音" in part(tapper.go(route), "overview").text
            assert not any(word in tapper.html for word in ("黒幕", "裏口", "覆面"))
        assert not any(key.startswith("mod+") for key in keys(tapper))


def test_rolling_again_is_as_secret_as_the_roll_was():
    tapper = press(roll(laptop(Tapper(crowds.phase())), "S1D100 黒幕").go("#/combat"), "r")
    assert "黒幕" in tapper.tap("unmask").find("tray").text
    assert "黒幕" not in press(tapper.tap("プレイヤーに見せる"), "l").html


def test_the_gms_column_masks_a_secret_from_one_tap_to_the_next_action():
    def shown():
        return [word for word in ("7777", "裏口") if word in part(tapper, "overview").text]

    tapper = roll(laptop(Tapper(crowds.phase())), "S1D1+7776")
    tapper.device.orders.do(WriteNote("裏口", secret=True))
    tapper.go("#/combat")
    assert shown() == []
    tapper.tap("unmask")
    assert shown() == ["裏口"]
    tapper.tap("unmask")
    assert shown() == ["7777"]
    press(tapper, "r")
    assert shown() == []


def test_with_nothing_to_roll_again_the_key_says_so():
    assert "ロールがありません" in press(laptop(Tapper()), "r").find("notice").text


def test_a_dialog_leaves_only_its_own_next_step():
    assert list(keys(press(laptop(Tapper(crowds.phase())), "?"))) == ["n"]


def test_the_menu_leads_to_the_list_where_the_keys_are_switched_off_and_on():
    tapper = (
        laptop(Tapper())
        .go("#/roll")
        .tap("メニュー")
        .tap("設定")
        .tap("キーボード操作")
        .fill("ショートカットを使う", False)
    )
    assert part(tapper.reload(), "keys") is None
    tapper.go("#/roll").tap("メニュー").tap("設定").tap("キーボード操作").fill("ショートカットを使う", True)
    assert "d" in keys(tapper.reload())
