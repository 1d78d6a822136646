"""The real app under the accidents of a phone: kills, full storage, second tabs and damaged saves."""

import json
from itertools import groupby
from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.roller import roll
from support.tapper import Tapper
from takumori.saves.backup import read_backup
from takumori.saves.pages import PAGE_SIZE
from takumori_site.builder import build, own_packages

# Keeps what a kill would leave behind after each write.
RECORD_WRITES = """window.stages = [{ ...localStorage }];
for (const name of ["setItem", "removeItem"]) {
    const write = Storage.prototype[name];
    Storage.prototype[name] = function (...parts) { write.apply(this, parts); stages.push({ ...this }); };
}"""


def played(rolls):
    """A sample table on the roller, after so many rolls."""
    tapper = Tapper.sample("howling", "#/roll")
    for number in range(rolls):
        tapper.fill("command", f"1D1+{1000 + number}").tap("roll")
    return tapper


def reopened(storage):
    tapper = Tapper()
    tapper.platform.storage.values = dict(storage)
    return tapper.reload().table


def history(table):
    return [entry.number for entry in table.log.newest_first()]


def saved_file(page, button):
    with page.expect_download() as download:
        button.tap()
    return Path(download.value.path()).read_bytes()


def test_a_kill_after_any_write_reopens_just_before_or_just_after_the_action(phone):
    # The next roll also moves old entries out to a page, the action with the most writes.
    count = 2 * PAGE_SIZE - 1
    page = phone.open(storage=played(count).storage)
    page.get_by_test_id("command").fill("1D1+7776")
    page.evaluate(RECORD_WRITES + ";0")
    page.get_by_test_id("roll").tap()
    stages = [stage for stage, _ in groupby(page.evaluate("stages"))]
    assert len(stages) > 3

    outcomes = []
    for storage in stages:
        shown = phone.open(storage=storage).get_by_test_id("result").text_content()
        outcomes.append("7777" in shown)
        assert outcomes[-1] or str(1000 + count) in shown
        assert history(reopened(storage)) == list(range(count + outcomes[-1], 0, -1))
    assert outcomes == sorted(outcomes)
    assert set(outcomes) == {False, True}


def test_a_crash_of_the_page_keeps_the_last_roll(phone):
    phone.restart()  # So that the page has a process to itself.
    page = phone.open()
    roll(page, "1D1+7776")
    with page.expect_event("crash"), pytest.raises(Exception, match=r"(?i)aborted|crash"):
        page.goto("chrome://crash")
    page.close()
    expect(phone.open().get_by_test_id("result")).to_contain_text("7777")


def check_play_goes_on_unsaved(page):
    roll(page, "1D1+7776")
    expect(page.get_by_test_id("result")).to_contain_text("7777")
    page.locator("#tabs a[href='#/characters']").tap()
    expect(page.locator("#page-characters")).to_be_visible()
    warning = page.get_by_test_id("unsaved")
    (table,) = read_backup(saved_file(page, warning.get_by_role("button", name="バックアップ")))
    assert any(event.roll and event.roll.total == 7777 for event in table.log.recent[-1].events)
    expect(warning).to_be_visible()


def test_with_full_storage_play_goes_on_and_is_saved_once_there_is_room(phone):
    storage = played(0).storage
    # Without a spare copy to give up, the table has no way left to make room for itself.
    page = phone.open(storage={key: value for key, value in storage.items() if ":spare:" not in key})
    page.evaluate("localStorage.removeItem('takumori:screen')")
    phone.fill_storage()
    check_play_goes_on_unsaved(page)

    page.evaluate(
        "for (const key of Object.keys(localStorage)) if (key.startsWith('other')) localStorage.removeItem(key)"
    )
    page.locator("#tabs a[href='#/roll']").tap()
    roll(page, "1D1")
    expect(page.get_by_test_id("unsaved")).to_have_count(0)
    assert history(reopened(phone.storage())) == [2, 1]


def test_with_blocked_storage_play_goes_on(new_phone):
    phone = new_phone(preferences={"profile": {"default_content_setting_values": {"cookies": 2}}})
    page = phone.open("#/characters")
    page.get_by_test_id("sample-howling").tap()
    page.locator("#tabs a[href='#/roll']").tap()
    check_play_goes_on_unsaved(page)


