"""The last screen, the snapshot, and starts that fail."""

import json

import pytest
from playwright.sync_api import expect

from browser.host.probing import build_probe, calls
from browser.phone import violations

APP_CACHE = "await caches.open((await caches.keys())[0])"


def leave_a_screen(phone):
    page = phone.open(storage={"takumori:device": "the GM"})
    page.fill("#name", "秘密の敵")
    phone.close_tabs()


def test_a_roll_tapped_on_the_last_screen_runs_once(phone):
    leave_a_screen(phone)
    page = phone.open_held_back("")
    expect(page.locator("#name")).to_have_value("秘密の敵")
    assert page.get_attribute("html", "data-ready") is None
    page.fill("#command", "3D6")
    page.tap("#roll")
    page.tap("#roll")
    page.tap("#save")
    page.fill("#command", "next")
    expect(page.locator("#roll")).to_have_attribute("aria-busy", "true")
    page.evaluate("release()")
    phone.ready()
    assert calls(page) == [("command", "3D6"), ("roll", ""), ("command", "next")]
    assert page.input_value("#command") == "next"
    assert page.get_attribute("#roll", "aria-busy") is None


@pytest.mark.parametrize(
    ("change", "route"),
    [
        ({"takumori:device": "a player"}, "#/roll"),
        ({}, "#/other"),
        ({"takumori:screen": "{damaged"}, "#/roll"),
    ],
)
def test_a_screen_drawn_for_something_else_is_not_shown(phone, change, route):
    leave_a_screen(phone)
    stored = phone.storage()
    assert "秘密の敵" in stored["takumori:screen"]
    phone.set_storage(stored | change)
    page = phone.open_held_back(route)
    expect(page.locator("#boot")).to_contain_text("起動しています")
    assert "秘密の敵" not in page.content()
    assert violations(page) == []


def test_the_last_screen_gives_its_room_to_a_save(phone):
    page = phone.open()
    page.wait_for_function("() => localStorage['takumori:screen']")
    phone.fill_storage()
    page.tap("#save")
    assert "takumori:probe" in phone.storage()
    assert calls(page) == [("save", "")]


def test_two_starts_from_one_snapshot_roll_different_dice(phone):
    pages = [phone.open(), phone.open()]
    assert [page.get_attribute("html", "data-ready") for page in pages] == ["snapshot"] * 2
    assert len({number for page in pages for number in page.text_content("#luck").split()}) == 4


def test_a_damaged_snapshot_is_given_up(new_phone):
    phone = new_phone()
    page = phone.open()
    phone.settle()
    page.evaluate(f"""async () => {{
        const cache = {APP_CACHE};
        const key = (await cache.keys()).find(({{ url }}) => url.includes("/snapshot?"));
        const old = await (await cache.match(key)).blob();
        await cache.put(key, new Response(old.slice(0, old.size / 5)));
    }}""")
    phone.host.stop()
    page = phone.reload()
    assert page.get_attribute("html", "data-ready") == ""
    page.tap("#roll")
    assert calls(page) == [("roll", "")]
    phone.problems.clear()


def test_a_first_load_that_is_cut_off_says_so_and_goes_on_where_it_stopped(new_phone):
    phone = new_phone(locale="en-US")
    phone.host.cut_off.add(".wasm")
    page = phone.open(wait=False)
    expect(page.get_by_role("alertdialog")).to_contain_text("Check the connection")
    expect(page.get_by_role("alertdialog")).to_contain_text("pyodide.asm.wasm")
    assert violations(page) == []
    phone.problems.clear()
    phone.host.cut_off.clear()
    phone.host.requests.clear()
    page.add_init_script("""window.progress = new Set();
        new MutationObserver(() => progress.add(document.querySelector("progress")?.value))
            .observe(document, { subtree: true, attributeFilter: ["value"] })""")
    with page.expect_navigation():
        page.get_by_role("button", name="Reload").tap()
    phone.ready()
    phone.settle()
    assert 1 in page.evaluate("[...progress]")
    assert [path.rsplit("/")[-1] for path in phone.host.requests if "/pyodide/" in path] == [
        "pyodide.asm.wasm"
    ]
    assert json.loads(page.text_content("#status"))["offline_ready"]


