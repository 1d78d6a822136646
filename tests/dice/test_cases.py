"""Cases as data: one JSON object a line, with the arguments and whatever the result must have."""

import json
from fractions import Fraction
from pathlib import Path

import pytest

import takumori

CASES = Path(__file__).parent / "cases"
# BCDice's own cases are its authors' work, so they are kept beside the repository and not in it.
BCDICE_CASES = Path(__file__).parents[3] / "shared" / "dice" / "bcdice-cases.jsonl"


def load(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


def name(case):
    return case["command"][:40]


def expected_and_actual(case):
    expected = {key: value for key, value in case.items() if key not in ("game", "command", "faces")}
    try:
        rolled = takumori.roll(case["command"], case["game"], case["faces"])
    except takumori.Error:
        return expected, {"refused": True}
    return expected, {key: getattr(rolled, key, None) for key in expected}


@pytest.mark.parametrize(
    "case", load(CASES / "game-cases.jsonl") + load(CASES / "typed-cases.jsonl"), ids=name
)
def test_roll(case):
    expected, actual = expected_and_actual(case)
    assert actual == expected


@pytest.mark.parametrize("case", load(CASES / "odds-cases.jsonl"), ids=name)
def test_odds(case):
    assert takumori.odds(case["command"], case["game"]).success == Fraction(case["success"])


@pytest.mark.skipif(not BCDICE_CASES.exists(), reason="BCDice's own cases are not beside the repository")
def test_bcdices_own_cases():
    results = [(case["command"], *expected_and_actual(case)) for case in load(BCDICE_CASES)]
    assert results
    assert [result for result in results if result[1] != result[2]] == []
