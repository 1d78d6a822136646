"""A shared link, from a tab on an iPhone to its home-screen app."""

from playwright.sync_api import expect

from browser.fingers import check
from takumori.exchange.own_files import SentHandout, handout_document, link_to


def test_a_link_opens_offline_and_is_carried_to_the_app(phone, request):
    phone.host.stop()
    link = link_to(phone.host.url, handout_document(SentHandout("切符", "行き先がない。")))

    phone.context.add_init_script("navigator.standalone = !location.search")
    request.addfinalizer(phone.restart)  # Only so can it forget the script.
    tab = phone.open(link.removeprefix(phone.host.url))
    check(tab)
    tab.get_by_test_id("copy-to-app").tap()
    expect(tab.get_by_test_id("notice")).to_contain_text("コピーしました")

    app = phone.open("#/start")
    app.get_by_test_id("paste-link").tap()
    app.keyboard.press("ControlOrMeta+V")
    expect(app.get_by_test_id("join-text")).to_have_value(link)
    check(app)
    app.get_by_test_id("join-read").tap()
    app.get_by_test_id("import-confirm").tap()
    expect(app.locator("#page-folder")).to_contain_text("行き先がない。")
