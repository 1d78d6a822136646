"""Other people's parts of the site: Pyodide, PyScript and the Python libraries, with their licences."""

import hashlib
import json
import re
import sys
from pathlib import Path

from takumori_site.bytecode import PYTHON, Files, compile_all, in_pycache, instead_of_sources
from takumori_site.tools import HERE, BuildError, cached, node_modules, run
from takumori_site.wheels import read_folder, read_zip, wheel, write_folder, zipped

STDLIB = "pyodide/python_stdlib.zip"
_GLUE = "pyodide/pyodide.asm.mjs"

PLUGINS = ("codemirror", "deprecations-manager", "donkey", "error", "py-editor", "py-game", "py-terminal")
"""PyScript's, none of which the app needs. It fetches `error` even when that is turned off."""

_PYSCRIPT_CHUNK = re.compile(rf"(core|(core|pyodide_graph|{'|'.join(PLUGINS[1:])})-[\w-]{{8}})\.js")
# Tools for a terminal, processes, network services, and the encodings of other languages than ours.
# Browser tests run on the library as shipped.
_UNUSED_STDLIB = re.compile(
    r"(_aix_support|_android_support|_apple_support|_ios_support|_osx_support|_pydatetime|_pydecimal|_pyio|_pyrepl"
    r"|bdb|cProfile|cmd|compileall|concurrent/(interpreters|futures/(interpreter|process))|ctypes|curses|dbm|doctest"
    r"|email/mime|filecmp|fileinput|ftplib|getopt|http/(server|cookiejar|cookies)|imaplib|logging/(config|handlers)"
    r"|mailbox|modulefinder|multiprocessing|netrc|optparse|pdb|pickletools|plistlib|poplib|profile|pstats|pyclbr"
    r"|pydoc|pydoc_data|shelve|smtplib|socketserver|sqlite3|symtable|tabnanny|trace|turtle|unittest|urllib/robotparser"
    r"|venv|wave|wsgiref|xmlrpc|zipapp|argparse|asyncio/(proactor_events|tools|windows_\w+)|code|configparser|getpass"
    r"|gettext|pickle|pyodide/console|runpy|timeit|tracemalloc|xml/dom|zoneinfo|\w+/__main__"
    r"|encodings/(cp(?!437|932|1252)\d+|iso8859_(?!1\.)\d+|(mac|koi8|hp|kz|tis)_?\w+|palmos|ptcp154))(/.*|\.py)"
)
_UNUSED_IN_LIBRARIES = re.compile(
    r"\.(dist-info|data)/|\.(so|c|pyi)$|^cattr/|^cattrs/preconf/|html2htpy|^segno/(cli|helpers)|packaging/(licenses|metadata)"
)
_LICENCE = re.compile(r"\.dist-info/.*(LICEN[CS]E|COPYING|NOTICE)", re.IGNORECASE)


def vendored() -> Path:
    """A folder of finished files, laid out as in the site."""
    recipe = ["package-lock.json", "requirements.txt", "vendor.py", "wheels.py", "bytecode.py", "compile.mjs"]
    inputs = [HERE / name for name in recipe] + sorted((HERE / "licences").iterdir())
    return cached("runtime", inputs, _assemble)


def library_wheels() -> list[Path]:
    """The libraries as their makers publish them."""

    def download(folder: Path) -> None:
        # MarkupSafe has no pure wheel. Any platform's will do, because its Python files work alone.
        target = [f"--python-version={PYTHON}", "--platform=manylinux2014_x86_64", "--only-binary=:all:"]
        run(sys.executable, "-m", "pip", "download", "--no-deps", *target, "-r", requirements, "-d", folder)

    requirements = HERE / "requirements.txt"
    return sorted(cached("libraries", [requirements], download).glob("*.whl"))


