"""The board and the case file, through their HTML."""

import pytest

from investigation.tables import FAILURE, SPECIAL, SUCCESS, item, prepared, roll, sprung, started
from support.play import play
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.base.text import LANGUAGES
from takumori.systems.investigation.board import board_of, run_of
from takumori.systems.investigation.flow import EndPhase, EndRound, EndScene, StartScene, StartSceneFight
from takumori.systems.investigation.scenario import (
    Afflict,
    Boost,
    Gain,
    Harm,
    Modifier,
    Note,
    Reveal,
    Scene,
    Shock,
    Unlock,
)
from takumori.systems.investigation.sheets import Foe
from takumori.systems.percentile.fights import EndCombat
from takumori.systems.percentile.wounds import Hurt


def test_an_investigation_takes_three_taps_and_shows_each_modifier():
    modifiers = (Modifier(15, skill="図書館", name="索引"),)
    tapper = Tapper(
        started(item("a", name="日記", skills=("目星", "図書館"), modifiers=modifiers)), "#/session"
    )
    tapper.tap("次郎").tap("日記")
    assert "図書館 技能値 50 · 索引 +15 65% 目星 60%" in tapper.text
    tapper.faces(65).tap("図書館")
    assert run_of(tapper.state).leads[0].opener == "pc2"
    assert "content of a" in tapper.tap("drama").text
    assert run_of(tapper.tap("ドラマシーンを終える").state).drama == ()


def test_one_undo_reverses_a_roll_and_all_that_followed():
    opens = item("a", name="日記", trap=(Shock(), Harm()), trigger=(Reveal(item="b"),))
    tapper = Tapper(started(opens, item("b", hidden=True)), "#/session").tap("パス").tap("パス")
    before = tapper.state
    opened = tapper.tap("日記").faces(SUCCESS).tap("目星").state
    assert run_of(opened).round == 2
    assert tapper.tap("drama").faces(90, 2, 2).tap("spring").state.get("pc3").wounds == 2
    assert tapper.tap("取り消す").state == opened
    assert tapper.tap("取り消す").state == before


def test_real_dice_are_asked_for_by_name():
    tapper = Tapper(started(item("a", name="日記")), "#/session")
    tapper.device.preferences.change(real_dice=True)
    assert "太郎：「日記」を調査（目星 60%）" in tapper.tap("日記").tap("目星").text


def test_support_shows_the_skills_that_are_left():
    tapper = Tapper(started(item("a")), "#/session").tap("支援 太郎").tap("三郎").faces(SUCCESS).tap("幸運")
    assert "+20%" in tapper.find("三郎").text
    assert "支援残り2" in tapper.find("太郎").text
    tapper.tap("パス").tap("パス").tap("支援 太郎")
    assert "使用済み" in tapper.find("幸運").text


def test_an_extra_roll_survives_a_reload_and_can_be_declined():
    tapper = Tapper(started(item("a", name="日記"), item("b")), "#/session")
    tapper.tap("日記").faces(SPECIAL).tap("目星").reload()
    assert "太郎の追加判定" in tapper.text
    assert run_of(tapper.tap("見送る").state).extra == ""


def test_a_players_own_view_acts_only_for_them():
    tapper = Tapper(started(item("a", name="日記")), "#/session", viewer="pc2").tap("調査").tap("日記")
    assert "KP" not in tapper.text
    assert run_of(tapper.faces(FAILURE).tap("目星").state).acted == ("pc2",)
    assert "目星" not in [each.name for each in tapper.tap("日記").controls()]


def test_players_are_not_told_of_a_bonus_on_a_hidden_item():
    state = started(
        item("a", name="日記", bonus=(Boost(item="b", amount=37),)), item("b", name="地下室", hidden=True)
    )
    tapper = Tapper(state, "#/session").tap("日記").faces(SUCCESS).tap("目星").tap("プレイヤーに見せる")
    seen = tapper.text + tapper.tap("調査").tap("太郎").text + tapper.go("#/log").text
    assert "content of a" in seen
    assert "37" not in seen
    assert "地下室" not in seen


def test_the_editors_routes_give_players_only_their_case_file():
    state = started(item("a"))
    assert "content of a" in Tapper(state, "#/session/p/items/a").html
    assert "content of a" not in Tapper(state, "#/session/p/items/a", viewer="players").html


