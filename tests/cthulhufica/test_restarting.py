"""Starting again starts clean, and what is deleted or replaced leaves nothing behind."""

import pytest

from cthulhufica.sessions import begun, in_scene, progress, questing, sample, with_scenario
from support.play import play, with_character
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.character import Status
from takumori.engine.edits import Edit, Insert, Remove
from takumori.engine.roster import SetResource
from takumori.engine.statuses import AddStatus
from takumori.games.cthulhufica.combat.actions import RollCollapse
from takumori.games.cthulhufica.session import flow
from takumori.games.cthulhufica.session.board import handout_in_force, party, reverse_key, seating, with_scene
from takumori.games.cthulhufica.session.fights import StartSceneFight
from takumori.games.cthulhufica.session.knowledge import Grant
from takumori.games.cthulhufica.session.model import Shortfall
from takumori.games.cthulhufica.session.preplay import Deal, MoveUp, Tie, starting_linkages
from takumori.games.cthulhufica.session.scenario import Handout, Quest, Scenario, Trigger
from takumori.games.cthulhufica.session.scenes import BringBack, EndScene
from takumori.games.cthulhufica.session.triggers import PlayTrigger, RevealReverse
from takumori.games.cthulhufica.sheet.character import Burster, Item, Linkage
from takumori.games.cthulhufica.state import State


def climax():
    return play(play(questing(), flow.StartClimax()), StartSceneFight())


def test_going_back_to_the_preplay_restores_every_sheet():
    state = with_character(climax(), "pc1", wounds=9, wealth=0, items=(Item("item9", "縄"),))
    for npc in [c for c in state.characters if not c.is_pc]:
        state = with_character(state, npc.id, wounds=999, dead=True, collapse=200)
    state = play(state, flow.Restart())
    assert (state.characters, state.fight) == (sample().characters, None)


def with_a_boss_to_come():
    boss = Burster(id="sheet9", name="主", side="enemy", collapse=120)
    state = replace(questing(), book_sheets=(boss,))
    state = with_scenario(state, climax=replace(state.session.scenario.climax, npcs=("sheet:sheet9",)))
    state = play(play(state, flow.StartClimax()), StartSceneFight())
    who = state.characters[-1].id
    return who, play(play(state, RollCollapse(who, 2), 9, 9), SetResource(who, "hp", 3))


def test_going_back_restores_a_boss_who_came_on_during_play():
    who, state = with_a_boss_to_come()
    boss = play(state, flow.Restart()).get(who)
    assert (state.get(who).collapse, boss.collapse, boss.wounds, boss.hidden) == (138, 120, 0, True)


def test_the_next_scenario_does_not_inherit_the_bosss_collapse():
    who, state = with_a_boss_to_come()
    assert play(state, flow.LoadScenario(state.session.scenario)).get(who).collapse == 120


def test_going_back_keeps_a_status_from_before_and_drops_one_from_the_session():
    curse = Status("呪い", "lasting", modifier=1)
    state = play(begun(with_character(sample(), "pc1", statuses=(curse,))), AddStatus("pc1", Status("毒")))
    assert play(state, flow.Restart()).get("pc1").statuses == (curse,)


def scenario_linkages(state):
    return [
        each.name for pc in state.pcs for each in starting_linkages(state, pc.id) if each.kind == "scenario"
    ]


@pytest.mark.rule("C9")
def test_a_handout_with_no_linkage_inherits_none():
    bare = Scenario(handouts=(Handout("h1"), Handout("h2", linkage="灯台守")))
    assert scenario_linkages(play(begun(), flow.LoadScenario(bare))) == ["", "灯台守", ""]
    state = play(State().enrol(Burster(name="甲")), flow.LoadScenario(bare))
    state = play(play(state, Deal("pc1", "h2")), Tie("pc1", Linkage("灯台守", "scenario", "恩義")))
    assert scenario_linkages(play(state, Deal("pc1", "h1"))) == [""]


def test_a_scenario_linkage_that_was_written_ahead_is_kept():
    state = State().enrol(Burster(name="甲", linkages=(Linkage("姉", "scenario"),)))
    assert scenario_linkages(play(state, flow.LoadScenario(Scenario(handouts=(Handout("h"),))))) == ["姉"]


def test_a_dead_pc_keeps_a_column_in_the_grid_of_secrets():
    state = play(with_character(in_scene(), "pc1", dead=True), EndScene())
    app = Tapper(state, "#/session").tap("秘密")
    assert "PC1に見せる" in app.text
    quest = state.session.scenario.find("quest:sleepers")
    app.tap(f"{state.get('pc1').title} × {quest.name}")
    assert progress(app.state).holders(quest.key) == ("pc1",)


