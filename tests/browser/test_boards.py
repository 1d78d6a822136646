"""The board gets the screen: what is in view at 360×740, with six players and long names."""

from functools import partial

import pytest

from browser.phone import overflows, violations
from support import crowds
from support.party import Party
from support.tapper import Tapper
from takumori.engine.book import Book, Chapter, ScenarioFile
from takumori.scenario.loading import PutScenario
from takumori.systems.percentile.sanity import SanCheck

TRAY = 170
"""The height in pixels that a result may take."""

MOMENTS = {
    "phase of four": (partial(crowds.phase, 4), "#/session", "pc2", ".lead-card"),
    "phase of six": (crowds.phase, "#/session", "pc2", ".lead-card"),
    "quests": (crowds.quests, "#/session", "pc2", ".quests > .button"),
    "called check": (crowds.call, "#/session", "pc2", ".call .person"),
    "coc6 fight": (partial(crowds.fight, "coc6"), "#/combat", "pc1", ".turns .person"),
    "cthulhufica fight": (partial(crowds.fight, "cthulhufica"), "#/combat", "pc2", ".turns .person"),
    "howling fight": (partial(crowds.fight, "howling"), "#/combat", "pc2", ".token"),
    "sengensho fight": (partial(crowds.fight, "sengensho"), "#/combat", "pc1", ".turns .person"),
}


def in_view(page, selector):
    """How many lie whole between the header and whatever stands at the bottom."""
    return page.locator(selector).evaluate_all("""(all) => {
        const box = (element) => element.getBoundingClientRect();
        const top = box(document.querySelector("#top")).bottom, bottom = box(document.querySelector("#bottom")).top;
        return all.map(box).filter((each) => each.height && each.top >= top - 1 && each.bottom <= bottom + 1).length;
    }""")


def dock_rows(page):
    return page.locator("#dock .button").evaluate_all(
        "(all) => new Set(all.map((each) => Math.round(each.getBoundingClientRect().bottom))).size"
    )


def is_cut(locator):
    return locator.evaluate("(e) => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight + 2")


def cut_names(page):
    """The parts of long names that an ellipsis or a clip hides, other than by scrolling."""
    names = (*crowds.KATAKANA, crowds.MONSTER)
    return page.evaluate(
        """(parts) => {
            const cut = [], texts = document.createTreeWalker(document.querySelector("#app"), NodeFilter.SHOW_TEXT);
            while (texts.nextNode()) {
                const node = texts.currentNode, range = new Range();
                for (const part of parts.filter((part) => node.data.includes(part))) {
                    range.setStart(node, node.data.indexOf(part));
                    range.setEnd(node, range.startOffset + part.length);
                    const text = range.getBoundingClientRect();
                    for (let box = node.parentElement; box; box = box.parentElement) {
                        const { overflow } = getComputedStyle(box), edge = box.getBoundingClientRect();
                        if (/auto/.test(overflow) || edge.width === 1) break;
                        if (overflow !== "visible" && (text.right > edge.right + 1 || text.bottom > edge.bottom + 4))
                            cut.push(`${part} in ${box.parentElement.className}`);
                    }
                }
            }
            return cut;
        }""",
        [part for name in names for part in name.split("・")],
    )


def show(page, tapper):
    """A live table needs a relay, so its phones run on CPython, and the site lays out their frames."""
    page.evaluate(
        """([html, game]) => {
            document.documentElement.dataset.game = game;
            document.querySelector("#app").innerHTML = html;
            scrollTo(0, 0);
        }""",
        [tapper.html, tapper.frame.game],
    )


def set_text_size(page, size):
    page.evaluate("(size) => { document.documentElement.style.fontSize = size; }", size)


def with_a_result(party, tapper, route):
    tapper.go("#/roll").fill("command", "2D6>=7").tap("roll")
    party.wait()
    result = tapper.device.feedback.result
    tapper.go(route).device.feedback.result = result
    return tapper.draw()


@pytest.mark.parametrize("moment", MOMENTS)
def test_four_stay_in_view_and_two_with_a_result_at_a_live_table(phone, moment):
    make, route, viewer, things = MOMENTS[moment]
    party, gm, seat = crowds.phones(make(), route, viewer)
    if seat.find("summons") in seat.controls():
        seat.tap("summons").go(route)
    page = phone.open()
    for tapper in (gm, seat):
        show(page, tapper)
        assert page.locator("#live").is_visible()
        assert in_view(page, things) >= 4
        assert dock_rows(page) <= 2
        assert violations(page) == []
        assert not overflows(page)
        set_text_size(page, "200%")
        assert not overflows(page)
        set_text_size(page, "")

        show(page, with_a_result(party, tapper, route))
        page.get_by_test_id("tray").evaluate("(tray, height) => { tray.style.height = `${height}px`; }", TRAY)
        assert in_view(page, things) >= 2


