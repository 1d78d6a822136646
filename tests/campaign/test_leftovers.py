"""What a scenario leaves behind: its finds stay with the PCs, and nothing of it calls anyone."""

import pytest

from cthulhufica.sessions import in_scene, questing, with_scenario
from support.campaigns import ending
from support.play import play, random_play
from support.seats import Desk, given
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.effects.clauses import Clause
from takumori.engine.events import GM, PLAYERS
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.engine.roll_calls import CallRoll
from takumori.engine.world import RollCall
from takumori.games.coc6.state import Blow
from takumori.games.cthulhufica.session.knowledge import Grant
from takumori.games.cthulhufica.session.scenario import Prize
from takumori.games.cthulhufica.session.triggers import PlayTrigger
from takumori.scenario.loading import PutScenario
from takumori.systems.investigation.board import board_of, with_progress
from takumori.systems.investigation.finds import StrikeFind
from takumori.systems.investigation.flow import Restart, StartPhase
from takumori.systems.investigation.model import Find
from takumori.systems.investigation.overrides import Improvise, SetSceneStatus
from takumori.systems.investigation.scenario import Gain
from takumori.systems.percentile.character import Possession
from takumori.table.recall import RecallQuery


def sample(game_id):
    return load_game(game_id).sample("ja")[1]


def investigating():
    state = sample("coc6")
    return play(state, StartPhase(state.session.scenario.phases[0].id))


def keys(state):
    return [thing.count for thing in state.get("pc1").possessions if thing.name == "銀の鍵"]


FIND_KEY = Improvise(Gain(name="銀の鍵"), "pc1")


@pytest.mark.rule("I8")
def test_a_find_is_a_possession_that_outlasts_the_scenario():
    desk = Desk(state := sample("coc6"))
    given(desk, StartPhase(state.session.scenario.phases[0].id), FIND_KEY, FIND_KEY)
    assert keys(desk.table.state) == [2]
    given(desk, ending(state), PutScenario())
    assert keys(desk.table.state) == [2]
    assert "銀の鍵" in str(desk.seat("pc1").recall(RecallQuery("history", who="pc1")))


@pytest.mark.parametrize("command", [lambda state: PutScenario(), ending])
def test_a_find_in_an_older_save_is_shown_and_kept(command):
    state = with_progress(investigating(), finds=(Find("銀の鍵", "pc1"),))
    assert "銀の鍵" in Tapper(state, "#/characters/pc1").tap("武器・所持品").text
    assert keys(given(Desk(state), command(state)).table.state) == [1]


def test_a_find_that_is_struck_out_or_restarted_leaves_the_sheet_as_it_was():
    state = investigating()
    state = state.put(replace(state.get("pc1"), possessions=(Possession("銀の鍵"),)))
    found = play(play(state, FIND_KEY), FIND_KEY)
    struck = play(found, StrikeFind(found.session.progress.finds[0].id))
    assert (keys(found), keys(struck), keys(play(found, Restart()))) == ([3], [2], [1])
    assert len(struck.session.progress.finds) == 1


@pytest.mark.rule("C22")
@pytest.mark.parametrize("kept", [True, False])
def test_a_prize_stays_in_its_holders_record_and_on_the_sheet_if_the_gm_says_so(kept):
    prize = Prize("charm", "鈴の護符", "鳴らない鈴", clauses=(Clause("max_hp", "5"),))
    desk = given(Desk(with_scenario(questing(), prizes=(prize,))), Grant("pc1", prize.key))
    hp = desk.table.state.get("pc1").max_hp
    given(desk, ending(desk.table.state, prizes=kept))
    assert desk.table.state.get("pc1").max_hp == hp
    pc = given(desk, PutScenario()).table.state.get("pc1")
    assert (prize.name in [item.name for item in pc.items], pc.max_hp) == (kept, hp if kept else hp - 5)
    told = [prize.text in str(desk.seat(who).recall(RecallQuery("episode", 1))) for who in ("pc1", "pc2")]
    assert told == [True, False]


def called(table):
    return [pc.id for pc in table.state.pcs if table.game.summons(table.view(pc.id), pc.id)]


def in_a_spot_scene():
    state = investigating()
    return play(state, SetSceneStatus(board_of(state).phase.scenes[0].id, "playing"))


@pytest.mark.parametrize(
    "start",
    [
        investigating,
        lambda: replace(in_a_spot_scene(), blow=Blow("pc2", "pc1", "1D3")),
        questing,
        in_scene,
        lambda: play(questing(), PlayTrigger("trigger:shards")),
        lambda: play(sample("howling"), CallRoll(RollCall("check", "body", ("pc1",)))),
    ],
)
def test_an_ending_in_mid_play_calls_nobody_and_undo_calls_them_again(start):
    desk = Desk(start())
    before = desk.table
    assert called(before)
    assert not called(given(desk, ending(before.state)).table)
    for viewer in (GM, "pc1"):
        assert "終えたシナリオ" in Tapper(desk.table.state, "#/session", viewer=viewer).text
    assert (desk.table.undo().state, called(desk.table.undo())) == (before.state, called(before))


@pytest.mark.parametrize("game_id", NAMES)
def test_wherever_play_stands_an_ending_leaves_no_call_and_no_open_decision(game_id):
    states = [
        after for _, _, after in random_play(sample(game_id), 4, 120) if not (after.fight or after.paused)
    ]
    assert states
    for state in states[::2]:
        table = given(Desk(state), ending(state)).table
        assert not called(table)
        left = {type(command).__name__ for command in table.game.legal(table.state)}
        assert left.isdisjoint(
            {"SettlePenalty", "EndScene", "SpringTraps", "PlayTrigger", "RollDamage", "ResistAgain"}
        )


def test_ending_before_the_climax_does_not_show_its_text():
    desk = given(Desk(state := questing()), ending(state))
    assert state.session.scenario.climax.text
    assert desk.seat(PLAYERS).view.session.scenario.climax.text == ""
