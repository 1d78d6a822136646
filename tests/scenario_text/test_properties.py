"""What holds for every game's vocabulary, whatever the text."""

import random
import re
import sys

import pytest

from support.scenario_texts import SCRAPS, Author, sample_text, strings, words_of
from takumori.base.text import LANGUAGES
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.saves.scenario import read_scenario, write_scenario
from takumori.scenario.loading import scenario_of
from takumori.scenario_text.scenarios import from_text, looks_like_scenario, template_of, to_text

pytestmark = pytest.mark.parametrize("game", [*NAMES])
SEEDS = range(25)
HARD_SEEDS = {
    "cthulhufica": (50, 101, 226),
    "coc6": (28, 337),
    "sengensho": (169, 547),
    "howling": (187, 202),
}
"""They draw a name `🔒` or `＝＝＝`, a value that begins `//` or like a stat, and half-width kana in a list."""


def mangled(game, rng):
    lines, pools = sample_text(game).splitlines(), (SCRAPS, SCRAPS, words_of(game))
    for _ in range(rng.randint(1, 25)):
        at = rng.randrange(len(lines))
        scrap = "".join(rng.choice(rng.choice(pools)) for _ in range(rng.randint(0, 4)))
        cut = rng.randint(0, len(lines[at]))
        lines[at] = rng.choice(
            (scrap, rng.choice(lines), lines[at][:cut] + scrap + lines[at][cut:], lines[at][cut:])
        )
    return "\n".join(lines)


def test_any_scenario_reads_back_the_same(game):
    for seed in (*SEEDS, *HARD_SEEDS.get(game, ())):
        file = Author(game, random.Random(seed)).file()
        text = to_text(file, game, LANGUAGES[seed % 2])
        assert from_text(text, game, file).file == file, f"seed {seed}\n{text}"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_sample_table_reads_back_the_same(game, language):
    file = scenario_of(load_game(game).sample(language)[1])
    assert from_text(to_text(file, game, language), game, file).file == file


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_template_reads_without_a_warning_and_back_with_the_same_ids(game, language):
    for text in (template_of(game, language), sample_text(game)):
        file, findings = from_text(text, game)
        assert looks_like_scenario(text, game)
        assert [each for each in findings if each.kind == "warning"] == []
        assert from_text(to_text(file, game, language), game).file == file


def test_any_text_gives_a_scenario_that_can_be_saved_and_written(game):
    for seed in SEEDS:
        text = mangled(game, random.Random(seed))
        file, findings = from_text(text, game)
        assert read_scenario(write_scenario(game, file), game) == file, seed
        assert all(each.text.render("en") and 0 <= each.line <= len(text.splitlines()) for each in findings)
        assert from_text(to_text(file, game), game, file).file == file, f"seed {seed}\n{text}"


def test_no_word_is_dropped_wherever_it_stands(game):
    for seed in SEEDS:
        rng = random.Random(seed)
        lines = mangled(game, rng).split("\n")
        at = rng.randrange(len(lines))
        cut = rng.choice((0, len(lines[at]), rng.randint(0, len(lines[at]))))
        lines[at] = f"{lines[at][:cut]}鸚鵡{lines[at][cut:]}"
        file = from_text("\n".join(lines), game).file
        assert any("鸚鵡" in text for _, text in strings(file)), f"seed {seed}: {lines[at]}"


@pytest.mark.parametrize(
    "aside",
    ["※鸚鵡", "黒幕の動機：鸚鵡", "KP向け：鸚鵡", "<!-- 鸚鵡 -->", "【真相】\n鸚鵡", "- **GM notes**: 鸚鵡"],
)
def test_a_remark_after_any_line_is_for_the_gm_alone(game, aside):
    lines = sample_text(game).splitlines()
    for at in range(1, len(lines) + 1, 2):
        file = from_text("\n".join([*lines[:at], aside, *lines[at:]]), game).file
        places = {place for place, text in strings(file) if "鸚鵡" in text}
        assert places, at
        assert all(re.search(r"\.notes$|^Chapter\.", place) for place in places), (at, places)


@pytest.mark.parametrize(
    ("start", "unit"),
    [
        ("", "◆章\nあ。\n"),
        ("◆NPC\n■甲\n", "HP1 "),
        ("◆ハンドアウト\n■甲\n", "（秘密："),
        ("", "あ：い\n"),
        ("", "【秘密】\n"),
        ("", "\n"),
    ],
)
def test_the_work_grows_with_the_text_and_no_faster(game, start, unit):
    def calls(times):
        counted = []
        sys.setprofile(lambda *_: counted.append(None))
        try:
            from_text(f"題\n{start}{unit * times}", game)
        finally:
            sys.setprofile(None)
        return len(counted)

    calls(1)
    assert calls(160) < 4.4 * calls(40)
