"""Pre-play, parts, cycles, and what holds in every scene."""

import pytest

from cthulhufica.sessions import (
    begun,
    collapses,
    in_scene,
    ones,
    opened,
    progress,
    questing,
    sample,
    with_scenario,
)
from support.play import play, play_logged, with_character
from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.engine.character import Status
from takumori.engine.edits import Edit
from takumori.engine.roster import RemoveCharacter
from takumori.games.cthulhufica.combat.actions import RollCollapse
from takumori.games.cthulhufica.combat.battle import EndBattle
from takumori.games.cthulhufica.game import GAME
from takumori.games.cthulhufica.session import flow
from takumori.games.cthulhufica.session.board import (
    knows,
    offered,
    open_quests,
    party,
    seating,
    with_progress,
)
from takumori.games.cthulhufica.session.drama import HandOver
from takumori.games.cthulhufica.session.fights import StartSceneFight
from takumori.games.cthulhufica.session.knowledge import Grant
from takumori.games.cthulhufica.session.model import Session
from takumori.games.cthulhufica.session.preplay import Deal, MoveUp, Refund, SpendExperience, Stock
from takumori.games.cthulhufica.session.scenario import Npc
from takumori.games.cthulhufica.session.scenes import (
    SETTINGS,
    Boost,
    BringBack,
    EndScene,
    LeaveGame,
    Link,
    RapidBreak,
    SetPresent,
    SetSetting,
)
from takumori.games.cthulhufica.sheet.character import Item, Linkage, QuickEnemy
from takumori.games.cthulhufica.state import State


def refused(state, command, reason):
    with pytest.raises(Error, match=reason):
        play(state, command)


def lead_and_end(state):
    return play(play(state, flow.LeadScene(offered(state).id)), EndScene())


@pytest.mark.rule("C8")
def test_handouts_are_dealt_in_order_and_can_be_swapped():
    state = play(play(sample(), Deal("pc1", "detective")), MoveUp("pc2"))
    assert [(s.who, s.handout) for s in seating(state)] == [
        ("pc2", "student"),
        ("pc1", "detective"),
        ("pc3", "brother"),
    ]
    refused(begun(state), Deal("pc1", "brother"), "プリプレイ")


@pytest.mark.rule("C8")
def test_a_discarded_item_pays_for_another_and_experience_is_recorded():
    rope = Item(name="縄", stock_cost=4)
    refused(sample(), Stock("pc1", rope), "3点足りません")
    refused(sample(), SpendExperience("pc1", 5), "4点")
    pc = play(play(play(sample(), Refund("pc1", "bike")), Stock("pc1", rope)), SpendExperience("pc1", 4)).get(
        "pc1"
    )
    assert ([item.name for item in pc.items], pc.stock_points, pc.experience_spent) == (
        ["バール", "縄"],
        0,
        130,
    )


@pytest.mark.rule("C9")
def test_each_pc_starts_with_four_linkages_and_the_last_points_to_the_first():
    old = (Linkage("前回の相棒", "pc"), Linkage("海", "c", broken=True), Linkage("誰か"))
    state = begun(with_character(sample(), "pc3", linkages=old))
    assert state.get("pc3").linkages == (
        Linkage("海", "c"),
        Linkage("誰か", "personal"),
        Linkage("時任ハル", "scenario"),
        Linkage("灰谷 朔", "pc"),
    )
    assert [pc.linkages[3].name for pc in state.pcs] == ["水無瀬 澪", "鴉羽 透", "灰谷 朔"]


@pytest.mark.rule("C9")
def test_linkages_are_gained_and_rewritten_in_a_scene_unless_broken():
    state = play(play(in_scene(), Link("pc2", "看護師")), Link("pc2", "朔", "信頼", "e4"))
    assert [each.name for each in state.get("pc2").linkages[3:]] == ["朔", "看護師"]
    refused(state, Link("pc1", "看護師"), "登場していません")
    refused(
        play(state, Edit(("characters", "pc2", "linkages", 0, "broken"), True)),
        Link("pc2", "x", "", "e1"),
        "ブレイク",
    )