@pytest.mark.parametrize("players", [4, 6])
def test_the_phase_keeps_its_items_in_view_through_a_roll(phone, players):
    tapper = Tapper(crowds.phase(players), "#/session")
    tapper.device.preferences.change(real_dice=True)
    page = phone.open("#/session", tapper.storage)
    assert in_view(page, ".actor") == players
    assert in_view(page, ".lead-card") >= 4
    assert dock_rows(page) == 1
    page.locator(".lead-card").first.tap()
    page.locator(".roll-row button").first.tap()
    page.get_by_label("出目を入力").fill("60")
    page.keyboard.press("Enter")
    page.get_by_test_id("drama").wait_for()
    assert page.get_by_test_id("tray").is_visible()
    assert in_view(page, ".lead-card") >= 2
    assert dock_rows(page) == 1


def test_two_items_stay_in_view_when_the_whole_party_checks_san(phone):
    page = phone.open()
    for loss in ("0/1D3", "5/1D10+5"):
        party, gm, seat = crowds.phones(crowds.phase(), "#/session", "pc2")
        seat.tap("summons")
        gm.device.orders.do(SanCheck(tuple(pc.id for pc in gm.state.pcs), loss))
        party.wait()
        for tapper in (gm, seat):
            show(page, tapper)
            assert page.get_by_test_id("tray").is_visible()
            assert in_view(page, ".lead-card") >= 2


def test_a_partys_result_fits_the_tray_and_no_name_is_cut(phone):
    page = phone.open()
    for players in (4, 6):
        for name, tapper in crowds.party_results(players).items():
            show(page, tapper)
            assert page.locator(".tray li").count() == players, name
            assert not is_cut(page.locator(".tray-body")), (players, name)
            assert cut_names(page) == []
            if name == "bouts":
                assert page.get_by_test_id("onset").count() == (4 if players == 4 else 0)
                assert violations(page) == []
                for route, box in (("#/roll", "result"), ("#/room", "room-roll")):
                    show(page, tapper.go(route))
                    assert not is_cut(page.get_by_test_id(box)), route
    for moment, (make, route, viewer, _) in MOMENTS.items():
        state = crowds.in_katakana(make())
        for place, seat in ((route, None), (route, viewer), ("#/room", "players")):
            show(page, Tapper(state, place, viewer=seat))
            for size in ("200%", ""):
                set_text_size(page, size)
                assert cut_names(page) == [], (moment, place, seat, size)
            if place == "#/combat":
                tiles = page.locator(".turns > li").all()
                assert all(tile.bounding_box()["height"] < 90 for tile in tiles), moment


def test_large_text_leaves_the_result_closable_and_the_scenario_readable(phone):
    page = phone.open_held_back("")
    page.get_by_role("heading", name="卓守").wait_for()
    page.evaluate("delete document.documentElement.dataset.starting")
    party = Party(crowds.in_katakana(crowds.fight("coc7")))
    book = Book("館", (Chapter("chapter1", "書斎", "机がある。"),))
    party.gm.device.orders.do(PutScenario.of(ScenarioFile(book=book)))
    party.seat("pc1")
    party.gm.tap("シナリオの操作").tap("一斉ロール").tap("目星")
    show(page, party.gm)
    assert page.get_by_test_id("roll-call").bounding_box()["height"] < 240
    set_text_size(page, "200%")
    assert page.get_by_test_id("party-strip").bounding_box()["height"] < 200
    assert in_view(page, "[data-testid=roll-call]") == 1
    tapper = Tapper(crowds.in_katakana(crowds.crowd("coc6", 4)), "#/session").tap("start-phase")
    show(page, tapper.tap("移転集落の古老").faces(14).tap("言いくるめ"))
    assert page.locator("#dock").bounding_box()["height"] > 300
    header = page.locator("#top").bounding_box()
    assert page.get_by_test_id("tray").bounding_box()["y"] >= header["y"] + header["height"]


def test_the_header_names_the_table_between_all_its_icons(phone):
    tapper = Tapper(crowds.quests(), "#/session")
    tapper.device.tables.rename("土曜の夜の卓・第三話")
    page = phone.open("#/session", tapper.storage)
    for name in ("パス", "取り消す"):
        page.get_by_role("button", name=name, exact=True).tap()
    assert page.locator("#top > .square").count() >= 6
    assert not is_cut(page.locator(".table-name > span").first)
    assert not overflows(page)
