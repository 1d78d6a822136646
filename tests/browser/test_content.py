"""The content files are no modules, so nothing but this shows that a phone keeps them."""

from playwright.sync_api import expect

from takumori.content.rulebook import rulebook_of
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES


def test_rules_pages_and_samples_open_offline_from_the_snapshot(new_phone):
    phone = new_phone()
    phone.open()
    phone.settle()
    phone.host.stop()
    for game_id in NAMES:
        page = phone.open(f"#/rules/{game_id}")
        assert page.get_attribute("html", "data-ready") == "snapshot"
        expect(page.get_by_text(rulebook_of(game_id).credit.ja)).to_be_visible()
        page.evaluate("location.hash = '#/tables'")
        page.get_by_test_id(f"sample-{game_id}").tap()
        expect(page.get_by_text(load_game(game_id).sample("ja")[0]).first).to_be_visible()
        expect(page.get_by_test_id(f"sample-{game_id}")).to_have_count(0)
        page.close()
