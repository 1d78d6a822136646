"""What journeys do on a page."""

from playwright.sync_api import expect

from browser.phone import overflows, violations


def tap(page, name, role="button"):
    within = page.locator("dialog") if page.locator("dialog").count() else page
    within.get_by_role(role, name=name).first.tap()


def hold(page, name):
    """Until the button has gone. A press of a fixed length would race the page's timer."""
    button = page.get_by_role("button", name=name)
    button.hover()
    page.mouse.down()
    expect(button).to_have_count(0)
    page.mouse.up()


def fill(page, label, text):
    field = page.get_by_label(label, exact=True).last
    field.fill(text)
    field.blur()


def dice(page, *faces):
    field = page.get_by_label("出目を入力")
    for face in faces:
        field.fill(str(face))
        field.press("Enter")
    expect(field).to_have_count(0)


def check(page):
    assert not (found := violations(page)), found
    assert not overflows(page)
