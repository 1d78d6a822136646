"""Undo, spares and leftovers never crowd a table out of the storage."""

import base64
import json
import zlib
from contextlib import suppress
from itertools import count, cycle
from random import Random

import pytest

from support.backups import write_backup, write_backups
from support.logs import GAMES, OLD_GAMES, YEAR, long_table, played_table, prose
from support.tapper import Tapper
from takumori.base.fields import PARAGRAPH_LIMIT
from takumori.base.records import replace
from takumori.dice.sources import RandomDice
from takumori.engine.edits import Edit
from takumori.engine.game import load_game
from takumori.engine.notes import WriteNote
from takumori.saves import backup, documents
from takumori.saves.codec import encode
from takumori.saves.documents import dump
from takumori.saves.pages import StoredPage, pack
from takumori.saves.patches import diff, patched
from takumori.saves.storage import CAPACITY, MemoryStorage, StorageError
from takumori.saves.table_store import TableStore
from takumori.table.table import Table


class Store(dict):
    room = 10**9

    def set(self, key, value):
        if sum(map(len, {**self, key: value}.values())) > self.room:
            raise StorageError
        self[key] = value

    def remove(self, key):
        self.pop(key, None)

    def names(self):
        return list(self)

    def used(self):
        return sum(map(len, self.values()))


def played(table_id, notes):
    game = load_game("")
    table = Table(table_id, "", game, game.state())
    for number in range(notes):
        table = table.play(WriteNote(f"note {number}", False), RandomDice(), number, "gm")
    return table


def test_an_edit_of_a_long_text_stores_only_the_change():
    old, new = "あ" * 20_000, "あ" * 9_000 + "い" + "あ" * 11_000
    assert len(dump(diff(old, new))) < 40
    assert (patched(old, diff(old, new)), patched(new, diff(new, old))) == (new, old)


def test_closed_tables_give_way_and_keep_their_logs():
    store = TableStore(storage := Store())
    store.save(played("0", 90), 0)
    storage.room = 5 * store.used()
    for number in range(1, 12):
        store.save(played(str(number), 90), number)
    assert [len(list(store.read(str(n)).log.newest_first())) for n in range(12)] == [90] * 12


def test_a_trim_that_cannot_write_removes_nothing():
    store = TableStore(storage := Store())
    table = store.save(played("a", 200), 0)
    before, storage.room = dict(storage), 0
    with pytest.raises(StorageError):
        store.remove_pages(table)
    assert storage == before


def test_a_deletion_sweeps_up_after_one_that_was_killed():
    TableStore(storage := Store({"takumori:log:gone:0": "x"})).delete("other")
    assert not storage


class Killed(BaseException):
    pass


class Dying(Store):
    """The page is killed before its nth change to the storage."""

    left = -1

    def _count(self):
        self.left -= 1
        if self.left == -1:
            raise Killed

    def set(self, key, value):
        self._count()
        super().set(key, value)

    def remove(self, key):
        self._count()
        super().remove(key)


def kills(storage, work):
    """The storage after a kill at each step of the work in turn."""
    for steps in count():
        dying = Dying(storage)
        dying.left = steps
        with suppress(Killed):
            work(TableStore(dying))
            assert steps > 2
            return
        yield Store(dying)


def history(table):
    return list(table.log.newest_first())[::-1]


def test_a_kill_during_a_deletion_leaves_the_table_whole_or_gives_its_room_back():
    table = TableStore(storage := Store()).save(played("a", 250), 0)
    for left in kills(storage, lambda store: store.delete("a")):
        store = TableStore(left)
        if store.holds("a"):
            assert history(store.read("a")) == history(table)
        elif left:
            left.room = sum(map(len, left.values()))
            with suppress(StorageError):
                store.save(played("b", 1), 0)
            assert not [key for key in left if ":a" in key]


def test_a_kill_during_a_trim_leaves_no_listed_page_missing():
    table = TableStore(storage := Store()).save(played("a", 250), 0)
    for left in kills(storage, lambda store: store.remove_pages(store.open("a"))):
        assert history(TableStore(left).read("a")) in (history(table), list(table.log.recent))


def test_a_kill_while_a_closed_table_gives_way_loses_none_of_its_log():
    table = TableStore(storage := Store()).save(played("a", 190), 0)

    def crowd(store):
        store._storage.room = sum(map(len, storage.values()))
        store.save(played("b", 5), 1)

    for left in kills(storage, crowd):
        assert history(TableStore(left).read("a")) == history(table)


