"""Fights and opposed checks. Suzu (pc1) shoots at 8; a fairy (npc1) has 12 HP, 8 DP and dodges at 4."""

from fractions import Fraction

import pytest

from support.play import play, play_logged, with_character
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.engine.edits import Edit
from takumori.engine.events import PLAYERS
from takumori.engine.game import NeedDiceFor
from takumori.engine.roster import RemoveCharacter
from takumori.engine.tracker import one_side_left, with_fight
from takumori.games.sengensho.attempts import Bless, Check, Spend, shortfall
from takumori.games.sengensho.battle import BeginTurns, Declare, EndFight, NextRound, StartFight
from takumori.games.sengensho.character import Skill
from takumori.games.sengensho.check import SGS, Outcome, active_chance
from takumori.games.sengensho.contests import (
    Challenge,
    Conclude,
    DealDamage,
    Oppose,
    ResistAgain,
    StepIn,
    Yield,
    answers,
    beaten,
    waiting,
)
from takumori.games.sengensho.game import GAME
from takumori.games.sengensho.plans import Plan, plan_of, value_of
from takumori.games.sengensho.settings import Settings
from takumori.games.sengensho.state import ACTIVE, OWN, PASSIVE

TABLE = GAME.sample("ja")[1]
DECLARING = play(TABLE, StartFight(("pc1", "pc2", "npc1", "npc2")))
FIGHT = play(DECLARING, BeginTurns())
SHOT = plan_of(TABLE.get("pc1").moves[0])
SPELL = plan_of(TABLE.get("pc1").powers[1])
DODGE = plan_of(TABLE.get("npc1").moves[2])
RESIST = Plan("will")


def shot(*faces, state=FIGHT, targets=("npc1",)):
    return play(state, Challenge("pc1", replace(SHOT, dp=len(faces)), targets), *faces)


def dodged(state, *faces, who="npc1"):
    return play(state, Oppose(who, replace(DODGE, dp=len(faces))), *faces)


def test_the_highest_declaration_acts_first_and_dp_recovers_each_round():
    state = play(play(DECLARING, Declare("npc2", 8)), Declare("pc1", 1))
    assert [hero.id for hero in state.turn_order()] == ["npc2", "pc2", "npc1", "pc1"]
    with pytest.raises(Error, match="0〜8"):
        play(state, Declare("npc2", 9))
    state = play(with_character(play(state, BeginTurns()), "npc2", dp_spent=7), NextRound())
    assert (state.get("npc2").dp, state.get("npc2").declared, state.get("pc1").dp) == (4, 4, 18)
    assert play(state, EndFight()).get("npc2").dp == 8


@pytest.mark.rule("S11", "S4")
def test_a_shot_takes_any_dp_and_has_no_automatic_result():
    assert shot(*[1] * 9).get("pc1").dp == 18 - 9
    assert [shot(face, face, face).attempts[-1].outcome for face in (1, 6)] == [
        (11, False, False),
        (26, False, False),
    ]
    with pytest.raises(Error, match="残り2"):
        shot(1, 1, 1, state=with_character(FIGHT, "pc1", dp_spent=16))


@pytest.mark.rule("S11", "S4")
def test_other_checks_take_one_to_three_dp_and_are_automatic_only_on_three():
    assert play(FIGHT, Check("pc1", RESIST), 1, 1, 1).attempts[-1].fumble
    assert play(FIGHT, Check("pc1", replace(RESIST, dp=2)), 1, 1).attempts[-1].total == 6
    with pytest.raises(Error, match="1〜3"):
        play(FIGHT, Check("pc1", replace(RESIST, dp=4)))
    assert play(FIGHT, Check("pc3", RESIST), 3, 3, 3).get("pc3").dp_spent == 0  # A bystander.


