"""Outside programs, and the cache that keeps what they made from one build to the next."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).parent

_LIBRARIES = {
    "idiomorph": "idiomorph/dist/idiomorph.esm.js",
    "mqtt": "mqtt/dist/mqtt.esm.js",
    "@noble/ciphers": "@noble/ciphers",
    "qr": "qr",
    "@xmldom/xmldom": "@xmldom/xmldom",
    "jszip": "jszip/dist/jszip.min.js",
    "mammoth": "mammoth/lib/index.js",
    "pdfjs-dist": "pdfjs-dist",
    "turndown": "turndown/lib/turndown.browser.es.js",
}
"""The packages are in the cache, where esbuild would not look for them."""


class BuildError(Exception):
    """The site cannot be built or served, and the message says why."""


def cache_root() -> Path:
    if chosen := os.environ.get("TAKUMORI_CACHE"):
        return Path(chosen).resolve()
    base = os.environ.get("XDG_CACHE_HOME") or os.environ.get("LOCALAPPDATA") or Path.home() / ".cache"
    return Path(base) / "takumori"


def digest(*parts: bytes) -> str:
    """A short name for some content."""
    return hashlib.sha256(b"".join(hashlib.sha256(part).digest() for part in parts)).hexdigest()[:16]


def cached(name: str, inputs: list[Path], make: Callable[[Path], None]) -> Path:
    """The folder that `make` fills, made once for each content of `inputs`.

    It appears whole or not at all, so builds may be interrupted or run side by side.
    """
    folder = cache_root() / f"{name}-{digest(*(path.read_bytes() for path in inputs))}"
    if not folder.exists():
        print(f"Preparing {name} (once)...", file=sys.stderr)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch:
            draft = Path(scratch, name)
            draft.mkdir()
            make(draft)
            try:
                draft.rename(folder)
            except OSError:
                if not folder.exists():
                    raise
    return folder


def run(program: str, *arguments: str | Path, cwd: Path | None = None, feed: bytes = b"") -> bytes:
    """What a program prints."""
    found = shutil.which(program)
    if found is None:
        raise BuildError(f"Building the site needs Node.js 20 or later, and `{program}` is not on PATH.")
    done = subprocess.run([found, *arguments], cwd=cwd, input=feed, capture_output=True, check=False)
    if done.returncode:
        raise BuildError(f"{Path(program).name} failed:\n{done.stderr.decode(errors='replace')[-3000:]}")
    return done.stdout


def node_modules(project: Path = HERE) -> Path:
    """The npm packages that `project` locks."""
    manifests = [project / "package.json", project / "package-lock.json"]

    def install(folder: Path) -> None:
        for manifest in manifests:
            shutil.copy(manifest, folder)
        run("npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", cwd=folder)

    return cached("npm", manifests, install) / "node_modules"


def bundle(entry: Path, *options: str) -> bytes:
    """One script out of a module and all that it imports."""
    modules = node_modules()
    return run(
        "node",
        modules / "esbuild/bin/esbuild",
        entry,
        "--bundle",
        "--minify",
        "--charset=utf8",
        "--target=es2022",
        "--log-level=error",
        *(f"--alias:{name}={modules / path}" for name, path in _LIBRARIES.items()),
        *options,
    )
