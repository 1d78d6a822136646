"""Exports, links and logs."""

import json
import re

import pytest

from support.logs import log_html, tallies
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.cli import main
from takumori.dice.sources import TypedDice
from takumori.engine.events import GM, PLAYERS
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.engine.rolling import RollLine
from takumori.engine.roster import SetResource
from takumori.exchange.bcdice import for_bcdice
from takumori.exchange.characters import export_piece, import_character
from takumori.exchange.convert import write_pieces
from takumori.exchange.log_index import matching
from takumori.exchange.logs import log_text
from takumori.exchange.own_files import SentHandout, character_document, handout_document, link_to
from takumori.exchange.reading import OwnCharacter, read_anything
from takumori.table.table import Table

MARKUP = '<b>&"名前"</b>]]>'


def party(game_id):
    return load_game(game_id).sample("ja")[1]


@pytest.mark.parametrize("form", ["cocofolia", "udonarium"])
@pytest.mark.parametrize("game_id", NAMES)
def test_our_own_export_comes_back(game_id, form):
    state = party(game_id)
    for original in state.characters:
        original = replace(original, name=MARKUP, notes=f"{MARKUP}\n二行目")
        piece = export_piece(original, game_id, state.settings)
        (arrival,) = read_anything(write_pieces([piece], form))
        character = import_character(arrival, game_id).character
        again = export_piece(character, game_id, state.settings)
        assert (again.name, again.initiative, again.resources) == (
            piece.name,
            piece.initiative,
            piece.resources,
        )
        assert set(again.params) == set(piece.params)
        assert set(again.palette.split("\n")) >= set(piece.palette.split("\n"))
        assert character.notes.startswith(original.notes)


@pytest.mark.parametrize("game_id", NAMES)
def test_updating_from_our_own_export_loses_nothing(game_id):
    state = party(game_id)
    for original in state.pcs:
        (arrival,) = read_anything(
            write_pieces([export_piece(original, game_id, state.settings)], "cocofolia")
        )
        assert import_character(arrival, game_id, original).character == original


@pytest.mark.parametrize(
    ("game_id", "line", "rewritten"),
    [
        ("howling", "5HW 肉体", "5B6>=4 肉体"),
        ("howling", "s({肉体}+1)hw>2", "s({肉体}+1)B6>=4 難易度2"),
        ("sengensho", "SGS+7>=18 感知", "SGS+7 目標値18 感知"),
        ("sengensho", "SGSC+{知性}", "2D6+{知性}"),
        ("sengensho", "SGST+7", "C(15+7)"),
        ("sengensho", "5SGSU+7@2", "5D6+7+2"),
        ("coc6", "ＣＣＢ ＜＝ ８１【図書館】", "CCB<=81 【図書館】"),
        ("coc6", "x3 2d6 + 1", "x3 2d6+1"),
        ("coc6", ":HP-", ":HP-"),
    ],
)
def test_a_users_line_is_rewritten_for_bcdice(game_id, line, rewritten):
    assert for_bcdice(line, game_id) == rewritten


@pytest.mark.parametrize("game_id", NAMES)
def test_a_link_carries_a_whole_character_even_when_a_mail_wraps_it(game_id):
    character = party(game_id).pcs[0]
    link = link_to("https://example.org/app/", character_document(game_id, character))
    assert read_anything(f" {link[:90]}\r\n{link[90:]}\n") == [
        OwnCharacter(game_id, replace(character, id=""))
    ]


@pytest.mark.parametrize("message", ["PC1 {} です。", "<{}>", "Here: {} see you", "「{}」"])
def test_a_link_is_found_in_the_message_that_shared_it(message):
    handout = SentHandout("PC1", "本文")
    assert read_anything(message.format(link_to("https://example.org/", handout_document(handout)))) == [
        handout
    ]


def test_a_sengensho_fighter_comes_back_ready_to_fight():
    state = party("sengensho")
    for original in state.characters:
        (arrival,) = read_anything(
            write_pieces([export_piece(original, "sengensho", state.settings)], "cocofolia")
        )
        character = import_character(arrival, "sengensho").character
        assert (character.moves, character.palette) == (original.moves, "")
        assert [each.damage for each in character.powers] == [each.damage for each in original.powers]


def test_a_link_carries_a_handout():
    handout = SentHandout("PC1", MARKUP)
    assert read_anything(link_to("", handout_document(handout))) == [handout]


