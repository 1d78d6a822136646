import json

import pytest

from cthulhufica.sessions import in_scene, opened, progress, questing, sample, with_scenario
from support.play import play, with_character
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.roster import RemoveCharacter
from takumori.games.cthulhufica.combat.actions import Act
from takumori.games.cthulhufica.session.board import knows, with_progress
from takumori.games.cthulhufica.session.flow import LoadScenario, StartClimax
from takumori.games.cthulhufica.session.knowledge import Grant
from takumori.games.cthulhufica.session.scenario import Quest, Scenario
from takumori.games.cthulhufica.session.scenes import LeaveGame, SetPresent
from takumori.games.cthulhufica.session.triggers import PlayTrigger, RevealReverse
from takumori.games.cthulhufica.sheet.assets import Combo
from takumori.games.cthulhufica.state import State


def session(state, **options):
    return Tapper(state, "#/session", **options)


def test_a_plain_search_takes_three_taps_from_the_board():
    app = session(questing()).tap("眠り続ける人々").faces(9, 1).tap("next")
    assert "硝子の足跡" in app.text
    assert "鴉羽はどれを調べる？" in app.reload().tap("next").text


def test_a_scene_shows_what_assets_would_make_of_its_search():
    assert session(in_scene("pc3")).find("アセットを使って探索").text.endswith("影の噂話 97%")
    assert "アセットを使って探索" not in session(in_scene("pc2")).text


def test_wealth_is_offered_after_the_roll_and_survives_a_reload():
    app = session(in_scene()).faces(5, 1).tap("next").reload()
    assert "あと2" in app.text
    assert knows(app.tap("財産点を2点使う").state, "pc2", "quest:sleepers")


def test_the_screen_says_where_the_table_is():
    assert session(in_scene()).find("where").text == "第1サイクル / 3 クエストパート › シーン4 › メジャー"


def test_sharing_with_everyone_is_one_tap():
    app = session(in_scene()).faces(9, 1).tap("next").tap("全員に共有")
    assert progress(app.state).holders("quest:sleepers") == ("pc2", "pc1", "pc3")


def test_a_cell_of_the_grid_shares_and_takes_back():
    app = session(opened()).tap("秘密").tap("水無瀬 × 眠る妹の兄")
    assert knows(app.state, "pc2", "opening:brother")
    assert not knows(app.tap("水無瀬 × 眠る妹の兄").state, "pc2", "opening:brother")


def test_showing_the_phone_to_a_pc_opens_their_own_file():
    app = session(opened()).tap("秘密").tap("PC3に見せる")
    assert "自分の影を取り戻す" in app.text
    assert "鋳物工場" not in app.html
    assert "自分の影を取り戻す" not in app.tap("長押しでGMへ").tap("PC2に見せる").html


def test_a_boost_shows_what_it_is_likely_to_do():
    app = session(with_character(in_scene(), "pc2", collapse=55)).tap("pc2").tap("コラプスブースト").tap("1")
    assert "崩壊率の平均 60.5% 100%を超える 0% +1D以上 60%" in app.text
    assert app.faces(7).tap("roll").state.get("pc2").collapse == 62


def test_buying_from_the_goods_or_by_typing():
    app = session(in_scene()).tap("購入").tap("投光器").fill("購入P", "６").faces(6, 1).tap("roll")
    assert [(item.name, item.price) for item in app.state.get("pc2").items][-1] == ("投光器", 6)


@pytest.mark.parametrize("way_out", [("GM操作", "戦闘を終"), ("GM操作", "ラピッドブレイク")])
def test_a_battle_scene_opens_the_tracker_and_comes_back(way_out):
    state = in_scene("pc2", "npc:hounds", play(questing(), Grant("pc2", "npc:hounds")), kind="battle")
    app = session(state).tap("戦闘開始")
    assert app.frame.route == "#/combat"
    for name in way_out:
        app.tap(name)
    assert (app.frame.route, progress(app.state).scene) == ("#/session", None)


@pytest.mark.rule("C10", "C29")
def test_a_reverse_handout_is_revealed_and_told_in_the_middle_of_the_climax():
    app = session(play(questing(), StartClimax())).tap("戦闘開始").go("#/session").tap("記録").go("#/combat")
    app.tap("崩壊率35%").tap("Rハンドアウトを開示する").tap("ハンドアウトシーン")
    assert "雨の螺旋階段" in app.text
    assert (app.tap("戦闘に戻る").frame.route, app.state.fight.round) == ("#/combat", 1)


def test_a_handout_scene_that_is_due_after_the_climax_can_be_played():
    state = play(with_progress(questing(), stage="backtrack"), RevealReverse("pc3"))
    app = session(state).tap("ハンドアウトシーン")
    assert "雨の螺旋階段" in app.text
    assert "バックトラック" in app.tap("next").find("where").text


