"""The roller on the built site."""

from playwright.sync_api import expect

from browser.phone import overflows, violations


def test_typing_tapping_and_coming_back(phone):
    page = phone.open("#/roll")
    command, roll, result = (page.get_by_test_id(name) for name in ("command", "roll", "result"))

    command.fill("１ｄ１＋２≧３　罠")
    expect(roll).to_contain_text("100%")
    command.dispatch_event("keydown", {"key": "Enter", "isComposing": True})
    expect(result).to_have_count(0)
    command.press("Enter")
    expect(result).to_contain_text("(1D1+2>=3) ＞ 1[1]+2 ＞ 3 ＞ 成功")
    expect(command).to_have_value("")

    page.get_by_role("button", name="判定", exact=True).tap()
    page.get_by_role("button", name="ハウリング").tap()
    page.get_by_role("button", name="2 31%").tap()
    page.get_by_role("button", name="ダイスを増やす").tap()
    expect(roll).to_contain_text("50%")
    roll.tap()
    expect(result).to_contain_text("(5HW>2)")
    assert violations(page) == []
    assert not overflows(page)

    page.get_by_role("button", name="確率", exact=True).tap()
    expect(page.get_by_test_id("chart")).to_contain_text("65.6%")
    assert violations(page) == []

    phone.reload()
    expect(result).to_contain_text("(5HW>2)")
    expect(page.locator(".earlier")).to_contain_text("罠")
