import pytest

from cthulhufica.sessions import flat_asset
from support.play import belongs_to, play, random_play, with_character
from takumori.base.records import replace
from takumori.engine.character import Status
from takumori.engine.edits import Remove
from takumori.engine.roster import RemoveCharacter, SetHidden
from takumori.engine.tracker import GiveTurn
from takumori.games.cthulhufica.combat.actions import Act, RollCheck
from takumori.games.cthulhufica.combat.battle import EndBattle, FinishOff, Proceed, StartBattle
from takumori.games.cthulhufica.combat.reactions import (
    DODGE,
    RESIST,
    Cover,
    React,
    RollDamage,
    TakeIt,
    usual_reactions,
)
from takumori.games.cthulhufica.game import GAME
from takumori.games.cthulhufica.session.features import FEATURES as SESSION
from takumori.games.cthulhufica.settings import Settings
from takumori.games.cthulhufica.sheet.assets import Asset, Combo
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.combos import reckon
from takumori.games.cthulhufica.state import State

ATTACK = Combo(attack=True)


def fight(*assets, **settings):
    """At pc1's turn. Everyone rolls one die, and has 23 HP."""
    state = State(settings=Settings(**settings)).enrol(
        Burster(own_initiative=9, damage="達成値+1D10", assets=assets),
        Burster(own_initiative=1, guard=5),
        Burster(side="enemy", burster=False, own_initiative=5, armour=2, guard=3, damage="10"),
    )
    return play(play(state, StartBattle(("pc1", "pc2", "npc1"))), Proceed())


def attacked(**settings):
    return play(fight(**settings), Act("pc1", ATTACK, ("npc1",)), 6)


def test_a_round_has_four_processes_in_order_of_initiative():
    state, seen = fight(Asset("quick", timing="initiative")), []
    for _ in range(8):
        seen.append(state.fight.current or state.fight.process)
        state = play(state, Proceed())
    assert seen == ["initiative", "pc1", "initiative", "npc1", "initiative", "pc2", "cleanup", "setup"]
    assert state.fight.round == 2


@pytest.mark.rule("C7")
@pytest.mark.parametrize(
    ("tie", "face", "hit"),
    [("actor", 6, True), ("actor", 7, False), ("reactor", 6, False), ("reactor", 5, True)],
)
def test_a_reaction_cancels_the_action_by_beating_it(tie, face, hit):
    state = play(attacked(tie=tie), React("npc1", "dodge", DODGE), face)
    assert (state.clash is not None, state.fight.current) == (hit, "pc1" if hit else "npc1")


@pytest.mark.rule("C7")
def test_a_reaction_rolls_even_with_no_check_and_its_effects_prevail():
    state = fight(flat_asset("curse", status="mark", status_dice=-3))
    ward = flat_asset("ward", timing="reaction", has_check=False, status="mark", status_dice=1)
    state = play(
        with_character(state, "npc1", assets=(ward,)), Act("pc1", Combo(assets=("curse",)), ("npc1",)), 6
    )
    state = play(state, React("npc1", "resist", replace(RESIST, assets=("ward",))), 2)
    assert [status.modifier for status in state.get("npc1").statuses] == [1]


@pytest.mark.rule("C7")
def test_dodge_guard_counter_and_cover_answer_only_attacks():
    answers = [
        *(React("npc1", answer, DODGE) for answer in ("dodge", "guard", "counter")),
        Cover("npc1", "pc2"),
    ]
    talk = play(fight(), Act("pc1", Combo(skill="negotiation"), ("npc1",)), 6)
    assert all(answer.refusal(talk) and not answer.refusal(attacked()) for answer in answers)


@pytest.mark.rule("C6")
def test_an_automatic_hit_cannot_be_dodged():
    state = play(
        fight(Asset("sure", has_check=False, attack=True)), Act("pc1", Combo(assets=("sure",)), ("npc1",))
    )
    assert React("npc1", "dodge", DODGE).refusal(state)
    assert play(play(state, TakeIt("npc1")), RollDamage(), 7).get("npc1").wounds == 5


@pytest.mark.parametrize(
    ("answer", "wounds"),
    [
        (TakeIt("npc1"), [0, 0, 8]),
        (React("npc1", "guard", DODGE), [0, 0, 5]),
        (Cover("npc1", "pc2"), [0, 5, 0]),
    ],
)
def test_damage_reads_the_total_and_is_reduced(answer, wounds):
    state = play(play(attacked(), answer), RollDamage(), 4)
    assert [character.wounds for character in state.characters] == wounds
    assert (state.clash, state.fight.current) == (None, "npc1")


def test_a_counter_that_wins_strikes_back():
    state = play(play(attacked(), React("npc1", "counter", Combo(timing="reaction")), 9), RollDamage())
    assert [character.wounds for character in state.characters] == [10, 0, 0]


def test_each_timing_is_used_once_and_in_its_turn():
    state, minor = (
        fight(Asset("step", timing="minor", has_check=False)),
        Combo(timing="minor", assets=("step",)),
    )
    assert Act("pc2", ATTACK, ("npc1",)).refusal(state)
    assert Act("pc2", ATTACK, ("npc1",)).refusal(play(state, GiveTurn("pc2"))) is None
    state = play(state, Act("pc1", minor))
    assert Act("pc1", minor).refusal(state)
    assert Act("pc1", ATTACK, ("npc1",)).refusal(state) is None


