from fractions import Fraction
from random import Random

import pytest

from support.howling import fight, foe, pc, skill_of, table
from support.play import play
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.dice.sources import RandomDice
from takumori.forecast.runs import CUT_OFF, Forecast, ForecastQuestion
from takumori.games.howling.belongings import Gear
from takumori.games.howling.game import GAME
from takumori.games.howling.health import Hurt

WALL = Gear("wall", kind="worn", defence=99)


def forecast(state, trials=600, seed=1, **question):
    made = Forecast(GAME, state, ForecastQuestion(**question), seed)
    list(made.moves(trials))
    return made


def holds(estimate, exact):
    return estimate.low <= exact <= estimate.high


@pytest.mark.parametrize(("tie", "hit"), [("hit", Fraction(3, 4)), ("miss", Fraction(1, 4))])
def test_a_duel_to_first_blood(tie, hit):
    made = forecast(table(pc(body=1, max_hp=1), foe(body=1, max_hp=1), tie=tie))
    both_miss = (1 - hit) ** 2
    assert holds(made.success, hit / (1 - both_miss))
    assert holds(made.counts.chance("down"), 1 - hit / (1 - both_miss))
    assert holds(made.counts.within("rounds", 1, 1), 1 - both_miss)
    assert holds(made.counts.mean("rounds"), 1 / (1 - both_miss))


def test_blind_enemies_kill_the_downed_and_merciful_ones_do_not():
    # Nobody can dodge, so the one enemy attack before the enemy falls decides it.
    state = fight(pc(1, body=0), pc(1), foe(body=0, max_hp=1))
    state = play(state, Hurt("pc2", 20))
    assert holds(forecast(state).counts.chance("dead"), 0.5)
    assert forecast(state, 50, part="standing").counts.chance("dead").value == 0
    assert forecast(state, 50, from_start=True).counts.chance("down").value == 0


def test_a_fight_that_cannot_end_is_cut_off_and_says_so():
    made = forecast(table(pc(gear=(WALL,)), foe(gear=(WALL,))), 5)
    assert (made.success.value, made.counts.chance(CUT_OFF).value) == (0, 1)
    assert [section.key for section in made.sections()] == [CUT_OFF, "risks", "down"]


def test_the_policy_advances_boosts_and_heals():
    smash = skill_of("Smash", id="smash", timing="setup", target="self", damage="200")
    state = table(pc(usual_line="rear", skills=(smash,)), pc(1, gear=(WALL,)), foe(body=0, gear=(WALL,)))
    assert forecast(state, 20).counts.values("rounds") == [1]
    mend = skill_of("Mend", id="mend", timing="minor", healing="30")
    frail = pc(body=0, max_hp=30, wounds=29, skills=(mend,))
    assert forecast(table(frail, foe(body=0, max_hp=4)), 50).success.value == 1


def test_a_seed_repeats_and_there_must_be_two_sides():
    state = GAME.sample("ja")[1]
    assert (
        forecast(state, 20).sections() == forecast(state, 20).sections() != forecast(state, 20, 2).sections()
    )
    with pytest.raises(Error, match="エネミー"):
        forecast(table(pc()))


@pytest.mark.parametrize("seed", range(3))
def test_a_trial_uses_offered_commands_and_goes_as_it_would_with_a_log(seed):
    model = Forecast(GAME, GAME.sample("en")[1], ForecastQuestion(), seed).model
    trial, state = model.play(), model.start
    silent, logged = RandomDice(Random(seed)), RandomDice(Random(seed))
    command = next(trial)
    while True:
        assert command in GAME.legal(state)
        after = GAME.apply(state, command, silent, silent=True)[0]
        assert after == GAME.apply(state, command, logged)[0]
        if not (state := after).fight:
            break
        command = trial.send(state)


def test_the_forecast_is_one_tap_from_the_line_up():
    tapper = Tapper.sample("howling", "#/combat", language="en").tap("Forecast this fight").finish_work(6)
    assert "The round in which it ends" in tapper.text
