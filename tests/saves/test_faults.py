"""A kill or a refused write at any step, and any amount of room, leaves a table whole."""

import json
from contextlib import suppress
from functools import cache
from itertools import count
from pathlib import Path
from random import Random

import pytest

from support.backups import write_backup
from support.campaigns import ending
from support.logs import GAMES, prose
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.campaign.ending import ForgetScenario
from takumori.dice.sources import RandomDice
from takumori.engine.book import Book, Handout
from takumori.engine.game import load_game
from takumori.engine.notes import WriteNote
from takumori.saves.archive import archive_keys
from takumori.saves.backup import read_backup
from takumori.saves.storage import MemoryStorage, StorageError
from takumori.saves.table_store import TableStore, detached
from takumori.scenario.handouts import DealHandout
from takumori.scenario.loading import PutScenario, scenario_of
from takumori.table.table import Table


class Killed(BaseException):
    pass


class Failing(MemoryStorage):
    """Its nth change goes wrong. The page is killed, that one change is not made, or no write is from then on."""

    def __init__(self, values, room=10**7, at=-1, fault=""):
        super().__init__()
        self.values, self.at, self.fault, self.changes = dict(values), at, fault, 0
        self.capacity = self.used() + room

    def _works(self):
        self.changes += 1
        if self.changes - 1 != self.at:
            return True
        if self.fault == "kill":
            raise Killed
        if self.fault == "blocked":
            self.capacity = 0
        return False

    def set(self, key, value):
        if not self._works():
            raise StorageError(key)
        super().set(key, value)

    def remove(self, key):
        if key in self.values and self._works():
            super().remove(key)


def play(table, command):
    return table.play(command, RandomDice(Random(1)), 0)


def end(table):
    return play(table, ending(table.state, "話", prose(2_000, Random(table.log.last_number))))


def load(table):
    book = Book(handouts=(Handout("paper1", "手紙", prose(200, Random(table.log.last_number))),))
    return play(table, PutScenario.of(replace(scenario_of(table.state), book=book)))


def deal(table):
    return play(table, DealHandout("paper1", "pc1", "public"))


def note(table):
    return play(table, WriteNote("メモ", False))


def forget(table):
    return play(table, ForgetScenario(1))


def trim(table):
    return replace(table, log=replace(table.log, pages=()))


STORY = (end, Table.undo, end, Table.undo, Table.redo, load, deal, load, note, forget, Table.undo, trim)
"""Its second loading files a play record, and the note after it fills a page."""


def perform(store, table, act):
    if act is trim:
        store.remove_pages(table)
    return store.save(act(table), 1)


@cache
def stages(game_id):
    """The storage before each act of the story. A closed table beside it has a redo, and a log to pack."""
    game, store = load_game(game_id), TableStore(storage := MemoryStorage())
    closed, table = (Table(name, "", game, game.sample("ja")[1]) for name in ("closed", "open"))
    for _ in range(12):
        closed = note(closed)
    store.save(end(end_again(closed)).undo(), 0)
    while table.log.last_number < 92:
        table = note(table)
    table = store.save(replace(deal(load(table)), past=()), 1)
    found = []
    for act in STORY:
        found.append(dict(storage.values))
        table = perform(store, table, act)
    assert "takumori:log:open:0" in found[-1].keys() - storage.values.keys()
    return found


def end_again(table):
    return deal(load(end(table)))


def content(table):
    """All that a table holds now. A missing page or archive entry would read as a notice of damage."""
    archived = [table.archive.read(key) for key in table.state.campaign.archived]
    assert "damaged" not in repr([stored.tale.story for stored in archived])
    entries = list(table.log.newest_first())
    assert all(entry.number for entry in entries)
    return table.state, entries, archived


def check_every_step(table):
    """The table itself, and its backup, at both ends of its undo."""
    for key in archive_keys(table):
        assert "damaged" not in repr(table.archive.read(key).tale.story)
    while table.past:
        table = table.undo()
    content(table)
    while table.future:
        table = table.redo()
    assert content(read_backup(write_backup([table]))[0])[1:] == content(table)[1:]


class Judge:
    """Of what one act leaves in the storage. Many faults leave the same, which is looked at once."""

    def __init__(self, values, act):
        self.values, self.act, self.judged = values, act, set()
        store = TableStore(Failing(values))
        self.closed, self.before = content(store.read("closed")), content(store.open("open"))
        self.after = content(perform(store, store.open("open"), act))

    def attempt(self, **trouble):
        """Whether the act was saved, and how many changes it tried."""
        store, saved = TableStore(storage := Failing(self.values, **trouble)), False
        table = store.open("open")
        with suppress(Killed, StorageError):
            table, saved = perform(store, table, self.act), True
            check_every_step(table)
        if (left := frozenset(storage.values.items())) not in self.judged:
            self.judged.add(left)
            self.reopen(TableStore(storage), saved)
        return saved, storage.changes

    def reopen(self, store, saved):
        table = store.open("open")
        assert content(table) in ([self.after] if saved else [self.before, self.after])
        assert content(store.read("closed")) == self.closed
        check_every_step(table)
        for table_id in ("open", "closed"):
            if store.storage.get(f"takumori:spare:{table_id}"):
                check_every_step(store.last_good_copy(table_id))


