"""Fingers and notches: one tap is one action, and nothing lies where it cannot be reached."""

import re

import pytest
from playwright.sync_api import expect

from browser.fingers import tap
from investigation.tables import item, started
from support.howling import fight, foe, pc
from support.play import play, with_character
from support.tapper import Tapper
from takumori.engine.edits import Edit
from takumori.systems.investigation.flow import EndPhase
from takumori.systems.investigation.scenario import Note

pytestmark = pytest.mark.motion

WATCH = """() => {
    window.reached = 0;
    document.getElementById("app").onclick = () => void reached++;
    // Time stands still, so that a slow machine cannot turn a double tap into two taps.
    const { setTimeout } = window, held = [];
    window.setTimeout = (task, delay) => (delay >= 100 ? held.push(task) : setTimeout(task, delay));
    window.resume = () => ((window.setTimeout = setTimeout), held.forEach((task) => task()));
}"""
BRING_UNDER_THE_FINGER = """(tag) => addEventListener("click", () => {
    const element = Object.assign(document.createElement(tag), { id: "brought", href: "#/log" });
    Object.assign(element.style, { position: "fixed", inset: 0, width: "100%", height: "100%", zIndex: 9999 });
    document.body.append(element);
}, { once: true })"""
BE_SLOW = """() => {
    window.pressed = window.reached = 0;
    addEventListener("pointerup", () => pressed++, true);
    document.getElementById("app").onclick = () => {
        reached++;
        for (const end = performance.now() + 600; performance.now() < end; );
    };
}"""


def pressing_on(tapper, until, *names):
    """Taps the first of `names` that is on offer, again and again, until the button `until` is."""
    for _ in range(40):
        offered = [e for e in tapper.controls() if "aria-disabled" not in e.attributes]
        if any(e.name.startswith(until) for e in offered):
            return tapper
        tapper.press(
            next(e for name in names for e in offered if name in (e.name, e.attributes.get("data-testid")))
        )
    raise AssertionError(f"{until} never came up")


def fighting(game_id):
    tapper = Tapper.sample(game_id, "#/combat").tap("戦闘開始")
    return tapper.tap("戦闘開始") if tapper.top.tag == "dialog" else tapper


def after_a_hit():
    return fighting("sengensho").tap("next").tap("御札投げ").tap("dp-4").tap("dp-1")


def with_penalties():
    penalty = (Note(text="手遅れだ。"),)
    state = started(item("a", penalty=penalty), item("b", penalty=penalty))
    return Tapper(play(state, EndPhase()), "#/session")


def with_no_enemy_left():
    state = fighting("cthulhufica").state
    for enemy in (each for each in state.characters if not each.is_pc):
        state = with_character(state, enemy.id, wounds=999)
    return Tapper(state, "#/combat")


SLIPS = {
    "手番を終える": lambda: Tapper(fight(pc(), pc(), foe()), "#/combat"),
    "ダメージを振る": after_a_hit,
    "パス": lambda: Tapper(started(item("a")), "#/session"),
    "適用する": with_penalties,
    "次のラウンドへ": lambda: pressing_on(fighting("sengensho"), "次のラウンドへ", "next"),
    "戦闘を終える": with_no_enemy_left,
}


def tap_twice(page, control):
    """How many of two taps, a few pixels apart, reach the app."""
    control.tap(trial=True)
    box = control.bounding_box()
    page.evaluate(WATCH)
    for slip in (0, 6):
        page.touchscreen.tap(box["x"] + box["width"] / 2 + slip, box["y"] + box["height"] / 2)
    page.evaluate("resume()")
    expect(page.locator("#tap-cover")).to_have_count(0)
    return page.evaluate("reached")


@pytest.mark.parametrize("name", SLIPS)
def test_a_double_tap_is_one_action(phone, name):
    tapper = SLIPS[name]()
    page = phone.open(tapper.frame.route, storage=tapper.storage)
    assert tap_twice(page, page.get_by_role("button", name=name).first) == 1


def test_a_double_tap_imports_and_does_no_more(phone):
    page = phone.open("#/import", storage=Tapper.sample("coc6").storage)
    page.locator("textarea").fill("CCB<=60 【目星】\nCCB<=50 【図書館】")
    page.get_by_test_id("import-preview").tap()
    assert tap_twice(page, page.get_by_test_id("import-confirm")) == 1