@pytest.mark.rule("C13", "C14")
def test_the_opening_is_a_cycle_of_its_own_with_a_free_secret_and_no_quests():
    state = play(sample(), flow.Begin(), 1, 2, 3, 4, 5, 6)
    assert (collapses(state), progress(state).cycle) == ([37, 45, 42], 0)
    refused(state, flow.LeadScene("pc1"), "オープニング")
    state = play(state, flow.PlayOpening("pc2"))
    assert (progress(state).holders("opening:student"), open_quests(state)) == (("pc2",), [])
    refused(play(state, EndScene()), flow.NextCycle(), "まだシーンを")
    state = play(opened(), flow.NextCycle(), 10, 10, 1, 1, 2, 3)
    assert collapses(state) == [56, 42, 38]
    assert [quest.id for quest in open_quests(state)] == ["sleepers", "belfry", "foundry"]


@pytest.mark.rule("C12")
def test_the_right_goes_by_initiative_then_number_and_a_pass_keeps_it():
    assert offered(questing(with_character(sample(), "pc1", own_initiative=10))).id == "pc1"
    state = questing()
    refused(state, flow.LeadScene("pc1"), "水無瀬にあります")
    state = play(state, flow.Pass("pc2"))
    assert offered(state).id == "pc3"
    state = lead_and_end(state)
    assert offered(state).id == "pc2"
    refused(state, flow.LeadScene("pc3"), "もう行いました")


@pytest.mark.rule("C12")
def test_when_all_pass_the_highest_must_lead():
    state = questing()
    for who in ("pc2", "pc3", "pc1"):
        state = play(state, flow.Pass(who))
    refused(state, flow.Pass("pc2"), "回せるPC")
    assert progress(play(state, flow.LeadScene("pc2", kind="action", label="儀式"))).scene.label == "儀式"


@pytest.mark.rule("C11", "C12")
def test_after_the_last_cycle_come_the_climax_the_backtrack_and_the_ending():
    state = lead_and_end(lead_and_end(lead_and_end(questing(with_scenario(sample(), cycles=1)))))
    refused(state, flow.NextCycle(), "サイクルリミット")
    assert flow.StartClimax() in GAME.legal(state)
    state = play(play(state, flow.StartClimax()), StartSceneFight())
    assert (state.fight.fighters, state.get("npc3").hidden) == (("pc1", "pc2", "pc3", "npc3"), False)
    refused(state, EndScene(), "戦闘")
    state = with_character(with_character(play(state, EndBattle()), "pc1", collapse=110), "pc2", collapse=110)
    state = play(play(state, flow.Backtrack("pc1", "2D"), 4, 6), flow.Backtrack("pc2", "9"))
    state = play(play(state, flow.StartEnding()), flow.Finish())
    assert (collapses(state), progress(state).lost, progress(state).stage) == (
        [100, 101, 35],
        ("pc2",),
        "over",
    )
    assert collapses(play(state, flow.Restart())) == collapses(sample())


@pytest.mark.rule("C11")
def test_an_npc_with_no_sheet_gets_one_for_its_fight():
    npcs = (Npc("hounds", "硝子の猟犬", foes=(QuickEnemy(initiative=7),)),)
    state = questing(
        State(session=Session(replace(sample().session.scenario, npcs=npcs))).enrol(*sample().pcs)
    )
    state = play(play(state, flow.Ambush("npc:hounds", "pc1")), StartSceneFight())
    assert [c.name for c in state.turn_order()] == ["硝子の猟犬", "灰谷 朔"]


