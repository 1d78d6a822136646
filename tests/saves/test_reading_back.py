"""Whatever play can make is stored, reopened, exported and imported. What would not be, the app refuses to make."""

import dataclasses
from contextlib import suppress
from pathlib import Path
from random import Random
from typing import ForwardRef, get_args

import pytest

from support.backups import write_backup, write_backups
from support.campaigns import campaign_table, ending
from support.logs import GAMES, prose, random_command
from support.play import with_character
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.base.fields import PARAGRAPH_LIMIT
from takumori.base.kinds import field_kinds
from takumori.base.records import record, replace, specs
from takumori.base.text import Text
from takumori.dice.sources import RandomDice
from takumori.engine.book import Book, Chapter, Handout
from takumori.engine.character import Status
from takumori.engine.commands import Command
from takumori.engine.game import load_game
from takumori.engine.notes import WriteNote
from takumori.engine.roster import CHARACTER_LIMIT, CopyCharacter, ImportCharacters, SetResource
from takumori.exchange.own_files import character_document
from takumori.exchange.reading import read_anything
from takumori.saves import backup, documents
from takumori.saves.backup import read_backup
from takumori.saves.documents import DEPTH_LIMIT, dump
from takumori.saves.scenario import read_scenario, write_scenario
from takumori.saves.storage import MemoryStorage
from takumori.saves.table_store import TableStore
from takumori.scenario.loading import scenario_of
from takumori.scenario.npcs import KeepSheet
from takumori.table.archive import ArchiveEntry
from takumori.table.ceilings import HANDOUT_CEILING, HEADROOM, LIST_CEILING
from takumori.table.recall import history_of
from takumori.table.table import Table

every_game = pytest.mark.parametrize("game_id", GAMES)


def at_the_limits(value, random):
    """Some of its fields are as large, as small or as long as their forms allow."""
    if type(value) is tuple:
        return tuple(at_the_limits(each, random) for each in value)
    if not dataclasses.is_dataclass(value):
        return value
    changes = {}
    for name, item in vars(value).items():
        if (spec := specs(type(value)).get(name)) is None:
            changes[name] = at_the_limits(item, random)
        elif spec.kind == "number" and random.random() < 0.3:
            changes[name] = random.choice((spec.low, spec.high, spec.high))
        elif spec.kind in ("line", "paragraph") and not spec.validate and random.random() < 0.2:
            changes[name] = item.ljust(spec.high, "あ")
    return replace(value, **changes)


@record
class AddHandouts(Command):
    """Past the forms' limit, as going home did in tables that are still about."""

    handouts: tuple

    def run(self, state, step):
        return replace(state, book=replace(state.book, handouts=(*state.book.handouts, *self.handouts)))


def straining_command(table, random):
    state, who = table.state, random.choice(table.state.characters)
    papers = tuple(Handout("", prose(8, random), "あ" * (PARAGRAPH_LIMIT + 99) * (not n)) for n in range(170))
    return random.choice(
        [
            CopyCharacter(who.id),
            KeepSheet(who.id),
            SetResource(who.id, random.choice(who.resources()).field, random.choice((-(10**9), 10**9))),
            AddHandouts(papers),
            WriteNote("あ" * PARAGRAPH_LIMIT, False),
            ending(state, "あ" * 200, "あ" * PARAGRAPH_LIMIT),
        ]
    )


def check_reads_back(table):
    game_id, log = table.game.id, list(table.log.newest_first())
    store = TableStore(MemoryStorage(capacity=10**9))
    store.save(table, 0)
    for again in (store.read(table.id), *read_anything(write_backup([table]))):
        assert again.state == table.state
        assert list(again.log.newest_first()) == log
        assert all(
            again.archive.read(key) == table.archive.read(key) for key in table.state.campaign.archived
        )
    for character in table.state.characters:
        sheet = replace(character, id="", history=history_of(table, "gm", character.id))
        assert read_anything(dump(character_document(game_id, sheet)))[0].character == sheet
    file = scenario_of(table.state)
    assert read_scenario(write_scenario(game_id, file), game_id) == file


@every_game
@pytest.mark.parametrize("seed", range(2))
def test_whatever_play_makes_at_the_forms_limits_reads_back(game_id, seed):
    game, random = load_game(game_id), Random(seed)
    state = game.sample("ja")[1]
    table = Table("t", "", game, replace(state, characters=at_the_limits(state.characters, random)))
    while len(table.state.book.handouts) <= 500 or table.log.last_number < 60:
        with suppress(Error):
            command = (straining_command if random.random() < 0.4 else random_command)(table, random)
            table = table.play(command, RandomDice(random), 0)
    check_reads_back(table)


