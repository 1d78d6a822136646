"""Checks from the sheet and called ones. Suzu (pc1) has 感覚 5, 意志 4, 感知／視覚 3, 16 霊力 and 60円."""

import pytest

from support.play import play, play_logged, with_character
from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.engine.character import Status
from takumori.engine.events import PLAYERS
from takumori.games.sengensho import character
from takumori.games.sengensho.attempts import Adjust, Bless, Check, Spend, roll_of, shortfall
from takumori.games.sengensho.battle import StartFight
from takumori.games.sengensho.calls import Answer, CloseCall, OpenCall, RollForAll, luck_pairs
from takumori.games.sengensho.character import Hero, Skill
from takumori.games.sengensho.check import SGS
from takumori.games.sengensho.game import GAME
from takumori.games.sengensho.plans import Plan, plan_of, value_of
from takumori.games.sengensho.state import OWN, Call, Pair

TABLE = GAME.sample("ja")[1]
SUZU = TABLE.get("pc1")
LOOK = Plan("sense", "感知／視覚", target=18)
ABILITY, SPELL = (plan_of(power) for power in SUZU.powers)
PAIRS = (Pair("sense", "感知／視覚", 20), Pair("intellect", "探索", 14, -1))


def checked(plan, *faces, state=TABLE):
    return play(state, Check("pc1", plan), *faces)


def last(state):
    return state.attempts[-1]


def called(state=TABLE, **terms):
    return play(state, OpenCall(Call(**{"who": ("pc1", "pc3"), "pairs": PAIRS, **terms})))


def refused(state, command, words):
    with pytest.raises(Error, match=words):
        play(state, command)


def test_derived_values_follow_the_traits_until_overwritten():
    hero = Hero(body=1, endurance=3, intellect=4, sense=3, will=2)
    assert (hero.hp, hero.spirit, hero.dp, hero.recovery, hero.tokens) == (22, 8, 16, 3, 2)
    assert Hero(intellect=1, sense=1).recovery == 2
    assert replace(hero, own_max_spirit=0, own_max_dp=5).resources()[1][3:5] == (0, 0)


@pytest.mark.rule("S1")
def test_the_total_is_trait_skill_modifiers_and_three_dice():
    assert last(checked(LOOK, 3, 3, 4)).success
    assert not last(checked(LOOK, 3, 3, 3)).success
    dazzled = with_character(TABLE, "pc1", statuses=(Status("目くらまし", modifier=-3),))
    assert last(checked(replace(LOOK, modifier=1), 3, 3, 4, state=dazzled)).total == 16
    assert value_of(SUZU, replace(ABILITY, skill="射撃")) == 5 + SUZU.powers[0].level


@pytest.mark.rule("S1")
@pytest.mark.parametrize(
    ("typed", "level"), [("感知/視覚", 3), ("〈感知 ： 視覚〉", 3), ("感知／聴覚", 1), ("料理", 0), ("", 0)]
)
def test_a_skill_is_found_however_it_is_typed(typed, level):
    assert SUZU.level(typed) == level


@pytest.mark.rule("S1")
def test_only_the_gm_adjusts_a_total():
    state = checked(LOOK, 3, 3, 4)
    assert not Adjust("pc1", OWN, 5).open_to(state, PLAYERS)
    adjusted = last(play(state, Adjust("pc1", OWN, -1)))
    assert (adjusted.total, adjusted.success) == (17, False)


@pytest.mark.rule("S2")
def test_each_pair_has_its_own_target_and_modifier_and_one_is_rolled():
    state = play(called(), Answer("call1", "pc1", 1), 4, 4, 4)
    assert (last(state).total, last(state).success) == (14, True)
    refused(state, Answer("call1", "pc1", 0), "もう振った")
    refused(state, Answer("call1", "pc2", 0), "対象に入っていません")
    state = play(state, RollForAll("call1"), 2, 2, 2)
    assert (last(state).who, last(state).total) == ("pc3", 6 + 3 - 1 + 6)
    assert play(state, CloseCall("call1")).attempts == ()


@pytest.mark.rule("S3")
def test_a_hidden_target_gives_players_a_total_and_no_verdict():
    state, (event,) = play_logged(called(secrecy="hidden"), Answer("call1", "pc1"), 4, 4, 5)
    told = event.seen_by(PLAYERS).roll
    assert (event.roll.success, told.total, told.success) == (True, 21, None)
    assert "20" not in told.text + told.command
    view = GAME.view(state, PLAYERS)
    assert shortfall(view, last(view)) is None


@pytest.mark.rule("S3")
def test_a_secret_call_is_rolled_at_once_and_leaves_no_trace():
    before = checked(LOOK, 1, 2, 3, state=play(TABLE, StartFight(("pc1", "npc1"))))
    state, events = play_logged(before, OpenCall(Call(who=("pc1",), pairs=PAIRS, secrecy="secret")), 6, 5, 4)
    assert last(state).success
    assert GAME.view(state, PLAYERS) == GAME.view(before, PLAYERS)
    assert [event.seen_by(PLAYERS) for event in events] == [None]


@pytest.mark.rule("S3")
def test_rolling_for_the_players_does_not_pick_a_pair_by_its_hidden_target():
    labels = {
        last(play(called(who=("pc1",), secrecy=secrecy, pairs=pairs), RollForAll("call1"), 3, 3, 3)).label
        for secrecy in ("hidden", "fake")
        for pairs in (PAIRS, (replace(PAIRS[0], target=99), PAIRS[1]))
    }
    assert len(labels) == 1


