"""The real app for a screen reader, a keyboard, large text, an IME, and names full of markup."""

import pytest
from playwright.sync_api import expect

from browser.phone import overflows, violations
from browser.roller import roll
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori_ui.routes import SCREENS

pytestmark = pytest.mark.motion

MARKUP = '<img src=x><b id="injected">\'&amp;'
ALIKE = ("start", "guide", "log", "tables", "import", "join", "seat")


def go(page, route):
    page.evaluate(
        """(route) => location.hash === route || new Promise((resolve) => {
            addEventListener("hashchange", () => setTimeout(resolve), { once: true });
            location.hash = route;
        })""",
        route,
    )


def routes_of(state):
    """Those that look the same in every game are visited once, with no game."""
    if state is None:
        return [f"#/{name}" for name in ("roll", "characters", "settings", "start/player", *ALIKE)]
    sheet = f"characters/{state.characters[0].id}"
    return [f"#/{name}" for name in (*SCREENS, sheet, f"{sheet}/edit") if name not in ALIKE]


def sample(game_id, language="ja"):
    return load_game(game_id).sample(language)[1] if game_id else None


@pytest.mark.parametrize("game_id", ["", *NAMES])
def test_axe_finds_nothing_on_any_screen_in_either_theme(phone, game_id):
    state = sample(game_id)
    page = phone.open(storage=Tapper(state).storage, scheme="dark")
    roll(page, "2D6>=7")
    found = []
    for route in routes_of(state):
        go(page, route)
        page.emulate_media(color_scheme="dark")
        found += [f"{route} dark {line}" for line in violations(page)]
        page.emulate_media(color_scheme="light")
        # The theme changes nothing but colours.
        found += [
            f"{route} light {line}"
            for line in violations(page, only=["color-contrast", "link-in-text-block"])
        ]
    assert found == []


@pytest.mark.parametrize("game_id", ["", *NAMES])
@pytest.mark.parametrize("language", ["ja", "en"])
def test_text_at_twice_the_size_never_scrolls_sideways(phone, game_id, language):
    state = sample(game_id, language)
    tapper = Tapper(state)
    tapper.device.preferences.change(language=language)
    page = phone.open(storage=tapper.storage)
    usual = page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)")
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") == 2 * usual
    roll(page, "2D6>=7")
    assert [route for route in routes_of(state) if go(page, route) or overflows(page)] == []


def tab_to(page, target):
    handle = target.element_handle()
    for _ in range(200):
        if handle.evaluate("(element) => element === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail(f"the Tab key never reaches {target}")


def test_a_keyboard_opens_a_table_rolls_and_turns_the_phone_round_and_back(phone):
    page = phone.open()

    def press(target):
        tab_to(page, target)
        page.keyboard.press("Enter")

    press(page.locator("#tabs a[href='#/characters']"))
    press(page.get_by_test_id("sample-howling"))
    press(page.locator("#tabs a[href='#/roll']"))
    tab_to(page, page.get_by_test_id("command"))
    page.keyboard.type("1D1+7776\n")
    expect(page.locator("[aria-live=polite]#announcer")).to_contain_text("7777")

    menu = page.get_by_role("button", name="メニュー")
    press(menu)
    assert violations(page) == []
    page.keyboard.press("Escape")
    expect(menu).to_be_focused()

    press(page.get_by_role("button", name="プレイヤーに見せる"))
    tab_to(page, page.locator("#top [data-hold]"))
    page.keyboard.down(" ")
    expect(page.get_by_role("button", name="プレイヤーに見せる")).to_be_visible()
    page.keyboard.up(" ")
    expect(page.locator("#top.players")).to_have_count(0)


def test_composition_survives_a_roll_in_another_tab(phone):
    other, page = phone.open(), phone.open()
    command = page.get_by_test_id("command")
    command.fill("1D1 ")
    ime = page.context.new_cdp_session(page)
    ime.send("Input.imeSetComposition", {"text": "めぼ", "selectionStart": 2, "selectionEnd": 2})
    other.get_by_test_id("command").evaluate(
        "(field) => { field.value = '1D1+7776'; field.dispatchEvent(new Event('input', { bubbles: true })); }"
    )
    other.get_by_test_id("roll").dispatch_event("click")
    expect(page.get_by_test_id("result")).to_contain_text("7777")
    ime.send("Input.insertText", {"text": "目星"})
    expect(command).to_have_value("1D1 目星")


@pytest.mark.parametrize("game_id", NAMES)
def test_markup_in_names_and_labels_shows_as_text(phone, game_id):
    state = sample(game_id)
    state = replace(
        state, characters=tuple(replace(character, name=MARKUP) for character in state.characters)
    )
    tapper = Tapper(state)
    tapper.device.tables.rename(MARKUP)
    page = phone.open(storage=tapper.storage)
    roll(page, f"1D6 {MARKUP}")
    expect(page.get_by_test_id("result")).to_contain_text(MARKUP)
    for route in [*routes_of(state), "#/log", "#/tables"]:
        go(page, route)
        assert page.locator("#injected, img[src=x]").count() == 0, route
        expect(page.locator("#top")).to_contain_text(MARKUP)


def test_the_last_screen_takes_a_roll_and_never_shows_the_gm_s_to_a_player(phone):
    page = phone.open(storage=Tapper.sample("howling").storage)
    roll(page, "S1D1+7776")
    phone.close_tabs()

    page = phone.open_held_back()
    expect(page.get_by_test_id("result")).to_contain_text("7777")
    roll(page, "1D1+1110")
    expect(page.get_by_test_id("roll")).to_have_attribute("aria-busy", "true")
    page.evaluate("release()")
    expect(phone.ready().get_by_test_id("result")).to_contain_text("1111")
    assert page.get_attribute("html", "data-ready") == "snapshot"
    (head,) = (text for key, text in phone.storage().items() if ":table:" in key)
    assert '"last_number":2,' in head

    # The page is killed the moment the phone is turned round.
    page.wait_for_function("() => localStorage['takumori:screen']?.includes('1111')")
    at_the_kill = page.get_by_role("button", name="プレイヤーに見せる").evaluate(
        "(button) => (button.click(), { ...localStorage })"
    )
    phone.set_storage(at_the_kill)
    assert "7777" not in phone.open_held_back().content()
