"""Who fights in the forecast of a ハウリングワールド fight."""

import pytest

from support.forecasts import forecast
from support.howling import fight, foe, pc, skill_of, table
from support.tapper import Tapper
from takumori.base.errors import Error


def test_a_forecast_follows_the_ticks_of_the_line_up():
    state = table(pc(), pc(9, name="Guide", side="ally"), foe(name="Rat"), foe(4, name="Boss"))
    tapper = Tapper(state, "#/forecast", language="en")
    assert "P against Rat, Boss, from the start" in tapper.text
    tapper.go("#/combat").tap("Boss").tap("Guide").tap("Forecast this fight")
    assert "P, Guide against Rat, from the start" in tapper.finish_work(2).text


def test_a_fight_under_way_says_so():
    made = forecast(fight(pc(), foe()), 1)
    assert made.model.subject.render("en") == "P against E, from where round 1 stands."


def test_a_mistyped_skill_names_its_owner():
    mend = skill_of("Mend", id="mend", timing="minor", healing="lots")
    with pytest.raises(Error, match="「Medic」で止まりました"):
        forecast(table(pc(name="Medic", wounds=19, skills=(mend,)), foe()), 1)
