"""The sheet and the fight, by taps."""

import pytest

from support.tapper import Tapper
from takumori.base.records import specs
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.state import State
from takumori.systems.percentile.character import Weapon


def sheet():
    return Tapper.sample("coc6", "#/characters/pc1")


def test_a_modifier_shows_in_the_odds_and_lasts_one_roll():
    tapper = sheet().tap("+20")
    assert tapper.find("目星").name == "目星 95%"
    assert "(1D100<=95)" in tapper.faces(80).tap("目星").find("tray").text
    assert tapper.find("目星").name == "目星 75%"


def test_base_skills_are_hidden_but_still_found():
    tapper = sheet().tap("初期値を隠す")
    assert ("目星" in tapper.text, "天文学" in tapper.text) == (True, False)
    assert ("目星" in tapper.fill("技能を探す", "てんもん").text, "天文学" in tapper.text) == (False, True)


def test_the_whole_party_checks_its_sanity_at_a_sight():
    tapper = Tapper.sample("coc6", "#/session").tap("SANチェック").faces(1, 1, 1, 1).tap("泥を這うもの")
    assert [pc.san for pc in tapper.state.pcs] == [64, 54, 74, 59]


def test_a_bad_value_gets_its_reason_and_stays_typed():
    tapper = Tapper(State(), "#/characters").tap("PCを作る").fill("STR", "１７").fill("CON", "十")
    assert tapper.field("CON").attributes["value"] == "十"
    assert "整数として読めません" in tapper.text
    assert tapper.state.get("pc1").strength == 17


def test_a_speciality_is_added_and_given_points():
    tapper = (
        sheet()
        .tap("編集")
        .tap("技能")
        .tap("ポイントを割り振る")
        .fill("技能を探す", "芸術(俳句)")
        .tap("を追加")
    )
    assert "40 超過" in tapper.fill("芸術（俳句）", "45").find("budgets").text
    assert tapper.state.get("pc1").value("芸術（俳句）") == 45


def test_an_attack_takes_three_taps():
    tapper = Tapper.sample("coc6", "#/combat").tap("戦闘開始").faces(30)
    assert tapper.tap("next").tap("渇いた野犬").faces(90, 3).tap("回避").state.get("npc1").hp == 5


@pytest.mark.parametrize(
    ("seed", "route"), [(1, "#/characters/pc2"), (2, "#/characters/pc1/edit"), (3, "#/combat")]
)
def test_tapping_at_random_breaks_nothing(seed, route):
    assert len(list(Tapper.sample("coc6", route).monkey(seed, 150, avoid=("#/roll", "#/session")))) == 150


def party_roll(**options):
    return Tapper.sample("coc6", "#/session", **options).tap("一斉ロール")


def test_the_whole_party_rolls_one_skill_in_two_taps():
    tapper = party_roll().faces(75, 26, 56, 60).tap("目星")
    assert "〈目星〉に成功：真壁、芦田" in tapper.find("tray").text


def test_a_party_roll_shows_the_chance_that_anyone_succeeds():
    tapper = party_roll().tap("白石").tap("芦田")
    assert tapper.find("目星").name == "目星 81%"  # 75% and 25%.
    assert tapper.fill("技能を探す", "ｐｏｗ＊１").find("POW×1").name == "POW×1 23%"
    assert "探索者を選んで" in tapper.tap("真壁").tap("熊谷").tap("POW×1").text


def test_a_secret_party_roll_tells_players_nothing():
    def seen(face):
        tapper = party_roll().fill("シークレットダイス", True).faces(*[face] * 4).tap("心理学")
        return tapper.tap("プレイヤーに見せる").go("#/log").text

    assert seen(1) == seen(99)


def test_the_party_regains_sanity_up_to_its_maximum():
    tapper = Tapper.sample("coc6", "#/session").tap("SANチェック").tap("芦田").tap("回復…")
    tapper.fill("回復する正気度", "１ｄ１００").faces(1, 2, 90).tap("回復する")
    assert [pc.san for pc in tapper.state.pcs] == [66, 57, 99, 60]


