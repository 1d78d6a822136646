"""Files as people really save them, and files that must be refused."""

import json
import re
import unicodedata
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from takumori.base.errors import Error
from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.exchange.characters import export_piece, import_character
from takumori.exchange.convert import write_pieces
from takumori.exchange.piece import Piece
from takumori.exchange.reading import read_anything
from takumori.games.coc6.settings import Settings
from takumori.saves.codec import check_fields

INVESTIGATORS = ["cocofolia-angles.json", "cocofolia-brackets.json", "hokanjo.txt", "udonarium.xml"]
EXPECTED = {"STR": "11", "EDU": "18", "HP": "10/13", "SAN": "61/95", "目星": "72", "図書館": "81"}
EXPECTED |= {"こぶし（パンチ）": "60", "芸術（俳句）": "45", "クトゥルフ神話": "4"}


def imported(data, game_id="coc6", present=None):
    (arrival,) = read_anything(data)
    return import_character(arrival, game_id, present)


def facts(data):
    piece = export_piece(imported(data).character, "coc6", Settings())
    found = {
        value.label: value.text + (f"/{value.maximum}" if value.maximum else "")
        for value in (*piece.params, *piece.resources)
    }
    skills = re.findall(r"^CCB<=(\d+) 【(.+)】$", piece.palette, re.MULTILINE)
    assert len({name for _, name in skills}) == len(skills)
    return found | {name: value for value, name in skills}


def zipped(files):
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def widened(text):
    return re.sub(
        r"CCB(<|&lt;)=(\d+) ",
        lambda found: "ＣＣＢ＜＝" + "".join(chr(ord(c) + 0xFEE0) for c in found[2]) + "　",
        text,
    )


VARIANTS = {
    "clean": lambda text: text,
    "bom": lambda text: b"\xef\xbb\xbf" + text.encode(),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines": lambda text: "\n\n " + text.replace("\n", "\n\n") + "\n\n",
    "half width": lambda text: unicodedata.normalize("NFKC", text),
    "full width": widened,
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "lower case": lambda text: re.sub("CCB|STR|EDU|SAN|HP", lambda found: found[0].lower(), text),
    "quoted numbers": lambda text: re.sub(r'("value"|"max"): (\d+)', r'\1: "\2"', text),
    "bare numbers": lambda text: re.sub(r'"value": "(\d+)"', r'"value": \1.0', text),
    "code fence": lambda text: f"```text\n{text}\n```",
    "terminal colours": lambda text: text.replace('"見本 一葉', '"\\u001b[32m見本 一葉\\u0000'),
    "other commands": lambda text: text.replace("CCB", "1D100"),
}


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("name", INVESTIGATORS)
def test_every_sample_gives_the_same_investigator(samples, name, variant):
    assert facts(VARIANTS[variant](samples[name])).items() >= EXPECTED.items()


def test_a_zipped_room_gives_each_character(samples):
    body = samples["udonarium.xml"].partition("?>")[2]
    room = f"<room><game-table/>{body}{body.replace('見本 一葉', '見本 二葉')}</room>"
    assert [piece.name for piece in read_anything(zipped({"room/data.xml": room, "a.png": "x"}))] == [
        "見本 一葉",
        "見本 二葉",
    ]


def test_hokanjo_json_reads_its_arrays_in_the_order_of_the_skill_list():
    sheet = {f"NP{n}": str(value) for n, value in enumerate((11, 12, 14, 9, 13, 14, 16, 18, 13, 14, 70), 1)}
    sheet |= {"game": "coc", "pc_name": "見本", "SAN_Left": "", "shuzoku": "司書", "color_hair": "銀"}
    sheet |= {
        "TFAP": [*["30", "1", "15", "10", "25", "10", "10", "1", "10", "40", "81", "72", "33"]],
        "TFAName": ["古書鑑定"],
    }
    assert (
        facts(json.dumps(sheet)).items()
        >= {"SAN": "70/99", "図書館": "81", "目星": "72", "古書鑑定": "33"}.items()
    )
    assert "銀" in imported(json.dumps(sheet)).character.notes


