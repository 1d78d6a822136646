import base64
import csv
import gzip
import hashlib
import json
import lzma
import re
import socket
import subprocess
import sys
from io import BytesIO
from pathlib import Path

import pytest

from takumori_site import installing, tools
from takumori_site.builder import APP_PACK, WHEEL_PACK, assemble, build, own_packages, stage_of
from takumori_site.bytecode import lean
from takumori_site.server import serve
from takumori_site.tools import BuildError
from takumori_site.vendor import INSTALLER_PACK, LATER_PACK, LIBRARIES_PACK, SITE_PACKAGES, left_out_modules
from takumori_site.wheels import read_folder, read_zip, write_folder


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    build(folder)
    return folder


def with_view(source):
    packages = own_packages()
    packages["takumori_ui"]["takumori_ui/extra.py"] = source.encode()
    return packages


def unpacked(site, name):
    pack = BytesIO(lzma.decompress((site / name).read_bytes()))
    index = json.loads(pack.read(int.from_bytes(pack.read(4), "little")))
    return {path: pack.read(length) for path, length in index["files"]}


def libraries_in(site, names=(LIBRARIES_PACK, LATER_PACK, INSTALLER_PACK)):
    files = [path for name in names for path in unpacked(site, name)]
    paths = [path.removeprefix(SITE_PACKAGES) for path in files if path.startswith(SITE_PACKAGES)]
    return {path.split("/")[0].removesuffix(".pyc") for path in paths}


def test_the_release_lists_every_file_with_its_hash(site):
    files = read_folder(site)
    release = json.loads(files.pop("release.json"))
    assert {name: entry["sha256"] for name, entry in release["files"].items()} == {
        name: hashlib.sha256(data).hexdigest() for name, data in files.items()
    }
    assert f'data-build="{release["build"]}"' in files["index.html"].decode()


def test_the_download_stays_small(site):
    sizes = {name: len(gzip.compress(data, 6)) for name, data in read_folder(site).items()}
    assert sum(size for name, size in sizes.items() if stage_of(name) != "later") <= 6_000_000
    assert sum(sizes.values()) <= 7_500_000


def test_a_start_waits_for_nothing_that_reads_documents(site):
    assert libraries_in(site, [LATER_PACK]) == {"markdown_it", "mdurl", "segno", "defusedxml"}
    assert "markdown_it" not in libraries_in(site, [LIBRARIES_PACK])
    readers = [
        LATER_PACK,
        "web-page.js",
        "word-worker.js",
        "pdf-worker.js",
        "cmaps/Adobe-Japan1-UCS2.bcmap",
    ]
    assert {((site / name).exists(), stage_of(name)) for name in readers} == {(True, "later")}


def test_shipped_source_loses_its_docstrings_and_signatures_and_keeps_its_lines():
    source = 'class 卓:\n    """One.\n\n    Two."""\n    size: int\ntext = """a\n"""\n"""Three."""\n'
    assert (
        lean("", source.encode()).decode() == 'class 卓:\n    ""\n\n\n    size: int\ntext = """a\n"""\n""\n'
    )
    source = 'def f(卓: (\nint) = "é", *b: *T) -> int: ...\ndef g(a: int) -> tuple[\nint]: ...'
    assert lean("", source.encode()).decode() == 'def f(卓\n = "é", *b): ...\ndef g(a) -> tuple[\nint]: ...'


def test_a_change_to_a_view_changes_nothing_but_its_pack_and_the_page(site):
    before, after = read_folder(site), assemble(with_view("ICON = 'tractor'"))
    changed = {name.split("-")[0] for name in after if after[name] != before[name]}
    assert changed == {"python/app.bin", "index.html", "release.json"}
    assert b'<symbol id="i-tractor"' in after["index.html"]
    assert b"i-tractor" not in before["index.html"]