@pytest.mark.rule("S13")
@pytest.mark.parametrize(("tie", "hit", "short"), [("passive", False, None), ("active", True, 1)])
def test_a_tie_follows_the_setting(tie, hit, short):
    state = dodged(shot(2, state=replace(FIGHT, settings=Settings(tie))), 6)
    assert bool(beaten(state)) == hit
    assert shortfall(state, state.attempt("npc1", PASSIVE)) == short


@pytest.mark.rule("S13", "S12")
def test_changing_a_total_changes_who_won():
    state = dodged(shot(2), 6)
    assert shortfall(state, state.attempt("pc1", ACTIVE)) == 1
    assert beaten(state := play(state, Spend("pc1", ACTIVE, 1)))
    assert not beaten(play(state, Bless("npc1", PASSIVE, 1)))


def test_one_damage_roll_serves_every_hit_and_ends_the_turn():
    state = shot(6, targets=("npc1", "npc2"), state=with_character(FIGHT, "npc2", armour=2))
    with pytest.raises(Error, match="まだ"):
        play(state, DealDamage())
    state = play(dodged(state, 1), Yield("npc2"))
    state = play(play(state, Edit(("contest", "defenders", 1, "reduction"), 3)), DealDamage(), 5, 5)
    assert (state.get("npc1").hp, state.get("npc2").hp, state.get("pc1").dp) == (0, 5, 17)
    assert (state.contest, state.fight.current, one_side_left(state)) == (None, "pc2", False)


def test_another_can_step_in_and_a_deleted_defender_is_not_waited_for():
    state = play(shot(6), StepIn("npc1", "npc2"))
    assert waiting(state) == ["npc2"]
    state = play(state, RemoveCharacter("npc2"))
    assert (state.contest, state.attempts) == (None, ())


@pytest.mark.rule("S5")
def test_only_an_automatic_success_stands_against_another():
    state = play(with_character(FIGHT, "npc1", tokens=1), Challenge("pc1", SPELL, ("npc1",)), 6, 5, 5)
    assert beaten(play(state, Oppose("npc1", replace(RESIST, modifier=50)), 5, 5, 5))
    assert not beaten(play(state, Oppose("npc1", RESIST), 6, 5, 5))
    for way, left in (("token", 0), ("granted", 1)):
        held = play(state, Oppose("npc1", replace(RESIST, way=way)))
        assert (beaten(held), held.get("npc1").tokens, held.get("npc1").dp) == ([], left, 8)


@pytest.mark.rule("S5")
def test_a_second_resistance_faces_the_ordinary_total():
    state = play(TABLE, Challenge("pc1", SPELL, ("pc2",)), 6, 5, 5)
    state = play(play(state, Yield("pc2")), Conclude())
    again = ResistAgain("hold1", replace(RESIST, modifier=4))
    assert play(state, again, 5, 5, 5).holds == ()
    failed = play(state, again, 5, 5, 4)
    assert [hold.total for hold in failed.holds] == [22]
    assert play(failed, Bless("pc2", OWN, 1)).holds == ()


@pytest.mark.rule("S7")
def test_an_automatic_failure_loses_with_no_answer_even_where_ties_go_to_the_active_side():
    settings = Settings(tie="active")
    state = play(replace(TABLE, settings=settings), Challenge("pc1", SPELL, ("npc1",)), 1, 1, 1)
    assert (waiting(state), beaten(state)) == ([], [])
    assert active_chance(SGS(), Outcome(0, fumble=True), settings) == Fraction(206, 216)
    assert active_chance(SGS(-10), Outcome(-9), settings) == Fraction(206, 216)


def test_players_see_an_enemys_total_and_none_of_its_sheet():
    state, events = play_logged(
        FIGHT, Challenge("npc1", plan_of(TABLE.get("npc1").moves[0]), ("pc1",)), 2, 3, 4
    )
    rolls = [told for event in events if (told := event.seen_by(PLAYERS)) and told.roll]
    assert [(told.roll.total, told.roll.rows, told.parts) for told in rolls] == [(14, (), ())]
    view = GAME.view(state, PLAYERS)
    assert (view.contest.damage, view.attempts[0].faces, view.attempts[0].check.value) == ("", (), 0)