def test_a_first_load_that_is_cut_off_while_python_starts_says_so_and_keeps_the_runtime(new_phone):
    phone = new_phone()
    phone.host.cut_off.add("app.bin")
    page = phone.open(wait=False)
    expect(page.get_by_role("alertdialog")).to_contain_text("app.bin")
    assert page.get_attribute("html", "data-failed") == "download"
    page.evaluate("navigator.locks.request('takumori:' + location.pathname, () => {})")
    phone.host.cut_off.clear()
    phone.host.requests.clear()
    phone.reload()
    phone.settle()
    assert [path for path in phone.host.requests if "/pyodide/" in path or "stdlib" in path] == []
    phone.problems.clear()


def test_a_first_roll_waits_for_nothing_that_it_does_not_need_and_the_rest_follows(new_phone):
    phone = new_phone()
    phone.host.cut_off.add("socket.js")
    page = phone.open()
    page.tap("#roll")
    assert calls(page) == [("roll", "")]
    with page.expect_request("**/release.json?latest", timeout=120_000):
        pass
    assert page.get_attribute("html", "data-offline-ready") is None
    phone.host.cut_off.clear()
    page.evaluate("dispatchEvent(new Event('online'))")
    phone.settle()
    large = [path for path in phone.host.requests if path.endswith((".wasm", ".bin"))]
    assert len(large) == len(set(large)) == 7, "the WebAssembly and six packs, each only once"
    phone.problems.clear()


def test_a_browser_with_no_room_for_the_largest_file_plays_and_says_that_it_cannot_go_offline(new_phone):
    phone = new_phone()
    phone.context.add_init_script("""const shelves = window.Cache?.prototype ?? {}, { put } = shelves;
        shelves.put = async function (address, response) {
            if (address.includes(".wasm")) throw new DOMException("full", "QuotaExceededError");
            return put.call(this, address, response);
        }""")
    page = phone.open()
    page.tap("#roll")
    assert calls(page) == [("roll", "")]
    expect(page.locator("#status")).to_contain_text('"can_go_offline": false')


def test_a_version_that_cannot_start_says_why_and_offers_the_next(new_phone, site, tmp_path):
    phone = new_phone(build_probe(tmp_path, lambda source: source + "\nraise ImportError('no such rule')"))
    page = phone.open(wait=False)
    expect(page.get_by_role("alertdialog")).to_contain_text("ImportError: no such rule", timeout=120_000)
    # A version that is only partly stored would give way to the next without asking.
    page.evaluate("""async () => {
        const isStored = async () =>
            (await caches.match("licences.txt", { ignoreSearch: true })) && !(await navigator.locks.query()).held.length;
        while (!(await isStored())) await new Promise((resolve) => setTimeout(resolve, 50));
    }""")
    phone.host.publish(site)
    page.reload()
    with page.expect_navigation():
        page.get_by_role("button", name="新しいバージョンに更新").tap(timeout=120_000)
    phone.problems.clear()
    phone.ready()


def test_plain_http_on_a_home_network_names_a_missing_file_and_then_plays(new_phone):
    phone = new_phone(arguments=["--host-resolver-rules=MAP table.test 127.0.0.1"])
    phone.host.rename("table.test")
    phone.host.cut_off.add("python_stdlib.zip")
    page = phone.open(wait=False)
    expect(page.get_by_role("alertdialog")).to_contain_text("python_stdlib.zip")
    assert not page.evaluate("isSecureContext")
    phone.problems.clear()
    phone.host.cut_off.clear()
    phone.reload().tap("#copy")
    page.focus("#command")
    page.keyboard.press("ControlOrMeta+V")
    expect(page.locator("#command")).to_have_value("卓守")


def test_a_browser_without_webassembly_is_told(phone):
    page = phone.context.new_page()
    page.add_init_script("delete window.WebAssembly")
    page.goto(phone.host.url)
    expect(page.get_by_role("alertdialog")).to_contain_text("ロックダウンモード")
    phone.problems.clear()


def test_the_app_runs_where_site_data_is_blocked(new_phone):
    phone = new_phone(preferences={"profile": {"default_content_setting_values": {"cookies": 2}}})
    page = phone.open()
    page.tap("#save")
    assert calls(page) == [("save", ""), ("refused", "")]
    assert page.get_attribute("html", "data-offline-ready") is None