@pytest.mark.parametrize("who", ["pc1", "npc1"])
def test_deleting_either_side_drops_the_attack(who):
    assert play(attacked(), RemoveCharacter(who)).clash is None


@pytest.mark.rule("C15")
def test_bursters_recover_after_a_fight_unless_finished_off():
    state = fight(flat_asset("a", uses=1, used=1), flat_asset("b", uses=1, used=1, per="session"))
    for who in ("pc1", "pc2", "npc1"):
        state = with_character(state, who, wounds=99, statuses=(Status("poison", "lasting"),))
    state = play(play(state, FinishOff("pc2")), EndBattle())
    assert [(c.hp, len(c.statuses)) for c in state.characters] == [(1, 0), (0, 1), (0, 1)]
    assert [asset.used for asset in state.get("pc1").assets] == [0, 1]


def meddling(state, random):
    character = random.choice(state.characters)
    yield StartBattle(tuple(c.id for c in state.characters))
    yield SetHidden(character.id, not character.hidden)
    if character.assets and random.random() < 0.1:
        yield Remove(("characters", character.id, "assets", 0))
    if len(state.characters) > 3 and random.random() < 0.1:
        yield RemoveCharacter(character.id)


@pytest.mark.parametrize("seed", range(4))
def test_random_fights_hold_together(seed):
    weights = {Act: 10, React: 20, RollDamage: 50, Proceed: 10, StartBattle: 50, EndBattle: 0.3}
    start, played = State().enrol(*GAME.sample("ja")[1].characters), set()

    def weight(command):
        return 0 if belongs_to(command, *SESSION) else weights.get(type(command), 0.3)

    for before, command, state in random_play(start, seed, 120, weight=weight, extra=meddling):
        played.add(type(command))
        for character in state.characters:
            assert 0 <= character.hp <= character.max_hp
            assert character.collapse >= before.get(character.id).collapse
            assert all(asset.used <= (asset.most_uses or 0) for asset in character.assets)
        assert len(set(state.spent)) == len(state.spent)
        if state.clash:
            assert state.clash.waiting or all(blow.hits for blow in state.clash.blows)
        elif state.fight:
            assert Proceed().refusal(state) is None
    assert {Act, React, RollDamage, Proceed} <= played


@pytest.mark.parametrize(("attack", "answer", "skill"), [(True, "dodge", "dodge"), (False, "resist", "will")])
def test_a_reaction_asset_that_names_no_skill_joins_the_usual_reaction(attack, answer, skill):
    state = with_character(fight(), "npc1", assets=(flat_asset("ward", timing="reaction", dice="2"),))
    first = next(usual_reactions(play(state, Act("pc1", Combo(attack=attack), ("npc1",)), 6), "npc1"))
    assert (first.answer, first.combo.skill, first.combo.assets) == (answer, skill, ("ward",))


@pytest.mark.parametrize(("face", "poisoned"), [(9, ["pc1"]), (2, [])])
def test_a_counters_bad_status_goes_to_the_attacker_if_it_wins(face, poisoned):
    fang = flat_asset("fang", timing="reaction", attack=True, status="毒", status_dice=-1)
    counter = React("npc1", "counter", Combo(timing="reaction", assets=("fang",)))
    state = play(with_character(attacked(), "npc1", assets=(fang,)), counter, face)
    assert [c.id for c in state.characters if c.statuses] == poisoned


def test_an_attack_keeps_the_status_that_adds_dice_and_gives_the_bad_one():
    assets = flat_asset("a", attack=True, status="毒"), flat_asset("b", status="高揚", status_dice=1)
    state = play(play(fight(*assets), Act("pc1", Combo(assets=("a", "b")), ("npc1",)), 6), TakeIt("npc1"))
    assert [[s.name for s in c.statuses] for c in state.characters] == [["高揚"], [], ["毒"]]


@pytest.mark.rule("C6")
@pytest.mark.parametrize("skills", [("body",), ()])
def test_a_minors_numbers_go_to_the_major_that_follows(skills):
    brace = flat_asset("brace", timing="minor", skills=skills, dice="LV+2")
    state = play(fight(brace), Act("pc1", Combo(timing="minor", assets=("brace",))))
    assert reckon(state.get("pc1"), DODGE, state.settings).check.dice == 1
    assert not play(state, EndBattle()).get("pc1").readied
    state = play(state, Act("pc1", ATTACK, ("npc1",)), 1, 2, 3, 4)
    assert state.clash.total == 4
    assert not play(play(state, TakeIt("npc1")), RollDamage(), 1).get("pc1").readied


def test_a_setups_numbers_go_to_its_target_for_the_round():
    cheer = flat_asset("cheer", timing="setup", modifier="2")
    state = play(play(fight(cheer), EndBattle()), StartBattle(("pc1", "pc2")))
    state = play(state, Act("pc1", Combo(timing="setup", assets=("cheer",)), ("pc2",)))
    state = play(state, RollCheck("pc2", ATTACK), 5)
    assert [reckon(pc, DODGE, state.settings).check.modifier for pc in state.pcs] == [0, 2]
