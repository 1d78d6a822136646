"""`takumori serve`, whose network and relay change while the app stays stored."""

from contextlib import closing
from types import SimpleNamespace

from playwright.sync_api import expect

from browser.phone import Phone
from support.brokers import Broker
from support.tapper import Tapper
from takumori_site.server import LOOPBACK, Sharing, serving


def test_a_stored_app_invites_to_where_the_computer_is_now(playwright, tmp_path):
    def phone_at(name):
        host = SimpleNamespace(origin=f"http://{name}:{port}", url=f"http://{name}:{port}/")
        rules = ["--host-resolver-rules=MAP *.test 127.0.0.1"]
        return closing(Phone(playwright, host, tmp_path / name, rules))

    now = Sharing()
    with (
        Broker("amqtt", tmp_path) as broker,
        serving(LOOPBACK, 0, lambda: now, broker.port) as port,
        phone_at("localhost") as gm,
        phone_at("club.test") as player,
    ):
        page = gm.open("#/seats")
        gm.settle()
        page.evaluate("all => Object.assign(localStorage, all) && 0", Tapper.sample("coc6").storage)
        expect(gm.reload().get_by_test_id("relay")).to_have_text("中継サーバーを選ぶ")

        link = page.get_by_test_id("invite-link")
        now = Sharing("home.test", relay=True)
        expect(gm.reload().get_by_test_id("relay")).to_have_text("変更する")
        page.get_by_test_id("invite").first.tap()
        expect(link).to_contain_text(f"http://home.test:{port}/?openExternalBrowser=1#/join/")
        page.keyboard.press("Escape")

        now = Sharing("club.test", relay=True)
        page.get_by_test_id("invite").first.tap()
        expect(link).to_contain_text(player.host.url)
        seat = player.open(link.inner_text().removeprefix(player.host.url))
        expect(seat.locator("main")).to_contain_text(f"club.test:{broker.port}")
        seat.get_by_test_id("join").tap()
        expect(seat.locator("html[data-live]")).to_have_count(1)
        assert gm.problems == player.problems == []
