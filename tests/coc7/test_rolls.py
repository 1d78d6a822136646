"""Rolls from the sheet: bonus dice, the push, 幸運 and opposed rolls."""

from fractions import Fraction
from itertools import product

import pytest

from support.play import play, play_logged, reloaded, with_character
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.events import PLAYERS
from takumori.engine.game import is_open_to, refusal_of
from takumori.engine.roll_calls import AnswerCall, CallRoll, answer_to
from takumori.engine.rolling import RollLine
from takumori.engine.world import RollCall
from takumori.games.coc7.check import Percentile
from takumori.games.coc7.combat.weapons import RollWeapon
from takumori.games.coc7.combat.wounds import FirstAid
from takumori.games.coc7.game import GAME
from takumori.games.coc7.settings import Settings
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.sheet.opposed import Oppose, contest
from takumori.games.coc7.sheet.rolls import RollSkill, RollTogether
from takumori.games.coc7.sheet.second_chances import LetStand, Push, SpendLuck
from takumori.games.coc7.sheet.weapon import Weapon
from takumori.games.coc7.state import State
from takumori.systems.percentile.character import Skill
from takumori.systems.percentile.sanity import SanCheck

SPOT = RollSkill("pc1", "目星")


def table(luck="spent"):
    sheets = (Investigator(name=name, skills=(Skill("目星", own_base=60),)) for name in ("太郎", "次郎"))
    ghoul = Investigator(name="食屍鬼", side="enemy", strength=83)
    return State(settings=Settings(luck=luck)).enrol(*sheets, ghoul)


def open_to(state, who="pc1"):
    return [type(each) for each in (Push(who), SpendLuck(who)) if refusal_of(each, state) is None]


def said(events):
    return " ".join(event.text.render("ja") for event in events)


@pytest.mark.rule("N5")
@pytest.mark.parametrize(
    ("command", "face", "verdict"),
    [
        (SPOT, 30, "ハード成功"),
        (RollSkill("pc1", "pow"), 10, "イクストリーム成功"),
        (RollSkill("pc1", "目星", difficulty="h"), 31, "失敗"),
        (RollSkill("pc1", "目星", 10, difficulty="h"), 35, "ハード成功"),
        (RollSkill("pc1", "目星", difficulty="h"), 96, "ファンブル"),
        (RollSkill("pc1", "格闘"), 25, "レギュラー成功"),
    ],
)
def test_a_roll_shows_the_level_reached(command, face, verdict):
    assert play_logged(table(), command, face)[1][0].roll.verdict.ja == verdict


def test_a_multiple_of_a_characteristic_is_no_roll_of_the_7th():
    assert refusal_of(RollSkill("pc1", "POW×5"), table())


@pytest.mark.rule("N6")
def test_a_called_roll_keeps_its_dice_and_its_difficulty():
    state = play(table(), CallRoll(RollCall("skill", "目星", ("pc1",), bonus=1, difficulty="h")))
    (call,) = state.open_calls
    assert answer_to(state, call, "pc1").label.render("ja") == "〈目星〉［ハード］［ボーナス・ダイス1個］"
    state, events = play_logged(state, AnswerCall("pc1", call.id), 7, 4, 2)
    assert (events[0].roll.command, events[0].roll.total) == ("CC(1)<=60h", 42)
    assert state.setbacks[0].price == 12


@pytest.mark.rule("N7")
def test_a_failure_is_pushed_once_with_the_same_dice():
    state = reloaded(play(table("kept"), RollSkill("pc1", "目星", bonus=-1), 7, 1, 5))
    assert open_to(state) == [Push]
    state, events = play_logged(state, Push("pc1"), 8, 1, 5)
    assert events[0].roll.command == "CC(-1)<=60"
    assert "何が起きるかはKPが決める" in said(events)
    assert open_to(state) == []


