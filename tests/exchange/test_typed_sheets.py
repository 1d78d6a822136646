"""A PC typed out as plain text, in the games that no sheet site exports."""

import pytest

from support.party import Party
from support.tapper import Tapper
from takumori.games.howling.state import State
from takumori.scenario_text.own_sheet import own_sheet
from takumori.scenario_text.scenarios import from_text

HOWLING = """名前：天王寺 ひかり（てんのうじ ひかり）
メインクラス：コール
肉体：２ 感覚：4 理知：5 魅力：3
HP：24 行動値：7
装備：短弓（射撃武器／攻撃力：3）
スキル：
《光弾》 タイミング：メジャー コスト：2 効果：魔術攻撃を行う。
《盾》 LV2
タイミング：リアクション
効果：味方をかばう。
絆：母 Lv2"""
SENGENSHO = """霧雨 まりさ
種族：人間
【身体】2 【耐久】2 【知性】4 【感覚】3 【意志】4
スキル：感知／視覚 Lv2、探索 Lv3、回避2
財産：30円"""


def pasted(text):
    return Tapper(route="#/start/player").fill("キャラクターを貼り付け", text).tap("内容を確認")


def test_a_howling_pc_comes_whole():
    (hero,) = pasted(HOWLING).tap("取り込む").state.pcs
    assert (hero.title, hero.body, hero.max_hp, hero.resonance, hero.notes) == ("天王寺", 2, 24, 10, "")
    assert [(each.name, each.kind, each.power) for each in hero.gear] == [("短弓", "shooting", 3)]
    assert [(each.attack, each.is_cover) for each in hero.skills] == [("magic", False), ("none", True)]


def test_a_sengensho_pc_has_the_texts_traits_and_is_told_of_the_rest():
    app = pasted(SENGENSHO)
    assert "回避は身体で振ります" in app.text
    (hero,) = app.tap("取り込む").state.pcs
    assert (hero.name, hero.will, hero.tokens, hero.money, hero.notes) == ("霧雨 まりさ", 4, 2, 30, "")
    assert [each.trait for each in hero.skills] == ["sense", "intellect", "body"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("影の狼\n肉体4 感覚3 HP15", False),
        ("影の森\n◆あらすじ\n狼が出る。\n◆エネミー\n狼 肉体4 HP15", True),
        ("名前：ひかり\nよろしくお願いします。", True),
    ],
)
def test_a_monster_a_scenario_and_a_greeting_are_no_pcs(text, expected):
    assert own_sheet(text, "howling", expected=expected) is None


def test_a_scenarios_enemy_can_cast_what_its_words_say():
    text = "鐘\n◆エネミー\n■鐘\n理知6 HP40\nスキル：《絶叫》 コスト：3 効果：魔術攻撃を行う。ダメージ+1D6。"
    (skill,) = from_text(text, "howling").file.sheets[0].skills
    assert (skill.attack, skill.clauses[0].amount, skill.left_to_table) == ("magic", "1D6", "")


def test_a_player_brings_one_to_an_empty_seat():
    party = Party(State())
    party.join(0).fill("bring-text", HOWLING).tap("bring-preview").tap("持ち込む")
    party.wait()
    assert [len(hero.skills) for hero in party.gm.state.pcs] == [2]
