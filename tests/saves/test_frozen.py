"""What a released version stored or exported opens in every later one.

Each folder here is frozen. To freeze a new format version, run this file once.
"""

import dataclasses
import json
import subprocess
import sys
import typing
from importlib import import_module
from pathlib import Path
from pkgutil import walk_packages
from random import Random

import pytest

import takumori
from support.play import random_play
from support.tapper import Tapper
from takumori.base.text import LANGUAGES, Text, named_texts
from takumori.dice.sources import RandomDice
from takumori.games.game import load_game
from takumori.games.registry import NAMES
from takumori.saves.backup import read_backup, write_backup
from takumori.saves.codec import encode
from takumori.saves.documents import VERSION, dump
from takumori.saves.shelf import Shelf
from takumori.table.log import Entry
from takumori.table.table import Table
from takumori_ui.memory import MemoryPlatform, MemoryStorage

FROZEN = sorted(Path(__file__).parent.glob("v*"))
by_version = pytest.mark.parametrize("folder", FROZEN, ids=lambda folder: folder.name)


def schema():
    """A line for each saved field with its default, each option of a choice, and each text's id."""
    lines, seen = set(), set()

    def visit(kind, field):
        if typing.get_origin(kind) is typing.Literal:
            lines.update(f"{field} may be {option}" for option in typing.get_args(kind))
        elif dataclasses.is_dataclass(kind) and kind not in seen:
            seen.add(kind)
            hints = typing.get_type_hints(kind, localns={"Text": Text})
            for each in dataclasses.fields(kind):
                name = f"{kind.__module__.split('.')[2]}.{kind.__name__}.{each.name}"
                required = each.default is dataclasses.MISSING
                lines.add(name if required else f"{name} = {dump(encode(each.default))}")
                visit(hints[each.name], name)
        for inner in typing.get_args(kind):
            visit(inner, field)

    for game_id in NAMES:
        visit(load_game(game_id).state, "")
        visit(load_game(game_id).character, "")
    visit(Entry, "")
    return lines | {f"text {text_id}" for text_id in all_text_ids()}


def all_text_ids():
    for module in walk_packages(takumori.__path__, "takumori."):
        if module.name.split(".")[1] in ("dice", "games"):
            import_module(module.name)
    return {text_id for text_id in named_texts() if not text_id.startswith("toy.")}


def test_the_present_format_is_frozen_and_still_holds():
    frozen = (Path(__file__).parent / f"v{VERSION}" / "schema.txt").read_text("utf-8").splitlines()
    assert set(frozen) - schema() == set(), "this needs a migration: see docs/formats.md"


@pytest.mark.parametrize("game_id", NAMES)
def test_loading_a_game_registers_every_text_that_its_log_can_hold(game_id):
    script = f"from takumori.games.game import load_game; load_game({game_id!r})\n"
    script += "from takumori.base.text import named_texts; print(*named_texts(), sep='\\n')"
    loaded = subprocess.check_output(
        [sys.executable, "-c", script], cwd=Path(takumori.__file__).parents[1], text=True
    )
    catalogued = {
        each
        for each in all_text_ids()
        if each.startswith(f"{game_id}.") and not each.split(".")[1][0].isupper()
    }
    assert catalogued - set(loaded.splitlines()) == set()


@by_version
def test_a_frozen_backup_opens_whole_and_plays_on(folder):
    tables = read_backup((folder / "backup.json").read_bytes())
    assert [table.game.id for table in tables] == list(NAMES)
    for table in tables:
        texts = [event.text for entry in table.log.recent for event in entry.events]
        assert not any(text.render(language).startswith("[?]") for text in texts for language in LANGUAGES)
        assert list(random_play(table.state, 1, 10))


@by_version
def test_frozen_storage_opens_in_the_app_with_what_its_backup_holds(folder):
    storage = MemoryStorage()
    storage.values = json.loads((folder / "storage.json").read_bytes())
    tapper = Tapper(platform=MemoryPlatform(storage=storage))
    for expected in read_backup((folder / "backup.json").read_bytes()):
        tapper.app.sitting.open(expected.game.id)
        assert tapper.state == expected.state
        assert list(tapper.app.sitting.table.log.newest_first()) == list(expected.log.newest_first())
        for route in ("roll", "characters", "combat", "session", "log"):
            tapper.go(f"#/{route}")


def freeze(folder):
    storage, tables = MemoryStorage(), []
    for game_id in NAMES:
        game, shelf, random = load_game(game_id), Shelf(storage), Random(1)
        table = Table(game_id, *game.sample("ja")[:1], game, game.sample("ja")[1])
        for step in range(110):
            commands = game.legal(table.state)
            own = [command for command in commands if game_id in type(command).__module__]
            table = shelf.save(
                table.play(random.choice(own or commands), RandomDice(random), 1_800_000_000 + step), 0
            )
        tables.append(shelf.save(table.undo(), 0))
    folder.mkdir()
    kept = {key: text for key, text in storage.values.items() if ":spare:" not in key}
    (folder / "storage.json").write_text(json.dumps(kept, ensure_ascii=False, indent=0), "utf-8")
    (folder / "backup.json").write_text(dump(json.loads(write_backup(tables))), "utf-8")
    (folder / "schema.txt").write_text("\n".join([*sorted(schema()), ""]), "utf-8")


if __name__ == "__main__":
    freeze(Path(__file__).parent / f"v{VERSION}")
