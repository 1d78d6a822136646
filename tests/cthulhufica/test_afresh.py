"""Starting again starts clean, and what is deleted or replaced leaves nothing behind."""

import pytest

from cthulhufica.sessions import begun, in_scene, progress, questing, sample, with_scenario
from support.play import play, with_character
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.edits import Insert, Remove
from takumori.games.cthulhufica.character import Item
from takumori.games.cthulhufica.state import State
from takumori.games.cthulhufica.story import flow
from takumori.games.cthulhufica.story.board import handout_in_force, party, reverse_key, seating, with_scene
from takumori.games.cthulhufica.story.fights import StartSceneFight
from takumori.games.cthulhufica.story.knowledge import Grant
from takumori.games.cthulhufica.story.model import Shortfall
from takumori.games.cthulhufica.story.preplay import Deal, MoveUp
from takumori.games.cthulhufica.story.scenario import Handout, Quest, Scenario, Trigger
from takumori.games.cthulhufica.story.scenes import EndScene
from takumori.games.cthulhufica.story.triggers import PlayTrigger, RevealReverse


def climax():
    return play(play(questing(), flow.StartClimax()), StartSceneFight())


def test_going_back_to_the_preplay_restores_every_sheet():
    state = with_character(climax(), "pc1", wounds=9, wealth=0, items=(Item("item9", "縄"),))
    for npc in [c for c in state.characters if not c.is_pc]:
        state = with_character(state, npc.id, wounds=999, dead=True, collapse=200)
    state = play(state, flow.Restart())
    assert (state.characters, state.fight) == (sample().characters, None)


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
    assert "配られていないハンドアウト：C" in Tapper(state, "#/session").text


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
