"""The 7th edition's commands. `tests/dice/test_against_bcdice.py` compares their lines with BCDice's."""

import re
from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

import takumori
from support.logs import log_html, tallies
from support.tapper import Tapper
from takumori.dice.breakdown import working_of
from takumori.dice.language import parse
from takumori.dice.outcomes import by_skill
from takumori.dice.sources import RandomDice, TypedDice
from takumori.engine.events import PLAYERS
from takumori.engine.game import load_game
from takumori.engine.registry import notation_of
from takumori.games.coc7.check import Combined, Level, Percentile, face_weights

F, X, R, H, E, C = Level


def roll(command, *faces):
    return takumori.roll(command, "coc7", faces)


def refusal(command, *faces):
    with pytest.raises(takumori.Error) as caught:
        roll(command, *faces)
    return str(caught.value)


@pytest.mark.rule("N5")
@pytest.mark.parametrize(
    ("check", "levels"),
    [
        (Percentile(59), {1: C, 2: E, 11: E, 12: H, 29: H, 30: R, 59: R, 60: X, 99: X, 100: F}),
        (Percentile(49), {95: X, 96: F}),
        (Percentile(50), {96: X, 100: F}),
        (Percentile(150), {30: E, 99: R, 100: F}),
        (Percentile(0), {1: C, 2: X, 96: F}),
        (Percentile(80, 0, "h"), {16: E, 40: H, 41: X, 96: F}),
        (Percentile(100, 0, "h"), {50: H, 96: X}),
        (Percentile(80, 0, "e"), {16: E, 17: X}),
        (Percentile(80, 0, "c"), {1: C, 2: X}),
    ],
    ids=str,
)
def test_a_face_reaches_its_level(check, levels):
    assert {face: check.level(face) for face in levels} == levels
    for face, level in levels.items():
        rolled = check.roll(TypedDice([face]))
        assert rolled == check.judged(face)
        assert (rolled.success, rolled.special, rolled.fumble) == (level >= R, level >= E, level == F)


@pytest.mark.rule("N5")
def test_under_a_difficulty_the_line_is_bcdices_and_the_verdict_is_the_level():
    rolled = roll("CC<=60h", 1, 2)
    assert rolled.text == "(1D100<=30) ボーナス・ペナルティダイス[0] ＞ 12 ＞ 12 ＞ 成功"
    assert rolled.verdict.ja == "イクストリーム成功"


@pytest.mark.rule("N6")
@pytest.mark.parametrize(
    ("command", "faces", "results", "kept"),
    [
        ("CC(1)<=50", (7, 2, 4), (74, 24), 24),
        ("CC-2<=50", (7, 2, 10, 4), (74, 24, 4), 74),
        ("CC1<=50", (10, 9, 10), (100, 90), 90),
        ("CC(-1)", (10, 9, 10), (100, 90), 100),
    ],
)
def test_bonus_dice_share_one_units_die(command, faces, results, kept):
    (row,) = (rolled := roll(command, *faces)).rows
    assert (row.faces, rolled.total, row.counted) == (results, kept, (results.index(kept),))


@pytest.mark.rule("N6")
@pytest.mark.parametrize("bonus", range(-2, 3))
def test_odds_are_those_of_every_way_that_the_dice_can_fall(bonus):
    ways = product(range(1, 11), repeat=abs(bonus) + 2) if bonus else product(range(1, 101))
    kept = Counter(Percentile(50, bonus).roll(TypedDice(faces)).total for faces in ways)
    assert kept == face_weights(bonus)
    for value, difficulty in product((1, 4, 49, 50, 97, 100, 250), ("", "h", "e", "c")):
        check = Percentile(value, bonus, difficulty)
        odds = takumori.odds(check.command, "coc7")
        wins = sum(count for face, count in kept.items() if check.judged(face).success)
        assert odds.success == Fraction(wins, kept.total())
    assert odds.at_least(90) == Fraction(sum(kept[face] for face in range(90, 101)), kept.total())


