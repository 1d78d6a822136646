"""Stat blocks in the forms that authors give them. A value is right, or stays in the notes."""

import pytest

from support.play import play
from support.scenario_texts import copies, read_back
from takumori.base.records import replace
from takumori.games.coc6.state import State
from takumori.games.cthulhufica.settings import Settings
from takumori.games.cthulhufica.sheet.combos import reckon
from takumori.scenario_text.scenarios import from_text
from takumori.systems.percentile.wounds import Hurt

BLOCK = "STR14 CON12 SIZ13 DEX9"
GIVEN = {"STR": 14, "CON": 12, "SIZ": 13, "DEX": 9}


def sheets(text, game="coc6"):
    return from_text(f"# 題\n\n{text}", game).file.sheets


def sheet(body, game="coc6"):
    (found,) = sheets(f"## 沼男\n{body}", game)
    assert found.name == "沼男"
    return found


def attacks(found):
    return [(each.name, found.chance_with(each), each.damage) for each in found.weapons]


def skills(found):
    return {each.name: found.total(each) for each in found.skills}


@pytest.mark.parametrize("heading", ["決戦", "シーン3　戦闘", "第2章 沼", "戦闘1", "ボス戦", "Final battle"])
def test_under_a_scenes_heading_the_line_above_a_block_names_it(heading):
    assert [each.name for each in sheets(f"## {heading}\n沼男\n{BLOCK}")] == ["沼男"]


def test_a_name_may_begin_like_a_scenes_heading():
    assert [each.name for each in sheets(f"## 戦闘員\n教団の下っ端\n{BLOCK}")] == ["戦闘員"]


FORMS = {
    "pairs": "{a}: 14 {b}: 12\nHP: 20",
    "one to a line": "{a}：14\n\n{b}：12\n\n【HP】20",
    "glosses": "{a}（力）: 14\n{b}（命）: 12\n耐久力(HP): 20/20",
    "a header row": "|{a}|{b}|HP|\n|-|-|-|\n|14|12|20|",
    "a corner": "|能力値|{a}|{b}|HP|\n|-|-|-|-|\n|ダイス|3D6|3D6|-|\n|値|14|12|20|",
    "tabs": "{a}\t{b}\tHP\n14\t12\t20",
    "spaces": "{a}  {b}  HP\n 14  12  20",
    "a dice column": "|能力値|ロール|平均|\n|-|-|-|\n|{a}|4D6|14|\n|{b}|(2D6+5)×1|12|\n|HP|20||",
    "a pair table": "|{a}|14|{b}|12|\n|-|-|-|-|\n|HP|20|||",
    "bullets": "- **{a}**: 各14\n- **{b}**: 各12\n- **HP**: 各20",
    "a quotation": "> **{a}** 14 / **{b}** 12\n> **HP** 20",
    "a code block": "```\n{a} 14, {b} 12\nHP 20\n```",
    "a picture first": "![姿](a.png)\n\n泥の怪物。\n\n### ステータス（通常）\n\n{a}14 {b}12 HP20",
    "sums and ranges": "{a}: 19 - 5 {b}: 11-12\nHP: 20（初期値: 60）",
    "numbers with no field": "年齢：34 {a}：14 {b}：12\n移動 8 HP 20",
}


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize(
    ("game", "a", "b", "fields"),
    [
        ("coc6", "STR", "CON", ("strength", "constitution", "own_max_hp")),
        ("cthulhufica", "肉体", "感覚", ("body", "sense", "own_max_hp")),
        ("howling", "肉体", "感覚", ("body", "sense", "max_hp")),
        ("sengensho", "身体", "感覚", ("body", "sense", "own_max_hp")),
    ],
)
def test_every_form_gives_the_same_numbers(form, game, a, b, fields):
    found = sheet(FORMS[form].format(a=a, b=b), game)
    assert [getattr(found, name) for name in fields] == [14, 12, 20]


@pytest.mark.rule("I25")
def test_a_partial_block_gains_nothing():
    found = sheet("STR ― POW 20 DEX 15\nHP 25")
    assert found.characteristics() == {"POW": 20, "DEX": 15}
    assert (found.weapons, found.damage_bonus, found.hp, found.unflinching) == ((), "", 25, True)
    assert sheet("### ステータス\n耐久力: 21").san == 0


