"""What benchmarks share: a figure, the built site, a phone, and ways to take time."""

import statistics
import tempfile
import time
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from browser.phone import Phone
from takumori_site.builder import build


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    at_most: float | None = None

    @property
    def missed(self):
        return self.at_most is not None and self.value > self.at_most

    def __str__(self):
        target = (
            "" if self.at_most is None else f"at most {self.at_most:g}: {'MISSED' if self.missed else 'met'}"
        )
        return f"  {self.name:<64} {self.value:>9.{0 if self.value >= 100 else 2}f} {self.unit:<4} {target}".rstrip()


class Bench(ExitStack):
    """Handed to each `measure`. Every part is made when it is first asked for."""

    against = None
    """A commit to compare with, if one was asked for."""

    def folder(self):
        return Path(self.enter_context(tempfile.TemporaryDirectory(prefix="takumori-")))

    @cached_property
    def site(self):
        folder = self.folder()
        build(folder)
        return folder

    @cached_property
    def playwright(self):
        return self.enter_context(sync_playwright())

    def new_phone(self, folder):
        return self.enter_context(Phone.with_host(self.playwright, folder))

    @cached_property
    def phone(self):
        """A phone with the app installed."""
        phone = self.new_phone(self.site)
        phone.open()
        phone.settle()
        return phone


# From the finger's leaving the glass to the first task after the next frame is drawn.
_WATCH = """() => { window.tapTime = new Promise((resolve) => {
    addEventListener("pointerup", ({ timeStamp }) => addEventListener("click", () => {
        const painted = () => requestAnimationFrame(() => {
            const channel = new MessageChannel();
            channel.port1.onmessage = () => resolve(performance.now() - timeStamp);
            channel.port2.postMessage(null);
        });
        if (event.target.closest("a[href^='#']")) addEventListener("hashchange", painted, { once: true });
        else painted();
    }, { once: true, capture: true }), { once: true, capture: true });
}) }"""


def tap_once(page, target):
    """Milliseconds from a real tap on a selector or locator to its painted result."""
    page.evaluate(_WATCH)
    (page.locator(target).first if isinstance(target, str) else target).tap()
    return page.evaluate("tapTime")


def tap_time(page, target, *, times=21, between=None):
    """The median of `tap_once`. `between` runs, untimed, after each tap: an undo, say."""
    samples = []
    for _ in range(times):
        samples.append(tap_once(page, target))
        if between:
            between()
    return statistics.median(samples)


def throttle(page, rate):
    """Slow the page's thread down, to stand in for a cheap phone. A rate of 1 is full speed."""
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})


def median_time(work, times=21):
    """Milliseconds that a Python call takes."""
    samples = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        samples.append((time.perf_counter() - start) * 1000)
    return statistics.median(samples)
