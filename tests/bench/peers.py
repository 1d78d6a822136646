"""Pages to compare the start with. All work offline and set `data-ready` once they have rolled."""

import html
import json

from browser.phone import TESTS
from takumori_site import __version__
from takumori_site.builder import own_packages
from takumori_site.tools import bundle, node_modules
from takumori_site.vendor import library_code, library_wheels, pyodide_files, pyscript_files
from takumori_site.wheels import wheel, write_folder

_WORKER = """
addEventListener("install", (event) => event.waitUntil(caches.open("peer").then((cache) => cache.addAll(FILES))));
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => event.respondWith(caches.match(event.request).then((found) => found ?? fetch(event.request))));
"""
_PAGE = """<!doctype html><meta charset="utf-8"><title>peer</title><link rel="icon" href="data:,">
<p data-testid="result"></p>
<script>
navigator.serviceWorker.register("worker.js");
navigator.serviceWorker.ready.then(() => (document.documentElement.dataset.offlineReady = ""));
function show(text) {
  document.querySelector("p").textContent = text;
  document.documentElement.dataset.ready = "";
}
</script>
"""
_BCDICE = """
const Loader = require("LIB/loader/loader.js").default;
require("LIB/bcdice/game_system/DiceBot.js");
show(new Loader().getGameSystemClass("DiceBot").eval("2D6").text);
"""
_PYODIDE = """<script type="module">
import { loadPyodide } from "./pyodide/pyodide.mjs";
show((await loadPyodide()).runPython("import random; random.randint(1, 6) + random.randint(1, 6)"));
</script>"""


def _write(folder, files, body):
    worker = f"const FILES = {json.dumps(['./', *files])};{_WORKER}"
    write_folder(folder, files | {"index.html": (_PAGE + body).encode(), "worker.js": worker.encode()})
    return folder


def _libraries():
    return {code[0]: wheel(*code) for code in map(library_code, library_wheels())}


def bare_pyodide(folder):
    """Pyodide as published, with no package: the least that any page with Python takes."""
    return _write(folder, pyodide_files(*_libraries()["micropip"]), _PYODIDE)


def stock_pyscript(folder):
    """PyScript and Pyodide as published, with default settings. It only imports the rules wheel and rolls."""
    libraries = _libraries()
    files = pyodide_files(*libraries["micropip"]) | pyscript_files()
    # The wheel's own dependencies, which micropip would otherwise fetch. The views' libraries are left out.
    wheels = [libraries[name] for name in ("attrs", "cattrs", "typing_extensions")]
    files |= dict([*wheels, wheel("takumori", __version__, own_packages()["takumori"])])
    config = {
        "interpreter": "./pyodide/pyodide.mjs",
        "packages": [f"./{name}" for name in files if "/" not in name],
    }
    script = "import takumori\nfrom pyscript import window\nwindow.show(str(takumori.roll('2D6').total))"
    body = f'<script type="module" src="pyscript/core.js"></script><script type="py" config="{html.escape(json.dumps(config))}">\n{script}\n</script>'
    return _write(folder, files, body)


def bcdice(folder):
    """bcdice-js with one game system and no interface."""
    entry = folder / "entry.js"
    entry.write_text(_BCDICE.replace("LIB", (node_modules(TESTS) / "bcdice/lib").as_posix()))
    return _write(folder, {"roll.js": bundle(entry, "--platform=browser")}, '<script src="roll.js"></script>')
