"""Words become an effect only when every one of them is understood. Any other number is an offer."""

import random

import pytest

from investigation.wordings import effects_of, file_with
from support.scenario_texts import TEXTS, copies, read_back
from takumori.base.records import replace
from takumori.effects.conditions import Condition
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.state import State
from takumori.scenario.revision import with_old_ids
from takumori.scenario_text.scenarios import from_text
from takumori.systems.investigation import scenario as s

DODGE_FAILS, DODGE_PASSES = Condition("failed", name="回避"), Condition("succeeded", name="回避")
HALF_HP = Condition("hp_share", 50, "at_most")
DODGING = s.Boost(amount=20, lasts="scenario", skill="回避", rolls="any")
MONSTER = s.Strengthen(sheet="sheet1")

UNDERSTOOD = {
    "トラップ：〈回避〉に失敗した場合、1D6のダメージ": [s.Harm(formula="1D6", when=DODGE_FAILS)],
    "トラップ：DEX×5に失敗すると1D6ダメージ": [s.Harm(formula="1D6", when=Condition("failed", name="DEX×5"))],
    "トラップ：全員は〈回避〉ロールを行う。失敗した場合、1D6のダメージ。成功した場合、1点のダメージ。": [
        s.Harm(whom="party", formula="1D6", when=DODGE_FAILS),
        s.Harm(whom="party", formula="1", when=DODGE_PASSES),
    ],
    "トラップ：〈跳躍〉-20%で判定し、失敗すると1D3のダメージを受け、SANチェック0/1": [
        s.Harm(when=Condition("failed", name="跳躍-20")),
        s.Shock(loss="0/1", when=Condition("failed", name="跳躍-20")),
    ],
    "トラップ：全員に1D3ダメージ、SANチェック0/1": [s.Harm(whom="party"), s.Shock(whom="party", loss="0/1")],
    "トラップ：HPが半分以下の場合、1D3ダメージ": [s.Harm(when=HALF_HP)],
    "トラップ：SANが30以下の場合、SANチェック0/1D3": [
        s.Shock(when=Condition("resource", 30, "at_most", "SAN"))
    ],
    "トラップ：「毒」状態の場合、1D3ダメージ": [s.Harm(when=Condition("status", name="毒"))],
    "トラップ：MPを1D6失う": [s.Drain(formula="1D6")],
    "トラップ：状態「毒」（判定に-10%）": [s.Afflict(name="毒", amount=-10)],
    "トリガー：「手帳」を調査済みの場合、「祭壇」を公開": [
        s.Reveal(item="item3", when=Condition("opened", name="手帳"))
    ],
    "トリガー：「手帳」が未調査なら、シーン「洞」が発生する": [
        s.Unlock(scene="scene1", forced=True, when=Condition("unopened", name="手帳"))
    ],
    "トリガー：祭壇が公開される": [s.Reveal(item="item3")],
    "ボーナス：以後の〈回避〉に+20%": [DODGING],
    "ボーナス：以後、全員の〈回避〉に+20%": [replace(DODGING, whom="party")],
    "ボーナス：以後、【回避】に+20%": [DODGING],
    "ボーナス：〈目星〉と〈聞き耳〉の調査判定に+10%": [s.Boost(lasts="phase", skill="目星、聞き耳")],
    "ボーナス：〈クトゥルフ神話〉+3%": [s.Learn(skill="クトゥルフ神話", formula="3")],
    "ボーナス：〈オカルト〉が1D6%成長する": [s.Learn(skill="オカルト", formula="1D6")],
    "ボーナス：〈クトゥルフ神話〉の判定に+10%": [s.Boost(lasts="phase", skill="クトゥルフ神話", rolls="any")],
    "ボーナス：正気度を1D3回復する": [s.Recover()],
    "ボーナス：HO1は耐久力を2点回復": [s.Recover(whom="for-paper1", gauge="hp", formula="2")],
    "トラップ：正気度を一点失う": [s.Shock(loss="1/1")],
    "トラップ：二十五点のダメージ": [s.Harm(formula="25")],
    "トラップ：次の調査判定に－十％": [s.Boost(amount=-10)],
    "ボーナス：「三点セット」を入手する": [s.Gain(name="三点セット")],
    "ボーナス：「銀の鍵」を入手する": [s.Gain(name="銀の鍵")],
    "ペナルティ：深きものの装甲-1": [replace(MONSTER, armour=-1)],
    "ペナルティ：深きものの耐久力が5増える": [replace(MONSTER, hp=5)],
    "ペナルティ：深きものの攻撃の成功率が10%下がる": [replace(MONSTER, chance=-10)],
    "ペナルティ：敵NPCが強化される（深きものの装甲+2）": [replace(MONSTER, armour=2)],
    "補正：HO1は+20%": [s.Modifier(20, "for-paper1")],
    "補正：「手帳」を調査済みの場合、+20%": [s.Modifier(20, when=Condition("opened", name="手帳"))],
}
OFFERED = {
    "トラップ：満潮の海を泳いで渡ることになり、全員が1D3のダメージ": [s.Harm(whom="party")],
    "トラップ：30%の確率で1D6ダメージ": [s.Harm(formula="1D6")],
    "トラップ：深きものに襲われ、耐久力を3失う": [s.Harm(formula="3", bare=True)],
    "トラップ：回避（暗所では半分）に失敗すると1D3ダメージ": [s.Harm()],
    "トラップ：〈回避〉に失敗すると全員に1D3ダメージ": [s.Harm(whom="party")],
    "トラップ：「毒」状態の間、1D3ダメージ": [s.Harm()],
    "トラップ：3ラウンドの間、〈回避〉に-20%": [replace(DODGING, amount=-20)],
    "ボーナス：クライマックス戦闘での〈回避〉に+20%": [DODGING],
    "ボーナス：回避（屋内のみ）に+20%": [DODGING],
    "ボーナス：最後まで読めば〈クトゥルフ神話〉+3%": [s.Learn(skill="クトゥルフ神話", formula="3")],
    "トラップ：状態：呪い（夜間のみ）": [s.Afflict(name="呪い")],
    "トラップ：転べば三点のダメージ": [s.Harm(formula="3")],
    "トリガー：「手帳」を公開している場合、「祭壇」を公開": [s.Reveal(item="item3")],
    "トリガー：「手帳」が未公開なら「祭壇」を公開": [s.Reveal(item="item3")],
    "ボーナス：アイテム：古い地図（夜のみ）": [s.Gain(name="古い地図")],
    "ボーナス：正気度を1D3回復、またはHPを1D6回復": [
        s.Recover(option=1),
        s.Recover(gauge="hp", formula="1D6", option=1),
    ],
    "トリガー：「手帳」を公開すると「祭壇」を公開": [s.Reveal(item="item3")],
    "トリガー：「手帳」と「甲」をすでに調べていれば「祭壇」を公開": [s.Reveal(item="item3")],
    "トリガー：夜になれば祭壇が調べられる": [s.Reveal(item="item3")],
    "トリガー：「手帳」または「祭壇」を公開": [
        s.Reveal(item="item2", option=1),
        s.Reveal(item="item3", option=1),
    ],
    "ペナルティ：クライマックスの深きものの耐久力が+5される": [replace(MONSTER, hp=5)],
    "ペナルティ：深きもの2体のHP+5": [replace(MONSTER, hp=5)],
    "ペナルティ：グールの装甲が2点下がる": [s.Strengthen(name="グール", armour=-2)],
    "補正：HO1は+20%（夜間のみ）": [s.Modifier(20, "for-paper1")],
    "補正：夜間は-10%": [s.Modifier(-10)],
    "補正：〈目星〉が50%以上の探索者は+10%": [s.Modifier(10)],
}
QUALIFIERS = (
    "満月の夜のみ",
    "灯りがなければ",
    "屋外",
    "雨天時",
    "（初回限定）",
    "ただし素手なら",
    "女将の許可があれば",
    "if it rains",
)


