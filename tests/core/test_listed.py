"""Entries of lists are addressed by id."""

import dataclasses
from pathlib import Path

import pytest

from support.seats import Desk
from support.tapper import Tapper
from takumori.base.listed import with_ids
from takumori.engine.edits import Edit, Insert, Remove, Reorder
from takumori.engine.events import GM
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.engine.roster import ImportCharacters
from takumori.exchange.own_files import character_document
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.sheet.rolls import RollWeapon
from takumori.games.coc6.state import State
from takumori.saves.backup import read_backup
from takumori.saves.documents import dump
from takumori.saves.scenario import write_scenario
from takumori.scenario.loading import scenario_of
from takumori.systems.percentile.character import Weapon
from takumori.table.seat import Refused

WEAPONS = ("characters", "pc1", "weapons")
ARMED = Investigator(name="A", weapons=(Weapon("Knife"), Weapon("Gun", ammunition=6)))


def lists_in(value):
    if type(value) is tuple:
        if value and hasattr(value[0], "id") and dataclasses.is_dataclass(value[0]):
            yield [each.id for each in value]
    elif dataclasses.is_dataclass(value):
        value = vars(value).values()
    else:
        return
    for each in value:
        yield from lists_in(each)


def ids(desk):
    return [weapon.id for weapon in desk.table.state.get("pc1").weapons]


def test_every_entry_of_an_old_save_or_a_sample_has_an_id_of_its_own_at_the_table():
    old = read_backup((Path(__file__).parents[1] / "saves/v1/backup.json").read_bytes())
    samples = [Desk(load_game(game_id).sample("ja")[1]).table for game_id in NAMES]
    for table in (*old, *samples):
        assert all(len(set(each) - {""}) == len(each) for each in lists_in(table.state))
        assert with_ids(table.state) is table.state


def test_an_import_gets_ids_even_where_its_own_repeat():
    desk = Desk(State())
    desk.give(GM, ImportCharacters((Investigator(weapons=(Weapon(id="e1"), Weapon(), Weapon(id="e1"))),)))
    assert ids(desk) == ["e1", "e2", "e3"]
    desk.give(GM, ImportCharacters((dataclasses.replace(ARMED, id="pc1"),)))
    assert ids(desk) == ["e1", "e2"]


def test_a_command_means_the_same_entry_after_others_have_moved_or_gone():
    desk = Desk(State().enrol(ARMED))
    desk.give(GM, Reorder((*WEAPONS, "e2"), -1))
    desk.give("pc1", RollWeapon("pc1", "e2"))
    assert desk.table.state.get("pc1").weapons[0].ammunition == 5
    desk.give(GM, Remove((*WEAPONS, "e2")))
    assert isinstance(desk.give("pc1", RollWeapon("pc1", "e2")), Refused)
    assert isinstance(desk.give("pc1", Edit((*WEAPONS, "e1", "id"), "e2")), Refused)


def test_a_copy_has_its_own_id_which_an_undo_does_not_free():
    desk = Desk(State().enrol(ARMED))
    copy = Insert(WEAPONS, desk.table.state.get("pc1").weapons[0])
    first = desk.give("pc1", copy).made
    assert ids(desk) == ["e1", "e2", *first]
    desk.table = desk.table.undo()
    assert desk.give("pc1", copy).made != first


def test_an_open_entry_stays_itself_when_another_seat_deletes_the_one_before():
    tapper = Tapper(State().enrol(ARMED), "#/characters/pc1/edit", language="en")
    tapper.tap("Gear").tap("Gun")
    tapper.device.orders.do(Remove((*WEAPONS, "e1")))
    tapper.fill("Name", "Rifle")
    assert [weapon.name for weapon in tapper.state.get("pc1").weapons] == ["Rifle"]


@pytest.mark.parametrize("game_id", NAMES)
def test_exports_carry_no_ids_that_only_commands_use(game_id):
    state = Desk(load_game(game_id).sample("ja")[1]).table.state
    assert '"e1"' not in dump([character_document(game_id, each) for each in state.characters])
    assert b'"e1"' not in write_scenario(game_id, scenario_of(state))