def test_the_kp_changes_the_damage_of_one_blow():
    tapper = Tapper.sample("coc6", "#/combat").tap("戦闘開始").faces(30).tap("next").tap("渇いた野犬")
    tapper.tap("式を変える").fill("ダメージ", "２ｄ６").tap("完了").faces(1, 2).tap("ダメージを振る")
    assert (tapper.state.get("npc1").hp, tapper.state.get("pc1").weapons[1].damage) == (5, "1D6+DB")


def test_a_dodge_that_cannot_succeed_is_not_offered():
    tapper = (
        Tapper.sample("coc6", "#/combat")
        .tap("泥を這うもの")
        .tap("戦闘開始")
        .faces(30)
        .tap("next")
        .tap("泥を這うもの")
    )
    assert not [each for each in tapper.controls() if each.name.startswith("回避")]
    assert "primary" in tapper.find("next").attributes["class"]


def test_the_weapon_under_the_thumb_is_the_one_that_deals_most():
    tapper = Tapper.sample("coc6", "#/combat").tap("戦闘開始").tap("手番を終える").tap("手番を終える")
    assert tapper.find("next").name == "鉈 1D6+1+1D4 55%"  # His fist is likelier to hit.


@pytest.mark.parametrize("damage", ["", "200D1000*200D1000"])
def test_a_weapon_whose_mean_is_unknown_is_still_offered(damage):
    state = State().enrol(Investigator(name="A", weapons=(Weapon("網", own_chance=40, damage=damage),)))
    assert "網" in Tapper(state, "#/combat").tap("戦闘開始").find("next").name


def test_a_hit_scrolls_to_its_answer():
    tapper = Tapper.sample("coc6", "#/combat").tap("戦闘開始").go("#/characters/pc1").tap("所持品")
    tapper.tap("キック").faces(30).tap("渇いた野犬")
    for route in ("#/characters/pc1", "#/combat"):
        (revealed,) = (each for each in tapper.go(route).top.walk() if "data-reveal" in each.attributes)
        assert "渇いた野犬に命中" in revealed.text


def test_the_samples_monster_is_kept_from_the_players_until_it_is_revealed():
    assert "泥を這うもの" not in Tapper.sample("coc6", viewer="players").html


def test_an_abandoned_modifier_does_not_reach_the_next_attack():
    tapper = Tapper.sample("coc6", "#/combat").tap("戦闘開始").tap("next")
    tapper.fill("補正", "-30").tap("閉じる").tap("手番を終える").tap("next")
    assert tapper.field("補正").attributes["value"] == "0"


def test_armour_that_was_ignored_once_counts_the_next_time():
    tapper = Tapper.sample("coc6", "#/characters/npc2").tap("ダメージ").fill("装甲", False).tap("1")
    assert tapper.state.get("npc2").hp == 15
    assert tapper.tap("ダメージ").tap("1").state.get("npc2").hp == 15


def test_a_modifier_does_not_follow_onto_another_investigator():
    usual = Tapper.sample("coc6", "#/characters/pc2").find("目星").name
    tapper = sheet().tap("−20").go("#/characters/pc2")
    assert tapper.find("目星").name == usual
    assert tapper.tap("目星").go("#/characters/pc1").find("目星").name == "目星 75%"


def test_a_resistance_roll_spends_the_secrecy():
    tapper = sheet().tap("能力値").tap("ほかの補正").fill("シークレットダイス", True).tap("完了")
    tapper.tap("抵抗ロール").tap("振る").tap("STR")
    rolls = [entry.events[0].roll for entry in tapper.table.log.recent[-2:]]
    assert [roll.secret for roll in rolls] == [True, False]


def test_san_lowered_under_edit_counts_unless_the_sheet_is_new():
    tapper = sheet().go("#/characters/pc1/edit").fill("現在SAN", "53")
    assert (tapper.state.pcs[0].san_lost, tapper.state.pcs[0].indefinite_insanity) == (12, False)
    assert tapper.fill("現在SAN", "52").state.pcs[0].indefinite_insanity
    blank = Tapper(State(), "#/characters").tap("PCを作る").go("#/characters/pc1/edit")
    new = blank.fill("現在SAN", "30").state.pcs[0]
    assert (new.san, new.san_lost, new.indefinite_insanity) == (30, 0, False)


@pytest.mark.parametrize("text", ["00", " ００", "100"])
def test_a_malfunction_on_00_is_100(text):
    assert specs(Weapon)["malfunction"].parse(text) == 100
