"""Every benchmarked tap, in turns with the same tap of an earlier commit on its own site."""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import median

from bench.baseline import COMMIT, baseline_site, baseline_source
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
    earlier = figures(bench, baseline_source(), baseline_site())
    pairs = []
    for then, now in zip(earlier, figures(bench, TESTS.parent, bench.site), strict=True):
        assert then.name == now.name, (then.name, now.name)
        pairs.append((then.value, now.value))
        yield now._replace(name=f"{now.name} (was {then.value:.0f})")
    for name, pick, target in (("median", median, 0.75), ("slowest", max, 0.6)):
        was, is_now = map(pick, zip(*pairs, strict=True))
        yield Figure(f"The {name} tap: {is_now:.0f} ms, {COMMIT} {was:.0f} ms", is_now / was, "×", target)
