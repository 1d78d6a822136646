"""Forecasts of a phase, against answers worked out by hand, and the screen and the command around them."""

import json
from pathlib import Path
from random import Random

import pytest

from investigation.tables import item, prepared, roll, started
from support.forecasts import forecast, holds, rows
from support.play import play
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.cli import main
from takumori.dice.sources import RandomDice
from takumori.forecast.estimates import wilson
from takumori.forecast.runs import ForecastQuestion
from takumori.games.coc6.game import GAME
from takumori.saves.backup import read_backup
from takumori.systems.investigation.flow import EndPhase, EndRound, SettlePenalty, StartPhase
from takumori.systems.investigation.forecast import Forecaster
from takumori.systems.investigation.scenario import Afflict, Harm, Note, Phase, Reveal, Shock

EXAMPLES = sorted((Path(__file__).parents[2] / "docs" / "examples").glob("forecast-*.json"))


def alone(state):
    return replace(state, characters=state.characters[:1])


def test_wilsons_interval_matches_a_worked_example():
    assert tuple(wilson(8, 10)) == pytest.approx((0.8, 0.4902, 0.9433), abs=1e-4)


def test_one_item_by_round_with_its_penalty_and_the_limit_to_allow():
    made = forecast(alone(prepared(item("a", penalty=(Note(text="x"),)), rounds=2)), wanted=90)
    assert holds(made.success, 1 - 0.4**2)
    assert [holds(got, 1 - 0.4**n) for n, got in enumerate(rows(made, "rounds"), 1)] == [True] * 3
    assert [holds(got, 0.4**n) for n, got in enumerate(rows(made, "penalties"), 1)] == [True] * 3
    assert made.sections()[0].note.render("en") == "For 90%, allow 3 rounds."


def test_only_a_special_opens_a_rank_of_two_or_a_chain_of_two_in_one_roll():
    chain = item("a", trigger=(Reveal(item="b"),)), item("b", hidden=True)
    assert holds(forecast(alone(prepared(item("a", rank=2), rounds=1))).success, 0.12)
    made = forecast(alone(prepared(*chain, rounds=1)))
    assert holds(made.success, 0.12 * 0.6)
    assert "“B”" in made.sections()[1].note.render("en")


@pytest.mark.parametrize(("penalties", "owed"), [("all", 1), ("shown", 0)])
def test_a_hidden_items_penalty_follows_the_setting(penalties, owed):
    state = prepared(item("a"), item("b", hidden=True, penalty=(Note(text="x"),)), penalties=penalties)
    assert {got.value for got in rows(forecast(state, 10), "penalties")} == {owed}


def test_from_the_present_or_from_the_beginning():
    state = roll(alone(started(item("a"), rounds=2)), "pc1", "a", 95)
    assert holds(forecast(state).success, 0.6)
    assert holds(forecast(state, from_start=True).success, 0.84)


def test_it_says_what_it_played_since_a_finished_phase_starts_again():
    fresh = prepared(item("a"), rounds=2)
    second = play(started(item("a"), rounds=2), EndRound())
    late = play(second, EndRound())
    assert [
        forecast(each, 1).model.subject.render("en") for each in (fresh, second, late, play(late, EndPhase()))
    ] == [
        "“P”, from its start.",
        "“P”, from where round 2 stands.",
        "“P” has had its last round.",
        "“P”, from its start.",
    ]


def test_what_is_open_is_no_bottleneck_and_what_never_opens_is_explained():
    def notes(state):
        return {each.key: each.note and each.note.render("en") for each in forecast(state, 20).sections()}

    half = roll(started(item("a"), item("b")), "pc1", "a", 40)
    assert notes(half)["items"] == "The bottleneck is “B”."
    done = notes(roll(half, "pc2", "b", 40))
    assert (done["rounds"], done["items"]) == (None, "Every item is already open.")
    assert "penalties" not in done
    assert "“B” was never opened" in notes(prepared(item("a"), item("b", hidden=True)))["items"]


def test_a_long_phase_keeps_its_chart_short_and_one_round_is_singular():
    labels = [
        row.label.render("en") for row in forecast(prepared(item("a"), rounds=60), 20).sections()[0].rows
    ]
    assert len(labels) <= 15
    assert [labels[0], *labels[-3:]] == ["1 round", "59 rounds", "60 rounds", "61 rounds"]


