import pytest

from support.play import play, with_character
from support.tapper import Tapper
from takumori.engine.roster import CopyCharacter
from takumori.games.sengensho.character import Skill
from takumori.games.sengensho.game import GAME
from takumori.games.sengensho.state import Pair


def sheet(**options):
    return Tapper.sample("sengensho", "#/characters/pc1", **options)


def test_the_three_ways_show_their_odds_side_by_side():
    tapper = sheet().fill("目標値", "１８").tap("感知／視覚の振り方を選ぶ")
    shown = [tapper.find(f"way-{way}").text.split()[-1] for way in ("usual", "careful", "slow")]
    assert shown == ["63%", "17%", "100%"]


def test_a_near_miss_says_what_success_would_cost():
    tapper = sheet().tap("18").faces(2, 2, 3).tap("感知／視覚")
    assert "15円で成功" in tapper.find("buy").text
    assert "成功" in tapper.reload().tap("buy").find("tray").text
    assert tapper.state.get("pc1").money == 45


def test_the_gm_offers_two_pairs_and_a_player_picks_one_on_the_sheet():
    tapper = Tapper.sample("sengensho", "#/session").tap("感知／視覚").tap("21").tap("別の組み合わせも認める")
    tapper.tap("知性", 1).tap("探索").tap("岩鉄").tap("call")
    (call,) = tapper.state.calls
    assert (call.who, call.pairs) == (
        ("pc1", "pc3"),
        (Pair("sense", "感知／視覚", 21), Pair("intellect", "探索", 15)),
    )
    tapper.tap("プレイヤーに見せる").go("#/characters/pc3").faces(3, 3).tap("way-careful", 1)
    assert (tapper.state.attempts[0].total, tapper.state.attempts[0].success) == (15, True)
    assert "GMから" not in tapper.text


def test_one_button_closes_a_called_check():
    def closers():
        return [each.name for each in tapper.controls() if "締め切る" in each.name]

    tapper = Tapper.sample("sengensho", "#/session").tap("call")
    assert closers() == ["この判定を締め切る"]
    tapper.tap("残り全員ぶん振る")
    assert closers() == ["締め切る"]


@pytest.mark.parametrize(("more", "is_lifted"), [(1, False), (3, True)])
def test_among_many_fighters_the_turns_actions_are_scrolled_clear_of_the_tray(more, is_lifted):
    state = sheet().state
    for _ in range(more):
        state = play(state, CopyCharacter("pc1"))
    tapper = Tapper(state, "#/combat").tap("戦闘開始").tap("いたずら妖精 Aの宣言を増やす").tap("next")
    tapper.tap("ショット").faces(3, 3, 3, 3).tap("dp-4").tap("そのまま受ける").faces(1).tap("next")
    assert tapper.find("tray")
    assert (len(tapper.state.fight.fighters), "data-centred" in tapper.html) == (5 + more, is_lifted)


def test_a_bad_value_stays_typed_with_its_reason_and_blocks_the_call():
    tapper = (
        Tapper.sample("sengensho", "#/session")
        .fill("スキル", "料理")
        .fill("目標値", "むずかしい")
        .tap("call")
    )
    assert "整数として読めません" in tapper.text
    assert (tapper.state.calls, tapper.field("目標値").attributes["value"]) == ((), "むずかしい")
    assert tapper.fill("目標値", "２０").tap("call").state.calls[0].pairs == (Pair("sense", "料理", 20),)


def test_a_negative_cost_is_refused_at_the_field():
    tapper = sheet().tap("編集").tap("鈴縛り").fill("消費霊力", "-2")
    assert "0から999まで" in tapper.text
    assert tapper.state.get("pc1").powers[1].cost == 5


def test_one_players_view_cannot_roll_for_another():
    assert not [each for each in sheet(viewer="pc2").controls() if "感知" in each.name]
    assert "感知／視覚" in sheet(viewer="pc2").text


