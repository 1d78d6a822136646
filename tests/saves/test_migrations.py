"""From format 1 to 2. The folder `96f5219-migrated` is frozen: that commit's own code stored and exported it.

Its table has a quick enemy, a scenario's sheet for another, and one PC who twice brought a paper home.
"""

import json
from pathlib import Path

import pytest

from support.backups import write_backup
from support.howling import pc, table
from support.party import Party
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.dice.sources import RandomDice
from takumori.effects.clauses import Clause
from takumori.engine.edits import Insert
from takumori.engine.events import PLAYERS
from takumori.engine.notes import WriteNote
from takumori.exchange.own_files import link_to, read_character
from takumori.games.howling.belongings import Skill
from takumori.saves.backup import read_backup
from takumori.saves.documents import VERSION
from takumori.saves.scenario import read_scenario
from takumori.saves.storage import HEAD_KEY, VISIT_KEY, MemoryStorage, StorageError
from takumori.saves.table_store import TableStore
from takumori.scenario.handouts import folder_of

FOLDER = Path(__file__).with_name("96f5219-migrated")
SPELL = {"id": "spell", "attack": "magic", "damage": "3"}
MAGIC = Skill(id="magic", attack="magic")
NOTE = WriteNote("Again", False)


def frozen(name):
    return json.loads((FOLDER / f"{name}.json").read_bytes())


def stored(**changes):
    storage = MemoryStorage()
    storage.values = frozen("storage")
    if changes:
        storage.values[HEAD_KEY + "t1"] = json.dumps(json.loads(storage.values[HEAD_KEY + "t1"]) | changes)
    return storage


def imported(**changes):
    backup = frozen("backup")
    backup["tables"][0]["state"] |= changes
    return read_backup(json.dumps(backup))[0]


def file_of(kind, **content):
    return {"takumori": kind, "version": 1, "game": "howling", **content}


def facts(table):
    """The enemies with their skills, and how many papers the room and the PC can read."""
    enemies = {each.name: each.skills for each in (*table.state.characters, *table.state.book_sheets)}
    folders = [len(folder_of(table.view(viewer), viewer)) for viewer in (PLAYERS, "pc1")]
    return {name: skills for name, skills in enemies.items() if skills}, folders


def expected(*enemies, papers):
    return dict.fromkeys(("Crone", *enemies), (MAGIC,)), [0, papers]


def history(table):
    """From the last step of redo to the first of undo."""
    while table.future:
        table = table.redo()
    return [facts(table), *(facts(table := table.undo()) for _ in table.past)]


HISTORY = [
    expected(papers=2),
    expected("Hag", papers=2),
    expected("Hag", papers=1),
    expected("Witch", papers=1),
    expected("Witch", papers=0),
]


def test_a_backup_is_migrated():
    assert facts(imported()) == expected("Hag", papers=2)


def test_an_enemy_that_is_kept_in_the_list_is_migrated():
    (kept,) = imported(enemy_list=[{"name": "Imp", "side": "enemy", "skills": [SPELL]}]).state.enemy_list
    assert kept.skills == (MAGIC,)


@pytest.mark.parametrize("read", [TableStore.open, TableStore.last_good_copy])
def test_a_head_and_its_spare_are_migrated_with_their_undo_and_nothing_is_written(read):
    storage = stored()
    assert history(read(TableStore(storage), "t1")) == HISTORY
    assert storage.values == frozen("storage")


def test_the_undo_outlasts_the_first_save_in_the_new_version():
    store = TableStore(storage := stored())
    store.save(store.open("t1").undo(), 0)
    assert json.loads(storage.values[HEAD_KEY + "t1"])["version"] == VERSION
    assert history(TableStore(storage).open("t1")) == HISTORY


def test_a_damaged_step_only_shortens_the_undo():
    past = json.loads(frozen("storage")[HEAD_KEY + "t1"])["past"]
    store = TableStore(storage := stored(past=[past[0], [2, None], past[2]]))
    store.save(store.open("t1"), 0)
    assert history(TableStore(storage).open("t1")) == HISTORY[:3]


def test_a_second_tab_does_not_save_over_the_first_ones_migrated_table():
    storage = stored()
    first, second = TableStore(storage), TableStore(storage)
    stale = second.open("t1")
    first.save(first.open("t1").play(NOTE, RandomDice(), 0), 0)
    with pytest.raises(StorageError):
        second.save(stale, 0)
    assert second.open("t1").log.last_number == 5


def test_a_table_that_gave_way_in_a_full_storage_is_still_migrated():
    storage = stored()
    storage.capacity = storage.used()
    TableStore(storage).storage.set("takumori:drafts", "x" * 100)
    shrunk = TableStore(storage).open("t1")
    assert (facts(shrunk), shrunk.past) == (expected("Hag", papers=2), ())


def test_what_is_typed_after_the_migration_is_not_migrated_again():
    edit = Insert(("characters", "npc1", "skills", "magic", "clauses"), Clause(stat="damage", amount="3"))
    (again,) = read_backup(write_backup([imported().play(edit, RandomDice(), 0)]))
    assert again.state.get("npc1").skills[0].clauses[0].amount == "3"


@pytest.mark.parametrize(
    ("changes", "shown"),
    [
        ({"deals": [{"handout": "paper1"}, {"handout": "paper2", "secret": True}]}, 1),
        ({"deals": [{"handout": "paper1", "secret": True, "on_purpose": True}]}, 1),
        ({"characters": [{"id": "pc1"}, {"id": "pc2"}]}, 2),
    ],
    ids=["without its secret", "on purpose", "two PCs"],
)
def test_what_was_meant_for_everyone_stays_so(changes, shown):
    assert len(folder_of(imported(**changes).view(PLAYERS), PLAYERS)) == shown


def test_a_characters_file_and_link_and_a_scenarios_sheets_are_migrated():
    character = file_of("character", character={"name": "Hag", "skills": [SPELL]})
    link = link_to("https://example.invalid/", character)
    scenario = file_of("scenario", scenario={}, sheets=[{"id": "s1", "side": "enemy", "skills": [SPELL]}])
    sheets = (
        read_character(character)[1],
        *Tapper().go(link[link.index("#") :]).tap("import-confirm").state.characters,
        *read_scenario(json.dumps(scenario), "howling").sheets,
    )
    assert [sheet.skills for sheet in sheets] == [(MAGIC,)] * 3


def test_a_visiting_phones_stored_snapshot_is_migrated():
    phone = Party(table(pc())).seat("pc1")
    visit = json.loads(phone.storage[VISIT_KEY])
    del visit["version"]
    visit["scene"]["view"]["characters"][0]["skills"] = [SPELL]
    phone.platform.storage.values[VISIT_KEY] = json.dumps(visit)
    assert phone.reload().device.seating.seat.view.get("pc1").skills == (MAGIC,)


@pytest.mark.parametrize(
    ("changes", "place"),
    [
        ({"characters": 3}, "characters"),
        ({"characters": [None]}, r"characters\[0\]"),
        ({"deals": [[]]}, r"deals\[0\]"),
        ({"book_sheets": [{"skills": "spell"}]}, r"book_sheets\[0\]\.skills"),
        ({"book_sheets": [{"skills": [SPELL | {"damage": 3}]}]}, r"book_sheets\[0\]\.skills\[0\]"),
    ],
)
def test_a_faulty_old_file_is_refused_with_the_place_of_its_fault(changes, place):
    with pytest.raises(Error, match=rf"tables\[0\]\.state\.{place} "):
        imported(**changes)
