"""A made-up game gets all that is shared, with no change to a shared file."""

from pathlib import Path

import pytest

import takumori
from support.anything import send_anything
from support.backups import write_backup
from support.canaries import given_in_any_game, planted, play_watched
from support.play import play, random_play
from support.tapper import Tapper
from takumori.engine.tracker import StartFight, one_side_left
from takumori.exchange.characters import export_piece, import_character
from takumori.saves.backup import read_backup
from takumori_site.builder import styles
from takumori_site.wheels import read_folder
from takumori_ui.routes import SCREENS


def fighting():
    tapper = Tapper(route="#/characters").tap("sample-pebbles").go("#/combat")
    return tapper.tap("戦闘開始")


def test_its_dice_roll_in_the_library_and_in_the_roller_with_or_without_a_table():
    assert takumori.roll("3PB", "pebbles", [6, 2, 6]).total == 2
    for tapper in (Tapper(), Tapper.sample("pebbles", "#/roll")):
        assert "(2PB) ＞ 6,1 ＞ 1" in tapper.faces(6, 1).enter("command", "2pb").text
    pad = Tapper.sample("pebbles", "#/roll").fill("ダイス", 3)
    assert "(3PB) ＞ 6,6,1 ＞ 2" in pad.faces(6, 6, 1).tap("roll").text


def test_its_sheet_is_edited_and_carried_to_other_tools_and_back():
    tapper = Tapper.sample("pebbles", "#/characters/pc1/edit").fill("腕前", 5)
    kid = tapper.state.get("pc1")
    assert kid.aim == 5
    piece = export_piece(kid, "pebbles", tapper.state.settings)
    assert [(value.label, value.text) for value in piece.resources] == [("度胸", "3")]
    assert import_character(piece, "pebbles").character.name == "Ann"


def test_its_fight_is_played_to_the_end_and_undone():
    tapper = fighting().faces(6, 6, 1).tap("throw").faces(6, 2).tap("throw")
    assert (tapper.state.fight.round, [kid.nerve for kid in tapper.state.characters]) == (2, [2, 1])
    assert tapper.faces(6, 1, 1).tap("throw").state.fight is None
    tapper.device.history.undo()
    assert tapper.state.fight.round == 2


def test_its_table_survives_a_reload_and_a_backup():
    tapper = fighting().faces(6, 6, 1).tap("throw")
    state = tapper.state
    assert tapper.reload().state == state
    assert "AnnはCrowに小石を投げた。" in tapper.go("#/log").text
    (restored,) = read_backup(write_backup([tapper.table]))
    assert restored.state == state


@pytest.mark.parametrize("viewer", ["gm", "players", "pc1"])
def test_every_screen_draws(viewer):
    tapper = Tapper(fighting().state, viewer=viewer, language="en")
    for route in (*SCREENS, "characters/pc1", "characters/npc1", "characters/pc1/print"):
        assert "Error" not in tapper.go(f"#/{route}").frame.title


def test_random_play_keeps_what_holds_in_every_game():
    state = Tapper.sample("pebbles").state
    assert len(list(random_play(state, 1, 60, extra=lambda *_: [StartFight(("pc1", "npc1"))]))) == 60


def party():
    state = Tapper.sample("pebbles").state
    kid = type(state.get("pc1"))
    return state.enrol(kid(name="Bo"), kid(name="Owl", side="enemy", hidden=True))


def test_its_seats_get_no_secret():
    start = StartFight(("pc1", "pc2", "npc1", "npc2"))
    state = play(planted(party()), start)
    watch = play_watched(state, given_in_any_game, 1, 80, extra=lambda *_: [start])
    assert watch.allowed("pc1") > watch.allowed("players") > set()


def test_its_seats_can_only_throw_in_their_own_turn():
    def check(before, after, viewer, command):
        assert after.get("npc2") == before.get("npc2")
        assert viewer != "pc2" or (after.fight, after.get("pc1")) == (before.fight, before.get("pc1"))

    state = play(party(), StartFight(("pc1", "pc2", "npc1", "npc2")))
    accepted = send_anything(state, 1, check)
    assert {viewer for viewer, each in accepted if type(each).__name__ == "Throw"} == {"players", "pc1"}


def test_its_accent_is_gathered_before_the_print_sheet():
    css = styles(read_folder(Path(__file__).parent / "screens")).decode()
    assert css.index(":root {") < css.index('[data-game="pebbles"]') < css.index("@page")


def test_a_fight_among_pcs_alone_is_not_over_at_once():
    state = play(Tapper.sample("pebbles").state, StartFight(("pc1",)))
    assert state.fight
    assert not one_side_left(state)
