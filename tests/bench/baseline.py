"""Another commit's code and site, for `--against`. They need a clone with its history."""

import io
import sys
import zipfile

from browser.phone import TESTS
from takumori_site.tools import cached, run


def commit_of(revision):
    return run("git", "rev-parse", "--short=7", f"{revision}^{{commit}}", cwd=TESTS.parent).decode().strip()


def baseline_source(commit):
    """With its tests, for running its own benchmarks."""

    def make(folder):
        archive = run("git", "archive", "--format=zip", commit, cwd=TESTS.parent)
        zipfile.ZipFile(io.BytesIO(archive)).extractall(folder)

    return cached(f"checkout-{commit}", [], make)


def baseline_site(commit):
    """Built once, by that commit's own builder."""

    def make(folder):
        run(sys.executable, "-I", baseline_source(commit) / "build.py", "site", folder / "site")

    return cached(f"site-{commit}", [], make) / "site"
