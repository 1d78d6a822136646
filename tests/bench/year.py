"""A year of weekly play, and the log's statistics and search at 10,000 entries."""

import statistics
import time

from bench.kit import Figure, tap_once, tap_time
from bench.start import time_start
from support.backups import write_backup
from support.campaigns import year_table
from support.logs import GAMES, long_table
from support.tapper import Tapper
from takumori.saves.storage import CAPACITY


def storage_of(*tables):
    """Open on the last."""
    tapper = Tapper()
    for table in tables:
        tapper.device.tables.adopt(table)
    assert not tapper.device.tables.unsaved
    return tapper.storage


def _log(phone):
    page = phone.open("#/log", storage=storage_of(long_table("sengensho", 10_000)))
    counts, entries = (
        page.get_by_test_id("door").get_by_text(name, exact=True) for name in ("ダイスの統計", "ログ")
    )
    yield Figure("Statistics of 10,000 entries, the first tap", tap_once(page, counts), "ms")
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


def _year(phone):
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
    page.evaluate("location.hash = '#/characters/pc1'")
    yield Figure("A PC's history, which reads all 52", tap_once(page, "a[href='#/campaign/of/pc1']"), "ms")

    page, data = phone.open("#/tables", storage={}), write_backup([year])
    page.set_default_timeout(300_000)
    yield Figure("A year's backup", len(data) / 1e6, "MB")
    start = time.perf_counter()
    page.get_by_test_id("import-backup").set_input_files(
        {"name": "year.json", "mimeType": "application/json", "buffer": data}
    )
    page.get_by_text("1卓を読み込みました").first.wait_for(state="attached")
    yield Figure("Importing it", time.perf_counter() - start, "s")
    start = time.perf_counter()
    with page.expect_download():
        page.get_by_test_id("export-backup").tap()
    yield Figure("Exporting it", time.perf_counter() - start, "s")


def measure(bench):
    yield from _log(bench.phone)
    yield from _year(bench.phone)
