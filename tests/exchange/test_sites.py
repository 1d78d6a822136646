"""The sheet sites' own exports."""

import json
from io import BytesIO
from pathlib import Path
from unicodedata import normalize
from zipfile import ZipFile

import pytest

from takumori.base.errors import Error
from takumori.dice.palette import Variables, resolve
from takumori.dice.result import Roll
from takumori.engine.registry import notation_of
from takumori.exchange.bcdice import for_bcdice, with_plain_labels
from takumori.exchange.characters import import_character
from takumori.exchange.formats import formats_of
from takumori.exchange.reading import read_anything

SITES = Path(__file__).with_name("sites")
EXPECTED = json.loads((SITES / "expected.json").read_bytes())


def sheet_of(name, more=""):
    (piece,) = read_anything((SITES / name).read_bytes() + more.encode())
    return import_character(piece, "coc6", None).character


@pytest.mark.parametrize("name", ["iachara-text6.txt", "hokanjo-text6.txt"])
def test_a_text_gives_its_own_values_whatever_its_memo_holds(name):
    sheet, expected = sheet_of(name, "\n【能力値】\nSTR 3 3 0 0\n1D6\n■能力値■\nSAN：1/2\n"), EXPECTED[name]
    assert {key: sheet.characteristic(key) for key in expected["characteristics"]} == expected[
        "characteristics"
    ]
    assert {key: sheet.value(key) for key in expected["skills"]} == expected["skills"]
    assert (sheet.san, sheet.value("幸運")) == (expected["SAN"], expected["luck"])


@pytest.mark.parametrize("name", sorted(path.name for path in SITES.glob("*7.*")))
def test_the_sixth_edition_refuses_a_sheet_of_the_seventh(name):
    with pytest.raises(Error, match=r"7th|7版"):
        sheet_of(name)


@pytest.mark.parametrize("name", ["charash-text6.txt", "charash-text7.txt"])
def test_charashs_text_is_refused_by_name(name):
    with pytest.raises(Error, match=r"(Charash|キャラッシュ).*(Cocofolia|ココフォリア)"):
        sheet_of(name)


def test_decomposed_kana_make_no_difference():
    (piece,) = read_anything(normalize("NFD", (SITES / "iachara-text6.txt").read_text("utf-8")))
    assert import_character(piece, "coc6").character == sheet_of("iachara-text6.txt")


def test_charaeno_gives_its_own_values():
    sheet, expected = sheet_of("charaeno-json6.json"), EXPECTED["charaeno-json6.json"]
    assert sheet.characteristics() == expected["characteristics"]
    assert {key: sheet.value(key) for key in expected["skills"]} == expected["skills"]
    assert (sheet.name, sheet.hp, sheet.san, sheet.value("幸運")) == ("灰谷 透子", 11, 58, 65)
    assert (sheet.weapons[2].name, sheet.weapons[2].damage) == ("文鎮", "1D4+DB")
    assert expected["memo"] in sheet.notes


def test_a_zips_xml_may_have_any_name():
    with ZipFile(buffer := BytesIO(), "w") as archive:
        archive.writestr("透子.xml", '<character><data name="name">透子</data></character>')
    assert [piece.name for piece in read_anything(buffer.getvalue())] == ["透子"]


@pytest.mark.parametrize(
    "name", ["iachara-text6.txt", "hokanjo-text6.txt", "hokanjo-json6.json", "udonarium-converter.xml"]
)
def test_skills_weapons_and_possessions(name):
    sheet, expected = sheet_of(name), EXPECTED[name]
    assert {key: sheet.value(key) for key in expected["skills"]} == expected["skills"]
    assert not [skill for skill in sheet.skills if "文鎮" in skill.name]
    assert [(each.name, each.own_chance, each.damage.upper()) for each in sheet.weapons[2:]] == [
        (each["name"], each["chance"], each["damage"].upper()) for each in expected.get("weapons", [])
    ]
    assert [each.count for each in sheet.possessions] == ([] if name.endswith("xml") else [2])


@pytest.mark.parametrize(
    "line",
    ["CCB<=72 【目星】 成長済み", "CCB<=62+10 【目星】", "CCB<=(72) 【目星】", "CCB<=72 目星：周囲を見る"],
)
def test_a_sum_or_a_remark_still_gives_the_skill(line):
    assert import_character(read_anything(line)[0], "coc6").character.value("目星") == 72


def test_a_label_after_a_colon_rolls_and_bonus_dice_do_not():
    action = resolve("CCB<=50 :ナイフ(ダメージ+1)", Variables(), notation_of("coc6", None))
    assert (action.parsed.command, action.changes) == ("CCB<=50", ())
    with pytest.raises(Error, match=r"7th|7版"):
        resolve("CC-1<=60", Variables(), notation_of("coc6", None))


def test_exported_lines_are_tidy_and_their_labels_are_text():
    assert for_bcdice("2D6 + {STR} 力 {DEX}", "coc6") == "2D6+{STR} 力 {DEX}"
    assert with_plain_labels("CCB<={A} 【{0} :HP-5】") == ["CCB<={A} 【(0):HP-5】"]


def test_a_double_cross_palette_still_works():
    (piece,) = read_anything((SITES / "ytsheet-dx3.json").read_bytes())
    sheet = import_character(piece, "cthulhufica").character
    variables, notation = Variables(sheet.palette, sheet.variables()), notation_of("cthulhufica", None)
    roll, change = (line["line"] for line in EXPECTED["ytsheet-dx3.json"]["lines"][::-1])
    assert resolve(roll, variables, notation).parsed
    assert resolve(change, variables, notation).changes[0].resource in {
        name for resource in sheet.resources() for name in resource.names
    }


def test_a_san_check_is_logged_as_a_plain_roll():
    roll = Roll("(1D100<=60) ＞ 3 ＞ 決定的成功", 3, True, command="CCB<=60", label="【正気度ロール】")
    logged = formats_of("coc6").logged(roll)
    assert (logged.command, logged.text) == ("1D100<=60", "(1D100<=60) ＞ 3 ＞ 成功")