def test_the_ending_its_penalties_and_a_summary_without_secrets():
    items = (
        item("a", name="日記"),
        item("b", name="地下室", hidden=True, penalty=(Note(text="手遅れだ。"), Harm(formula="1"))),
    )
    tapper = Tapper(started(*items, rounds=1), "#/session").tap("日記").faces(SUCCESS).tap("目星")
    tapper.tap("パス").tap("パス").tap("フェイズを終える").tap("適用する").tap("まとめをコピー")
    assert tapper.platform.copied.splitlines()[-5:] == [
        "",
        "◆ 日記（第1ラウンド・太郎）",
        "content of a",
        "",
        "【ペナルティ】全員：1のダメージ",
    ]


def test_the_kps_ruling_waives_a_restriction_and_sets_the_rank():
    tapper = Tapper(started(item("a", name="日記", rank=3, only=("hero",))), "#/session")
    tapper.tap("次郎").tap("日記").tap("KPの裁定").fill("KPの補正", "＋２０").faces(80).tap("目星")
    board = board_of(tapper.state)
    assert board.remaining(board.item("a")) == 2
    assert run_of(tapper.tap("日記").tap("KPの裁定").tap("0").state).drama == ("a",)


def test_a_scene_leads_to_the_tracker_and_back():
    state = started(
        item("a", name="日記", trigger=(Unlock(scene="s", forced=True),)),
        scenes=(Scene("s", "襲撃", "影が動く。"),),
    )
    tapper = Tapper(state, "#/session").tap("日記").faces(SUCCESS).tap("目星").tap("forced")
    assert "影が動く。" in tapper.text
    assert tapper.tap("戦闘にする").frame.route == "#/combat"
    assert tapper.go("#/session").tap("戦闘に戻る").frame.route == "#/combat"


def test_users_text_stays_text():
    state = started(item("a", name="<i>{x}", category="<i>", restriction="<i>", skills=("目星", "<i>")))
    tapper = Tapper(state.put(replace(state.get("pc1"), name="<i>")), "#/session")
    for html in (tapper.html, tapper.tap("{x}").html, tapper.tap("閉じる").tap("事件簿").html):
        assert "<i>" not in html
        assert "&lt;i&gt;{x}" in html


ELSEWHERE = (
    "#/roll",
    "#/characters",
    "#/combat",
    "メニュー",
    "Menu",
    "プレイヤーに見せる",
    "Show to players",
)


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize(
    "place", ["board", "players", "#/session/village/items/tracks", "#/session/village/scenes/collectors"]
)
def test_no_tap_crashes(language, place):
    tapper = Tapper.sample("coc6", "#/session", language=language).tap("start-phase")
    if place == "players":
        tapper.device.seating.show_to("players")
    home = place if place.startswith("#") else "#/session"
    before = tapper.go(home).state
    for _ in tapper.monkey(
        len(place) + ord(language[0]), 70, avoid=(*ELSEWHERE, "長押しでGMへ", "Hold for GM")
    ):
        if not tapper.frame.route.startswith("#/session"):
            tapper.go(home)
    assert tapper.state != before


def pressed(tapper):
    return [each.name for each in tapper.controls() if each.attributes.get("aria-pressed") == "true"]


def test_a_target_is_not_carried_into_the_next_action():
    tapper = Tapper(play(started(item("a")), Hurt("pc1", "2")), "#/session")
    tapper.tap("支援 太郎").tap("次郎").faces(FAILURE).tap("幸運")
    assert pressed(tapper.tap("支援 次郎")) == ["三郎"]
    assert pressed(tapper.tap("次郎").tap("閉じる").tap("その他 次郎")) == ["太郎"]


def test_each_round_starts_from_the_head_of_the_party():
    tapper = Tapper(started(item("a")), "#/session").tap("三郎").tap("パス 三郎").tap("パス").tap("パス")
    assert tapper.find("パス").name == "パス 太郎"


def test_psychoanalysis_is_an_action_of_two_taps():
    tapper = Tapper(started(item("a")), "#/session").tap("その他 太郎").faces(SUCCESS).tap("精神分析")
    assert "精神分析 60%" in tapper.find("tray").text
    assert run_of(tapper.state).acted == ("pc1",)