@pytest.mark.parametrize("values", [(70, 30), (0, 0), (10, 99), (120, 5)], ids=str)
def test_a_combined_roll_succeeds_with_either_skill(values):
    check = Combined(*values)
    wins = sum(roll(check.command, face).success for face in range(1, 101))
    assert takumori.odds(check.command, "coc7").success == Fraction(wins, 100)


def test_each_skill_of_a_combined_roll_has_its_own_level():
    sides = by_skill(roll("CBR(70,10) 目星＋聞き耳", 12))
    assert [(s.label, s.success, s.special) for s in sides] == [
        ("目星", True, True),
        ("聞き耳", False, False),
    ]


@pytest.mark.parametrize(
    "typed",
    ["cc-1<=60h", "CC (-1) <= 60h", "CC -1<=60H 目星", "ｃｃ（ー１）≦６０ｈ【目星】", "CC(1-2)<=50+10h"],
)
def test_a_command_reads_the_same_however_it_is_typed(typed):
    assert parse(typed, notation_of("coc7")).check == Percentile(60, -1, "h")


def test_faces_are_d10s_or_one_number_that_no_d10_shows():
    assert [roll("CC<=50", *faces).total for faces in ((4, 5), (45,), (10, 7), (10, 10), (100,))] == [
        45,
        45,
        7,
        100,
        100,
    ]
    assert "足りません" in refusal("CC<=50", 7)
    assert "余って" in refusal("CC<=50", 45, 3)
    assert "D10で45" in refusal("CC(1)<=50", 45, 3, 3)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        *((name, f"{name}（.*「表」") for name in ("BMR", "BMS", "FCL", "FCM", "PH", "MA")),
        ("CCB<=50", "CCBは6版.*CC<=50"),
        ("SCCB<=50", "CCBは6版"),
        ("CBRB(50,20)", "CBRBは6版"),
        ("RESB(12-10)", "抵抗表はなく"),
        ("RES(12-10)", "抵抗表はなく"),
        ("CC50", "CC<=50 のように"),
        ("CC(101)<=50", "100個まで"),
        ("CC<=50 h", "CC<=50H のように"),
        ("FAR(0,50,98)", "1以上"),
        ("FAR(9,50,98,3)", "-2から2"),
        ("FAR(9,50,98,0,4)", "r、h、e"),
    ],
)
def test_a_refusal_names_its_cause(command, words):
    with pytest.raises(takumori.Error, match=words):
        takumori.roll(command, "coc7")


@pytest.mark.rule("N14")
def test_automatic_fire_gets_harder_with_each_volley_and_counts_its_bullets():
    rolled = roll("FAR(30,70,98,-1,h)", 1, 1, 2, 6, 5, 4, 3, 6, 5, 4, 3)
    assert rolled.text.splitlines()[1:] == [
        "1回目: ＞ 12, 12 ＞ イクストリーム成功　（4発が命中、3発が貫通）",
        "2回目: ＞ 63, 53, 43 ＞ レギュラー成功　（3発が命中、0発が貫通）",
        "【難易度がハードに変更】",
        "3回目: ＞ 63, 53, 43 ＞ レギュラー成功　（0発が命中、0発が貫通）",
        "【指定の難易度となったので、処理を終了します。】",
        "＞ 7発が通常命中、3発が貫通、残弾9発",
    ]
    assert roll("FAR(30,70,98)", 98).verdict.render("en") == "Jammed: 0 hit, 0 impaled, 30 left"


@pytest.mark.parametrize(
    "command",
    ["FAR(120,70,-101,2,e,9)", "FAR(99,20,101,0,,5)", "FAR(9,50,1,0,,1)", "x9 CC1<=70", "CBR(99,1)"],
)
def test_the_working_reads_in_english(command):
    rolled = parse(command, notation_of("coc7")).roll(RandomDice(Random(1)))
    assert not re.findall("[ぁ-ヿ一-鿿]+", working_of(rolled, "en"))


