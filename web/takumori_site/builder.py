"""Puts the whole site together."""

import hashlib
import html
import importlib.util
import json
import lzma
import re
from collections.abc import Mapping
from pathlib import Path
from string import Template
from typing import NamedTuple

from takumori_site import __version__
from takumori_site.bytecode import Files, compile_all, instead_of_sources, lean
from takumori_site.guide import guide_files
from takumori_site.tools import HERE, BuildError, bundle, cached, digest, node_modules
from takumori_site.vendor import (
    INSTALLER_PACK,
    LATER_PACK,
    LIBRARIES_PACK,
    PLUGINS,
    SITE_PACKAGES,
    placed,
    vendored,
)
from takumori_site.wheels import outline, packed, read_folder, wheel, write_folder

STATIC = HERE / "static"
RELEASE = "release.json"
"""Lists every file that the app needs offline."""
APP_PACK = "python/app.bin"
WHEEL_PACK = "python/wheel.bin"
"""What the rules wheel holds beyond that pack. Only the snapshot's worker reads it."""

# The order of a first visit's downloads. What neither names is the runtime, which starts while the app arrives.
_APP = re.compile(rf"{APP_PACK}|{LIBRARIES_PACK}")
_AFTER_THE_START = re.compile(
    r"icons/.*|guide\.html|licences\.txt|manifest\.webmanifest|(scanner|socket|\w+-worker)\.js|pyscript/(py-|donkey|deprecations).*"
    rf"|{LATER_PACK}|{INSTALLER_PACK}|{WHEEL_PACK}|web-page\.js|cmaps/.*"
)

# Bytecode is over twice the size of its source, so only what a first visit waits for is compiled here.
# The device compiles the rest, once, for its snapshot.
_ON_DEMAND = re.compile(
    r"/(content|exchange|forecast|room|scenario_text|screens)/|/systems/(?!(percentile/)?(__init__|settings)\.py)|"
    r"takumori_ui/campaign/|/campaign/ending\.py"
    r"|/campaign/text_rewards\.py|/saves/migrations\.py|/table/old_play_records\.py|/warmup\.py"
    r"|/scenario/(?!(__init__|book_rules|handouts|npc_edits|rules)\.py)"
    r"|/effects/(carrying|entries|terms|wording)\.py|/widgets/(clauses|effect_reading|pictures|scenario|tracker)\.py"
    r"|/book/(?!(__init__|kept)\.py)|/live/(?!(__init__|link|relay)\.py)"
    r"|/own/|/copies/(commands|finding|meeting|wording)\.py|/table/home\.py|/widgets/(meeting|ready_made)\.py"
    r"|/games/\w+/(?!(__init__|check|levels|settings)\.py)"
)

_SCRIPTS = {"app.js": "main.js", "service-worker.js": "service-worker.js"}
_MODULES = {
    "interpreter.js": "interpreter.js",
    "pdf-worker.js": "documents/pdf-worker.js",
    "scanner.js": "scanner.js",
    "snapshot-worker.js": "snapshot-worker.js",
    "socket.js": "socket.js",
    "web-page.js": "documents/web-page.js",
    "word-worker.js": "documents/word-worker.js",
}


class RelayAddress(NamedTuple):
    """The broker that a site offers to its GMs."""

    url: str = ""
    """A host of `*` is the one from which each device has the page."""
    served: bool = False
    """The page asks its server whether the broker runs, and where other phones reach the site."""

    def policy(self) -> str:
        """Where the page may connect. A GM may type any broker, but only the site's own can be unencrypted."""
        found = re.fullmatch(r"(wss?://([\w.-]+|\*(?=:))(:\d{1,5})?)(/[^\s#]*)?", self.url, re.ASCII)
        if self.url and not found:
            raise BuildError(f"Write the relay as wss://example.org:8884/mqtt, not {self.url}.")
        return f"wss: {found[1]}" if found and self.url.startswith("ws:") else "wss:"


NO_RELAY = RelayAddress()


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


