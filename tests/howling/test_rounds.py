from random import Random

import pytest

from support.howling import declaring, fight, foe, item_of, pc, skill_of, table
from support.play import belongs_to, play, play_logged, random_play, with_character
from takumori.engine import tracker
from takumori.engine.character import Status
from takumori.engine.edits import Edit, Remove
from takumori.engine.roster import AddCharacter, CopyCharacter, RemoveCharacter, SetHidden, SetResource
from takumori.engine.statuses import AddStatus
from takumori.games.howling.actions import Equip, GoFirst, Improvise, Move, Wait, Withdraw
from takumori.games.howling.attacks import Attack
from takumori.games.howling.belongings import Bond, Gear, Item, Skill
from takumori.games.howling.game import GAME
from takumori.games.howling.health import Hurt
from takumori.games.howling.responses import responders
from takumori.games.howling.rounds import Declare, EndBattle, Proceed, StartBattle
from takumori.games.howling.scenes import Check, NextScene
from takumori.games.howling.skills import Use
from takumori.games.howling.timing import WINDOWS, deciders

rule = pytest.mark.rule


def turns(state, count):
    order = []
    for _ in range(count):
        order.append(state.fight.current)
        state = play(state, Proceed())
    return order


def places(state):
    return [hero.place for hero in state.characters]


@rule("H1")
@pytest.mark.parametrize(("needs", "success"), [("exceed", False), ("reach", True)])
def test_a_check_counts_fours_and_over_against_the_difficulty(needs, success):
    state, check = table(pc(sense=4), difficulty=needs), Check("pc1", "sense", difficulty=2)
    roll = play_logged(state, check, 3, 4, 6, 1)[1][0].roll
    assert (roll.total, roll.success) == (2, success)
    assert play_logged(state, Check("pc1", "sense", modifier=-9))[1][0].roll.total == 0


@rule("H2")
def test_a_bond_adds_its_level_outside_combat_and_is_not_used_up():
    hero, check = pc(bonds=(Bond("b", "B", 2),)), Check("pc1", "body", "b")
    state = table(hero)
    assert play(state, check, 1, 2, 3, 4) == state
    assert check.refusal(fight(hero, foe()))


@rule("H3")
def test_resonance_never_reaches_zero_and_only_a_rest_restores_it():
    skills = (Skill("S", id="s", target="self", cost=4),)
    state = table(pc(intellect=3, charm=2, bonds=(Bond("a", level=2), Bond("b")), skills=skills))
    use = Use("pc1", "s", ("pc1",))
    state = play(play(state, use), Hurt("pc1", 3))
    assert (state.get("pc1").resonance, state.get("pc1").max_resonance) == (4, 8)
    assert use.refusal(state)
    assert play(state, NextScene()).get("pc1").resonance == 4
    rested = play(state, NextScene(rest=True)).get("pc1")
    assert (rested.resonance, rested.hp) == (8, 17)


@rule("H4")
def test_a_fight_is_a_scene_and_pcs_keep_their_state_after_it():
    state = play(fight(pc(), foe()), AddStatus("pc1", Status("dazed")))
    assert (state.scene.number, state.scene.kind) == (2, "combat")
    assert NextScene().refusal(state)
    state = play(play(state, Hurt("pc1", 5)), EndBattle())
    hero = state.get("pc1")
    assert (state.scene.number, hero.hp, hero.statuses, hero.place) == (3, 15, (), "")


@rule("H5")
def test_places_are_declared_from_the_lowest_initiative():
    state = declaring(pc(10), pc(3), foe(5))
    assert Declare("pc1", "rear").refusal(state)
    for who, line in (("pc2", "rear"), ("npc1", "front"), ("pc1", "front")):
        assert state.fight.process == "formation"
        state = play(state, Declare(who, line))
    assert (places(state), state.fight.current) == (["front", "rear", "front"], "pc1")


@rule("H6")
def test_close_range_reaches_the_shared_front_or_ones_own_rear():
    archer = pc(
        usual_line="rear", gear=(Gear("bow", kind="shooting"),), items=(Item(id="kit", range="near"),)
    )
    state = fight(archer, pc(9), pc(8, usual_line="rear"), foe(), foe(usual_line="rear"))
    assert [bool(Attack("pc1", (who,)).refusal(state)) for who in ("npc1", "npc2")] == [True, True]
    assert [bool(Attack("pc1", (who,), "bow").refusal(state)) for who in ("npc1", "npc2")] == [False, False]
    assert [bool(Use("pc1", "kit", (who,)).refusal(state)) for who in ("pc2", "pc3")] == [True, False]
    state = play(state, Move("pc1", "minor"))
    assert [bool(Attack("pc1", (who,)).refusal(state)) for who in ("npc1", "npc2")] == [False, True]