@pytest.mark.parametrize("line", UNDERSTOOD)
def test_what_is_understood_whole_happens_by_itself(line):
    assert [*effects_of(line)] == UNDERSTOOD[line]


@pytest.mark.parametrize("line", OFFERED)
def test_any_other_number_is_offered_beside_its_whole_sentence(line):
    words = line.partition("：")[2]
    assert [*effects_of(line)] == [replace(each, switch="off", words=words) for each in OFFERED[line]]


@pytest.mark.parametrize(
    "words",
    [
        "道がわからず、着くのは夜半になる。雨も降る。",
        "報酬が10%減る",
        "深きものの耐久力を20にする",
        "深きものの回避+20%",
        "深きもののMP+10",
        "深きものに1D6ダメージ",
        "深きものは毎ラウンドHPを2回復する",
        "拳銃を入手できない",
        "最大HP+2",
        "受けるダメージを1点軽減する",
        "以後のSANチェックに+10%",
        "〈回避〉は50%になる",
        "正気度ロール",
    ],
)
def test_words_with_no_number_of_the_rules_stay_as_they_were_written(words):
    assert effects_of(f"ペナルティ：{words}") == (s.Note(text=words),)


@pytest.mark.parametrize(
    "lines",
    [
        "トラップ：〈回避〉に失敗すると1D6ダメージ。さらにSANチェック0/1",
        "トラップ：全員に1D6ダメージ。さらにSANチェック0/1",
        "トラップ：〈回避〉ロールを行う。1D6ダメージ",
        "トラップ：1D6ダメージ ※〈回避〉成功で無効",
        "トラップ：1D6ダメージ（KP：灯りがあれば無効）",
        "トラップ（夜のみ）：1D6ダメージ",
        "トラップ：\n・灯りがない場合\n・1D6ダメージ",
        "トラップ：1D6ダメージ\n情報内容：暗い。\nトラップ：灯りがあれば受けない",
        "HO1は+20%\nただし昼間に限る\n情報内容：暗い。",
    ],
)
def test_a_neighbour_that_could_qualify_it_makes_it_an_offer(lines):
    effects = [each for each in effects_of(lines) if not isinstance(each, s.Note)]
    assert effects
    assert all(each.switch == "off" for each in effects)


