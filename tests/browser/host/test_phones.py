"""What real phones do differently, as far as Chromium can stand in for them."""

import json

import pytest
from playwright.sync_api import expect

from browser.host.probing import calls
from takumori_site.tools import node_modules

SAFARI = "AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.3 Safari/604.1"
APPLES = {
    "iPhone": (f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_3 like Mac OS X) {SAFARI}", "iPhone"),
    "iPad": (f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {SAFARI}", "MacIntel"),
}
COUNT_TRAMPOLINES = """window.trampolines = 0;
WebAssembly.Module = new Proxy(WebAssembly.Module, {
    construct: (Module, [bytes]) => (trampolines += String(bytes.slice(8, 12)) === "1,32,5,96", new Module(bytes)),
});"""
"""The wasm-gc trampoline is known by the start of its type section."""


def test_the_pinned_pyodide_still_looks_out_for_ios():
    assert "iPad|iPhone" in (node_modules() / "pyodide/pyodide.asm.mjs").read_text("utf-8")


@pytest.mark.parametrize("device", APPLES)
def test_ios_goes_without_the_trampoline_and_keeps_its_snapshot(new_phone, device):
    user_agent, platform = APPLES[device]
    phone = new_phone(user_agent=user_agent)
    phone.context.add_init_script(f"""{COUNT_TRAMPOLINES}
        Object.defineProperties(navigator, {{ platform: {{ value: "{platform}" }}, maxTouchPoints: {{ value: 5 }} }})""")
    assert phone.open().evaluate("trampolines") == 0
    phone.settle()
    page = phone.reload()
    assert page.get_attribute("html", "data-ready") == "snapshot"
    page.tap("#roll")
    assert calls(page) == [("roll", "")]


def test_an_old_browser_is_refused_before_the_download(new_phone):
    phone = new_phone(locale="en-US")
    phone.context.add_init_script("FormData = class extends FormData { constructor(form) { super(form) } }")
    page = phone.open(wait=False)
    expect(page.get_by_role("alertdialog")).to_contain_text("too old. Update to iOS 16.4 or Chrome 112")
    assert page.get_attribute("html", "data-failed") == "oldBrowser"
    assert not [path for path in phone.host.requests if "pyodide" in path or "release" in path]
    phone.problems.clear()


def test_a_refused_wake_lock_is_known_and_asked_for_again_at_a_tap(phone):
    page = phone.open()
    page.evaluate("navigator.wakeLock.request = () => Promise.reject(new DOMException('no')); 0")
    page.tap("#awake")
    expect(page.locator("#status")).to_contain_text('"awake_refused": true')
    page.evaluate("navigator.wakeLock.request = async () => (window.held = { release() {} }); 0")
    page.tap("#roll")
    expect(page.locator("#status")).to_contain_text('"awake_refused": false')
    page.evaluate("held.onrelease()")
    expect(page.locator("#status")).to_contain_text('"awake_refused": true')


@pytest.mark.parametrize(
    ("standalone", "before_18_4", "can_keep_awake"),
    [(True, True, False), (True, False, True), (False, True, True)],
)
def test_an_iphone_knows_its_app_from_its_tabs(phone, standalone, before_18_4, can_keep_awake):
    page = phone.open()
    assert not json.loads(page.text_content("#status"))["apart_from_app"]
    page.add_init_script(
        f"navigator.standalone = {json.dumps(standalone)};" + "delete window.Iterator;" * before_18_4
    )
    status = json.loads(phone.reload().text_content("#status"))
    assert (status["can_keep_awake"], status["apart_from_app"]) == (can_keep_awake, not standalone)


def test_the_share_sheet_gets_the_files_and_says_how_it_ended(phone):
    page = phone.open()
    page.evaluate("navigator.share = async ({ files }) => ([window.sent] = files); 0")
    page.tap("#share")
    expect(page.locator("#calls")).to_contain_text('["heard", "shared"]')
    sent = page.evaluate("async () => [sent.name, sent.type, await sent.text()]")
    assert sent == ["卓.json", "application/json", "{}"]
    for error, outcome in {"AbortError": "cancelled", "NotAllowedError": "refused"}.items():
        page.evaluate(f"navigator.share = () => Promise.reject(new DOMException('', '{error}')); 0")
        page.tap("#share")
        expect(page.locator("#calls")).to_contain_text(f'["heard", "{outcome}"]')


def test_a_copy_is_reported_only_if_the_clipboard_took_it(phone):
    page = phone.open()
    page.evaluate("Object.defineProperty(navigator, 'clipboard', { value: undefined }); 0")
    page.tap("#copy")
    expect(page.locator("#calls")).to_contain_text('["heard", true]')
    page.evaluate("document.execCommand = () => false; 0")
    page.tap("#copy")
    expect(page.locator("#calls")).to_contain_text('["heard", false]')
