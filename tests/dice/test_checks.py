"""The four games' checks, built as game code builds them."""

from fractions import Fraction
from itertools import product

import pytest

import takumori
from takumori.dice.language import parse
from takumori.dice.result import DiceRow
from takumori.dice.sources import RandomDice, TypedDice
from takumori.engine.registry import notation_of
from takumori.games.coc6.check import Combined, Percentile, Resistance
from takumori.games.cthulhufica import check as dx
from takumori.games.cthulhufica.check import DX
from takumori.games.howling import check as howling
from takumori.games.howling.attack_odds import _attack_odds
from takumori.games.howling.check import Pool
from takumori.games.sengensho import check as sgs
from takumori.games.sengensho.check import SGS, Outcome

from .brute_force import every_roll
from .opposed import action_chance

rule = pytest.mark.rule


def roll(check, *faces):
    dice = TypedDice(faces)
    rolled = check.roll(dice)
    dice.finish()
    return rolled


@rule("C1")
def test_dx_rounds_are_rows_with_the_dice_that_counted():
    rolled = roll(DX(4, 7, 4), 9, 2, 7, 1, 8, 3, 5)
    assert rolled.total == 29
    assert rolled.rows == (
        DiceRow(10, (1, 2, 7, 9), (2, 3)),
        DiceRow(10, (3, 8), (1,)),
        DiceRow(10, (5,), (0,)),
    )


@rule("C2")
def test_dx_critical_value_has_a_floor_and_no_ceiling():
    assert roll(DX(1, -3), 2, 1).text == "(1DX2) ＞ 10[2]+1[1] ＞ 11"
    assert roll(DX(2, 11), 10, 10).total == 10
    assert DX(2, 15, target=11).chance() == 0


@rule("C3")
def test_dx_fails_without_dice_or_without_a_positive_total():
    assert roll(DX(-2, modifier=20)).success is False
    assert roll(DX(1, modifier=-3, target=-5), 3).success is False
    assert DX(1, modifier=-3, target=-5).chance() == Fraction(7, 10)


@rule("C3")
def test_dx_all_ones_is_a_fumble_only_by_the_setting():
    assert roll(DX(2, modifier=8, target=9), 1, 1).success
    fumbling = parse("2dx+8>=9", dx.notation(dx.Settings(all_ones="fumble")))
    rolled = roll(fumbling, 1, 1)
    assert (rolled.total, rolled.fumble, rolled.text) == (
        0,
        True,
        "(2DX10+8>=9) ＞ 1[1,1]+8 ＞ 0 (ファンブル) ＞ 失敗",
    )
    assert roll(fumbling, 10, 1, 1).total == 19
    assert fumbling.chance() == Fraction(99, 100)
    assert fumbling.odds().at_least(0) == 1


@rule("C7")
@pytest.mark.parametrize("tie", ["actor", "reactor"])
def test_dx_opposed_matches_brute_force(tie):
    settings = dx.Settings(tie=tie)
    action, reaction = DX(2, 11, -2, all_ones="fumble"), DX(1, 11, 1, all_ones="fumble")
    wins = sum(
        p * q
        for (a, p), (b, q) in product(every_roll(action)[0], every_roll(reaction)[0])
        if a.total > 0 and b.total < dx.reaction_target(a.total, settings)
    )
    assert action_chance(action, reaction, settings) == wins
    assert dx.action_estimate(action, reaction, settings) == pytest.approx(wins, abs=1e-9)


@rule("C7")
def test_dx_opposed_sums_its_endless_series_exactly():
    same = DX(5, 8, 3)
    to_actor, to_reactor = (action_chance(same, same, dx.Settings(tie=tie)) for tie in ("actor", "reactor"))
    assert to_actor + to_reactor == 1
    for action, reaction in [
        (DX(9, 7, 4, 20), DX(6, 10, 25)),
        (DX(3, 2, -15), DX(4, 11)),
        (DX(2), DX(0)),
        (DX(0), DX(1)),
    ]:
        exact = action_chance(action, reaction, dx.Settings())
        assert dx.action_estimate(action, reaction, dx.Settings()) == pytest.approx(exact, abs=1e-9)
    with pytest.raises(takumori.Error):
        action_chance(DX(200, 7), DX(200, 8), dx.Settings())


@rule("I16")
@pytest.mark.parametrize(
    ("check", "face", "verdict"),
    [
        (Percentile(60), 5, "決定的成功/スペシャル"),
        (Percentile(60, "CC"), 5, "スペシャル"),
        (Percentile(4), 1, "決定的成功/スペシャル"),
        (Percentile(4), 4, "決定的成功"),
        (Percentile(4), 5, "失敗"),
        (Percentile(60), 96, "致命的失敗"),
        (Percentile(60, "CC"), 96, "失敗"),
        (Percentile(97), 97, "成功"),
        (Percentile(150), 100, "致命的失敗"),
        (Percentile(0), 1, "失敗"),
        (Percentile(99, malfunction=98), 98, "故障"),
        (Resistance(2), 60, "成功"),
        (Combined(70, 30), 50, "部分的成功"),
    ],
)
def test_percentile_grades(check, face, verdict):
    assert roll(check, face).verdict.ja == verdict