@pytest.mark.parametrize("viewer", [None, "players"])
def test_a_gained_object_is_among_its_owners_possessions(viewer):
    state = roll(started(item("a", bonus=(Gain(name="銀の鍵"),))), "pc2", "a", SUCCESS)
    gear = [Tapper(state, f"#/characters/{who}", viewer=viewer).tap("所持品").text for who in ("pc1", "pc2")]
    assert ["銀の鍵" in text for text in gear] == [False, True]


def test_a_penaltys_modifier_says_that_it_is_for_the_next_phase():
    state = play(started(item("a", penalty=(Boost(amount=-10, lasts="phase"),))), EndPhase())
    tapper = Tapper(state, "#/session")
    assert "次のフェイズの調査判定に−10%" in tapper.text
    assert "フェイズ中" not in tapper.tap("適用する").text


def test_a_scenes_foes_are_lettered_and_the_slain_leave_with_it():
    ghoul = Foe("食屍鬼", hp=5, unflinching=True)
    state = started(item("a"), scenes=(Scene("s", "墓地", start="open", foes=(ghoul, ghoul)),))
    state = play(play(state, StartScene("s")), StartSceneFight())
    assert [each.name for each in state.characters[3:]] == ["食屍鬼 A", "食屍鬼 B"]
    state = play(play(play(state, Hurt("npc1", "5")), EndCombat()), EndScene())
    assert [each.name for each in state.characters[3:]] == ["食屍鬼 B"]


def test_the_combat_screen_knows_the_scene_its_foes_and_its_notes():
    scene = Scene("s", "墓地", notes="火を恐れる。", start="open", foes=(Foe("食屍鬼"),))
    tapper = Tapper(play(started(item("a"), scenes=(scene,)), StartScene("s")), "#/combat")
    assert "火を恐れる。" in tapper.tap("シーンのエネミーと戦う").text
    assert "npc1" in tapper.state.fight.fighters
    assert "火を恐れる。" not in Tapper(tapper.state, "#/combat", viewer="players").html
    assert tapper.tap("GM操作").tap("戦闘を終える").frame.route == "#/session"


def test_an_effect_left_blank_is_warned_of_and_does_nothing():
    state = started(item("a", name="日記", bonus=(Gain(), Afflict()), trap=(Shock(loss=""),)))
    assert "内容が空の効果" in Tapper(state, "#/session/p/items/a").text
    tapper = Tapper(state, "#/session").tap("日記").faces(SUCCESS).tap("目星")
    assert ("【" in tapper.find("tray").text, tapper.state.session.progress.finds) == (False, ())
    tapper.tap("フェイズの操作").tap("効果を与える").tap("アイテム").tap("与える")
    assert "内容を入力" in tapper.find("notice").text


def test_a_revealed_item_is_marked_new_for_a_round():
    hidden = item("b", name="地下室", hidden=True), item("c", name="屋根裏", hidden=True, after_round=1)
    state = roll(started(item("a", trigger=(Reveal(item="b"),)), *hidden), "pc1", "a", SUCCESS)
    marked = []
    for _ in range(3):
        marked.append(
            [each.name.split()[0] for each in Tapper(state, "#/session").controls() if "新着" in each.name]
        )
        state = play(state, EndRound())
    assert marked == [["地下室"], ["地下室", "屋根裏"], []]


def test_with_nothing_to_investigate_one_tap_ends_the_round():
    tapper = Tapper(started(item("b", name="地下室", hidden=True, after_round=1)), "#/session")
    assert "60%" in tapper.tap("ラウンドを終える").find("地下室").name
    assert run_of(tapper.tap("フェイズの操作").tap("1ラウンド戻す").state).round == 1


def test_the_kp_sees_what_a_scene_will_do_and_can_reveal_an_item_within_it():
    scene = Scene("s", "墓地", start="open", outcome=(Shock(loss="1/1D6"),), foes=(Foe("食屍鬼"),) * 2)
    state = play(started(item("b", name="地下室", hidden=True), scenes=(scene,)), StartScene("s"))
    tapper = Tapper(state, "#/session")
    assert "食屍鬼 ×2 シーン終了時 全員：SANチェック 1/1D6" in tapper.text
    seen = Tapper(state, "#/session", viewer="players").tap("調査").html
    assert not any(secret in seen for secret in ("食屍鬼", "1D6", "地下室"))
    assert not board_of(state).pending()
    assert board_of(tapper.tap("地下室").tap("いま公開する").state).pending()


