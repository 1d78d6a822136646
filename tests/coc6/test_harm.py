"""Sanity, wounds and combat."""

import pytest

from support.play import play, play_logged, random_play, with_character
from support.tapper import player_html
from takumori.base.records import replace
from takumori.engine.events import PLAYERS
from takumori.engine.game import load_game
from takumori.engine.rolling import RollLine
from takumori.engine.roster import RemoveCharacter, SetHidden
from takumori.engine.tracker import StartFight, whose_turn
from takumori.games.coc6.combat.attacks import Attack, Evade, TakeBlow, TreatInTurn
from takumori.games.coc6.combat.wounds import FirstAid
from takumori.games.coc6.sheet.character import Investigator, QuickEnemy
from takumori.games.coc6.state import State
from takumori.systems.investigation.model import Session
from takumori.systems.percentile.character import Weapon
from takumori.systems.percentile.fights import EndCombat, PassTurn
from takumori.systems.percentile.sanity import ResetSanCount, SanCheck
from takumori.systems.percentile.wounds import Hurt

GUN = Weapon("銃", own_chance=60, damage="1D10", ammunition=1, malfunction=98)
# Both have HP 12, SAN 50, CON 10 and アイデア 65.
PARTY = State().enrol(
    Investigator(name="甲", dexterity=14, weapons=(GUN,)), Investigator(name="乙", dexterity=9)
)
MET = PARTY.enrol(QuickEnemy("犬", hp=20, dexterity=9, armour=2).build())


def fight():
    return play(MET, StartFight(("pc1", "pc2", "npc1")))


def shaken(loss, *faces, state=PARTY):
    return play(state, SanCheck(("pc1",), loss), *faces)


@pytest.mark.rule("I19")
def test_a_party_check_is_one_action_with_a_roll_each():
    state = play(PARTY, SanCheck(("pc1", "pc2"), "1/1d6"), 50, 51, 4)
    assert [pc.san for pc in state.pcs] == [49, 46]


@pytest.mark.rule("I19")
@pytest.mark.parametrize(("idea", "insane"), [(65, True), (66, False)])
def test_losing_five_at_once_is_madness_for_whoever_understands(idea, insane):
    assert shaken("0/1d6", 99, 5, idea).get("pc1").temporary_insanity is insane


@pytest.mark.rule("I19")
def test_a_fifth_since_the_reset_is_indefinite_insanity():
    state = shaken("4/4", 1, state=shaken("4/4", 1))
    assert not shaken("1/1", 1, state=state).get("pc1").indefinite_insanity
    assert shaken("2/2", 1, state=state).get("pc1").indefinite_insanity
    assert play(state, RollLine(":SAN-2", "pc1")).get("pc1").indefinite_insanity
    assert play(state, ResetSanCount(("pc1",))).get("pc1").loss_to_madness == 9


@pytest.mark.rule("I19")
def test_sanity_stops_at_nothing():
    assert shaken("0/1d100", 99, 80).get("pc1").san == 0


@pytest.mark.rule("I20")
def test_shock_unconsciousness_and_dying():
    def health(damage, *faces):
        return play(PARTY, Hurt("pc1", str(damage)), *faces).get("pc1").health

    assert [health(5), health(6, 50), health(6, 51), health(9, 1)] == ["well", "well", "unconscious", "well"]
    assert [health(10), health(11), health(12), health(15)] == ["unconscious"] * 2 + ["dying"] * 2


@pytest.mark.rule("I18")
def test_damage_never_heals():
    state = with_character(PARTY, "pc1", wounds=3)
    assert play(state, Hurt("pc1", "1D3-1D6"), 1, 6).get("pc1").hp == 9


@pytest.mark.rule("I20")
def test_first_aid_heals_1d3_up_to_the_maximum_and_wakes():
    state = with_character(PARTY, "pc2", wounds=2, stunned=True)
    assert play(state, FirstAid("pc1", "pc2", "応急手当"), 31) == state
    assert play(state, FirstAid("pc1", "pc2", "応急手当"), 30, 3) == PARTY
    assert FirstAid("pc1", "pc2", "医学").refusal(PARTY)
    assert FirstAid("pc2", "pc2", "医学").refusal(state)


