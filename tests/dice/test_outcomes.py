"""A repeat is as many rolls, and a combined roll a result for each skill, to whatever reads the log."""

from random import Random

import pytest

from support.logs import log_html, tallies
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.dice.language import parse
from takumori.dice.outcomes import repeats_of
from takumori.dice.sources import RandomDice, TypedDice
from takumori.engine.events import GM, PLAYERS
from takumori.engine.game import load_game
from takumori.engine.meanings import tones_of_repeats
from takumori.engine.registry import notation_of
from takumori.engine.rolling import RollLine
from takumori.games.cthulhufica.settings import Settings
from takumori.systems.percentile.rolls import RollSkill
from takumori.table.table import Table


def played(command, *faces, side="pc", ticks="never"):
    game = load_game("coc6")
    state = game.sample("ja")[1]
    state = state.put(replace(state.get("pc1"), side=side, skills=()))
    state = replace(state, settings=replace(state.settings, ticks=ticks))
    return Table("t", "卓", game, state).play(command, TypedDice(faces), 0)


def ticked(table):
    return [skill.name for skill in table.state.get("pc1").skills if skill.ticked]


@pytest.mark.parametrize("stored", [True, False], ids=["with outcomes", "from an older log"])
@pytest.mark.parametrize(
    ("game", "command"),
    [
        *(("coc6", each) for each in ("CCB<=50", "CC(90)<=95", "CBRB(70,3)", "RESB(20)", "RES(-20)", "CCB")),
        *(("cthulhufica", each) for each in ("1DX8>=6", "2DX-3", "0DX")),
        *(("sengensho", each) for each in ("SGS+2>=12", "SGS", "SGSC>=20")),
        *(("howling", each) for each in ("3HW>1", "3HW", "2D6>=7", "3B6>=4", "choice[成功,ファンブル]")),
    ],
)
def test_each_repeat_is_the_roll_that_it_would_have_been_alone(game, command, stored):
    def facts(roll):
        return roll.text, roll.score, roll.success, roll.critical, roll.special, roll.fumble, roll.label

    notation = notation_of(game, Settings(all_ones="fumble") if game == "cthulhufica" else None)
    whole = parse(f"x60 {command} 判定", notation).roll(RandomDice(Random(3)))
    dice = RandomDice(Random(3))
    alone = [parse(f"{command} 判定", notation).roll(dice) for _ in range(60)]
    repeats = repeats_of(whole if stored else replace(whole, repeats=()))
    assert [*map(facts, repeats)] == [*map(facts, alone)]


@pytest.mark.parametrize(("side", "viewer"), [("pc", GM), ("enemy", PLAYERS)])
def test_statistics_count_each_repeat(side, viewer):
    table = played(RollLine("x5 CCB<=50 目星", "pc1"), 3, 9, 50, 51, 100, side=side)
    tally = tallies(table.pages(viewer), "ja")["pc1"]
    assert (tally.rolls, tally.successes, tally.failures) == (5, 3, 2)
    assert (tally.criticals, tally.specials, tally.fumbles) == (1, 2, 1)
    assert tally.succeeded_at == ({"目星": 3} if side == "pc" else {})


def test_a_repeat_too_long_to_keep_whole_still_counts():
    table = played(RollLine("x100 40D1>=40", "pc1"), *[1] * 4000)
    assert " … " in next(table.entries(GM)).events[0].roll.text
    assert tallies(table.pages(GM), "ja")["pc1"].successes == 100


@pytest.mark.parametrize(("side", "tones"), [("pc", ["good", "bad"]), ("enemy", ["bad", "good"])])
def test_each_repeat_is_coloured_by_what_it_means_for_the_pcs(side, tones):
    table = played(RollLine("x2 CCB<=50", "pc1"), 20, 70, side=side)
    assert tones_of_repeats(next(table.entries(GM)).events[0], table.state) == tones


def test_the_html_log_has_a_message_for_each_repeat():
    html = log_html(played(RollLine("x2 CCB<=50 目星", "pc1"), 20, 70).entries(GM), "ja", "", "coc6")
    assert html.count("<span>CCB&lt;=50 【目星】 (1D100&lt;=50) ＞ ") == 2


@pytest.mark.rule("I23")
@pytest.mark.parametrize(
    ("command", "faces", "grown"),
    [
        (RollLine("x3 CCB<=50 目星", "pc1"), (70, 20, 70), ["目星"]),
        (RollLine("x2 CCB<=50 目星", "pc1"), (70, 70), []),
        (RollLine("CBRB(30,70) 目星＋聞き耳", "pc1"), (50,), ["聞き耳"]),
        (RollLine("x2 CBRB(70,30) 【目星】【聞き耳】", "pc1"), (90, 50), ["目星"]),
        (RollLine("CBRB(30,70) 目星", "pc1"), (50,), []),
        (RollSkill("pc1", "目星", second="応急手当"), (28,), ["応急手当"]),
        (RollSkill("pc1", "目星", second="応急手当"), (20,), ["目星", "応急手当"]),
    ],
)
def test_only_a_skill_that_succeeded_grows(command, faces, grown):
    table = played(command, *faces, ticks="success")
    succeeded_at = tallies(table.pages(GM), "ja")["pc1"].succeeded_at
    assert (ticked(table), list(table.state.get("pc1").may_grow(succeeded_at))) == (grown, grown)


def test_the_ending_offers_a_skill_that_one_repeat_succeeded_at():
    tapper = Tapper.sample("coc6", "#/roll").tap("パレット").tap("真壁")
    tapper.faces(70, 20).fill("command", "x2 CCB<=50 水泳").tap("roll")
    assert "2回中1回成功" in tapper.find("result").text
    assert tapper.go("#/campaign/end").tap("tick-all").state.get("pc1").skill("水泳").ticked
