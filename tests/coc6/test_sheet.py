"""The sheet, its rolls and its growth."""

import pytest

from support.play import play, play_logged, with_character
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.base.records import specs
from takumori.engine.character import Status
from takumori.engine.game import load_game
from takumori.games.coc6.settings import Settings
from takumori.games.coc6.sheet.character import Investigator, QuickEnemy, damage_bonus_for
from takumori.games.coc6.sheet.rolls import Resist
from takumori.games.coc6.sheet.skills import SKILLS
from takumori.games.coc6.state import Blow, State
from takumori.systems.investigation.formulas import read_loss, with_bonus
from takumori.systems.investigation.scenario import Harm
from takumori.systems.percentile.character import Skill, Weapon
from takumori.systems.percentile.growth import AddSkill, RemoveSkill, RollGrowth, SetSkill
from takumori.systems.percentile.making import RollCharacteristics
from takumori.systems.percentile.rolls import RollSkill
from takumori.systems.percentile.wounds import Hurt


def table(**fields):
    return State().enrol(Investigator(name="梓", **fields))


def rolled(state, command, *faces):
    return play_logged(state, command, *faces)[1][0].roll


@pytest.mark.rule("I17")
def test_characteristics_are_rolled_and_the_rest_follows():
    faces = [1, 2, 3, 4, 4, 3, 5, 5, 4, 3, 3, 3, 6, 6, 6, 4, 4, 5, 5, 5, 5, 5]
    sheet = play(table(), RollCharacteristics("pc1"), *faces).get("pc1")
    assert (sheet.strength, sheet.constitution, sheet.size, sheet.intelligence, sheet.education) == (
        6,
        11,
        14,
        16,
        18,
    )
    assert [(each.value, each.maximum) for each in sheet.resources()] == [(13, 13), (70, 99), (14, 14)]
    assert [sheet.value(name) for name in ("アイデア", "幸運", "知識", "回避", "母国語")] == [
        80,
        70,
        90,
        18,
        90,
    ]
    assert (sheet.point_list.left("occupation"), sheet.point_list.left("interest")) == (360, 160)


@pytest.mark.rule("I17")
def test_the_mythos_caps_sanity_and_anything_derived_can_be_overwritten():
    sheet = Investigator(power=18, skills=(Skill("クトゥルフ神話", growth=15),), own_idea=33, own_max_hp=40)
    assert (sheet.san, sheet.value("アイデア"), sheet.hp) == (84, 33, 40)


@pytest.mark.rule("I18")
def test_the_damage_bonus_at_each_edge():
    edges = {
        2: "-1D6",
        12: "-1D6",
        13: "-1D4",
        16: "-1D4",
        17: "",
        24: "",
        25: "+1D4",
        32: "+1D4",
        33: "+1D6",
    }
    edges |= {40: "+1D6", 41: "+2D6", 56: "+2D6", 57: "+3D6", 72: "+3D6", 73: "+4D6"}
    assert {total: damage_bonus_for(total) for total in edges} == edges


@pytest.mark.parametrize(
    ("formula", "results"),
    [
        ("1D3+DB", ("1D3+1D4", "1D3-1D4", "1D3")),
        ("１ｄ３＋ｄｂ", ("1D3+1D4", "1D3-1D4", "1D3")),
        ("1d3{DB}", ("1D3+1D4", "1D3-1D4", "1D3")),
        ("1D3+ダメージ・ボーナス", ("1D3+1D4", "1D3-1D4", "1D3")),
        *(
            (half, ("1D4+(1D4)/2", "1D4+(-1D4)/2", "1D4"))
            for half in ("1D4+DB/2", "1d4+1/2db", "1D4+½DB", "1D4+DBの半分")
        ),
        ("DB", ("(1D4)", "(-1D4)", "(0)")),
    ],
)
def test_the_bonus_goes_into_a_formula(formula, results):
    assert tuple(with_bonus(formula, bonus) for bonus in ("+1D4", "-1D4", "")) == results


@pytest.mark.parametrize("record", [Weapon, QuickEnemy, Hurt, Harm, Blow])
@pytest.mark.parametrize(
    ("typed", "cause"), [("4D6/2D6/1D6", "range"), ("-3", "minus"), ("－１ｄ６", "minus")]
)
def test_damage_that_dice_would_misread_is_refused_everywhere(record, typed, cause):
    fields = specs(record)
    with pytest.raises(Error) as refused:
        (fields.get("damage") or fields["formula"]).parse(typed)
    assert cause in refused.value.text.render("en")


