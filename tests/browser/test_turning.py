"""Turning the phone round, and half-typed real dice, in the real page."""

from playwright.sync_api import expect

from browser.roller import roll
from support.tapper import Tapper
from takumori.systems.percentile.sanity import SanCheck

REFUSE_WRITES = """const write = Storage.prototype.setItem;
Storage.prototype.setItem = function (...parts) {
    if (this === localStorage) throw new DOMException("full", "QuotaExceededError");
    write.apply(this, parts);
};0"""


def after_a_secret_roll(phone):
    page = phone.open(storage=Tapper.sample("coc6", "#/roll").storage)
    roll(page, "S1D1+7776")
    expect(page.locator("#announcer")).to_contain_text("7777")
    page.wait_for_function("() => localStorage['takumori:screen']?.includes('7777')")
    return page


def turn(page):
    page.get_by_role("button", name="プレイヤーに見せる").tap()


def check_players_view(page):
    expect(page.get_by_role("button", name="長押しでGMへ")).to_be_visible()
    assert "7777" not in page.content()


def check_next_start(phone):
    """Neither the last screen, which comes before Python, nor the first real one is the GM's."""
    page = phone.open_held_back()
    assert "7777" not in page.content()
    page.evaluate("release()")
    check_players_view(phone.ready())


def test_turning_the_phone_leaves_nothing_of_the_gms_on_the_page_or_in_the_last_screen(phone):
    page = after_a_secret_roll(phone)
    turn(page)
    expect(page.locator("#announcer")).to_have_text("プレイヤー画面")
    check_players_view(page)
    assert "7777" not in phone.storage().get("takumori:screen", "")
    check_next_start(phone)


def test_another_tab_turns_this_one_too(phone):
    first = after_a_secret_roll(phone)
    turn(phone.open())
    expect(first.locator("#announcer")).to_have_text("プレイヤー画面")
    check_players_view(first)
    phone.close_tabs()
    check_next_start(phone)


def test_the_player_view_outlasts_a_reload_while_nothing_can_be_stored(phone):
    page = after_a_secret_roll(phone)
    page.evaluate(REFUSE_WRITES)
    page.add_init_script(REFUSE_WRITES)
    turn(page)
    check_players_view(page)
    assert '"players"' not in phone.storage()["takumori:device"]
    assert "takumori:screen" not in phone.storage()
    check_players_view(phone.reload())


def test_half_typed_dice_outlast_a_tap_beside_the_prompt_and_a_reload(phone):
    tapper = Tapper.sample("coc6").tap("メニュー").fill("実物のダイス", True).tap("閉じる")
    tapper.device.orders.do(SanCheck(("pc1",), "0/1D3"))
    san = tapper.draw().state.get("pc1").san
    page = phone.open("#/characters", tapper.storage)
    page.locator("#faces").fill("99")
    page.locator("#faces").press("Enter")
    typed = page.locator("#dialog-prompt .so-far")
    expect(typed).to_contain_text("99")
    page.touchscreen.tap(180, 8)
    expect(page.locator("#dialog-prompt").get_by_test_id("notice")).to_contain_text("やめる")
    expect(typed).to_be_visible()
    phone.reload()
    expect(typed).to_contain_text("99")
    page.locator(".keypad").get_by_role("button", name="3").tap()
    expect(page.get_by_test_id("tray")).to_contain_text(f"{san} → {san - 3}")
