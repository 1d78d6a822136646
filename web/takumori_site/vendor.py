"""Other people's parts of the site: Pyodide, PyScript and the Python libraries, with their licences."""

import gzip
import hashlib
import json
import lzma
import re
import sys
from pathlib import Path

from takumori_site.bytecode import PYTHON, Files, compile_all, in_pycache, instead_of_sources
from takumori_site.tools import HERE, cached, node_modules, run
from takumori_site.wheels import packed, read_folder, read_zip, write_folder, zipped

STDLIB = "pyodide/python_stdlib.zip"
STDLIB_PACK = "python/stdlib.bin"
LIBRARIES_PACK = "python/libraries.bin"
_IN_LIBRARIES_PACK = re.compile(r"site-packages/.+")
LATER_PACK = "python/later.bin"
"""The libraries for scenarios, QR codes and XML. A start does not wait for them."""
_IN_LATER_PACK = re.compile(
    r"(site-packages/(markdown_it|mdurl|segno|defusedxml)|xml"
    r"|email|http|nturl2path|quopri|urllib/(error|request|response))(/.*|\.pyc)"  # segno imports these.
)
INSTALLER_PACK = "python/installer.bin"
"""micropip, with the standard library's modules that only it needs. The page's own Python never has them."""
_IN_INSTALLER_PACK = re.compile(
    r"(site-packages/micropip|importlib/metadata|tarfile|html/parser|_markupbase|sysconfig|_sysconfigdata.*)(/.*|\.pyc?)"
)
_LIBRARY = f"/lib/python{PYTHON}/"
SITE_PACKAGES = f"{_LIBRARY}site-packages/"
_HOME = "/home/pyodide/"

PLUGINS = ("codemirror", "deprecations-manager", "donkey", "error", "py-editor", "py-game", "py-terminal")
"""PyScript's, none of which the app needs. It fetches `error` even when that is turned off."""

_PYSCRIPT_CHUNK = re.compile(rf"(core|(core|pyodide_graph|{'|'.join(PLUGINS[1:])})-[\w-]{{8}})\.js")
# Tools for a terminal, processes, network services, and the encodings of other languages than ours.
# tests/browser/test_standard_library.py fails if anything that is shipped comes to need one.
_UNUSED_STDLIB = re.compile(
    r"(site-packages|_aix_support|_android_support|_apple_support|_ios_support|_osx_support|_pydatetime|_pydecimal|_pyio|_pyrepl"
    r"|bdb|cProfile|cmd|compileall|concurrent/(interpreters|futures/(interpreter|process))|ctypes|curses|dbm|doctest"
    r"|email/mime|filecmp|fileinput|ftplib|getopt|http/(server|cookiejar|cookies)|imaplib|logging/(config|handlers)"
    r"|mailbox|modulefinder|multiprocessing|netrc|optparse|pdb|pickletools|plistlib|poplib|profile|pstats|pyclbr"
    r"|pydoc|pydoc_data|shelve|smtplib|socketserver|sqlite3|symtable|tabnanny|trace|turtle|unittest|urllib/robotparser"
    r"|venv|wave|wsgiref|xmlrpc|zipapp|argparse|asyncio/(proactor_events|tools|windows_\w+)|code|configparser|getpass"
    r"|statistics|uuid|__hello__|__phello__|antigravity|this|_compat_pickle|_py_abc|_threading_local|colorsys|difflib"
    r"|email/(_header_value_parser|contentmanager|generator|headerregistry|policy)|graphlib|hmac|secrets|json/tool"
    r"|mimetypes|pprint|pty|tty|py_compile|pyodide/_nodesock_transport|rlcompleter|sched|shlex|webbrowser"
    r"|calendar|_strptime|stringprep|importlib/(resources|readers|simple)|xml/sax/expatreader|xml/etree/ElementInclude"
    r"|encodings/(idna|punycode|rot_13|\w+_codecs?|big5\w*|euc_kr|gb\w+|hz|iso2022\w+|johab|mbcs|oem)"
    r"|gettext|pickle|pyodide/console|runpy|timeit|tracemalloc|xml/dom|zoneinfo|\w+/__main__"
    r"|encodings/(cp(?!437|932|1252)\d+|iso8859_(?!1\.)\d+|(mac|koi8|hp|kz|tis)_?\w+|palmos|ptcp154))(/.*|\.py)"
)
# The interpreter has these compiled into it.
_FROZEN = re.compile(
    r"(_collections_abc|_sitebuiltins|abc|codecs|genericpath|io|ntpath|os|posixpath|site|stat|zipimport"
    r"|importlib/(_bootstrap|_bootstrap_external|machinery|util))\.py"
)
_UNUSED_IN_LIBRARIES = re.compile(
    r"\.(dist-info|data)/|\.(so|c|pyi)$|^cattr/|^cattrs/preconf/|html2htpy|^segno/(cli|helpers)"
    r"|packaging/(licenses|metadata)|^htpy/(django|starlette)|^defusedxml/(?!__init__|common|ElementTree)"
    r"|^markdown_it/(cli/|port\.yaml)"
)
_CMAPS = "pdfjs-dist/cmaps"
# What a Japanese PDF may name in place of a table of its own characters. V is for vertical text.
_JAPANESE_CMAP = re.compile(
    r"Adobe-Japan1-UCS2|((90msp?|90pv|83pv)-RKSJ-|EUC-|UniJIS-(UCS2(-HW)?|UTF16)-)?[HV]"
)
_NOT_SHIPPED = re.compile(r"^(node_modules/pyodide)?$|esbuild|@napi-rs|domino")
"""Pyodide's licence is among our own files. The others run only in Node."""
_LICENCE = re.compile(r"\.dist-info/.*(LICEN[CS]E|COPYING|NOTICE)", re.IGNORECASE)