def test_a_phase_with_no_items_does_not_stand_in_the_way_of_the_others():
    state = prepared(item("a"))
    scenario = replace(state.session.scenario, phases=(Phase("q", "Blank"), *state.session.scenario.phases))
    tapper = Tapper(replace(state, session=replace(state.session, scenario=scenario)), "#/forecast")
    assert "「P」の最初から" in tapper.text
    assert "Blank" not in tapper.text
    assert "調査項目がありません" in Tapper(prepared(), "#/forecast").text


def test_a_seed_repeats_a_forecast():
    state = GAME.sample("ja")[1]
    first, again, other = (forecast(state, 30, seed).sections() for seed in (1, 1, 2))
    assert first == again != other


def test_the_policy_plays_only_what_the_table_offers():
    model, dice = Forecaster(GAME.sample("ja")[1], ForecastQuestion()), RandomDice(Random(1))
    state, trial, moves = model.start, model.play(), 0
    command = next(trial)
    while command:
        assert command in GAME.legal(state)
        state, moves = GAME.apply(state, command, dice)[0], moves + 1
        try:
            command = trial.send(state)
        except StopIteration:
            command = None
    assert moves > 8


def test_the_screen_runs_stops_and_leaves_the_table_alone():
    tapper = Tapper(prepared(item("a")), "#/forecast")
    before = tapper.state
    assert "%" in tapper.finish_work(3).tap("forecast-stop").find("forecast").text
    assert not tapper.finish_work().platform.pending
    assert "2400/2400" in tapper.tap("forecast-resume").finish_work().tap("forecast-details").text
    assert tapper.state is before
    assert "%" not in Tapper(before, "#/forecast", viewer="players").text


def test_a_mistyped_trap_stops_the_forecast_and_is_named():
    tapper = Tapper(prepared(item("a", trap=(Shock(loss="1d"),))), "#/forecast", language="en").finish_work()
    assert "stopped at “A”" in tapper.text
    assert "success/failure" in tapper.text
    assert not tapper.platform.pending


def test_the_command_agrees_with_the_screen_on_one_seed(tmp_path, capsys):
    tapper = Tapper(alone(prepared(item("a"), rounds=1)), "#/tables").tap("export-backup")
    (file := tmp_path / "table.json").write_bytes(tapper.platform.files[-1][1])
    main(["forecast", str(file), "--json", "--seed", "7"])
    tapper.go("#/forecast").tap("予測の設定").fill("シード", "７").tap("完了").finish_work()
    assert (
        json.loads(capsys.readouterr().out)["success"]
        == tapper.app.stage.jobs["forecast"].forecast.success.value
    )


@pytest.mark.parametrize("content", [b"", b"{}", b'{"takumori": "backup", "version": 99}', b"\xff"])
def test_the_command_refuses_a_bad_file_in_one_line(content, tmp_path, capsys):
    (file := tmp_path / "table.json").write_bytes(content)
    assert main(["forecast", str(file), "--json"]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)


def test_there_is_an_example_of_each_kind():
    assert sorted(read_backup(path.read_bytes())[0].game.id for path in EXAMPLES) == [
        "coc6",
        "cthulhufica",
        "howling",
    ]


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.name)
def test_the_command_prints_a_sharp_answer(path, capsys):
    main(["forecast", str(path), "--json", "--seed", "7"])
    answer = json.loads(capsys.readouterr().out)
    assert 0 < answer["low"] < answer["success"] < answer["high"] < 1
    assert answer["high"] - answer["low"] <= 0.04


def test_a_forecast_from_the_start_leaves_out_the_phases_own_penalty():
    state = alone(started(item("a", penalty=(Afflict(whom="party", name="渇き", amount=-30),)), rounds=1))
    for command in (EndPhase(), SettlePenalty("a", True)):
        state = play(state, command)
    assert state.pcs[0].statuses
    assert holds(forecast(state, from_start=True).success, 0.6)


@pytest.mark.parametrize(
    ("toll", "faces"), [(Harm(whom="party", formula="99"), ()), (Shock(whom="party", loss="99/99"), (50,))]
)
def test_a_forecast_from_the_start_gives_back_what_the_phase_took_and_no_more(toll, faces):
    before = alone(prepared(item("a", penalty=(toll,)), rounds=1))
    before = before.put(replace(before.pcs[0], wounds=2, own_san=44))
    state = play(play(play(before, StartPhase("p")), EndPhase()), SettlePenalty("a", True), *faces)
    assert min(state.pcs[0].hp, state.pcs[0].san) <= 0
    made = forecast(state, from_start=True)
    assert made.model.start.pcs == before.pcs
    assert holds(made.success, 0.6)
