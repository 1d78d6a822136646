"""What a released version stored or exported opens in every later one.

Each numbered folder here is frozen. To freeze a new format version, run this file once.
"""

import json
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

import takumori
from saves import schema
from support.backups import write_backup
from support.logs import OLD_GAMES
from support.play import belongs_to, random_play
from support.tapper import Tapper
from takumori.base.text import LANGUAGES
from takumori.dice.sources import RandomDice
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.saves.backup import read_backup
from takumori.saves.documents import VERSION, dump
from takumori.saves.storage import MemoryStorage
from takumori.saves.table_store import TableStore
from takumori.systems.common import COMMON_FEATURES
from takumori.table.table import Table
from takumori_ui.memory import MemoryPlatform

FROZEN = sorted(Path(__file__).parent.glob("v*"))
by_version = pytest.mark.parametrize("folder", FROZEN, ids=lambda folder: folder.name)


@pytest.mark.parametrize("game_id", NAMES)
def test_loading_a_game_registers_every_text_that_its_log_can_hold(game_id):
    script = f"from takumori.engine.game import load_game; load_game({game_id!r})\n"
    script += "from takumori.base.text import named_texts; print(*named_texts(), sep='\\n')"
    loaded = subprocess.check_output(
        [sys.executable, "-c", script], cwd=Path(takumori.__file__).parents[1], text=True
    )
    ids = (text.id for text in schema.all_texts())
    catalogued = {
        each for each in ids if each.startswith(f"{game_id}.") and not each.split(".")[1][0].isupper()
    }
    assert catalogued - set(loaded.splitlines()) == set()


@by_version
def test_a_frozen_backup_opens_whole_and_plays_on(folder):
    tables = read_backup((folder / "backup.json").read_bytes())
    assert sorted(table.game.id for table in tables) == sorted(OLD_GAMES)
    for table in tables:
        texts = [event.text for entry in table.log.recent for event in entry.events]
        assert not any(text.render(language).startswith("[?]") for text in texts for language in LANGUAGES)
        assert list(random_play(table.state, 1, 10))


@by_version
def test_a_backup_reads_whole_before_any_game_has_been_loaded(folder):
    script = "import sys; from takumori.saves.backup import read_backup\n"
    script += (
        "print(ascii([table.log.recent for table in read_backup(sys.stdin.buffer.read())]).count('[?]'))"
    )
    unknown = subprocess.check_output(
        [sys.executable, "-c", script],
        input=(folder / "backup.json").read_bytes(),
        cwd=Path(takumori.__file__).parents[1],
    )
    assert int(unknown) == 0


def test_a_backup_needs_no_log():
    backup = {"takumori": "backup", "version": 1, "tables": [{"name": "Bare", "game": "", "state": {}}]}
    assert [table.log.recent for table in read_backup(json.dumps(backup))] == [()]


@by_version
def test_frozen_storage_opens_in_the_app_with_what_its_backup_holds(folder):
    storage = MemoryStorage()
    storage.values = json.loads((folder / "storage.json").read_bytes())
    tapper = Tapper(platform=MemoryPlatform(storage=storage))
    for expected in read_backup((folder / "backup.json").read_bytes()):
        tapper.device.tables.open(expected.game.id)
        assert tapper.state == expected.state
        assert list(tapper.table.log.newest_first()) == list(expected.log.newest_first())
        for route in ("roll", "characters", "combat", "session", "log"):
            tapper.go(f"#/{route}")


def freeze(folder):
    storage, tables = MemoryStorage(), []
    for game_id in NAMES:
        game, store, random = load_game(game_id), TableStore(storage), Random(1)
        table = Table(game_id, *game.sample("ja")[:1], game, game.sample("ja")[1])
        for step in range(110):
            commands = game.legal(table.state)
            own = [command for command in commands if not belongs_to(command, *COMMON_FEATURES)]
            table = store.save(
                table.play(random.choice(own or commands), RandomDice(random), 1_800_000_000 + step), 0
            )
        tables.append(store.save(table.undo(), 0))
    folder.mkdir()
    kept = {key: text for key, text in storage.values.items() if ":spare:" not in key}
    (folder / "storage.json").write_text(json.dumps(kept, ensure_ascii=False, indent=0), "utf-8")
    (folder / "backup.json").write_text(dump(json.loads(write_backup(tables))), "utf-8")
    if schema.breaches(schema.read(schema.RELEASED) | schema.read(schema.ADDED), schema.present()):
        schema.write(schema.RELEASED.with_stem(folder.name), schema.present())
        schema.write(schema.ADDED, ())


if __name__ == "__main__":
    freeze(Path(__file__).parent / f"v{VERSION}")