def test_a_double_tap_leaves_open_the_dialog_that_it_opened(phone):
    page = phone.open()
    assert tap_twice(page, page.get_by_role("button", name="メニュー")) == 1
    expect(page.get_by_role("dialog")).to_be_visible()


@pytest.mark.parametrize("tag", ["a", "input", "textarea"])
def test_a_second_tap_follows_no_link_and_enters_no_field(phone, tag):
    page = phone.open("#/session", storage=SLIPS["パス"]().storage)
    page.evaluate(BRING_UNDER_THE_FINGER, tag)
    assert tap_twice(page, page.get_by_role("button", name="パス").first) == 1
    assert (page.evaluate("location.hash"), page.locator("#brought:focus").count()) == ("#/session", 0)
    page.locator("#brought").tap()
    page.wait_for_function("() => location.hash === '#/log' || document.activeElement.id === 'brought'")


def test_a_tap_that_queued_up_behind_a_slow_action_is_ignored(phone):
    page = phone.open("#/session", storage=SLIPS["パス"]().storage)
    page.evaluate(BE_SLOW)
    page.get_by_role("button", name="パス").first.dblclick()
    expect(page.locator("#tap-cover")).to_have_count(0)
    assert page.evaluate("[pressed, reached]") == [2, 1]


def test_a_change_is_made_once_and_undone_once_by_a_double_tap_or_enter(phone):
    tapper = Tapper.sample("coc6", "#/roll")
    hero = tapper.state.get("pc1")
    tapper.device.orders.do(Edit(("characters", "pc1", "palette"), "2D6"))
    page = phone.open("#/roll", storage=tapper.tap("パレット").tap(hero.title).storage)
    command, hp = page.get_by_test_id("command"), page.locator(".pad .gauge").first
    command.fill(":HP-2")
    assert tap_twice(page, page.get_by_test_id("roll")) == 1
    expect(hp).to_contain_text(re.compile(rf"HP\s*{hero.hp - 2}\D"))
    command.fill(":HP-3")
    # Both are made before either is handled, so that a slow machine cannot part them.
    command.evaluate("""(field) => [0, 1].map(() => new KeyboardEvent("keydown", { key: "Enter", bubbles: true }))
        .forEach((event) => field.dispatchEvent(event))""")
    expect(hp).to_contain_text(re.compile(rf"HP\s*{hero.hp - 5}\D"))
    assert tap_twice(page, page.get_by_role("button", name="取り消す")) == 1
    expect(hp).to_contain_text(re.compile(rf"HP\s*{hero.hp - 2}\D"))


def test_a_number_is_made_negative_with_no_minus_key(phone):
    page = phone.open("#/roll", storage={})
    page.get_by_role("textbox", name="修正", exact=True).fill("20")
    page.get_by_role("button", name="修正の符号を反転").tap()
    expect(page.get_by_test_id("command")).to_have_attribute("placeholder", "2D6-20")


def test_steppers_and_keypads_take_quick_taps_and_rolls_do_not(phone):
    page = phone.open()
    page.get_by_test_id("command").fill("2D6")
    page.get_by_test_id("roll").tap()
    assert tap_twice(page, page.get_by_role("button", name="もう一度振る").first) == 1
    page.get_by_role("button", name="判定", exact=True).tap()
    page.get_by_role("button", name="ハウリング").tap()
    assert tap_twice(page, page.get_by_role("button", name="ダイスを増やす")) == 2
    page.get_by_role("button", name="メニュー").tap()
    page.get_by_label("実物のダイスを振る").check()
    tap(page, "閉じる")
    page.get_by_test_id("command").fill("4D6")
    page.get_by_test_id("roll").tap()
    assert tap_twice(page, page.get_by_role("dialog").get_by_role("button", name="5", exact=True)) == 2


def test_what_is_scrolled_to_stays_clear_of_the_notch(phone):
    page = phone.open("#/tables")
    padding = "parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop)"
    before = page.evaluate(padding)
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", {"insets": {"top": 59}})
    page.wait_for_function(f"() => {padding} === {before + 59}")


def test_nothing_lies_under_a_notch_in_landscape(phone):
    page = phone.open(size=(852, 393))
    insets = {"insets": {"left": 59, "right": 59, "bottom": 21}}
    page.context.new_cdp_session(page).send("Emulation.setSafeAreaInsetsOverride", insets)
    for control in page.locator("#top :is(a, button), #tabs a").all():
        box = control.bounding_box()
        assert 59 <= box["x"] <= 852 - 59 - box["width"] + 0.5
