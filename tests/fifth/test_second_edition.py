"""A made-up edition, with a sheet and a check of its own, plays the 調査フェイズ with no change to it."""

import subprocess
import sys
from pathlib import Path

import pytest

from coc6.test_seats import ACTED_ON, given, weight
from support.canaries import planted, play_watched
from support.forecasts import forecast, holds
from support.play import play, random_play, reloaded, with_character
from support.scenario_texts import copies
from support.seats import Desk
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.engine.tracker import EndFight
from takumori.scenario.loading import PutScenario
from takumori.scenario_text.scenarios import from_text, to_text
from takumori.systems.investigation.actions import Investigate, Treat
from takumori.systems.investigation.board import board_of, run_of
from takumori.systems.investigation.flow import EndScene, Restart, StartPhase, StartScene, StartSceneFight
from takumori.systems.investigation.overrides import Improvise
from takumori.systems.investigation.scenario import (
    Gain,
    Harm,
    Item,
    Phase,
    Scenario,
    Scene,
    Shock,
    Strengthen,
)
from takumori.systems.investigation.sheets import Foe
from takumori.table.seat import Done
from takumori_ui.routes import SCREENS


@pytest.fixture(autouse=True)
def lantern(monkeypatch):
    monkeypatch.setitem(NAMES, "lantern", Text("灯火", "Lantern"))


def sample():
    return load_game("lantern").sample("ja")[1]


def started(*items, scenes=(), rounds=3):
    scenario = Scenario(phases=(Phase("p", "P", rounds, items=items, scenes=scenes),))
    return play(play(sample(), PutScenario(scenario)), StartPhase("p"))


def leave_the_fight(state, random):
    return [EndFight()]


def test_it_plays_without_importing_another_game():
    script = """
import sys, takumori.games, takumori_ui.games
from takumori.engine.registry import NAMES
takumori.games.__path__.append("rules")
takumori_ui.games.__path__.append("screens")
NAMES["lantern"] = NAMES["coc6"]
from takumori.engine.game import load_game
from takumori_ui.systems.investigation import board, case_file, editor
import takumori_ui.games.lantern
game = load_game("lantern")
assert game.legal(game.sample("ja")[1])
assert not [name for name in sys.modules if "coc6" in name]
"""
    paths = f"import sys; sys.path[:0] = {sys.path!r}"
    subprocess.run([sys.executable, "-c", paths + script], cwd=Path(__file__).parent, check=True)


def test_the_board_rolls_its_check_and_takes_its_special():
    tapper = Tapper.sample("lantern", "#/session").tap("start-phase")
    assert "Trim the lamp" in tapper.text
    assert "眼力 技能値 60 · 隠し癖を知っている +20 80%" in tapper.tap("澪の泊まっていた部屋").text
    assert "(1L<=80) ＞ 40" in tapper.faces(40).tap("眼力").go("#/log").text
    run = run_of(tapper.reload().state)
    assert (run.leads[0].opener, run.extra) == ("pc1", "pc1")


def test_a_support_gives_its_die_or_else_points():
    def supported(state):
        tapper = Tapper(state, "#/session").tap("パス").tap("支援 Bo").faces(1).tap("励まし")
        return tapper.tap("日記")

    state = started(Item("a", "日記", ("目星",)))
    tapper = supported(state)
    assert "眼力 技能値 40 · 灯火ダイス1個 64%" in tapper.text
    log = tapper.faces(99, 40).tap("眼力").go("#/log").text
    assert "Cyの次の調査判定に灯火ダイス1個。" in log
    assert "(2L<=40) ＞ 99,40" in log
    assert run_of(tapper.state).leads[0].opener == "pc3"
    pointed = replace(state, settings=replace(state.settings, support_dice=False))
    assert "眼力 技能値 40 · Boの支援 +20 60%" in supported(pointed).text


