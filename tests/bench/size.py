"""What a first visit downloads."""

import gzip

from bench.kit import Figure
from takumori_site.wheels import read_folder


def measure(bench):
    sizes = {name: len(gzip.compress(data, 6)) / 1e6 for name, data in read_folder(bench.site).items()}
    yield Figure("Download, gzipped", sum(sizes.values()), "MB", at_most=7)
    yield Figure(
        "of which Pyodide", sum(size for name, size in sizes.items() if name.startswith("pyodide/")), "MB"
    )
    yield Figure(
        "of which Takumori's wheels", sum(size for name, size in sizes.items() if "/takumori" in name), "MB"
    )
