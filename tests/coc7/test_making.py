"""What follows from the characteristics, and making an investigator of any age."""

from random import Random

import pytest

from support.play import play, play_logged, reloaded
from support.tapper import Counting, Tapper
from takumori.base.records import replace
from takumori.base.text import LANGUAGES
from takumori.campaign.sheet_changes import lasting
from takumori.dice.sources import RandomDice
from takumori.engine.edits import Edit
from takumori.games.coc7.game import GAME
from takumori.games.coc7.ready_made import ready_made
from takumori.games.coc7.settings import Settings
from takumori.games.coc7.sheet.ageing import ApplyAge
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.state import State
from takumori.systems.investigation.recommending import Recommend
from takumori.systems.percentile.character import Skill
from takumori.systems.percentile.making import (
    RollCharacteristics,
    characteristic_findings,
    first_findings,
    rolled_person,
)

GUIDE = "#/characters/pc1/make"
FACES = (3, 4, 4) * 5 + (3, 4) + (4, 4) + (4, 4) + (2, 3, 4)
ROLLED = dict.fromkeys(("STR", "CON", "POW", "DEX", "APP"), 55) | {
    "SIZ": 65,
    "INT": 70,
    "EDU": 70,
    "幸運": 45,
}
NO_GAIN = 1


def table(**fields):
    return State().enrol(Investigator(name="澪", **fields))


def rolled(age):
    return play(table(age=age), RollCharacteristics("pc1"), *FACES)


def edited(state, field, value):
    return play(state, Edit(("characters", "pc1", field), value))


def changes(state):
    values = state.get("pc1").rolled_values()
    return {name: n - ROLLED[name] for name, n in values.items() if n != ROLLED[name]}


def findings(state):
    return [each.render("ja") for each in first_findings(state.get("pc1"))]


def left(sheet):
    return sheet.point_list.left("occupation"), sheet.point_list.left("interest")


@pytest.mark.rule("N1")
def test_what_follows_from_the_characteristics():
    sheet = Investigator(constitution=54, size=65, power=64, intelligence=80, education=73, luck=35)
    assert {each.field: each.value for each in sheet.resources()} == {
        "hp": 11,
        "san": 64,
        "mp": 12,
        "luck": 35,
    }
    assert [sheet.value(name) for name in ("アイデア", "知識", "幸運", "POW")] == [80, 73, 35, 64]
    assert sheet.with_skill(Skill("クトゥルフ神話", growth=40)).san == 59
    assert rolled("").get("pc1").rolled_values() == ROLLED


@pytest.mark.rule("N1")
@pytest.mark.parametrize(
    ("strength", "dexterity", "age", "move"),
    [
        *[(55, 55, "", 7), (60, 55, "", 8), (60, 60, "", 8), (65, 60, "39", 8), (65, 55, "不明", 8)],
        *[(65, 65, "", 9), (65, 65, "40", 8), (65, 65, "５９歳", 7), (55, 55, "85", 2)],
    ],
)
def test_move(strength, dexterity, age, move):
    assert Investigator(strength=strength, dexterity=dexterity, size=60, age=age).derived("own_move") == move


@pytest.mark.rule("N2")
@pytest.mark.parametrize(
    ("low", "high", "bonus", "build"),
    [
        *[(2, 64, "-2", -2), (65, 84, "-1", -1), (85, 124, "", 0), (125, 164, "+1D4", 1)],
        *[(165, 204, "+1D6", 2), (205, 284, "+2D6", 3), (285, 364, "+3D6", 4), (445, 524, "+5D6", 6)],
    ],
)
def test_damage_bonus_and_build(low, high, bonus, build):
    for total in (low, high):
        sheet = Investigator(strength=1, size=total - 1)
        assert (sheet.damage_bonus, sheet.build) == (bonus, build)


@pytest.mark.rule("N3")
def test_every_base_chance():
    bases = {
        0: "クトゥルフ神話 信用",
        1: "医学 科学 鍵開け 考古学 重機械操作 人類学 精神分析 操縦 電子工学 ほかの言語",
        5: "言いくるめ オカルト 鑑定 経理 芸術／製作 コンピューター 乗馬 変装 法律 歴史",
        10: "機械修理 サバイバル 自然 心理学 説得 追跡 手さばき 電気修理 ナビゲート",
        15: "威圧 魅惑",
        20: "運転（自動車） 隠密 聞き耳 射撃（拳銃） 水泳 跳躍 投擲 登攀 図書館",
        25: "近接戦闘（格闘） 射撃（ライフル／ショットガン） 目星",
        30: "応急手当",
        32: "回避",
        73: "母国語",
    }
    sheet = Investigator(dexterity=65, education=73)
    expected = {name: base for base, names in bases.items() for name in names.split()}
    assert {skill.name: sheet.total(skill) for skill in sheet.all_skills()} == expected


