import json

from support.howling import item_of, pc, skill_of
from takumori.effects.clauses import Clause
from takumori.exchange.characters import export_piece, import_character
from takumori.exchange.convert import write_pieces
from takumori.exchange.reading import read_anything
from takumori.games.howling.belongings import Bond, Gear
from takumori.games.howling.character import Hero, Skill
from takumori.games.howling.exchange import piece_of
from takumori.games.howling.settings import Settings


def imported(status=(), params=(), present=None):
    data = {
        "name": "A",
        "status": [{"label": label, "value": value, "max": most} for label, value, most in status],
        "params": [{"label": label, "value": value} for label, value in params],
    }
    (piece,) = read_anything(json.dumps({"kind": "character", "data": data}))
    return import_character(piece, "howling", present)


def test_the_palette_has_each_roll_in_bcdices_form():
    skills = (skill_of("雷", id="s", attack="magic", damage="１ｄ６ － 1"),)
    hero = pc(
        charm=0,
        gear=(Gear("g", "剣", accuracy=1, power=-2),),
        skills=skills,
        items=(item_of("薬", healing="5"),),
    )
    assert export_piece(hero, "howling", Settings()).palette.split("\n") == [
        "2B6>=4 【肉体】",
        "3B6>=4 【感覚】",
        "3B6>=4 【理知】",
        "2B6>=4 【回避】",
        "3B6>=4 【剣】命中判定",
        "2D6-2 【剣】ダメージ（＋失敗したダイス−防御）",
        "3B6>=4 【雷】魔術判定",
        "2D6+1D6-1 【雷】ダメージ（＋失敗したダイス）",
        "C(5) 【薬】回復",
    ]


def test_totals_become_equipment_and_a_bond_and_are_reported_as_guesses():
    params = (
        ("肉体", "５"),
        ("感覚", 2),
        ("理知", 2),
        ("魅力", 3),
        ("絆（猫）", 1),
        ("防御", 2),
        ("攻撃力", "+4"),
    )
    hero, _, report = imported((("HP", 9, 30), ("共鳴率", 5, 8)), params)
    assert (hero.body, hero.hp, hero.max_hp, hero.resonance, hero.max_resonance) == (5, 9, 30, 5, 8)
    assert (hero.defence, hero.weapons[0].power, hero.bonds[0].name) == (2, 4, "猫")
    assert (len(report.guessed), report.left) == (3, [])


def test_a_resonance_that_cannot_be_is_kept_in_the_notes():
    assert "共鳴率: 1/2" in imported((("共鳴率", 1, 2),), (("理知", 3), ("魅力", 3))).character.notes


def test_bonds_of_one_name_come_back():
    hero = pc(id="pc1", bonds=(Bond("a", "猫", 1), Bond("b", "猫", 2), Bond("c")))
    (piece,) = read_anything(write_pieces([export_piece(hero, "howling", Settings())], "cocofolia"))
    assert import_character(piece, "howling", hero).character == hero
    assert [bond.level for bond in import_character(piece, "howling").character.bonds] == [1, 2, 1]


def test_a_palette_counts_a_switch_only_if_it_is_left_on():
    def palette(switch):
        night = Skill(name="夜", timing="passive", clauses=(Clause("dice", "2", switch=switch),))
        return piece_of(Hero(skills=(night,)), Settings()).palette

    assert palette("once") == palette("off") != palette("on")
