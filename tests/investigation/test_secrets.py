"""Traps that wait for their clue, and a log that follows what players may know now."""

import pytest

from investigation.tables import (
    FAILURE,
    SPECIAL,
    SUCCESS,
    item,
    prepared,
    refused,
    roll,
    sprung,
    started,
    target,
)
from support.play import play, reloaded
from support.seats import Desk
from support.tapper import Tapper
from takumori.engine.edits import Insert
from takumori.engine.events import GM, PLAYERS
from takumori.engine.roster import SetHidden
from takumori.exchange.logs import log_text
from takumori.games.coc6.game import GAME
from takumori.systems.investigation.actions import Investigate, Pass, Support
from takumori.systems.investigation.board import board_of, run_of
from takumori.systems.investigation.flow import (
    EndPhase,
    EndRound,
    EndScene,
    LoadScenario,
    PlayDrama,
    SettlePenalty,
    SpringTraps,
    StartPhase,
    StartScene,
)
from takumori.systems.investigation.overrides import SetRemaining, SetSceneStatus, SetShown
from takumori.systems.investigation.scenario import Boost, Harm, Note, Reveal, Scene, Shock
from takumori.systems.investigation.summary import summary
from takumori.table.seat import Done, NeedsDice

TRAP = (Note(text="毒の針"), Shock(loss="1/1D3"), Boost(amount=-20))
READ = Investigate("pc1", "a", "目星")


def told(desk, viewer=PLAYERS):
    return log_text(tuple(desk.seat(viewer).entries())[::-1], "ja", 0)


def undo(desk, times):
    for _ in range(times):
        desk.table = desk.table.undo()


@pytest.mark.rule("I9")
@pytest.mark.parametrize("face", [SUCCESS, SPECIAL])
def test_until_it_springs_a_trapped_item_looks_like_any_other(face):
    seen = []
    for trap in (TRAP, ()):
        desk = Desk(play(play(started(item("a", trap=trap), item("b")), Pass("pc2")), Pass("pc3")))
        outcome = desk.give("pc1", READ, faces=(face,), real_dice=True)
        view = desk.seat("pc1").view
        seen.append((outcome, view, told(desk, "pc1"), GAME.legal(view)))
    assert seen[0] == seen[1]
    assert board_of(seen[0][1]).item("a").content == "content of a"


@pytest.mark.rule("I9")
def test_the_kp_cannot_move_on_past_a_trap_and_it_springs_once():
    scenes = (Scene("s", "S", start="open"),)
    state = reloaded(roll(started(item("a", trap=TRAP), scenes=scenes), "pc1", "a", SUCCESS))
    for move in (EndRound(), EndPhase(), PlayDrama(), StartScene("s")):
        assert "トラップを発動" in refused(state, move)
    after = sprung(state, 90, 3)
    assert (state.get("pc1").san, after.get("pc1").san, run_of(after).drama) == (60, 57, ("a",))
    assert board_of(GAME.view(after, PLAYERS)).item("a").trap == TRAP
    assert refused(after, SpringTraps())


def test_closing_an_item_again_disarms_it():
    state = roll(started(item("a", trap=TRAP)), "pc1", "a", SUCCESS)
    assert refused(play(state, SetRemaining("a", 1)), SpringTraps())


@pytest.mark.rule("I5", "I9")
def test_a_trap_springs_in_place_of_a_players_next_action_and_asks_them_for_no_dice():
    desk = Desk(roll(started(item("a", trap=TRAP), item("b")), "pc1", "a", SPECIAL))
    assert isinstance(desk.give("pc1", Investigate("pc1", "b", "目星"), real_dice=True), Done)
    state = desk.table.state
    assert "毒の針" in told(desk)
    assert (run_of(state).extra, target(state, "pc1", "b")) == ("pc1", 40)


def test_the_kp_reads_the_clue_and_is_then_asked_for_the_traps_real_dice():
    tapper = Tapper(roll(started(item("a", trap=TRAP), item("b")), "pc1", "a", SUCCESS), "#/session")
    tapper.device.preferences.change(real_dice=True)
    assert "パス" not in tapper.draw().text
    assert "content of a" in tapper.tap("drama").text
    assert "SANチェック" in tapper.tap("spring").text
    assert isinstance(Desk(tapper.state).give(GM, SpringTraps(), real_dice=True), NeedsDice)


