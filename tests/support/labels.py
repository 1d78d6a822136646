"""Every text of the app in both languages, read from the source."""

import ast
import re
import tomllib
from functools import cache
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
JAPANESE = re.compile("[ぁ-ヿ一-鿿]")


class Pair(NamedTuple):
    ja: str
    en: str
    file: str


def _in_python(source):
    """`Text(ja, en)`, `ui.t(ja, en)`, and the end of a row such as a tab's."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name("Text") | ast.Attribute(attr="t" | "tell"), [ja, en, *_]) | ast.Tuple(
                [_, _, *_, ja, en]
            ):
                if all(isinstance(each, ast.Constant) and isinstance(each.value, str) for each in (ja, en)):
                    yield ja.value, en.value


def _in_toml(value):
    match value:
        case {"ja": str(ja), "en": str(en)}:
            yield ja, en
        case dict() | list():
            for each in value.values() if isinstance(value, dict) else value:
                yield from _in_toml(each)


READERS = {
    "py/**/*.py": _in_python,
    "web/takumori_ui/**/*.py": _in_python,
    "py/**/rules.toml": lambda source: _in_toml(tomllib.loads(source)),
    "web/takumori_site/static/js/messages.js": re.compile(r'\[\s*"(.+?)",\s*"(.+?)",?\s*\]').findall,
}


@cache
def pairs():
    found = (
        Pair(ja, en, path.relative_to(ROOT).as_posix())
        for pattern, read in READERS.items()
        for path in ROOT.glob(pattern)
        for ja, en in read(path.read_text("utf-8"))
        if JAPANESE.search(ja) and re.search("[A-Za-z]", en)
    )
    return [pair for pair in found if not _is_format(pair)]


def _is_format(pair):
    """A word that a reader looks for. Documents hold it, so it cannot follow the screens."""
    return "|" in pair.ja + pair.en or (
        bool(re.match("py/.*/(scenario_text|io/|listing)", pair.file)) and not pair.ja.endswith("。")
    )
