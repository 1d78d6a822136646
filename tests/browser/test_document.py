"""Scrolling the document, which only a browser can tell."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from browser.phone import overflows, violations
from scenario.books import with_book
from scenario.test_session_screen import chapter, house, playing
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.book import Book, ScenarioFile

TOP = """() => {
  const top = document.getElementById("document").getBoundingClientRect().top;
  const block = [...document.querySelectorAll("[data-at]")].find((each) => each.getBoundingClientRect().bottom > top + 2);
  return [block.textContent.slice(0, 12), Math.round(block.getBoundingClientRect().top - top)];
}"""
SCROLL = """async ([pixels, steps]) => {
  const view = document.getElementById("document");
  const frame = () => new Promise(requestAnimationFrame);
  const slips = [];
  for (let step = 0; step < steps; step++) {
    const block = [...view.querySelectorAll("[data-at]")].find((each) => each.getBoundingClientRect().top > 150);
    const before = block.getBoundingClientRect().top;
    view.scrollTop += pixels;
    await frame(), await frame();
    slips.push(block.isConnected ? Math.abs(before - pixels - block.getBoundingClientRect().top) : Infinity);
  }
  return Math.max(...slips);
}"""


def jump(page, name):
    page.get_by_test_id("outline").tap()
    page.get_by_role("button", name=name, exact=True).tap()


def test_the_words_keep_still_as_the_stretch_moves_and_the_place_is_kept(phone):
    page = phone.open("#/session", storage=playing(house(200)).storage)
    jump(page, "部屋100")
    assert page.evaluate(TOP) == ["部屋100", 0]
    first = page.get_by_test_id("document").get_attribute("data-drawn")
    assert page.evaluate(SCROLL, [250, 30]) <= 2
    assert page.evaluate(SCROLL, [-250, 50]) <= 2
    assert page.get_by_test_id("document").get_attribute("data-drawn") != first
    assert page.locator("#document .block").count() < 30
    here = page.evaluate(TOP)
    for tab in ("戦闘", "セッション"):
        page.get_by_role("link", name=tab).tap()
    expect(page.get_by_test_id("document")).to_be_visible()
    assert page.evaluate(TOP) == [here[0], pytest.approx(here[1], abs=2)]
    assert phone.reload().evaluate(TOP)[0] == here[0]
    assert not violations(page)

    for end, words in (("1e7", "シナリオを編集"), ("0", "序。")):
        page.get_by_test_id("document").evaluate(f"(view) => (view.scrollTop = {end})")
        expect(page.get_by_text(words)).to_be_attached()
    expect(page.get_by_text("序。")).to_be_in_viewport()


def test_a_paragraph_is_given_by_keys_alone_and_a_wide_table_scrolls_by_itself(phone):
    table = "|" + "とても長い見出し|" * 12 + "\n|" + "-|" * 12 + "\n|" + "ABCDEFGHIJ|" * 12
    text = f"机がある。\n\n> 三日目。\n\n- 一\n  1. 二\n\n{table}\n\n```\n{'x' * 200}\n```"
    page = phone.open(
        "#/session", storage=playing(ScenarioFile(book=Book("", (chapter(1, "書斎", text),)))).storage
    )
    page.get_by_role("button", name="この段落を選ぶ").first.press("Enter")
    expect(page.get_by_role("button", name="次も")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator('.pick[aria-pressed="true"]')).to_have_count(2)
    assert not overflows(page)
    assert page.get_by_test_id("document").evaluate("(view) => view.scrollWidth === view.clientWidth")
    assert not violations(page)
    page.get_by_role("button", name="選択をやめる").press("Enter")
    expect(page.get_by_role("button", name="この段落を選ぶ").nth(1)).to_be_focused()


def test_the_board_and_the_document_each_keep_their_place(phone):
    state = replace(with_book("coc6"), book=house(40).book)
    page = phone.open(
        "#/session", storage=Tapper(state, "#/session").tap("start-phase").storage, size=(360, 560)
    )
    page.locator(".pane").evaluate("(pane) => (pane.scrollTop = 60)")
    page.get_by_role("button", name="本文", exact=True).tap()
    jump(page, "部屋20")
    page.get_by_test_id("show-board").tap()
    assert page.locator(".pane").evaluate("(pane) => pane.scrollTop") == 60
    page.set_viewport_size({"width": 1280, "height": 800})
    expect(page.get_by_role("heading", name="部屋20")).to_be_in_viewport()
    expect(page.get_by_test_id("round")).to_be_in_viewport()


@pytest.mark.parametrize("language", ["ja", "en"])
def test_no_button_of_the_selection_lies_on_another(phone, language):
    tapper = playing(ScenarioFile(book=Book("", (chapter(1, "書斎", "一。\n\n二。\n\n三。"),))))
    tapper.device.preferences.change(language=language)
    page = phone.open("#/session", storage=tapper.storage)
    page.get_by_text("二。").tap()
    row = page.locator(".selection > .spread > *, .give-tools > *")
    expect(row).to_have_count(7)
    boxes = [each.bounding_box() for each in row.all()]
    assert all(left["x"] + left["width"] <= right["x"] + 1 for left, right in pairwise(boxes))
    assert not overflows(page)


def test_many_columns_are_not_squeezed_to_a_letter_each(phone):
    table = (
        "|名前|" + "数|" * 7 + "解説|\n|" + "-|" * 9 + "\n|洞窟の大蝙蝠|" + "6|" * 7 + "闇に潜む。" * 20 + "|"
    )
    page = phone.open(
        "#/session", storage=playing(ScenarioFile(book=Book("", (chapter(1, "敵", table),)))).storage
    )
    name, notes = (page.get_by_role("cell", name=words).bounding_box() for words in ("大蝙蝠", "闇に潜む"))
    assert 90 < name["width"] < notes["width"] < 300
    assert not overflows(page)
