"""A result that a party shares has a row for each, and a colour means there what it means on a card."""

import pytest

from support import crowds
from support.tapper import Tapper, rows_of
from takumori.systems.percentile.rolls import RollTogether
from takumori.systems.percentile.sanity import SanCheck
from takumori.systems.percentile.wounds import Hurt

FOUR = ("pc1", "pc2", "pc3", "pc4")


def after(command, *faces, game_id="coc6", players=4, language="ja"):
    tapper = Tapper(crowds.crowd(game_id, players), "#/characters", language=language)
    tapper.faces(*faces).device.orders.do(command)
    return tapper.draw()


def classes_of(tapper, kind):
    found = (e.attributes.get("class", "").split() for e in tapper.top.walk())
    return [set(each) for each in found if kind in each]


def test_a_row_has_the_check_and_what_came_of_it_and_the_rest_is_a_tap_away():
    tapper = after(SanCheck(FOUR, "0/1D6"), 30, 90, 2, 90, 6, 20, 90, 6, 99)
    rows = [
        "30 久我 成功 正気度を失わなかった",
        "90 西園寺 失敗 SAN：55 → 53",
        "90 勅使河原 失敗 SAN：75 → 69 一時的狂気 期間と症状",
        "90 アレクサンドラ 失敗 SAN：60 → 54 理解せずにすんだ",
    ]
    assert rows_of(tapper) == rows
    assert "正気度喪失" in tapper.tap("result-details").text
    assert rows_of(tapper.tap("閉じる")) == rows


def test_english_rows_drop_the_name_from_their_sentences_too():
    tapper = after(SanCheck(FOUR[:2], "0/1"), 30, 90, language="en")
    assert rows_of(tapper) == ["30 久我 Success loses no SAN", "90 西園寺 Failure SAN: 55 → 54"]


def test_the_list_of_who_succeeded_is_nobodys_row():
    tapper = after(RollTogether(FOUR, "目星"), 90, 90, 90, 30)
    assert rows_of(tapper)[3].startswith("30 アレクサンドラ 成功")
    assert "に成功" in tapper.text
    assert "に成功" not in rows_of(tapper)[3]


def test_a_secret_roll_says_so_once_and_has_no_colour():
    tapper = after(RollTogether(FOUR, "目星", secret=True), 90, 90, 90, 30)
    assert tapper.text.count("GMのみ") == 1
    assert [("discreet" in each) for each in classes_of(tapper, "roll")] == [True] * 4


def test_one_insanitys_dialog_closes_onto_the_others():
    tapper = after(SanCheck(FOUR, "1/1D6"), *(90, 6, 20) * 4).tap("onset", 1)
    assert tapper.text.startswith("西園寺：一時的狂気")
    assert tapper.tap("完了").text.count("：一時的狂気") == 4


def test_the_offers_to_six_wait_behind_one_button_and_outlast_each_other():
    tapper = Tapper(crowds.crowd("coc7"), "#/session").tap("一斉ロール").faces(*(82,) * 6).tap("目星")
    rows = rows_of(tapper)
    assert "party-result" not in str(tapper.tap("result-offers").html)
    assert rows_of(tapper.tap("閉じる")) == rows
    tapper.tap("result-offers").faces(5).tap("push")
    assert sum(each.attributes.get("data-testid") == "push" for each in tapper.controls()) == 5


@pytest.mark.parametrize(("side", "tone", "gauge"), [("pc", "bad", "bad"), ("enemy", "good", "plain")])
def test_a_fall_has_one_colour_in_the_tray_and_on_the_tile(side, tone, gauge):
    tapper = Tapper(crowds.fight("coc6"), "#/combat")
    who = next(each for each in tapper.state.turn_order() if each.side == side)
    tapper.device.orders.do(Hurt(who.id, "99"))
    tapper.draw()
    assert classes_of(tapper, "headline") == [{"headline", tone}]
    tile = next(e for e in tapper.top.walk() if e.attributes.get("class") == f"person {side} out")
    assert {f"badge {tone}", f"gauge {gauge}"} <= {e.attributes.get("class") for e in tile.walk()}
