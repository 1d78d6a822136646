"""The starts again, on a cheap phone with a middling mobile connection. No target applies."""

from bench.start import first_visits, restarts
from browser.hosting import Network

CPU_RATE = 4


def measure(bench):
    yield from first_visits(bench, rounds=3, rate=CPU_RATE, network=Network(megabits=10, round_trip=0.06))
    yield from restarts(bench, rounds=3, rate=CPU_RATE)
