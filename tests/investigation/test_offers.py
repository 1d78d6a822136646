"""Conditions, offers and switches in play, from the words of a scenario."""

import random

import pytest

from investigation.tables import FAILURE, SUCCESS, roll, sprung, target, words
from investigation.test_sentences import OFFERED, UNDERSTOOD
from investigation.wordings import playing
from support.forecasts import forecast
from support.play import play, play_logged, random_play, reloaded
from support.tapper import Tapper, player_html
from takumori.base.records import replace
from takumori.engine.events import PLAYERS
from takumori.engine.roll_calls import CallRoll
from takumori.engine.roster import AddCharacter
from takumori.engine.world import RollCall
from takumori.forecast.runs import ForecastQuestion
from takumori.games.coc6.combat.attacks import Attack, Evade
from takumori.games.coc6.game import GAME
from takumori.games.coc6.sheet.character import QuickEnemy
from takumori.games.coc6.sheet.rolls import RollWeapon
from takumori.saves.codec import encode
from takumori.scenario.inline_rolls import RollInline
from takumori.scenario.npcs import BringOn
from takumori.systems.investigation.board import board_of
from takumori.systems.investigation.flow import EndPhase, Restart, SettlePenalty, SpringTraps
from takumori.systems.investigation.forecast import Forecaster
from takumori.systems.investigation.offers import DismissOffer, TakeOffer, waiting
from takumori.systems.investigation.summary import summary
from takumori.systems.percentile.rolls import RollSkill, RollTogether
from takumori.systems.percentile.wounds import Hurt


def opened(lines, *faces):
    return roll(playing(lines), "pc1", "item1", SUCCESS, *faces)


def penalised(words):
    return play(play(playing(f"ペナルティ：{words}"), EndPhase()), SettlePenalty("item1", True))


def shown(state):
    board = board_of(state)
    return [item.name for item in board.pending()]


def wounds(state):
    return [pc.wounds for pc in state.pcs]


def dodge(state, who="pc1"):
    return RollSkill(who, "回避").check(state).target


def seen(state):
    return str(encode(GAME.view(state, PLAYERS))) + str(encode(GAME.view(state, "pc1")))


def test_the_roll_is_made_once_for_each_and_then_the_damage():
    state = opened("トラップ：全員は〈回避〉に失敗すると1D3のダメージ、成功すると1点のダメージ")
    assert wounds(sprung(state, FAILURE, SUCCESS, FAILURE, 3, 2)) == [3, 1, 2]


def test_real_dice_are_asked_for_the_roll_and_only_then_for_the_damage():
    tapper = Tapper(opened("トラップ：〈回避〉に失敗した場合、1D6のダメージ"), "#/session")
    tapper.device.preferences.change(real_dice=True)
    assert "【トラップ】太郎：回避 60%" in tapper.tap("drama").tap("spring").text
    assert wounds(tapper.state) == [0, 0, 0]


def test_a_player_on_their_own_seat_makes_a_bonuss_roll():
    state = play(playing("ボーナス：〈幸運〉に成功するとHPを2回復"), Hurt("pc1", "3"))
    tapper = (
        Tapper(state, "#/session", viewer="pc1").tap("調査").tap("甲").faces(SUCCESS, SUCCESS).tap("目星")
    )
    assert wounds(tapper.state) == [1, 0, 0]


def test_an_opened_item_decides_a_trigger():
    state = playing("トリガー：「手帳」を調査済みの場合、「祭壇」を公開")
    alone = roll(state, "pc1", "item1", SUCCESS)
    assert shown(alone) == ["手帳"]
    assert "祭壇" not in seen(alone)
    assert shown(roll(roll(state, "pc2", "item2", SUCCESS), "pc1", "item1", SUCCESS)) == ["祭壇"]


def test_a_condition_does_not_name_a_hidden_item_to_players():
    state = sprung(
        opened("補正：「祭壇」を調査済みなら+20%\nトラップ：「祭壇」が未調査の場合、1点のダメージ")
    )
    assert wounds(state) == [1, 0, 0]
    assert "祭壇" not in seen(state)