@pytest.mark.rule("I25")
def test_hp_does_not_follow_from_half_of_what_it_needs():
    file, findings = from_text("## 沼男\nSIZ13 POW18 DEX12", "coc6")
    (found,) = file.sheets
    state = play(State().enrol(replace(found, id="", unflinching=False)), Hurt("npc1", "30"))
    assert (found.hp, state.get("npc1").hp, state.get("npc1").standing) == (0, -30, True)
    assert any("no HP" in each.text.render("en") for each in findings)
    assert read_back(file, "coc6") == copies(file)


def test_one_of_two_numbers_is_not_picked():
    found = sheet("STR 12→24 DEX10 HP12\nCCB<=20 【回避】")
    assert (found.characteristics(), skills(found)) == ({"DEX": 10}, {"回避": 20})
    assert "12→24" in found.notes


def test_a_punch_is_an_attack_only_if_the_block_lists_it():
    assert attacks(sheet(f"{BLOCK}\nこぶし 60%")) == [("", 60, "1D3+DB")]
    assert attacks(sheet(f"{BLOCK}\n目星 60%")) == []


@pytest.mark.parametrize(
    ("text", "attack"),
    [
        ("近接戦闘（格闘）: 80% ダメージ： 6D6", ("近接戦闘（格闘）", 80, "6D6")),
        ("爪: 30% 1D6 + DB 回避: 15%", ("爪", 30, "1D6+DB")),
        ("爪: 30%  \nダメージ: 1D6", ("爪", 30, "1D6")),
        ("爪\n成功率：30%\nダメージ：2", ("爪", 30, "2")),
        ("爪 30%\n→1d4", ("爪", 30, "1D4")),
        ("爪（1d6+db）30%", ("爪", 30, "1D6+DB")),
        ("武器：押しつぶし 70％、ダメージはdb", ("押しつぶし", 70, "DB")),
        ("爪 1D6+DB 30%", ("爪", 30, "1D6+DB")),
        ("- **攻撃**: 体当たり 35%（1D3）", ("体当たり", 35, "1D3")),
        ("攻撃：絞めつけ 40%\n回避 20%", ("絞めつけ", 40, "")),
        ("### 技能\n牙: 50% ダメージ: 1D4+DB、さらに毒が回る", ("牙", 50, "1D4+DB")),
        ("Brawl 45% (22/9), damage 1D3 + damage bonus", ("Brawl", 45, "1D3+DB")),
        ("|武器|ダメージ|命中率|耐久力|\n|-|-|-|-|\n|銛|1D8+1|40|9|", ("銛", 40, "1D8+1")),
        ("名前\t技能\tダメージ\n銛\t40%\t1D8", ("銛", 40, "1D8")),
    ],
)
def test_attacks(text, attack):
    found = sheet(f"{BLOCK}\n\n{text}")
    assert attacks(found) == [attack]
    assert (found.characteristics(), found.own_max_hp) == (GIVEN, None)


@pytest.mark.parametrize(
    "damage",
    [
        "特殊",
        "3D6 の POW",
        "POW 1D10、CON 3D10",
        "毎ラウンド 1D4",
        "1D6ラウンドの麻痺",
        "4D6/2D6/1D6",
        "2 体を捕らえる。次に 1D6 で噛む",
    ],
)
def test_damage_that_is_no_wound_stays_in_the_notes(damage):
    found = sheet(f"{BLOCK}\n舌: 60% ダメージ: {damage}\n回避: 40%")
    assert (attacks(found), skills(found), found.characteristics()) == ([("舌", 60, "")], {"回避": 40}, GIVEN)
    assert damage in found.notes


def test_skills_have_any_name_and_any_chance():
    found = sheet(
        f"{BLOCK} 幸運: 35\n### 技能\n攻撃回数: 2 回\n芸術／製作（絵画／版画）：75% 夢見: 120% 目星: 0%\n"
        "隠密40／図書館55\nただし、夜は50%になる。\nListen 55%, Spot\nHidden Door 60%."
    )
    assert skills(found) == {
        "芸術／製作（絵画／版画）": 75,
        **{"夢見": 120, "目星": 0, "隠密": 40, "図書館": 55, "聞き耳": 55, "Spot Hidden Door": 60},
    }
    assert found.value("幸運") == 35
    assert all(each in found.notes for each in ("攻撃回数", "夜は50%"))