def test_hokanjo_json_for_sengensho():
    sheet = {
        "game": "sengen",
        "pc_name": "見本",
        "shuzoku": "妖精",
        **{f"NP{n}": str(n) for n in range(1, 6)},
    }
    sheet |= {"effect_name": ["氷の力", ""], "effect_lv": ["3", ""], "effect_memo": ["凍らせる", ""]}
    character = imported(json.dumps(sheet), "sengensho").character
    assert (character.race, character.variables()["意志"]) == ("妖精", "5")
    assert [(each.name, each.level) for each in character.powers] == [("氷の力", 3)]


def test_a_bare_palette_sets_skills_and_stays_whole(samples):
    character = imported(samples["palette.txt"]).character
    assert facts(samples["palette.txt"]).items() >= {"図書館": "81", "こぶし（パンチ）": "60"}.items()
    assert character.palette.split() == samples["palette.txt"].split()


def test_what_has_no_field_is_reported_and_kept(samples):
    text = samples["cocofolia-brackets.json"].replace(
        '"params": [', '"params": [{"label": "学派", "value": "京都"}, '
    )
    character, _, report = imported(text.replace('"value": "9"', '"value": "九"'))
    assert {"学派: 京都", "DEX: 九", "URL: https://example.com/view/1"} <= set(character.notes.split("\n"))
    assert "1d3+1D4 【ダメージ判定】" in character.palette
    assert "picture" in " ".join(each.render("en") for each in report.left)
    assert "DEX" in " ".join(each.render("en") for each in report.guessed)


def piece(**data):
    return imported(json.dumps({"kind": "character", "data": data}))


def said(texts):
    return " ".join(each.render("en") for each in texts)


@pytest.mark.parametrize(
    "lines",
    [
        "//目星=72\nCCB<={目星} 目星",
        "CCB<=72 【目星】判定",
        "CCB<=72 目星ロール",
        "CCB<=72目星",
        "CCB<=72 ●目星",
        "d100<=72 目星",
        "sCCB<=72 目星",
    ],
)
def test_the_ways_to_write_a_skills_line_set_that_skill(lines):
    character = piece(commands=f"{lines}\nCCB<=50 STR").character
    assert ([each.name for each in character.skills], character.value("目星")) == (["目星"], 72)
    assert ("CCB" in character.palette) == lines.startswith("s")


def test_values_outside_their_usual_place_are_read():
    character = piece(
        name="見本\n一葉",
        memo="職業：司書",
        commands="1d100<=44 SANチェック",
        status=[{"label": "MP", "value": "7/14"}],
    ).character
    assert (character.name, character.occupation, character.san) == ("見本 一葉", "司書", 44)
    assert character.resources()[2][3:5] == (7, 14)


def test_nothing_is_changed_or_dropped_in_silence():
    assert "イニシアティブ: 17" in piece(initiative=17).character.notes
    over = json.dumps({"status": [{"label": "HP", "value": 99}]})
    assert "HP 99 is out of range, so it is 18" in said(imported(over, "sengensho").report.guessed)
    room = '<room><card/><character location.name="graveyard"/></room>'
    assert "graveyard" in said(imported(room).report.guessed)
    assert "cards" in said(imported(zipped({"fly_data.xml": room})).report.left)


def test_only_a_secret_piece_is_hidden_and_the_preview_says_so():
    assert piece(invisible=True).character.is_open
    character, _, report = piece(secret=True)
    assert (character.hidden, "hidden enemy" in said(report.guessed)) == (True, True)


def test_a_stale_palette_in_the_memo_stays_a_note(samples):
    assert "CCB<=65 目星" in imported(samples["hokanjo.txt"]).character.notes


