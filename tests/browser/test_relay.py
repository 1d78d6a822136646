"""The page's connection to a broker that refuses, ignores or drops it."""

import threading
from contextlib import suppress
from functools import partial

import pytest
from playwright.sync_api import expect
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from support.tapper import Tapper
from takumori_site.builder import RelayAddress, build

CONNECT, SUBSCRIBE, PING = 1, 8, 12

# The waits of socket.js pass only when a test says so.
HOLD_WAITS = """() => {
    const held = new Map(), [start, clear] = [setTimeout, clearTimeout];
    window.setTimeout = (task, wait, ...values) => {
        const caller = new Error().stack.split("\\n")[2] ?? "";
        if (!(wait >= 100 && caller.includes("socket.js"))) return start(task, wait, ...values);
        const id = start(() => {});
        held.set(id, { task, wait });
        return id;
    };
    window.clearTimeout = (id) => (held.delete(id), clear(id));
    window.waits = () => [...held.values()].map(({ wait }) => wait);
    window.elapse = () => [...held].forEach(([id, { task }]) => held.delete(id) && task());
}"""


def packets(connection):
    """The type and body of each MQTT packet, which may come in any number of frames."""
    stream = (byte for frame in connection for byte in frame)
    for first in stream:
        size = 0
        for place, byte in enumerate(stream):
            size |= (byte & 127) << 7 * place
            if byte < 128:
                break
        yield first >> 4, bytes(byte for _, byte in zip(range(size), stream, strict=False))


class MoodyBroker:
    """It passes no message on. `mood` is what it does wrong, if anything."""

    def __init__(self):
        self.mood, self.connections, self.subscriptions = "", [], 0

    def answer(self, connection):
        with suppress(ConnectionClosed):
            for kind, body in packets(connection):
                if kind == CONNECT:
                    connection.send(bytes([0x20, 2, 0, 3 if self.mood == "refuses to connect" else 0]))
                    self.connections.append(connection)
                elif kind == SUBSCRIBE:
                    self._subscribe(connection, body)
                elif kind == PING:
                    connection.send(b"\xd0\x00")

    def _subscribe(self, connection, body):
        codes, topics = b"", body[2:]
        while topics:
            codes += b"\x80" if self.mood == "refuses to subscribe" else b"\x00"
            topics = topics[int.from_bytes(topics[:2]) + 3 :]
        if self.mood != "ignores subscriptions":
            connection.send(bytes([0x90, 2 + len(codes)]) + body[:2] + codes)
        self.subscriptions += 1


@pytest.fixture(scope="module")
def installed(install, tmp_path_factory):
    broker, site = MoodyBroker(), tmp_path_factory.mktemp("relayed")
    with serve(broker.answer, "127.0.0.1", 0, subprotocols=["mqtt"]) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        build(site, relay=RelayAddress(f"ws://127.0.0.1:{server.socket.getsockname()[1]}/mqtt"))
        with install(site) as phone:
            yield phone, broker


@pytest.fixture
def broker(installed):
    return installed[1]


@pytest.fixture
def gm(installed, broker):
    phone = installed[0]
    phone.open("#/seats", storage=Tapper.sample("coc6").storage).evaluate(HOLD_WAITS)
    broker.__init__()
    yield phone
    phone.close_tabs()
    assert phone.problems == []


def invite(gm, nth=0):
    gm.page.get_by_test_id("invite").nth(nth).tap()
    gm.page.keyboard.press("Escape")


def expect_live(gm, live=True):
    expect(gm.page.locator("html[data-live]")).to_have_count(int(live))


def pause(gm):
    """How long the page means to wait before its next try. Its deadlines are whole numbers, and this is not."""
    find = partial(gm.page.evaluate, "waits().find((wait) => wait % 1)")
    gm.wait_until(find)
    return find()


def elapse(gm):
    gm.page.evaluate("elapse()")


@pytest.mark.parametrize("mood", ["refuses to connect", "refuses to subscribe", "ignores subscriptions"])
@pytest.mark.parametrize("seats_before", [0, 1])
def test_a_page_that_cannot_hear_is_not_live_and_tries_again(gm, broker, mood, seats_before):
    if seats_before:
        invite(gm)
        expect_live(gm)
    broker.mood = mood
    if seats_before and mood == "refuses to connect":
        broker.connections[-1].close()
        pause(gm)
        elapse(gm)
    invite(gm, seats_before)
    if mood == "ignores subscriptions":
        gm.wait_until(lambda: broker.subscriptions > seats_before)
        elapse(gm)
    pause(gm)
    expect_live(gm, False)
    broker.mood = ""
    elapse(gm)
    expect_live(gm)
    assert gm.page.evaluate("waits()") == []


def test_tries_grow_rarer_up_to_a_limit_and_never_in_step(gm, broker):
    broker.mood = "refuses to connect"
    invite(gm)
    pauses = []
    for longest in (500, 1000, 2000, 4000, 8000, 8000, 8000):
        pauses.append(pause(gm))
        assert longest / 2 <= pauses[-1] <= longest
        elapse(gm)
    assert len(set(pauses)) == len(pauses)


def test_only_a_connection_that_lasted_earns_a_quick_try(gm, broker):
    invite(gm)
    for lasted, longest in ((0, 500), (0, 1000), (0, 2000), (3_600_000, 500)):
        expect_live(gm)
        gm.page.evaluate("(ms) => { const now = Date.now; Date.now = () => now() + ms }", lasted)
        broker.connections[-1].close()
        assert longest / 2 <= pause(gm) <= longest
        elapse(gm)


@pytest.mark.parametrize(
    "event", ["dispatchEvent(new Event('online'))", "document.dispatchEvent(new Event('visibilitychange'))"]
)
def test_waking_or_finding_a_network_ends_the_wait(gm, broker, event):
    broker.mood = "refuses to subscribe"
    invite(gm)
    pause(gm)
    broker.mood = ""
    gm.page.evaluate(event)
    expect_live(gm)
    assert gm.page.evaluate("waits()") == []