def vendored() -> Path:
    """A folder of finished files, laid out as in the site."""
    recipe = ["package-lock.json", "requirements.txt", "vendor.py", "wheels.py", "bytecode.py", "compile.mjs"]
    inputs = [HERE / name for name in recipe] + sorted((HERE / "licences").rglob("*.txt"))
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


def pyodide_files(micropip: str = "", content: bytes = b"") -> Files:
    """Pyodide as published, but for a lock file that knows no package, or only the given wheel of micropip."""
    source = node_modules() / "pyodide"
    lock = json.loads((source / "pyodide-lock.json").read_bytes())
    entry = {"file_name": micropip, "sha256": hashlib.sha256(content).hexdigest()}
    lock["packages"] = {"micropip": lock["packages"]["micropip"] | entry} if micropip else {}
    names = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
    files = {name: (source / name).read_bytes() for name in names}
    files |= {"pyodide-lock.json": json.dumps(lock).encode()} | ({micropip: content} if micropip else {})
    return {f"pyodide/{name}": data for name, data in files.items()}


def pyscript_files() -> Files:
    chunks = (node_modules() / "@pyscript/core/dist").iterdir()
    return {
        f"pyscript/{path.name}": path.read_bytes() for path in chunks if _PYSCRIPT_CHUNK.fullmatch(path.name)
    }


def _character_maps() -> Files:
    maps = (node_modules() / _CMAPS).iterdir()
    return {f"cmaps/{path.name}": path.read_bytes() for path in maps if _JAPANESE_CMAP.fullmatch(path.stem)}


def _assemble(folder: Path) -> None:
    libraries = {path: data for each in library_wheels() for path, data in library_code(each)[2].items()}
    code = standard_library() | placed("site-packages/", _compiled(libraries))

    def take(wanted: re.Pattern[str]) -> Files:
        return {_LIBRARY + path: code.pop(path) for path in list(code) if wanted.fullmatch(path)}

    files = pyodide_files() | {
        INSTALLER_PACK: lzma.compress(packed(take(_IN_INSTALLER_PACK))),
        LATER_PACK: lzma.compress(packed(take(_IN_LATER_PACK))),
        LIBRARIES_PACK: lzma.compress(packed(take(_IN_LIBRARIES_PACK) | placed(_HOME, _pyscript_bytecode()))),
        # Pyodide insists on a zip, which would be larger. Browsers unpack only gzip; Python can unpack xz.
        STDLIB: zipped({}),
        STDLIB_PACK: gzip.compress(packed(placed(_LIBRARY, code)), mtime=0),
        "licences.txt": _licences(),
    }
    write_folder(folder, files | pyscript_files() | _character_maps())


def placed(folder: str, files: Files) -> Files:
    return {folder + path: data for path, data in files.items()}


def _compiled(files: Files) -> Files:
    return instead_of_sources(files, compile_all(files))


def standard_library() -> Files:
    stock = read_zip(node_modules() / STDLIB).items()
    return _compiled(
        {
            path: data
            for path, data in stock
            if not (_UNUSED_STDLIB.fullmatch(path) or _FROZEN.fullmatch(path))
        }
    )


def left_out_modules() -> list[str]:
    stock = read_zip(node_modules() / STDLIB)
    paths = [path for path in stock if _UNUSED_STDLIB.fullmatch(path) or _IN_INSTALLER_PACK.fullmatch(path)]
    return [path.removesuffix(".py").removesuffix("/__init__").replace("/", ".") for path in paths]


def _pyscript_bytecode() -> Files:
    """PyScript writes out its Python package at every start, and would compile it each time."""
    sources = read_folder(node_modules() / "@pyscript/core/src/stdlib/pyscript", "pyscript/")
    return in_pycache(compile_all(sources))


def _npm_licence(folder: Path) -> bytes:
    """A package without a licence file names its terms and its author in its manifest."""
    if found := sorted(folder.glob("[Ll][Ii][Cc][Ee][Nn][CScs][Ee]*")):
        return b"\n".join(path.read_bytes() for path in found)
    manifest = json.loads((folder / "package.json").read_bytes())
    terms = HERE / "licences/terms" / f"{manifest['license']}.txt"
    author = manifest.get("author", f"the authors of {manifest['name']}")
    return f"Copyright (c) {author}\n\n".encode() + terms.read_bytes()


def _licences() -> bytes:
    texts = {path.stem: path.read_bytes() for path in sorted((HERE / "licences").glob("*.txt"))}
    # PyScript's files have its dependencies bundled in.
    for place, package in json.loads((HERE / "package-lock.json").read_bytes())["packages"].items():
        if not _NOT_SHIPPED.search(place):
            name = f"{place.rpartition('node_modules/')[2]} {package['version']} ({package.get('license')})"
            texts[name] = _npm_licence(node_modules().parent / place)
    texts["Adobe's CMaps"] = _npm_licence(node_modules() / _CMAPS)
    for published in library_wheels():
        found = [data for path, data in read_zip(published).items() if _LICENCE.search(path)]
        texts[" ".join(published.name.split("-")[:2])] = b"\n".join(found)
    rule = "=" * 78
    return b"\n".join(f"{rule}\n{name}\n{rule}\n\n".encode() + text for name, text in texts.items())