def test_a_scenario_on_paper_is_played_with_quests_and_attacks_made_up_on_the_spot():
    app = session(questing(play(sample(), LoadScenario(Scenario()))))
    app.tap("クエストを追加").fill("クエスト名", "古井戸").fill("目標値", "７").tap("公開する")
    app.tap("古井戸").faces(6, 1).tap("next").tap("next")
    assert progress(app.state).holders("quest:quest1") == ("pc2",)
    app.tap("GM操作").tap("即興のトリガーアタック").fill("技能", "射撃").tap("始める")
    assert "驚異判定：射撃 12" in app.text
    assert "PCに不利な結末" in app.tap("挑まない").text


def test_a_trigger_attack_offers_a_minor_action_and_an_end_when_everyone_is_down():
    state = play(questing(), PlayTrigger("trigger:shards"))
    assert session(state).tap("鉄化").state.get("pc1").statuses
    for who in ("pc1", "pc2", "pc3"):
        state = with_character(state, who, wounds=99)
    assert "悲鳴が上がる" in session(state).tap("next").text


@pytest.mark.rule("C18")
@pytest.mark.parametrize("viewer", [None, "players", "pc1"])
@pytest.mark.parametrize("route", ["#/roll", "#/characters/pc1", "#/combat", "#/session", "#/log", "#/rules"])
def test_anyone_can_give_up_on_any_screen(route, viewer):
    app = Tapper(in_scene(), route, viewer=viewer).tap("ギブアップ")
    assert app.reload().state.paused
    assert not app.tap("再開する").state.paused
    assert app.tap("メニュー").tap("ギブアップ").state.paused


def test_the_backtrack_takes_dice_as_they_are_typed():
    state = with_progress(with_character(questing(), "pc1", collapse=110), stage="backtrack")
    app = session(state).fill("下げる量", "たくさん")
    assert app.tap("バックトラック").state.get("pc1").collapse == 110
    assert (
        app.fill("下げる量", "１ｄ１０").faces(10).tap("バックトラック 10%").state.get("pc1").collapse == 100
    )


def test_the_backtrack_takes_a_minus_sign_or_a_tap_for_its_dice():
    state = with_progress(with_character(questing(), "pc1", collapse=110), stage="backtrack")
    typed = session(state).fill("下げる量", "-2d10").faces(4, 5).tap("バックトラック 64%")
    tapped = session(state).fill("下げる量", "?").tap("2D").faces(4, 5).tap("バックトラック 64%")
    assert typed.state.get("pc1").collapse == tapped.state.get("pc1").collapse == 101


def test_the_ending_shows_purposes_prizes_and_who_is_out():
    state = play(play(questing(), Grant("pc1", "prize:shard")), LeaveGame("pc2"))
    text = session(with_progress(state, stage="ending")).text
    assert "妹を目覚めさせる 脈打つ硝子片" in text
    assert "ゲームから退場：水無瀬" in text
    assert "ロストしたPCはいません" not in text


@pytest.mark.rule("C9")
def test_the_four_linkages_are_worded_in_the_pre_play():
    app = session(with_character(sample(), "pc1", linkages=()))
    app.tap("— Cリンケージ").fill("相手", "父").tap("決める")
    app.tap("水無瀬 澪 PC").fill("関係・感情", "警戒").tap("決める").tap("水無瀬 澪 PC").fill(
        "関係・感情", "信頼"
    ).tap("決める")
    assert "開始時に外れる" not in app.text
    linkages = app.tap("next").state.get("pc1").linkages
    assert [(each.name, each.text) for each in linkages] == [
        ("父", ""),
        ("", ""),
        ("眠り続ける妹", ""),
        ("水無瀬 澪", "信頼"),
    ]


@pytest.mark.rule("C22")
def test_a_prize_is_on_its_holders_sheet_and_the_gm_can_move_it_or_take_it_away():
    app = session(play(questing(), Grant("pc1", "prize:shard")))
    for viewer, seen in ((None, True), ("pc1", True), ("pc2", False), ("players", False)):
        sheet = Tapper(app.state, "#/characters/pc1", viewer=viewer).tap("所持品・リンケージ")
        assert ("脈打つ硝子片" in sheet.text) == seen
    app.tap("秘密").tap("脈打つ硝子片").tap("鴉羽", -1)
    assert (progress(app.state).holder("prize:shard"), knows(app.state, "pc3", "prize:shard")) == (
        "pc3",
        True,
    )
    assert progress(app.tap("なし").state).holder("prize:shard") == ""


def test_players_see_that_a_quest_is_solved_without_its_secret():
    app = session(in_scene(), viewer="players").faces(9, 1).tap("next")
    assert "見つけたPCの画面で読めます" in app.text
    assert "眠り続ける人々 水無瀬が調べた" in app.tap("next").text
    assert "硝子の足跡" not in app.tap("眠り続ける人々").html


def test_a_solved_quest_opens_to_be_shared_or_searched_again():
    app = session(play(questing(), Grant("pc1", "quest:sleepers"))).tap("眠り続ける人々 知っているのは灰谷")
    assert progress(app.tap("水無瀬のシーンにする").state).scene.about == "quest:sleepers"


def test_after_the_leads_failure_another_pc_can_search_with_an_asset():
    app = session(in_scene()).tap("鴉羽の登場").faces(1, 1).tap("next")
    app.tap("コンボで探索").tap("影の噂話").faces(*[9] * 7).tap("roll")
    assert "クエスト：運河の足跡" in app.text


