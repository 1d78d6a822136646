from random import Random

import pytest

from support.play import reloaded
from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.dice.sources import TypedDice
from takumori.engine import tracker
from takumori.engine.character import Status
from takumori.engine.edits import Edit, Insert, Remove, Reorder
from takumori.engine.events import PLAYERS
from takumori.engine.roster import (
    AddCharacter,
    CopyCharacter,
    KeepEnemy,
    RemoveCharacter,
    SetHidden,
    SetResource,
)
from takumori.engine.statuses import AddStatus
from takumori.engine.tracker import EndFight, EndTurn, NextRound, StartFight, whose_turn


@pytest.fixture
def do(toy):
    def run(state, *commands):
        for command in commands:
            state, _ = toy.apply(state, command, TypedDice(()))
        return state

    return run


@pytest.fixture
def fight(party, do):
    return do(party, StartFight(("pc1", "pc2", "npc1")))


def names(characters):
    return [character.name for character in characters]


def test_the_fastest_goes_first_and_a_pc_wins_a_tie(fight):
    assert names(fight.turn_order()) == ["Aoi", "Ghoul", "Ben"]


def test_a_faster_newcomer_waits_for_the_turn_in_progress(fight, do, toy):
    state = do(fight, AddCharacter(toy.character(name="Bat", speed=9, side="enemy")))
    assert names(tracker.ready(state)) == ["Aoi", "Bat", "Ghoul", "Ben"]


def test_leaving_and_joining_again_gives_no_second_turn(fight, do):
    state = do(fight, EndTurn(), tracker.Leave("pc1"), tracker.Join("pc1"))
    assert names(tracker.ready(state)) == ["Ghoul", "Ben"]


@pytest.mark.parametrize("seed", range(30))
def test_changing_the_line_up_never_skips_or_repeats_a_turn(fight, do, toy, seed):
    random, state, turns = Random(seed), fight, []
    while actor := whose_turn(state):
        turns.append(actor.id)
        state = do(state, EndTurn())
        someone = random.choice(state.characters).id
        change = random.choice(
            [
                Edit(("characters", someone, "speed"), random.randrange(10)),
                tracker.MoveInOrder(someone, random.choice((-1, 1))),
                CopyCharacter(someone) if len(turns) < 6 else EndTurn,
                RemoveCharacter(someone) if len(state.characters) > 1 else EndTurn,
            ]
        )
        if change is not EndTurn and change.refusal(state) is None:
            state = reloaded(do(state, change))
    assert len(turns) == len(set(turns))
    assert set(state.fight.fighters) <= set(turns)


def test_statuses_expire_by_round_and_by_scene(fight, do):
    statuses = (Status("slow", "rounds", 2), Status("wet", "scene"), Status("cursed", "lasting"))
    state = do(fight, *(AddStatus("pc1", status) for status in statuses), NextRound())
    assert names(state.get("pc1").statuses) == ["slow", "wet", "cursed"]
    state = do(state, NextRound())
    assert names(state.get("pc1").statuses) == ["wet", "cursed"]
    assert names(do(state, EndFight()).get("pc1").statuses) == ["cursed"]


def test_copies_are_lettered(party, do):
    state = do(party, CopyCharacter("npc1"), CopyCharacter("npc2"), KeepEnemy("npc3"))
    assert names(state.characters[2:]) == ["Ghoul A", "Ghoul B", "Ghoul C"]
    assert names(do(state, AddCharacter(state.enemy_list[0], 2)).characters[5:]) == ["Ghoul D", "Ghoul E"]


def test_a_resource_stays_within_its_limits(party, do):
    assert do(party, SetResource("pc1", "hp", -5)).get("pc1").hp == 0
    with pytest.raises(Error):
        do(party, SetResource("pc1", "hp", 11))


def test_an_edit_is_held_to_its_fields_spec(party, do):
    with pytest.raises(Error, match="0から999"):
        do(party, Edit(("characters", "pc1", "speed"), -1))


def test_list_edits_give_new_ids_and_keep_order(party, do):
    path = ("characters", "pc1", "trinkets")
    bell = party.get("pc1").trinkets[0]
    state = do(party, Insert(path, replace(bell, name="Key")), Reorder((*path, 1), -1))
    assert [(each.id, each.name) for each in state.get("pc1").trinkets] == [
        ("trinket2", "Key"),
        ("trinket1", "Bell"),
    ]
    assert names(do(state, Remove((*path, "trinket2"))).get("pc1").trinkets) == ["Bell"]


def test_a_hidden_enemy_leaves_no_trace_in_the_players_state(fight, do, toy):
    lurking = do(fight, AddCharacter(toy.character(name="Lurker", speed=4, side="enemy", hidden=True)))
    assert toy.view(lurking, PLAYERS) == toy.view(fight, PLAYERS)
    assert "Lurker" in names(toy.view(do(lurking, SetHidden("npc2", False)), PLAYERS).turn_order())


def test_players_see_an_enemys_place_in_the_order_but_not_its_numbers(fight, do, toy):
    hurt = do(fight, SetResource("npc1", "hp", 3), Edit(("characters", "npc1", "speed"), 4))
    assert toy.view(hurt, PLAYERS) == toy.view(fight, PLAYERS)