def test_harm_first_aid_and_finds_reach_its_sheet_and_a_restart_takes_them_back():
    state = before = started(Item("a", "日記", ("目星",)))
    for effect in (Shock(loss="0/4"), Harm(formula="3"), Gain(name="鍵")):
        state = play(state, Improvise(effect, "pc2"))
    bo = state.get("pc2")
    assert (bo.calm, bo.blood, bo.bag) == (46, 7, ("鍵",))
    tapper = Tapper(state, "#/session").tap("その他").tap("包帯")
    state = reloaded(tapper.state)
    assert (state.get("pc1").bandages, state.get("pc2").blood, run_of(state).acted) == (1, 10, ("pc1",))
    assert "Shaken" in tapper.tap("Bo").text
    assert play(state, Restart()).characters == before.characters


def test_a_scenes_foes_are_its_sheets_and_grow_stronger():
    state = started(scenes=(Scene("s", start="open", foes=(Foe("犬", hp=4), Foe("鴉", hp=2))),))
    state = play(play(play(state, Improvise(Strengthen(hp=3))), StartScene("s")), StartSceneFight())
    assert [npc.blood for npc in state.characters[3:]] == [7, 5]
    state = play(play(with_character(state, "npc1", blood=0), EndFight()), EndScene())
    assert [npc.name for npc in state.characters[3:]] == ["鴉"]


@pytest.mark.parametrize("seed", range(2))
def test_the_sample_is_played_to_its_end(seed):
    *_, (_, _, state) = random_play(sample(), seed, 150, weight=weight, extra=leave_the_fight)
    assert [run.ended for run in state.session.progress.runs] == [True, True]


@pytest.mark.parametrize("viewer", ["gm", "players", "pc1"])
def test_every_screen_draws(viewer):
    tapper = Tapper(play(sample(), StartPhase("village")), viewer=viewer, language="en")
    for route in (*SCREENS, "session/village", "session/village/items/room"):
        assert "Error" not in tapper.go(f"#/{route}").frame.title


def test_the_editor_offers_its_skills():
    tapper = Tapper(started(Item("a", "日記")), "#/session/p/items/a").tap("技能を選ぶ")
    assert "感覚 眼力" in tapper.text
    tapper.fill("技能名を入力", "〈目星〉の半分、水泳").tap("完了")
    assert board_of(tapper.state).item("a").skills == ("眼力/2", "水泳")


def test_a_revision_is_respelt_in_its_skills():
    revision = Scenario(phases=(Phase("p", "P", items=(Item("a", "日記", ("Sight", "目星")),)),))
    state = play(started(Item("a", "日記")), PutScenario(revision, revised=True))
    assert board_of(state).item("a").skills == ("眼力",)


def test_a_seat_acts_only_for_its_own_and_gets_no_secret():
    desk = Desk(with_character(started(Item("a", "日記", ("目星",))), "pc1", blood=1))
    assert not desk.may_give("pc2", Investigate("pc1", "a", "眼力"))
    assert isinstance(desk.give("pc2", Treat("pc2", "pc1", "包帯")), Done)
    assert desk.seat("pc1").view.get("pc1").blood == 10
    watch = play_watched(planted(sample(), ACTED_ON), given, 2, 40, weight=weight, extra=leave_the_fight)
    assert watch.desk.seat("pc1").view.session.progress.runs


def test_the_forecast_rolls_its_check():
    state = started(Item("a", "日記", ("目星",)), rounds=1)
    assert holds(forecast(state, 400).success, 1 - 0.4 * 0.6 * 0.6)
    assert 0 < forecast(sample(), 60).success.value < 1


def test_a_scenarios_text_is_read_and_written_in_its_skills():
    text = "◆調査フェイズ（制限2ラウンド）\n■書斎\n指定技能：目星\n情報内容：手帳がある。\nボーナス：次の目星に+10%"
    file = from_text(text, "lantern").file
    (item,) = file.mechanics.phases[0].items
    assert (item.skills, item.bonus[0].skill) == (("眼力",), "眼力")
    assert "skills: Sight" in to_text(copies(file), "lantern", "en")
