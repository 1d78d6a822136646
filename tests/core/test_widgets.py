"""The widgets that every game shares: the line-up, adding enemies, and results."""

import pytest

from support.play import with_character
from support.tapper import Tapper
from takumori.engine.notes import WriteNote
from takumori.engine.rolling import RollLine
from takumori.games.howling.health import Hurt


@pytest.mark.parametrize("game_id", ["howling", "cthulhufica"])
def test_the_line_up_leaves_out_a_dead_pc_but_not_one_who_is_down(game_id):
    state = Tapper.sample(game_id).state
    state = with_character(with_character(state, "pc1", dead=True), "pc2", wounds=state.get("pc2").hp)
    tapper = Tapper(state, "#/combat")
    dead, down = (tapper.find(state.get(who).title) for who in ("pc1", "pc2"))
    assert [row.attributes["aria-pressed"] for row in (dead, down)] == ["false", "true"]
    assert "死亡" in dead.text
    assert tapper.press(dead).find(state.get("pc1").title).attributes["aria-pressed"] == "true"


def test_saved_enemies_have_a_tab_that_is_remembered():
    tapper = Tapper.sample("howling").tap("エネミーを追加").tap("一覧から")
    saved, count = tapper.state.enemy_list[0], len(tapper.state.characters)
    assert "攻撃力" not in tapper.text
    tapper.fill("体数", 2).fill("プレイヤーに伏せる", True).tap(saved.name)
    assert [(c.max_hp, c.hidden) for c in tapper.state.characters[count:]] == [(saved.max_hp, True)] * 2
    assert tapper.tap("エネミーを追加").find(saved.name)


def test_only_what_players_are_told_nothing_of_is_marked_as_the_gms():
    tapper = Tapper.sample("howling", language="en")
    enemy = next(c.id for c in tapper.state.characters if not c.is_pc and not c.hidden)

    def told(command):
        tapper.device.orders.do(command)
        text = tapper.draw().find("tray").text
        return [badge for badge in ("GM only", "Details withheld") if f"{badge} : " in text]

    assert told(RollLine("2D6", who="pc1")) == []
    assert told(RollLine("2D6", who=enemy)) == told(Hurt(enemy, 1)) == ["Details withheld"]
    assert told(RollLine("S2D6", who=enemy)) == ["GM only"]
    assert told(WriteNote("Psst", to="pc1")) == []
    assert "GM and those concerned : Psst" in tapper.go("#/log").text


def test_a_field_that_may_be_negative_has_a_key_for_its_sign():
    tapper = Tapper()
    assert [each.name for each in tapper.controls() if each.text == "±"] == ["修正の符号を反転"]
    assert "数を入れてから" in tapper.tap("符号を反転").find("notice").text
    assert (
        tapper.fill("修正", "２０").tap("符号を反転").field("command").attributes["placeholder"] == "2D6-20"
    )
    assert tapper.tap("符号を反転").field("command").attributes["placeholder"] == "2D6+20"
