"""The guard on the save format, and the migration that it calls for."""

import json
import subprocess
import sys
from dataclasses import MISSING
from pathlib import Path
from typing import Literal

import pytest

from saves import schema
from support.tapper import Tapper
from takumori.base.records import record
from takumori.base.text import Text
from takumori.saves import documents, head, migrations, pages
from takumori.saves.backup import read_backup
from takumori.saves.codec import encode
from takumori.saves.storage import MemoryStorage
from takumori.saves.table_store import TableStore
from takumori_ui.memory import MemoryPlatform

V1 = Path(__file__).parent / "v1"


def test_the_code_keeps_the_recorded_format_and_adds_nothing_unrecorded():
    # A process of its own, since other tests make up texts.
    script = "import json, schema; print(json.dumps(sorted(schema.present())))"
    present = set(json.loads(subprocess.check_output([sys.executable, "-c", script], cwd=schema.HERE)))
    recorded = schema.read(schema.RELEASED) | schema.read(schema.ADDED)
    assert schema.breaches(recorded, present) == [], "this needs a migration: see docs/formats.md"
    assert present - recorded == set(), "run: python tests/saves/schema.py"


def test_the_typed_schema_covers_all_that_was_frozen_without_types():
    typed = schema.read(schema.HERE / "schemas" / "v1.txt")
    names = {fact.partition("(")[0] for fact in typed if fact.startswith("text ")}
    for fact in schema.read(V1 / "schema.txt"):
        name, _, option = fact.partition(" may be ")
        assert (
            {fact, f"{fact} is required"} & typed
            or fact in names
            or any(each.startswith(f"{name} holds ") and f"'{option}'" in each for each in typed)
        ), fact


def facts(**fields):
    # Fields without a default must come first.
    defaults = {name: default for name, (_, default) in fields.items() if default is not MISSING}
    kinds = {name: fields[name][0] for name in sorted(fields, key=defaults.__contains__)}
    return schema.field_facts(record("any.Hero")(type("Hero", (), {"__annotations__": kinds, **defaults})))


@pytest.mark.parametrize(
    ("fields", "allowed"),
    [
        ({"hp": (int | None, 0), "row": (Literal["front", "rear", "air"], "front")}, True),
        ({"mp": (int, 0)}, True),
        ({"mp": (int, MISSING)}, False),
        ({"hp": (str, 0)}, False),
        ({"hp": (tuple[int, ...], 0)}, False),
        ({"hp": (int, 1)}, False),
        ({"hp": None}, False),
        ({"row": (Literal["front"], "front")}, False),
    ],
)
def test_a_record_may_only_grow(fields, allowed):
    old = {"hp": (int, 0), "row": (Literal["front", "rear"], "front")}
    new = {name: rest for name, rest in (old | fields).items() if rest}
    assert (schema.breaches(facts(**old), facts(**new)) == []) == allowed


def test_a_text_may_be_reworded_but_keeps_its_parameters():
    def breaches(ja, en):
        old = schema.text_facts([Text("{who}が休む", "{who} rests", "rest")])
        return schema.breaches(old, schema.text_facts([Text(ja, en, "rest")]))

    assert breaches("{who}は休んだ", "{who} rested") == []
    assert breaches("{hero}が休む", "{hero} rests") == ["no longer true: text rest(who)"]
    assert breaches("{who}が休む", "{who} rests {hours}") != []


def test_the_command_records_additions_and_then_protects_them(tmp_path, monkeypatch):
    for name in ("RELEASED", "ADDED"):
        monkeypatch.setattr(schema, name, tmp_path / name)
        schema.write(tmp_path / name, ())
    monkeypatch.setattr(schema, "present", lambda: facts(hp=(int, 0)))
    schema.record_additions()
    monkeypatch.setattr(schema, "present", lambda: facts(life=(int, 0)))
    with pytest.raises(SystemExit, match=r"no longer true: any\.Hero\.hp"):
        schema.record_additions()
    assert schema.read(schema.ADDED) == facts(hp=(int, 0))


def renamed(raw, names):
    """The same JSON, with keys renamed at any depth."""
    if isinstance(raw, dict):
        return {names.get(key, key): renamed(value, names) for key, value in raw.items()}
    return [renamed(item, names) for item in raw] if isinstance(raw, list) else raw


def test_a_migration_carries_backups_stored_tables_and_their_log_pages(monkeypatch):
    """As if this format called a field `troupe` and a text parameter `doer`, and the next renamed them."""
    now = {"troupe": "characters", "doer": "who"}
    then = {new: old for old, new in now.items()}
    frozen = (V1.with_name(f"v{documents.VERSION}") / "backup.json").read_bytes()
    expected, backup = read_backup(frozen), json.dumps(renamed(json.loads(frozen), then))

    tapper = Tapper(platform=MemoryPlatform(storage=MemoryStorage()))
    with monkeypatch.context() as old_release:
        for module in (head, pages):
            old_release.setattr(module, "encode", lambda value: renamed(encode(value), then))
        for table in expected:
            tapper.device.tables.adopt(table)
    stored = tapper.storage
    assert any('"troupe"' in text for text in stored.values())

    monkeypatch.setitem(migrations.MIGRATIONS, documents.VERSION, lambda content: renamed(content, now))
    monkeypatch.setattr(documents, "VERSION", documents.VERSION + 1)
    storage = MemoryStorage()
    storage.values = stored
    store = TableStore(storage)
    opened = {listing.game: store.read(listing.id) for listing in store.listings()}
    for table, restored in zip(expected, read_backup(backup), strict=True):
        assert opened[table.game.id].log.pages
        for migrated in (restored, opened[table.game.id]):
            assert migrated.state == table.state
            assert list(migrated.log.newest_first()) == list(table.log.newest_first())
