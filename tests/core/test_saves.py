import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.backups import write_backup
from takumori.base.errors import Error
from takumori.dice.sources import RandomDice
from takumori.engine.edits import Edit
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.saves.backup import read_backup
from takumori.saves.pages import PAGE_SIZE
from takumori.saves.patches import diff, patched
from takumori.saves.storage import MemoryStorage, StorageError
from takumori.saves.table_store import TableStore
from takumori.table.table import Table

VALUES = st.recursive(
    st.none() | st.integers(0, 3) | st.text("ab", max_size=2),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("xyz"), inner),
    max_leaves=12,
)


def sample(game_id="howling"):
    game = load_game(game_id)
    name, state = game.sample("ja")
    return Table("t1", name, game, state)


def renamed(table, name):
    return table.play(Edit(("characters", "pc1", "name"), name), RandomDice(), 0)


def played(store, count):
    table = sample()
    for number in range(count):
        table = store.save(renamed(table, f"名前{number}"), number)
    return table


class Killed(BaseException):
    pass


class DyingStorage(MemoryStorage):
    writes_left = -1

    def set(self, key, value):
        self.writes_left -= 1
        if self.writes_left == -1:
            raise Killed
        super().set(key, value)


@settings(derandomize=True, max_examples=300, database=None, deadline=None)
@given(VALUES, VALUES)
def test_a_patch_turns_one_value_into_the_other(old, new):
    assert patched(old, json.loads(json.dumps(diff(old, new)))) == new


def test_undo_and_redo_survive_reopening():
    storage = MemoryStorage()
    store = TableStore(storage)
    store.save(played(store, 5).undo(), 0)
    for step, name in [
        ("undo", "名前2"),
        ("undo", "名前1"),
        ("redo", "名前2"),
        ("redo", "名前3"),
        ("redo", "名前4"),
    ]:
        store = TableStore(storage)
        table = store.save(getattr(store.open("t1"), step)(), 0)
        assert table.state.get("pc1").name == name


def test_old_entries_move_to_pages_and_none_is_lost():
    storage = MemoryStorage()
    table = played(TableStore(storage), 4 * PAGE_SIZE)
    assert len(table.log.recent) < 2 * PAGE_SIZE
    numbers = [entry.number for entry in TableStore(storage).open("t1").log.newest_first()]
    assert numbers == list(range(4 * PAGE_SIZE, 0, -1))


@pytest.mark.parametrize("writes", range(3))
def test_a_kill_between_any_two_writes_leaves_the_table_before_or_after(writes):
    storage = DyingStorage()
    store = TableStore(storage)
    before = played(store, 2 * PAGE_SIZE - 1)
    after = renamed(before, "last")
    storage.writes_left = writes
    with pytest.raises(Killed):
        store.save(after, 0)
    reopened = TableStore(storage).open("t1")
    expected = after if writes == 2 else before
    assert reopened.state == expected.state
    assert list(reopened.log.newest_first()) == list(expected.log.newest_first())


def test_a_tight_storage_gives_up_undo_and_the_spare_before_the_table():
    storage = MemoryStorage()
    store = TableStore(storage)
    table = played(store, 3)
    storage.capacity = store.used()
    store.save(renamed(table, "長い名前" * 20), 0)
    assert TableStore(storage).open("t1").state.get("pc1").name == "長い名前" * 20


def test_a_save_that_this_tab_has_not_read_is_never_overwritten():
    storage = MemoryStorage()
    storage.values["takumori:table:t1"] = "{broken"
    with pytest.raises(StorageError):
        TableStore(storage).save(sample(), 0)
    assert storage.values == {"takumori:table:t1": "{broken"}


def test_a_damaged_page_costs_only_its_own_entries():
    storage = MemoryStorage()
    played(TableStore(storage), 3 * PAGE_SIZE)
    storage.values["takumori:log:t1:0"] = "???"
    entries = list(TableStore(storage).open("t1").log.newest_first())
    assert len(entries) == 2 * PAGE_SIZE + 1
    assert "damaged" in entries[-1].events[0].text.render("en")


@pytest.mark.parametrize("game_id", NAMES)
def test_a_backup_gives_back_the_state_and_the_log(game_id):
    table = renamed(sample(game_id), "<b>{名前}</b>")
    (again,) = read_backup(write_backup([table]))
    assert (again.name, again.state, again.log) == (table.name, table.state, table.log)


def faulty(change):
    document = json.loads(write_backup([sample()]))
    change(document, document["tables"][0]["state"]["characters"][1])
    return json.dumps(document)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (lambda: b"", "empty"),
        (lambda: write_backup([sample()])[:-20], "cut off"),
        (lambda: write_backup([sample()]).decode().encode("cp932", "replace"), "UTF-8"),
        (lambda: b"[1]", "not a Takumori file"),
        (lambda: b"[" * 100_000, "too deeply"),
        (lambda: b" " * (65 * 2**20), "too large"),
        (lambda: faulty(lambda d, _: d.update(version=d["version"] + 1)), "newer"),
        (lambda: faulty(lambda d, _: d.update(takumori="scenario")), "is a scenario"),
        (lambda: faulty(lambda d, _: d.update(tables=[])), "no table"),
        (lambda: faulty(lambda d, _: d["tables"][0].update(game="chess")), "no game “chess”"),
        (
            lambda: faulty(lambda _, c: c.update(name=5)),
            r"tables\[0\].state.characters\[1\].name is faulty: Text",
        ),
        (lambda: faulty(lambda _, c: c.update(statuses="abc")), "statuses is faulty: A list"),
        (lambda: faulty(lambda _, c: c.update(side="both")), "side is faulty: One of these is expected: pc"),
        (lambda: faulty(lambda _, c: c.update(wings=2)), r"unknown fields \(wings\)"),
        (lambda: faulty(lambda _, c: c.update(id="pc1")), "repeated"),
        (
            lambda: faulty(lambda d, _: d["tables"][0]["state"].update(fight={"fighters": ["x"]})),
            "not at the",
        ),
    ],
)
def test_a_bad_backup_is_refused_with_its_cause(data, message):
    with pytest.raises(Error) as refusal:
        read_backup(data())
    assert re.search(message, refusal.value.text.render("en"))


def test_a_backup_as_an_editor_saves_it_reads_the_same():
    data = write_backup([sample()])
    assert read_backup(b"\xef\xbb\xbf" + data.replace(b"\n", b"\r\n") + b"\r\n")[0].state == sample().state
