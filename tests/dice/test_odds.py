"""Odds against two oracles: rolling every sequence of faces, and icepool."""

from collections import Counter
from fractions import Fraction

import icepool
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import takumori
from takumori.dice.chart import chart_of
from takumori.dice.language import parse
from takumori.dice.odds import decimal, percent
from takumori.engine.registry import notation_of

from .brute_force import every_roll

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)
signs = st.sampled_from([">=", "<=", ">", "<", "=", "<>"])


def assert_matches(command, game=None, depth=12):
    """Exactly, or for dice that roll again, between what the rolls that ended allow."""
    odds = takumori.odds(command, game)
    rolls, unfinished = every_roll(parse(command, notation_of(game)), depth)
    totals = Counter()
    for rolled, chance in rolls:
        totals[rolled.total] += chance
    for total in {*totals, min(totals) - 1, max(totals) + 1}:
        counted = sum(chance for other, chance in totals.items() if other >= total)
        assert counted <= odds.at_least(total) <= counted + unfinished
    if odds.success is not None:
        counted = sum(chance for rolled, chance in rolls if rolled.success)
        assert counted <= odds.success <= counted + unfinished
    if not unfinished:
        assert float(odds.mean()) == pytest.approx(
            float(sum(total * chance for total, chance in totals.items()))
        )


throws = st.builds(
    "{}d{}{}".format,
    st.integers(0, 3),
    st.integers(1, 3),
    st.sampled_from(["", "", "kh2", "kl1", "dh1", "dl2", "kh0"]),
)
operands = throws | st.integers(-3, 5).map(str)
divisions = st.sampled_from(["", "/2", "/3u", "/2r", "/-2r", "/1d2"])


@seeded
@given(throws, st.sampled_from("+-*"), operands, divisions, signs, st.integers(-2, 9))
def test_sums_match_brute_force(left, symbol, right, division, sign, target):
    assert_matches(f"({left}{symbol}{right}){division}{sign}{target}")


@pytest.mark.parametrize(
    "command",
    [
        "D66",
        "D66A",
        "D66D",
        "1D66>=35",
        "2D66",
        "2D66KH1",
        "2D66DH1",
        "C(7/2U)",
        "3B4>=3",
        "2B3+2B4<>2",
        "2B6>9",
        "-2D4<-4",
    ],
)
def test_other_finite_commands_match_brute_force(command):
    assert_matches(command)


@pytest.mark.parametrize(
    "command",
    [
        "2R3>=3",
        "2R3[3]>=2",
        "1R3[<=1]>=3",
        "1R3+1R4[3]>=1",
        "2R3[3]",
        "2U3[3]",
        "1U4[3]+2",
        "1U3+1U4[3]-1",
        "2U3[3]+1>=5",
        "2U3[3]=4",
    ],
)
def test_open_commands_match_brute_force(command):
    assert_matches(command, depth=7)


@pytest.mark.parametrize(
    ("game", "command"),
    [
        ("cthulhufica", "2dx9+3>=14"),
        ("cthulhufica", "2dx11-5>=-3"),
        ("cthulhufica", "0dx+9>=1"),
        ("coc6", "CCB(90)<=95"),
        ("coc6", "CC<=0"),
        ("coc6", "CBRB(30,120)"),
        ("coc6", "RESB(8-12)"),
        ("sengensho", "SGS+3>=25"),
        ("sengensho", "SGS+9@2>=12"),
        ("sengensho", "SGSC+1>=20"),
        ("sengensho", "SGST+1>=16"),
        ("sengensho", "3SGSU+9>=13"),
        ("howling", "4HW>=2"),
    ],
)
def test_games_match_brute_force(game, command):
    assert_matches(command, game, depth=4)


def assert_same(command, die, game=None, up_to=None):
    odds = takumori.odds(command, game)
    for total in die.outcomes():
        if up_to is None or total <= up_to:
            assert odds.at_least(total) == die.probability(">=", total)


@settings(seeded, max_examples=25)
@given(st.integers(1, 14), st.integers(1, 12), st.integers(1, 14))
def test_pools_match_icepool(count, sides, kept):
    die, kept = icepool.d(sides), min(kept, count)
    assert_same(f"{count}d{sides}", count @ die)
    assert_same(f"{count}d{sides}kh{kept}", die.highest(count, kept))
    assert_same(f"{count}d{sides}kl{kept}", die.lowest(count, kept))
    assert_same(f"{count}d{sides}-{kept}d7", count @ die - kept @ icepool.d(7))