def test_the_rules_wheel_is_pure_python_that_runs_anywhere(site, tmp_path):
    on_a_phone = unpacked(site, APP_PACK) | unpacked(site, WHEEL_PACK)
    write_folder(tmp_path, {path[1:]: data for path, data in on_a_phone.items()})
    wheel = Path(installing.prepare(f"{tmp_path}/wheels", f"{tmp_path}{SITE_PACKAGES}"))
    left = read_folder(Path(f"{tmp_path}{SITE_PACKAGES}takumori"))
    assert left == {}, "what the snapshot imports is what micropip installs"

    files = read_zip(wheel)
    assert not [name for name in files if re.search(r"\.(js|html|so|pyc)$|/cli/", name)]
    [record] = (files.pop(name) for name in list(files) if name.endswith("/RECORD"))
    assert {name: fingerprint for name, fingerprint, _ in csv.reader(record.decode().splitlines()[:-1])} == {
        name: "sha256=" + base64.urlsafe_b64encode(hashlib.sha256(data).digest()).decode().rstrip("=")
        for name, data in files.items()
    }
    script = f"import sys; sys.path.insert(0, {str(wheel)!r}); import takumori as t; print(t.__file__, t.roll('2D6', faces=[3, 4]).total)"
    place, total = subprocess.check_output([sys.executable, "-I", "-c", script], text=True).rsplit(maxsplit=1)
    assert (place.startswith(str(wheel)), total) == (True, "7")


def test_every_vendored_part_has_its_licence(site):
    parts = re.split(r"={78}\n(.+)\n={78}\n", (site / "licences.txt").read_text("utf-8"))
    texts = {name.split()[0]: text for name, text in zip(parts[1::2], parts[2::2], strict=True)}
    libraries = {"markdown_it_py", *libraries_in(site)} - {"attr", "markdown_it"}
    for name in [
        "Takumori",
        "Pyodide",
        "CPython",
        *("Emscripten", "zstd", "libffi", "mpdecimal", "expat", "HACL"),
        "@pyscript/core",
        "idiomorph",
        "lucide-static",
        *("pdfjs-dist", "Adobe's", "mammoth", "jszip", "turndown"),
        *libraries,
    ]:
        assert name in texts
    assert [name for name, text in zip(parts[1::2], parts[2::2], strict=True) if len(text) < 500] == []


def test_a_rebuild_removes_its_own_old_files_and_no_others(tmp_path):
    folder = tmp_path / "site"
    folder.mkdir()
    for path in (folder / "old.js", folder / "CNAME", tmp_path / "outside"):
        path.touch()
    (folder / "release.json").write_text(
        json.dumps({"app": "takumori", "files": {"old.js": {}, "../outside": {}}})
    )
    build(folder)
    assert [path.exists() for path in (folder / "old.js", folder / "CNAME", tmp_path / "outside")] == [
        False,
        True,
        True,
    ]


def test_a_folder_with_other_files_is_refused(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    with pytest.raises(BuildError, match="holds other files"):
        build(tmp_path)
    assert read_folder(tmp_path) == {"index.html": b"mine"}


def test_a_syntax_error_names_its_file():
    with pytest.raises(BuildError, match=r"(?s)takumori_ui/extra\.py.*SyntaxError"):
        assemble(with_view("def ("))


def test_a_machine_without_node_is_told_so(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("TAKUMORI_CACHE", str(tmp_path))
    with pytest.raises(BuildError, match=r"needs Node\.js"):
        tools.node_modules()
    assert list(tmp_path.iterdir()) == [], "a failed step leaves nothing that could pass for its result"


def test_a_port_in_use_is_told_so():
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(BuildError, match="--port"):
        serve(port=taken.getsockname()[1])


def test_the_app_imports_nothing_that_the_site_leaves_out(site):
    """An import inside a function would otherwise fail only when somebody taps on it."""
    left_out = left_out_modules()
    known = (
        sys.stdlib_module_names
        | libraries_in(site, (LIBRARIES_PACK, LATER_PACK))
        | {"pyodide", *own_packages()}
    )
    sources = [
        data for files in own_packages().values() for name, data in files.items() if name.endswith(".py")
    ]
    imported = {
        name.decode()
        for source in sources
        for name in re.findall(rb"(?m)^ *(?:from|import) ([\w.]+)(?: import|$)", source)
    }
    assert "htpy" in imported
    assert {name for name in imported if name in left_out or name.split(".")[0] not in known} == set()