@pytest.fixture
def played():
    state = party("coc6")
    state = state.put(replace(state.get("pc1"), name="A<i>"))
    table = Table("t", "卓", load_game("coc6"), state)
    for line, face in (("CCB<=50 【幸運】", 6), ("SCCB<=50 内緒", 100), ("CCB<=50 目星", 1)):
        table = table.play(RollLine(line, "pc1"), TypedDice([face]), 0)
    sanity = next(each for each in state.get("pc1").resources() if "SAN" in each.names)
    return table.undo().play(
        SetResource("pc1", sanity.field, sanity.value - 1), TypedDice(()), 0
    ), sanity.value


def test_the_html_log_has_cocofolias_shape(played):
    table, sanity = played
    html = log_html(list(table.entries(PLAYERS))[::-1], "ja", "<卓>")
    assert re.findall(
        r'<p style="color:#888888;"><span> \[main\]</span><span>(.*)</span> :<span>(.*)</span></p>', html
    ) == [
        ("A&lt;i&gt;", "CCB&lt;=50 【幸運】 (1D100&lt;=50) ＞ 6 ＞ スペシャル"),
        ("system", f"[ A&lt;i&gt; ] SAN : {sanity} → {sanity - 1}"),
    ]
    assert "<卓>" not in html


def test_the_text_log_holds_secrets_only_for_the_gm(played):
    gm, players = (
        log_text(list(played[0].entries(viewer))[::-1], "en", 9 * 3600) for viewer in (GM, PLAYERS)
    )
    assert re.search(r"09:00 \[GM only\].*内緒", gm)
    assert "内緒" not in players
    assert re.search(r"\[Undone\].*目星", players)


def test_search_and_statistics(played):
    entries = list(played[0].pages(GM))
    assert len(list(matching(entries, "ja", "ｓａｎ"))) == 1
    assert not list(matching(entries, "ja", who="pc2"))
    tally = tallies(entries, "ja")["pc1"]
    assert (tally.rolls, tally.successes, tally.criticals, tally.specials, tally.fumbles) == (2, 1, 0, 1, 1)


def test_a_roll_that_money_changed_counts_once_and_has_its_label():
    tapper = Tapper.sample("sengensho", "#/characters/pc1").tap("18")
    tapper.faces(2, 2, 3).tap("感知／視覚").faces(2, 2, 3).tap("感知／視覚").tap("buy")
    entries = list(tapper.table.entries(GM))
    tally = tallies(tapper.table.pages(GM), "ja")["pc1"]
    assert (tally.rolls, tally.successes, tally.failures) == (2, 1, 1)
    assert "SGS+8&gt;=18 【感覚＋感知／視覚】 (3D6" in log_html(entries, "ja", "")


def test_convert_names_each_palette_and_each_piece_that_it_leaves_out(samples, tmp_path, capsys):
    names = ("angles", "dx", "brackets")
    (path := tmp_path / "all.json").write_text(
        "".join(samples[f"cocofolia-{name}.json"] for name in names), "utf-8"
    )
    assert main(["convert", str(path), "--game", "coc6", "--to", "palette"]) == 0
    printed = capsys.readouterr()
    assert (printed.out.count("### 見本 一葉"), "見本 崩" in printed.err) == (2, True)


def test_convert_prints_one_object_a_line(samples, tmp_path, capsys):
    body = samples["udonarium.xml"].partition("?>")[2]
    (path := tmp_path / "room.xml").write_text(f"<room>{body}{body}</room>", "utf-8")
    assert main(["convert", str(path), "--game", "coc6", "--to", "cocofolia"]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [json.loads(line)["data"]["name"] for line in lines] == ["見本 一葉"] * 2
    assert (
        main(
            [
                "convert",
                str(path),
                "--game",
                "coc6",
                "--to",
                "udonarium",
                "--out",
                str(out := tmp_path / "o.zip"),
            ]
        )
        == 0
    )
    assert len(read_anything(out.read_bytes())) == 2


@pytest.mark.parametrize("arguments", [["missing.json", "--to", "palette"], [__file__, "--to", "udonarium"]])
def test_convert_refuses_on_standard_error(arguments, capsys):
    assert main(["convert", "--game", "coc6", *arguments]) == 2
    printed = capsys.readouterr()
    assert (printed.out, bool(printed.err)) == ("", True)