@pytest.mark.rule("C15")
def test_bursters_recover_when_a_scene_ends():
    hurt = {"wounds": 99, "statuses": (Status("毒", "lasting"),)}
    state = play(with_character(with_character(in_scene(), "pc1", **hurt), "npc1", **hurt), EndScene())
    assert [(c.hp, len(c.statuses), c.dead) for c in map(state.get, ("pc1", "npc1"))] == [
        (1, 0, False),
        (0, 1, False),
    ]


@pytest.mark.rule("C16")
def test_a_boost_is_once_a_scene_for_a_pc_who_is_in_it():
    refused(in_scene(), Boost("pc2", 11), "1から10")
    refused(in_scene(), Boost("pc1", 1), "登場していません")
    state = play(in_scene(), Boost("pc2", 3), 5, 6, 7)
    assert state.get("pc2").collapse == 60
    refused(state, Boost("pc2", 1), "もう使いました")
    assert Boost("pc2", 1) in GAME.legal(in_scene(state=play(state, EndScene())))


@pytest.mark.rule("C17")
def test_a_rapid_break_costs_the_lead_of_a_drama_scene_and_everyone_elsewhere():
    state = play(play(in_scene(), SetPresent("pc1", True)), RapidBreak(), 4, 5)
    assert (collapses(state), progress(state).scene) == ([38, 51, 35], None)
    assert knows(state, "pc2", "quest:sleepers")
    state = play(play(play(questing(), flow.StartClimax()), StartSceneFight()), RapidBreak(), *ones(state))
    assert (collapses(state), state.fight, progress(state).stage) == ([40, 44, 37], None, "backtrack")


@pytest.mark.rule("C18")
def test_giving_up_pauses_every_move_and_names_nobody():
    before = in_scene()
    state, events = play_logged(before, flow.GiveUp())
    assert [(event.who, event.speaker, event.text.params) for event in events] == [((), "", ())]
    assert GAME.legal(state) == [flow.Resume()]
    refused(state, RollCollapse("pc1", 1), "中断")
    assert play(state, flow.Resume()) == before


@pytest.mark.rule("C19")
def test_leaving_the_game_takes_effect_at_the_scenes_end_and_gifts_last_the_session():
    state = play(play(in_scene("pc1"), SetPresent("pc2", True)), HandOver("pc1", "bar", "pc2"))
    state = play(play(state, Grant("pc1", "prize:shard")), LeaveGame("pc1"))
    assert state.get("pc1").assets
    state = play(state, EndScene())
    assert (state.get("pc1").assets, state.get("pc1").items, progress(state).holder("prize:shard")) == (
        (),
        (),
        "",
    )
    assert [pc.id for pc in party(state)] == ["pc2", "pc3"]
    assert [item.name for item in state.get("pc2").items] == ["調査ノート", "バール"]
    assert len(play(with_progress(state, stage="ending"), flow.Finish()).get("pc2").items) == 1
    assert play(state, BringBack("pc1")).get("pc1").combos == sample().get("pc1").combos


@pytest.mark.rule("C19")
def test_the_dead_leave_the_game():
    assert progress(play(with_character(in_scene(), "pc3", dead=True), EndScene())).has_gone("pc3")


@pytest.mark.rule("C28")
def test_a_setting_is_chosen_or_rolled():
    assert len(set(SETTINGS)) == 12
    assert progress(play(in_scene(), SetSetting(), 12)).scene.setting == 12
    assert progress(play(in_scene(), SetSetting(3))).scene.setting == 3


def test_loading_another_scenario_returns_what_the_departed_lost():
    state = play(with_character(in_scene(), "pc3", dead=True), EndScene())
    pc = play(state, flow.LoadScenario(state.session.scenario)).get("pc3")
    assert (pc.dead, pc.assets) == (True, sample().get("pc3").assets)


def test_deleting_the_lead_leaves_a_scene_that_can_be_ended():
    state = play(in_scene(), RemoveCharacter("pc2"))
    assert progress(state).scene == replace(progress(in_scene()).scene, lead="", present=())
    assert progress(play(state, EndScene())).scene is None
