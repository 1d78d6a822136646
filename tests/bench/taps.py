"""Every benchmarked tap, alone or in turns with the same tap of another commit on its own site."""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from bench.baseline import baseline_site, baseline_source
from bench.kit import Figure
from browser.phone import TESTS

RUNNER = Path(__file__).with_name("tap_runner.py")


def figures(bench, source, site):
    """Each is measured only when it is asked for, so the two browsers never work at once."""
    path = os.pathsep.join(str(source / part) for part in ("py", "web", "tests"))
    runner = subprocess.Popen(
        [sys.executable, "-P", RUNNER, site],
        env=os.environ | {"PYTHONPATH": path},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    bench.enter_context(runner)
    while True:
        print(file=runner.stdin, flush=True)
        if not (line := runner.stdout.readline()):
            raise RuntimeError(f"The benchmarks of {source} failed.")
        if (figure := json.loads(line)) is None:
            return runner.stdin.close()
        yield Figure(*figure)


def measure(bench):
    ours, times, earlier = figures(bench, TESTS.parent, bench.site), [], []
    commit = bench.against
    theirs = commit and figures(bench, baseline_source(commit), baseline_site(commit))
    for figure in ours:
        times.append(figure.value)
        if theirs:
            earlier.append(next(theirs).value)
        yield figure._replace(name=f"{figure.name} ({commit}: {earlier[-1]:.0f})") if theirs else figure
    for name, pick in (("median", median), ("slowest", max)):
        yield Figure(f"The {name} of {len(times)} taps", pick(times), "ms")
        if theirs:
            yield Figure(f"Against {commit}'s {pick(earlier):.0f} ms", pick(times) / pick(earlier), "×")
    assert not theirs or next(theirs, None) is None, f"{commit} has other taps"
