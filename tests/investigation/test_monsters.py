"""The book's sheets in spot scenes, their strengthening, and the handouts that go with slots."""

import pytest

from investigation.tables import item, prepared
from support.play import play
from support.seats import Desk
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.book import Book, Deal, Handout
from takumori.engine.edits import Edit, Remove
from takumori.engine.events import PLAYERS
from takumori.engine.roster import CopyCharacter
from takumori.games.coc6.game import GAME
from takumori.games.coc6.sheet.character import Investigator
from takumori.saves.scenario import read_scenario, write_scenario
from takumori.scenario.handouts import DealHandout
from takumori.scenario.loading import scenario_of
from takumori.scenario.npcs import BringOn, copies_of
from takumori.systems.investigation.flow import (
    Cast,
    EndPhase,
    SettlePenalty,
    StartPhase,
    StartScene,
    StartSceneFight,
)
from takumori.systems.investigation.overrides import Improvise, SetRemaining
from takumori.systems.investigation.plot import warnings_of
from takumori.systems.investigation.scenario import Scene, Strengthen
from takumori.systems.investigation.summary import summary
from takumori.systems.percentile.character import Weapon

WEAPONS = (Weapon("かぎ爪", own_chance=25, damage="1D6"), Weapon("ヤス", skill="投擲"))
DEEP_ONE = Investigator(
    "sheet1",
    "深きもの",
    "enemy",
    copies=2,
    power=14,
    appearance=0,
    own_max_hp=13,
    weapons=WEAPONS,
    spells="霧を呼ぶ",
)
STRONGER = Strengthen(sheet="sheet1", hp=777, armour=2, chance=10, damage="1D4", more=1)


def table():
    scene = Scene("s", "洞", start="open", monsters=("sheet1",))
    state = prepared(item("a", penalty=(STRONGER,)), scenes=(scene,))
    return play(replace(state, book_sheets=(DEEP_ONE,)), StartPhase("p"))


def fight(state):
    return play(play(state, StartScene("s")), StartSceneFight())


@pytest.mark.rule("I25")
def test_a_scenes_monsters_fight_with_their_whole_sheets_and_travel_in_the_file():
    state = fight(table())
    monsters = copies_of(state, "sheet1")
    assert [(c.name, c.power, c.weapons) for c in monsters] == [(f"深きもの {n}", 14, WEAPONS) for n in "AB"]
    assert {c.id for c in monsters} < set(state.fight.fighters)
    assert read_scenario(write_scenario("coc6", scenario_of(state)), "coc6").sheets == (DEEP_ONE,)


def test_a_monster_that_is_already_at_the_table_is_not_brought_twice():
    state = fight(play(table(), BringOn("sheet1", copies=1)))
    assert (len(copies_of(state, "sheet1")), len(state.fight.fighters)) == (2, 5)


@pytest.mark.rule("I25")
def test_a_monster_is_either_side_of_a_resistance_roll():
    state = fight(table())
    for who, rival in (("pc1", "深きもの A 14"), ("npc1", "太郎 12")):
        tapper = Tapper(state, f"#/characters/{who}").tap("能力値").tap("抵抗ロール")
        assert ("APP" in tapper.text) == (who == "pc1")
        tapper.tap("POW").tap(rival)
        assert ("40%" if who == "pc1" else "60%") in tapper.find("振る").text


def test_a_penalty_strengthens_each_copy_once_whenever_it_comes():
    state = play(play(play(table(), BringOn("sheet1", copies=1)), EndPhase()), SettlePenalty("a", True))
    state = play(play(state, BringOn("sheet1", copies=1)), CopyCharacter("npc1"))
    found = [
        (c.hp, c.armour, *((c.chance_with(w), w.damage) for w in c.weapons))
        for c in copies_of(state, "sheet1")
    ]
    assert found == [(790, 2, (35, "1D6+1D4"), (35, "1D6+1D4"))] * 3
    assert state.book_sheets == (DEEP_ONE,)


def test_reinforcements_join_the_scenes_fight():
    assert len(copies_of(fight(play(table(), Improvise(STRONGER))), "sheet1")) == 3


@pytest.mark.parametrize(
    "commands", [(EndPhase(), SettlePenalty("a", True)), (SetRemaining("a", 0), StartScene("s"))]
)
def test_players_learn_only_that_an_enemy_grows_stronger(commands):
    desk = Desk(table())
    for command in commands:
        desk.give("gm", command)
    seat = desk.seat("pc1")
    received = repr((seat.view, desk.table.entries("pc1"))) + summary(desk.table.state, "ja")
    assert "strengthen" in received
    assert not any(secret in received for secret in ("深きもの", "sheet1", "hp=777", "+777", "霧を呼ぶ"))


def test_a_deleted_sheet_is_a_warning_and_stops_no_fight():
    state = play(table(), Remove(("book_sheets", "sheet1")))
    warned = [each.about for each in warnings_of(state, state.session.scenario.phases[0])]
    assert (warned, len(fight(state).fight.fighters)) == (["items/a", "scenes/s"], 3)


def test_the_forms_pick_a_scenes_sheets_and_whom_a_penalty_strengthens():
    tapper = Tapper(table(), "#/session/p/scenes/s").tap("深きもの")
    tapper.go("#/session/p/items/a").tap("深きものを強化").tap("すべてのエネミー")
    (phase,) = tapper.state.session.scenario.phases
    assert (phase.scenes[0].monsters, phase.items[0].penalty) == ((), (replace(STRONGER, sheet=""),))


def test_the_kp_rolls_from_a_scenes_text_and_players_cannot():
    state = play(
        table(),
        Edit(("session", "scenario", "phases", "p", "scenes", "s", "text"), "見た者は正気度ロール 1/1。"),
    )
    state = play(state, StartScene("s"))
    tapper = Tapper(state, "#/session").tap("正気度ロール 1/1").tap("全員")
    assert [pc.san for pc in tapper.state.pcs] == [59] * 3
    assert 'class="inline-roll"' not in Tapper(state, "#/session", viewer=PLAYERS).tap("調査").html


def with_handout():
    state = replace(prepared(item("a")), book=Book(handouts=(Handout("paper1", "HO1", "表", "裏"),)))
    state = play(state, Edit(("session", "scenario", "slots", "hero", "handout"), "paper1"))
    return replace(state, session=replace(state.session, cast=()))


def test_a_slots_handout_follows_whoever_fills_it():
    state = play(play(with_handout(), Cast("hero", "pc1")), Cast("hero", "pc2"))
    assert state.deals == (Deal("paper1", "pc2", True),)
    assert [len(GAME.view(state, who).book.handouts) for who in ("pc1", "pc2")] == [0, 1]


def test_dealing_a_handout_fills_its_empty_slot():
    assert play(with_handout(), DealHandout("paper1", "pc3", "both")).session.filling("hero") == "pc3"