def test_the_dx_sample(samples):
    character = imported(samples["cocofolia-dx.json"], "cthulhufica").character
    assert (character.body, character.melee, character.hp, character.collapse, character.wealth) == (
        4,
        4,
        31,
        64,
        3,
    )


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda s: s["cocofolia-7th-edition.json"], "7th"),
        (lambda s: s["cocofolia-dx.json"], "Cthulhufica"),
        (lambda s: re.sub("肉体|感覚|精神|社会|崩壊率|dx", "器用", s["cocofolia-dx.json"]), "another game"),
        (lambda s: '{"game": "dx3", "pc_name": "x"}', "another game"),
        (lambda s: s["cocofolia-angles.json"][:400], "cut off"),
        (lambda s: s["udonarium.xml"][:700], "cut off"),
        (lambda s: s["hokanjo.txt"][:200], "cut off"),
        (lambda s: s["hokanjo.txt"][:600], "cut off"),
        (lambda s: s["hokanjo.txt"].encode()[:7], "cut off"),
        (lambda s: zipped({"data.xml": s["udonarium.xml"]})[:-30], "cut off"),
        (lambda s: s["hokanjo.txt"].encode("cp932"), "UTF-8"),
        (lambda s: s["palette.txt"].encode("utf-16"), "UTF-8"),
        (lambda s: zipped({"readme.txt": "x"}), "no data.xml"),
        (lambda s: zipped({"data.xml": " " * 65 * 2**20}), "Unpacked"),
        (lambda s: "<a>" * 5000 + "</a>" * 5000, "too deeply"),
        (lambda s: '{"a":' * 50 + "1" + "}" * 50, "too deeply"),
        (lambda s: '<!DOCTYPE a [<!ENTITY b "c">]><character>&b;</character>', "entities"),
        (lambda s: "<html><p>hello</p></html>", "no Udonarium character"),
        (lambda s: "CCB<=50\n" * 5000, "too long"),
        (lambda s: '{"kind":"character"}\n' * 300, "too many"),
        (lambda s: '{"kind":"character","data":{"status":5}}', "data.status should be a list"),
        (lambda s: "https://example.com/view/1", "never goes online"),
        (lambda s: "https://example.com/#/import/eNo", "cut off"),
        (lambda s: "こんにちは", "not recognised"),
        (lambda s: "2nd session\n(and so on)\n1d,2,3", "not recognised"),
        (lambda s: "PK is no zip", "not recognised"),
        (lambda s: "Here is mine:\n" + s["cocofolia-angles.json"], "brace on line 2"),
        (lambda s: s["cocofolia-angles.json"].replace('"', "“"), "not valid JSON"),
        (lambda s: s["cocofolia-angles.json"] + '{"takumori":"handout","version":1,"handout":{}}', "mixes"),
        (lambda s: "CC<=50 近接戦闘（格闘）\nCC<=15 威圧\nCC<=20 隠密", "7th"),
        (lambda s: json.dumps({"status": [{"label": "HP", "value": 1}] * 1001}), "too many values"),
        (lambda s: json.dumps({"commands": "CCB<=50 目星\n" * 5000}), "too long"),
        (lambda s: "<character>" + "<data/>" * 100_000, "too many tags"),
        (lambda s: " \n", "empty"),
    ],
)
def test_a_refusal_names_its_cause(samples, make, cause):
    with pytest.raises(Error) as refusal:
        imported(make(samples))
    assert cause in refusal.value.text.render("en")


SCRAPS = st.sampled_from(
    ['"', "{", "}", "[", "<", "《", "■", "\n", "：", "/", "-1", "9" * 30, "null", "\\ud800", ""]
)


@settings(derandomize=True, max_examples=400, database=None, deadline=None)
@given(st.data())
def test_any_damage_gives_a_character_that_can_be_exported_or_a_refusal(samples, data):
    text = samples[data.draw(st.sampled_from(sorted(samples)))]
    for _ in range(data.draw(st.integers(1, 4))):
        start = data.draw(st.integers(0, len(text)))
        text = (
            text[:start]
            + data.draw(SCRAPS | st.text(max_size=3))
            + text[start + data.draw(st.integers(0, 12)) :]
        )
    for game_id in NAMES:
        try:
            pieces = [each for each in read_anything(text) if isinstance(each, Piece)]
            characters = [import_character(piece, game_id).character for piece in pieces]
        except Error as error:
            assert_worded(error)
            continue
        for character in characters:
            check_fields(character)
            assert write_pieces(
                [export_piece(character, game_id, load_game(game_id).state().settings)], "cocofolia"
            )


def assert_worded(error):
    assert error.text.render("ja")
    assert error.text.render("en")