@pytest.mark.parametrize(
    "typed",
    [
        *(
            "1/1d6",
            "１／１Ｄ６",
            " 1 / 1D6 ",
            "SANc 1/1d6",
            "SANチェック(1/1d6)",
            "SAN check: 1/1D6",
            "-1/-1d6",
        ),
        *("正気度ロール 1/1D6", "【1/1d6】", "(1/1d6)", "1/1D6の正気度喪失", "成功1/失敗1d6", "1/1d6点"),
    ],
)
def test_a_loss_as_people_write_it(typed):
    assert read_loss(typed) == ("1", "1D6")


@pytest.mark.parametrize("typed", ["1d6", "1/", "1/2/3", "a/b"])
def test_a_bad_loss_is_refused(typed):
    with pytest.raises(Error):
        read_loss(typed)


@pytest.mark.rule("I21")
def test_base_skills_and_specialities():
    sheet = Investigator(skills=(Skill("芸術（俳句）", interest=40),))
    assert len(SKILLS.base) == 60
    names = ("目星", "こぶし", "歴史", "芸術", "芸術（俳句）", "他の言語（英語）", "古書鑑定")
    assert [sheet.value(name) for name in names] == [25, 50, 20, 5, 45, 1, None]


@pytest.mark.parametrize(
    ("spellings", "name"),
    [
        (("こぶし", "こぶし／パンチ", "こぶし(パンチ)", "PUNCH"), "こぶし（パンチ）"),
        (("芸術(俳句)", "芸術：俳句", " 芸術 （俳句）", "Art (俳句)"), "芸術（俳句）"),
        (("運転()", "運転（ ）"), "運転"),
        (("pow*5", "ＰＯＷ × ５", "POWx5"), "POW×5"),
        (("ｺﾝﾋﾟｭｰﾀ", "computer use"), "コンピューター"),
    ],
)
def test_spellings_come_to_one_name(spellings, name):
    assert set(map(SKILLS.canonical, spellings)) == {name}


@pytest.mark.parametrize("typed", ["目", "めぼ", "メボシ", "spot", "ＳＰＯＴ h"])
def test_a_skill_is_found_by_a_part_of_it(typed):
    assert [name for name in SKILLS.base if SKILLS.matches(name, typed)] == ["目星"]


@pytest.mark.rule("I16")
def test_rolls_from_the_sheet_take_modifiers_and_the_tables_criticals():
    state = table(statuses=(Status("暗闇", modifier=-20),), strength=12)
    assert rolled(state, RollSkill("pc1", "登攀", 10), 30).text == "(1D100<=30) ＞ 30 ＞ 成功"
    assert rolled(state, RollSkill("pc1", "STR×3"), 17).success is False
    assert rolled(state, RollSkill("pc1", "幸運", second="登攀"), 25).verdict.ja == "部分的成功"
    assert rolled(state, Resist("pc1", "STR", 10), 60).success
    assert rolled(state, Resist("pc1", "STR", 2)).success
    strict = State(state.characters, Settings(criticals="CC"))
    assert [rolled(each, RollSkill("pc1", "登攀"), 97).fumble for each in (state, strict)] == [True, False]


def test_skills_are_added_given_points_and_removed():
    state = play(table(), AddSkill("pc1", "芸術:俳句"))
    for again in ("芸術（俳句）", "目星", "アイディア", " "):
        assert AddSkill("pc1", again).refusal(state)
    state = play(state, SetSkill("pc1", Skill("目星", occupation=50, interest=5)))
    sheet = state.get("pc1")
    assert (sheet.value("目星"), sheet.point_list.left("occupation"), sheet.point_list.left("interest")) == (
        80,
        210,
        125,
    )
    assert (
        play(play(state, RemoveSkill("pc1", "目星")), RemoveSkill("pc1", "芸術（俳句）")).get("pc1").skills
        == ()
    )


def test_growth_needs_a_roll_over_the_skill():
    state = with_character(table(), "pc1", skills=(Skill("目星", ticked=True), Skill("登攀", ticked=True)))
    assert play(state, RollGrowth("pc1"), 26, 7, 40).get("pc1").skills == (Skill("目星", growth=7),)


@pytest.mark.parametrize("language", ["ja", "en"])
def test_the_sample_party_spends_exactly_its_points(language):
    party = load_game("coc6").sample(language)[1].pcs
    assert {(pc.point_list.left("occupation"), pc.point_list.left("interest")) for pc in party} == {(0, 0)}


def test_a_skill_that_did_not_grow_is_said_to_stay():
    tapper = Tapper(with_character(table(), "pc1", skills=(Skill("登攀", ticked=True),)), "#/characters/pc1")
    assert "〈登攀〉は40のまま" in tapper.tap("成長").faces(40).tap("成長判定").find("tray").text
