"""How long a scenario's text takes to read in the browser, from the tap on Preview to the painted result."""

import re
from pathlib import Path
from statistics import median

from bench.kit import Figure, tap_once
from support.tapper import Tapper

SAMPLE = Path(__file__).parents[1] / "scenario_text/texts/coc6.txt"
PASTE = """(field, text) => {
  field.value = text;
  for (const type of ["input", "change"]) field.dispatchEvent(new Event(type, { bubbles: true }));
}"""
"""Playwright's `fill` enters a text as typing, which takes Chromium too long at this size."""


def scenario(length, title):
    """The sample over and over, under other names: dense with labels, and so far slower to read than prose."""
    body, text = SAMPLE.read_text("utf-8").partition("\n")[2], f"{title}\n"
    for number in range(length // len(body) + 1):
        text += re.sub(r"(?m)(^■[^（\n]+|(?<=トリガー：「)[^」]+)", rf"\g<1>その{number}", body)
    return text[:length]


def preview_time(page, text):
    page.get_by_test_id("import-text").evaluate(PASTE, text)
    time = tap_once(page, "[data-testid=import-preview]")
    page.get_by_test_id("import-confirm").wait_for()
    page.get_by_role("button", name="やめる").tap()
    return time


def measure(bench):
    first, times = [], {50_000: [], 150_000: []}
    for _ in range(3):
        page = bench.phone.open("#/import", storage=Tapper.sample("coc6").storage)
        first.append(preview_time(page, scenario(50_000, "最初")))
        for length, taken in times.items():
            taken.append(preview_time(page, scenario(length, "次")))
        page.close()
    short, long = map(median, times.values())
    yield Figure("50,000 characters, loading the reader included", median(first), "ms")
    yield Figure("50,000 characters", short, "ms", at_most=1000)
    yield Figure("150,000 characters against 50,000", long / short, "×", at_most=3.75)
