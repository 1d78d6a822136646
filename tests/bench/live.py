"""Live seats on loopback, and a hundred tables at one Mosquitto."""

import gzip
import json
import statistics
import subprocess
import zlib
from collections import defaultdict
from pathlib import Path

import psutil

from bench.kit import Figure, tap_once
from bench.scale import table_of
from browser.gathering import Gathering
from support.brokers import Broker
from support.party import Party
from support.rooms import four_seats, send_picture
from takumori.engine.rolling import RollLine
from takumori.live.invitations import Invitation
from takumori.live.messages import Hello, pack
from takumori_site import __version__
from takumori_site.builder import own_packages, stage_of
from takumori_site.tools import bundle, node_modules

SEATS = 6
SEAL = 40
"""Bytes of nonce and tag."""
CROWD = {"tables": 100, "seats": SEATS, "seconds": 12}

# From `begin` to the task after the first painted frame in which the result has these words.
_UNTIL_SHOWN = """([words, begin]) => { window.shown = new Promise((resolve) => {
    let start;
    addEventListener(begin, ({ timeStamp }) => (start = timeStamp), { once: true, capture: true });
    const observer = new MutationObserver(() => {
        if (!document.querySelector("[data-testid=result]")?.textContent.includes(words)) return;
        observer.disconnect();
        requestAnimationFrame(() => {
            const channel = new MessageChannel();
            channel.port1.onmessage = () => resolve(performance.now() - start);
            channel.port2.postMessage(null);
        });
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
    setTimeout(resolve, 20_000, Infinity);
}) }"""


def traffic():
    """The sizes of sealed messages, by kind, as six seats and the GM play at a table of 10,000 entries."""
    party, sizes = Party(None), defaultdict(list)
    party.gm.platform.storage.values.update(table_of(12, 10_000))
    device = party.gm.reload().device
    assert device.tables.table.log.last_number >= 10_000
    phones = [party.seat(pc.id, "#/roll") for pc in party.gm.state.pcs[:SEATS]]
    party.network.sent.clear()
    for turn, phone in enumerate(phones):
        phone.enter("command", "2D6+3>=9 回避")
        party.wait()
        pc = party.gm.state.pcs[turn]
        device.orders.do(RollLine(f":{pc.resources()[0].names[0]}-1", pc.id))
        party.wait(1)
    for _, _, data in party.network.sent:
        sizes[json.loads(zlib.decompress(data))[1]["kind"]].append(len(data) + SEAL)
    return sizes


def pictures():
    """In simulated time, so the figures are the same on any machine."""
    for kbit, latency in ((300, 30), (300, 120), (500, 30), (20_000, 30)):
        crossing = send_picture(four_seats(1000 * kbit, latency))
        line = f"at {kbit} kbit/s and {latency} ms"
        yield Figure(f"A 500 KB picture to four seats, {line}", crossing.seconds, "s")
        yield Figure(f"Bytes that the GM sends for all four, {line}", crossing.uplink, "×", 1.2)
        yield Figure(f"Bytes that one seat is sent, {line}", crossing.downlink, "×", 1.2)
        yield Figure(f"The longest that an order waits, {line}", crossing.longest_wait, "s", 1)


def download(site):
    """Megabytes of what only live play uses: socket.js, and the Python of both `live` folders."""
    sources = [d for files in own_packages().values() for path, d in files.items() if "/live/" in path]
    return sum(len(gzip.compress(data, 6)) for data in [(site / "socket.js").read_bytes(), *sources]) / 1e6


def roll(page, words=""):
    page.get_by_test_id("command").fill(f"2D6 {words}")
    return tap_once(page, "[data-testid=roll]")


def seat_taps(phone, count=11):
    for number in range(count):
        phone.page.evaluate(_UNTIL_SHOWN, [words := f"第{number}投", "pointerup"])
        roll(phone.page, words)
        yield phone.page.evaluate("shown")
        phone.page.wait_for_timeout(300)


def wakings(gm, phone, count=3):
    for number in range(count):
        phone.lock()
        roll(gm.page, words := f"留守{number}回")
        gm.page.wait_for_timeout(500)
        phone.page.evaluate(_UNTIL_SHOWN, [words, "visibilitychange"])
        phone.unlock()
        yield phone.page.evaluate("shown")


def own_taps(gm, count=7):
    for _ in range(count):
        yield roll(gm.page)
        gm.page.wait_for_timeout(300)


