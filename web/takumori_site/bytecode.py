"""Compiling ahead of time: the browser would spend most of its start on it."""

import ast
import base64
import json
import os
from collections.abc import Mapping
from functools import cache
from itertools import accumulate
from pathlib import PurePosixPath

from takumori_site.tools import HERE, BuildError, cache_root, digest, node_modules, run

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
def lean(path: str, source: bytes) -> bytes:
    """Without docstrings and functions' annotations, which nothing on a phone reads. Lines keep their numbers.

    Python would make a second function of each one's annotations, to compile and to hold in the snapshot.
    """
    try:
        tree = ast.parse(source, path)
    except SyntaxError as error:
        raise BuildError(f"{path}, line {error.lineno}: SyntaxError: {error.msg}") from error
    lines = [0, *accumulate(map(len, source.splitlines(keepends=True)))]

    def span(node: ast.stmt | ast.expr | ast.arg) -> tuple[int, int]:
        assert node.end_lineno is not None
        assert node.end_col_offset is not None
        return lines[node.lineno - 1] + node.col_offset, lines[node.end_lineno - 1] + node.end_col_offset

    cuts = []
    for node in ast.walk(tree):
        match node:
            case ast.Expr(ast.Constant(str())):
                cuts.append((*span(node), b'""'))
            case ast.arg(name, ast.expr()):
                start, end = span(node)
                cuts.append((start + len(name.encode()), end, b""))
            # Outside the parentheses a line cannot be left empty, so a long one stays.
            case ast.FunctionDef(returns=ast.expr() as returns) if returns.lineno == returns.end_lineno:
                start, end = span(returns)
                if source.endswith(b" -> ", 0, start):
                    cuts.append((start - len(b" -> "), end, b""))
    kept = bytearray(source)
    for start, end, stand_in in sorted(cuts, reverse=True):
        kept[start:end] = stand_in + b"\n" * source.count(b"\n", start, end)
    return bytes(kept)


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
