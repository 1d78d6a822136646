"""A GM and three players, each in a browser of their own, through real brokers."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image
from playwright.sync_api import expect

from browser.fingers import check
from coc6 import test_seats as coc6
from cthulhufica import test_seats as cthulhufica
from cthulhufica.sessions import questing, sample, with_scenario
from support.brokers import MOSQUITTO
from support.canaries import MARKER, Watch, planted
from support.seats import Desk
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.saves import wire
from takumori.saves.pictures import name_of

PUT_PICTURE = """([name, bytes]) => new Promise((done) => {
    const request = indexedDB.open("takumori", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("pictures").createIndex("time", "time");
    request.onsuccess = () => {
        const transaction = request.result.transaction("pictures", "readwrite");
        transaction.objectStore("pictures").put({ bytes: Uint8Array.from(bytes), time: Date.now() / 1000 }, name);
        transaction.oncomplete = () => done(request.result.close());
    };
})"""
PICTURE_CANARY = "‹0›"
UNMARKED = ("Clause.name", "QuickEnemy.name", "Foe.name", "picture", "short_name", "speciality", "method")


@pytest.fixture(scope="module")
def browsers(gather):
    with gather(players=3) as gathering:
        yield gathering


@pytest.fixture
def party(browsers):
    browsers.clear()
    yield browsers
    for phone in browsers.phones:
        phone.close_tabs()
        assert phone.problems == []
        assert {socket.url for socket in phone.sockets} <= {browsers.relay}


@pytest.fixture(
    params=[
        "amqtt",
        pytest.param("mosquitto", marks=pytest.mark.skipif(not MOSQUITTO, reason="no Mosquitto")),
    ]
)
def broker(request, browsers):
    with browsers.broker(request.param) as broker:
        yield broker


def tap(phone, name):
    page = phone.page
    within = page.get_by_role("dialog") if page.get_by_role("dialog").count() else page
    within.get_by_role("button", name=name).first.tap()


def pass_button(phone):
    return phone.page.locator("#dock").get_by_role("button", name="パス")


def go(phone, route):
    phone.page.evaluate("route => { location.hash = route }", route)


def shows(phone, text):
    expect(phone.page.locator("main")).to_contain_text(text)


def faces(phone, typed):
    field = phone.page.get_by_label("出目を入力")
    field.fill(typed)
    field.press("Enter")
    expect(field).to_have_count(0)


def sit_down(party, state, real_dice):
    """The players in `real_dice`, by number, type the faces that they roll."""
    roller = Tapper()
    roller.device.preferences.change(real_dice=True)
    for nth in real_dice:
        party.players[nth].set_storage(roller.storage)
    party.gm.open("#/seats", storage=Tapper(state).storage)
    party.seat_everyone()
    for phone in party.phones:
        go(phone, "#/session")


def expect_in_step(party, players=None):
    """Each phone comes to hold exactly its view of the table. An order made before that would be stale."""

    def holds(phone):
        table, scene = party.gm.table(), phone.scene()
        return scene and wire.read_view(scene["view"], table.game.state) == table.view(scene["viewer"])

    for phone in players or party.players:
        phone.expect_live()
        phone.wait_until(lambda phone=phone: holds(phone))


def kill_the_gms_page(party):
    party.gm.kill()
    for phone in party.players:
        phone.expect_live(False)


def kill_the_broker(party, broker):
    broker.kill()
    for phone in party.phones:
        phone.expect_live(False)


def check_canaries(party, given, extra=None):
    """Each phone holds markers, and only those that the rules give its seat. Gives them, by phone."""
    watch = Watch(Desk(party.gm.table().state), given)
    found = [phone.find_stored(MARKER.pattern) for phone in party.players]
    for nth, markers in enumerate(found, 1):
        assert markers
        assert markers - watch.allowed(f"pc{nth}") == (extra or {}).get(nth, set())
    return found


def close_the_table(party):
    go(party.gm, "#/seats")
    party.gm.page.get_by_role("button", name="すべての席を閉じる").tap()
    party.gm.page.get_by_test_id("close-seats").tap()
    party.gm.expect_live(False)


def expect_all_gone_home(party, broker):
    for phone, pc in zip(party.players, party.gm.table().state.pcs, strict=True):
        expect(phone.page.get_by_test_id("seat-banner")).to_contain_text("保存しました")
        phone.page.get_by_test_id("leave").tap()
        assert [replace(home, id=pc.id) for home in phone.table().state.characters] == [pc]
    for phone in party.phones:
        phone.wait_until(lambda phone=phone: phone.page.evaluate("openSockets()") == 0)
    assert broker.retained() == []


def investigate(phone, item):
    phone.page.locator(".lead-card", has_text=item).tap()
    phone.page.locator(".roll-row button").first.tap()


# The next test asks all of a broker that this one does, and tries both.
@pytest.mark.parametrize("broker", ["amqtt"], indirect=True)
def test_a_phase_is_played_from_three_phones(party, broker):
    gm, (azusa, toru, ritsuko) = party.gm, party.players
    state = replace(coc6.SAMPLE, characters=tuple(c for c in coc6.SAMPLE.characters if c.id != "pc4"))
    sit_down(party, planted(state, (*coc6.ACTED_ON, "picture", "short_name")), real_dice=(0, 1, 2))
    gm.page.get_by_test_id("start-phase").tap()
    for phone in party.players:
        phone.page.locator("button[data-testid=summons]").tap()

    # A seat dies, and misses a find.
    ritsuko.kill()
    investigate(azusa, "澪の泊まっていた部屋")
    faces(azusa, "40")
    for phone in (gm, toru):
        shows(phone, "野帳の走り書き")
    expect(gm.page.get_by_test_id("heard")).to_contain_text("真壁")
    ritsuko.open("#/session")
    expect_in_step(party)
    shows(ritsuko, "野帳の走り書き")
    check(ritsuko.page)

    # With the GM's page gone, a sheet still rolls, and the table never hears of it.
    played = gm.table().log.last_number
    kill_the_gms_page(party)
    expect(toru.page.get_by_test_id("standing")).to_have_attribute("data-standing", "away")
    go(toru, "#/characters/pc2")
    tap(toru, "アイデア")
    faces(toru, "3")
    expect(toru.page.get_by_test_id("tray")).to_contain_text("この端末だけ")
    go(toru, "#/session")
    gm.open("#/session")
    expect_in_step(party)
    assert gm.table().log.last_number == played
    investigate(toru, "移転集落の古老")
    faces(toru, "95")
    expect_in_step(party)

    # The GM plays on without the broker.
    kill_the_broker(party, broker)
    pass_button(gm).tap()
    shows(gm, "第2ラウンド")
    broker.start()
    for phone in party.players:
        shows(phone, "第2ラウンド")

    for _ in range(3 * len(party.players)):
        expect_in_step(party)
        played = gm.table().log.last_number
        next(button for button in map(pass_button, party.players) if button.count()).tap()
        gm.wait_until(lambda played=played: gm.table().log.last_number == played + 1)
    tap(gm, "フェイズを終える")
    tap(gm, "適用する")
    expect_in_step(party)
    check_canaries(party, coc6.given)
    close_the_table(party)
    expect_all_gone_home(party, broker)


def with_a_secret_picture(party, state):
    """On the first PC's handout. Its bytes carry a marker, and fill many pieces."""
    file = BytesIO()
    Image.new("RGB", (64, 48), "teal").save(file, "JPEG", comment=PICTURE_CANARY.encode())
    file.write(Random(1).randbytes(100_000))
    name, (first, *others) = name_of(file.getvalue()), state.session.scenario.handouts
    party.gm.context.pages[0].evaluate(PUT_PICTURE, [name, list(file.getvalue())])
    return with_scenario(state, handouts=(replace(first, picture=name), *others))


def test_a_cycle_is_played_from_three_phones(party, broker):
    gm, (saku, mio, toru) = party.gm, party.players
    marked = planted(sample(), UNMARKED)
    sit_down(party, questing(with_a_secret_picture(party, marked)), real_dice=(1,))
    shows(saku, "今夜は「三」")
    shows(toru, "影を鐘楼へ置いてきた")
    expect(saku.page.locator("main img")).to_have_js_property("naturalWidth", 64)

    # One finds a secret with real dice, and shares it with another, whose page is dead.
    mio.page.locator("button[data-testid=summons]").tap()
    tap(mio, "眠り続ける人々")
    expect(mio.page.get_by_test_id("next")).to_contain_text("探索判定")
    mio.page.get_by_test_id("next").tap()
    faces(mio, "9 9")
    shows(mio, "硝子の足跡")
    saku.kill()
    tap(mio, "選んで共有")
    tap(mio, "灰谷")
    gm.wait_until(lambda: "pc1" in gm.table().state.session.progress.holders("quest:sleepers"))
    tap(mio, "閉じる")
    saku.open("#/folder")
    shows(saku, "硝子の足跡")
    expect_in_step(party)
    assert "硝子の足跡" not in toru.page.content()

    # One gives up, unnamed. Another is locked meanwhile, and wakes with a dead socket.
    mio.lock()
    tap(toru, "ギブアップ")
    shows(gm, "ギブアップ宣言がありました")
    assert "鴉羽" not in gm.page.locator("#top").inner_html() + gm.page.locator("#live").inner_html()
    assert (
        mio.page.evaluate("unlock(), document.querySelector('main').textContent").count("ギブアップ宣言") == 0
    )
    shows(mio, "ギブアップ宣言がありました")
    check(mio.page)

    # Secrets stay readable while the GM is away.
    kill_the_gms_page(party)
    shows(saku, "今夜は「三」")
    gm.open("#/session")
    expect_in_step(party)
    kill_the_broker(party, broker)
    tap(gm, "再開する")
    broker.start()
    expect_in_step(party)

    tap(mio, "シーンを終える")
    go(saku, "#/session")
    for phone in (toru, saku):
        phone.page.locator("button[data-testid=summons]").tap()
        tap(phone, "鐘楼の来歴")
        phone.page.locator("#dock").get_by_role("button", name="終える").tap()
    expect(gm.page.get_by_test_id("next")).to_contain_text("第2サイクル")
    expect_in_step(party)
    found = check_canaries(party, cthulhufica.given, {1: {PICTURE_CANARY}})
    assert all(markers - set().union(*found[:n], *found[n + 1 :]) for n, markers in enumerate(found))

    # A phone that sleeps through the closing is told when it wakes.
    toru.lock()
    close_the_table(party)
    expect(gm.page.get_by_test_id("untold")).to_contain_text("鴉羽")
    check(gm.page)
    toru.unlock()
    expect(gm.page.get_by_test_id("untold")).to_have_count(0)
    expect_all_gone_home(party, broker)
    for phone, before in zip(party.players, found, strict=True):
        assert phone.find_stored(MARKER.pattern) <= before


def test_a_seat_that_is_taken_back_leaves_nothing_in_the_browser(party):
    gm, phone = party.gm, party.players[0]
    marked = planted(sample(), UNMARKED)
    with party.broker("amqtt"):
        gm.open("#/seats", storage=Tapper(questing(with_a_secret_picture(party, marked))).storage)
        phone.open(party.invite(0).removeprefix(gm.host.url)).get_by_test_id("join").tap()
        phone.expect_live()
        go(phone, "#/session")
        expect(phone.page.locator("main img")).to_have_js_property("naturalWidth", 64)
        phone.wait_until(lambda: PICTURE_CANARY in phone.find_stored(MARKER.pattern))
        tap(gm, "の招待を取り消す")
        gm.page.get_by_test_id("take-back").tap()
        expect(phone.page.get_by_test_id("seat-banner")).to_contain_text("内容は消しました")
        phone.wait_until(lambda: not phone.find_stored(MARKER.pattern))
        check(phone.page)


def test_a_first_visit_over_plain_http_joins_and_rolls(party, new_phone):
    """As `serve --share` is reached on a home network, where a page has no worker, cache or WebCrypto."""
    visitor = new_phone(party.site, arguments=["--host-resolver-rules=MAP table.test 127.0.0.1"])
    visitor.host.rename("table.test")
    with party.broker("amqtt"):
        party.gm.open("#/seats", storage=Tapper.sample("coc6").storage)
        page = visitor.open(party.invite(0).removeprefix(party.gm.host.url))
        assert not page.evaluate("isSecureContext")
        page.get_by_test_id("join").tap()
        expect(page.locator("html[data-live]")).to_have_count(1)
        go(visitor, "#/characters/pc1")
        tap(visitor, "アイデア")
        expect(party.gm.page.get_by_test_id("heard")).to_contain_text("真壁")
        expect(visitor.reload().locator("html[data-live]")).to_have_count(1)
        tap(visitor, "メニュー")
        tap(visitor, "席を離れる")
        visitor.page.get_by_test_id("leave").tap()
        with visitor.page.expect_download() as download:
            visitor.page.get_by_test_id("save-character").tap()
        assert "真壁" in download.value.path().read_text("utf-8")
        check(visitor.page)
        visitor.close_tabs()