@rule("I16")
def test_resistance_is_automatic_at_the_ends():
    assert (roll(Resistance(10)).success, Resistance(10).chance()) == (True, 1)
    assert (roll(Resistance(-10)).success, Resistance(-10).chance()) == (False, 0)


@rule("S1")
def test_sgs_adds_three_dice_and_can_be_judged_again():
    assert roll(SGS(7, 19), 3, 4, 4).text == "(3D6+7>=19) ＞ 11[3,4,4] ＞ 11+7 ＞ 18 ＞ 失敗"
    assert SGS(8, 19).judge((3, 4, 4)).success


@rule("S4", "S11")
def test_sgs_automatic_results_need_exactly_three_limited_dice():
    assert roll(SGS(0, 30), 6, 5, 5).success
    assert not roll(SGS(0, 30, "unlimited"), 6, 5, 5).success
    assert not roll(SGS(0, 30, blessing=2), 6, 5, 5).success
    assert not roll(SGS(0, 30, dice=4), 6, 5, 5, 6).success
    assert roll(SGS(9, 10, dice=2), 1, 1).success
    assert roll(SGS(9, 10, "unlimited"), 1, 1, 1).success


@rule("S7")
def test_sgs_automatic_failure_is_zero_whatever_is_added():
    for check in (SGS(30, -1), SGS(30, blessing=9)):
        rolled = roll(check, 1, 2, 2)
        assert (rolled.total, rolled.success, rolled.fumble) == (0, False, True)


@rule("S8", "S9")
def test_sgs_options():
    assert roll(SGS(9, 10, "careful"), 1, 1).success
    assert roll(SGS(0, 30, "careful"), 6, 6).critical
    assert not roll(SGS(0, 30, "careful", blessing=1), 6, 6).critical
    assert roll(SGS(4, 19, "slow")).text == "(15+4>=19) 時間をかける ＞ 15+4 ＞ 19 ＞ 成功"


@rule("S6")
def test_sgs_automatic_success_halves_an_activation():
    assert [sgs.activation_cost(5, SGS().judge(faces)) for faces in ((6, 6, 4), (6, 6, 3))] == [3, 5]


@rule("S5", "S13")
@pytest.mark.parametrize("tie", ["passive", "active"])
def test_sgs_opposed(tie):
    settings = sgs.Settings(tie=tie)
    assert sgs.active_wins(Outcome(16, critical=True), Outcome(40), settings)
    assert sgs.active_wins(Outcome(30, critical=True), Outcome(16, critical=True), settings) == (
        tie == "active"
    )
    for active, passive in [(SGS(2), SGS(9, mode="careful")), (SGS(6, dice=2), SGS(-8))]:
        pairs = product(every_roll(active)[0], every_roll(passive)[0])
        wins = sum(p * q for (a, p), (b, q) in pairs if sgs.active_wins(a, b, settings))
        assert sgs.active_chance(active, passive, settings) == wins
    assert sgs.active_chance(SGS().judge((6, 6, 6)), SGS(50), settings) == (
        1 if tie == "active" else Fraction(103, 108)
    )


@rule("H1")
def test_pool_counts_fours_and_up_against_the_difficulty():
    rolled = roll(Pool(4, 2), 4, 6, 3, 1)
    assert (rolled.text, rolled.rows[0].counted) == ("(4HW>2) ＞ 4,6,3,1 ＞ 成功数2 ＞ 失敗", (0, 1))
    assert roll(Pool(4, 2, "reach"), 4, 6, 3, 1).success
    assert roll(Pool(-1)).total == 0


@rule("H15")
@pytest.mark.parametrize("tie", ["hit", "miss"])
@pytest.mark.parametrize(("attack", "dodge"), [(2, 1), (1, 2), (0, 0), (-1, 2)])
def test_hit_chance_matches_brute_force(tie, attack, dodge):
    settings = howling.Settings(tie=tie)
    hit = sum(
        p * (1 - howling.dodge_pool(dodge, a.total, settings).chance())
        for a, p in every_roll(Pool(attack))[0]
    )
    assert _attack_odds(attack, dodge, 0, (), (), 1, settings).hit == hit
    assert howling.hits(0, 0, settings) == (tie == "hit")


@pytest.mark.parametrize(
    ("game", "checks"),
    [
        ("cthulhufica", [DX(15, 7, 4, 20), DX(-1, 10, -2), DX(3, target=-1)]),
        (
            "coc6",
            [
                Percentile(-5),
                Percentile(None, "CC"),
                Percentile(60, "CC", 95),
                Resistance(-3),
                Combined(70, -1, "CC"),
            ],
        ),
        (
            "sengensho",
            [
                SGS(-2, 9),
                SGS(1, None, "careful", 3, -1),
                SGS(3, 9, "slow"),
                SGS(0, 9, "unlimited"),
                SGS(dice=2),
            ],
        ),
        ("howling", [Pool(5, 2), Pool(-2, 0, "reach"), Pool(3)]),
    ],
)
def test_a_checks_command_reads_back_as_the_same_check(game, checks):
    for check in checks:
        assert parse(check.command, notation_of(game)).check == check
        rolled = check.roll(RandomDice())
        assert rolled.command == check.command
        assert rolled.verdict is None or rolled.verdict.id


def test_a_pool_from_a_sheet_has_the_same_limit():
    with pytest.raises(takumori.Error, match="1000"):
        Pool(1001).roll(RandomDice())
