"""Readings and short names."""

import pytest

from support.tapper import Tapper
from takumori.base.records import replace
from takumori.dice.sources import RandomDice
from takumori.engine.character import Character
from takumori.engine.edits import Edit
from takumori.engine.events import PLAYERS
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.engine.roster import AddCharacter, CopyCharacter, RemoveCharacter, SetHidden
from takumori.exchange.characters import export_piece
from takumori.table.table import Table

KUGA = "久我 誠一郎 (くが せいいちろう)"


def table_of(*people, game_id="coc6"):
    game = load_game(game_id)
    table = Table("t", "", game, game.state())
    return play(table, *(AddCharacter(game.character(**each)) for each in people))


def play(table, *commands):
    for command in commands:
        table = table.play(command, RandomDice(), 0)
    return table


def titles(state):
    return [character.title for character in state.characters]


@pytest.mark.parametrize(
    ("name", "side", "short", "whole", "reading"),
    [
        (KUGA, "pc", "久我", "久我 誠一郎", "くが せいいちろう"),
        ("久我　誠一郎（クガ　セイイチロウ）", "ally", "久我", "久我　誠一郎", "クガ　セイイチロウ"),
        (f"{KUGA} B", "ally", "久我 B", "久我 誠一郎 B", "くが せいいちろう"),
        ("久我 (探偵)", "pc", "久我 (探偵)", "久我 (探偵)", ""),
        ("ジョン・H・スミス", "pc", "ジョン", "ジョン・H・スミス", ""),
        ("Harvey J. Walters", "pc", "Harvey", "Harvey J. Walters", ""),
        ("Dr. Armitage", "pc", "Dr. Armitage", "Dr. Armitage", ""),
        ("Deep One A", "enemy", "Deep One A", "Deep One A", ""),
        ("ショゴス・ロード", "enemy", "ショゴス・ロード", "ショゴス・ロード", ""),
    ],
)
def test_the_parts_of_a_name(name, side, short, whole, reading):
    character = Character(name=name, side=side)
    assert (character.title, character.full_title, character.name_reading) == (short, whole, reading)


def test_namesakes_are_told_apart_for_as_long_as_both_are_there():
    table = table_of({"name": KUGA}, {"name": "久我 美咲"}, {"name": "Ann Lee"}, {"name": "Ann Wu"})
    assert titles(table.state) == ["誠一郎", "美咲", "Lee", "Wu"]
    assert titles(play(table, RemoveCharacter("pc2")).state)[0] == "久我"
    assert titles(play(table, Edit(("characters", "pc2", "short_name"), "久我")).state)[:2] == [
        "誠一郎",
        "久我",
    ]


def test_an_older_save_gets_them_on_opening():
    table = table_of({"name": KUGA}, {"name": "久我 美咲"})
    old = replace(table.state, characters=tuple(replace(c, called="") for c in table.state.characters))
    assert titles(Table("t", "", table.game, old).state) == ["誠一郎", "美咲"]


@pytest.mark.parametrize("game_id", NAMES)
def test_a_hidden_namesake_changes_nothing_that_players_see(game_id):
    table = table_of({"name": KUGA}, {"name": "久我 美咲", "side": "ally", "hidden": True}, game_id=game_id)
    assert titles(table.view(PLAYERS)) == ["久我"]
    assert titles(table.state) == ["久我", "久我 美咲"]
    assert titles(play(table, SetHidden("npc1", False)).view(PLAYERS)) == ["誠一郎", "美咲"]
    assert export_piece(table.state.pcs[0], game_id, table.state.settings).name == KUGA


def test_copies_keep_their_letters_after_a_typed_short_name():
    table = table_of({"name": "ティンダロスの猟犬", "short_name": "猟犬", "side": "enemy"})
    assert titles(play(table, CopyCharacter("npc1")).view(PLAYERS)) == ["猟犬 A", "猟犬 B"]


def test_the_sheet_has_the_whole_name_and_results_the_short_one():
    app = Tapper(table_of({"name": KUGA}).state, "#/characters/pc1")
    assert "久我 誠一郎" in app.text
    assert "くが せいいちろう" in app.text
    assert "誠一郎" not in app.tap("目星").find("tray").text
    assert app.go("#/characters/pc1/edit").fill("呼び名", "教授").state.pcs[0].title == "教授"


def test_a_sheet_that_is_yet_to_be_named_is_not_logged_as_nameless():
    log = Tapper.sample("howling").tap("PCを作る").go("#/log").text
    assert "新しいキャラクターが加わった。" in log
    assert "名無しが加わった" not in log
