"""A GM's browser and players' browsers around one broker, for tests and benchmarks."""

import json
import re
import shutil
from contextlib import ExitStack, closing, contextmanager

from playwright.sync_api import expect

from browser.hosting import Host
from browser.phone import Phone
from support.brokers import Broker
from takumori.saves.storage import VISIT_KEY
from takumori_site.builder import RelayAddress, build
from takumori_site.sharing import free_port
from takumori_ui.device.device import Device
from takumori_ui.memory import MemoryPlatform

# `lock()` leaves the page with sockets that look open and carry nothing, as a phone in a pocket may.
_LOCKABLE = """{
    const sockets = [];
    const hide = (value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    };
    window.WebSocket = class extends WebSocket {
        constructor(...given) {
            super(...given);
            sockets.push(this);
            this.dead = document.hidden;
            this.addEventListener("message", (event) => this.dead && event.stopImmediatePropagation());
        }
        send(data) {
            if (!this.dead) super.send(data);
        }
    };
    window.lock = () => {
        for (const socket of sockets) socket.dead = true;
        hide(true);
    };
    window.unlock = () => hide(false);
    window.openSockets = () => sockets.filter((socket) => socket.readyState <= WebSocket.OPEN).length;
}"""
_DROP_PICTURES = """new Promise((done) => (indexedDB.deleteDatabase("takumori").onsuccess = () => done()))"""
_ALL_STORED = """async (pattern) => {
    const found = new Set();
    const search = (value) => {
        const binary = value instanceof ArrayBuffer || ArrayBuffer.isView(value);
        if (binary) value = new TextDecoder().decode(value);
        if (value && typeof value === "object") Object.entries(value).flat().forEach(search);
        else for (const [match] of String(value).matchAll(new RegExp(pattern, "g"))) found.add(match);
    };
    const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    search([{ ...localStorage }, { ...sessionStorage }, document.cookie, document.documentElement.outerHTML]);
    for (const { name } of await indexedDB.databases()) {
        const database = await result(indexedDB.open(name));
        for (const store of database.objectStoreNames) {
            search(await result(database.transaction(store).objectStore(store).getAll()));
        }
        database.close();
    }
    for (const name of await caches.keys()) {
        const cache = await caches.open(name);
        for (const request of await cache.keys()) search([request.url, await (await cache.match(request)).arrayBuffer()]);
    }
    return [...found];
}"""


class LivePhone(Phone):
    """`sockets` has every WebSocket that it has opened."""

    def _launch(self):
        super()._launch()
        self.sockets = []
        self.context.add_init_script(_LOCKABLE)
        self.context.on("page", lambda page: page.on("websocket", lambda each: self.sockets.append(each)))

    def _note_message(self, message):
        if not message.text.startswith("WebSocket connection to"):  # Brokers get killed.
            super()._note_message(message)

    def kill(self):
        """Close the page with no goodbye. `open` it again afterwards."""
        self.page.close()

    def lock(self):
        self.page.evaluate("lock()")

    def unlock(self):
        self.page.evaluate("unlock()")

    def expect_live(self, live=True):
        expect(self.page.locator("html[data-live]")).to_have_count(int(live))

    def table(self):
        """The open one of its own, as it is stored."""
        platform = MemoryPlatform()
        platform.storage.values.update(self.storage())
        return Device(platform).tables.table

    def scene(self):
        """What it has stored of the table at which it sits."""
        return json.loads(self.storage().get(VISIT_KEY, "{}")).get("scene") or {}

    def find_stored(self, pattern):
        """Every match in its storage, databases, caches and page, and in its own table, whose log is compressed."""
        table = self.table()
        unpacked = repr((table.state, list(table.log.newest_first())))
        return {*self.page.evaluate(_ALL_STORED, pattern), *re.findall(pattern, unpacked)}


class Gathering:
    """Each phone is a browser of its own, with the app installed from a site whose relay is `relay`."""

    def __init__(self, folder, port, phones):
        self._folder, self._port = folder, port
        self.site = folder / "site"
        self.relay = f"ws://127.0.0.1:{port}/mqtt"
        self.phones = phones
        self.gm, *self.players = phones

    @classmethod
    @contextmanager
    def of(cls, playwright, folder, players, **options):
        port, site = free_port("127.0.0.1"), folder / "site"
        build(site, relay=RelayAddress(f"ws://127.0.0.1:{port}/mqtt"))
        with closing(Host(site)) as host, ExitStack() as stack:
            # Copying a profile is much quicker than installing the app again.
            with closing(Phone(playwright, host, folder / "installed", **options)) as first:
                first.open()
                first.settle()
            profiles = [
                shutil.copytree(first.profile, folder / f"phone{n}", symlinks=True)
                for n in range(players + 1)
            ]
            phones = [
                stack.enter_context(closing(LivePhone(playwright, host, p, **options))) for p in profiles
            ]
            yield cls(folder, port, phones)

    def broker(self, kind):
        return Broker(kind, self._folder, self._port)

    def clear(self):
        for phone in self.phones:
            phone.set_storage({})
            phone.context.pages[0].evaluate(_DROP_PICTURES)
            phone.sockets.clear()
            phone.problems.clear()

    def invite(self, nth):
        """The link to the nth seat. The GM must be on `#/seats`."""
        page = self.gm.page
        page.get_by_test_id("invite").nth(nth).tap()
        link = page.get_by_test_id("invite-link").inner_text()
        page.keyboard.press("Escape")
        expect(page.get_by_role("dialog")).to_have_count(0)
        return link

    def seat_everyone(self):
        """Each player takes the next PC's seat. Nothing may connect before its user has asked for it."""
        assert self.gm.sockets == []
        for nth, phone in enumerate(self.players):
            phone.open(self.invite(nth).removeprefix(phone.host.url), wait=False)
        for phone in self.players:
            join = phone.ready().get_by_test_id("join")
            expect(join).to_be_visible()
            assert phone.sockets == []
            join.tap()
        for phone in self.phones:
            phone.expect_live()
