"""Compiling ahead of time: the browser would spend most of its start on it."""

import ast
import base64
import json
import os
from collections.abc import Mapping
from functools import cache
from pathlib import PurePosixPath

from takumori_site.tools import HERE, cache_root, digest, node_modules, run

Files = dict[str, bytes]
"""Contents by relative POSIX path."""

PYTHON = "3.14"
"""The Python inside the pinned Pyodide."""


def compile_all(sources: Mapping[str, bytes]) -> Files:
    """The bytecode of each `.py` file among `sources`, without docstrings. Only what is new is compiled."""
    modules = node_modules()
    store = cache_root() / f"pyc-{digest(modules.parent.name.encode(), (HERE / 'compile.mjs').read_bytes())}"
    store.mkdir(exist_ok=True)
    places = {
        path: store / digest(path.encode(), source)
        for path, source in sources.items()
        if path.endswith(".py")
    }
    if new := [path for path, place in places.items() if not place.exists()]:
        jobs = json.dumps([(path, sources[path].decode()) for path in new])
        output = run("node", HERE / "compile.mjs", modules / "pyodide", feed=jobs.encode())
        for path, code in zip(new, json.loads(output), strict=True):
            draft = places[path].with_suffix(f".{os.getpid()}")
            draft.write_bytes(base64.b64decode(code))
            draft.replace(places[path])
    return {path: place.read_bytes() for path, place in places.items()}


@cache
def without_docstrings(source: bytes) -> bytes:
    """Nothing on a phone reads them. The other lines keep their numbers, for tracebacks."""
    lines = source.splitlines()
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Expr(ast.Constant(str()), lineno=first, end_lineno=int(last)):
                lines[first - 1] = lines[first - 1][: node.col_offset] + b'""'
                lines[first:last] = [b""] * (last - first)
    return b"\n".join(lines)


def instead_of_sources(files: Files, bytecode: Files) -> Files:
    """The smaller layout: `module.pyc` where `module.py` was."""
    return {
        path + "c" if path in bytecode else path: bytecode.get(path, data) for path, data in files.items()
    }


def in_pycache(bytecode: Files) -> Files:
    """The layout that goes beside the sources."""
    tag = "cpython-" + PYTHON.replace(".", "")
    paths = {PurePosixPath(path): code for path, code in bytecode.items()}
    return {str(path.parent / "__pycache__" / f"{path.stem}.{tag}.pyc"): code for path, code in paths.items()}
