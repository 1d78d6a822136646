"""From the bare address to a first right roll."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from browser.phone import overflows, violations
from takumori.engine.registry import NAMES
from takumori.live.invitations import Invitation

PIECE = Path(__file__).parents[1] / "exchange/samples/cocofolia-brackets.json"


def first_check(page):
    """The first button of the sheet that is a check. One with no target yet has no odds to show."""
    return page.locator(
        "main button:has(.chance), main button:has-text('判定値'), [data-testid^=check-]"
    ).first


@pytest.mark.parametrize(("scheme", "size"), [("light", (360, 740)), ("dark", (360, 640))])
def test_the_first_screen_fits_a_small_phone(phone, scheme, size):
    page = phone.open("", storage={}, scheme=scheme, size=size)
    for game_id in NAMES:
        expect(page.get_by_test_id(f"sample-{game_id}")).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollHeight") <= page.viewport_size["height"]
    assert violations(page) == []
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert not overflows(page)


@pytest.mark.parametrize("game_id", NAMES)
def test_a_sample_character_rolls_in_two_taps(phone, game_id):
    page = phone.open("", storage={})
    page.get_by_test_id(f"sample-{game_id}").tap()
    expect(first_check(page)).to_be_in_viewport()
    first_check(page).tap()
    expect(page.get_by_test_id("tray")).to_contain_text("＞")


@pytest.mark.parametrize("game_id", NAMES)
def test_a_ready_made_character_rolls_in_three_taps_with_no_scrolling(phone, game_id):
    page = phone.open("", storage={}, size=(360, 740))
    page.get_by_test_id("start-player").tap()
    for name in (f"blank-{game_id}", "import-text", "import-preview", f"pick-{game_id}-ready4"):
        expect(page.get_by_test_id(name)).to_be_in_viewport(ratio=1)
    page.get_by_test_id(f"pick-{game_id}-ready4").tap()
    expect(first_check(page)).to_be_in_viewport()
    first_check(page).tap()
    expect(page.get_by_test_id("tray")).to_contain_text("＞")


def test_a_pasted_character_rolls_in_five_taps_with_the_paste(phone):
    page = phone.open("", storage={})
    page.get_by_test_id("start-player").tap()
    expect(page.get_by_test_id("import-text")).to_be_in_viewport()
    page.get_by_test_id("import-text").focus()  # As the long press that pastes does.
    page.keyboard.insert_text(PIECE.read_text("utf-8"))
    page.get_by_test_id("import-preview").tap()
    page.get_by_test_id("import-confirm").tap()
    page.get_by_role("button", name="目星").first.tap()
    expect(page.get_by_test_id("tray")).to_contain_text("1D100<=72")


def test_a_first_visit_can_be_read_and_tapped_before_python_starts(new_phone):
    phone = new_phone()
    page = phone.open_held_back("")
    expect(page.get_by_role("heading", name="卓守")).to_be_visible()
    page.get_by_test_id("sample-howling").tap()
    assert page.get_attribute("html", "data-ready") is None
    page.evaluate("release()")
    phone.ready()
    assert page.url.endswith("#/characters/pc1")
    expect(page.get_by_test_id("offline-ready")).to_be_visible(timeout=120_000)


def invited(phone, code):
    """On a phone with no data, before Python starts. Its sockets are only noted, and reach nothing."""
    page = phone.open_held_back(f"#/join/{code}")
    page.evaluate("""() => {
        window.sockets = [];
        window.WebSocket = class extends EventTarget {
            constructor(address) { super(); sockets.push(address); }
            close() {}
        };
    }""")
    return page


def relay_at(phone):
    return f"{phone.host.origin.replace('http', 'wss')}/mqtt"


def test_an_invitation_is_shown_before_python_starts_and_its_last_answer_is_kept(phone):
    invitation = Invitation.new(relay_at(phone))
    page = invited(phone, invitation.code)
    question = page.locator("main .card").inner_text()
    page.get_by_role("button", name="やめる").tap()
    for _ in range(2):
        page.get_by_test_id("join").tap()
    assert (violations(page), overflows(page)) == ([], False)
    assert invitation.code not in page.content()
    assert (phone.storage(), page.evaluate("sockets")) == ({}, [])
    page.evaluate("release()")
    phone.ready()
    assert page.url.endswith("#/seat")
    page.wait_for_function("() => sockets.length")
    assert page.evaluate("sockets[0]") == invitation.relay

    page = phone.open(f"#/join/{invitation.code}", storage={})
    assert page.locator("main .card").inner_text() == question


def test_an_early_tap_does_not_answer_a_second_invitation(phone):
    page = invited(phone, Invitation.new(relay_at(phone)).code)
    page.get_by_test_id("join").tap()
    page.evaluate("(code) => (location.hash = `#/join/${code}`)", Invitation.new(relay_at(phone)).code)
    page.evaluate("release()")
    phone.ready()
    expect(page.get_by_test_id("join")).to_be_visible()
    assert page.evaluate("sockets") == []


def test_an_invitation_that_python_would_refuse_is_not_shown_early(phone):
    code = Invitation.new(relay_at(phone)).code
    for bad in (code[:-4], code[:20], Invitation.new(relay_at(phone).replace("wss", "ws")).code):
        expect(invited(phone, bad).locator("#boot")).to_contain_text("起動しています")
