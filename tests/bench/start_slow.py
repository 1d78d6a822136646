"""The starts again, on a cheap phone with a middling mobile connection. No target applies."""

from bench.baseline import baseline_site
from bench.start import first_visits, restarts
from browser.hosting import Network, gzipped

CPU_RATE = 4


def measure(bench):
    # A real host has its files compressed before anyone asks.
    for path in (*bench.site.rglob("*"), *baseline_site().rglob("*")):
        if path.is_file():
            gzipped(path)
    yield from first_visits(bench, rounds=3, rate=CPU_RATE, network=Network(megabits=10, round_trip=0.06))
    yield from restarts(bench, rounds=3, rate=CPU_RATE)