def test_points_that_a_refund_took_past_their_form_s_range_read_back():
    game = load_game("cthulhufica")
    check_reads_back(Table("t", "", game, with_character(game.sample("ja")[1], "pc1", stock_points=10_998)))


def test_a_backup_that_was_written_after_34_visits_opens():
    data = (Path(__file__).with_name("96f5219") / "backup-510-handouts.json").read_bytes()
    tapper = Tapper(route="#/tables").fill("import-backup", ("backup.json", data)).reload()
    assert len(tapper.state.book.handouts) == 510
    check_reads_back(tapper.table)


@every_game
def test_a_table_refuses_to_grow_past_what_reads_back(game_id):
    game = load_game(game_id)
    state = game.sample("ja")[1]
    full = Book(handouts=tuple(Handout(f"old{n}") for n in range(HANDOUT_CEILING)))
    table, pc = Table("t", "", game, replace(state, book=full)), state.pcs[0]
    for command in (
        AddHandouts((Handout("", "one more"),)),
        ImportCharacters((replace(pc, notes="あ" * (HEADROOM * PARAGRAPH_LIMIT + 1)),)),
        ImportCharacters((replace(pc, statuses=(Status("毒"),) * (LIST_CEILING + 1)),)),
    ):
        with pytest.raises(Error) as refusal:
            table.play(command, RandomDice(), 0)
        assert "limit is" in refusal.value.text.render("en")


def depth_of(kind):
    assert not isinstance(kind, ForwardRef), "A record that holds its own kind can be nested past any limit."
    if dataclasses.is_dataclass(kind) and kind is not Text:
        return 1 + max(map(depth_of, field_kinds(kind).values()), default=0)
    return 1 + max(map(depth_of, get_args(kind)), default=-1)


@every_game
def test_no_state_can_be_nested_too_deeply_for_a_backup(game_id):
    envelope = 5
    assert envelope + max(depth_of(load_game(game_id).state), depth_of(ArchiveEntry)) < DEPTH_LIMIT


def test_a_backup_of_more_tables_than_a_table_has_characters_comes_in():
    game = load_game("")
    tables = [Table("", "", game, game.state())] * (CHARACTER_LIMIT + 1)
    assert len(read_anything(write_backup(tables))) == len(tables)


def test_past_scenarios_that_no_file_could_hold_are_shared_out(monkeypatch):
    table = campaign_table("howling", 8)
    whole = len(write_backup([replace(table, log=replace(table.log, recent=()))]))
    for module in (backup, documents):
        monkeypatch.setattr(module, "SIZE_LIMIT", whole * 2 // 3)
    parts = [part for data in write_backups([table]) for part in read_backup(data)]
    records = {key: part.archive.read(key) for part in parts for key in part.state.campaign.archived}
    assert records == {key: table.archive.read(key) for key in table.state.campaign.archived}
    assert [entry for part in parts for entry in part.log.recent] == list(table.log.recent)
    monkeypatch.setattr(backup, "SIZE_LIMIT", 1_000)
    with pytest.raises(Error):
        write_backups([table])


def test_a_sheet_that_no_link_may_hold_is_offered_only_as_a_file():
    state = load_game("cthulhufica").sample("ja")[1]
    pc = state.pcs[0]
    wordy = replace(pc, assets=(replace(pc.assets[0], text="あ" * PARAGRAPH_LIMIT),) * 20)
    tapper = Tapper(state.put(wordy), "#/characters/pc1").tap("その他の操作").tap("書き出す")
    assert not {"QRコード", "リンクをコピー"} & {each.name for each in tapper.controls()}
    assert read_anything(tapper.tap("ファイルに書き出す").platform.files[-1][1])


def test_no_file_is_made_of_a_sheet_or_a_scenario_that_would_be_refused():
    state = load_game("howling").sample("ja")[1]
    state = with_character(state, "pc1", copies=0)
    state = replace(state, book_sheets=(replace(state.get("pc1"), id="s1"),))
    tapper = Tapper(state, "#/scenario")
    assert "sheets[0].copies" in tapper.tap("export-scenario").text
    assert "character.copies" in tapper.go("#/characters/pc1").tap("その他の操作").tap("書き出す").text
    assert "ファイルに書き出す" not in tapper.text
    assert not tapper.platform.files


def test_a_scenario_that_is_too_long_as_text_is_exported_only_as_its_file():
    chapters = tuple(Chapter(f"chapter{n}", f"第{n}章", "あ" * PARAGRAPH_LIMIT) for n in range(16))
    tapper = Tapper(replace(load_game("howling").sample("ja")[1], book=Book(chapters=chapters)), "#/scenario")
    assert "シナリオファイルで書き出してください" in tapper.tap("export-text").text
    assert not tapper.platform.files
    assert tapper.tap("export-scenario").platform.files