def test_one_who_is_not_dead_after_all_is_back_with_assets_and_prizes():
    before = play(in_scene(), Grant("pc1", "prize:shard"))
    state = play(play(before, Edit(("characters", "pc1", "dead"), True)), EndScene())
    assert (state.get("pc1").assets, progress(state).holder("prize:shard")) == ((), "")
    assert play(state, Edit(("characters", "pc1", "dead"), False)).get("pc1") == before.get("pc1")
    assert progress(play(state, BringBack("pc1"))).holder("prize:shard") == "pc1"


def test_who_is_lost_follows_a_corrected_collapse():
    state = play(play(questing(), flow.StartClimax()), EndScene())
    state = play(play(state, SetResource("pc1", "collapse", 380)), flow.StartEnding())
    assert progress(state).lost == ("pc1",)
    state = play(state, SetResource("pc1", "collapse", 38))
    assert progress(play(state, SetResource("pc2", "collapse", 142))).lost == ("pc2",)


def test_loading_a_scenario_ends_the_fight_and_heals_its_foes():
    state = climax()
    boss = next(c for c in state.turn_order() if not c.is_pc)
    state = play(with_character(state, boss.id, wounds=999), flow.LoadScenario(state.session.scenario))
    assert (state.fight, state.clash, state.get(boss.id).wounds) == (None, None, 0)


def test_a_dead_pc_sits_out_the_next_scenario():
    state = play(with_character(in_scene(), "pc1", dead=True), EndScene())
    state = play(state, flow.LoadScenario(state.session.scenario))
    first, second, _ = (handout.id for handout in state.session.scenario.handouts)
    assert [(seat.who, seat.handout) for seat in seating(state)] == [("pc2", first), ("pc3", second)]
    assert "死亡しているため参加しません" in Tapper(state, "#/session").text
    assert [pc.id for pc in party(questing(state))] == ["pc2", "pc3"]
    assert questing(state).get("pc1") == state.get("pc1")


def test_handouts_written_after_reordering_are_dealt_unless_the_gm_chose_none():
    state = play(play(State().enrol(*sample().pcs), MoveUp("pc2")), Deal("pc1", ""))
    for name in "ABC":
        state = play(state, Insert(("session", "scenario", "handouts"), Handout(name=name)))
    dealt = [handout_in_force(state, pc.id) for pc in party(state)]
    assert [each and each.name for each in dealt] == ["A", None, "B"]
    assert "渡していないハンドアウト：C" in Tapper(state, "#/session").text


def test_deleting_a_quest_during_its_scene_leaves_no_check():
    state = with_scene(in_scene(), shortfall=Shortfall("pc2", 1, "quest:sleepers"))
    state = play(state, Remove(("session", "scenario", "quests", "sleepers")))
    assert (progress(state).scene.about, progress(state).scene.shortfall) == ("", None)
    assert "知覚 9" not in Tapper(state, "#/session").text


@pytest.mark.rule("C10")
def test_a_revealed_reverse_handout_replaces_the_old_one():
    who = next(pc.id for pc in party(begun()) if reverse_key(begun(), pc.id))
    true = handout_in_force(begun(), who).reverse
    now = handout_in_force(play(begun(), RevealReverse(who)), who)
    assert (now.text, now.purpose, bool(now.reverse)) == (true.text, true.purpose, False)


def with_trigger(trigger, quest):
    return with_scenario(questing(), triggers=(replace(trigger, unlocks=("prize:shard",)),), quests=(quest,))


@pytest.mark.rule("C29")
@pytest.mark.parametrize(
    ("trigger", "quest"),
    [(Trigger("t"), Quest("q", unlocks=("trigger:t",))), (Trigger("t", after=("quest:q",)), Quest("q"))],
)
def test_a_trigger_scenes_prize_goes_to_whoever_set_it_off(trigger, quest):
    state = play(play(with_trigger(trigger, quest), Grant("pc3", "quest:q")), PlayTrigger("trigger:t"))
    assert progress(play(state, EndScene())).holder("prize:shard") == "pc3"


def test_the_gm_is_asked_who_gains_a_prize_that_nobody_set_off():
    state = play(with_trigger(Trigger("t"), Quest("q")), PlayTrigger("trigger:t"))
    app = Tapper(state, "#/session").tap("next").tap(state.get("pc2").title).tap("next")
    assert progress(app.state).holder("prize:shard") == "pc2"


def test_a_new_quest_never_takes_the_id_of_a_deleted_one_from_a_file():
    quests = ("session", "scenario", "quests")
    state = play(State(), flow.LoadScenario(Scenario(quests=(Quest("quest1"),))))
    state = play(play(state, Remove((*quests, "quest1"))), Insert(quests, Quest()))
    assert state.session.scenario.quests[0].id == "quest2"