def test_without_a_game_cc_is_the_sixths_and_the_pad_still_rolls_the_sevenths():
    app = Tapper().faces(7).enter("command", "CC<=50")
    assert "スペシャル" in app.find("result").text
    app.tap("判定").tap("CoC7版").tap("+1D 75%").tap("ハード")
    assert app.field("command").attributes["placeholder"] == "coc7.CC(1)<=50h"
    assert "イクストリーム成功" in app.faces(10, 5, 7).tap("roll").find("result").text


def with_real_dice(command):
    app = Tapper()
    app.device.preferences.change(real_dice=True)
    return app.enter("command", f"coc7.{command}")


def last_faces(app):
    return app.table.log.recent[-1].events[0].roll.rows[0].faces


@pytest.mark.parametrize(("typed", "face"), [("7", 7), ("０７", 7), ("45", 45), ("00", 100)])
def test_a_plain_roll_of_real_dice_is_one_number(typed, face):
    assert last_faces(with_real_dice("CC<=50").enter("出目を入力", typed)) == (face,)


def test_real_bonus_dice_are_asked_for_as_they_are_printed():
    app = with_real_dice("CC(1)<=50")
    assert "十の位のダイスは？（1/2個目）" in app.text
    app = app.tap("00").reload().tap("10")
    assert "一の位のダイスは？" in app.text
    assert app.find("throw").text.split() == ["00", "10", "?"]
    assert last_faces(app.tap("0")) == (100, 10)


@pytest.mark.parametrize("typed", ["10 00 4", "1 0 4", "１０．００．４"])
def test_real_bonus_dice_can_be_typed_at_once(typed):
    assert last_faces(with_real_dice("CC(1)<=50").enter("出目を入力", typed)) == (14, 4)


@pytest.mark.parametrize(("typed", "words"), [("34 74", "十の位のダイスに34"), ("30 70 4 10", "あと3個")])
def test_what_no_bonus_dice_show_is_refused_and_kept(typed, words):
    app = with_real_dice("CC(1)<=50").enter("出目を入力", typed)
    assert words in app.text
    assert app.field("出目を入力").attributes["value"] == typed


@pytest.mark.parametrize(
    ("taps", "command"),
    [
        (["70", "−1D", "イクストリーム"], "CC(-1)<=70e"),
        (["+1D", "組み合わせ", "30"], "CBR(30,50)"),
        (["+1D", "フルオート"], "FAR(10,50,100,1)"),
    ],
)
def test_the_pad_makes_each_command(taps, command):
    app = Tapper(load_game("coc7").state())
    for name in taps:
        app.tap(name)
    assert app.tap("roll").table.log.recent[-1].events[0].roll.command == command


def test_statistics_and_exported_logs_count_each_repeat_and_keep_a_secret_roll():
    app = Tapper.sample("coc7", "#/roll").faces(1, 9, 25, 51, 100).enter("command", "x5 CC<=50 目星")
    app.faces(1, 2, 3).enter("command", "SCC1<=50h 心理学")
    (tally,) = (each for who, each in tallies(app.device.seating.seat.pages(), "ja").items() if not who)
    assert (tally.successes, tally.failures, tally.criticals, tally.specials, tally.fumbles) == (
        4,
        2,
        1,
        2,
        1,
    )
    exported = log_html(app.table.log.recent, "ja", "卓", "coc7")
    assert (
        "CC&lt;=50 【目星】 (1D100&lt;=50) ボーナス・ペナルティダイス[0] ＞ 25 ＞ 25 ＞ ハード成功"
        in exported
    )
    assert "イクストリーム以上" in app.go("#/log").tap("統計").text
    assert app.table.entry_seen_by(app.table.log.recent[-1], PLAYERS) is None