@pytest.mark.rule("S4", "S5")
def test_an_automatic_success_meets_any_target_until_it_is_blessed():
    state = checked(replace(LOOK, target=40), 6, 5, 5)
    assert (last(state).total, last(state).success) == (24, True)
    assert roll_of(state, last(state)).score == 40
    blessed = last(play(state, Bless("pc1", OWN, 2)))
    assert (blessed.total, blessed.critical, blessed.success) == (26, False, False)


@pytest.mark.rule("S6")
def test_an_automatic_success_halves_the_cost_rounded_up():
    assert checked(SPELL, 1, 1, 1).get("pc1").spirit == 16 - 5
    state = checked(SPELL, 6, 6, 4)
    assert state.get("pc1").spirit == 16 - 3
    refused(with_character(state, "pc1", spirit_spent=15), Bless("pc1", OWN, 1), "霊力が足りません")
    state = play(play(state, Bless("pc1", OWN, 1)), Bless("pc1", OWN, 1))
    assert state.get("pc1").spirit == 16 - 5
    refused(with_character(TABLE, "pc1", spirit_spent=12), Check("pc1", SPELL), "必要5、残り4")


@pytest.mark.rule("S7")
@pytest.mark.parametrize("amend", [Bless, Spend, Adjust])
def test_nothing_mends_an_automatic_failure(amend):
    state = checked(replace(LOOK, target=0), 1, 2, 2)
    assert (last(state).total, last(state).success, shortfall(state, last(state))) == (0, False, None)
    refused(state, amend("pc1", OWN, 1), "自動的失敗")


@pytest.mark.rule("S8")
def test_acting_carefully():
    careful = replace(LOOK, way="careful", target=30)
    assert last(checked(careful, 1, 1)).total == 10
    assert last(checked(careful, 6, 6)).success
    refused(called(careful=False), Answer("call1", "pc1", 0, "careful"), "許可していません")
    refused(play(TABLE, StartFight(("pc1",))), Check("pc1", careful), "戦闘中")


@pytest.mark.rule("S9")
def test_taking_time():
    assert last(checked(replace(ABILITY, way="slow"))).total == 8 + 15
    refused(TABLE, Check("pc1", replace(SPELL, way="slow")), "スペル")
    refused(called(), Answer("call1", "pc1", 0, "slow"), "許可していません")
    fight = play(TABLE, StartFight(("pc1",)))
    refused(fight, Check("pc1", replace(LOOK, way="slow")), "戦闘中")
    assert last(play(called(fight, slow=True), Answer("call1", "pc1", 0, "slow"))).total == 23


@pytest.mark.rule("S10")
def test_luck_is_sense_or_will_and_a_token_buys_it():
    state = called(pairs=luck_pairs(30), luck=True)
    assert [last(play(state, Answer("call1", "pc1", at), 2, 2, 2)).total for at in (0, 1)] == [11, 10]
    bought = play(state, Answer("call1", "pc1", 0, "token"))
    assert (last(bought).success, bought.get("pc1").tokens) == (True, 1)
    refused(with_character(state, "pc1", tokens=0), Answer("call1", "pc1", 0, "token"), "刻符がありません")
    refused(called(), Answer("call1", "pc1", 0, "token"), "ダイスを振って")
    refused(TABLE, Check("pc1", Plan("body", luck=True)), "感覚か意志")


@pytest.mark.rule("S12")
def test_five_yen_buy_a_point_after_the_roll():
    state = checked(LOOK, 2, 2, 3)
    assert shortfall(state, last(state)) == 3
    paid = play(state, Spend("pc1", OWN, 3))
    assert (last(paid).success, paid.get("pc1").money) == (True, 45)
    refused(state, Spend("pc1", OWN, 13), "必要65円、所持60円")
    refused(play(called(), Answer("call1", "pc1"), 2, 2, 3), Spend("pc1", "call1", 1), "使えません")


@pytest.mark.rule("S5")
def test_the_working_line_has_the_raised_total():
    rolled = SGS(7, 30).judge((6, 5, 5))
    assert (rolled.score, rolled.total) == (30, 23)
    assert "16+7 ＞ 30[自動的成功] ＞ クリティカル" in SGS(7, 30).judge((6, 5, 5)).text
    assert "16+7 ＞ 23 ＞ クリティカル" in SGS(7, 20).judge((6, 5, 5)).text


@pytest.mark.rule("S5")
@pytest.mark.parametrize("who", ["pc1", "npc1"])
@pytest.mark.parametrize("secrecy", ["open", "hidden"])
def test_an_automatic_success_rises_to_the_highest_pair_and_players_see_it_only_if_open(who, secrecy):
    state = called(who=(who,), secrecy=secrecy, pairs=(Pair("will", "", 25), Pair("body", "", 37)))
    state, (event,) = play_logged(state, Answer("call1", who, 0), 6, 5, 5)
    told, view = event.seen_by(PLAYERS).roll, GAME.view(state, PLAYERS)
    seen = 37 if secrecy == "open" else 16 + state.get(who).will
    assert (event.roll.score, told.score, roll_of(view, last(view)).score) == (37, seen, seen)
    assert ("37" in repr((told, view.attempts))) == (secrecy == "open")


def test_a_sheets_levels_are_indexed_once(monkeypatch):
    hero, keyed = Hero(skills=tuple(Skill(f"技{n}") for n in range(100))), []
    monkeypatch.setattr(character, "skill_key", lambda name: keyed.append(name) or name)
    assert sum(hero.level(skill.title) for skill in hero.skills) == 100
    assert len(keyed) == 200
