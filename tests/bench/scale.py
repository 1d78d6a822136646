"""Ten times a usual table, and a very long evening."""

import statistics
from itertools import cycle

from bench.kit import Figure, tap_once
from bench.start import time_start
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.game import load_game
from takumori.engine.roster import AddCharacter
from takumori.saves.storage import CAPACITY

# Rolls through the page's own handlers, yielding now and then as a person would.
ROLL_ON = """async (count) => {
    const find = (id) => document.querySelector(`[data-testid=${id}]`);
    for (let done = 1; done <= count; done++) {
        find("command").value = `${done % 9 + 1}D6+${done}`;
        find("command").dispatchEvent(new Event("input", { bubbles: true }));
        find("roll").click();
        if (done % 20 === 0) await new Promise(requestAnimationFrame);
    }
}"""


def table_of(characters, entries):
    """The storage of a table with so many characters and log entries, open on the roller."""
    sample = load_game("howling").sample("ja")[1]
    tapper = Tapper(replace(sample, characters=sample.characters[:characters]))
    device = tapper.device
    for model in cycle(sample.characters):
        if len(tapper.state.characters) >= characters:
            break
        device.orders.do(AddCharacter(model))
    tapper.draw()
    for count in range(1, 11):
        tapper.fill("command", f"{count}D6>=20 判定").tap("roll")
    rolls, log = cycle(device.tables.table.log.recent[-10:]), device.tables.table.log
    while log.last_number < entries:
        log = log.add(device.tables.now, next(rolls).events)
    device.tables.keep(replace(device.tables.table, log=log, past=()))
    # A table in play has a full history of undo.
    for _ in range(40):
        tapper.fill("command", "2D6").tap("roll")
    assert not device.tables.unsaved
    return tapper.storage


def memory(page):
    """Megabytes of JavaScript's heap and of Python's, and the number of DOM nodes."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("HeapProfiler.collectGarbage")
    python = page.evaluate("takumoriInterpreter.then((pyodide) => pyodide._module.HEAP8.length)")
    return (devtools.send("Runtime.getHeapUsage")["usedSize"] + python) / 1e6, devtools.send(
        "Memory.getDOMCounters"
    )["nodes"]


def measure(bench):
    tables = table_of(6, 1_000), table_of(60, 10_000)
    yield Figure(
        "Storage of the 10× table, against WebKit's limit",
        100 * sum(map(len, tables[1].values())) / CAPACITY,
        "%",
        100,
    )
    phone = bench.phone
    starts, taps = ([], []), ([], [])
    for _ in range(3):
        for storage, start, tap in zip(tables, starts, taps, strict=True):
            phone.set_storage(storage)
            start.append(time_start(phone)[0])
            page = phone.open()
            for _ in range(7):
                page.get_by_test_id("command").fill("2D6")
                tap.append(tap_once(page, "[data-testid=roll]"))
    for name, samples in (("First roll", starts), ("Tap to painted roll", taps)):
        usual, large = map(statistics.median, samples)
        yield Figure(f"{name}, 6 characters and 1,000 entries", usual, "ms")
        yield Figure(f"{name}, 60 characters and 10,000 entries", large, "ms")
        yield Figure(f"{name}, 10× table against the usual", large / usual, "×", 1.5)

    page = phone.open(storage=tables[0])
    page.evaluate(ROLL_ON, 500)
    early = memory(page)
    page.evaluate(ROLL_ON, 1500)
    late = memory(page)
    yield Figure("Memory after 500 actions", early[0], "MB")
    yield Figure("Memory after 2,000 actions", late[0], "MB")
    yield Figure("Memory, 2,000 actions against 500", late[0] / early[0], "×", 1.25)
    yield Figure("DOM nodes, 2,000 actions against 500", late[1] / early[1], "×", 1.25)
