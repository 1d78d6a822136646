"""Rolls that the GM calls for, and each player makes."""

import pytest

from support.howling import pc, table
from support.play import play, play_logged, reloaded
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.engine.game import load_game
from takumori.engine.roll_calls import AnswerCall, AnswerForAll, CallRoll, DropCall
from takumori.engine.roster import RemoveCharacter, SetHidden
from takumori.engine.world import RollCall
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.state import State
from takumori.games.howling.belongings import Bond
from takumori.systems.percentile.character import Skill
from takumori.table.guard import guard

GAME = load_game("coc6")
PARTY = State().enrol(Investigator(name="甲", skills=(Skill("占い", own_base=40),)), Investigator(name="乙"))
SHAKEN = play(PARTY, CallRoll(RollCall("san", "1/1D3", ("pc1", "pc2"))))


def summoned(state, who):
    game = load_game(state.game_id)
    summons = game.summons(game.view(state, who), who)
    return summons and summons.text.render("ja")


@pytest.mark.rule("I19")
def test_each_player_is_summoned_until_they_have_rolled():
    assert summoned(reloaded(SHAKEN), "pc1") == "SANチェック（1/1D3）を振ってください"
    state = play(SHAKEN, AnswerCall("pc1", "ask1"), 99, 3)
    assert (state.get("pc1").san, summoned(state, "pc1"), bool(summoned(state, "pc2"))) == (47, None, True)
    second = AnswerCall("pc2", "ask1")
    assert second.stale_if_changed(GAME.view(state, "pc2")) == second.stale_if_changed(
        GAME.view(SHAKEN, "pc2")
    )
    state, events = play_logged(state, second, 20)
    assert events[-1].text.render("ja").endswith("に成功：乙")
    assert not state.roll_calls


def test_a_player_answers_once_and_only_for_their_own():
    state = play(SHAKEN, AnswerCall("pc1", "ask1"), 20)
    guard(AnswerCall("pc2", "ask1"), "pc2", state, GAME.view(state, "pc2"))
    for command in (
        AnswerCall("pc1", "ask1"),
        AnswerCall("pc2", "ask1"),
        AnswerForAll("ask1"),
        DropCall("ask1"),
    ):
        with pytest.raises(Error):
            guard(command, "pc1", state, GAME.view(state, "pc1"))


@pytest.mark.parametrize("leaving", [SetHidden("pc2", True), RemoveCharacter("pc2")])
def test_nobody_waits_for_a_pc_who_is_gone(leaving):
    state = play(SHAKEN, leaving)
    assert GAME.view(state, "pc1").roll_calls[0].waiting == ("pc1",)
    assert not play(state, AnswerForAll("ask1"), 20).roll_calls


def test_whoever_lacks_the_skill_is_not_asked():
    state = play(PARTY, CallRoll(RollCall("skill", "占い", ("pc1", "pc2"))))
    assert state.roll_calls[0].waiting == ("pc1",)
    assert not play(state, DropCall("ask1")).roll_calls


@pytest.mark.parametrize(("opener", "roll"), [("一斉ロール", "目星"), ("SANチェック", "0/1D3")])
def test_the_kp_leaves_a_roll_to_the_players(opener, roll):
    app = Tapper(PARTY, "#/session").tap(opener).fill("プレイヤーが各自で振る", "true").tap(roll)
    player = Tapper(app.state, "#/characters/pc2", viewer="pc2").tap("answer-call")
    assert player.state.roll_calls[0].waiting == ("pc1",)
    assert not app.tap("残りを振る").state.roll_calls


@pytest.mark.rule("H2")
def test_a_called_check_takes_the_players_own_bond():
    state = table(pc(sense=2, bonds=(Bond("bond1", "妹", 2),)), pc())
    app = Tapper(state, "#/session").tap("判定を求める").fill("難易度", "2").tap("感覚")
    assert summoned(app.state, "pc1") == "【感覚】判定（難易度2）を振ってください"
    player = Tapper(app.state, "#/characters/pc1", viewer="pc1").tap("絆：妹 +2").tap("answer-call")
    assert "絆：妹 +2" in player.find("tray").text
    assert player.state.roll_calls[0].waiting == ("pc2",)


@pytest.mark.rule("H2")
def test_one_phone_that_rolls_for_everyone_can_add_a_bond():
    state = table(pc(sense=2, bonds=(Bond("bond1", "妹", 2),)), pc())
    app = Tapper(state, "#/session").tap("判定を求める").tap("感覚").tap("絆：妹 +2")
    assert "(4HW)" in app.find("tray").text
    assert app.state.roll_calls[0].waiting == ("pc2",)


@pytest.mark.rule("H4")
@pytest.mark.parametrize(("route", "move_on"), [("#/session", "次のシーンへ"), ("#/combat", "戦闘開始")])
def test_a_called_check_ends_with_its_scene(route, move_on):
    app = Tapper.sample("howling", "#/session").tap("判定を求める").tap("理知")
    assert app.state.roll_calls
    assert not app.go(route).tap(move_on).state.roll_calls