def build(
    destination: Path, packages: Mapping[str, Files] | None = None, *, relay: RelayAddress = NO_RELAY
) -> None:
    """Write the site into a folder. Of what is there already, only an earlier build is replaced."""
    earlier = _earlier_build(destination)
    files = assemble(packages or own_packages(), relay)
    try:
        write_folder(destination, files)
        for name in earlier - files.keys():
            (destination / name).unlink(missing_ok=True)
    except OSError as error:
        raise BuildError(f"Cannot write to {destination}: {error.strerror}.") from error


def styles(ui: Files) -> bytes:
    """The shared sheets, then those that lie beside the games' screens, outermost first, and last the print sheet."""
    *shared, printed = (path.read_bytes() for path in sorted((STATIC / "css").glob("*.css")))
    own = sorted((path for path in ui if path.endswith(".css")), key=lambda path: Path(path).parent.parts)
    return b"\n".join([*shared, *(ui[path] for path in own), printed])


def assemble(packages: Mapping[str, Files], relay: RelayAddress = NO_RELAY) -> Files:
    sockets = relay.policy()
    files = read_folder(vendored()) | read_folder(_scripts()) | read_folder(STATIC / "icons", "icons/")
    files["app.css"] = styles(packages["takumori_ui"])
    files["manifest.webmanifest"] = (STATIC / "manifest.webmanifest").read_bytes()

    files |= _own_code(packages["takumori"], packages["takumori_ui"]) | guide_files()

    page = Template((STATIC / "index.html").read_text("utf-8"))
    plugins = {"plugins": [f"!{plugin}" for plugin in PLUGINS]}
    config = plugins | {"interpreter": "./interpreter.js", "packages_cache": "never"}
    parts = {
        "plugins": json.dumps(plugins),
        "config": html.escape(json.dumps(config)),
        "release": __version__,
        "relay": html.escape(relay.url),
        "served": json.dumps(relay.served),
        "sockets": sockets,
        "sprite": _sprite(packages["takumori_ui"]),
    }
    build_id = digest(page.safe_substitute(parts).encode(), *(files[name] for name in sorted(files)))
    files["index.html"] = page.substitute(parts, build=build_id).encode()
    # The list comes last, so that a server never announces files that are not there yet.
    return files | {RELEASE: _release(build_id, files)}


def _own_code(rules: Files, ui: Files) -> Files:
    """All the code that a tap may need, ready to run, and the rest of the rules wheel, for micropip."""
    code = _lean(rules | {path: data for path, data in ui.items() if not path.endswith(".css")})
    bytecode = compile_all({path: data for path, data in code.items() if not _ON_DEMAND.search(path)})
    app = instead_of_sources(code, bytecode)
    name, content = wheel("takumori", __version__, _lean(rules))
    rest = {
        f"/wheels/{name.removesuffix('.whl')}.outline": outline(content, without=app),
        "/wheels/installing.py": (HERE / "installing.py").read_bytes(),
    }
    return {
        APP_PACK: lzma.compress(packed(placed(SITE_PACKAGES, app))),
        WHEEL_PACK: lzma.compress(packed(rest)),
    }


def _lean(files: Files) -> Files:
    return {path: lean(path, data) if path.endswith(".py") else data for path, data in files.items()}


def stage_of(name: str) -> str:
    return "later" if _AFTER_THE_START.fullmatch(name) else "app" if _APP.fullmatch(name) else "runtime"


def _scripts() -> Path:
    def make(folder: Path) -> None:
        for form, entries in (("iife", _SCRIPTS), ("esm", _MODULES)):
            for name, entry in entries.items():
                (folder / name).write_bytes(bundle(STATIC / "js" / entry, f"--format={form}"))

    inputs = [
        HERE / "package-lock.json",
        HERE / "tools.py",
        Path(__file__),
        *sorted((STATIC / "js").rglob("*.js*")),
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
        name: {"sha256": hashlib.sha256(data).hexdigest(), "size": len(data), "stage": stage_of(name)}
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
