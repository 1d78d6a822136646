"""Paste, look, start: a scenario's text in the games that have no mechanics for it."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.phone import overflows, violations
from support.tapper import Tapper
from takumori.scenario.handouts import DealHandout
from takumori.scenario.loading import PutScenario
from takumori.scenario_text.scenarios import from_text, template_of, to_text

SELECTED = "field => field.value.slice(field.selectionStart, field.selectionEnd)"


@pytest.mark.parametrize("game_id", ["howling", "sengensho"])
def test_a_pasted_scenario_is_dealt_rolled_and_exported_as_it_was(phone, game_id):
    story = template_of(game_id, "ja").replace("ここはGMだけが読みます。", "天気は 2D6+1 で決める。")
    text = to_text(from_text(story, game_id).file, game_id)
    page = phone.open("#/session", storage=Tapper.sample(game_id).storage)
    page.get_by_test_id("import-text").fill(text)
    page.get_by_test_id("import-preview").tap()
    expect(page.get_by_test_id("findings-understood")).to_contain_text("HO1 旧友")
    assert (violations(page), overflows(page)) == ([], False)
    page = phone.reload()
    page.get_by_test_id("import-confirm").tap()

    page.get_by_role("button", name="2D6+1").first.tap()
    expect(page.get_by_test_id("tray")).to_contain_text("2D6+1")
    page.get_by_role("button", name="全員", exact=True).first.tap()

    page.evaluate("location.hash = '#/scenario'")
    with page.expect_download() as download:
        page.get_by_test_id("export-text").tap()
    assert Path(download.value.path()).read_text("utf-8") == text

    page.get_by_role("button", name="プレイヤーに見せる").tap()
    page.get_by_role("button", name="手元の資料").tap()
    expect(page.get_by_role("main")).to_contain_text("あなたは依頼人の旧友だ。")
    assert "手紙を一通" not in page.content()


def test_a_finding_selects_its_line_however_far_down(phone):
    story = (
        "題\n◆導入\n"
        + "𠮷田は、長い長い坂道を、息を切らせながら登っていった。\n" * 80
        + "◆HO1 旧友\n公開情報：手紙が届く。\n"
        + "余韻。\n" * 40
    )
    page = phone.open("#/import", storage=Tapper.sample("howling").storage)
    field = page.get_by_test_id("import-text")
    field.fill(story)
    page.get_by_test_id("import-preview").tap()
    expect(field).to_be_hidden()
    page.get_by_role("button", name="83行目").tap()
    assert field.evaluate(SELECTED) == "◆HO1 旧友"
    assert 0.6 < field.evaluate("field => field.scrollTop / field.scrollHeight") < 0.8
    page.keyboard.insert_text("◆HO1 恩師")
    page.get_by_role("button", name="プレビュー").tap()
    expect(page.get_by_role("button", name="83行目")).to_contain_text("恩師")


@pytest.mark.parametrize("size", [(360, 740), (1200, 800)])
def test_the_tap_that_ends_the_typing_shows_a_change_for_players_and_the_next_applies_it(phone, size):
    own = "## HO1\n公開情報：あなたは旧友だ。\n秘密：旅人からの手紙を隠している。"
    tapper = Tapper.sample("howling")
    tapper.device.orders.do(PutScenario.of(from_text(f"# 峠\n{own}\n", "howling").file))
    tapper.device.orders.do(DealHandout("paper1", "players", "both"))
    page = phone.open("#/scenario/chapters/chapter2", storage=tapper.storage, size=size)
    page.get_by_test_id("import-text").fill(own.replace("手紙", "鍵"))
    page.get_by_test_id("import-confirm").tap()
    expect(page.get_by_test_id("player-changes").locator("mark")).to_have_text(["手紙", "鍵"])
    expect(page.get_by_test_id("player-changes")).to_be_visible()
    assert (violations(page), overflows(page)) == ([], False)
    page.get_by_role("button", name="プレイヤーへの変更を反映").tap()
    expect(page.locator("#page-session")).to_contain_text("旅人からの鍵")
