"""The content files are no modules, so nothing but this shows that a phone keeps them."""

from playwright.sync_api import expect

from support.tapper import Tapper
from takumori.content.rulebook import rulebook_of
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES


def test_rules_pages_and_samples_open_offline_from_the_snapshot(phone):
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


def test_a_snapshot_holds_the_phones_own_games_and_takes_in_another(new_phone):
    def held():
        return page.evaluate("""async () => {
            const cache = await caches.open((await caches.keys())[0]);
            const key = (await cache.keys()).find(({ url }) => url.includes("/snapshot?"));
            const found = key && (await cache.match(key));
            return found && [[...new Set(found.headers.get("games").split(" "))].sort(), (await found.blob()).size];
        }""")

    phone = new_phone()
    page = phone.open("#/tables", storage=Tapper.sample("howling").storage)
    phone.settle()
    games, small = held()
    assert games == ["howling"]
    phone.host.stop()
    page = phone.reload()
    assert page.get_attribute("html", "data-ready") == "snapshot"
    page.get_by_test_id("sample-coc7").tap()
    expect(page.locator("html")).to_have_attribute("data-game", "coc7")
    # The page holds this lock while its worker makes the next one.
    page.evaluate("""() => navigator.locks.request(
        new URL(`snapshot?v=${document.documentElement.dataset.build}`, location.href).href, () => {})""")
    assert held()[0] == ["coc7", "howling"]
    assert held()[1] > small
    assert phone.reload().get_attribute("html", "data-ready") == "snapshot"