def test_a_hidden_scene_is_on_the_kps_board_to_be_read_and_forced():
    state = started(item("a"), scenes=(Scene("s", "襲撃", "影が動く。", after_round=2),))
    tapper = Tapper(state, "#/session")
    assert tapper.find("襲撃").name == "襲撃 2ラウンド経過"
    assert "影が動く。" in tapper.tap("襲撃").text
    assert "襲撃" in tapper.tap("強制").find("forced").name


def test_insanity_shows_on_the_board_and_is_cleared_there():
    state = roll(started(item("a", trap=(Shock(loss="5/5"),)), item("b")), "pc1", "a", SUCCESS)
    tapper = Tapper(sprung(state, 50, 50), "#/session")
    assert "狂気" in tapper.find("太郎").name
    assert not tapper.tap("太郎").tap("一時的狂気を解除").state.get("pc1").temporary_insanity


def test_opening_an_item_by_ruling_says_who_takes_its_trap():
    tapper = Tapper(started(item("a", name="日記", trap=(Harm(formula="1"),))), "#/session")
    assert "トラップは次郎が受けます" in tapper.tap("次郎").tap("日記").tap("KPの裁定").text
    assert sprung(tapper.tap("0").state).get("pc2").wounds == 1


def test_only_the_hurt_are_offered_first_aid():
    assert "手当ての必要な探索者はいません" in Tapper(started(item("a")), "#/session").tap("その他").text
    tapper = Tapper(play(started(item("a")), Hurt("pc3", "2")), "#/session").tap("その他")
    assert "次郎" not in tapper.text
    assert tapper.faces(SUCCESS, 2).tap("応急手当").state.get("pc3").wounds == 0


def test_a_support_that_can_no_longer_be_used_is_warned_of():
    tapper = Tapper(started(item("a"), rounds=1), "#/session").tap("パス").tap("支援 次郎")
    assert "最後のラウンド" not in tapper.text
    assert "最後のラウンド" in tapper.tap("太郎").text


def test_the_story_and_the_warnings_are_at_hand_before_the_start():
    assert "水無瀬村は井戸の底" in Tapper.sample("coc6", "#/session").text
    assert (
        "たどり着く方法がありません"
        in Tapper(prepared(item("a", hidden=True)), "#/session").tap("注意 1件").text
    )


def test_the_case_file_opens_on_the_latest_finding():
    tapper = (
        Tapper.sample("coc6", "#/session").tap("start-phase").tap("泊まっていた").faces(SUCCESS).tap("目星")
    )
    text = tapper.tap("プレイヤーに見せる").text
    assert text.index("布団は使われていない") < text.index("八十日、雨が降らない")


def test_a_scene_is_read_out_before_its_san_check_and_then_shows_the_party():
    scene = Scene("s", "墓地", "土が動く。", start="due", opening=(Shock(whom="hero", loss="5/5"),))
    state = started(item("a"), scenes=(scene,))
    tapper = Tapper(state, "#/session").tap("forced")
    assert ("土が動く。" in tapper.text, tapper.state) == (True, state)
    assert tapper.faces(50, 50).tap("シーンを始める").find("太郎").name.startswith("太郎 一時的狂気 HP 12")


def test_a_player_who_has_acted_is_not_shown_anothers_odds_as_their_own():
    state = roll(started(item("a", name="日記")), "pc1", "a", FAILURE)
    tapper = Tapper(state, "#/session", viewer="pc1").tap("調査")
    assert "%" not in tapper.find("日記").name
    assert "支援に使える技能" in tapper.tap("次郎").text
    assert "指定技能 目星" in tapper.tap("閉じる").tap("日記").text


def test_a_scene_that_is_still_open_comes_before_the_end_of_the_phase():
    climax = Scene("s", "岬の洞", start="open")
    tapper = Tapper(play(started(item("a"), rounds=1, scenes=(climax,)), EndRound()), "#/session")
    assert "primary" not in tapper.find("フェイズを終える").attributes["class"]
    assert "primary" in tapper.find("シーン「岬の洞」へ").attributes["class"]
    tapper.tap("シーン「岬の洞」へ").tap("シーンを終える")
    assert "primary" in tapper.find("フェイズを終える").attributes["class"]


def test_supporting_oneself_is_said_so():
    tapper = Tapper(started(item("a")), "#/session").tap("支援 太郎").tap("太郎").faces(SUCCESS).tap("幸運")
    assert "太郎：自分を支援" in tapper.find("tray").text
