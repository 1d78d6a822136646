"""A year of weekly play, a log of 10,000 entries and a long history: how long each takes, and holds the page still."""

import statistics

from bench.kit import Figure, tap_once, tap_time
from bench.start import time_start
from support.backups import write_backup
from support.campaigns import table_with_past, year_table
from support.logs import GAMES, long_table
from support.tapper import Tapper
from takumori.saves.storage import CAPACITY

# From the tap or the choice of a file, until a frame after the one that has what is awaited and no bar.
_WATCH = """([event, awaited]) => { window.watched = new Promise((resolve) => addEventListener(event, ({ timeStamp }) => {
    let [last, longest, seen] = [timeStamp, 0, false];
    const frame = () => {
        const now = performance.now();
        [last, longest] = [now, Math.max(longest, now - last)];
        if (seen) return resolve([now - timeStamp, longest]);
        seen = document.querySelector(awaited) && !document.querySelector("[data-testid=progress]");
        requestAnimationFrame(frame);
    };
    requestAnimationFrame(frame);
}, { once: true, capture: true })) }"""
_NOTICE = "[data-testid=notice]:not(.fault)"
RUNS = 3


def _watched(page, act, awaited, event="pointerup"):
    page.evaluate(_WATCH, [event, awaited])
    act()
    return page.evaluate("watched")


def _figures(name, run):
    """Each run starts the app afresh."""
    whole, still = zip(*(run() for _ in range(RUNS)), strict=True)
    yield Figure(name, statistics.median(whole), "ms")
    yield Figure("  the longest that the page is still", statistics.median(still), "ms", 250)


def storage_of(*tables):
    """Open on the last."""
    tapper = Tapper()
    for table in tables:
        tapper.device.tables.adopt(table)
    assert not tapper.device.tables.unsaved
    return tapper.storage


def _first_readings(phone, storage):
    def counting():
        page = phone.open("#/log", storage=storage)
        return _watched(page, page.get_by_text("ダイスの統計", exact=True).tap, "main .card")

    def searching():
        page = phone.open("#/log", storage=storage)
        page.locator("#log-search").fill("どこにもない言葉")
        return _watched(page, lambda: page.keyboard.press("Enter"), "main .empty", "keydown")

    def writing():
        page = phone.open("#/log", storage=storage)
        page.get_by_role("button", name="書き出す", exact=True).tap()
        return _watched(page, page.get_by_role("button", name="テキストで書き出す").tap, _NOTICE)

    yield from _figures("The first statistics of 10,000 entries", counting)
    yield from _figures("The first search of them, with no match", searching)
    yield from _figures("Saving them as text", writing)


def _log(phone, storage):
    page = phone.open("#/log", storage=storage)
    counts, entries = (
        page.get_by_test_id("door").get_by_text(name, exact=True) for name in ("ダイスの統計", "ログ")
    )
    _watched(page, counts.tap, "main .card")
    entries.tap()
    page.locator("#log-search").fill("どこにもない言葉")
    page.keyboard.press("Enter")
    samples = {"Statistics": [], "A search with no match": []}
    for _ in range(5):
        for times, tab in zip(samples.values(), (counts, entries), strict=True):
            page.evaluate("location.hash = '#/roll'")
            page.get_by_test_id("command").fill("2D6")
            page.get_by_test_id("roll").tap()
            page.evaluate("location.hash = '#/campaign'")
            times.append(tap_once(page, tab))
    for name, times in samples.items():
        yield Figure(f"{name}, after a new roll", statistics.median(times), "ms", 100)


def _year(phone, folder):
    year = year_table("coc6")
    stores = (
        storage_of(long_table("coc6", 1)),
        storage_of(*(long_table(game, 1_000) for game in GAMES), year),
    )
    used = sum(map(len, stores[1].values()))
    yield Figure("Storage of a year and four tables, against WebKit's limit", 100 * used / CAPACITY, "%", 100)
    starts = [], []
    for _ in range(3):
        for storage, times in zip(stores, starts, strict=True):
            phone.set_storage(storage)
            times.append(time_start(phone)[0])
    new, old = map(statistics.median, starts)
    yield Figure("First roll, a year's table against a new one", old / new, "×", 1.5)

    taps = [], []
    for _ in range(2):
        for storage, times in zip(stores, taps, strict=True):
            page = phone.open("#/roll", storage=storage)
            page.get_by_test_id("command").fill("2D6")
            times.append(tap_time(page, "[data-testid=roll]"))
    new, old = map(min, taps)
    yield Figure("A roll at a year's table", old, "ms")
    yield Figure("A roll, a year's table against a new one", old / new, "×", 1.5)
    page.evaluate("location.hash = '#/campaign'")
    yield Figure("Opening a past scenario", tap_once(page, "a[href='#/campaign/52']"), "ms")
    yield from _backups(phone, write_backup([year]), stores[1], folder)


def _backups(phone, data, crowded, folder):
    year, everything = folder / "year.json", folder / "all.json"
    year.write_bytes(data)  # Playwright would decode a buffer on the page's own thread.

    def importing(file):
        page = phone.open("#/tables", storage={})
        return _watched(
            page, lambda: page.get_by_test_id("import-backup").set_input_files(file), _NOTICE, "change"
        )

    def exporting(storage):
        page = phone.open("#/tables", storage=storage)
        with page.expect_download(timeout=120_000) as download:
            times = _watched(page, page.get_by_test_id("export-backup").tap, _NOTICE)
        download.value.save_as(everything)
        return times

    yield Figure("A year's backup", len(data) / 1e6, "MB")
    yield from _figures("Importing it", lambda: importing(year))
    imported = phone.storage()
    yield from _figures("Exporting it", lambda: exporting(imported))
    yield from _figures("Exporting it with a table of each game", lambda: exporting(crowded))
    yield from _figures("Importing all those", lambda: importing(everything))


def _history(phone, scenarios, storage):
    link, again = "a[href='#/campaign/of/pc1']", []

    def opening():
        page = phone.open("#/characters/pc1", storage=storage)
        first = _watched(page, page.locator(link).first.tap, "[data-testid=history]")
        page.evaluate("location.hash = '#/characters/pc1'")
        again.append(tap_once(page, link))
        return first

    yield from _figures(f"A PC's history of {scenarios} scenarios, the first time", opening)
    yield Figure("  and again", statistics.median(again), "ms")


def measure(bench):
    storage = storage_of(long_table("sengensho", 10_000))
    yield from _first_readings(bench.phone, storage)
    yield from _log(bench.phone, storage)
    yield from _year(bench.phone, bench.folder())
    for scenarios in (127, 256):
        yield from _history(bench.phone, scenarios, storage_of(table_with_past(scenarios)))