@pytest.mark.rule("N4")
@pytest.mark.parametrize(
    ("age", "faces", "expected"),
    [
        ("15", (6, 6, 6), {"STR": -2, "SIZ": -3, "EDU": -5, "幸運": 45}),
        ("19", (1, 1, 1), {"STR": -2, "SIZ": -3, "EDU": -5}),
        ("20", (70,), {}),
        (" ２８歳", (71, 4), {"EDU": 4}),
        ("40", (71, 4, 74), {"STR": -2, "CON": -2, "DEX": -1, "APP": -5, "EDU": 4}),
        ("59", (1, 1, 1), {"STR": -4, "CON": -3, "DEX": -3, "APP": -10}),
        ("60", (1, 1, 1, 1), {"STR": -7, "CON": -7, "DEX": -6, "APP": -15}),
        ("70", (100, 10) * 3, {"STR": -14, "CON": -13, "DEX": -13, "APP": -20, "EDU": 29}),
        ("89", (1, 1, 1, 1), {"STR": -27, "CON": -27, "DEX": -26, "APP": -25}),
    ],
)
def test_each_age_is_applied_once(age, faces, expected):
    state, events = play_logged(rolled(age), ApplyAge("pc1"), *faces)
    assert (changes(state), findings(state)) == (expected, [])
    assert any(event.roll for event in events)
    assert not reloaded(state).get("pc1").age_is_due
    assert not lasting(state.get("pc1"))
    assert ApplyAge("pc1").refusal(state) or play(state, ApplyAge("pc1")) == state


@pytest.mark.rule("N4")
def test_another_age_starts_from_what_was_rolled():
    state = play(rolled("45"), ApplyAge("pc1"), 99, 9, NO_GAIN)
    assert not edited(state, "age", "49").get("pc1").age_is_due
    state = play(edited(state, "age", "17"), ApplyAge("pc1"), 6, 6, 6)
    assert changes(state) == {"STR": -2, "SIZ": -3, "EDU": -5, "幸運": 45}
    assert changes(play(edited(state, "age", "不明"), ApplyAge("pc1"))) == {}


@pytest.mark.rule("N4")
def test_a_reroll_is_aged_alone_and_a_typed_value_stands():
    state = play(rolled("45"), ApplyAge("pc1", 5, 0, 0), 99, 9, NO_GAIN)
    state = play(state, RollCharacteristics("pc1", ("APP", "STR")), 3, 3, 4, 4, 4, 4)
    assert findings(state) == ["年齢の修正をまだ適用していません。"]
    state = play(state, ApplyAge("pc1"))
    assert changes(state) == {"APP": -10, "EDU": 9}
    state = edited(state, "strength", 53)
    assert (state.get("pc1").age_is_due, findings(state)) == (False, [])


@pytest.mark.rule("N4")
@pytest.mark.parametrize("seed", range(10))
def test_no_order_of_ages_and_shares_loses_the_rolled_values(seed):
    random, state = Random(seed), table()
    state = GAME.apply(state, RollCharacteristics("pc1"), dice := RandomDice(random))[0]
    first = state.get("pc1").rolled_values()
    for _ in range(12):
        state = edited(state, "age", str(random.randrange(10, 95)))
        command = ApplyAge("pc1", random.choice((None, 0, 3)))
        if not command.refusal(state):
            state = GAME.apply(state, command, dice)[0]
        assert state.get("pc1").unaged() == first
        assert min(state.get("pc1").rolled_values().values()) >= 1


@pytest.mark.rule("N4")
def test_the_player_shares_out_the_deduction():
    app = Tapper(rolled("52"), GUIDE).fill("STRから", "１１").tap("next")
    assert "合計を10に" in app.text
    app.fill("STRから", "6").faces(1, 1, 1).tap("next")
    assert changes(app.state) == {"STR": -6, "CON": -2, "DEX": -2, "APP": -10}
    assert "55 → 49" in app.reload().text
    app.fill("DEXから", "10").faces().tap("next")
    assert changes(app.state) == {"DEX": -10, "APP": -10}
    assert "職業" in app.find("next").text


@pytest.mark.rule("N4")
@pytest.mark.parametrize("age", ["不明", "12", "120", "20〜30"])
def test_an_age_without_adjustments_says_so(age):
    app = Tapper(rolled(age), GUIDE)
    assert "15〜89歳" in app.text
    assert changes(app.tap("next").state) == {}
    assert app.frame.route.endswith("occupation")


@pytest.mark.rule("N4")
def test_a_sheet_that_came_ready_is_never_aged():
    state = table(age="45", strength=52, education=73, power=61)
    assert ApplyAge("pc1").refusal(edited(edited(state, "age", "46"), "dexterity", 41))
    assert findings(state) == ["POW 61は、3D6×5では出ない値です。"]
    assert "職業" in Tapper(state, GUIDE).find("next").text


