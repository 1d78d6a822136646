"""How long a usual character takes to import in the browser, loading the importer included."""

from pathlib import Path
from statistics import median

from bench.kit import Figure, tap_once
from support.tapper import Tapper

SAMPLES = Path(__file__).parents[1] / "exchange" / "samples"


def measure(bench):
    for name in ("cocofolia-brackets.json", "hokanjo.txt", "udonarium.xml"):
        times = []
        for _ in range(7):
            page = bench.phone.open("#/import", storage=Tapper.sample("coc6").storage)
            page.get_by_test_id("import-text").fill((SAMPLES / name).read_text("utf-8"))
            page.get_by_test_id("import-text").blur()
            times.append(
                sum(tap_once(page, f"[data-testid=import-{step}]") for step in ("preview", "confirm"))
            )
            page.close()
        yield Figure(f"First import of {name}: preview and store", median(times), "ms", at_most=200)
