"""Turning the phone round, and real dice that are half typed."""

import pytest

from support.tapper import Tapper
from takumori.engine.registry import NAMES
from takumori.saves.storage import StorageError
from takumori.systems.percentile.sanity import SanCheck


def test_turning_the_phone_replaces_what_was_last_announced():
    tapper = Tapper().enter("command", "S1d100")
    assert tapper.frame.announcement
    assert tapper.tap("プレイヤーに見せる").frame.announcement == "プレイヤー画面"


def test_the_player_view_outlasts_a_reload_while_the_storage_fails(monkeypatch):
    def refuse(key, value):
        raise StorageError(key)

    tapper = Tapper.sample("coc6")
    with monkeypatch.context() as patch:
        patch.setattr(tapper.platform.storage, "set", refuse)
        assert "プレイヤー画面" in tapper.tap("プレイヤーに見せる").reload().text
    assert "プレイヤー画面" not in tapper.tap("長押しでGMへ").reload().text


@pytest.mark.parametrize("game_id", NAMES)
def test_every_game_can_be_shown_to_one_pc(game_id):
    tapper = Tapper.sample(game_id)
    name = tapper.state.get("pc2").title
    assert f"{name}の画面" in tapper.tap("メニュー").tap(name).text
    assert "このPCに見せる" not in tapper.tap("メニュー").text


@pytest.fixture
def half_typed():
    tapper = Tapper.sample("coc6").tap("メニュー").fill("実物のダイス", True).tap("閉じる")
    tapper.device.orders.do(SanCheck(("pc1",), "0/1D3"))
    return tapper.draw().enter("出目を入力", "99")


@pytest.mark.parametrize("slip", [Tapper.reload, lambda t: t.tap("閉じる"), lambda t: t.go("#/roll")])
def test_typed_faces_outlast_a_slip(half_typed, slip):
    before = half_typed.state.get("pc1").san
    assert slip(half_typed).tap("3").state.get("pc1").san == before - 3
    assert half_typed.reload().device.feedback.prompt is None


def test_typed_faces_are_dropped_on_purpose(half_typed):
    assert half_typed.tap("やめる").reload().device.feedback.prompt is None
    assert half_typed.table.log.last_number == 0


def test_the_gms_prompt_is_not_shown_to_players_in_another_tab(half_typed):
    half_typed.device.seating.show_to("players")
    assert half_typed.reload().device.feedback.prompt is None