@pytest.mark.parametrize(
    ("text", "armour"),
    [
        ("### 装甲\n2 ポイントの皮膚。1 ラウンドごとに 3 ポイント再生する。", 2),
        ("装甲：厚い泥により3点", 3),
        ("Armor: 3-point hide.", 3),
        ("### 装甲\n1 ラウンドごとに 3 ポイント再生する。", 0),
        ("装甲：なし。ただし、火器は1ポイントのダメージしか与えない。", 0),
    ],
)
def test_armour(text, armour):
    found = sheet(f"{BLOCK}\n{text}")
    assert found.armour == armour
    assert text[-5:] in found.notes


@pytest.mark.parametrize(
    ("text", "loss"),
    [
        (f"{BLOCK}\n### 正気度喪失\n\n1 ／ 1D6", "1/1D6"),
        (f"{BLOCK}\n### 正気度喪失\n**正気度喪失：1D3 ／ 1D10**", "1D3/1D10"),
        (f"{BLOCK}\n正気度喪失：沼男を見て失う正気度ポイントは0/1D6", "0/1D6"),
        (f"{BLOCK}\n装甲：なし。ただし\n火は効かない。\n正気度喪失：1/1D8", "1/1D8"),
        (f"{BLOCK} SAN 0/1D6", "0/1D6"),
        (f"{BLOCK} SAN 70/99", ""),
        (f"足もとに死体がある。\n正気度喪失：0/1D3\n### ステータス\n{BLOCK}", ""),
        (f"{BLOCK}\n\n倒すと、泥から死体が現れる。\n正気度喪失：0/1D3", ""),
        (f"{BLOCK}\n### 呪文\n#### 泥の手\n消費 MP: 4\nMP: 4\n正気度喪失: 1/1D6", ""),
        (f"{BLOCK}\n呪文：\n泥の手\nMP：4\n正気度喪失：0/1D6", "0/1D6"),
    ],
)
def test_only_its_own_san_loss_is_the_sheets(text, loss):
    found = sheet(text)
    assert (found.horror, found.own_max_mp) == (loss, None)


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (f"## 2.1. 沼男（ぬまおとこ）\n{BLOCK}", ["沼男"]),
        (f"## 👹 沼男との戦闘\n{BLOCK}", ["沼男"]),
        (f"## 沼男\n泥に沈むもの\n{BLOCK}", ["沼男"]),
        (f"## 沼\n泡が立つ。\n正気度喪失：0/1\n\n**沼男**（3体）\n\n{BLOCK}", ["沼男"]),
        (f"## 登場人物\n灯子\n十七歳の少女。\n{BLOCK}\n\n修\n灯子の兄。\n{BLOCK}", ["灯子", "修"]),
        (f"## NPC\n・灯子（とうこ）　女性／17歳\n{BLOCK}\n・修 男\n{BLOCK}", ["灯子", "修"]),
        (f"## 沼の住人\n沼男\n{BLOCK}\n沼女\n{BLOCK}", ["沼男", "沼女"]),
        (
            f"## 沼男（ぬまお）（幼体）\n{BLOCK}\n## 沼男（ぬまお）（成体）\n{BLOCK}",
            ["沼男（幼体）", "沼男（成体）"],
        ),
        (f"## 沼男\n### 第一形態\n{BLOCK}\n### 第二形態\n{BLOCK}", ["沼男（第一形態）", "沼男（第二形態）"]),
        (f"## 沼男\n### 能力値（昼）\n{BLOCK}\n### 能力値（夜）\n{BLOCK}", ["沼男（昼）", "沼男（夜）"]),
        ("## 漁師たち\n| |STR|CON|\n|-|-|-|\n|漁師A|13|14|\n|漁師B|15|10|", ["漁師A", "漁師B"]),
        (f"# 本編\n沼男が出る。\n# 沼男\n## ステータス\n{BLOCK}", ["沼男"]),
    ],
)
def test_names(text, names):
    assert [each.name for each in sheets(text)] == names


@pytest.mark.parametrize("game", ["coc6", "coc7", "cthulhufica", "howling", "sengensho"])
@pytest.mark.parametrize(
    "text",
    [
        "## 蔵\n扉のSTRは20、耐久力は10。\nSTR18との対抗\nDEX12以上なら気づく",
        "## 罠\n- 耐久力: -1D3\n- 正気度喪失: 0/1D3\n- POW-1 CON-1",
        "## 報酬\nHP1D3回復\nMP1D6回復\nSAN 1D6\nSTR+1 肉体+1 感覚+1",
        "## 作り方\n### 能力値\n|能力値|ダイス|\n|-|-|\n|STR|3D6|\n|CON|3D6|",
        "## 武器庫\n### 武器\n|武器|成功率|ダメージ|\n|-|-|-|\n|ナイフ|25%|1D4|",
        "## Cellar\nThe door has STR 80 and 10 hit points. Anyone with SIZ 70 or more is stuck.",
        "## NPC\n大きな亀（名前はない）に乗った商人です。\n商人：「やあ」",
    ],
)
def test_prose_gives_no_sheet(game, text):
    assert sheets(text, game) == ()


