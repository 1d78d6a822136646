"""Major wounds, dying and treatment."""

import pytest

from coc7.fighters import FIGHT, PARTY
from support.play import play, play_logged, with_character
from takumori.base.records import replace
from takumori.engine.edits import Edit
from takumori.engine.game import refusal_of
from takumori.engine.rolling import RollLine
from takumori.engine.roster import SetResource
from takumori.engine.tracker import NextRound, StartFight
from takumori.games.coc7.combat.attacks import TreatInTurn
from takumori.games.coc7.combat.wounds import FirstAid, HoldOn
from takumori.games.coc7.game import GAME
from takumori.games.coc7.sheet.character import BODY_FLAGS
from takumori.games.coc7.sheet.second_chances import Push, SpendLuck
from takumori.systems.percentile.wounds import Hurt

AID, MEDICINE = FirstAid("pc2", "pc1", "応急手当"), FirstAid("pc2", "pc1", "医学")


def body(state):
    pc = state.get("pc1")
    return pc.hp, *(name for name in ("stunned", *BODY_FLAGS) if getattr(pc, name))


def hurt(state, damage, *faces):
    return play(state, Hurt("pc1", str(damage)), *faces)


DYING = hurt(PARTY, 12)


@pytest.mark.rule("N15")
@pytest.mark.parametrize(
    ("damage", "faces", "after", "health"),
    [
        (5, (), (7,), "well"),
        (6, (50,), (6, "major_wound"), "well"),
        (6, (51,), (6, "stunned", "major_wound"), "unconscious"),
        (12, (), (0, "major_wound", "dying"), "dying"),
        (13, (), (0, "major_wound", "dead"), "dead"),
    ],
)
def test_what_one_hit_does(damage, faces, after, health):
    state = hurt(PARTY, damage, *faces)
    assert (body(state), state.get("pc1").health, state.get("pc1").gone) == (after, health, health == "dead")


@pytest.mark.rule("N15")
def test_armour_the_setting_and_small_hits():
    assert body(hurt(with_character(PARTY, "pc1", armour=2), 7)) == (7,)
    assert hurt(replace(PARTY, settings=replace(PARTY.settings, death="at_least")), 12).get("pc1").gone
    worn = hurt(hurt(hurt(PARTY, 5), 5), 5)
    assert (body(worn), worn.get("pc1").health) == ((0,), "unconscious")
    assert hurt(worn, 6).get("pc1").health == "dying"


@pytest.mark.rule("N15")
def test_the_dying_roll_at_the_end_of_each_later_round():
    state = play(play(hurt(FIGHT, 12), NextRound()), NextRound(), 50)
    assert body(play(state, NextRound(), 51)) == (0, "major_wound", "dead")
    assert body(play(play(state, HoldOn("pc1"), 50), NextRound())) == body(DYING)
    assert play(play(DYING, StartFight(("pc1", "pc2"))), NextRound(), 51).get("pc1").gone
    assert play(DYING, HoldOn("pc1"), 51).get("pc1").gone
    assert refusal_of(HoldOn("pc1"), PARTY)


@pytest.mark.rule("N16")
def test_first_aid_steadies_and_then_medicine_saves():
    assert refusal_of(MEDICINE, DYING)
    assert refusal_of(AID, hurt(PARTY, 13))
    assert body(play(DYING, AID, 31)) == body(DYING)
    steadied = play(DYING, AID, 30)
    assert body(steadied) == (1, "major_wound", "dying", "steadied")
    assert body(play(steadied, MEDICINE, 1, 3)) == (4, "major_wound")
    assert body(hurt(steadied, 1)) == body(DYING)
    assert body(play(hurt(PARTY, 6, 99), AID, 30)) == (7, "major_wound")


@pytest.mark.rule("N16")
def test_the_steadied_stop_rolling():
    state = play(play(hurt(FIGHT, 12), NextRound()), TreatInTurn("pc2", "pc1", "応急手当"), 30)
    assert body(play(state, NextRound())) == (1, "major_wound", "dying", "steadied")


def clear(name):
    return Edit(("characters", "pc1", name), False)


@pytest.mark.rule("N15")
@pytest.mark.parametrize(
    ("commands", "after"),
    [
        ([SetResource("pc1", "hp", 3)], (3, "major_wound")),
        ([SetResource("pc1", "hp", 3), RollLine(":HP-5", "pc1")], (0, "major_wound", "dying")),
        ([RollLine(":HP+2", "pc1")], (2, "major_wound", "dying", "steadied")),
        ([RollLine(":HP+2", "pc1"), clear("dying")], (2, "major_wound")),
        ([RollLine(":HP+12", "pc1")], (12,)),
        ([clear("dying")], (0, "major_wound")),
        ([clear("major_wound")], (0,)),
        ([Hurt("pc1", "13"), RollLine(":HP+12", "pc1")], (12, "dead")),
        ([Hurt("pc1", "13"), clear("dead")], (0, "major_wound")),
    ],
)
def test_flags_follow_hp_however_it_changes(commands, after):
    state = DYING
    for command in commands:
        state = play(state, command)
    assert body(state) == after


def test_flags_are_kept_for_starting_again_and_no_copy_has_them():
    edition, well, steadied = PARTY.edition, PARTY.get("pc1"), play(DYING, AID, 30).get("pc1")
    assert edition.with_vitals(well, edition.vitals(steadied)) == steadied
    assert edition.with_vitals(steadied, edition.vitals(well)) == well == hurt(PARTY, 13).get("pc1").fresh()


@pytest.mark.parametrize(("damage", "faces"), [(6, (1,)), (12, ()), (13, ())])
def test_a_major_wound_a_fall_and_a_death_are_moments(damage, faces):
    state, events = play_logged(PARTY, Hurt("pc1", str(damage)), *faces)
    assert GAME.meanings.climax(events, state) == "fall"


@pytest.mark.rule("N8")
def test_luck_takes_back_what_a_failed_con_roll_did():
    lucky = replace(PARTY.settings, luck="spent")
    fainted = hurt(replace(PARTY, settings=lucky), 6, 55)
    dead = play(replace(DYING, settings=lucky), HoldOn("pc1"), 55)
    assert (body(fainted), body(dead)) == ((6, "stunned", "major_wound"), (0, "major_wound", "dead"))
    assert all(refusal_of(Push("pc1"), state) for state in (fainted, dead))
    assert [body(play(state, SpendLuck("pc1"))) for state in (fainted, dead)] == [
        (6, "major_wound"),
        body(DYING),
    ]
    assert hurt(fainted, 13).setbacks == ()