@pytest.mark.rule("S9")
def test_neither_side_of_an_opposed_check_can_take_its_time():
    slow = Plan("will", way="slow")
    with pytest.raises(Error, match="対抗判定には"):
        play(TABLE, Challenge("pc1", slow, ("pc2",)))
    with pytest.raises(Error, match="対抗判定には"):
        play(play(TABLE, Challenge("pc1", SPELL, ("pc2",)), 3, 3, 3), Oppose("pc2", slow))


def test_real_damage_dice_are_asked_for_by_the_attackers_name():
    state = play(shot(6), Yield("npc1"))
    with pytest.raises(NeedDiceFor) as asked:
        play(state, DealDamage())
    assert asked.value.purpose.text.render("ja") == f"{state.get('pc1').name}：ダメージ"


def test_a_new_round_drops_the_gms_order_and_the_last_rounds_rolls():
    state = play(with_fight(FIGHT, order=("npc1", "pc1", "pc2", "npc2")), Check("pc1", RESIST), 3, 3, 3)
    state = play(play(state, NextRound()), Declare("npc2", 8))
    assert (state.turn_order()[0].id, state.attempts) == ("npc2", ())


def test_nobody_covers_from_outside_the_fight():
    with pytest.raises(Error, match="カバーできません"):
        play(shot(6), StepIn("npc1", "pc3"))


@pytest.mark.parametrize("speciality", ["", "弾幕"])
def test_a_dodge_takes_the_skill_of_its_name(speciality):
    state = with_character(shot(6), "npc1", moves=(), skills=(Skill("回避", speciality, 3, "sense"),))
    hero = state.get("npc1")
    assert value_of(hero, answers(state.contest, hero)[0]) == hero.sense + 3


def test_a_move_keeps_the_level_of_a_skill_that_gains_a_speciality():
    move = replace(TABLE.get("pc1").moves[0], skill="弓")
    state = with_character(TABLE, "pc1", skills=(Skill("弓", level=3),), moves=(move,))
    hero = play(state, Edit(("characters", "pc1", "skills", 0, "speciality"), "長弓")).get("pc1")
    assert hero.level(hero.moves[0].skill) == 3


@pytest.mark.rule("S11")
def test_an_attack_in_a_fight_needs_an_opponent_or_a_target():
    with pytest.raises(Error, match="相手を選んで"):
        play(FIGHT, Check("pc1", SHOT))
    assert play(FIGHT, Check("pc1", replace(SHOT, target=15)), 3, 3, 3).attempts[-1].success


@pytest.mark.parametrize(("who", "target"), [("pc3", "npc1"), ("pc1", "pc3")])
def test_no_attack_crosses_the_edge_of_a_fight(who, target):
    with pytest.raises(Error, match="参加していない相手"):
        play(FIGHT, Challenge(who, Plan(kind="shot"), (target,)))


@pytest.mark.parametrize(("state", "command"), [(TABLE, StartFight(("pc1",))), (FIGHT, EndFight())])
def test_no_roll_is_amended_across_the_start_or_end_of_a_fight(state, command):
    assert play(play(state, Check("pc1", RESIST), 3, 3, 3), command).attempts == ()


def test_a_player_who_hits_with_no_formula_is_given_a_field():
    state = play(shot(6), Yield("npc1"))
    assert play(state, DealDamage("99"), 1, 1).get("npc1").hp > 0  # The sheet's own formula stands.
    state = play(state, Edit(("contest", "damage"), ""))
    app = Tapper(state, "#/combat", viewer="pc1").tap("next").fill("ダメージ式", "４")
    assert app.tap("ダメージを振る").state.get("npc1").hp == state.get("npc1").hp - 4