def library_code(published: Path) -> tuple[str, str, Files]:
    """A wheel's name and version, and the files of it that run in a browser."""
    name, version, *_ = published.name.split("-")
    return (
        name,
        version,
        {path: data for path, data in read_zip(published).items() if not _UNUSED_IN_LIBRARIES.search(path)},
    )


def pyodide_files(micropip: str, content: bytes) -> Files:
    """Pyodide as published, but for a lock file that knows only the given wheel of micropip."""
    source = node_modules() / "pyodide"
    lock = json.loads((source / "pyodide-lock.json").read_bytes())
    entry = {"file_name": micropip, "sha256": hashlib.sha256(content).hexdigest()}
    lock["packages"] = {"micropip": lock["packages"]["micropip"] | entry}
    names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
    files = {name: (source / name).read_bytes() for name in names}
    files |= {"pyodide-lock.json": json.dumps(lock).encode(), micropip: content}
    return {f"pyodide/{name}": data for name, data in files.items()}


def pyscript_files() -> Files:
    chunks = (node_modules() / "@pyscript/core/dist").iterdir()
    return {
        f"pyscript/{path.name}": path.read_bytes() for path in chunks if _PYSCRIPT_CHUNK.fullmatch(path.name)
    }


def _assemble(folder: Path) -> None:
    write_folder(folder, {STDLIB: _standard_library()})
    stdlib = folder / STDLIB
    files = pyscript_files() | {
        "pyscript/bytecode.zip": _pyscript_bytecode(stdlib),
        "licences.txt": _licences(),
    }
    libraries = [library_code(published) for published in library_wheels()]
    everything = {path: data for _, _, code in libraries for path, data in code.items()}
    bytecode = compile_all(everything, stdlib, docstrings=False)
    for name, version, code in libraries:
        file_name, content = wheel(
            name, version, instead_of_sources(code, bytecode), "py" + PYTHON.replace(".", "")
        )
        files |= pyodide_files(file_name, content) if name == "micropip" else {f"wheels/{file_name}": content}
    del files[STDLIB]
    files[_GLUE] = _parsed_once(files[_GLUE])
    write_folder(folder, files)


def _parsed_once(glue: bytes) -> bytes:
    """Pyodide's JavaScript is one function of a megabyte. In brackets, it is compiled off the page's thread."""
    function, found, _ = glue.rpartition(b"export default _createPyodideModule;")
    if not found:
        raise BuildError(f"{_GLUE} no longer has the form that the builder expects.")
    return b"export default (" + function + b");"


def _standard_library() -> bytes:
    stock = node_modules() / STDLIB
    files = {path: data for path, data in read_zip(stock).items() if not _UNUSED_STDLIB.fullmatch(path)}
    return zipped(instead_of_sources(files, compile_all(files, stock, docstrings=False)))


def _pyscript_bytecode(stdlib: Path) -> bytes:
    """PyScript writes out its Python package at every start, and would compile it each time."""
    sources = read_folder(node_modules() / "@pyscript/core/src/stdlib/pyscript", "pyscript/")
    return zipped(in_pycache(compile_all(sources, stdlib, docstrings=False)))


def _licences() -> bytes:
    texts = {path.stem: path.read_bytes() for path in sorted((HERE / "licences").iterdir())}
    # PyScript's files have its dependencies bundled in.
    for place, package in json.loads((HERE / "package-lock.json").read_bytes())["packages"].items():
        if place and "esbuild" not in place:
            found = [
                path.read_bytes() for path in sorted((node_modules().parent / place).glob("LICEN[CS]E*"))
            ]
            name = f"{place.rpartition('node_modules/')[2]} {package['version']} ({package.get('license')})"
            texts[name] = b"\n".join(found)
    for published in library_wheels():
        found = [data for path, data in read_zip(published).items() if _LICENCE.search(path)]
        texts[" ".join(published.name.split("-")[:2])] = b"\n".join(found)
    rule = "=" * 78
    return b"\n".join(f"{rule}\n{name}\n{rule}\n\n".encode() + text for name, text in texts.items())