@pytest.mark.rule("N7")
@pytest.mark.rule("N8")
@pytest.mark.parametrize(
    ("command", "faces", "offered"),
    [
        (SPOT, [70], [Push, SpendLuck]),
        (SPOT, [60], []),
        (SPOT, [100], []),
        (RollSkill("pc1", "医学"), [95], [Push]),
        (RollSkill("pc1", "幸運"), [51], []),
        (RollSkill("pc1", "回避"), [30], [SpendLuck]),
        (RollSkill("pc1", "拳銃"), [30], [SpendLuck]),
        (RollSkill("pc1", "目星", secret=True), [70], []),
        (RollSkill("pc1", "考古学"), [2], [Push]),
        (SanCheck(("pc1",), "0/1"), [70], []),
    ],
)
def test_what_a_result_leaves_open(command, faces, offered):
    assert open_to(play(table(), command, *faces)) == offered


@pytest.mark.rule("N8")
def test_luck_pays_a_point_for_each_and_no_more_than_it_takes():
    state, events = play_logged(play(table(), SPOT, 72), SpendLuck("pc1"))
    assert (events[0].roll.total, events[0].roll.success, state.get("pc1").luck) == (60, True, 38)
    assert (events[0].roll.rows, events[0].roll.text) == ((), "(1D100<=60) ＞ 72-12 ＞ 60 ＞ レギュラー成功")
    assert open_to(state) == []


@pytest.mark.parametrize(("second_chance", "faces"), [(Push("pc1"), [30]), (SpendLuck("pc1"), [])])
def test_a_treatment_that_is_turned_heals(second_chance, faces):
    state = play(with_character(table(), "pc2", wounds=3), FirstAid("pc1", "pc2", "応急手当"), 40)
    assert (state.get("pc2").wounds, play(state, second_chance, *faces).get("pc2").wounds) == (3, 2)


@pytest.mark.parametrize(("face", "offered"), [(30, [SpendLuck]), (60, [])])
def test_a_shot_outside_a_fight_can_be_bought_unless_it_jams(face, offered):
    state = with_character(table(), "pc1", weapons=(Weapon(id="gun", skill="射撃（拳銃）", malfunction=60),))
    assert open_to(play(state, RollWeapon("pc1", "gun"), face)) == offered


def test_luck_is_not_spent_once_it_is_gone_or_the_setting_is_off():
    state = play(table(), SPOT, 72)
    assert "幸運が12必要" in refusal_of(SpendLuck("pc1"), with_character(state, "pc1", luck=11)).render("ja")
    assert open_to(replace(state, settings=Settings())) == [Push]


def test_an_offer_outlasts_other_peoples_rolls_and_secret_ones_but_not_its_owners_next():
    state = play(table(), RollTogether(("pc1", "pc2"), "目星"), 70, 80)
    state = play(play(state, RollSkill("pc2", "聞き耳"), 5), replace(SPOT, secret=True), 5)
    assert (open_to(state), open_to(state, "pc2")) == ([Push, SpendLuck], [])
    assert open_to(play(state, RollLine("CC<=50", "pc1"), 20)) == open_to(play(state, LetStand("pc1"))) == []


def test_a_seat_has_only_its_own_offers():
    state = play(table(), RollTogether(("pc1", "pc2"), "目星"), 70, 80)
    assert [each.who for each in GAME.view(state, "pc2").setbacks] == ["pc2"]
    assert not is_open_to(Push("pc1"), state, "pc2")
    assert play(table(), RollSkill("npc1", "目星"), 70).setbacks == ()


@pytest.mark.rule("N9")
@pytest.mark.parametrize(
    ("against", "faces", "outcome"),
    [(80, (25, 41), "太郎の勝ち"), (80, (26, 41), "太郎は対抗ロールに負けた"), (50, (26, 41), "引き分け")],
)
def test_the_better_level_wins_and_then_the_higher_value(against, faces, outcome):
    assert outcome in said(play_logged(table(), Oppose("pc1", "STR", against), *faces)[1])


