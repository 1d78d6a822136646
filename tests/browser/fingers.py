"""What journeys do on a page."""

from browser.phone import overflows, violations


def tap(page, name, role="button"):
    within = page.locator("dialog") if page.locator("dialog").count() else page
    within.get_by_role(role, name=name).first.tap()


def fill(page, label, text):
    field = page.get_by_label(label, exact=True).last
    field.fill(text)
    field.blur()


def check(page):
    assert not (found := violations(page)), found
    assert not overflows(page)
