"""What import-linter's contracts cannot say."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

from takumori.engine.registry import NAMES

ROOT = Path(__file__).parents[1]

# A manifest names the types of its parts, in annotations only.
MANIFEST_TYPES = {
    "takumori_ui.games": {"takumori_ui.roller.pads"},
}


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions and under TYPE_CHECKING count too."""
    graph = grimp.build_graph("takumori", "takumori_ui", "takumori_site", cache_dir=None)
    imports = {
        module: graph.find_modules_directly_imported_by(module) - MANIFEST_TYPES.get(module, set())
        for module in graph.modules
    }
    assert len(list(TopologicalSorter(imports).static_order())) > 100


def test_no_shared_file_names_a_game():
    words = {*NAMES, *(name.ja for name in NAMES.values()), *(name.en for name in NAMES.values())}
    named = re.compile(
        "|".join([*map(re.escape, words), "cthulhu", "クトゥルフ", "ハウリング"]), re.IGNORECASE
    )
    files = [
        path
        for top in ("py", "web")
        for kind in ("py", "css", "js", "html", "toml")
        for path in (ROOT / top).rglob(f"*.{kind}")
    ]
    shared = [path.relative_to(ROOT) for path in files if not NAMES.keys() & path.relative_to(ROOT).parts]
    naming = [path.as_posix() for path in shared if named.search((ROOT / path).read_text("utf-8"))]
    assert naming == ["py/takumori/engine/registry.py"]
