"""Attacks, their answers and their odds."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from coc7.fighters import FIGHT, GUN, attack, lucky, shot, tens, waiting
from support.play import play, play_logged, with_character
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.dice.formula import formula_maximum, formula_odds
from takumori.dice.sources import TypedDice
from takumori.engine.edits import Edit
from takumori.engine.game import refusal_of
from takumori.engine.roster import RemoveCharacter, SetHidden
from takumori.engine.tracker import EndFight, GiveTurn, NextRound
from takumori.games.coc7.combat.attacks import Answer, Attack, Ready
from takumori.games.coc7.combat.landing import BuyLevel, CancelBlow, offers
from takumori.games.coc7.combat.weapons import RollWeapon
from takumori.games.coc7.game import GAME
from takumori.games.coc7.sheet.weapon import Weapon
from takumori.systems.percentile.fights import EndCombat

DODGE, FIST = Answer(), Answer("strike", "fist")
CLAW = Answer("strike", "claw")


def told(events):
    return " ".join(event.text.render("ja") for event in events)


def lost(state):
    return state.get("pc1").wounds, state.get("npc1").wounds


@pytest.mark.rule("N10")
def test_a_readied_firearm_adds_fifty_until_the_fight_ends():
    state = play(FIGHT, Ready("pc2"))
    assert [c.id for c in state.turn_order()] == ["pc2", "pc1", "npc1"]
    assert (FIGHT.fight.current, state.fight.current) == ("pc1", "pc2")
    assert not play(state, EndCombat()).get("pc2").readied
    assert refusal_of(Ready("npc1"), FIGHT)


@pytest.mark.rule("N10")
def test_readying_takes_no_turn_that_has_begun_or_was_given():
    assert play(play(FIGHT, attack(), 50), Ready("pc2")).fight.current == "pc1"
    assert play(play(FIGHT, GiveTurn("npc1")), Ready("pc2")).fight.current == "npc1"


@pytest.mark.rule("N11")
@pytest.mark.parametrize(
    ("face", "answer", "faces", "wounds"),
    [
        (50, DODGE, (30,), (0, 0)),
        (30, DODGE, (30, 2), (0, 2)),
        (50, DODGE, (31, 2), (0, 2)),
        (50, CLAW, (50, 2), (0, 2)),
        (50, CLAW, (25, 4), (4, 0)),
        (61, CLAW, (1, 3), (3, 0)),
        (61, CLAW, (51,), (0, 0)),
        (50, Answer("none"), (3,), (0, 3)),
        (61, Answer("none"), (), (0, 0)),
    ],
)
def test_the_better_level_wins_and_a_tie_goes_to_a_dodger_or_the_attacker(face, answer, faces, wounds):
    state = play(play(FIGHT, attack(), face), answer, *faces)
    assert (lost(state), state.blow, state.fight.acted) == (wounds, None, ("pc1",))


def test_a_hit_with_no_damage_formula_is_left_to_the_kp():
    weapons = tuple(replace(each, damage="") for each in FIGHT.get("pc1").weapons)
    state = play(with_character(FIGHT, "pc1", weapons=weapons), attack(), 50)
    assert "命中した。ダメージや効果はKPが決めます" in told(play_logged(state, Answer("none"))[1])


def by_the_book(face, value):
    if face == 1:
        return 4
    return 0 if face > min(value, 99) else 3 if face * 5 <= value else 2 if face * 2 <= value else 1


def every_level(value, bonus):
    throws = product(range(10), repeat=abs(bonus) + 2)
    kept = ((min if bonus > 0 else max)(t * 10 + units or 100 for t in rest) for *rest, units in throws)
    return Counter(by_the_book(face, value) for face in kept)


@pytest.mark.rule("N11", "N12")
@pytest.mark.parametrize(("first", "second"), [(0, 0), (1, -1), (-2, 2)])
@pytest.mark.parametrize(
    ("answer", "value", "lack"), [(DODGE, 30, 0), (CLAW, 50, 0), (Answer("manoeuvre", "claw"), 50, 1)]
)
def test_the_whole_opposed_chance_agrees_with_every_fall_of_the_dice(answer, value, lack, first, second):
    hits = counters = ways = 0
    for (a, n), (b, m) in product(every_level(60, first).items(), every_level(value, second - lack).items()):
        ways += n * m
        hits += n * m * (a > b or (a == b > 0 and answer.move != "dodge"))
        counters += n * m * (b > a and answer.move != "dodge")
    state = with_character(FIGHT, "npc1", own_build=-1)
    odds = attack(bonus=first).against(state, replace(answer, bonus=second))
    assert odds == (Fraction(hits, ways), Fraction(counters, ways))


@pytest.mark.rule("N11")
@pytest.mark.parametrize("face", [1, 10, 25, 50, 80])
@pytest.mark.parametrize("answer", [DODGE, FIST, Answer("none")])
def test_a_players_odds_are_what_playing_every_face_gives(face, answer):
    state = with_character(waiting(face), "pc1", own_max_hp=99)
    ends = [
        lost(GAME.apply(state, answer, TypedDice((n if answer.move != "none" else 1, 1)), silent=True)[0])
        for n in range(1, 101)
    ]
    hurt, hurting = (Fraction(sum(bool(each[side]) for each in ends), 100) for side in (0, 1))
    assert answer.prospects(GAME.view(state, "pc1")) == (hurt, hurting)


@pytest.mark.rule("N11")
def test_outnumbering_counts_answers_against_attacks_until_the_round_ends():
    def bonus_after(state, *answers):
        for answer in answers:
            state = play(play(state, attack(), 90), answer, *[90] * (answer.move != "none"))
        return state, attack().check(state).bonus

    twice = with_character(FIGHT, "npc1", attacks=2)
    assert [bonus_after(twice, *[DODGE] * n)[1] for n in (1, 2)] == [0, 1]
    assert bonus_after(FIGHT, Answer("none"))[1] == 0
    state, bonus = bonus_after(FIGHT, CLAW)
    assert (bonus, shot().check(state).bonus, attack().check(play(state, NextRound())).bonus) == (1, 0, 0)


@pytest.mark.rule("N11")
def test_a_creature_keeps_the_turn_for_all_its_attacks():
    state = play(with_character(FIGHT, "npc1", attacks=3), GiveTurn("npc1"))
    turns = []
    for _ in range(3):
        state = play(play(state, Attack("npc1", "claw", target="pc1"), 90), Answer("none"))
        turns.append(state.fight.current)
    assert turns == ["npc1", "npc1", "pc1"]


@pytest.mark.rule("N12")
@pytest.mark.parametrize(
    ("build", "faces", "words"),
    [(-1, (20,), "決まった"), (1, (20, 9), "外れた"), (2, (20, 1, 5), "決まった"), (3, (1,), "通じない")],
)
def test_a_manoeuvre_takes_a_penalty_die_for_each_point_of_build(build, faces, words):
    state, events = play_logged(
        with_character(FIGHT, "npc1", own_build=build), attack(manoeuvre=True), *faces
    )
    if state.blow:
        state, events = play_logged(state, Answer("none"))
    assert words in told(events)
    assert (lost(state), state.fight.acted) == ((0, 0), ("pc1",))


@pytest.mark.rule("N12")
def test_a_manoeuvre_in_reply_must_beat_the_attack_and_a_gun_makes_none():
    reply = Answer("manoeuvre", "fist")
    state, events = play_logged(waiting(50), reply, 30)
    assert lost(state) == (0, 0)
    assert "決まった" in told(events)
    assert lost(play(waiting(50), reply, 31, 2)) == (2, 0)
    assert refusal_of(shot(manoeuvre=True), FIGHT)
    assert refusal_of(Answer("strike", "gun"), waiting(50))


@pytest.mark.rule("N13")
@pytest.mark.parametrize(
    ("weapon", "bonus", "faces", "damage"),
    [
        ("fist", "+1D4", (), 7),
        ("fist", "-2", (), 1),
        ("fist", "-1D4", (), 2),
        ("knife", "+1D4", (3,), 11),
        ("knife", "-1", (1,), 4),
    ],
)
def test_an_extreme_success_deals_the_maximum_and_an_impale_one_roll_more(weapon, bonus, faces, damage):
    state = play(with_character(FIGHT, "pc1", own_damage_bonus=bonus), attack(weapon), 12)
    assert lost(play(state, Answer("none"), *faces)) == (0, damage)


@pytest.mark.parametrize(
    "formula", ["2D6-1D4", "1D8+(1D4)/2", "-(1D3-5)*2", "3D6KH2", "1D6*(1D3-3)", "12/(1D2*2-3)", "1D66"]
)
def test_a_formulas_maximum_is_the_highest_total_that_has_a_chance(formula):
    odds, most = formula_odds(formula), formula_maximum(formula)
    assert odds.at_least(most) > odds.at_least(most + 1) == 0


@pytest.mark.rule("N13")
def test_at_extreme_range_only_a_critical_impales():
    assert [lost(play(FIGHT, shot(reach="far"), face, 3))[1] for face in (10, 1)] == [3, 13]


@pytest.mark.rule("N13")
def test_an_investigator_who_lists_no_melee_weapon_has_bare_hands():
    state = play(with_character(FIGHT, "pc1", weapons=(GUN,)), attack("hands"), 50)
    assert lost(play(state, Answer("none"), 3)) == (0, 3)


@pytest.mark.rule("N14")
@pytest.mark.parametrize(
    ("how", "command"),
    [
        ({"reach": "close", "aimed": True}, "CC(2)<=50"),
        ({"reach": "long", "cover": True}, "CC(-1)<=50h"),
        ({"cover": True, "melee": True, "several": True}, "CC(-2)<=50h"),
        ({"cover": True, "melee": True, "several": True, "aimed": True}, "CC(-2)<=50"),
        ({"reach": "far", "cover": True, "bonus": -2}, "CC(-2)<=50c"),
    ],
)
def test_a_shots_dice_and_difficulty(how, command):
    assert shot(**how).check(FIGHT).command == command


@pytest.mark.rule("N14")
def test_a_shot_that_is_harder_than_a_critical_is_refused():
    assert refusal_of(shot(reach="far", cover=True, melee=True, bonus=-2), FIGHT)


@pytest.mark.rule("N14")
def test_several_shots_keep_the_turn_and_each_takes_a_penalty_and_a_bullet():
    state, turns = FIGHT, []
    for several in (True, False, False):
        state = play(state, shot(several=several), *tens(10, 80))
        turns.append(state.fight.current)
    assert (turns, state.get("pc1").weapons[2].ammunition) == (["pc1", "pc1", "npc1"], 3)
    assert play(FIGHT, shot(), 80).fight.current == "npc1"


@pytest.mark.rule("N14")
def test_a_jam_misses_and_lasts_until_it_is_cleared():
    keen = with_character(lucky(FIGHT), "pc1", weapons=(replace(GUN, own_chance=99, malfunction=95),))
    assert shot().check(keen).chance() == Fraction(94, 100)
    state = play(keen, shot(), 95)
    assert (lost(state), state.blow) == ((0, 0), None)
    assert refusal_of(shot(), state)
    assert refusal_of(RollWeapon("pc1", "gun"), play(state, EndCombat()))
    assert not refusal_of(shot(), play(state, Edit(("characters", "pc1", "weapons", "gun", "jammed"), False)))


@pytest.mark.rule("N8")
def test_a_blow_waits_only_for_luck_that_is_allowed_affordable_and_of_use():
    assert play(waiting(50), DODGE, 45, 2).blow is None
    assert play(lucky(waiting(50), 4), DODGE, 45, 2).blow is None
    assert play(lucky(waiting(50), 99), DODGE, 96, 2).blow is None
    assert play(lucky(waiting(1), 99), DODGE, 45).blow is None
    assert play(lucky(FIGHT, 99), shot(), 40, 2).blow is None
    state = play(lucky(waiting(50), 5), DODGE, 45)
    assert GAME.summons(GAME.view(state, "pc1"), "pc1")
    assert not GAME.summons(GAME.view(state, "pc2"), "pc2")
    bought = play(state, BuyLevel(2))
    assert (lost(bought), bought.get("pc1").luck, bought.blow) == ((0, 0), 0, None)
    assert not bought.get("pc1").skill("回避").ticked
    assert lost(play(state, BuyLevel(), 2)) == (2, 0)
    assert refusal_of(BuyLevel(3), state)
    assert refusal_of(DODGE, state)
    assert refusal_of(BuyLevel(), waiting(50))


@pytest.mark.rule("N8")
def test_an_attacker_is_offered_each_better_outcome_and_then_the_defender_has_a_say():
    state = play(play(lucky(FIGHT, 60), attack(), 65), CLAW, 40)
    assert [(each.points, each.extreme) for each in offers(state, state.blow, "pc1")] == [
        (5, False),
        (53, True),
    ]
    assert lost(play(state, BuyLevel(4))) == (0, 3)
    duel = play(play(lucky(FIGHT), attack(target="pc2"), 65), DODGE, 30)
    duel = play(duel, BuyLevel(3))
    assert duel.blow.buyer == "pc2"
    assert play(duel, BuyLevel(3)).blow is None


@pytest.mark.parametrize(
    "command", [RemoveCharacter("npc1"), RemoveCharacter("pc1"), EndFight(), EndCombat(), CancelBlow()]
)
def test_no_pause_outlives_a_fighter_or_the_fight(command):
    for paused in (waiting(50), play(lucky(waiting(50)), DODGE, 45)):
        assert play(paused, command).blow is None


def test_a_blow_outlives_its_weapon_and_the_hiding_of_its_maker():
    state = play(with_character(waiting(50), "npc1", weapons=()), SetHidden("npc1", True))
    assert GAME.view(state, "pc1").blow is None
    assert lost(play(state, DODGE, 90, 4)) == (4, 0)


def armed(**weapon):
    return with_character(FIGHT, "pc1", weapons=(Weapon(id="it", own_chance=50, **weapon),))


@pytest.mark.rule("N14")
@pytest.mark.parametrize("weapon", [{"name": "石", "skill": "投擲"}, {"name": "投擲"}])
def test_a_throw_is_dodged_and_never_fought_back(weapon):
    state = play(armed(**weapon), attack("it"), 40)
    assert [refusal_of(each, state) is None for each in (DODGE, CLAW)] == [True, False]
    shown = Tapper(state, "#/combat").text
    assert "回避" in shown
    assert "応戦" not in shown


@pytest.mark.rule("N7")
def test_no_weapons_roll_is_pushed_whatever_its_skill():
    assert not play(armed(name="石", skill="投擲"), RollWeapon("pc1", "it"), 70).setbacks


@pytest.mark.rule("N12")
def test_an_attack_that_is_marked_as_a_manoeuvre_is_made_as_one():
    tapper = Tapper(armed(name="組みつき（mnvr）"), "#/combat").faces(40)
    assert tapper.tap("next").tap("食屍鬼").state.blow.attack.move == "manoeuvre"
