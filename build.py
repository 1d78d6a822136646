#!/usr/bin/env python3
"""Build, serve, test and measure Takumori. Needs Python 3.11+ and Node 20+, and sets up the rest itself."""

import argparse
import os
import shutil
import subprocess
import sys
import venv
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
SOURCES = [str(ROOT / name) for name in ("py", "web")]
sys.path[:0] = SOURCES

from takumori_site.builder import RelayAddress, build  # noqa: E402
from takumori_site.server import serve  # noqa: E402
from takumori_site.tools import BuildError, cache_root, digest  # noqa: E402

# Debian's packages for the browser tests, each with something that shows it to be installed.
SYSTEM_PACKAGES = {
    "chromium": "/usr/bin/chromium",
    "chromium-headless-shell": "/usr/bin/chromium-headless-shell",
    "fonts-noto-cjk": "/usr/share/doc/fonts-noto-cjk",
    "webkit2gtk-driver": "/usr/bin/WebKitWebDriver",
    "xvfb": "/usr/bin/Xvfb",
    "firefox-esr": "/usr/bin/firefox-esr",
    "mosquitto": "/usr/sbin/mosquitto",
    "git": "/usr/bin/git",
}


def call(*command: str | Path) -> None:
    path = os.pathsep.join([*SOURCES, str(ROOT / "tests")])
    print("$", Path(command[0]).name, *command[1:], flush=True)
    if status := subprocess.call(command, cwd=ROOT, env=os.environ | {"PYTHONPATH": path}):
        sys.exit(status)


def developer_tools() -> Path:
    """The folder of programs of a virtual environment that holds `requirements-dev.txt`."""
    requirements = ROOT / "requirements-dev.txt"
    home = cache_root() / f"venv-{digest(requirements.read_bytes(), sys.version.encode())}"
    programs = home / ("Scripts" if os.name == "nt" else "bin")
    if not (home / "complete").exists():
        venv.create(home, clear=True, with_pip=True)
        call(programs / "python", "-m", "pip", "install", "--quiet", "-r", requirements)
        (home / "complete").touch()
    return programs


def install_browsers(programs: Path) -> None:
    """Root on Debian gets the system's browsers. Anyone else uses their Chromium, or Playwright's."""
    release = Path("/etc/os-release")
    if release.exists() and "ID=debian" in release.read_text().split() and os.geteuid() == 0:
        if missing := [name for name, sign in SYSTEM_PACKAGES.items() if not Path(sign).exists()]:
            os.environ["DEBIAN_FRONTEND"] = "noninteractive"
            call("apt-get", "update", "-qq")
            call("apt-get", "install", "-qq", "--no-install-recommends", *missing)
    elif not (os.environ.get("TAKUMORI_CHROMIUM") or shutil.which("chromium")):
        call(programs / "playwright", "install", "chromium")


def lint(programs: Path) -> None:
    call(programs / "ruff", "check")
    call(programs / "ruff", "format", "--check")
    call(programs / "mypy")
    call(programs / "lint-imports", "--no-cache")


def test_all(programs: Path) -> None:
    """A browser test is often idle, so there is a worker more than there are cores. The slow files come first."""
    # Docker images often forbid bytecode. Then every worker, and every Python that a test starts, compiles it all.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    compiling = [str(programs / "python"), "-m", "pytest", "--collect-only"]
    with subprocess.Popen(compiling, cwd=ROOT, stdout=subprocess.DEVNULL):
        lint(programs)
    workers = f"--numprocesses={(os.cpu_count() or 1) + 1}"
    call(programs / "python", "-m", "pytest", workers, "--dist=loadfile", "--no-loadscope-reorder")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    site = commands.add_parser("site", help="write the static site")
    site.add_argument("folder", nargs="?", type=Path, default=ROOT / "dist")
    site.add_argument("--relay", metavar="URL", default="", help="the MQTT broker for invitations")
    server = commands.add_parser("serve", help="build the site and serve it")
    server.add_argument("--host")
    server.add_argument("--port", type=int, default=8000)
    server.add_argument("--share", action="store_true", help="serve the whole network, with a relay")
    commands.add_parser("lint", help="run ruff, mypy and the import check")
    commands.add_parser("test", help="lint and run every test; with arguments, only pass them to pytest")
    commands.add_parser("bench", help="measure; name benchmarks to run only those")
    options, rest = parser.parse_known_args()
    if rest and options.command not in ("test", "bench"):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")

    if options.command == "site":
        build(options.folder, relay=RelayAddress(options.relay))
        print(f"Wrote {options.folder}")
    elif options.command == "serve" and options.share:
        with suppress(KeyboardInterrupt):
            call(developer_tools() / "python", "-m", "takumori.cli", *sys.argv[1:])
    elif options.command == "serve":
        serve(options.host, options.port)
    elif options.command == "lint":
        lint(developer_tools())
    else:
        programs = developer_tools()
        install_browsers(programs)
        if options.command == "test" and not rest:
            test_all(programs)
        else:
            call(programs / "python", "-m", "pytest" if options.command == "test" else "bench", *rest)


if __name__ == "__main__":
    try:
        main()
    except BuildError as error:
        sys.exit(str(error))