def test_a_threshold_is_held_against_each_sheet():
    state = play(opened("トラップ：全員はHPが半分以下の場合、1点のダメージ"), Hurt("pc2", "6"), SUCCESS)
    assert wounds(sprung(state)) == [0, 7, 0]


def test_a_modifiers_condition_is_asked_at_each_roll():
    state = opened("ボーナス：HPが半分以下の間、〈回避〉に+20%")
    assert (dodge(state), dodge(play(state, Hurt("pc1", "6"), SUCCESS))) == (60, 80)


def test_a_condition_that_the_table_cannot_decide_is_offered():
    state = sprung(opened("トラップ：〈夢見〉に失敗すると2点のダメージ"))
    assert wounds(state) == [0, 0, 0]
    assert wounds(play(state, TakeOffer("o1"))) == [2, 0, 0]


@pytest.mark.rule("I8")
def test_a_bonus_reaches_the_sheet_a_fight_and_the_text():
    state = opened("ボーナス：以後の〈回避〉に+20%、以後の〈キック〉に+10%")
    assert (dodge(state), dodge(state, "pc2"), RollSkill("pc1", "目星").check(state).target) == (80, 60, 60)
    assert RollWeapon("pc1", state.get("pc1").weapons[1].id).check(state).target == 70
    assert play_logged(state, RollInline("〈回避〉を振る。", ("pc1",)), 75)[1][0].roll.success
    state = play(play(state, EndPhase()), BringOn("sheet1"))
    monster = state.characters[-1]
    state = play(state, Attack(monster.id, monster.weapons[0].id, target="pc1"), 30)
    assert wounds(play(state, Evade(), 75)) == [0, 0, 0]


def test_the_sheet_shows_a_bonus_as_soon_as_it_is_earned():
    tapper = Tapper(playing("ボーナス：以後の〈回避〉に+20%"), "#/characters/pc1")
    assert "回避 60%" in tapper.text
    tapper.go("#/session").tap("甲").faces(SUCCESS).tap("目星")
    assert "回避 80%" in tapper.go("#/characters/pc1").text


def test_a_bonus_for_one_roll_is_spent_by_any_roll_of_its_skill():
    state = play(opened("ボーナス：次の〈回避〉に+20%"), RollSkill("pc1", "目星"), 50)
    assert dodge(play(state, EndPhase())) == 80
    assert dodge(play(state, RollTogether(("pc1", "pc2"), "回避"), 50, 50)) == 60


def test_a_bonus_on_investigation_rolls_stays_off_the_sheet():
    state = opened("ボーナス：〈目星〉の調査判定に+20%")
    assert (target(state, "pc1", "item2"), RollSkill("pc1", "目星").check(state).target) == (80, 60)


@pytest.mark.parametrize("stated", [None, 99])
def test_mythos_rises_and_lowers_maximum_san_until_a_restart(stated):
    state = playing("ボーナス：〈クトゥルフ神話〉+3%")
    before = replace(state.get("pc1"), own_max_san=stated)
    state = roll(state.put(before), "pc1", "item1", SUCCESS)
    assert (state.get("pc1").value("クトゥルフ神話"), state.get("pc1").derived("own_max_san")) == (3, 96)
    assert play(state, Restart()).get("pc1") == before


def test_san_recovers_and_mp_drains():
    taro = opened("ボーナス：正気度を1D3回復する、MPを2失う", 3).get("pc1")
    assert (taro.san, taro.mp_spent) == (63, 2)


SWIM = "満潮の海を泳いで渡ることになり、全員が1D3のダメージ"


def test_an_offer_does_nothing_and_tells_nothing_until_it_is_taken():
    state, events = play_logged(opened(f"トラップ：{SWIM}"), SpringTraps())
    assert wounds(state) == [0, 0, 0]
    assert not any(event.seen_by(PLAYERS) for event in events)
    assert "満潮" not in seen(state)
    assert board_of(GAME.view(state, PLAYERS)).item("item1").trap == ()
    assert not TakeOffer("o1").open_to(state, "pc1")
    taken, events = play_logged(reloaded(state), TakeOffer("o1"), 1, 2, 3)
    assert (wounds(taken), waiting(taken)) == ([1, 2, 3], [])
    assert words(events)[0] == f"【トラップ】{SWIM}"
    assert SWIM in summary(taken, "ja")
    dismissed = play(state, DismissOffer("o1"))
    assert (wounds(dismissed), waiting(dismissed), "満潮" in seen(dismissed)) == ([0, 0, 0], [], False)


