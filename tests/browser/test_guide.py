from playwright.sync_api import expect

from browser.phone import overflows, violations


def test_the_guide_opens_from_the_menu_with_no_network(phone):
    phone.host.stop()
    page = phone.open()
    page.get_by_role("button", name="メニュー").tap()
    page.get_by_role("button", name="使い方").tap()
    page.locator("summary", has_text="シナリオを貼り付ける").tap()
    expect(page.locator("pre")).to_be_visible()
    assert violations(page) == []
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert not overflows(page)
