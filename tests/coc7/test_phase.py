"""The 調査フェイズ under the 7th edition (N19)."""

from fractions import Fraction
from random import Random

import pytest

from investigation.tables import item
from support.play import play, play_logged, random_play
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.dice.sources import RandomDice
from takumori.engine.game import refusal_of
from takumori.forecast.runs import ForecastQuestion
from takumori.games.coc7.game import GAME
from takumori.games.coc7.settings import Settings
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.sheet.second_chances import LetStand, Push, SpendLuck
from takumori.games.coc7.state import State
from takumori.systems.investigation.actions import Investigate, Support
from takumori.systems.investigation.board import board_of, find_board
from takumori.systems.investigation.chances import investigation_chance
from takumori.systems.investigation.flow import EndPhase, EndRound, StartPhase
from takumori.systems.investigation.forecast import Forecaster
from takumori.systems.investigation.model import Session
from takumori.systems.investigation.scenario import Phase, Scenario
from takumori.systems.percentile.character import Skill

pytestmark = pytest.mark.rule("N19")


def started(**settings):
    items = (item("a"), item("b", rank=2), item("hard", skills=("目星/2",), rank=2))
    sheets = (Investigator(name=name, skills=(Skill("目星", own_base=60),)) for name in ("太郎", "次郎"))
    session = Session(Scenario(phases=(Phase("p", "P", 3, items=items),)))
    return play(State(settings=Settings(**settings), session=session).enrol(*sheets), StartPhase("p"))


def is_open(state, item_id):
    return board_of(state).is_open(board_of(state).item(item_id))


def odds(state, item_id):
    board = board_of(state)
    thing = board.item(item_id)
    return state.edition.odds(investigation_chance(board, state.get("pc1"), thing, thing.skills[0]))


@pytest.mark.parametrize(("item_id", "skill"), [("b", "目星"), ("hard", "目星/2")])
def test_the_special_is_a_fifth_of_the_whole_skill_at_any_difficulty(item_id, skill):
    assert [is_open(play(started(), Investigate("pc1", item_id, skill), n), item_id) for n in (12, 13)] == [
        True,
        False,
    ]


def test_a_check_that_names_a_difficulty_says_so():
    events = play_logged(started(), Investigate("pc1", "hard", "目星/2"), 31)[1]
    assert "ハードの目星" in events[0].text.render("ja")
    assert (events[0].roll.command, events[0].roll.success) == ("CC<=60h", False)


@pytest.mark.parametrize(("support", "plain", "hard"), [("points", 80, 40), ("die", 84, 51)])
def test_a_support_adds_points_or_a_die(support, plain, hard):
    state = play(started(support=support), Support("pc2", "pc1", "知識"), 40)
    assert (odds(state, "a"), odds(state, "hard")) == (Fraction(plain, 100), Fraction(hard, 100))


def test_an_investigation_is_never_pushed_and_by_default_holds_nothing_up():
    state = play(started(), Investigate("pc1", "a", "目星"), 70)
    assert refusal_of(Push("pc1"), state)
    assert board_of(play(state, Investigate("pc2", "a", "目星"), 70)).run.round == 2


def test_luck_opens_the_item_until_someone_else_has():
    state = play(started(luck="spent"), Investigate("pc1", "a", "目星"), 70)
    assert refusal_of(Push("pc1"), state)
    assert is_open(play(state, SpendLuck("pc1")), "a")
    assert play(state, Investigate("pc2", "a", "目星"), 40).setbacks == ()


def test_luck_lands_a_support():
    state = play(play(started(luck="spent"), Support("pc2", "pc1", "知識"), 70), SpendLuck("pc2"))
    assert (odds(state, "a"), state.get("pc2").luck) == (Fraction(80, 100), 45)


@pytest.mark.parametrize("decision", [SpendLuck("pc2"), LetStand("pc2"), EndRound()])
def test_the_round_waits_for_the_last_to_decide(decision):
    state = play(started(luck="spent"), Investigate("pc1", "b", "目星"), 70)
    state = play(state, Investigate("pc2", "a", "目星"), 70)
    assert board_of(state).run.round == 1
    assert Tapper(state).go("#/session").find("spend-luck")
    state = play(state, decision)
    assert (board_of(state).run.round, state.setbacks) == (2, ())


@pytest.mark.parametrize("seed", range(3))
def test_any_play_of_the_sample_keeps_its_offers_true(seed):
    start = replace(
        GAME.sample("ja")[1], settings=Settings(luck="spent", support=("points", "die")[seed % 2])
    )
    weights = {Investigate: 4, SpendLuck: 60, EndPhase: 0.2}
    bought = 0
    for before, command, after in random_play(
        start, seed, 120, weight=lambda each: weights.get(type(each), 1)
    ):
        assert all(pc.luck >= 0 for pc in after.pcs)
        if isinstance(command, SpendLuck):
            bought += 1
            assert after.get(command.who).luck < before.get(command.who).luck
        pending = [each.id for each in find_board(after).pending()] if find_board(after) else []
        assert all(each.on in pending for each in after.setbacks if each.aim == "investigate")
    assert bought


def test_the_board_calls_a_special_an_extreme_success():
    app = Tapper.sample("coc7", "#/session").tap("start-phase").tap("資料館")
    assert "イクストリーム成功は成功2回分です。" in app.text
    assert "成功2回分" in app.faces(2).tap("図書館").text
    assert "スペシャル" not in app.text


def test_the_sample_opens_with_no_warning_and_no_namesake_of_the_missing_woman():
    app = Tapper.sample("coc7", "#/session")
    assert "注意" not in app.text
    assert not [pc.name for pc in app.state.pcs if pc.name.split()[-1] in app.state.session.scenario.notes]


def test_a_forecast_plays_through_a_round_that_waits_and_says_that_it_spends_no_luck():
    model = Forecaster(started(luck="spent"), ForecastQuestion())
    assert "幸運は消費しません。" in [each.ja for each in model.ignores]
    trial, state, dice, given = model.play(), model.start, RandomDice(Random(1)), []
    with pytest.raises(StopIteration):  # noqa: PT012
        command = next(trial)
        while len(given) < 100:
            given.append(type(command))
            command = trial.send(state := GAME.apply(state, command, dice, silent=True)[0])
    assert EndRound in given
    assert [pc.luck for pc in state.pcs] == [50, 50]
