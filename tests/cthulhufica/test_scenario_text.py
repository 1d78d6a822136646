"""Scenarios as GMs of クトゥルフィカ write them."""

from pathlib import Path

import pytest

from support.scenario_texts import copies, read_back, sample_text, strings
from takumori.base.text import LANGUAGES
from takumori.scenario_text.scenarios import from_text

GAME = "cthulhufica"
HABITS = sorted((Path(__file__).parent / "texts").iterdir())


def read(text):
    file, findings = from_text(text, GAME)
    return file.mechanics, file.sheets, [each for each in findings if each.kind == "warning"]


def links(scenario):
    sources = (*scenario.quests, *scenario.prizes, *scenario.triggers)
    return {(source.key, target) for source in sources for target in source.unlocks}


def test_the_sample_gives_all_that_it_says():
    scenario, (sheet,), warnings = read(sample_text(GAME))
    first, second = scenario.handouts
    (npc,), (trigger,) = scenario.npcs, scenario.triggers
    assert (scenario.name, scenario.cycles, warnings) == ("終電のない駅", 2, [])
    assert first.opening.secret == "ベルを鳴らしたのは先輩の声だった。"
    assert not first.reverse
    assert (second.reverse.purpose, second.reverse.linkage) == ("本物の自分を降ろす", "本物の自分")
    assert [(q.skill, q.speciality, q.target, q.hidden) for q in scenario.quests] == [
        ("perception", "", 9, False),
        ("information", "噂話", 8, False),
        ("knowledge", "", 12, True),
    ]
    assert links(scenario) == {
        ("quest:quest1", "prize:prize1"),
        ("quest:quest1", "quest:quest3"),
        ("quest:quest3", npc.key),
        ("quest:quest3", trigger.key),
    }
    assert (npc.hidden, npc.secret, npc.sheets) == (True, "始発駅の機関庫", (sheet.id,))
    assert (sheet.hp, sheet.initiative, sheet.body, sheet.social, sheet.damage) == (60, 9, 8, 8, "3D10+5")
    assert (trigger.attack, trigger.skill, scenario.climax.npcs) == (True, "will", (npc.key,))


@pytest.mark.parametrize("path", HABITS, ids=lambda path: path.stem)
def test_every_habit_gives_one_scenario(path):
    text = path.read_text("utf-8")
    scenario, (boss, shadow), warnings = read(text)
    first, second = scenario.handouts
    (npc,), (trigger,) = scenario.npcs, scenario.triggers
    assert (scenario.cycles, warnings) == (2, [])
    assert all((scenario.intro, first.purpose, first.linkage, first.opening.text, first.opening.secret))
    assert all((second.text, second.reverse.text, second.reverse.purpose, second.reverse.linkage))
    assert [(q.skill, bool(q.speciality), q.target, q.hidden) for q in scenario.quests] == [
        ("perception", False, 9, False),
        ("information", True, 8, True),
    ]
    assert links(scenario) == {
        ("quest:quest1", "prize:prize1"),
        ("quest:quest1", "quest:quest2"),
        ("quest:quest2", npc.key),
        ("quest:quest2", trigger.key),
    }
    assert (trigger.attack, trigger.skill, trigger.target) == (True, "dodge", 10)
    assert all((trigger.won, trigger.lost, npc.hidden, npc.secret))
    assert (boss.hp, boss.initiative, boss.mind, boss.power, boss.will) == (48, 7, 6, 4, 2)
    assert (boss.specialities[0].level, boss.damage.replace("total", "達成値")) == (3, "(達成値/10+1)D10+3")
    assert (shadow.copies, shadow.hp, shadow.sense, shadow.side) == (3, 12, 3, "enemy")
    assert (npc.sheets, scenario.climax.npcs) == ((boss.id,), (npc.key, f"sheet:{shadow.id}"))
    file = from_text(text, GAME).file
    secrets = ("預金者", "depositors", "三年前", "three years")
    places = {place for place, text in strings(file) if any(word in text for word in secrets)}
    assert places == {"Npc.notes", "Chapter.text"}
    assert all(read_back(file, GAME, each) == copies(file) for each in LANGUAGES)


