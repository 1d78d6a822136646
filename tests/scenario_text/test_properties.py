"""What holds for every game's vocabulary, whatever the text."""

import gc
import random
import re
import sys

import pytest

from support.scenario_texts import SCRAPS, Author, copies, read_back, sample_text, strings, words_of
from takumori.base.records import replace, rewrite
from takumori.base.text import LANGUAGES
from takumori.engine.book import NO_PART
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.saves.scenario import read_scenario, write_scenario
from takumori.scenario.document import source_of
from takumori.scenario.loading import scenario_of
from takumori.scenario_text.scenarios import (
    from_text,
    looks_like_scenario,
    marks_for,
    template_of,
    to_text,
    with_mark,
)

pytestmark = pytest.mark.parametrize("game", [*NAMES])
SEEDS = range(25)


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


def without_ids(file):
    """Of the entries on its sheets, which a text numbers afresh."""

    def blank(found):
        return (
            replace(found.value, id="")
            if len(found.owners) > 1 and hasattr(found.value, "id")
            else found.value
        )

    return replace(file, sheets=rewrite(replace(file, mechanics=None), blank, strings=False).sheets)


def test_a_scenario_made_in_forms_reads_back_the_same(game):
    for seed in range(50):
        file, language = Author(game, random.Random(seed)).file(), LANGUAGES[seed % 2]
        assert without_ids(read_back(file, game, language)) == without_ids(file), (
            f"seed {seed}\n{to_text(file, game, language)}"
        )


@pytest.mark.parametrize("language", LANGUAGES)
def test_editing_the_sample_as_text_changes_only_what_was_edited(game, language):
    file = scenario_of(load_game(game).sample(language)[1])
    text = to_text(file, game, language) + "\n## 追記\n鸚鵡。\n"
    edited = from_text(text, game, file, whole=True).file
    assert copies(edited) == copies(file)
    assert to_text(edited, game, language) == text


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_template_reads_without_a_warning(game, language):
    for text in (template_of(game, language), sample_text(game)):
        file, findings = from_text(text, game)
        assert looks_like_scenario(text, game)
        assert [each for each in findings if each.kind == "warning"] == []
        assert read_back(file, game, language) == copies(file)


def test_any_text_is_kept_whole_through_saving_and_marking(game):
    for seed in SEEDS:
        rng = random.Random(seed)
        text = mangled(game, rng).replace("\r", "")
        file, findings = from_text(text, game)
        assert all(each.text.render("en") and 0 <= each.line <= text.count("\n") + 1 for each in findings)
        assert to_text(file, game) == text, seed
        for _ in range(2):
            mark = rng.choice([NO_PART, *marks_for(game)])
            file = with_mark(file, game, rng.choice(file.book.chapters).id, mark).file
        assert source_of(file.book.chapters) == text, seed
        assert read_scenario(write_scenario(game, file), game) == file, seed


def test_any_run_of_scraps_is_kept_whole(game):
    for seed in SEEDS:
        rng, pools = random.Random(seed), (SCRAPS, SCRAPS, ["\n"], words_of(game))
        text = "題" + "".join(rng.choice(rng.choice(pools)) for _ in range(300)).replace("\r", "")
        assert to_text(from_text(text, game).file, game) == text, seed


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
        ("◆NPC\n■甲\n肉体1 HP1\n", "アセット：爪\nスキル：牙\n効果：あ。\n"),
        ("◆NPC\n■甲\n肉体1 HP1\nアセット：\n", "《爪》/1/常時/自動/自身/至近/1/あ。\n"),
        ("◆調査フェイズ\n◆クエスト\n", "■甲\n指定技能：目星\n秘密：あ。\n"),
        ("", "## 甲\nSTR1 CON1 HP1 肉体1 身体1\n"),
    ],
)
def test_the_work_grows_with_the_text_and_no_faster(game, start, unit):
    def calls(times):
        counted = []
        gc.disable()  # A collection would count the finalizers of other tests' garbage.
        sys.setprofile(lambda *_: counted.append(None))
        try:
            from_text(f"題\n{start}{unit * times}", game)
        finally:
            sys.setprofile(None)
            gc.enable()
        return len(counted)

    calls(1)
    assert calls(160) < 4.4 * calls(40)
