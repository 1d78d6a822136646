"""Forecasts of a クトゥルフィカ quest part, against answers worked out exactly."""

import pytest

from cthulhufica.sessions import flat_asset, in_scene, questing, sample
from support.forecasts import forecast, holds, rows
from support.play import play
from takumori import odds
from takumori.base.errors import Error
from takumori.games.cthulhufica.session import flow
from takumori.games.cthulhufica.session.drama import Search
from takumori.games.cthulhufica.session.fights import StartSceneFight
from takumori.games.cthulhufica.session.knowledge import Grant
from takumori.games.cthulhufica.session.model import Session
from takumori.games.cthulhufica.session.scenario import Handout, Prize, Quest, Reverse, Scenario, Trigger
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.state import State

EVEN = Quest("a", target=6)
"""One die and no skill: a half."""


def table(*quests, cycles=1, pc=None, **more):
    return State(session=Session(Scenario(cycles=cycles, quests=quests, **more))).enrol(pc or Burster())


def test_one_quest_has_a_try_in_each_cycle():
    assert holds(forecast(table(EVEN, cycles=2)).success, 3 / 4)


def test_a_chain_of_two_needs_two_successes_in_three_scenes():
    chain = (
        Quest("a", target=6, unlocks=("quest:b",)),
        Quest("b", target=6, hidden=True, unlocks=("prize:p",)),
    )
    made = forecast(table(*chain, cycles=3, prizes=(Prize("p"),)))
    assert [holds(*pair) for pair in zip(rows(made, "secrets"), (7 / 8, 1 / 2, 1 / 2), strict=True)] == [
        True
    ] * 3


def test_wealth_and_assets_are_used():
    assert holds(forecast(table(EVEN, pc=Burster(wealth=2))).success, 0.7)
    made = forecast(table(EVEN, pc=Burster(assets=(flat_asset("x", dice="1", cost=7),))))
    assert holds(made.success, 3 / 4)
    assert holds(rows(made, "collapse")[0], 22 + 7)


def test_collapse_at_the_climax_is_two_d10_a_cycle_and_two_for_a_trigger_attack():
    made = forecast(table(EVEN, pc=Burster(collapse=50), triggers=(Trigger("t", cycle=1, attack=True),)))
    above = [float(odds("6D10").at_least(total)) for total in (0, 10, 30, 51, 70)] + [0]
    assert [holds(got, above[n] - above[n + 1]) for n, got in enumerate(rows(made, "collapse pc1"))] == [
        True
    ] * 5


def test_a_reverse_handout_is_revealed_when_nothing_else_is_left():
    handouts = (Handout("h", reverse=Reverse("x", unlocks=("quest:a",))),)
    assert forecast(table(Quest("a", method="x", hidden=True), handouts=handouts), 5).success.value == 1
    assert forecast(table(Quest("a", method="x", hidden=True)), 5).success.value == 0


def test_from_the_present_or_from_the_beginning():
    solved = play(questing(table(EVEN)), Grant("pc1", "quest:a"))
    assert tuple(rows(forecast(solved, 20), "collapse")[0]) == (4, 4, 4)
    assert forecast(solved, 20).success.value == 1
    again = forecast(solved, from_start=True)
    assert holds(again.success, 1 / 2)
    assert holds(rows(again, "collapse")[0], 22)


@pytest.mark.parametrize(
    "state",
    [
        sample,
        lambda: play(in_scene(), flow.GiveUp()),
        lambda: play(in_scene(), Search("pc2", "quest:sleepers"), 5, 1),
        lambda: play(play(questing(), flow.Ambush("npc:hounds", "pc1")), StartSceneFight()),
        lambda: play(questing(), flow.StartClimax()),
    ],
)
def test_a_forecast_can_start_anywhere_and_is_repeatable(state):
    made = forecast(state(), 10)
    assert made.sections()[0].key == "secrets"
    assert made.sections() == forecast(state(), 10).sections()


def test_with_no_quests_it_says_so():
    with pytest.raises(Error, match="クエストがありません"):
        forecast(table())


@pytest.mark.parametrize(
    ("quest", "note"),
    [
        (Quest("a", method="x"), "in every trial"),
        (EVEN, "hardest"),
        (Quest("a", hidden=True), "never reached"),
    ],
)
def test_the_note_fits_the_chance(quest, note):
    assert note in forecast(table(quest), 30).sections()[0].note.render("en")


def test_it_says_where_it_starts():
    assert forecast(questing(), 1).model.subject.render("en") == "From where cycle 1 stands."
    assert forecast(play(questing(), flow.StartClimax()), 1).model.subject.render("en") == "From the opening."