@pytest.mark.parametrize(
    ("written", "check", "kept"),
    [
        ("〈意志〉", ("will", "", 9), False),
        ("【精神】判定 目標値１２", ("mind", "", 12), False),
        ("〈知識：民俗学〉で難易度11", ("knowledge", "民俗学", 11), False),
        ("〈知覚〉7、〈情報：噂話〉8", ("perception", "", 7), True),
        ("〈知識：歴史〉7 〈情報〉8", ("knowledge", "歴史", 7), True),
        ("〈対話〉または〈調達〉 難易度8", ("negotiation", "", 8), True),
    ],
)
def test_a_check_as_people_write_it(written, check, kept):
    (quest,) = read(f"題\n◆クエスト\n■井戸\n判定：{written}\n秘密：深い。")[0].quests
    assert (quest.skill, quest.speciality, quest.target) == check
    assert bool(quest.notes) == kept


def test_an_unknown_skill_is_a_warning_and_no_check_is_the_gms_to_give():
    scenario, _, warnings = read(
        "題\n◆クエスト\n■井戸\n判定：〈目星〉9\n秘密：深い。\n■蔵\n判定：なし\n秘密：暗い。"
    )
    assert [each.line for each in warnings] == [4]
    assert [quest.method for quest in scenario.quests] == ["", "判定なし"]


@pytest.mark.parametrize(
    ("written", "cycle", "after"),
    [
        ("第２サイクルの開始時", 2, 0),
        ("「井戸」と「蔵」の【秘密】を両方得たとき", None, 2),
        ("井戸の秘密が判明した時", None, 1),
        ("「井戸」または「蔵」の秘密を得たとき", None, 0),
        ("「井戸」に石を投げたとき", None, 0),
    ],
)
def test_a_triggers_condition_is_understood_or_left_to_the_gm(written, cycle, after):
    text = f"題\n◆クエスト\n■井戸\n秘密：甲。\n■蔵\n秘密：乙。\n◆トリガーシーン\n■声\n【条件】{written}"
    (trigger,) = read(text)[0].triggers
    assert (trigger.cycle, len(trigger.after)) == (cycle, after)
    assert trigger.condition == ("" if cycle or after else written)


def test_what_follows_an_unfavourable_end_is_unlocked_by_it():
    text = "題\n◆クエスト\n■井戸\n秘密：甲。\n■蔵\n秘密：乙。\n◆トリガーシーン\n■声\n判定：意思\n成功：止む。\n開示：井戸\n失敗：続く。\n開示：蔵"
    (trigger,) = read(text)[0].triggers
    assert (trigger.unlocks, trigger.setbacks) == (("quest:quest1",), ("quest:quest2",))


def test_a_condition_of_several_secrets_hides_a_quest_and_links_nothing():
    scenario, _, warnings = read(
        "題\n◆クエスト\n■甲\n秘密：a\n■乙\n秘密：b\n■丙\n秘密：c\n公開条件：「甲」と「乙」の秘密"
    )
    assert (scenario.quests[2].hidden, links(scenario)) == (True, set())
    assert [each.line for each in warnings] == [7]


def test_a_lone_stat_block_is_a_sheet_and_a_line_of_checks_is_none():
    _, (sheet,), _ = read(
        "硝子の蛇×2\n肉体5 感覚3 精神2 社会1\nHP30 行動値8 装甲2 〈白兵〉4\nアセット：毒牙 LV2 崩壊値3"
    )
    assert (sheet.name, sheet.copies, sheet.melee, sheet.armour) == ("硝子の蛇", 2, 4, 2)
    assert [(each.name, each.level, each.cost) for each in sheet.assets] == [("毒牙", 2, 3)]
    assert read("題\n◆調査\n〈知覚〉9 〈情報〉8\n◆NPC\n■男\n〈対話〉9")[1] == ()


def test_a_foe_of_the_climax_with_no_sheet_is_a_warning_at_its_line():
    assert [
        each.line for each in read("題\n◆NPC\n■男\n居所：駅\n◆クライマックス\n敵：男\nサイクルリミット：2")[2]
    ] == [3]


def test_goods_have_their_prices():
    (item,) = read("題\nサイクルリミット：2\n◆購入品\n・投光器 購入P10 常備化P2")[0].goods
    assert (item.name, item.price, item.stock_cost) == ("投光器", 10, 2)


def test_a_label_on_the_line_of_a_pcs_number_is_not_the_handouts_name():
    text = "塔\n\n■ハンドアウト\nPC1　シナリオリンケージ：天城ルリ\n目的：ルリを救う\n\n■クエスト：塔\n秘密：卵だ。"
    (handout,) = read(text)[0].handouts
    assert (handout.name, handout.linkage, handout.purpose) == ("PC1", "天城ルリ", "ルリを救う")
