"""Sheets of the 7th edition, in and out."""

import json
import subprocess
from pathlib import Path

import pytest

import takumori
from takumori.base.records import replace
from takumori.base.text import render
from takumori.dice.palette import Variables
from takumori.exchange.characters import export_piece, games_of, import_character
from takumori.exchange.convert import convert, write_pieces
from takumori.exchange.reading import read_anything
from takumori.games.coc7.settings import Settings
from takumori.games.coc7.sheet.skills import BRAWL, HANDGUN, RIFLE
from takumori_site.tools import node_modules

TESTS = Path(__file__).parents[1]
SITES = TESTS / "exchange" / "sites"
NAMES = sorted(path.name for path in SITES.glob("*7.*") if "charash" not in path.name)
REVOLVER = {
    "name": "38口径リボルバー",
    "value": "20",
    "damage": "1D10",
    "range": "１５ｍ",
    "attacks": "1（3）",
}
REVOLVER |= {"ammo": "6", "malfunction": "00"}


def site(name, *changes):
    text = (SITES / name).read_text("utf-8")
    for old, new in changes:
        assert old in text
        text = text.replace(old, new)
    return text


def charaeno(skills=(), **changes):
    sheet = json.loads(site("charaeno-json7.json")) | {"chatpalette": ""}
    sheet["attribute"] |= changes.pop("attribute", {})
    values = {each["name"]: each["value"] for each in sheet["skills"]} | dict(skills)
    return json.dumps(sheet | {"skills": [{"name": n, "value": v} for n, v in values.items()]} | changes)


def imported(text, present=None):
    return import_character(read_anything(text)[0], "coc7", present)


def said(texts):
    return " ".join(render(text, "ja") for text in texts)


@pytest.mark.rule("N1")
@pytest.mark.parametrize("name", NAMES)
def test_every_site_gives_the_same_investigator_and_again_changes_nothing(name):
    sheet = imported(site(name)).character
    assert [*sheet.characteristics().values()] == [45, 55, 70, 60, 65, 50, 80, 76]
    assert (sheet.hp, sheet.luck, sheet.san) == (10, 52, 70 if "palette" in name else 63)
    assert {each.name: sheet.total(each) for each in sheet.skills} == {
        "回避": 38,
        "目星": 67,
        "科学（気象学）": 74,
        "クトゥルフ神話": 2,
    }
    assert [(each.name, each.skill, each.damage) for each in sheet.weapons] == [("素手", BRAWL, "1D3+DB")]
    assert (sheet.own_build, sheet.own_move, sheet.own_know, sheet.own_damage_bonus) == (None, None, None, "")
    assert bool(sheet.palette) == ("palette" in name)
    assert imported(site(name), present := replace(sheet, id="pc1")).character == present


@pytest.mark.parametrize(
    "text",
    [
        charaeno(attribute={"hp": 12, "mp": 9, "db": "+1D6", "build": -1, "mov": 5, "luck": 7}),
        site(
            "iachara-text7.txt",
            ("HP          10", "HP          12"),
            ("DB +0", "MP 9 / 14\n幸運 7 / 52\nDB: +1D6 / ビルド: -1\nMOV ５"),
        ),
    ],
    ids=["charaeno", "iachara"],
)
def test_stated_values_beat_derived_ones(text):
    sheet = imported(text).character
    assert [each[3:5] for each in sheet.resources()] == [(12, 12), (63, 97), (9, 14), (7, None)]
    assert (sheet.damage_bonus, sheet.build, sheet.derived("own_move")) == ("+1D6", -1, 5)


def test_a_pieces_luck_beats_its_stale_palette_and_a_missing_one_is_pointed_out():
    piece = {"status": [{"label": "幸運", "value": 31, "max": 55}], "commands": "CC<=55 幸運\nCC<=50 STR"}
    assert imported(json.dumps(piece)).character.luck == 31
    assert "幸運 50" in said(imported("CC<=50 STR").report.guessed)


@pytest.mark.parametrize(
    "text",
    [
        site("iachara-text7.txt"),
        site(
            "hokanjo-json7.json",
            ('"SKTP"', '"SKAS": ["8", "", "42", "73", ""], "SKAA": ["", "", "", "", "2"], "SKTP"'),
        ),
    ],
    ids=["iachara", "hokanjo"],
)
def test_points_keep_their_source(text):
    sheet, _, report = imported(text)
    points = [(each.occupation, each.growth, each.other) for each in sheet.skills]
    assert (points, report.guessed) == ([(8, 0, 0), (42, 0, 0), (73, 0, 0), (0, 2, 0)], [])


@pytest.mark.rule("N3")
def test_a_blank_row_is_dropped_unless_it_has_points():
    rows = {"近接戦闘（）": 0, "運転（）": 20, "芸術／製作()": 5, "射撃（）": 45, "伝承(妖怪)": 60}
    sheet, _, report = imported(charaeno(rows))
    assert {each.name: sheet.total(each) for each in sheet.skills[4:]} == {"射撃": 45, "伝承(妖怪)": 60}
    assert "射撃（拳銃）は20のまま" in said(report.guessed)


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        (REVOLVER, (HANDGUN, None, "1D10", 15, 3, True, 6, 100, "")),
        (
            {
                "name": "散弾銃",
                "value": "50%",
                "damage": "4D6/2D6/1D6",
                "range": "10/20/50m",
                "attacks": "1か2",
            },
            (RIFLE, 50, "4D6", 10, 1, False, None, None, "4D6/2D6/1D6、射程 10/20/50m、攻撃回数 1か2"),
        ),
        (
            {"name": "日本刀", "value": "62", "damage": "1D8+1+DB（貫通）", "range": "タッチ"},
            ("近接戦闘（刀剣）", None, "1D8+1+DB", None, 1, True, None, None, "射程 タッチ"),
        ),
        (
            {"name": "火炎瓶", "value": "投擲", "damage": "2D6+炎上", "range": "STR/5m", "attacks": "1/2"},
            ("投擲", None, "", None, 1, False, None, None, "ダメージ 2D6+炎上、射程 STR/5m、攻撃回数 1/2"),
        ),
    ],
    ids=["revolver", "shotgun", "sword", "thrown"],
)
def test_a_weapons_columns(row, expected):
    weapon = imported(charaeno({"近接戦闘（刀剣）": 62}, weapons=[row])).character.weapons[1]
    fields = (
        "skill",
        "own_chance",
        "damage",
        "range",
        "shots",
        "impales",
        "ammunition",
        "malfunction",
        "text",
    )
    assert tuple(getattr(weapon, field) for field in fields) == expected