@pytest.mark.rule("N4")
def test_typed_values_are_aged_unless_they_were_already():
    app = Tapper(table(), GUIDE).fill("年齢", "45").fill("STR", "52").fill("幸運", "47")
    assert "STR 52は" in app.text
    assert "幸運 47は" in app.text
    assert "年齢の修正を適用" in app.find("next").text
    assert "STR 52は" not in app.fill("修正済み", True).text
    assert "職業" in app.find("next").text


@pytest.mark.rule("N4")
@pytest.mark.parametrize(("typing", "taps"), [(False, 40), (True, 29)])
def test_a_whole_investigator_from_the_bare_address(typing, taps):
    own = {
        "図書館": 70,
        "目星": 70,
        "心理学": 60,
        "説得": 50,
        "言いくるめ": 30,
        "歴史": 30,
        "法律": 30,
        "母国語": 80,
    }
    values = (
        own | {"信用": 10, "聞き耳": 80, "鍵開け": 81}
        if typing
        else own | {"信用": 30, "聞き耳": 80, "鍵開け": 61}
    )
    app = Counting(route="").tap("start-player").tap("blank-coc7").fill("名前", "澪").fill("年齢", "28")
    app.faces(*FACES, NO_GAIN).tap("next").tap("next").tap("next").fill("職業", "記者")
    for name in own:
        app.tap(name)
    app.tap("next")
    for name, value in values.items():
        if typing:
            app.fill(name, value)
        else:
            app.tap(f"{name} 初期値").tap(str(value) if value % 10 == 0 else "most-points")
    made = app.tap("next").state.get("pc1")
    assert (app.frame.route, app.dialogs, left(made), app.taps) == ("#/characters/pc1", 0, (0, 0), taps)
    assert {skill.name: made.total(skill) for skill in made.skills} == values


@pytest.mark.rule("N4")
def test_formulas_specialities_the_cap_and_too_many_skills():
    state = replace(play(rolled(""), Recommend("拳銃、目星")), settings=Settings(skill_cap=75))
    app = Tapper(state, f"{GUIDE}/occupation").tap("+DEX").tap("近接戦闘").tap("科学")
    assert left(app.state.get("pc1")) == (250, 140)
    for name in ("目星", "聞き耳", "図書館", "隠密", "鑑定", "追跡", "登攀"):
        app.tap(name)
    app.tap("next").fill("近接戦闘の専門", "刀剣").fill("科学の専門", "化学").fill("近接戦闘（刀剣）", 80)
    sheet = app.state.get("pc1")
    assert (sheet.value("近接戦闘（刀剣）"), sheet.value("格闘"), sheet.lists("科学（化学）")) == (
        80,
        25,
        True,
    )
    assert sheet.weapons[0].skill == "近接戦闘（格闘）"
    assert "の専門" not in app.tap("射撃（拳銃） ★推奨").text
    for words in ("上限75%", "9個あります", "年齢が空欄"):
        assert words in (app if app.top.tag == "dialog" else app.tap("next")).text


@pytest.mark.rule("N4")
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_ready_made_are_as_the_rules_would_make_them(language):
    for pc in ready_made(language):
        assert (left(pc), [*first_findings(pc)]) == ((0, 0), [])
        assert sum(skill.occupation > 0 for skill in pc.skills) == 9
        assert pc.skill("信用").occupation
        assert all(pc.skill_table.stem_of(each.name) and pc.total(each) <= 80 for each in pc.skills)


def test_an_instant_npc_rolls_luck_too():
    npcs = [rolled_person(Investigator(), RandomDice(Random(seed))) for seed in range(8)]
    assert len({npc.luck for npc in npcs}) > 1
    assert not any([*characteristic_findings(npc)] for npc in npcs)


def test_the_form_has_every_field():
    app = Tapper(table(side="enemy"), "#/characters/npc1/edit")
    app.fill("幸運", 12).fill("ビルド", 4).fill("MOV", 12).fill("1ラウンドの攻撃回数", 3)
    app.tap("武器・所持品").tap("近接戦闘（格闘）").fill("貫通", True).fill("基本射程", 15).fill(
        "撃てる回数", 2
    )
    (npc,) = app.state.characters
    assert (npc.luck, npc.build, npc.derived("own_move"), npc.attacks) == (12, 4, 12, 3)
    assert (npc.weapons[0].impales, npc.weapons[0].range, npc.weapons[0].shots) == (True, 15, 2)


def test_the_printed_sheet_has_halves_and_fifths():
    text = Tapper(State().enrol(ready_made("ja")[1]), "#/characters/pc1/print").text
    for words in (
        "CON 68 34/13",
        "目星 55 27/11",
        "ビルド 1",
        "MOV 6",
        "回転式拳銃 65 32/13 1D10 5 100 ✓ 15 3",
    ):
        assert words in text