def test_a_player_answers_an_attack_from_the_sheet():
    tapper = (
        Tapper.sample("sengensho", "#/combat").tap("戦闘開始").tap("いたずら妖精 Aの宣言を増やす").tap("next")
    )
    tapper.tap("ショット").faces(3, 3, 3, 3).tap("dp-4").tap("プレイヤーに見せる").go("#/characters/pc1")
    assert tapper.find("dp-3").text.endswith("63%")
    assert "受動側の勝ち" in tapper.faces(4, 3, 3).tap("dp-3").text


def test_a_spell_that_was_not_resisted_can_be_resisted_again():
    tapper = sheet().tap("能力・スペル").tap("鈴縛り").tap("岩鉄").faces(2, 2, 2).tap("way-usual")
    tapper.faces(2, 2, 2).tap("way-usual").tap("next").go("#/characters/pc2").tap("目標値12")
    assert tapper.faces(3, 3, 3).tap("way-usual").state.holds == ()


def test_the_printed_sheet_has_everything_in_english():
    text = sheet(language="en").go("#/characters/pc1/print").text
    assert all(
        each in text for each in ("Race: Human", "Notice／Sight", "Bell Binding", "2D6+2", "silver bell")
    )


def attacked(*faces):
    """A fairy has shot at Suzu, with these dice and a check value of 5."""
    tapper = Tapper.sample("sengensho", "#/combat").tap("戦闘開始").tap("いたずら妖精 Aの宣言：3").tap("8")
    return tapper.tap("next").tap("ショット").faces(*faces).tap(f"dp-{len(faces)}")


def suggested(tapper):
    return [
        each.name.split()[0] for each in tapper.controls() if "primary" in each.attributes.get("class", "")
    ]


def test_a_defender_is_offered_the_fewest_dp_with_even_odds():
    assert suggested(attacked(2, 2)) == ["DP1"]
    assert suggested(attacked(5, 5, 5, 5)) == ["DP5"]


def test_a_modifier_to_a_dodge_lasts_for_one_roll():
    tapper = attacked(6, 6, 6).tap("カバー・刻符").fill("修正値", "-4").faces(1).tap("dp-1")
    assert tapper.state.attempts[-1].total == 4
    assert tapper.tap("取り消す").find("value").text == "7"


def test_whoever_steps_in_answers_with_cover():
    tapper = attacked(3, 3, 3)
    assert "カバー" not in [each.name for each in tapper.controls()]
    tapper.tap("カバー・刻符").tap("岩鉄")
    assert (tapper.find("カバー").attributes["aria-pressed"], tapper.find("value").text) == ("true", "8")


def test_a_plain_opposed_check_is_answered_with_a_pair_and_not_a_dodge():
    tapper = sheet().tap("身体").tap("岩鉄")
    assert tapper.find("way-usual").text.endswith("17%")
    tapper.faces(3, 3, 3).tap("way-usual")
    assert "ガード" not in tapper.text
    tapper.tap("格闘").faces(2, 2, 2).tap("way-usual")
    assert "岩鉄：身体＋格闘" in tapper.find("tray").text


def test_resisting_uses_the_sheets_own_skill_for_it():
    tapper = sheet().tap("能力・スペル").tap("鈴縛り").tap("紫苑").faces(5, 5, 5).tap("way-usual")
    assert tapper.find("value").text == "7"
    tapper.tap("そのまま受ける").tap("next").go("#/characters/pc3").tap("もう一度抵抗する")
    assert tapper.find("value").text == "7"


def test_an_old_miss_cannot_be_bought_after_a_later_roll():
    tapper = sheet().tap("18").faces(2, 2, 3).tap("感知／視覚")
    tapper.tap("身体").tap("岩鉄").faces(3, 3, 3).tap("way-usual").tap("そのまま受ける").tap("next")
    assert "円で成功" not in tapper.text


def test_each_call_starts_from_the_whole_party_and_says_whom_it_asks():
    tapper = Tapper.sample("sengensho", "#/session").tap("岩鉄").tap("秘匿")
    assert "秘匿・2人" in tapper.find("call").text
    assert "公開・3人" in tapper.tap("call").tap("別の判定").find("call").text


