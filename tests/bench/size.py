"""What a first visit downloads."""

from bench.baseline import baseline_site
from bench.kit import Figure
from browser.hosting import gzipped
from takumori_site.builder import APP_PACK, stage_of
from takumori_site.wheels import read_folder


def sizes_in(site):
    return {name: len(gzipped(site / name)) / 1e6 for name in read_folder(site)}


def measure(bench):
    sizes = sizes_in(bench.site)

    def total(wanted):
        return sum(size for name, size in sizes.items() if wanted(name))

    yield Figure(
        "Before the first roll, gzipped", total(lambda name: stage_of(name) != "later"), "MB", at_most=6.0
    )
    yield Figure("In all", sum(sizes.values()), "MB", at_most=7.5)
    yield Figure("of which the runtime", total(lambda name: stage_of(name) == "runtime"), "MB")
    yield Figure("of which Takumori's Python", total(lambda name: name == APP_PACK), "MB")
    if bench.against:
        yield Figure(f"{bench.against} in all", sum(sizes_in(baseline_site(bench.against)).values()), "MB")
