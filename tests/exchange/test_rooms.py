"""What an exported piece brings into an online room: a palette that works there, and no secrets."""

import json
import re
from pathlib import Path

import pytest

from support.tapper import Tapper
from takumori.base.records import replace
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.exchange.characters import export_piece
from takumori.exchange.convert import convert, write_pieces
from takumori.exchange.reading import read_anything

HERE = Path(__file__).parent
every_form = pytest.mark.parametrize("form", ["cocofolia", "udonarium"])


def sample(game_id):
    return load_game(game_id).sample("ja")[1]


def exported(game_id, palette):
    state = sample(game_id)
    return export_piece(replace(state.pcs[0], palette=palette), game_id, state.settings)


def unresolved(data):
    """By exact labels, as the other tools look them up."""
    (piece,) = read_anything(data)
    resources = {value.label for value in piece.resources}
    values = resources | {value.label for value in piece.params}
    read = re.findall(r"[{｛](.*?)[}｝]", piece.palette)
    changed = re.findall(r"(?<!\S)[:：]([^\s(]+?)[-+=＋ー]", piece.palette)
    assert read or changed
    return (set(read) - values) | (set(changed) - resources)


@every_form
@pytest.mark.parametrize("game_id", NAMES)
def test_every_name_that_works_here_works_in_the_room(game_id, form):
    pc = sample(game_id).pcs[0]
    lines = [f"1d6+{{{spelling}}}" for name in pc.variables() for spelling in (name, f" {name.swapcase()} ")]
    lines += [f":{name.swapcase()}+3:ｈｐ-1" for each in pc.resources() for name in each.names]
    piece = exported(game_id, "\n".join(lines))
    assert (unresolved(write_pieces([piece], form)), piece.remarks) == (set(), ())


@every_form
@pytest.mark.parametrize(
    ("file", "game_id"),
    [
        ("sites/ytsheet-dx3.json", "cthulhufica"),
        ("sites/udonarium-converter.xml", "coc6"),
        ("samples/cocofolia-dx.json", "cthulhufica"),
        ("samples/palette.txt", "coc6"),
    ],
)
def test_a_converted_palette_works_in_the_room(file, game_id, form):
    assert unresolved(convert((HERE / file).read_bytes(), game_id, form)[0]) == set()


@pytest.mark.parametrize(
    ("game_id", "palette", "last"),
    [
        ("cthulhufica", ":侵蝕+3", ":崩壊率+3"),
        ("cthulhufica", "1d10+{侵蝕率} 登場 ：侵蝕ー１ｄ１０", "1d10+{崩壊率} 登場 :崩壊率-1d10"),
        ("coc6", ":正気度- 喪失", ":SAN- 喪失"),
        ("coc6", "//DB=+2D6\n1d3{db}", "1d3+2D6"),
        ("coc6", "1d6 時刻 12:00-13:00", "1d6 時刻 12:00-13:00"),
    ],
)
def test_a_line_is_written_with_the_pieces_labels(game_id, palette, last):
    assert exported(game_id, palette).palette.split("\n")[-1] == last


def test_another_games_resource_comes_through_a_conversion():
    text = (HERE / "sites/ytsheet-dx3.json").read_text("utf-8").replace(":侵蝕+5", ":ロイス-1")
    data = json.loads(convert(text.encode(), "cthulhufica", "cocofolia")[0])["data"]
    assert {"label": "ロイス", "value": 3, "max": 0} in data["status"]
    assert ":ロイス-1" in data["commands"].split("\n")


def test_a_line_that_cannot_work_goes_as_text_and_is_named():
    piece = exported("coc6", "1d6+{謎}\n:謎-1")
    assert piece.palette.split("\n")[-2:] == ["※1d6+(謎)", "※ 謎-1"]
    assert ["謎" in remark.render("ja") for remark in piece.remarks] == [True, True]


@pytest.mark.parametrize("game_id", NAMES)
def test_an_npcs_numbers_are_as_secret_in_the_room_as_at_the_table(game_id):
    state = sample(game_id)
    pieces = (
        export_piece(replace(state.pcs[0], side=side), game_id, state.settings) for side in ("pc", "ally")
    )
    assert [piece.hidden for piece in pieces] == [False, True]


@pytest.mark.parametrize("game_id", NAMES)
def test_notes_go_to_a_room_only_when_asked_for_that_time(game_id):
    state = sample(game_id)
    tapper = Tapper(state.put(replace(state.get("pc1"), notes="実は犯人")), "#/characters/pc1")

    def memos():
        tapper.tap("ココフォリア").tap("ユドナリウム")
        sent = (tapper.platform.copied, tapper.platform.files[-1][1])
        return [read_anything(each)[0].notes for each in sent]

    def open_export():
        tapper.go("#/characters").go("#/characters/pc1").tap("その他の操作").tap("書き出す")

    open_export()
    assert memos() == ["", ""]
    tapper.fill("メモも入れる", True)
    assert memos() == ["実は犯人"] * 2
    open_export()
    assert memos() == ["", ""]
