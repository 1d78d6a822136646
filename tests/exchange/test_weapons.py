"""The sheet sites' tables of weapons."""

import json
import unicodedata
from itertools import product
from pathlib import Path

import pytest

from takumori.exchange.characters import import_character
from takumori.exchange.reading import read_anything

SITES = Path(__file__).with_name("sites")
LONG = "祖父が大陸から持ち帰った古い三八式 歩兵銃 改 2"


def imported(text, present=None):
    return import_character(read_anything(text)[0], "coc6", present)


def padding(text, width):
    return " " * (width - sum(1 + (unicodedata.east_asian_width(each) in "WF") for each in text))


def with_row(site, before, row):
    return (SITES / site).read_text("utf-8").replace(f"\n{before}", f"\n{row}\n{before}")


def iachara(name, *cells):
    row = name + padding(name, 20) + "".join(padding(cell, 14) + cell for cell in cells)
    return with_row("iachara-text6.txt", "文鎮", row)


def hokanjo_text(name, *cells):
    return with_row("hokanjo-text6.txt", "護身用の銃", "　".join((name, *cells, "/")))


def hokanjo_json(name, chance, damage, *rest):
    sheet = json.loads((SITES / "hokanjo-json6.json").read_bytes())
    return json.dumps(sheet | {"arms_name": [name], "arms_hit": [chance], "arms_damage": [damage]})


every_site = pytest.mark.parametrize("site", [iachara, hokanjo_text, hokanjo_json])


@pytest.mark.parametrize("name", ["猟銃", "グロック 17", "あ" * 11, "あ" * 17, LONG, ""])
def test_any_cell_may_be_blank_after_a_name_of_any_length(name):
    for chance, damage, shots, jam in product(("50", ""), ("2D6", "スタン", ""), ("5", ""), ("98", "")):
        gun = imported(iachara(name, chance, damage, "10 m", "", shots, "", jam)).character.weapons[2]
        assert (gun.name, gun.damage) == (name, "2D6" * (damage == "2D6"))
        assert [gun.own_chance, gun.ammunition, gun.malfunction] == [
            int(cell) if cell else None for cell in (chance, shots, jam)
        ]
        assert gun.text == "ダメージ スタン、" * (damage == "スタン") + "射程 10 m"


@pytest.mark.parametrize("gap", [" ", " " * 28])
def test_a_row_padded_in_another_way_is_read_from_its_damage(gap):
    row = f"{LONG}{gap}50" + "".join(cell.rjust(14) for cell in ("2D6", "", "", "5", "", "98"))
    gun = imported(with_row("iachara-text6.txt", "文鎮", row)).character.weapons[2]
    assert (gun.name, gun.own_chance, gun.ammunition, gun.malfunction) == (LONG, 50, 5, 98)


@every_site
@pytest.mark.parametrize(
    ("name", "skill"),
    [
        ("キック", "キック"),
        ("こぶし", "こぶし（パンチ）"),
        ("38口径拳銃", "拳銃"),
        ("小型サブマシンガン", "サブマシンガン"),
        ("形見（ライフル）", "ライフル"),
    ],
)
def test_a_blank_chance_is_the_skills(site, name, skill):
    sheet = imported(site(name, "", "1D6")).character
    assert sheet.chance_with(sheet.weapons[2]) == sheet.value(skill) > 0


@every_site
def test_a_weapon_that_names_no_skill_is_pointed_out(site):
    sheet, _, report = imported(site("ライフルの銃床", "", "1D6"))
    assert sheet.weapons[2].skill == ""
    assert any("ライフルの銃床" in text.render("ja") for text in report.guessed)


@every_site
@pytest.mark.parametrize(
    ("written", "damage"),
    [("DB+1d6", "DB+1d6"), ("D6", "D6"), ("スタン", ""), ("1D3+スタン", ""), ("特殊", "")],
)
def test_no_damage_drops_a_weapon(site, written, damage):
    weapon = imported(site("得物", "50", written)).character.weapons[2]
    assert (weapon.name, weapon.own_chance, weapon.damage) == ("得物", 50, damage)
    assert written in weapon.damage + weapon.text


@every_site
@pytest.mark.parametrize("cells", [("投げ縄", "", ""), ("", "50", "1D6")])
def test_a_row_with_only_a_name_or_none_is_kept_once(site, cells):
    sheet = imported(site(*cells)).character
    assert (sheet.weapons[2].name, sheet.weapons[2].damage) == cells[::2]
    assert imported(site(*cells), sheet).character.weapons == sheet.weapons


def test_a_long_name_keeps_a_possessions_count():
    text = with_row("iachara-text6.txt", "懐中電灯", "あ" * 20 + "3".rjust(28))
    assert imported(text).character.possessions[0].count == 3


@every_site
@pytest.mark.parametrize("damage", ["1D4+1/2DB", "1d4+1/2db"])
def test_half_a_bonus_is_no_damage_by_range(site, damage):
    stone = next(w for w in imported(site("投石", "40", damage)).character.weapons if w.name == "投石")
    assert stone.damage == damage
