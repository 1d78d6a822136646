"""What the GM edits on an NPC at the table reaches the export, and what play does to it does not."""

import pytest

from cthulhufica.sessions import questing
from support.seats import Desk, given
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.character import Status
from takumori.engine.edits import Edit, Insert
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.engine.roster import RemoveCharacter, SetResource
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.cthulhufica.session.scenes import LeaveGame
from takumori.saves.scenario import read_scenario
from takumori.scenario.loading import scenario_of
from takumori.scenario.npcs import AddSheet, BringOn, KeepSheet, edited_npcs
from takumori.scenario_text.scenarios import to_text
from takumori.systems.investigation.flow import StartPhase
from takumori.systems.investigation.overrides import Improvise
from takumori.systems.investigation.scenario import Strengthen
from takumori.systems.percentile.character import Weapon
from takumori.systems.percentile.growth import AddSkill

every_game = pytest.mark.parametrize("game_id", NAMES)


def with_boss(game_id, copies=1):
    """The table, and the ids of the boss's copies."""
    game = load_game(game_id)
    desk = given(Desk(game.sample("ja")[1]), AddSheet(game.character(name="大蛇", side="enemy")))
    given(desk, BringOn(sheet(desk).id, copies=copies))
    return desk, *(each.id for each in desk.table.state.characters[-copies:])


def sheet(desk):
    return desk.table.state.book_sheets[-1]


def edit(who, field, value):
    return Edit(("characters", who, field), value)


def offered(desk):
    return {npc.id: fields for npc, fields in edited_npcs(desk.table.state)}


@every_game
def test_an_edit_is_in_both_exports_once_the_boss_is_gone_and_its_wounds_are_not(game_id):
    desk, boss = with_boss(game_id)
    written = sheet(desk)
    given(
        desk,
        SetResource(boss, desk.table.state.get(boss).resources()[0].field, 1),
        edit(boss, "hidden", True),
    )
    given(desk, Insert(("characters", boss, "statuses"), Status("毒")))
    assert (sheet(desk), offered(desk)) == (written, {})
    given(desk, edit(boss, "notes", "火に弱い"))
    assert desk.table.undo().state.book_sheets[-1] == written
    given(desk, RemoveCharacter(boss))
    tapper = Tapper(desk.table.state, "#/scenario").tap("export-scenario")
    exported = read_scenario(tapper.platform.files[-1][1], game_id).sheets
    assert replace(written, notes="火に弱い") in exported
    assert "火に弱い" in to_text(scenario_of(desk.table.state), game_id, "ja")


@every_game
def test_copies_that_differ_are_offered_and_one_tap_chooses(game_id):
    desk, first, second = with_boss(game_id, 2)
    given(desk, edit(first, "notes", "火に弱い"), edit(second, "notes", "水に弱い"))
    assert (sheet(desk).notes, offered(desk)) == ("", {first: ("notes",), second: ("notes",)})
    tapper = Tapper(desk.table.state, "#/scenario").tap("大蛇 Bの変更をシナリオに保存")
    assert tapper.state.book_sheets[-1] == replace(sheet(desk), notes="水に弱い")


def test_a_note_made_in_play_and_an_edit_on_the_last_of_a_pack_are_only_offered():
    desk, boss = with_boss("coc6")
    given(desk, StartPhase(desk.table.state.session.scenario.phases[0].id), edit(boss, "notes", "真壁を恨む"))
    assert (sheet(desk).notes, offered(desk)[boss]) == ("", ("notes",))
    desk, last = with_boss("coc6")
    given(desk, Edit(("book_sheets", sheet(desk).id, "copies"), 3), edit(last, "armour", 7))
    assert (sheet(desk).armour, offered(desk)[last]) == (0, ("armour",))


def test_an_edit_is_carried_once_every_copy_has_it():
    desk, first, second = with_boss("coc6", 2)
    given(desk, AddSkill(first, "丸呑み"), AddSkill(second, "丸呑み"))
    assert (sheet(desk).lists("丸呑み"), offered(desk)) == (True, {})


@pytest.mark.parametrize(("copies", "names"), [(1, ["八岐大蛇"]), (2, ["大蛇", "八岐大蛇"])])
def test_a_new_name_is_offered_and_one_of_a_pack_gets_a_sheet_of_its_own(copies, names):
    desk, boss, *_ = with_boss("howling", copies)
    assert offered(given(desk, edit(boss, "name", "八岐大蛇"))) == {boss: ("name",)}
    assert offered(given(desk, KeepSheet(boss))) == {}
    assert [each.name for each in desk.table.state.book_sheets[-len(names) :]] == names


def test_a_strengthening_is_no_edit_and_an_edit_on_top_of_one_is_only_offered():
    desk, boss = with_boss("coc6")
    written = sheet(desk)
    given(
        desk,
        StartPhase(desk.table.state.session.scenario.phases[0].id),
        Improvise(Strengthen(hp=5, armour=2)),
    )
    assert (desk.table.state.get(boss).armour, offered(desk)) == (2, {})
    given(desk, edit(boss, "armour", 7))
    assert (sheet(desk), offered(desk)) == (written, {boss: ("armour",)})
    assert sheet(given(desk, KeepSheet(boss))) == replace(written, armour=7)


def test_a_slain_boss_is_exported_with_its_assets_and_its_edits_but_not_its_collapse():
    desk, before = Desk(questing()), scenario_of(questing()).sheets
    boss = desk.table.state.get("npc3")
    given(
        desk,
        SetResource("npc3", "collapse", boss.collapse + 30),
        edit("npc3", "armour", 9),
        LeaveGame("npc3"),
    )
    assert (bool(boss.assets), desk.table.state.get("npc3").assets, offered(desk)) == (True, (), {})
    after = scenario_of(desk.table.state).sheets
    assert after == tuple(replace(each, armour=9) if each.name == boss.name else each for each in before)


def test_a_collapse_typed_before_play_is_an_edit_and_one_typed_during_it_is_not():
    before = given(Desk(load_game("cthulhufica").sample("ja")[1]), edit("npc3", "collapse", 170))
    during = given(Desk(questing()), edit("npc3", "collapse", 170))
    assert (sheet(before).collapse, sheet(during).collapse, offered(during)) == (170, 120, {})


def test_spent_shots_and_lost_sanity_are_not_saved_in_the_scenario():
    cultist = Investigator(name="信者", side="enemy", weapons=(Weapon(name="拳銃", ammunition=6),))
    desk = given(Desk(load_game("coc6").sample("ja")[1]), AddSheet(cultist))
    written, who = sheet(desk), given(desk, BringOn(sheet(desk).id)).table.state.characters[-1].id
    gun = ("characters", who, "weapons", desk.table.state.get(who).weapons[0].id)
    given(desk, Edit((*gun, "ammunition"), 2), SetResource(who, "san", 10))
    assert (sheet(desk), offered(desk)) == (written, {})
    given(desk, Edit((*gun, "damage"), "1D10+2"), KeepSheet(who))
    assert [(each.damage, each.ammunition) for each in sheet(desk).weapons] == [("1D10+2", 6)]