def test_an_allys_effect_is_taken_or_refused_with_one_tap():
    state = play(in_scene(), SetPresent("pc1", True))
    state = play(state, Act("pc2", Combo(skill="power", assets=("undertow",)), ("pc1",)), *[1] * 6)
    assert session(state).tap("灰谷：そのまま受ける").state.get("pc1").statuses
    assert session(state).tap("拒否する").state == replace(state, clash=None)


def test_a_fight_with_nobody_to_fight_offers_to_add_enemies():
    def fight(state):
        return session(play(state, StartClimax())).tap("戦闘開始").text

    assert "エネミーを追加" in fight(with_scenario(questing(), npcs=()))
    assert "エネミーを追加" not in fight(questing())


def test_a_fallen_burster_can_be_finished_off_before_the_fight_ends():
    app = session(play(questing(), StartClimax())).tap("戦闘開始")
    app = Tapper(with_character(app.state, "npc3", wounds=70), "#/combat")
    assert app.tap("鐘楼の主にとどめを刺す").tap("戦闘を終える").state.get("npc3").hp == 0


def test_the_record_is_copied_as_the_gm_or_as_one_pc():
    app = session(sample())
    for _ in range(8):
        app.tap("next")
    app.tap("眠り続ける人々").faces(9, 1).tap("next").tap("next").tap("記録").tap("記録をコピー")
    whole = app.platform.copied
    assert "水無瀬 · ドラマシーン · 眠り続ける人々 → 成功" in whole
    assert "(2DX10+1>=8)" in whole
    assert "硝子の足跡" in whole
    own = app.tap("PC1に見せる").tap("記録をコピー").platform.copied
    assert "(2DX10+1>=8)" in own
    assert "今夜は「三」" in own
    assert "硝子の足跡" not in own


def test_writing_a_scenario_and_moving_it_to_another_table():
    app = session(State()).tap("シナリオを書く").tap("プライズを追加").fill("プライズ名", "鍵").tap("完了")
    assert "「鍵」にたどり着く方法がありません。" in app.tap("つながり").text
    app.tap("クエストとシーン").tap("クエストを追加").fill("クエスト名", "井戸").fill("目標値", "１２")
    app.tap("これで開示されるもの").tap("鍵").tap("完了").tap("完了")
    assert "問題は見つかりませんでした" in app.tap("つながり").text
    scenario = app.state.session.scenario
    assert scenario.quests == (Quest("quest1", "井戸", target=12, unlocks=("prize:prize1",)),)

    data = app.tap("クエストとシーン").tap("export-scenario").platform.files[-1][1]
    other = session(questing()).tap("シナリオ")
    faulty = json.loads(data)
    faulty["scenario"]["quests"][0]["target"] = 0
    assert "quests[0].target" in other.fill("import-scenario", ("a.json", json.dumps(faulty).encode())).text
    assert (
        other.fill("import-scenario", ("a.json", data)).tap("import-confirm").state.session.scenario
        == scenario
    )


def test_users_text_stays_text():
    state = with_scenario(questing(), quests=(Quest("q", '<b a="', "<i>", "<u>"),))
    app = session(with_character(play(state, Grant("pc1", "quest:q")), "pc1", name="<s>"))
    for tab in ("進行", "秘密", "記録", "シナリオ"):
        assert not any(tag in app.tap(tab).html for tag in ("<b a", "<i><", "<u>", "<s>"))


STATES = {
    "blank": State,
    "preplay": sample,
    "board": questing,
    "drama": lambda: in_scene("pc3"),
    "attack": lambda: play(questing(), PlayTrigger("trigger:shards")),
    "climax": lambda: play(questing(), StartClimax()),
}


@pytest.mark.parametrize(
    ("language", "viewer"), [("ja", None), ("en", None), ("ja", "players"), ("en", "pc3")]
)
@pytest.mark.parametrize("start", STATES)
def test_no_tap_breaks_a_screen(start, language, viewer):
    app = session(STATES[start](), language=language, viewer=viewer)
    elsewhere = (
        "#/roll",
        "#/characters",
        "#/combat",
        "メニュー",
        "Menu",
        "プレイヤーに見せる",
        "Show to players",
    )
    assert len({tapped.html for tapped in app.monkey(2, 80, avoid=elsewhere)}) > 3


def test_what_a_deleted_pc_knew_and_held_can_still_reach_the_others():
    state = questing()
    quest, prize = state.session.scenario.quests[0], state.session.scenario.prizes[0]
    for command in (Grant("pc1", quest.key), Grant("pc1", prize.key), Grant("pc2", quest.key)):
        state = play(state, command)
    tapper = Tapper(play(state, RemoveCharacter("pc1")), "#/session").tap("秘密")
    for piece in (quest, prize):
        tapper.tap(f"{state.get('pc3').title} × {piece.name}")
    after = tapper.state.session.progress
    assert (after.holders(quest.key), after.holder(prize.key)) == (("pc2", "pc3"), "pc3")
