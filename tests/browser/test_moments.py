"""A roll's motion, sound and vibration, which must never stand between a player and the result."""

import pytest
from playwright.sync_api import expect

from browser.phone import overflows, violations
from browser.roller import roll
from support.tapper import Tapper
from takumori.engine.rolling import RollLine
from takumori.systems.percentile.sanity import SanCheck

pytestmark = pytest.mark.motion

WATCH = """() => {
    // The cue's clock stands still, so that a slow machine cannot end it before the test looks.
    const { setTimeout } = window;
    window.setTimeout = (task, delay) => (delay >= 1000 ? 0 : setTimeout(task, delay));
    window.motions = (name = "cue-") => document.getAnimations().filter((each) => each.animationName?.startsWith(name));

    window.felt = [];
    navigator.vibrate = () => felt.push("vibration");
    const { resume } = AudioContext.prototype;
    AudioContext.prototype.resume = function () { felt.push("sound"); return resume.call(this); };

    window.savedAtCue = [];
    new MutationObserver(() => {
        const heads = Object.keys(localStorage).filter((key) => key.includes(":table:"));
        if (document.documentElement.dataset.cue) savedAtCue.push(heads.map((key) => localStorage[key]).join());
    }).observe(document.documentElement, { attributeFilter: ["data-cue"] });
}"""
AFTER_PAINT = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => setTimeout(done))))"


def watched(phone, **preferences):
    tapper = Tapper()
    tapper.device.preferences.change(**preferences)
    page = phone.open("#/roll", tapper.storage)
    page.evaluate(WATCH)
    return page


def felt(page):
    page.evaluate(AFTER_PAINT)
    return set(page.evaluate("felt.splice(0)"))


def test_a_result_is_saved_before_it_moves_and_a_reload_shows_it_still(phone):
    page = watched(phone)
    roll(page, "1D1+7776")
    assert ["7777" in saved for saved in page.evaluate("savedAtCue")] == [True]
    expect(phone.reload().get_by_test_id("result")).to_contain_text("7777")
    assert page.get_attribute("html", "data-cue") is None


def test_the_longest_chain_lands_in_half_a_second_and_a_tap_skips_it(phone):
    page = watched(phone)
    roll(page, "20DX2")
    ends = page.evaluate("motions('cue-tumble').map((each) => each.effect.getComputedTiming().endTime)")
    assert 0 < max(ends) <= 501
    page.get_by_test_id("result").tap()
    assert page.evaluate("motions().length") == 0


def test_the_next_roll_never_waits_and_moves_afresh(phone):
    page = watched(phone)
    roll(page, "1D1+1110")
    page.evaluate("motions().forEach((each) => each.pause())")
    page.get_by_role("button", name="もう一度振る").tap()
    assert len(page.evaluate("savedAtCue")) == 2
    expect(page.locator(".earlier")).to_contain_text("1111")

    # Enter ends one cue and begins the next within a frame, on the same elements.
    page.get_by_test_id("command").fill("1D1+1110")
    states = page.evaluate(
        """() => {
        motions().forEach((each) => each.finish());
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
        return new Promise((done) => requestAnimationFrame(() => done(motions("cue-tumble").map((each) => each.playState))));
    }"""
    )
    assert states == ["running"]


def test_reduced_motion_keeps_everything_still_but_not_silent(phone):
    page = watched(phone)
    page.emulate_media(reduced_motion="reduce")
    roll(page, "20DX2")
    assert page.evaluate("motions().length") == 0
    assert felt(page) == {"sound", "vibration"}


def test_sound_and_vibration_are_settings_and_a_secret_roll_has_neither(phone):
    page = watched(phone)
    roll(page, "S2D6")
    assert felt(page) == set()
    page = watched(phone, sound="off")
    roll(page, "2D6")
    assert felt(page) == {"vibration"}
    page = watched(phone, vibration=False)
    roll(page, "2D6")
    assert felt(page) == {"sound"}


@pytest.mark.parametrize(
    ("game_id", "command", "faces"),
    [
        ("coc6", RollLine("x10 CCB<=50"), (3, 20, 55, 98, 10, 44, 71, 50, 100, 8)),
        ("coc6", SanCheck(("pc1",), "1/1D10"), (90, 7, 2)),
        ("sengensho", RollLine("SGS+7>=18 感知", "pc1"), (6, 6, 5)),
    ],
    ids=["repeats", "madness", "critical"],
)
def test_a_result_is_whole_and_legible_in_either_theme(phone, game_id, command, faces):
    tapper = Tapper.sample(game_id).faces(*faces)
    tapper.device.orders.do(command)
    page = phone.open("#/roll", tapper.storage)
    assert page.get_by_test_id("result").evaluate("(box) => box.scrollHeight - box.clientHeight") <= 1
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert violations(page, only=["color-contrast"]) == []
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert not overflows(page)


def test_a_games_own_moment_is_staged_by_its_style_sheet(phone):
    page = phone.open("#/characters/pc1", Tapper.sample("coc6").storage)
    page.evaluate(WATCH)
    page.evaluate("() => { navigator.vibrate = (pattern) => felt.push(pattern.join()); }")
    page.get_by_role("button", name="SANチェック").first.tap()
    dialog = page.get_by_role("dialog")
    dialog.get_by_role("textbox").fill("99/99")
    dialog.get_by_role("textbox").blur()
    dialog.get_by_role("button", name="振る", exact=True).tap()
    assert felt(page) == {"sound", "40,30,40,30,40,30,220"}
    assert page.evaluate("motions('cue-waver').length > 0 && motions('cue-pulse').length") == 1
