"""The Japanese guide says only what the app does."""

import gzip
import re
from pathlib import Path

import pytest

from support.labels import pairs
from support.tapper import Parser, Tapper
from takumori_site.builder import stage_of
from takumori_site.guide import SOURCE, guide_files

ROOT = Path(__file__).parents[2]
PIECE = ROOT / "tests/exchange/samples/cocofolia-brackets.json"
MARKDOWN = SOURCE.read_text("utf-8")


@pytest.fixture(scope="module")
def html():
    return guide_files()["guide.html"].decode()


def texts_of(html, tag):
    return [element.text for element in Parser(html).root.walk() if element.tag == tag]


def test_every_label_that_the_guide_names_is_the_apps(html):
    labels = set(texts_of(html, "strong"))
    assert len(labels) > 50
    assert labels - {pair.ja for pair in pairs()} == set()


def test_the_page_has_every_task_and_no_markup_is_left_over(html):
    """Markdown does not see bold that ends in punctuation before a letter, here or on GitHub."""
    assert texts_of(html, "summary") == re.findall(r"(?m)^### (.+)", MARKDOWN)
    assert "**" not in html
    assert texts_of(html, "a") == []


def test_the_guide_is_small_and_no_start_waits_for_it(html):
    assert len(gzip.compress(html.encode())) < 13_000
    assert stage_of("guide.html") == "later"


def test_the_guides_scenario_is_read_and_played_as_it_says():
    (example,) = re.findall(r"(?s)```text\n(.+?)```", MARKDOWN)
    gm = Tapper(route="").tap("GM・KP").fill("シナリオを貼り付け", example).tap("内容を確認")
    assert "どのゲームのシナリオですか" in gm.text
    assert "findings-warning" not in gm.tap("（6版）").html
    assert re.findall("貸出カウンター|地下書庫|犯人", gm.find("players-read").text) == ["貸出カウンター"]
    assert gm.tap("取り込む").frame.game == "coc6"
    (handout,) = gm.state.book.handouts
    assert (handout.text, handout.secret) == ("あなたは司書の友人だ。", "合鍵を預かっている。")

    gm.tap("メニュー").tap("取り込む").fill("import-text", PIECE.read_text("utf-8"))
    gm.tap("内容を確認").tap("取り込む").tap("セッション").tap("を始める")
    assert "地下書庫の鍵がない" in gm.faces(30).tap("貸出カウンター").tap("目星").tap("情報を読").text
    gm.tap("ドラマシーンを終える").faces(20).tap("地下書庫").tap("聞き耳").tap("情報を読")
    before = gm.state.get("pc1").san
    assert gm.faces(90, 2).tap("トラップを発動する").state.get("pc1").san == before - 2


@pytest.mark.parametrize("viewer", [None, "players"])
def test_the_menu_opens_the_guide_for_anyone(html, viewer):
    tapper = Tapper.sample("howling", viewer=viewer)
    tapper.platform.site_files["guide.html"] = html
    assert "実物のダイスを使う" in tapper.tap("メニュー").tap("ルール・使い方").tap("使い方").text


def test_a_guide_that_has_not_arrived_says_so_and_can_be_asked_for_again(html):
    tapper = Tapper(route="").tap("使い方")
    assert "保存されていません" in tapper.text
    tapper.platform.site_files["guide.html"] = html
    assert "実物のダイスを使う" in tapper.tap("もう一度試す").text
    assert tapper.tap("戻る").frame.route == "#/start"