def test_a_nearly_full_store_is_shown_and_old_logs_go_only_after_an_export(phone):
    count = 2 * PAGE_SIZE
    page = phone.open(storage=played(count).storage | {"other": "あ" * 2_300_000})
    page.get_by_test_id("nearly-full").get_by_role("link").tap()
    expect(page.get_by_test_id("storage-used")).to_contain_text("2,600,000")
    page.get_by_role("button", name="古いログを整理する").tap()
    page.get_by_role("button", name="2. 削除").dispatch_event("click")
    assert len(history(reopened(phone.storage()))) == count
    (table,) = read_backup(saved_file(page, page.get_by_role("button", name="1. 書き出す")))
    page.get_by_test_id("saved").tap()
    page.get_by_role("button", name="2. 削除").tap()
    assert (len(history(table)), len(history(reopened(phone.storage())))) == (count, PAGE_SIZE)


def test_two_tabs_on_one_table_never_overwrite_each_other(phone):
    first = phone.open(storage=played(0).storage)
    second = phone.open()
    roll(second, "1D1+1110")
    expect(first.get_by_test_id("result")).to_contain_text("1111")

    # A frozen tab hears nothing, and wakes up with an old table.
    deaf = phone.context.new_page()
    deaf.add_init_script("addEventListener('storage', (event) => event.stopImmediatePropagation())")
    deaf.goto(first.url)
    phone.ready(deaf)
    roll(first, "1D1+2221")
    expect(second.get_by_test_id("result")).to_contain_text("2222")
    deaf.wait_for_function(
        "() => Object.entries(localStorage).some(([key, text]) => key.includes(':table:') && text.includes('2222'))"
    )
    roll(deaf, "1D1+3332")
    expect(deaf.get_by_test_id("notice")).to_contain_text("別のタブ")
    roll(deaf, "1D1+3332")
    for page in (first, second):
        expect(page.get_by_test_id("result")).to_contain_text("3333")
    assert history(reopened(phone.storage())) == [3, 2, 1]


def test_a_damaged_table_is_kept_downloaded_and_restored_while_the_others_open(phone):
    tapper = played(0)
    sound = tapper.table.name
    tapper.go("#/tables").tap("sample-coc6").go("#/roll").fill("command", "1D1+7776").tap("roll")
    key = f"takumori:table:{tapper.table.id}"
    torn = tapper.storage[key][:500]

    page = phone.open(storage=tapper.storage | {key: torn})
    page.get_by_test_id("damaged").get_by_role("link").tap()
    page.get_by_role("button", name=sound).first.tap()
    expect(page.locator("#page-characters")).to_be_visible()
    page.locator("#top a").tap()
    page.get_by_role("button", name="タップして復元").tap()
    assert saved_file(page, page.get_by_test_id("download-raw")).decode() == torn
    page.get_by_test_id("restore").tap()
    page.locator("#tabs a[href='#/roll']").tap()
    expect(page.get_by_test_id("result")).to_contain_text("7777")
    assert phone.storage()[key] == torn


def test_the_app_asks_to_be_kept_and_its_reminder_takes_no_for_an_answer(phone):
    page = phone.open("#/tables")
    page.evaluate("navigator.storage.persist = async () => true; 0")
    page.get_by_text("ホーム画面に追加する").tap()
    expect(page.locator("details[open]")).to_contain_text("iPhone")
    page.get_by_test_id("sample-howling").tap()
    page.locator("#top a").tap()
    expect(page.locator("main")).to_contain_text("自動では消しません")

    tapper = played(40)
    tapper.device.preferences.change(reminded=1)
    page = phone.open(storage=tapper.storage)
    page.get_by_test_id("reminder").get_by_role("button", name="あとで").tap()
    expect(phone.reload().get_by_test_id("reminder")).to_have_count(0)


def test_an_update_waits_for_a_tap_and_keeps_the_table(new_phone, tmp_path):
    phone = new_phone()
    page = phone.open()
    expect(page.get_by_test_id("offline-ready")).to_be_visible(timeout=120_000)
    roll(page, "1D1+7776")
    before = page.get_attribute("html", "data-build")

    packages = own_packages()
    packages["takumori_ui"]["takumori_ui/__init__.py"] += b"# The next version.\n"
    build(tmp_path, packages)
    phone.host.publish(tmp_path)
    expect(phone.reload().get_by_test_id("update-ready")).to_be_visible()
    assert page.get_attribute("html", "data-build") == before
    phone.host.stop()
    with page.expect_navigation():
        page.get_by_test_id("update").tap()
    assert (
        phone.ready().get_attribute("html", "data-build")
        == json.loads((tmp_path / "release.json").read_text())["build"]
    )
    expect(page.get_by_test_id("result")).to_contain_text("7777")
