"""What import-linter's contracts cannot say."""

import ast
import re
from collections import Counter
from graphlib import TopologicalSorter
from pathlib import Path

import grimp

from takumori.engine.registry import NAMES

ROOT = Path(__file__).parents[1]


def test_no_modules_import_each_other_in_a_circle():
    """Imports inside functions and under TYPE_CHECKING count too."""
    graph = grimp.build_graph("takumori", "takumori_ui", "takumori_site", cache_dir=None)
    imports = {module: graph.find_modules_directly_imported_by(module) for module in graph.modules}
    assert len(list(TopologicalSorter(imports).static_order())) > 100


def test_the_engine_has_at_most_24_modules():
    """What only some games or scenarios need belongs in a package above it."""
    assert 0 < len(list((ROOT / "py/takumori/engine").rglob("*.py"))) <= 24


def test_no_two_shared_types_have_one_name():
    def types_in(path):
        for node in ast.parse(path.read_text("utf-8")).body:
            if isinstance(node, ast.ClassDef):
                yield node.name
            elif isinstance(node, ast.AnnAssign) and ast.unparse(node.annotation) == "TypeAlias":
                yield node.target.id

    files = [path for top in ("py", "web") for path in (ROOT / top).rglob("*.py")]
    shared = [path for path in files if not NAMES.keys() & path.relative_to(ROOT).parts]
    counts = Counter(name for path in shared for name in types_in(path) if not name.startswith("_"))
    assert counts["World"] == counts["Viewer"] == 1
    # Every module calls its own catalog of texts `T`.
    assert [name for name, count in counts.items() if count > 1] == ["T"]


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
    ids = re.compile(
        r'(@record\(|wire_name=|prefix=|name_all\(\s*)"[\w.]+"'
    )  # They are opaque, and can never change.
    texts = {path.as_posix(): ids.sub("", (ROOT / path).read_text("utf-8")) for path in shared}
    naming = [path for path, text in texts.items() if named.search(text)]
    assert naming == ["py/takumori/engine/registry.py"]

    # A system serves a family of games, and may speak of what they have in common.
    ideas = re.compile(
        r"may_grow|madness|insan|sanity|(?<![a-z])san(?![a-z])|investigator|正気|狂気|探索者", re.I
    )
    assert [path for path, text in texts.items() if "/systems/" not in path and ideas.search(text)] == []


def test_no_game_decides_by_hand_who_reads_an_event():
    """`step.log` takes `sheet_of` and `otherwise`, and fills the second version with no more than it shows."""

    def is_by_hand(call):
        name = ast.unparse(call.func)
        secrecy = [ast.unparse(each.value) for each in call.keywords if each.arg in ("audience", "otherwise")]
        return name == "Event" or (name == "replace" and secrecy) or ".is_open" in str(secrecy)

    files = [path for top in ("games", "systems") for path in (ROOT / "py/takumori" / top).rglob("*.py")]
    nodes = [(path, node) for path in files for node in ast.walk(ast.parse(path.read_text("utf-8")))]
    calls = [(path, node) for path, node in nodes if isinstance(node, ast.Call)]
    assert any(ast.unparse(call.func) == "step.log" for _, call in calls)
    assert [f"{path.name}:{call.lineno}" for path, call in calls if is_by_hand(call)] == []


def test_no_two_games_style_the_same_class():
    """Their stylesheets are served as one."""
    owners = Counter(
        name
        for game in NAMES
        for name in {
            found
            for sheet in (ROOT / "web/takumori_ui/games" / game).rglob("*.css")
            for found in re.findall(r"^\.([\w-]+) \{", sheet.read_text(), re.MULTILINE)
        }
    )
    assert owners
    assert [name for name, games in owners.items() if games > 1] == []