@pytest.mark.rule("I11", "I15")
@pytest.mark.parametrize("hidden", [True, False])
def test_the_words_of_a_penalty_are_told_only_if_its_item_appeared(hidden):
    desk = Desk(started(item("a", hidden=hidden, penalty=(Note(text="手遅れ"), Harm(formula="1")))))
    for command in (EndPhase(), SettlePenalty("a", True)):
        desk.give(GM, command)
    state = desk.table.state
    for text in (told(desk), summary(state, "ja"), Tapper(state, "#/session", viewer=PLAYERS).text):
        assert ("手遅れ" in text) != hidden
        assert "1のダメージ" in text
    assert "手遅れ" in told(desk, GM)


@pytest.mark.rule("I11")
@pytest.mark.parametrize("how", ["hide", "undo", "undo its writing"])
def test_an_item_that_is_taken_back_leaves_the_players_log(how):
    desk = Desk(started(item("b")))
    secret = item("", name="地下室", hidden=True, trap=TRAP)
    (made,) = desk.give(GM, Insert(("session", "scenario", "phases", "p", "items"), secret)).made
    desk.give(GM, SetShown(made, True))
    desk.give(GM, Investigate("pc1", made, "目星"), faces=(SPECIAL,))
    desk.give(GM, SpringTraps())
    desk.give(GM, Investigate("pc1", "b", "目星"), faces=(FAILURE,))
    assert all(word in told(desk) for word in ("地下室", "毒の針", "SANチェック"))
    if how == "hide":
        desk.give(GM, SetRemaining(made, 1))
        desk.give(GM, SetShown(made, False))
    else:
        undo(desk, 4 if how == "undo" else 5)
    assert not any(word in told(desk) for word in ("「地下室」", "毒の針", "SANチェック"))
    assert how == "hide" or "地下室" not in told(desk)
    assert "「B」を調査" in told(desk)


@pytest.mark.rule("I11")
@pytest.mark.parametrize("source", ["item", "scene"])
def test_what_is_hidden_again_lends_its_name_to_nothing_that_it_caused(source):
    effects = (Boost(whom="party", amount=10, lasts="scenario"), Reveal(item="b"))
    cellar = item("a", name="地下室", hidden=True, bonus=effects)
    scene = Scene("s", "地下室", opening=effects)
    desk = Desk(started(cellar, item("b", hidden=True), scenes=(scene,)))
    shows, hides = {
        "item": ((SetShown("a", True), SetRemaining("a", 0)), (SetRemaining("a", 1), SetShown("a", False))),
        "scene": (
            (SetSceneStatus("s", "open"), StartScene("s"), EndScene()),
            (SetSceneStatus("s", "locked"),),
        ),
    }[source]
    for command in shows:
        desk.give(GM, command)
    desk.give(GM, Investigate("pc1", "b", "目星"), faces=(100,))

    def received():
        seat = desk.seat("pc1")
        return [str(seat.view), str(tuple(seat.entries())), summary(seat.view, "ja")]

    assert all("地下室" in text for text in received()[:2])
    for command in hides:
        desk.give(GM, command)
    assert not any("地下室" in text for text in received())
    assert "「B」を調査" in told(desk)
    assert "ボーナス" in told(desk)
    assert target(desk.seat("pc1").view, "pc2", "b") == target(desk.table.state, "pc2", "b")


def test_a_supporter_who_is_hidden_later_is_named_in_no_roll():
    desk = Desk(started(item("a")))
    desk.give(GM, Support("pc2", "pc1", "幸運"), faces=(SUCCESS,))
    desk.give(GM, READ)
    assert "次郎の支援" in told(desk)
    desk.give(GM, SetHidden("pc2", True))
    assert "次郎" not in told(desk)


def test_a_scene_that_is_hidden_again_leaves_the_players_log():
    desk = Desk(started(item("a"), scenes=(Scene("s", "井戸", start="open", opening=(Note(text="水音"),)),)))
    desk.give(GM, StartScene("s"))
    assert all(word in told(desk) for word in ("井戸", "水音"))
    desk.give(GM, SetSceneStatus("s", "locked"))
    assert not any(word in told(desk) for word in ("井戸", "水音"))


def test_another_scenario_with_the_same_ids_neither_reveals_nor_hides_the_old_one():
    desk = Desk(started(item("a", name="地下室", hidden=True), item("b", name="日記")))
    following = prepared(item("a"), item("b", hidden=True)).session.scenario
    for command in (SetShown("a", True), SetShown("a", False), Investigate("pc1", "b", "目星")):
        desk.give(GM, command)
    for command in (LoadScenario(following), StartPhase("p")):
        assert isinstance(desk.give(GM, command), Done)
    assert "日記" in told(desk)
    assert "地下室" not in told(desk)
