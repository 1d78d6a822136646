"""The sentence that leads a forecast."""

import pytest

from investigation.tables import item, prepared
from support.forecasts import forecast
from support.howling import foe, pc, table
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.forecast.estimates import wilson
from takumori.forecast.runs import SUCCESS, TRIALS
from takumori.games.cthulhufica.session.model import Session
from takumori.games.cthulhufica.session.scenario import Quest, Scenario
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.state import State

TOO_EARLY = "It is too early to say."


def phase(*items, rounds):
    """One investigator, who opens an item in three rounds of five."""
    state = prepared(*items, rounds=rounds)
    return replace(state, characters=state.characters[:1])


def quests(cycles, *, hidden=False, collapse=0):
    """One quest, which half of the tries solve."""
    scenario = Scenario(cycles=cycles, quests=(Quest("a", name="Q", target=6, hidden=hidden),))
    return State(session=Session(scenario)).enrol(Burster(name="P", collapse=collapse))


def duel():
    return table(pc(body=1, max_hp=1), foe(body=1, max_hp=1))


def verdict(made):
    return made.verdict().render("en")


def counted(state, trials, **hits):
    """A forecast whose trials came out as given: each fact held in that many."""
    made = forecast(state, 0)
    for trial in range(trials):
        made.counts.add({key: trial < count for key, count in hits.items()})
    return made


def test_a_word_needs_the_whole_interval_and_a_finished_forecast_always_has_one():
    assert [wilson(7 * n // 10, n).outlook for n in (10, 50, 200)] == [None, "over half", "likely"]
    assert [wilson(n, n).outlook for n in (20, 50)] == ["likely", "sure"]
    assert all(wilson(hits, TRIALS).outlook for hits in range(TRIALS + 1))


@pytest.mark.parametrize("state", [phase(item("a"), rounds=9), quests(9), duel()])
def test_a_few_trials_support_nothing(state):
    assert verdict(forecast(state, 0)) == verdict(forecast(state, 10)) == TOO_EARLY


@pytest.mark.parametrize(
    ("state", "words"),
    [
        (
            phase(item("a"), rounds=5),
            "Opening every item in 5 rounds is very likely: the limit can stay as it is.",
        ),
        (phase(item("a"), item("b"), rounds=1), "1 round is unlikely: allow 5 rounds for 80% or better."),
        (phase(item("a"), item("b", hidden=True), rounds=2), "very unlikely: make “B” easier to open"),
        (quests(6), "Solving every quest in 6 cycles is very likely: the cycle limit can stay"),
        (quests(6, collapse=110), "watch the collapse of P."),
        (quests(1), "a toss-up: add a cycle or make “Q” easier"),
        (quests(1, hidden=True), "very unlikely: check what makes “Q” public"),
    ],
)
def test_it_says_what_to_change(state, words):
    assert words in verdict(forecast(state, 400))


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({SUCCESS: 200, "lost": 200, "down": 200}, "a toss-up: use fewer or weaker enemies"),
        ({SUCCESS: 250, "lost": 150, "down": 150}, TOO_EARLY),
        ({SUCCESS: 0, "cut off": 400}, "very unlikely: it tends to drag on"),
        ({SUCCESS: 400, "down": 200, "dead": 100}, "be ready for a PC to die"),
        ({SUCCESS: 400, "down": 200}, "be ready for a PC to go down"),
        ({SUCCESS: 400, "down": 108}, TOO_EARLY),
        ({SUCCESS: 400, "down": 60}, "it can be run as it is"),
        ({SUCCESS: 400}, "the enemies could be stronger"),
    ],
)
def test_a_fights_advice_follows_its_risks(facts, words):
    assert words in verdict(counted(duel(), 400, **facts))


def test_a_limit_that_may_be_enough_is_not_called_short():
    made = forecast(phase(item("a"), rounds=2), 400, wanted=84)
    assert verdict(made).endswith("allow 3 rounds to be on the safe side.")


@pytest.mark.parametrize(
    ("state", "fact"), [(duel(), SUCCESS), (duel(), "down"), (duel(), "dead"), (quests(1), SUCCESS)]
)
def test_a_finished_forecast_is_never_too_early(state, fact):
    for hits in (*range(200, 700, 40), *range(1440, 1560, 20), *range(1860, 2060, 20)):
        assert verdict(counted(state, TRIALS, **{SUCCESS: TRIALS, fact: hits})) != TOO_EARLY


def test_the_screen_leads_with_it_and_folds_the_rest_away():
    tapper = Tapper(phase(item("a"), rounds=5), "#/forecast", language="en")
    assert tapper.find("verdict").text == TOO_EARLY
    assert "the limit can stay" in tapper.finish_work().find("verdict").text
    folded = ("95% interval", "seed", "How it is played", "–100%")
    assert [words for words in folded if words in tapper.text] == []
    tapper.tap("forecast-details")
    assert [words for words in folded if words not in tapper.text] == []
