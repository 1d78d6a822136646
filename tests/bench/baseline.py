"""The site as an earlier commit built it, to run beside today's."""

import io
import sys
import zipfile

from browser.phone import TESTS
from takumori_site.tools import cached, run

COMMIT = "0226a60"


def baseline_site():
    """Built once, by that commit's own builder. It needs a clone with its history."""

    def make(folder):
        archive = run("git", "archive", "--format=zip", COMMIT, "build.py", "py", "web", cwd=TESTS.parent)
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder / "source")
        run(sys.executable, "-I", folder / "source/build.py", "site", folder / "site")

    return cached(f"baseline-{COMMIT}", [], make) / "site"


def baseline_source():
    """That commit's code and tests, for running its own benchmarks."""

    def make(folder):
        archive = run("git", "archive", "--format=zip", COMMIT, "py", "web", "tests", cwd=TESTS.parent)
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)

    return cached(f"baseline-source-{COMMIT}", [], make)