def test_the_skills_of_other_traits_are_one_tap_away():
    tapper = Tapper.sample("sengensho", "#/session")
    assert "魔法学" not in tapper.text
    assert tapper.tap("ほかのスキル").tap("魔法学").tap("call").state.calls[0].pairs[0].trait == "intellect"


def test_a_second_tap_takes_the_target_off():
    assert sheet().tap("18").tap("18").field("目標値").attributes["value"] == ""


def test_only_the_better_pair_is_highlighted():
    tapper = Tapper.sample("sengensho", "#/session").tap("幸運判定").tap("call").tap("紫苑")
    assert ["primary" in tapper.find("way-usual", at).attributes["class"] for at in (0, 1)] == [False, True]


def test_the_tray_and_the_dock_agree_on_a_raised_total():
    tapper = sheet().fill("目標値", "30").faces(6, 5, 5).tap("感知／視覚")
    assert "30" in tapper.find("amend").text
    assert "24" not in tapper.find("tray").text


def suzus_turn(state=None):
    return Tapper(state or GAME.sample("ja")[1], "#/combat").tap("戦闘開始").tap("next")


def test_a_tap_confirms_the_suggested_opponent_and_no_dp_is_spent_on_nobody():
    tapper = suzus_turn().tap("御札投げ").tap("いたずら妖精 A")
    assert tapper.find("いたずら妖精 A").attributes["aria-pressed"] == "true"
    assert tapper.tap("いたずら妖精 A").text.count("相手を選んで") == 1
    tapper.tap("dp-4")
    assert (tapper.state.get("pc1").dp_spent, tapper.state.attempts) == (0, ())


def test_a_move_that_the_sheet_lacks_takes_the_skill_of_its_name_on_the_combat_screen():
    state = with_character(GAME.sample("ja")[1], "pc1", skills=(Skill("接近", level=3, trait="sense"),))
    assert suzus_turn(state).tap("接近").find("value").text == "8"


def test_a_removed_pair_takes_its_target_with_it():
    tapper = Tapper.sample("sengensho", "#/session").tap("別の組み合わせも認める").fill("目標値", "27", 1)
    tapper.tap("組み合わせ2を外す").tap("別の組み合わせも認める").tap("call")
    assert [pair.target for pair in tapper.state.calls[0].pairs] == [15, 15]


@pytest.mark.parametrize("instead", [["そのまま受ける"], ["対抗判定を打ち切る"], ["カバー・刻符", "岩鉄"]])
def test_a_modifier_that_was_never_rolled_does_not_wait_for_the_next_attack(instead):
    tapper = attacked(6, 6, 6).tap("カバー・刻符").fill("修正値", "-4").tap("閉じる")
    assert tapper.find("value").text == "3"
    for name in instead:
        tapper.tap(name)
    assert tapper.tap("取り消す").find("value").text == "7"


def test_a_checks_modifier_and_secrecy_last_for_one_roll():
    tapper = (
        sheet()
        .tap("身体")
        .fill("修正値", "5")
        .fill("シークレットで振る", True)
        .faces(3, 3, 3)
        .tap("way-usual")
    )
    tapper.tap("身体").faces(3, 3, 3).tap("way-usual")
    assert [(each.total, each.secrecy) for each in tapper.state.attempts] == [(16, "secret"), (11, "open")]


def test_a_modifier_to_resist_again_lasts_for_one_roll():
    tapper = sheet().tap("能力・スペル").tap("鈴縛り").tap("紫苑").faces(5, 5, 5).tap("way-usual")
    tapper.tap("そのまま受ける").tap("next").go("#/characters/pc3").tap("もう一度抵抗する")
    tapper.fill("修正値", "-3").faces(2, 2, 2).tap("way-usual")
    assert (tapper.state.attempts[-1].total, tapper.tap("もう一度抵抗する").find("value").text) == (10, "7")


def test_points_typed_for_one_roll_are_not_offered_for_the_next():
    tapper = sheet().faces(2, 2, 3).tap("感知／視覚").tap("amend").fill("達成値に足す数", "9").tap("閉じる")
    assert "加護 +1" in tapper.faces(3, 3, 3).tap("噂話").tap("amend").text