def test_large_and_open_pools_match_icepool():
    assert_same("100d6", 100 @ icepool.d6)
    assert_same("4d66kh3", (10 * icepool.d6 + icepool.d6).highest(4, 3))
    assert_same("5u6[5]", 5 @ icepool.d6.explode([5, 6], depth=9), up_to=45)
    again = icepool.d6.map({1: 0, 2: 0, 3: 0, 4: 1, 5: 1, 6: 1 + icepool.Again}, again_depth=12)
    assert_same("6r6[6]>=4", 6 @ again, up_to=11)
    one_die = icepool.d10.map(dict.fromkeys((7, 8, 9, 10), 10 + icepool.Again), again_depth=8)
    assert_same("15dx7+4", one_die.highest(15) + 4, "cthulhufica", up_to=80)


def test_pools_that_keep_many_match_icepool():
    assert_same("24d8kh20", icepool.d8.highest(24, 20))
    assert_same("5d66kl3", (10 * icepool.d6 + icepool.d6).lowest(5, 3))
    assert_same("9d6-4d6+2d4-3+1d6", 10 @ icepool.d6 - 4 @ icepool.d6 + 2 @ icepool.d4 - 3)


@pytest.mark.parametrize(
    ("count", "sides", "kept"), [(50, 20, 49), (50, 100, 25), (50, 100, 49), (100, 20, 90), (200, 6, 199)]
)
def test_large_pools_have_odds_whatever_they_keep(count, sides, kept):
    highest = takumori.odds(f"{count}d{sides}kh{kept}")
    rest = takumori.odds(f"{count}d{sides}kl{count - kept}")
    assert highest.mean() + rest.mean() == Fraction(count * (sides + 1), 2)


def test_like_dice_cost_no_more_for_being_written_apart():
    assert takumori.odds("200d6+200d6>=1400").success == takumori.odds("400d6>=1400").success


def test_the_mean_of_open_dice():
    assert takumori.odds("2u6[6]+1").mean() == Fraction(47, 5)
    assert takumori.odds("3r6>=4").mean() == 3
    assert float(takumori.odds("1dx10", "cthulhufica").mean()) == pytest.approx(55 / 9)


@pytest.mark.parametrize(
    "command",
    [
        "1000d10000",
        "1000d100kh500",
        "1d9999*1d9999",
        "5u6[6]>=1000000",
        "1000dx2>=99999",
        "1d6/(1d2-1)",
        "choice[a,b]",
        "2b6",
        "3ty6",
        "x2 1d6",
    ],
)
def test_questions_too_large_or_without_an_answer_are_refused(command):
    with pytest.raises(takumori.Error):
        takumori.odds(command, "cthulhufica")
    assert parse(command, notation_of("cthulhufica")).chance() is None


def test_a_far_total_of_open_dice_is_refused():
    with pytest.raises(takumori.Error):
        takumori.odds("3r6>=4").at_least(10**9)


def test_a_chart_marks_the_target_and_says_what_would_help():
    chart = chart_of(parse("2d6>=7").check)
    assert [bar.low for bar in chart.bars if bar.passes] == [7, 8, 9, 10, 11, 12]
    assert chart.mean == 7
    assert [nudge.success for nudge in chart.nudges] == [Fraction(49, 54), Fraction(13, 18)]


@pytest.mark.parametrize(
    "command", ["100d6>=380", "1d100<=37", "15dx7+4>=30", "1d10*1d10>20", "5u6[6]", "20r6>=5"]
)
def test_a_wide_chart_has_few_bars_and_none_straddles_the_target(command):
    chart = chart_of(parse(command, notation_of("cthulhufica")).check)
    assert len(chart.bars) <= 25
    assert sum(bar.chance for bar in chart.bars) == pytest.approx(1, abs=0.003)
    if chart.odds.target:
        assert sum(bar.chance for bar in chart.bars if bar.passes) == pytest.approx(
            chart.odds.success, abs=0.002
        )


def test_only_certainty_reads_as_certain():
    chances = [0, Fraction(1, 10**9), Fraction(7, 12), 1 - Fraction(1, 10**9), 1]
    assert [percent(chance) for chance in chances] == ["0%", "<0.1%", "58.3%", ">99.9%", "100%"]
    assert [decimal(Fraction(n, 4)) for n in (-2, 0, 40)] == ["-0.5", "0", "10"]