def test_the_kp_says_on_whom_by_tapping_after_a_reload():
    line = "最もDEXの低い探索者は2点のダメージ"
    tapper = Tapper(opened(f"トラップ：{line}"), "#/session").tap("drama").tap("spring")
    assert line in tapper.tap("waiting-offers").text
    tapper.reload().go("#/session")
    assert line in tapper.text
    tapper.tap("太郎").tap("三郎").tap("take-offer")
    assert wounds(tapper.state) == [0, 0, 2]
    assert "take-offer" not in tapper.html


def test_taking_one_of_a_choice_dismisses_the_other():
    state = opened("ボーナス：正気度を2回復、または〈回避〉に+20%")
    assert [each.effect.kind for each in waiting(state)] == ["recover", "modifier"]
    state = play(state, TakeOffer("o2"))
    assert (waiting(state), dodge(state), state.get("pc1").san) == ([], 80, 60)


def test_offers_that_turn_on_one_roll_are_taken_together():
    state = sprung(opened("トラップ：床が抜ける。〈回避〉に失敗すると2点のダメージ、MPを1失う。"))
    taro = play(state, TakeOffer("o1"), FAILURE).get("pc1")
    assert (taro.wounds, taro.mp_spent) == (2, 1)


def test_a_taken_offers_words_stay_closed_while_they_name_what_is_hidden():
    tapper = Tapper(sprung(opened("トラップ：祭壇の呪いで2点のダメージ")), "#/session").tap("take-offer")
    tapper.tap("プレイヤーに見せる")
    assert wounds(tapper.state) == [2, 0, 0]
    assert "祭壇" not in seen(tapper.state) + tapper.go("#/log").text


def test_a_switch_starts_off_changes_the_odds_and_can_be_left_on():
    line = "クライマックス戦闘での〈回避〉に+10%"
    tapper = Tapper(opened(f"ボーナス：{line}"), "#/characters/pc1", viewer="pc1")
    assert line in tapper.text
    assert "回避 60%" in tapper.text
    assert "回避 70%" in tapper.tap("offer").text
    assert dodge(tapper.faces(50).tap("回避 70%").state) == 60
    assert dodge(tapper.tap("offer").tap("keep-offer").faces(50).tap("回避 70%").reload().state) == 70
    assert 'data-testid="offer"' not in player_html(tapper.state, "#/characters/pc1", "pc2")


def test_a_switch_stands_beside_a_dodge_in_a_fight():
    state = play(opened("ボーナス：〈回避〉に+10%。ただし屋内に限る。"), BringOn("sheet1"))
    monster = state.characters[-1]
    state = play(state, Attack(monster.id, monster.weapons[0].id, target="pc1"), 30)
    tapper = Tapper(state, f"#/characters/{monster.id}")
    assert "ただし屋内に限る。" in tapper.find("offer").text
    assert wounds(tapper.tap("offer").faces(65).tap("回避 70%").state) == [0, 0, 0]


def test_an_items_modifier_is_switched_by_each_investigator():
    tapper = Tapper(playing("補正：夜間は-10%"), "#/session", viewer="pc2").tap("調査").tap("甲")
    assert "50%" in tapper.tap("offer").find("目星").text
    assert [target(tapper.state, who, "item1") for who in ("pc1", "pc2")] == [60, 50]
    assert target(tapper.faces(FAILURE).tap("目星").state, "pc2", "item1") == 60


@pytest.mark.parametrize(
    ("change", "told"),
    [("装甲-1", "弱体化する"), ("装甲+1", "強化される"), ("HP+5 装甲-1", "能力が変化する")],
)
def test_players_read_truly_which_way_a_monster_changed(change, told):
    state = penalised(f"深きものの{change}")
    assert told in summary(state, "ja")
    assert "深きもの" not in seen(state)