@rule("H7")
def test_a_side_with_no_front_advances_after_declarations_a_move_or_a_fall():
    assert places(fight(pc(usual_line="rear"), foe(usual_line="rear"))) == ["front", "front"]
    state = fight(pc(), pc(9, usual_line="rear"), foe(), foe(usual_line="rear"))
    assert places(play(state, Move("pc1", "minor"))) == ["front", "front", "front", "rear"]
    assert places(play(state, Hurt("npc1", 20))) == ["front", "rear", "front", "front"]


@rule("H8")
@rule("H9")
def test_rounds_follow_each_other_with_no_stop_where_nobody_has_a_skill():
    state = fight(pc(), foe())
    assert turns(state, 5) == ["pc1", "npc1", "pc1", "npc1", "pc1"]
    state = play(play(state, Proceed()), Proceed())
    assert (state.fight.round, state.fight.acted) == (2, ())


@rule("H8")
@rule("H10")
def test_each_timing_stops_for_one_skill_each_in_order():
    skills = tuple(Skill(each, id=each, timing=each, target="self") for each in WINDOWS)
    state = fight(pc(skills=skills), foe(skills=skills))
    mine, theirs = Use("pc1", "setup", ("pc1",)), Use("npc1", "setup", ("npc1",))
    assert mine.refusal(play(state, mine))
    assert theirs.refusal(play(state, mine)) is None
    assert play(state, theirs).fight.process == "initiative"
    stops = []
    for _ in range(8):
        stops.append(state.fight.process)
        state = play(state, Proceed())
    assert stops == ["setup", "initiative", "main", "initiative", "main", "initiative", "cleanup", "setup"]


@rule("H10")
def test_a_skill_that_cannot_be_paid_for_is_no_stop():
    assert fight(pc(skills=(Skill(id="s", timing="setup", cost=6),)), foe()).fight.process == "main"


@rule("H11")
def test_pcs_win_ties_and_tied_pcs_choose():
    state = fight(foe(7), pc(7), pc(7), foe(9, gear=(Gear("g", kind="worn", initiative=-3),)))
    assert turns(state, 4) == ["pc1", "pc2", "npc1", "npc2"]
    assert turns(play(state, GoFirst("pc2")), 3) == ["pc2", "pc1", "npc1"]
    assert GoFirst("npc1").refusal(state)
    assert GoFirst("pc2").refusal(play(state, Improvise("pc1", "minor")))


@rule("H12")
def test_waiting_needs_someone_slower_and_the_turn_comes_back():
    state = fight(pc(10), pc(8), foe(5))
    assert turns(play(state, Wait("pc1")), 3) == ["pc2", "pc1", "npc1"]
    both = play(play(state, Wait("pc1")), Wait("pc2"))
    assert Wait("npc1").refusal(both)
    assert turns(both, 3) == ["npc1", "pc1", "pc2"]
    assert Wait("pc1").refusal(play(both, Proceed())) is None
    assert Wait("pc2").refusal(play(play(both, Proceed()), Proceed()))
    assert Wait("pc1").refusal(fight(pc(5), foe(5)))
    assert Wait("pc1").refusal(play(state, Improvise("pc1", "minor")))


@rule("H13")
def test_one_minor_then_one_major_ends_the_turn():
    gear = (Gear("a"), Gear("b", equipped=False), Gear("c", kind="worn", equipped=False))
    state = fight(pc(gear=gear), foe())
    assert Equip("pc1", "minor", ("b", "c")).refusal(state)
    assert Move("npc1", "minor").refusal(state)
    state = play(state, Equip("pc1", "minor", ("a", "b")))
    assert Move("pc1", "minor").refusal(state)
    state = play(state, Equip("pc1", "major", ("a", "c")))
    assert [piece.equipped for piece in state.get("pc1").gear] == [True, True, True]
    assert (state.fight.acted, state.fight.current) == (("pc1",), "npc1")


@rule("H13")
def test_an_item_is_used_up_and_heals_no_further_than_the_maximum():
    drink = Use("pc1", "i", ("pc1",))
    state = fight(pc(wounds=3, items=(item_of("I", id="i", timing="minor", healing="1D6"),)), foe())
    state = play(state, drink, 6)
    assert state.get("pc1").hp == 20
    assert drink.refusal(play(play(state, Proceed()), Proceed()))


@pytest.mark.parametrize(("lasts", "left"), [("turn", [0, 0, 0]), ("round", [1, 0, 0]), ("scene", [1, 1, 0])])
def test_a_boost_lasts_as_long_as_it_says(lasts, left):
    state = fight(pc(skills=(skill_of("S", id="s", timing="minor", dice=2, lasts=lasts),)), foe())
    state = play(state, Use("pc1", "s", ("pc1",)))
    assert sum(part.amount for part in Attack("pc1", ("npc1",)).strike(state).pool) == 4
    for command, count in zip((Proceed(), Proceed(), EndBattle()), left, strict=True):
        state = play(state, command)
        assert len(state.get("pc1").boosts) == count


