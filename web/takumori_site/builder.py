"""Puts the whole site together."""

import hashlib
import html
import importlib.util
import json
import re
from collections.abc import Mapping
from pathlib import Path
from string import Template

from takumori_site import __version__
from takumori_site.bytecode import Files, compile_all, in_pycache
from takumori_site.tools import HERE, BuildError, bundle, cached, digest, node_modules
from takumori_site.vendor import PLUGINS, STDLIB, vendored
from takumori_site.wheels import read_folder, wheel, write_folder

STATIC = HERE / "static"
RELEASE = "release.json"
"""Lists every file that the app needs offline."""

# Bytecode is over twice the size of its source, so only what a first visit waits for is compiled here.
# The device compiles the rest, once, for its snapshot.
_ON_DEMAND = re.compile(r"/(exchange|forecast|screens)/|/games/\w+/(?!(__init__|check|settings)\.py)")

_SCRIPTS = {"app.js": "main.js", "service-worker.js": "service-worker.js"}
_MODULES = {"interpreter.js": "interpreter.js", "snapshot-worker.js": "snapshot-worker.js"}


def own_packages() -> dict[str, Files]:
    """The Python that goes to the browser, read from wherever it is installed."""
    packages = {}
    for name in ("takumori", "takumori_ui"):
        spec = importlib.util.find_spec(name)
        if spec is None or spec.origin is None:
            raise BuildError(f"The package {name} is not installed.")
        files = read_folder(Path(spec.origin).parent, f"{name}/")
        packages[name] = {path: data for path, data in files.items() if not path.startswith("takumori/cli/")}
    return packages


def build(destination: Path, packages: Mapping[str, Files] | None = None) -> None:
    """Write the site into a folder. Of what is there already, only an earlier build is replaced."""
    earlier = _earlier_build(destination)
    files = assemble(packages or own_packages())
    try:
        write_folder(destination, files)
        for name in earlier - files.keys():
            (destination / name).unlink(missing_ok=True)
    except OSError as error:
        raise BuildError(f"Cannot write to {destination}: {error.strerror}.") from error


def assemble(packages: Mapping[str, Files]) -> Files:
    runtime = vendored()
    files = read_folder(runtime) | read_folder(_scripts()) | read_folder(STATIC / "icons", "icons/")
    files["app.css"] = b"\n".join(path.read_bytes() for path in sorted((STATIC / "css").glob("*.css")))
    files["manifest.webmanifest"] = (STATIC / "manifest.webmanifest").read_bytes()

    sources = {
        path: data
        for package in packages.values()
        for path, data in package.items()
        if not _ON_DEMAND.search(path)
    }
    bytecode = compile_all(sources, runtime / STDLIB)
    for name, package in packages.items():
        compiled = in_pycache({path: bytecode[path] for path in package if path in bytecode})
        file_name, content = wheel(name, __version__, package | compiled)
        files[f"wheels/{file_name}"] = content

    page = Template((STATIC / "index.html").read_text("utf-8"))
    plugins = {"plugins": [f"!{plugin}" for plugin in PLUGINS]}
    config = plugins | {
        "interpreter": "./interpreter.js",
        "packages": [f"./{name}" for name in sorted(files) if name.startswith("wheels/")],
        "packages_cache": "never",
    }
    parts = {
        "plugins": json.dumps(plugins),
        "config": html.escape(json.dumps(config)),
        "sprite": _sprite(packages["takumori_ui"]),
    }
    build_id = digest(page.safe_substitute(parts).encode(), *(files[name] for name in sorted(files)))
    files["index.html"] = page.substitute(parts, build=build_id).encode()
    # The list comes last, so that a server never announces files that are not there yet.
    return files | {RELEASE: _release(build_id, files)}


def _scripts() -> Path:
    def make(folder: Path) -> None:
        for form, entries in (("iife", _SCRIPTS), ("esm", _MODULES)):
            for name, entry in entries.items():
                (folder / name).write_bytes(bundle(STATIC / "js" / entry, f"--format={form}"))

    inputs = [
        HERE / "package-lock.json",
        HERE / "tools.py",
        Path(__file__),
        *sorted((STATIC / "js").iterdir()),
    ]
    return cached("scripts", inputs, make)


def _sprite(ui: Files) -> str:
    """A symbol for each Lucide icon whose name is a string literal somewhere in the views."""
    code = b"".join(data for path, data in ui.items() if path.endswith(".py")).decode()
    symbols = []
    for name in sorted(set(re.findall(r"""["'](?:#i-)?([a-z][a-z0-9-]{0,50})(?=["'])""", code))):
        icon = node_modules() / "lucide-static/icons" / f"{name}.svg"
        if icon.exists():
            shapes = re.sub(r"(?s).*<svg[^>]*>|</svg>|\n\s*", "", icon.read_text("utf-8"))
            symbols.append(f'<symbol id="i-{name}" viewBox="0 0 24 24">{shapes}</symbol>')
    return "".join(symbols)


def _release(build_id: str, files: Files) -> bytes:
    listed = {
        name: {"sha256": hashlib.sha256(data).hexdigest(), "size": len(data)}
        for name, data in sorted(files.items())
    }
    return json.dumps({"app": "takumori", "build": build_id, "files": listed}, indent=1).encode()


def _earlier_build(destination: Path) -> set[str]:
    """The files that the last build left. A folder that holds some other site is refused."""
    try:
        release = json.loads((destination / RELEASE).read_bytes())
        if release["app"] == "takumori":
            inside = destination.resolve()
            return {name for name in release["files"] if (inside / name).resolve().is_relative_to(inside)}
    except (OSError, ValueError, KeyError, TypeError):
        pass
    if destination.is_dir() and any(not path.name.startswith(".") for path in destination.iterdir()):
        raise BuildError(f"{destination} holds other files. Choose a new or empty folder.")
    return set()