def test_a_change_reaches_a_monster_however_it_comes_on():
    state = play(penalised("深きものの装甲-1、深きものが1体増える"), BringOn("sheet1"))
    for name in ("深きもの", "犬"):
        state = play(state, AddCharacter(QuickEnemy(name, armour=3).build()))
    assert [npc.armour for npc in state.characters[3:]] == [2, 2, 2, 3]


def test_an_unclear_change_is_offered_again_when_its_monster_comes_on():
    tapper = Tapper(penalised("クライマックスの深きものの耐久力が+5される"), "#/combat")
    assert "take-offer" not in tapper.html
    tapper = Tapper(play(tapper.state, BringOn("sheet1")), "#/combat")
    assert tapper.state.characters[-1].hp == 13
    assert tapper.tap("take-offer").state.characters[-1].hp == 18
    assert "+5" not in seen(tapper.state) + tapper.tap("プレイヤーに見せる").go("#/log").text


def test_the_editor_makes_an_offer_automatic_and_gives_it_a_condition():
    tapper = Tapper(playing("トラップ：暗ければ2点のダメージ"), "#/session/phase1/items/item1")
    tapper.tap("暗ければ").tap("自動").fill("条件", "調査済み").tap("手帳")
    state = sprung(roll(roll(tapper.state, "pc2", "item2", SUCCESS), "pc1", "item1", SUCCESS))
    assert wounds(state) == [2, 0, 0]
    assert wounds(sprung(roll(tapper.state, "pc1", "item1", SUCCESS))) == [0, 0, 0]


def test_the_forecast_says_which_offers_it_assumed():
    state = playing("補正：夜間は-10%\nトラップ：暗ければ2点のダメージ\nトリガー：満月なら「祭壇」を公開")
    *_, taken, left = (each.render("ja") for each in Forecaster(state, ForecastQuestion()).ignores)
    assert "適用すると仮定" in taken
    assert "「祭壇」を公開" in taken
    assert "2のダメージ" in left
    assert "−10%" in left


def test_a_switch_stands_beside_a_roll_in_the_text_and_a_called_one():
    state = opened("情報内容：〈回避〉を振る。\nボーナス：屋内では〈回避〉に+10%")
    tapper = Tapper(state, "#/session").tap("drama").tap("〈回避〉")
    assert "70%" in tapper.tap("offer").find("who-pc1").text
    called = Tapper(play(state, CallRoll(RollCall("skill", "回避", ("pc1",)))), "#/roll", viewer="pc1")
    assert "70%" in called.tap("offer").find("answer-call").text


def test_a_forecast_plays_conditions_and_takes_an_offer_to_reveal():
    taken, rolled = (
        forecast(playing(f"トリガー：{words}「祭壇」を公開"), 100).success.value
        for words in ("満月なら", "〈幸運〉に失敗すると")
    )
    assert taken > 0.8
    assert 0.2 < rolled < 0.6


def test_armour_lessens_damage_and_no_loss_of_hp():
    state = opened("トラップ：3点のダメージ、耐久力を2失う")
    assert wounds(sprung(state.put(replace(state.get("pc1"), armour=2)))) == [3, 0, 0]


def test_what_no_number_stands_for_is_shown_to_the_kp_when_its_monster_is_there():
    state = play(penalised("深きものの耐久力+10、攻撃が2回になる。深きものは毒を吐く。"), TakeOffer("o1"))
    assert "2回" not in Tapper(state, "#/combat").text
    state = play(state, BringOn("sheet1"))
    assert "深きものは毒を吐く。 深きものの耐久力+10、攻撃が2回になる。" in Tapper(state, "#/combat").text
    assert "2回" not in player_html(state, "#/combat")


def _eager(command):
    return 30 if getattr(command, "item", "") == "item1" else 0.05 if isinstance(command, EndPhase) else 1


@pytest.mark.parametrize("seed", range(6))
def test_any_play_of_any_effects_saves_and_keeps_waiting_offers_from_players(seed):
    lines = random.Random(seed).sample([*UNDERSTOOD, *OFFERED], 8)
    for _, _, state in random_play(playing("\n".join(lines)), seed, 30, weight=_eager):
        view = GAME.view(state, PLAYERS)
        assert view.session.progress.offers == ()
        told = [effect for _, effect in board_of(view).phase.effects()]
        assert not any(offer.effect in told for offer in waiting(state))