def test_a_trim_whose_writes_fail_says_so_and_keeps_the_log():
    tapper = Tapper()
    tapper.device.tables.adopt(long_table("howling", 300))
    tapper.go("#/tables").tap("古いログを整理する").tap("1. 書き出す").tap("saved")
    tapper.platform.storage.capacity = 0
    assert "ログは削除していません" in tapper.tap("2. 削除").html
    assert history(tapper.reload().table) == history(long_table("howling", 300))


def test_pages_of_any_length_read_back_and_so_do_those_in_base64():
    entries = played_table("coc6").log.recent
    for length in range(40):
        assert StoredPage(Store(page=pack(entries[:length]).encode().decode()), "page")() == entries[:length]
    text = dump(documents.seal("table", log=encode(entries[:50])))
    old = base64.b64encode(zlib.compress(text.encode())).decode()
    assert StoredPage(Store(page=old), "page")() == entries[:50]
    for damaged in (pack(entries[:9])[:-9], "あ" + old, "𠮷" * 9, "é"):
        assert StoredPage(Store(page=damaged), "page")()[0].events[0].text.id == "pages.damaged"


def test_forty_edits_of_the_longest_note_take_a_tenth_of_the_storage():
    store, random = TableStore(MemoryStorage()), Random(1)
    table, note = long_table("coc6", 50, "a"), prose(PARAGRAPH_LIMIT, random)
    path, notes = ("characters", table.state.characters[0].id, "notes"), []
    for _ in range(41):
        at = random.randrange(PARAGRAPH_LIMIT - 10)
        notes.append(note := note[:at] + prose(10, random) + note[at + 10 :])
        table = store.save(table.play(Edit(path, note), RandomDice(), 0), 0)
    assert store.used() < CAPACITY / 10
    table = store.open("a")
    for note in reversed(notes[:-1]):
        table = table.undo()
        assert table.state.characters[0].notes == note


def test_sixty_tables_of_a_thousand_entries_fit():
    store, tables = TableStore(MemoryStorage()), cycle([long_table(game, 1_000) for game in OLD_GAMES])
    for number, table in zip(range(60), tables, strict=False):
        store.save(replace(table, id=str(number)), number)
    assert [listing.fault for listing in store.listings()] == [None] * 60
    assert history(store.read("0")) == history(next(tables))
    assert len(store.read("59").past) == 40


@pytest.mark.parametrize("game", GAMES)
def test_a_stored_entry_takes_at_most_35_characters(game):
    pages = TableStore(storage := MemoryStorage()).save(long_table(game, 500, "a"), 0).log.pages
    assert sum(len(storage.get(page.key)) for page in pages) <= 35 * 50 * len(pages)


def test_a_year_of_play_comes_from_an_indented_file_is_stored_beside_others_and_exports_whole():
    year = long_table("sengensho", YEAR)
    document = json.loads(write_backup([year]))
    indented = json.dumps(document, ensure_ascii=False, indent=3).encode()
    assert len(indented) > 900 * YEAR
    tapper = Tapper()
    for game in GAMES:
        tapper.device.tables.adopt(long_table(game, 1_000))
    tapper.go("#/tables").fill("import-backup", ("year.json", indented))
    device = tapper.reload().device
    assert not device.tables.unsaved
    assert device.tables.store.used() < CAPACITY / 2
    (exported,) = write_backups([device.tables.table])
    assert len(exported) < 350 * YEAR
    assert json.loads(exported)["tables"][0]["log"] == document["tables"][0]["log"]


def test_an_export_beyond_the_import_limit_comes_as_files_within_it(monkeypatch):
    for module in (backup, documents):
        monkeypatch.setattr(module, "SIZE_LIMIT", 60_000)
    tapper, tables = Tapper(), [long_table("howling", 50), long_table("sengensho", 500)]
    for table in tables:
        tapper.device.tables.adopt(table)
    assert "ファイルに分けました" in tapper.go("#/tables").tap("export-backup").html
    names, files = zip(*tapper.platform.files, strict=True)
    assert len(set(names)) == len(files) > 2
    parts = [part for data in files for part in backup.read_backup(data)]
    assert [e for part in parts for e in history(part)] == [e for table in tables for e in history(table)]