@rule("H18")
def test_the_fight_ends_when_one_side_has_nobody_able_and_willing():
    state = fight(pc(), foe(), foe())
    assert play(state, Withdraw("pc1")).outcome == "lost"
    state = play(state, Hurt("npc1", 20))
    assert state.fight
    state = play(play(state, Proceed()), Withdraw("npc2"))
    assert (state.fight, state.outcome) == (None, "won")
    assert StartBattle(("pc1", "npc1")).refusal(state)


def test_changing_the_line_up_in_mid_round_skips_and_repeats_nobody():
    state = play(fight(pc(10), pc(8), foe(5), foe(4)), Proceed())
    state = play(state, AddCharacter(foe(20, name="Late")))
    state = play(state, Edit(("characters", "pc1", "base_initiative"), 1))
    state = play(state, RemoveCharacter("npc1"))
    assert turns(state, 5) == ["pc2", "npc3", "npc2", "npc3", "pc2"]
    assert turns(play(state, RemoveCharacter("pc2")), 2) == ["npc3", "npc2"]


@pytest.mark.parametrize("who", ["pc1", "pc2"])
@pytest.mark.parametrize(("field", "slip", "right"), [("wounds", 20, 0), ("dead", True, False)])
def test_a_fall_by_a_slip_of_the_hand_costs_no_turn(who, field, slip, right):
    state = fight(pc(10), pc(8), pc(6), foe())
    for value in (slip, right):
        state = play(state, Edit(("characters", who, field), value))
    assert sorted(turns(state, 4)) == ["npc1", "pc1", "pc2", "pc3"]


def meddling(state, random):
    hero = random.choice(state.characters)
    yield from (Hurt(hero.id, 6), SetResource(hero.id, "hp", random.choice((0, 9))), NextScene(rest=True))
    yield Edit(("characters", hero.id, "base_initiative"), random.randint(5, 9))
    if not hero.is_pc:
        yield SetHidden(hero.id, not hero.hidden)
        yield CopyCharacter(hero.id) if len(state.characters) < 8 else RemoveCharacter(hero.id)
    if hero.skills and random.random() < 0.1:
        yield Remove(("characters", hero.id, "skills", 0))


def rich_sample(seed):
    state, random = GAME.sample("ja")[1], Random(seed)
    for hero in state.characters:
        timing = random.choice((*WINDOWS, "damage", "damage", "reaction", "passive", "other"))
        attack, target = random.choice(("none", "weapon", "magic")), random.choice(("one", "self", "all"))
        numbers = {"dice": 1, "dodge": 1, "damage": "1D6", "defence": 2, "healing": "1"}
        extra = skill_of("X", id="x", timing=timing, attack=attack, target=target, cost=1, **numbers)
        state = with_character(state, hero.id, skills=(*hero.skills, extra))
    return state


@pytest.mark.parametrize("seed", range(6))
def test_random_play_breaks_no_invariant(seed):
    def weight(command):
        return {Attack: 8, Proceed: 8, StartBattle: 30, EndBattle: 0.1, Withdraw: 0.3}.get(
            type(command), 0.15 if belongs_to(command, tracker.FEATURE) else 2
        )

    attacks = 0
    for before, command, state in random_play(rich_sample(seed), seed, 300, weight=weight, extra=meddling):
        attacks += isinstance(command, Attack)
        for hero in state.characters:
            assert 0 <= hero.hp <= hero.max_hp
            assert hero.resonance > 0
        if not (now := state.fight):
            assert (state.clash, state.passed, state.turn.taken) == (None, (), "")
            continue
        able = tracker.able(state)
        assert not any(state.get(who).dead for who in now.fighters)
        if not isinstance(command, SetResource | Edit | Remove | tracker.Join):
            fallen = [c.id for c in state.turn_order() if not c.standing and before.get(c.id).standing]
            assert set(fallen) <= set(now.acted)
        if state.clash:
            assert responders(state) or state.clash.held
        elif now.process != "formation":
            assert {hero.is_enemy for hero in able if hero.place == "front"} == {False, True}
            assert all(hero.place for hero in able)
            assert deciders(state) or (now.current in {hero.id for hero in able} - set(now.acted))
        by_hand = isinstance(command, tracker.GiveTurn | tracker.SetActed)
        if before.fight and before.fight.round == now.round and not by_hand:
            assert set(before.fight.acted) <= set(now.acted)
    assert attacks > 5
