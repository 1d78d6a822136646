"""Ending a scenario by taps, growth ticks and experience."""

import pytest

from support.campaigns import ending
from support.seats import Desk
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.character import Status
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.engine.rolling import RollLine
from takumori.engine.roster import SetResource
from takumori.engine.tracker import StartFight
from takumori.games.coc6.sheet.rolls import RollWeapon
from takumori.games.cthulhufica.session.preplay import SpendExperience
from takumori.systems.percentile.rolls import RollSkill
from takumori.table.seat import Done, Refused


def sample(game_id):
    return load_game(game_id).sample("ja")[1]


def do(tapper, *commands):
    for command in commands:
        tapper.device.orders.do(command)
    return tapper.draw()


def ticked(state, who="pc1"):
    return [skill.name for skill in state.get(who).skills if skill.ticked]


@pytest.mark.parametrize("game_id", NAMES)
def test_the_ending_shows_what_it_will_do_and_is_one_undo(game_id):
    tapper = Tapper(sample(game_id), "#/session")
    full = tapper.state.get("pc1").resources()[0].value
    do(tapper, RollLine("1D6", "pc1"), SetResource("pc1", "hp", full - 3))
    before = tapper.state
    tapper.tap("シナリオを終える").fill("シナリオ名", "霧の夜").fill("あらすじ", "町は救われた。")
    assert f"HP {full - 3} → {full}" in tapper.find("prospects").text
    assert tapper.state == before
    tapper.tap("end-scenario")
    assert tapper.frame.route == "#/campaign/1"
    assert "霧の夜" in tapper.text
    assert "町は救われた。" in tapper.reload().find("episode").text
    assert tapper.state.get("pc1").resources()[0].value == full
    assert tapper.go("#/campaign/end").frame.route == "#/campaign/1"
    assert tapper.tap("取り消す").state == before
    assert "町は救われた。" in tapper.reload().tap("やり直す").go("#/campaign/1").text


def test_it_is_the_gms_and_waits_for_a_fight_and_pays_once():
    desk = Desk(state := sample("sengensho"))
    assert isinstance(desk.give("pc1", ending(state)), Refused)
    assert isinstance(desk.give("gm", ending(state, money=50)), Done)
    assert isinstance(desk.give("gm", ending(state, money=50)), Refused)
    assert desk.table.state.get("pc1").money == state.get("pc1").money + 50
    desk.give("gm", StartFight(("pc1",)))
    assert "戦闘" in desk.give("gm", ending(state)).reason.ja


def test_the_dead_stay_dead_and_lasting_statuses_carry_over():
    state = sample("howling")
    state = state.put(replace(state.get("pc1"), dead=True, wounds=99))
    state = state.put(replace(state.get("pc2"), statuses=(Status("毒"), Status("呪い", "lasting"))))
    tapper = Tapper(state, "#/campaign/end")
    assert "−毒" in tapper.find("prospects").text
    tapper.tap("end-scenario")
    assert tapper.state.get("pc1").dead
    assert "死亡" in tapper.find("episode").text
    assert [status.name for status in tapper.state.get("pc2").statuses] == ["呪い"]


@pytest.mark.rule("I23")
@pytest.mark.parametrize(
    ("setting", "faces"), [("critical", [3]), ("never", []), ("extreme", [3, 98]), ("success", [3, 6, 24])]
)
def test_which_results_tick_by_themselves(setting, faces):
    state = sample("coc6")
    state = replace(state, settings=replace(state.settings, ticks=setting))
    for face in (3, 6, 24, 95, 98):
        desk = Desk(state)
        desk.give("pc1", RollSkill("pc1", "目星"), faces=(face,))
        assert ticked(desk.table.state) == ["目星"] * (face in faces)


@pytest.mark.rule("I23")
def test_the_mythos_and_secret_rolls_tick_nothing_and_a_weapon_ticks_its_skill():
    desk = Desk(sample("coc6"))
    desk.give("gm", RollSkill("pc1", "クトゥルフ神話", 50), faces=(1,))
    desk.give("gm", RollSkill("pc1", "目星", secret=True), faces=(1,))
    assert ticked(desk.table.state) == []
    weapon = desk.table.state.get("pc1").weapons[0]
    desk.give("pc1", RollWeapon("pc1", weapon.id), faces=(1,))
    assert ticked(desk.table.state) == [weapon.skill]