@pytest.mark.rule("I20")
def test_the_order_is_by_dex_and_pcs_win_ties():
    assert [c.name for c in fight().turn_order()] == ["甲", "乙", "犬"]


@pytest.mark.rule("I20")
def test_a_hit_waits_for_its_answer_and_then_ends_the_turn():
    state = play(fight(), Attack("pc1", "e1", target="npc1"), 60)
    assert (whose_turn(state).id, state.get("pc1").weapons[0].ammunition) == ("pc1", 0)
    assert PassTurn().refusal(state)
    dodged, struck = play(state, Evade(), 20), play(state, Evade(), 21, 7)
    assert [(s.get("npc1").hp, s.blow, whose_turn(s).id) for s in (dodged, struck)] == [
        (20, None, "pc2"),
        (15, None, "pc2"),
    ]
    assert "弾切れ" in Attack("pc1", "e1", target="npc1").refusal(struck).ja


def test_a_special_may_impale_even_after_a_failed_dodge():
    state = play(play(fight(), Attack("pc1", "e1", target="npc1"), 12), Evade(), 90)
    assert Evade().refusal(state)
    assert play(state, TakeBlow(impales=True), 4, 5).get("npc1").hp == 13


def test_a_miss_or_a_jam_ends_the_turn_unless_more_attacks_follow():
    assert whose_turn(play(fight(), Attack("pc1", "e1", 40, "npc1"), 98)).id == "pc2"
    assert whose_turn(play(fight(), Attack("pc1", "e1", 0, "npc1", ends_turn=False), 61)).id == "pc1"
    assert (
        whose_turn(play(with_character(fight(), "pc2", wounds=1), TreatInTurn("pc1", "pc2", "医学"), 90)).id
        == "pc2"
    )


def test_a_blow_goes_with_its_target_or_its_fight():
    state = play(fight(), Attack("pc1", "e1", target="npc1"), 60)
    assert [play(state, command).blow for command in (RemoveCharacter("npc1"), EndCombat())] == [None, None]


def test_players_learn_no_number_of_an_enemy():
    def seen(enemy):
        state = play(PARTY.enrol(enemy.build()), StartFight(("pc1", "npc1")))
        state, told = play_logged(state, Attack("npc1", "e1", target="pc1"), 30)
        hurt = play_logged(state, Hurt("npc1", "3"))[1]
        return player_html(state, "#/combat"), [event.seen_by(PLAYERS) for event in (*told, *hurt)]

    assert seen(QuickEnemy("影", 30, 3, 70, 10, 0, "1D4")) == seen(
        QuickEnemy("影", 9, 5, 35, 50, 3, "3D6", "1/1D6")
    )


def test_a_fight_with_a_hidden_enemy_leaves_no_trace():
    state, told = play_logged(play(fight(), SetHidden("npc1", True)), Attack("pc1", "e1", target="npc1"), 30)
    told += play_logged(state, TakeBlow(), 4)[1]
    assert not any(event.seen_by(PLAYERS) for event in told)
    assert load_game("coc6").view(state, PLAYERS).blow is None


@pytest.mark.parametrize("seed", range(6))
def test_random_play(seed):
    def extra(state, random):
        who = random.choice(state.characters).id
        return [SanCheck((who,), "1/1D10"), Hurt(who, "1D4"), SetHidden("npc2", random.random() < 0.5)]

    def weight(command):
        return 20 if isinstance(command, Attack | Evade | TakeBlow | PassTurn) else 1

    start = replace(load_game("coc6").sample("ja")[1], session=Session())
    for before, command, after in random_play(start, seed, 150, weight=weight, extra=extra):
        for character in after.characters:
            assert 0 <= character.san <= before.get(character.id).san
            assert character.wounds >= 0
            assert character.loss_to_madness > 0
            assert character.hp <= before.get(character.id).hp or isinstance(command, FirstAid)
        if after.fight and after.fight.current:
            assert after.get(after.fight.current).standing
