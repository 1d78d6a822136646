"""A program that times one tap for each line that it reads, and prints its figure as JSON.

It is given a built site, and takes the benchmarks from its `PYTHONPATH`, which may be another commit's.
"""

import importlib
import json
import sys
from pathlib import Path

from bench.kit import Bench, Figure, tap_time

GAMES = ("howling", "coc6", "phase", "cthulhufica", "story", "sengensho")
TARGET = 50
"""Milliseconds. It tells a benchmark's taps from its other figures."""


def taps(bench):
    # The last figure of `dice`, without the minute that comes before it.
    page = bench.phone.open()
    page.get_by_test_id("command").fill("15dx7+4>=30")
    yield Figure("Tap on Roll to painted result", tap_time(page, page.get_by_test_id("roll")), "ms", TARGET)
    for name in GAMES:
        figures = importlib.import_module(f"bench.{name}").measure(bench)
        yield from (figure for figure in figures if figure.at_most == TARGET)


def main(site):
    with Bench() as bench:
        bench.site = Path(site)
        figures = taps(bench)
        for _ in sys.stdin:
            print(json.dumps(next(figures, None)), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