@pytest.mark.rule("I23")
def test_any_result_offers_the_tick_to_its_own_player():
    tapper = Tapper(sample("coc6"), "#/characters/pc1", viewer="pc1")
    do(tapper.faces(94), RollSkill("pc1", "目星")).tap("tick")
    assert ticked(tapper.state) == ["目星"]


@pytest.mark.rule("I23")
def test_specials_are_offered_at_the_ending_and_grow_with_real_dice():
    tapper = Tapper(sample("coc6"), "#/campaign/end")
    old = tapper.state.get("pc1")
    do(tapper.faces(6, 99), RollSkill("pc1", "目星", 50), RollSkill("pc1", "図書館"))
    tapper.tap("tick-all").fill("正気度の報酬", "１ｄ６")
    assert ticked(tapper.state) == ["目星"]
    spot = old.value("目星")
    assert f"目星 {spot} → {spot}〜{spot + 10}" in tapper.find("prospects").text
    assert f"SAN {old.san} → {old.san + 1}〜{old.san + 6}" in tapper.find("prospects").text
    device = tapper.device
    device.preferences.change(real_dice=True)
    tapper.tap("end-scenario")
    assert (device.feedback.prompt.need.sides, tapper.state.campaign.past) == (100, ())
    tapper.reload().device.orders.answer((100, 7, *[2] * len(tapper.state.pcs)))
    assert (tapper.state.get("pc1").value("目星"), ticked(tapper.state)) == (spot + 7, [])
    assert f"目星 {spot} → {spot + 7}" in tapper.go("#/campaign/of/pc1").text
    tapper.device.preferences.change(real_dice=False)
    do(tapper.faces(50), RollSkill("pc2", "聞き耳")).go("#/campaign/end")
    assert "聞き耳" in tapper.text
    assert "図書館" not in tapper.text


@pytest.mark.rule("C32")
def test_experience_is_awarded_apart_and_spent_in_the_next_preplay():
    tapper = Tapper(sample("cthulhufica"), "#/campaign/end")
    old = [pc.experience for pc in tapper.state.pcs]
    tapper.fill("経験点", "10").tap(tapper.state.pcs[2].title).tap("報酬を個別に変える", 1)
    tapper.fill("経験点", "1２").tap("完了").tap("end-scenario")
    assert [pc.experience - was for pc, was in zip(tapper.state.pcs, old, strict=True)][:3] == [10, 12, 0]
    assert tapper.state.pcs[2].name not in tapper.find("episode").text
    pc = tapper.state.get("pc1")
    tapper.go("#/session").tap("アイテムと経験点").fill("成長させる項目（+1）", pc.assets[0].name)
    tapper.fill("使う経験点", "5").tap("経験点を使う")
    grown = tapper.state.get("pc1")
    assert (grown.assets[0].level, grown.experience_spent) == (
        pc.assets[0].level + 1,
        pc.experience_spent + 5,
    )
    desk = Desk(tapper.state)
    assert isinstance(desk.give("pc1", SpendExperience("pc1", 1, "hidden")), Refused)
    assert isinstance(desk.give("pc1", SpendExperience("pc1", 9_999, "body")), Refused)
    assert isinstance(desk.give("pc1", SpendExperience("pc1", 1, "body")), Done)
    assert desk.table.state.get("pc1").body == pc.body + 1


@pytest.mark.parametrize("game_id", NAMES)
def test_the_ending_clears_the_enemies_if_asked_and_names_no_hidden_one(game_id):
    state = sample(game_id)
    state = state.enrol(replace(state.pcs[0], id="", name="黒幕の影", side="enemy", hidden=True))
    tapper = Tapper(state, "#/campaign/end").fill("エネミーを卓から削除する", True).tap("end-scenario")
    assert [each.id for each in tapper.state.characters] == [
        each.id for each in state.characters if each.side != "enemy"
    ]
    tapper.device.seating.show_to("players")
    assert "黒幕の影" not in tapper.go("#/log").text


def test_unhurt_namesakes_are_not_said_to_recover():
    state = load_game("coc7").sample("ja")[1]
    for pc, name in zip(state.pcs, ("森 春", "森 秋"), strict=False):
        state = state.put(replace(pc, name=name))
    tapper = Tapper(state.named_apart(), "#/campaign/end").tap("end-scenario")
    assert "シナリオを終えた" in tapper.text
    assert "回復した" not in tapper.text
