"""Where a class stands, and what it is called, is no part of a save or a message."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).parents[1]
SOURCE = TESTS.parent / "py"

MOVES = {
    "takumori.games.howling.character": "takumori.games.howling.person",
    "takumori.games.howling.scenes": "takumori.interludes",
    "takumori.engine.edits": "takumori.table.edits",
}
NAMES = {"Hero": "Champion", "NextScene": "TurnThePage", "PlayRecord": "Story", "T": "Sentences"}


def path_of(root, module):
    return root.joinpath(*module.split(".")).with_suffix(".py")


def rearranged(code):
    """As an editor would: in imports and names, and never within a string."""
    for old, new in MOVES.items():
        (package, _, name), (new_package, _, new_name) = old.rpartition("."), new.rpartition(".")
        code = code.replace(f"from {old} import", f"from {new} import")
        code = re.sub(
            rf"from {package} import ([\w, ]*)\b{name}\b",
            rf"from {new_package} import {new_name} as {name}\nfrom {package} import \1__name__ as _",
            code,
        )
    names = rf'("[^"\n]*")|\b({"|".join(NAMES)})\b'
    return re.sub(names, lambda found: found[1] or NAMES[found[2]], code)


@pytest.fixture(scope="module")
def moved(tmp_path_factory):
    root = tmp_path_factory.mktemp("moved")
    shutil.copytree(SOURCE, root / "py", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("support", "identity", "saves"):
        shutil.copytree(TESTS / name, root / "tests" / name, ignore=shutil.ignore_patterns("__pycache__"))
    for old, new in MOVES.items():
        path_of(root / "py", old).rename(path_of(root / "py", new))
    for path in root.rglob("*.py"):
        path.write_text(rearranged(path.read_text("utf-8")), "utf-8")
    return root


def run(root, *arguments):
    path = os.pathsep.join(map(str, (root / "py", root / "tests", TESTS.parent / "web")))
    return subprocess.check_output(
        [sys.executable, *arguments], cwd=root / "tests", env=os.environ | {"PYTHONPATH": path}, text=True
    )


def test_the_copy_is_really_rearranged(moved):
    script = "from takumori.engine.game import load_game; print(load_game('howling').character)"
    assert "howling.person.Champion" in run(moved, "-c", script)


def test_saves_logs_and_messages_are_the_same_after_moving_and_renaming(moved):
    written = run(TESTS.parent, "identity/evening.py")
    for moved_id in ("howling.Hero.max_hp", "howling.scene.", "takumori.games.howling.scenes.NextScene"):
        assert moved_id in written
    assert run(moved, "identity/evening.py") == written


def test_the_format_guard_asks_for_no_migration(moved):
    script = "from saves import schema; print(sorted(schema.present()))"
    assert run(moved, "-c", script) == run(TESTS.parent, "-c", script)