def test_other_fields_and_words_in_plain_quotes_qualify_nothing():
    lines = 'ボーナス：道が開ける。\nトラップ：\n・1D3ダメージ\n・"床が抜ける。"\nGMメモ：罠は古い。'
    assert effects_of(lines) == (s.Note(text="道が開ける。"), s.Harm(), s.Note(text="床が抜ける。"))


def test_the_line_under_an_effect_is_offered_to_the_kp_without_its_words():
    _, boost = effects_of("ボーナス：正気度を1D3回復する\n女将が犯人だと知っていれば〈回避〉に+20%")
    assert (boost.amount, boost.words, s.awaits_kp(boost)) == (20, "", True)


def test_a_condition_of_appearing_with_other_words_reveals_nothing_by_itself():
    assert effects_of("■乙\n指定技能：目星\n公開条件：「甲」を調査") == (s.Reveal(item="item2"),)
    assert effects_of("■乙\n指定技能：目星\n公開条件：夜のうちに「甲」を調査") == ()


def _places(words):
    """Within quotes it would be part of a name."""
    depth = 0
    for at, letter in enumerate(words + "。"):
        if not depth:
            yield at
        depth += (letter in "「〈【") - (letter in "」〉】")


@pytest.mark.parametrize("line", UNDERSTOOD)
def test_an_unknown_qualifier_anywhere_stops_it_from_happening_by_itself(line):
    rng, (label, _, words) = random.Random(line), line.partition("：")
    places = [*_places(words)]
    texts = [
        f"{words[:at]}{rng.choice(QUALIFIERS)}{words[at:]}" for at in (0, len(words), *rng.sample(places, 4))
    ]
    alone = rng.choice(QUALIFIERS)
    texts += [
        f"{alone}。{words}",
        f"{words.rstrip('。')}。{alone}。",
        f"{words}\n{alone}",
        f"\n・{alone}\n・{words}",
    ]
    for text in texts:
        found = effects_of(f"{label}：{text}")
        assert all(isinstance(each, s.Note) or each.switch == "off" for each in found), text
        if text in texts[-4:]:
            assert sum(each.is_offer for each in found) == len(UNDERSTOOD[line]), text


@pytest.mark.parametrize("language", ["ja", "en"])
def test_conditions_and_offers_are_exported_and_read_back(language):
    for line in (*UNDERSTOOD, *OFFERED, "トラップ：1D3ダメージ。灯りがあれば受けない。"):
        file = file_with(line)
        assert with_old_ids(State(), file, read_back(file, "coc6", language))[1] == copies(file), line


def test_the_wards_conditional_effects_wait_for_the_kp():
    file = from_text((TEXTS / "ward.txt").read_text("utf-8"), "coc6").file
    rumour, records, cellar, family, altar = file.mechanics.phases[0].items
    assert [s.is_switch(each) for each in rumour.bonus] == [True]
    assert records.on_opening == (s.Recover(), s.Reveal(item=cellar.id))
    assert cellar.trap == (s.Harm(formula="1D6", when=Condition("failed", name="幸運")),)
    assert [(each.hp, each.switch, each.words) for each in cellar.penalty] == [
        (10, "off", "院長の耐久力+10、攻撃が2回になる")
    ]
    assert family.trigger == ()
    assert altar.on_opening == (s.Learn(skill="クトゥルフ神話", formula="3"), s.Shock(loss="1D3/1D8"))


def test_the_birdcage_gives_its_modifier_and_its_armour():
    file = from_text((TEXTS / "birdcage.txt").read_text("utf-8"), "coc6").file
    victim, scene, *_ = file.mechanics.phases[0].items
    assert victim.modifiers == (s.Modifier(20, "for-paper1"),)
    assert scene.penalty == (s.Strengthen(sheet=file.sheets[0].id, armour=2),)


@pytest.mark.parametrize(
    ("words", "holds"), [("正気度", True), ("SAN値", True), ("MP", False), ("幸運", False)]
)
def test_a_gauge_in_a_condition_goes_by_any_of_its_names(words, holds):
    investigator = Investigator().with_resource("san", 1)
    assert Condition("resource", 1, "at_most", words).holds(investigator) == holds