@pytest.mark.rule("N9")
@pytest.mark.parametrize("values", [(50, 83), (60, 60), (45, 20)])
def test_the_odds_of_an_opposed_roll_are_exact(values):
    first, second = Percentile(values[0], 1), Percentile(values[1])
    ours = [min(a * 10 + unit or 100, b * 10 + unit or 100) for a, b, unit in product(range(10), repeat=3)]
    theirs = [(second.level(face), values[1]) for face in range(1, 101)]
    ranks = list(product([(first.level(face), values[0]) for face in ours], theirs))
    counts = sum(a > b for a, b in ranks), sum(a == b for a, b in ranks)
    assert contest(first, second) == tuple(Fraction(n, len(ranks)) for n in counts)


def test_the_loser_of_an_opposed_roll_may_buy_the_win_and_not_push():
    state = play(table(), Oppose("npc1", "STR", rival="pc1"), 60, 30)
    assert (open_to(state), state.setbacks[0].price) == ([SpendLuck], 5)
    assert "太郎の勝ち" in said(play_logged(state, SpendLuck("pc1"))[1])


def test_players_learn_no_npcs_number_from_an_opposed_roll():
    command = Oppose("pc1", "STR", rival="npc1")
    assert not is_open_to(command, table(), "pc1")
    events = play_logged(table(), command, 30, 60)[1]
    assert "83" in repr(events)
    assert "83" not in repr([event.seen_by(PLAYERS) for event in events])
    state, events = play_logged(with_character(table(), "npc1", hidden=True), command, 30, 60)
    assert (state.setbacks, [event for event in events if event.seen_by(PLAYERS)]) == ((), [])


def test_on_the_sheet_dice_and_difficulty_last_one_roll():
    tapper = Tapper(table()).go("#/characters/pc1").tap("ボーナス").tap("ハード")
    assert "51%" in tapper.find("目星").text
    assert "60%" in tapper.faces(1, 2, 3).tap("目星").find("目星").text


def test_bonus_and_penalty_dice_cancel_and_stop_at_two():
    tapper, chances = Tapper(table()).go("#/characters/pc1"), []
    for name in ("bonus-die", "bonus-die", "penalty-die", "bonus-die", "bonus-die", "penalty-die"):
        chances.append(tapper.tap(name).find("目星").text.split()[-1])
    assert chances == ["84%", "94%", "84%", "94%", "60%", "36%"]


def test_the_offers_stay_on_the_sheet_after_a_reload():
    tapper = Tapper(table()).go("#/characters/pc1").faces(72).tap("目星")
    assert "50 → 38" in tapper.find("spend-luck").text
    assert tapper.reload().tap("spend-luck").state.get("pc1").luck == 38


def test_an_opposed_roll_is_made_from_the_sheet():
    tapper = Tapper(table()).go("#/characters/pc1").tap("能力値").tap("対抗ロール").tap("食屍鬼")
    assert "食屍鬼の勝ち" in tapper.faces(30, 60).tap("振る").text


def test_players_hear_only_the_level_that_an_opposing_number_reached():
    events = play_logged(table(), Oppose("pc1", "STR", 83), 30, 60)[1]
    seen = [event.seen_by(PLAYERS) for event in events]
    assert "83" in repr(events)
    assert "83" not in repr(seen)
    assert seen[1].roll.text == "レギュラー成功"


def test_an_opposed_roll_takes_the_modifier_that_was_set_for_the_next_roll():
    tapper = Tapper(table(), "#/characters/pc1").tap("ほかの補正").fill("補正（%）", 20).tap("完了")
    assert "太郎の勝ち" in tapper.tap("能力値").tap("対抗ロール").faces(60, 40).tap("振る").text


def test_no_status_on_offer_is_the_6ths_stun_or_percent_penalty():
    offered = Tapper(table(), "#/characters/pc1").tap("状態を付ける").text
    assert [word in offered for word in ("組み付かれている", "スタン", "−20")] == [True, False, False]
