"""Tablets and laptops: what is in view with six players and long names, and the keyboard."""

from functools import partial

import pytest
from playwright.sync_api import expect

from browser.phone import overflows, violations
from browser.test_boards import MOMENTS, in_view, set_text_size, show
from support import crowds
from support.tapper import Tapper

LAPTOP, TABLETS = (1366, 768), ((820, 1180), (1180, 820))
BOARDS = {name: moment for name, moment in MOMENTS.items() if name != "phase of four"} | {
    "scenes": (partial(crowds.crowd, "howling"), "#/session", "", "main .person")
}
NAMES = ":is(.member .who, .actor, .pc-tile .who, .person .who, .token .head), .actor > b, .who > b"


def whole(page, selector):
    """How many are in the window with nothing of them cut off or scrolled away."""
    return page.locator(selector).evaluate_all("""(all) => all.filter((each) => {
        const { top, right, bottom, height } = each.getBoundingClientRect();
        return height && top >= 0 && right <= innerWidth && bottom <= innerHeight && each.scrollHeight <= each.clientHeight + 2;
    }).length""")


def cut(page, selector):
    return page.locator(selector).evaluate_all(
        "(all) => all.filter((each) => each.scrollWidth > each.clientWidth + 1).map((each) => each.textContent)"
    )


def resize(page, size):
    page.set_viewport_size({"width": size[0], "height": size[1]})


def test_the_party_the_board_a_result_and_the_log_are_in_view_together(phone):
    page = phone.open(size=LAPTOP)
    expect(page.locator("#overview")).to_have_count(0)
    frames = {}
    for name, (make, route, _, things) in BOARDS.items():
        tapper = Tapper(make())
        tapper.platform.state = tapper.platform.state._replace(wide=True, keyboard=True)
        for command in ("1D100", "3D6", "2D6>=7"):
            tapper.fill("command", command).tap("roll")
        frames[name] = tapper.go(route).tap("key r"), things
    for size in (LAPTOP, *TABLETS):
        resize(page, size)
        for name, (tapper, things) in frames.items():
            show(page, tapper)
            where = f"{name} at {size}"
            assert whole(page, ".member") == 6, where
            assert whole(page, ".tray-body") == page.locator(".tray").count(), where
            assert whole(page, ".latest li") >= 2, where
            assert in_view(page, things) >= 6, where
            assert cut(page, NAMES) == [], where
            assert not overflows(page), where
            if size == LAPTOP:
                assert violations(page) == [], where
            set_text_size(page, "200%")
            assert not overflows(page), where
            assert cut(page, ".party, .feed") == [], where
            set_text_size(page, "")


@pytest.mark.parametrize("size", [LAPTOP, TABLETS[0]])
def test_a_long_result_is_whole_and_the_overview_follows_the_window(phone, size):
    page = phone.open("#/roll", Tapper(crowds.phase()).storage, size=size)
    page.get_by_test_id("command").fill("x20 CCB<=50")
    page.get_by_test_id("roll").tap()
    expect(page.locator(".newest .repeats > span")).to_have_count(20)
    assert violations(page) == []
    assert whole(page, ".newest-body") == 1
    assert whole(page, ".member") == 6
    resize(page, (360, 740))
    expect(page.locator("#overview")).to_have_count(0)


def test_a_gm_plays_from_the_keyboard(phone):
    page = phone.open("#/roll", Tapper(crowds.phase()).storage, size=LAPTOP)
    press, logged = page.keyboard.press, page.locator("#overview .entry:not(.undone) .total")
    for key, screen in {"c": "characters", "f": "combat", "L": "log", "d": "roll", "s": "session"}.items():
        press(key)
        expect(page.locator(f"#page-{screen}")).to_be_visible()
    press("3")
    expect(page.locator(".actor[aria-pressed=true]")).to_contain_text("勅使河原")

    press("/")
    page.keyboard.type("2d6 scrf1/?")
    expect(page.get_by_test_id("command")).to_have_value("2d6 scrf1/?")
    press("Enter")
    press("Escape")
    for key, rolls in (("r", 2), ("Control+z", 1), ("Control+Shift+z", 2), ("n", 3), ("Alt+r", 3)):
        press(key)
        expect(logged).to_have_count(rolls)
    for composing in ({"isComposing": True}, {"keyCode": 229}):
        page.dispatch_event("body", "keydown", {"key": "r", **composing})
    expect(logged).to_have_count(3)

    press("?")
    press("s")
    expect(page.get_by_role("dialog")).to_contain_text("もう一度振る")
    assert violations(page) == []
    press("Escape")
    press("2")
    expect(page.get_by_role("heading", level=1)).to_contain_text("西園寺")

    page.get_by_role("button", name="プレイヤーに見せる").tap()
    for key in ("Control+z", "Control+y", "Escape", "n", "d"):
        press(key)
    expect(page.locator("#page-roll")).to_be_visible()
    expect(page.locator("#top.players")).to_be_visible()
    expect(logged).to_have_count(3)