@pytest.mark.parametrize(("reach", "skill"), [("", ""), ("20m", HANDGUN)])
def test_a_chance_alone_does_not_make_a_club_a_gun(reach, skill):
    row = {"name": "形見", "value": "50", "damage": "1D8", "range": reach}
    assert imported(charaeno({HANDGUN: 50}, weapons=[row])).character.weapons[1].skill == skill


def test_a_palettes_variables_give_its_characteristics():
    sheet = imported("CC<={STR} STR\n//STR=55\n//ＤＥＸ=45\n//幸運=35").character
    assert (sheet.strength, sheet.dexterity, sheet.luck) == (55, 45, 35)


def test_a_palettes_sanity_in_english_and_a_short_name_of_the_rifle():
    sheet = imported("CC<=55 STR\nCC<=52 Sanity\nCC<=45 射撃（ＲＦ／ＳＧ）").character
    assert (sheet.san, [each.name for each in sheet.skills]) == (52, [RIFLE])


def test_an_untouched_unarmed_row_follows_the_skill_and_says_so():
    sheet, _, report = imported(charaeno({BRAWL: 60}))
    assert ([sheet.chance_with(each) for each in sheet.weapons], "25のまま" in said(report.guessed)) == (
        [60],
        True,
    )


def test_only_sure_lines_of_damage_become_weapons():
    lines = ["1D6+{DB} 警棒", "1D10 リボルバー", "1D6 落下ダメージ", "1d4+{DB} 【ダメージ判定】", "1D10 狂気"]
    sheet = imported(json.dumps({"commands": "\n".join(lines)})).character
    assert [(each.name, each.skill) for each in sheet.weapons[1:]] == [
        ("警棒", BRAWL),
        ("リボルバー", HANDGUN),
    ]
    assert sheet.palette.split("\n") == lines[2:]


def test_charaenos_words_are_all_kept():
    text = charaeno(
        birthplace="函館",
        credit={"cash": "3万円"},
        backstory=[{"name": "秘蔵の品", "entries": [{"text": "羅針盤", "keyConnection": True}]}],
        fellows=[{"name": "灰谷", "url": ""}],
        possessions=[{"name": "飴", "count": "たくさん", "detail": "薄荷"}],
        portraitURL="https://example.com/a",
        novelty="x",
    )
    sheet, _, report = imported(text)
    assert all(
        word in sheet.notes for word in ("函館", "3万円", "羅針盤（キーコネクション）", "灰谷", "たくさん")
    )
    assert (sheet.possessions[0].text, "画像、novelty" in said(report.left)) == ("薄荷", True)


@pytest.mark.parametrize("form", ["cocofolia", "udonarium", "palette"])
def test_an_export_comes_back_to_the_seventh_with_its_weapons(form):
    others = [{"name": "警棒", "value": "40", "damage": "1D6+DB"}, {"name": "投げ縄", "value": "30"}]
    sheet = imported(charaeno({HANDGUN: 55}, weapons=[REVOLVER | {"value": "55"}, *others])).character
    (arrival,) = read_anything(write_pieces([export_piece(sheet, "coc7", Settings())], form))
    again = import_character(arrival, *games_of(arrival)).character
    assert (again.characteristics(), again.weapons) == (sheet.characteristics(), sheet.weapons)
    assert set(again.skills) == set(sheet.skills)
    assert form == "palette" or (again.resources(), again.palette) == (sheet.resources(), "")


def test_a_converted_sheet_names_its_system_and_rolls_alike_in_bcdice():
    own = "ＣＣ（１）＜＝{目星}ｈ 目\nCC<={STR}/2 力\nCC-1<=60+10e\nCBR({目星}-10,40)\nFAR(10,{STR}+5,98)\n1D4+{DB} 甲"
    sheet = replace(imported(charaeno(weapons=[REVOLVER])).character, palette=own)
    piece = export_piece(sheet, "coc7", Settings())
    (arrival,) = read_anything(convert(write_pieces([piece], "cocofolia"), "coc7", "udonarium")[0])
    assert arrival.system == "Cthulhu7th"
    variables = Variables("", {each.label: each.text for each in (*piece.params, *piece.resources)})
    lines = [variables.expand(line) for line in piece.palette.split("\n")]
    node = ["node", TESTS / "dice" / "bcdice.cjs", node_modules(TESTS) / "bcdice"]
    asked = json.dumps([("coc7", line) for line in lines])
    answers = json.loads(subprocess.check_output(node, input=asked, encoding="utf-8"))
    assert [line for line, answer in zip(lines, answers, strict=True) if not answer] == []
    for line, answer in zip(lines, answers, strict=True):
        faces = [face for face, _ in answer["rands"]]
        assert takumori.roll(line, game="coc7", faces=faces).text == answer["text"]