# The seats stand in for six phones, whose drawing would take this machine's cores from the GM. They say hello and listen.
_SEATS = """async ([url, hello, seats]) => {
    const { open } = await import(new URL("socket.js", document.baseURI).href);
    window.heard = 0;
    // As in `live/stamps.py`. A stamp made beforehand would be too old by the time it is sent.
    const stamp = () => {
        const bytes = crypto.getRandomValues(new Uint8Array(14));
        new DataView(bytes.buffer).setBigInt64(0, BigInt(Date.now()));
        return bytes;
    };
    for (const { key, toSeat, toTable } of seats) {
        const listener = { key: Uint8Array.from(key), limit: Infinity };
        const greet = () => socket.publish(toTable, listener.key, Uint8Array.from([...hello, ...stamp()]));
        const socket = open(url, new Map([[toSeat, listener]]), { onMessage: () => heard++, onConnected: (is) => is && greet() });
        setInterval(greet, 4000);
    }
}"""


def gm_taps(party, storage):
    """With six seats and with none, in turns."""
    gm, (other,) = party.gm, party.players
    gm.open("#/seats", storage=storage)
    page, release = other.open(storage=storage), tuple(map(int, __version__.split(".")))  # noqa: RUF048
    invitations = [Invitation.find(party.invite(nth)) for nth in range(SEATS)]
    gm.page.evaluate("location.hash = '#/roll'")
    gm.expect_live()
    seats = [{"key": list(i.key), "toSeat": i.to_seat, "toTable": i.to_table} for i in invitations]
    page.evaluate(_SEATS, [party.relay, list(pack(release, Hello("bench", 1))), seats])
    gm.page.get_by_test_id("live").filter(has_text=f"{SEATS}/{SEATS}").wait_for()
    seated, alone = [], []
    for _ in range(3):
        seated += own_taps(gm)
        alone += own_taps(other)
    assert page.evaluate("heard") >= SEATS * len(seated)
    return statistics.median(seated), statistics.median(alone)


def in_browsers(bench, folder):
    storage = table_of(12, 1_000)
    with Gathering.of(bench.playwright, folder, players=1) as party:
        gm, (player,) = party.gm, party.players
        with party.broker("mosquitto"):
            seated, alone = gm_taps(party, storage)
            yield Figure("The GM's tap with six live seats", seated, "ms")
            yield Figure("The GM's tap with none", alone, "ms")
            yield Figure("The GM's tap with six live seats, against none", seated / alone, "×", 1.25)
        for kind in ("amqtt", "mosquitto"):
            party.clear()
            with party.broker(kind):
                gm.open("#/seats", storage=storage)
                party.seat_everyone()
                for phone in party.phones:
                    phone.page.evaluate("location.hash = '#/roll'")
                tap = statistics.median(seat_taps(player))
                yield Figure(f"A seat's tap to its painted result, {kind}", tap, "ms", 150)
                waking = statistics.median(wakings(gm, player)) / 1000
                yield Figure(f"Waking with a dead socket to an up-to-date screen, {kind}", waking, "s", 2)


def crowd(folder, sizes):
    script = folder / "crowd.cjs"
    for_node = f"--alias:mqtt={node_modules() / 'mqtt/build/index.js'}"
    script.write_bytes(bundle(Path(__file__).with_name("crowd.mjs"), "--platform=node", for_node))
    usual = {kind: int(statistics.median(each)) - SEAL for kind, each in sizes.items()}
    with Broker("mosquitto", folder) as broker:
        process, plan = (
            psutil.Process(broker.process.pid),
            json.dumps(CROWD | {"url": broker.url, "sizes": usual}),
        )
        ran = json.loads(subprocess.run(["node", script, plan], check=True, stdout=subprocess.PIPE).stdout)
        busy, memory = sum(process.cpu_times()[:2]), process.memory_info().rss
    trips, seconds = statistics.quantiles(ran["trips"], n=100), CROWD["seconds"]
    yield Figure("100 tables of six: messages a second", ran["sent"] / seconds, "")
    yield Figure("Sent by the broker", (ran["bytes"] + SEAL * ran["sent"]) / seconds / 1000, "KB/s")
    yield Figure(
        "Messages lost, and connections dropped", ran["sent"] - ran["received"] + ran["drops"], "", 0
    )
    yield Figure("An order to its change at each seat", trips[49], "ms")
    yield Figure("The same, 99th percentile", trips[98], "ms")
    yield Figure("The broker's share of one core, with the connecting", 100 * busy / seconds, "%")
    yield Figure("The broker's memory", memory / 1e6, "MB")


def measure(bench):
    folder, sizes = bench.folder(), traffic()
    yield Figure(
        "Bytes to a seat for an action, at 10,000 entries: the most", max(sizes["change"]) / 1000, "KB", 4
    )
    yield from pictures()
    yield from in_browsers(bench, folder)
    yield Figure("Download that only live play uses, gzipped", download(folder / "site"), "MB", 0.2)
    assert stage_of("socket.js") == "later", "a start must not wait for the MQTT client"
    yield from crowd(folder, sizes)
