"""`takumori roll` and `takumori odds`."""

import json
from fractions import Fraction

import pytest

from takumori.cli import main


@pytest.fixture
def run(capsys, monkeypatch):
    def run(*words, locale="ja_JP.UTF-8"):
        monkeypatch.setenv("LC_ALL", locale)
        return main(words), *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("words", "line"),
    [
        (["--faces", "3,4", "2d6+1"], "(2D6+1) ＞ 7[3,4]+1 ＞ 8"),
        (["2d6", "-1d4", "+", "1", "攻撃", "--faces", "３、４ 1"], "(2D6-1D4+1) ＞ 7[3,4]-1[1]+1 ＞ 7"),
        (["--faces=2", "-1d4"], "(-1D4) ＞ -2[2] ＞ -2"),
        (["--game", "coc6", "--faces", "", "RES(30-11)"], "(1d100<=145) ＞ 自動成功"),
        (
            ["--game", "coc7", "--faces", "7,2,4", "CC+1<=50h"],
            "(1D100<=25) ボーナス・ペナルティダイス[1] ＞ 74, 24 ＞ 24 ＞ 成功",
        ),
    ],
)
def test_roll_prints_the_result_line(run, words, line):
    assert run("roll", *words) == (0, f"{line}\n", "")


def test_roll_as_json(run):
    assert json.loads(run("roll", "--json", "--game", "coc6", "--faces", "7", "SCCB<=50")[1]) == {
        "text": "(1D100<=50) ＞ 7 ＞ スペシャル",
        "total": 7,
        "success": True,
        "critical": False,
        "special": True,
        "fumble": False,
        "secret": True,
    }


@pytest.mark.parametrize(
    "words",
    [
        ["roll", "2d6+"],
        ["roll", "--faces", "a", "1d6"],
        ["roll", "--game", "x", "1d6"],
        ["odds", "choice[a,b]"],
    ],
)
def test_a_refusal_goes_to_standard_error_in_the_users_language(run, words):
    status, out, japanese = run(*words)
    assert (status, out) == (2, "")
    assert "。" in japanese
    assert "。" not in run(*words, locale="en_GB.UTF-8")[2]


def test_odds_prints_a_chart(run):
    lines = run("odds", "2d6>=7", locale="en_US")[1].splitlines()
    assert lines[:4] == [
        "Success 58.33% (7/12)",
        "Mean 7",
        "One more die: Success 90.74%",
        "+1: Success 72.22%",
    ]
    assert " 7 *  16.7%  58.3% " + "#" * 30 in lines


def test_odds_as_json_keeps_a_long_fraction_whole(run):
    answer = json.loads(run("odds", "--json", "--game", "cthulhufica", "300dx3>=200")[1])
    assert len(answer["success"]) > 5000
    assert float(Fraction(answer["success"])) == answer["probability"]
