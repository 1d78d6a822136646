"""What reaches `App.handle`, and what survives a new frame."""

import pytest
from playwright.sync_api import expect

from browser.host.probing import calls


@pytest.fixture
def page(phone):
    return phone.open()


def test_a_frame_sets_the_page_and_its_announcement(page):
    assert page.title() == "Probe"
    assert [page.get_attribute("html", name) for name in ("lang", "data-theme", "data-game")] == [
        "en",
        "dark",
        "howling",
    ]
    page.fill("#command", "2D6")
    page.click("#roll")
    assert calls(page) == [("command", "2D6"), ("roll", "")]
    assert page.text_content("#announcer") == "rolled 2D6"
    assert page.text_content("#roll") == "roll 1", "a focused button still takes its new label"


def test_composition_survives_a_frame_and_its_enter_does_not_roll(page):
    ime = page.context.new_cdp_session(page)
    page.focus("#command")
    ime.send("Input.imeSetComposition", {"text": "めぼ", "selectionStart": 2, "selectionEnd": 2})
    page.evaluate("dispatchEvent(new StorageEvent('storage', {key: 'takumori:x'}))")
    ime.send("Input.imeSetComposition", {"text": "めぼし", "selectionStart": 3, "selectionEnd": 3})
    page.dispatch_event("#command", "keydown", {"key": "Enter", "isComposing": True})
    ime.send("Input.insertText", {"text": "目星"})
    page.dispatch_event("#command", "keydown", {"key": "Enter", "keyCode": 229})
    assert page.input_value("#command") == "目星"
    assert calls(page) == [("storage", ""), ("command", "目星")]
    page.keyboard.press("Enter")
    assert calls(page)[-1] == ("enter", "目星")
    assert page.input_value("#command") == "", "a new revision clears a focused field"
    expect(page.locator("#command")).to_be_focused()


def test_a_tap_in_mid_composition_acts_on_the_text_in_view(page):
    page.focus("#command")
    page.context.new_cdp_session(page).send(
        "Input.imeSetComposition", {"text": "２ｄ６", "selectionStart": 3, "selectionEnd": 3}
    )
    page.dispatch_event("#roll", "click")
    assert calls(page)[:2] == [("command", "２ｄ６"), ("roll", "")]
    assert page.input_value("#command") == ""


@pytest.mark.parametrize("press", ["tap", "click"])
def test_a_press_lands_although_the_field_it_leaves_moves_the_button(page, press):
    page.fill("#name", "灯")
    page.tap("#roll") if press == "tap" else page.click("#roll", delay=100)
    assert calls(page) == [("name", "灯"), ("roll", "")]


@pytest.mark.parametrize(("button", "handled"), [("undo", [("undo", "")]), ("redo", [])])
def test_a_tap_never_goes_to_the_button_that_inherits_its_key(page, button, handled):
    page.fill("#name", "灯")
    page.get_by_role("button", name=button).tap()
    assert calls(page) == [("name", "灯"), *handled]


def test_typed_text_is_committed_once_when_the_focus_stays(page):
    page.fill("#name", " 灯 ")
    # On an iPhone a tap on a button leaves the focus in the field.
    page.dispatch_event("#roll", "click")
    assert page.input_value("#name") == "灯"
    page.fill("#name", "楓")
    page.evaluate("dispatchEvent(new Event('pagehide'))")
    page.locator("#name").blur()
    assert calls(page) == [("name", " 灯 "), ("roll", ""), ("name", "楓")]


def test_a_checkbox_takes_a_tap_straight_after_typing(page):
    page.fill("#name", "灯")
    page.tap("#check")
    expect(page.locator("#check")).to_be_checked()
    page.tap("#check")
    assert calls(page) == [("name", "灯"), ("check", "true"), ("check", "false")]


def test_a_hold_needs_its_whole_time(new_phone):
    # A false clock stays with its browser for good.
    page = new_phone().open()
    page.clock.install()
    page.hover("#hold")
    for down, up in (
        (page.mouse.down, page.mouse.up),
        (lambda: page.keyboard.down(" "), lambda: page.keyboard.up(" ")),
    ):
        before = len(calls(page))
        down()
        expect(page.locator("#hold")).to_have_class("holding")
        up()
        page.clock.fast_forward(2000)
        assert len(calls(page)) == before
        down()
        page.clock.fast_forward(1300)
        up()
        assert calls(page)[before:] == [("hold", "")]


def test_dialogs_stack_and_are_dismissed_from_the_top(page):
    page.click("#outer")
    expect(page.locator("#outer-field")).to_be_focused()
    page.keyboard.type("a")
    page.click("#outer-dialog button")
    assert page.locator("dialog:modal").count() == 2
    page.keyboard.press("Escape")
    assert [dialog.get_attribute("id") for dialog in page.locator("dialog:modal").all()] == ["outer-dialog"]
    page.touchscreen.tap(2, 2)
    expect(page.locator("dialog")).to_have_count(0)
    expect(page.locator("#outer")).to_be_focused()

    page.click("#locked")
    for _ in range(3):
        page.keyboard.press("Escape")
    page.touchscreen.tap(2, 2)
    page.evaluate("document.querySelector('dialog').close()")
    expect(page.locator("dialog:modal")).to_have_count(1)


def test_details_stay_as_the_user_left_them(page):
    page.tap("summary")
    page.tap("#roll")
    assert page.locator("details[open]").count() == 1


def test_routes_follow_links_frames_and_back(phone):
    page = phone.open("#/nowhere")
    assert page.url.endswith("#/roll")
    page.tap("#go")
    assert page.url.endswith("#/other")
    expect(page.locator("#far")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#far")).to_have_count(0)
    page.fill("#name", "灯")
    page.tap("#link")
    expect(page.locator("#far")).to_have_count(1)
    assert page.url.endswith("#/other")
    assert calls(page)[-1] == ("name", "灯")


def test_files_come_in_and_go_out(page, tmp_path):
    huge = tmp_path / "huge.bin"
    huge.write_bytes(bytes(65 * 2**20))
    page.set_input_files("#file", huge)
    expect(page.locator("#calls")).to_contain_text(f'["huge.bin", {64 * 2**20 + 1}]')
    with page.expect_download() as download:
        page.tap("#download")
    assert download.value.path().read_text("utf-8") == "卓守"
    page.tap("#copy")
    page.focus("#command")
    page.keyboard.press("ControlOrMeta+V")
    expect(page.locator("#command")).to_have_value("卓守")


def test_later_work_is_rendered_and_other_tabs_are_heard(phone):
    first, second = phone.open(), phone.open()
    second.tap("#later")
    expect(second.locator("#calls")).to_contain_text("worked")
    second.tap("#save")
    expect(first.locator("#calls")).to_have_text('[["storage", ""]]')


def test_the_wake_lock_is_taken_again_on_return(page):
    page.evaluate("window.locks = 0; navigator.wakeLock.request = async () => (locks++, { release() {} }); 0")
    page.tap("#awake")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    assert page.evaluate("locks") == 2


def test_a_fault_is_reported_without_its_details_and_play_goes_on(phone, page):
    page.tap("#fail")
    expect(page.get_by_role("alertdialog")).to_contain_text("KeyError")
    assert "a secret" not in page.content()
    assert "a secret" in phone.problems.pop()
    page.get_by_role("button", name="Close").tap()
    page.tap("#roll")
    assert calls(page)[-1] == ("roll", "")