BLOCKS = {
    "coc6": BLOCK,
    "coc7": "STR70 CON60 SIZ65 DEX45",
    "cthulhufica": "HP60 行動値9 ダイス6 〈白兵〉1",
    "howling": "肉体4 感覚3 HP30",
    "sengensho": "身体4 感覚3 HP30",
}
TENTACLE = "攻撃：触手 8DX8+4 ダメージ2D10+5"


def with_lines(game, lines):
    """The sheet, and the lines that are warned of, counted from the first of these."""
    file, findings = from_text(f"# 題\n\n## 沼男\n{BLOCKS[game]}\n{lines}", game)
    return file.sheets[0], [each.line - 4 for each in findings if each.kind == "warning"]


@pytest.mark.parametrize(
    "above", ["", "装備：\n", "スキル：遠吠え タイミング：セットアップ 効果：仲間を呼ぶ。\n"]
)
def test_a_weapon_that_states_its_kind_needs_no_label(above):
    found, warned = with_lines("howling", f"{above}改札鋏（近接） 命中+1 攻撃力5\n・切符（射撃）攻撃力2")
    gear = [(each.name, each.kind, each.accuracy, each.power) for each in found.gear]
    assert (gear, found.notes, warned) == ([("改札鋏", "melee", 1, 5), ("切符", "shooting", 0, 2)], "", [])


@pytest.mark.parametrize("above", ["", "アセット：《爪》 LV2 タイミング：常時 効果：ダイス+LV個。\n"])
def test_an_attacks_line_rolls_as_it_is_written(above):
    found, warned = with_lines("cthulhufica", f"{above}{TENTACLE}\n攻撃：針〈射撃〉5DX ダメージ：1D10")
    made = [reckon(found, each, Settings()) for each in found.combos]
    rolls = [(m.name, m.attack, m.check.dice, m.check.critical, m.check.modifier, m.damage) for m in made]
    assert rolls == [("触手", True, 8, 8, 4, "2D10+5"), ("針", True, 5, 10, 0, "1D10")]
    assert (made[1].skill, found.notes, warned) == ("ranged", "", [])


def test_an_attack_whose_damage_an_asset_would_change_is_only_pointed_out():
    found, warned = with_lines(
        "cthulhufica", f"アセット：《爪》 タイミング：常時 効果：攻撃力+3。\n{TENTACLE}"
    )
    assert (found.combos, found.notes, warned) == ((), TENTACLE, [2])


@pytest.mark.parametrize(
    ("game", "line"),
    [
        *((game, "丸呑み 自動 2D6") for game in BLOCKS),
        ("howling", "激昂時 命中+1 攻撃力+2"),
        ("howling", "鋏（近接） 攻撃力5 毒"),
        ("cthulhufica", f"{TENTACLE} 範囲"),
    ],
)
def test_numbers_that_stay_in_the_notes_are_pointed_out_and_prose_is_not(game, line):
    prose = "毎晩1D6人を襲う。\nHP10以下で逃げる\n沼に住む。正体は2D6年前の死者"
    found, warned = with_lines(game, f"{line}\n{prose}")
    assert (found, warned) == (replace(with_lines(game, "")[0], notes=f"{line}\n{prose}"), [1])


@pytest.mark.parametrize(
    ("top", "cycles"),
    [
        ("プレイヤー：4人　リミット：2", 2),
        ("リミット：2　プレイヤー：4人", 2),
        ("【人数】4人　【リミット】2", 2),
        ("\n◆概要\nプレイヤー：4人／リミット：2", 2),
        ("\n◆爆弾\n場所：駅　リミット：2", 3),
    ],
)
def test_the_cycle_limit_may_share_a_line(top, cycles):
    text = f"題\n{top}\n\n◆クエスト\n■駅\n【解説】駅だ。\n【秘密】闇。"
    assert from_text(text, "cthulhufica").file.mechanics.cycles == cycles
