"""What a 300,000-character scenario adds to a roll, to a restart and to the storage."""

from contextlib import ExitStack
from statistics import median

from bench.kit import Figure, tap_once
from bench.scenario_text import rooms
from bench.start import time_start
from browser.phone import Phone
from support.documents import long_scenario
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.scenario.document import source_of
from takumori.scenario.loading import PutScenario, scenario_of
from takumori.scenario_text.sections import chapters_of

LENGTH = 300_000


def on_the_roller(file=None):
    """With a full history of undo, as a table in play has."""
    tapper = Tapper.sample("coc6", "#/roll")
    if file:
        tapper.device.orders.do(PutScenario.of(file))
    for _ in range(40):
        tapper.draw().fill("command", "2D6").tap("roll")
    assert not tapper.device.tables.unsaved
    return tapper


def cost_of_two_changes(tapper):
    """Characters that the storage gains by a revision near each end of the document."""
    file, storage = scenario_of(tapper.state), tapper.platform.storage
    text, before = source_of(file.book.chapters), storage.used()
    chapters = chapters_of(f"{text[:100]}冒頭の追記。{text[100:-100]}末尾の追記。{text[-100:]}")
    book = replace(file.book, chapters=chapters)
    tapper.device.orders.do(PutScenario.of(replace(file, book=book), revised=True))
    assert "末尾の追記" in source_of(tapper.reload().state.book.chapters)
    return storage.used() - before


def measure(bench):
    file = long_scenario("coc6", LENGTH, 150)
    many = replace(file, book=replace(file.book, chapters=chapters_of(rooms(LENGTH, 1_500))))
    new, long = on_the_roller(), on_the_roller(file)
    tables = new.storage, long.storage, on_the_roller(many).storage
    size = long.platform.storage.used() - new.platform.storage.used()
    yield Figure("Storage that 300,000 characters and their copies take", size, "chars")
    yield Figure("Storage that two small changes far apart take", cost_of_two_changes(long), "chars", 1_000)

    starts, taps = ([], [], []), ([], [], [])
    for _ in range(3):
        for storage, times in zip(tables, starts, strict=True):
            bench.phone.set_storage(storage)
            times.append(time_start(bench.phone)[0])
    with ExitStack() as phones:
        pages = [
            phones.enter_context(Phone.with_host(bench.playwright, bench.site)).open(
                "#/roll", storage=storage
            )
            for storage in tables
        ]
        for _ in range(41):
            for page, times in zip(pages, taps, strict=True):
                page.get_by_test_id("command").fill("2D6")
                times.append(tap_once(page, "[data-testid=roll]"))
    for name, samples, target in (("A roll", taps, 1.2), ("First roll", starts, None)):
        plain, *others = map(median, samples)
        yield Figure(f"{name} at a new table", plain, "ms")
        for headings, time in zip(("150", "1,500"), others, strict=True):
            yield Figure(f"{name} with 300,000 characters, {headings} headings", time / plain, "×", target)