def without_conveniences(values):
    """The closed table has given way already, so that the open one's turn comes."""
    store = TableStore(storage := Failing(values, room=0))
    store.open("open")
    for room in count(1000, 1000):
        if "takumori:spare:closed" not in storage.values:
            return {key: text for key, text in storage.values.items() if key != "other"}
        store.storage.set("other", " " * room)
    return None


by_act = pytest.mark.parametrize("at", range(len(STORY)), ids=[act.__name__ for act in STORY])


@by_act
def test_a_fault_at_any_change_leaves_the_table_before_or_after(at):
    game_id = GAMES[at % len(GAMES)]
    values = stages(game_id)[at]
    bare = {key: text for key, text in without_conveniences(values).items() if ":spare:" not in key}
    for start, room in ((values, 10**6), (values, 0), (without_conveniences(values), 0), (bare, 300)):
        judge = Judge(start, STORY[at])
        for change in range(judge.attempt(room=room)[1]):
            for fault in ("kill", "once", "blocked"):
                judge.attempt(room=room, at=change, fault=fault)


@by_act
def test_with_any_room_the_spare_gives_way_to_any_write(at):
    judge = Judge(without_conveniences(stages(GAMES[at % len(GAMES)])[at]), STORY[at])
    random = Random(at)
    for room in (0, 1_500, *(low + random.randrange(250) for low in range(0, 5_000, 250))):
        assert judge.attempt(room=room)[0]


@pytest.mark.parametrize("game_id", GAMES)
def test_play_goes_on_through_a_full_storage_and_is_saved_once_there_is_room(game_id):
    start = {key: text for key, text in stages(game_id)[0].items() if key == "takumori:table:open"}
    expected = TableStore(Failing(start)).open("open")
    for act in STORY[:-1]:
        expected = act(expected)
    for room in range(0, 12_000, 1_000):
        store = TableStore(storage := Failing(start, room))
        table = store.open("open")
        for act in STORY[:-1]:
            table = act(table)
            with suppress(StorageError):
                table = store.save(table, 1)
            content(store.read("open"))
        storage.capacity = 10**7
        store.save(table, 1)
        assert content(store.read("open")) == content(expected)
        check_every_step(store.read("open"))


def test_an_ending_that_found_no_room_stands_in_nobody_s_way_once_it_is_undone():
    game = load_game("howling")
    store = TableStore(storage := MemoryStorage())
    table = store.save(Table("open", "", game, game.sample("ja")[1]), 0)
    storage.remove("takumori:spare:open")
    storage.capacity = storage.used() + 1_000
    with pytest.raises(StorageError):
        store.save(table := end(table), 0)
    check_every_step(store.save(table.undo(), 0))


def test_an_ending_never_takes_the_key_of_one_that_undo_can_bring_back():
    (table,) = read_backup(write_backup([end(TableStore(Failing(stages("howling")[0])).open("open"))]))
    table = replace(table, id="part", log=replace(table.log, last_number=table.log.last_number - 4))
    first = content(table := (store := TableStore(MemoryStorage())).save(table, 0))[2]
    table = store.save(play(deal(load(forget(table))), ending(table.state, "次の話")), 0)
    assert content(table.undo().undo().undo().undo())[2] == first


def test_a_copy_takes_along_the_records_that_its_redo_needs():
    table = TableStore(Failing(stages("howling")[2])).open("open")
    check_every_step(TableStore(MemoryStorage()).save(replace(detached(table), id="copy"), 0))


def test_a_save_whose_redo_names_a_lost_archive_entry_opens_plays_on_and_exports():
    tapper = Tapper()
    sample = Path(__file__).with_name("96f5219") / "storage-lost-volume.json"
    tapper.platform.storage.values = json.loads(sample.read_bytes())
    tapper.reload().device.history.redo()
    assert "壊れていて読めません" in tapper.go("#/campaign/1").text
    (again,) = read_backup(write_backup([tapper.table]))
    assert [scenario.name for scenario in again.state.campaign.past] == ["最初の結末"]
    tapper.device.history.undo()
    tapper.device.orders.do(ending(tapper.state, "次の結末", "二度目"))
    assert "二度目" in tapper.reload().go("#/campaign/1").text
