"""Runs every module of this package that has a `measure(bench)`, or those that are named."""

import argparse
import importlib
import os
import pkgutil
import platform
import sys
import time
from pathlib import Path

from bench.baseline import commit_of
from bench.kit import Bench


def main():
    parser = argparse.ArgumentParser(prog="build.py bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME")
    parser.add_argument("--against", type=commit_of, metavar="COMMIT", help="run that commit's site in turns")
    options = parser.parse_args()
    wanted = options.names
    names = [
        module.name for module in pkgutil.iter_modules([Path(__file__).parent]) if module.name != "__main__"
    ]
    modules = {
        name: importlib.import_module(f"bench.{name}") for name in names if not wanted or name in wanted
    }
    benchmarks = {name: module.measure for name, module in modules.items() if hasattr(module, "measure")}
    if unknown := set(wanted) - benchmarks.keys():
        sys.exit(f"No benchmark is named {', '.join(sorted(unknown))}. See the modules of tests/bench.")
    print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    missed = []
    with Bench() as bench:
        bench.against = options.against
        for name, measure in benchmarks.items():
            print(f"\n{name}", flush=True)
            start = time.monotonic()
            for figure in measure(bench):
                print(figure, flush=True)
                missed += [figure.name] * figure.missed
            if "phone" in vars(bench):
                bench.phone.close_tabs()
            print(f"  ({time.monotonic() - start:.0f} s)")
    print(f"\nMissed: {'; '.join(missed)}" if missed else "\nNo target was missed.")


main()
