"""An effect's words as clauses. A clause is written here as `ダイス+3（対象）`, after ☐ if it is only offered."""

import random
import re

import pytest

from takumori.effects.clauses import STATS
from takumori.effects.entries import Worded
from takumori.effects.wording import clause_text
from takumori.games.cthulhufica.io.listing import reread
from takumori.games.cthulhufica.sheet.assets import Asset
from takumori.scenario_text.effects.reading import CLAUSE_LIMIT, Dialect, EntryLabels, read_effect
from takumori.scenario_text.effects.spelling import sentences

SKILLS = {
    "白兵": "melee",
    "射撃": "ranged",
    "回避": "dodge",
    "知覚": "perception",
    "肉体": "body",
    "melee": "melee",
}
D10 = Dialect(tuple(SKILLS.items()), 10, tuple(STATS))
NAMES = {key: word for word, key in reversed(SKILLS.items())}
DEFENDER, ATTACKER = "自分の攻撃を受ける相手", "自分を攻撃する相手"


def read(text, timing="major", target="", dialect=D10, **heading):
    return read_effect(text, EntryLabels(timing, target, **heading), dialect)


def shown(text, timing="major", target="", level=3, **heading):
    clauses = read(text, timing, target, **heading).clauses
    return " ".join("☐" * each.is_offer + clause_text(each, level, NAMES).render("ja") for each in clauses)


def left(text, timing="major"):
    reading = read(text, timing)
    entry = type("Entry", (Worded,), {"wording": text})(covered=reading.covered + reading.limit_words)
    return entry.left_to_table


UNDERSTOOD = [
    ("always", "崩壊率が100%を超えると、あらゆる判定のダイスを+4個する。", "ダイス+4（崩壊率100%超）"),
    ("major", "HPが半分以下のとき、この攻撃のダイスを+3個する。", "ダイス+3（攻撃、HPが最大値の50%以下）"),
    ("always", "行動値+[LV×3]。これは毒を受けている間だけ働く。", "行動値+9（状態を受けている：毒）"),
    ("always", "バッドステータスの石化を受けていない間、装甲値+2。", "装甲+2（状態を受けていない：石化）"),
    ("major", "この攻撃に対するドッジのダイス-LV個。", f"ダイス-3（{DEFENDER}、ドッジ）"),
    ("major", "シーン中、対象の判定のダイスを-2個する。", "ダイス-2（対象、シーン中）"),
    ("always", "あなたが受ける攻撃のダメージを-2する。", "ダメージ軽減2"),
    ("always", "あなたが受けるダメージ+2。", "ダメージ軽減-2"),
    ("always", "あなたへの攻撃のダイス-1個。", f"ダイス-1（{ATTACKER}、攻撃）"),
    ("always", "攻撃判定の達成値+2。", "達成値+2（攻撃）"),
    (
        "setup",
        "ラウンド中、ドッジのダイス+2個。ラウンド中、攻撃力-5。",
        "ダイス+2（ドッジ、ラウンド中） ダメージ-5（ラウンド中）",
    ),
    ("always", "〈白兵〉以外の判定にダイス+2個。", "ダイス+2（白兵以外）"),
    ("always", "【肉体】を使用した判定の達成値+LV。", "達成値+3（肉体）"),
    ("minor", "次のラウンドの終了時まで、判定のダイス+2個。", "ダイス+2（次のラウンドの終了まで）"),
    ("minor", "攻撃力+[Lv*2]", "ダメージ+6（メインプロセス中）"),
    ("minor", "攻撃力+5（シーン中）", "ダメージ+5（シーン中）"),
    ("minor", "攻撃力+5。この効果はシーンの終了まで持続する。", "ダメージ+5（シーン中）"),
    (
        "reaction",
        "反撃を行う。命中した場合、対象に「出血」を与える。",
        "「出血」（対象、命中したとき、シーン中）",
    ),
    ("major", "あなたは「毒」を与える。", "「毒」（対象、シーン中）"),
    ("major", "シナリオ中、あなたの判定の達成値を+2する。", "達成値+2（シナリオ中）"),
    ("major", "クリティカル値を-[LV]する（下限値7）。", "クリティカル値-3（下限値7）"),
    ("major", "Ｃ値－１。下限値は８。", "クリティカル値-1（下限値8）"),
    ("major", "攻撃力をLV+1点減らす。", "ダメージ-4"),
    ("major", "ダイスを-[2-LV]個する（最大0個）。", "ダイス+0"),
    ("major", "ダイスと達成値に+2。", "ダイス+2 達成値+2"),
    ("major", "対象のHPを[LV+1]D点回復する。", "HP回復4D10（対象）"),
    ("major", "ダイス+2個。ただし、あなたはHPを3点消費する。", "ダイス+2 HP減少3"),
    ("major", "対象の装甲値を無視し、攻撃力+2。", f"装甲を無視（{DEFENDER}） ダメージ+2"),
    (
        "major",
        "ダメージを与えた場合、ラウンド中、対象の行動値-5。",
        "行動値-5（対象、ダメージを与えたとき、ラウンド中）",
    ),
    (
        "other",
        "対象がダメージロールを行う直前に使用する。そのダメージを-3する。",
        "ダメージ-3（対象、次の1回）",
    ),
    (
        "other",
        "あなたにダメージが適用される直前に使用する。そのダメージを-3する。",
        "ダメージ軽減3（次の1回）",
    ),
    (
        "major",
        "腕を槍に変えるアセット。穂先は鉄より硬い。攻撃力+4。1シーンにLV回まで使用できる。",
        "ダメージ+4",
    ),
    ("major", "攻撃力+4。この攻撃の射程を地平線の果てに変更する。", "ダメージ+4"),
    ("major", "命中判定に+2のボーナス修正を得ます。", "達成値+2（攻撃）"),
    ("major", "クリティカル値に1のペナルティを受ける。", "クリティカル値+1"),
    ("major", "判定+2D／攻撃力+4", "ダイス+2 ダメージ+4"),
    (
        "always",
        "白兵攻撃のダイスを+1個し、与えるダメージを+2する。",
        "ダイス+1（攻撃、白兵） ダメージ+2（白兵）",
    ),
    ("always", "受けるダメージ-2、攻撃力+3。", "ダメージ軽減2 ダメージ+3"),
    ("setup", "対象の行動値をラウンド終了まで+4する。", "行動値+4（対象、ラウンド中）"),
    (
        "major",
        "この攻撃に対するドッジのダイス-2し、この攻撃の達成値+3。",
        f"ダイス-2（{DEFENDER}、ドッジ） 達成値+3（攻撃）",
    ),
    ("minor", "For the scene, damage +[LV+5].", "ダメージ+8（シーン中）"),
    ("always", "+2 dice to melee checks.", "ダイス+2（白兵）"),
]


@pytest.mark.parametrize(("timing", "text", "clauses"), UNDERSTOOD)
def test_what_is_understood_applies_by_itself(timing, text, clauses):
    assert shown(text, timing) == clauses


@pytest.mark.parametrize(
    ("timing", "text", "clauses"),
    [
        ("major", "攻撃力+4。足場が悪い場合、ダイス-2個。", "ダメージ+4 ☐ダイス-2"),
        ("major", "足場が悪い場合、ダイス-2個。攻撃力+4。", "☐ダイス-2 ☐ダメージ+4"),
        ("major", "攻撃力+4。夜なら、攻撃力+8。", "☐ダメージ+4 ☐ダメージ+8"),
        ("major", "攻撃力+4。夜なら、さらに攻撃力+8。", "ダメージ+4 ☐ダメージ+8"),
        ("major", "攻撃力+4。夜は代わりにダイス+2個。", "☐ダメージ+4 ☐ダイス+2"),
        ("major", "攻撃力+4。昼は効かず、ダイス-2個。", "☐ダメージ+4 ☐ダイス-2"),
        ("major", "HPが10以下のとき、ダイス+2個。攻撃力+4。", "ダイス+2（HP10以下） ☐ダメージ+4"),
        ("major", "対象のHPが半分以下のとき、攻撃力+4。", "☐ダメージ+4"),
        ("always", "暗い場所では判定のダイス+2個。", "☐ダイス+2"),
        ("always", "恐怖判定のダイス+LV個。", "☐ダイス+3"),
        ("always", "日光を受けている間、ダイス+1個。", "☐ダイス+1"),
        ("always", "ダイス+1個。戦闘中のみ使用できる。", "☐ダイス+1"),
        ("always", "ダイス+1個。1シナリオに1回。", "☐ダイス+1"),
        ("always", "ダイス+1個。\n制限：満月", "☐ダイス+1"),
        ("always", "ダメージ-2。", "☐ダメージ軽減2"),
        ("always", "クリンナップごとにHPを3点回復する。", "☐HP回復3"),
        ("minor", "シーン中、拳が石になる。攻撃力：+[LV+4]", "☐ダメージ+7（シーン中）"),
        ("minor", "胸当てを作る。行動：-2　装甲値：10", "☐行動値-2（シーン中） ☐装甲+10（シーン中）"),
        ("minor", "シーン中、攻撃力+5。ダイス+2個。", "ダメージ+5（シーン中） ☐ダイス+2（シーン中）"),
        ("minor", "シーン中、攻撃力+5。1ラウンドに1回。", "☐ダメージ+5（シーン中）"),
        ("minor", "HPが10以下のとき、シーン中、攻撃力+5。", "☐ダメージ+5（シーン中）"),
        ("major", "炎の攻撃が命中した場合、対象の崩壊率+2。", "☐崩壊率+2（対象、命中したとき）"),
        ("major", "夜にだけ力を増すアセット。攻撃力+4。", "☐ダメージ+4"),
        ("major", "銀の武器による攻撃の射程を視界に変更する。その攻撃力を+4する。", "☐ダメージ+4"),
        ("major", "ダイス+2（崩壊率100%以上の場合）、ダメージ+5。", "ダイス+2（崩壊率100%以上） ☐ダメージ+5"),
        ("minor", "攻撃力+5 シーン中、ダイス+2。", "☐ダメージ+5（シーン中） ☐ダイス+2（メインプロセス中）"),
        ("always", "+2 dice on attacks, +3 initiative.", "ダイス+2（攻撃） ☐行動値+3"),
        ("always", "ダイス+1（リアクションを除く）。", "☐ダイス+1"),
        ("always", "〈知覚〉判定のダイス+2。達成値+1。", "ダイス+2（知覚） ☐達成値+1（知覚）"),
        ("always", "あなたは攻撃のダイスを-2個できる。", "☐ダイス-2（攻撃）"),
        ("always", "ダイス+2\n解説：夜間のみ有効。", "☐ダイス+2"),
        ("always", "ダメージ+3\nコスト：HP5", "☐ダメージ+3"),
        ("always", "射撃攻撃に対するドッジのダイス+2。", "☐ダイス+2（ドッジ）"),
        ("always", "あなたの攻撃が命中した場合、対象に「出血」を与える。", "☐「出血」（対象、命中したとき）"),
        ("minor", "シーン中、攻撃力+5。射撃攻撃には使用できない。", "☐ダメージ+5（シーン中）"),
        ("other", "敵が判定を行う直前に使用する。その判定のダイス-2。", "☐ダイス-2（次の1回）"),
        ("other", "あなたが与えるダメージを算出する際に使用する。そのダメージ+5。", "☐ダメージ+5（次の1回）"),
        ("major", "白兵攻撃を行う。ドッジの達成値-3。", f"☐達成値-3（{DEFENDER}、ドッジ）"),
        ("major", "白兵攻撃を行う。ラウンド中、行動値-3。", "☐行動値-3（対象、ラウンド中）"),
        ("major", "毒状態の場合、ダメージ+5。", "☐ダメージ+5"),
        ("major", "ダイス+2。1シーンに1回、ダメージ+10。", "ダイス+2 ☐ダメージ+10"),
        ("other", "味方の判定に使用できる。その判定の達成値+3。", "☐達成値+3（次の1回）"),
        ("major", "攻撃力+5。ダイス+2。これらは同時に使用できない。", "☐ダメージ+5 ☐ダイス+2"),
        ("setup", "ラウンド中に1回、受けるダメージ-10。", "☐ダメージ軽減10（ラウンド中）"),
        ("major", "対象のHPを5点回復し、HPを3点消費する。", "HP回復5（対象） ☐HP減少3"),
        (
            "major",
            "命中した場合、対象に毒を与え、HPを5点回復する。",
            "「毒」（対象、命中したとき、シーン中） ☐HP回復5（命中したとき）",
        ),
        ("always", "種別：使い捨て\n攻撃力+10。", "☐ダメージ+10"),
        ("always", "水中で戦うアセット。攻撃力+5。", "☐ダメージ+5"),
        ("always", "命中判定、ドッジのダイス+1。", "☐ダイス+1"),
        ("minor", "シーン中、攻撃力+5。攻撃時にHPを3点失う。", "ダメージ+5（シーン中） ☐HP減少3（シーン中）"),
        ("minor", "攻撃力+5。マイナーアクションで解除できる。", "☐ダメージ+5（メインプロセス中）"),
        ("major", "攻撃力+5\n攻撃力+10", "☐ダメージ+5 ☐ダメージ+10"),
        ("major", "HPを5点消費できる。攻撃力+5。", "☐HP減少5 ☐ダメージ+5"),
        ("major", "ダメージ+2/4/6", "☐ダメージ+?"),
        ("major", "ダメージ+1-3", "☐ダメージ+?"),
        ("major", "攻撃力+[失ったHP]。", "☐ダメージ+?"),
        ("major", "攻撃力+4。\nタイミング：効果参照", "☐ダメージ+4"),
        ("other", "判定を行った直後に使用する。その判定の達成値+5。", "☐達成値+5（次の1回）"),
    ],
)
def test_any_other_number_is_an_offer(timing, text, clauses):
    assert shown(text, timing) == clauses


@pytest.mark.parametrize(
    "text", ["クリティカル値を8にする。", "攻撃力を2倍にする。", "10m移動する。", "ダイス：5", "攻撃力+50%。"]
)
def test_a_number_that_is_no_change_stays_with_the_table(text):
    assert (shown(text), left(text)) == ("", text)


@pytest.mark.parametrize(
    "text",
    [
        "ダイス+2個または攻撃力+5。",
        "ダイスを+2個するか、攻撃力を+5する。",
        "ダイス+2。あるいは攻撃力+5。",
        "+2 dice or damage +5.",
    ],
)
def test_or_is_a_choice(text):
    assert [(each.stat, each.switch, each.option) for each in read(text).clauses] == [
        ("dice", "off", 1),
        ("damage", "off", 1),
    ]


def test_the_labels_say_whose_a_number_is_where_the_words_do_not():
    text = "ダメージを[LV+1]D軽減する。"
    assert shown(text, "other", "other") == "ダメージ軽減4D10（対象、次の1回）"
    assert shown(text, "other", "self") == "ダメージ軽減4D10（次の1回）"
    assert shown("シーン中、ダイス-2個。", "major", "other", attack=True) == "☐ダイス-2（対象、シーン中）"


def test_what_is_always_on_keeps_to_its_labels():
    assert shown("ダイス+2", "always", skills=("melee",)) == "ダイス+2（白兵）"
    assert shown("ダイス+2", "always", rationed=True) == shown("ダイス+2", "always", "other") == "☐ダイス+2"


def test_the_limit_of_what_is_always_on_is_that_of_its_switches():
    asset = reread(Asset(timing="always", text="ダイス+3個。1シーンに1回まで使用できる。"))
    assert (asset.uses, asset.clauses[0].switch, asset.left_to_table) == ("1", "off", "")


def test_a_labels_limit_stays_and_the_texts_other_one_is_left_to_the_table():
    asset = reread(Asset(text="攻撃力+5。1ラウンドに1回。", uses="1", per="session"))
    assert (asset.per, asset.left_to_table) == ("session", "1ラウンドに1回。")


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1ラウンドに1回。", ("1", "round")),
        ("このアセットはあなたを対象にできず、１シナリオにＬＶ回まで使用できる。", ("LV", "session")),
        ("Twice per scene.", ("2", "scene")),
        ("1ラウンドに2回は使用できない。", ("", "scene")),
        ("1シナリオに1回だけ、重圧を受けていても使用できる。", ("", "scene")),
        ("1シーンに1回、戦闘移動を行うことができる。", ("", "scene")),
        ("戦闘中ではない場合、1シーンに1回まで使用できる。", ("", "scene")),
        ("同じ対象には1ラウンドに1回まで使用できる。", ("", "scene")),
    ],
)
def test_a_limit_counts_only_if_it_always_holds(text, limit):
    reading = read(f"攻撃力+1。{text}")
    assert (reading.uses, reading.per) == limit


@pytest.mark.parametrize(
    ("timing", "text", "attack"),
    [
        ("major", "「攻撃力：+5」の射撃攻撃を行う。", True),
        ("major", "炎の剣で白兵攻撃を行う。", True),
        ("reaction", "反撃を行う。", True),
        ("setup", "ラウンド中、対象が攻撃を行う場合、ダイス-2個。", False),
    ],
)
def test_only_its_own_attack_makes_it_one(timing, text, attack):
    assert read(text, timing).attack == attack


def test_what_is_left_to_the_table_holds_no_number_that_has_a_clause():
    assert left("攻撃力+4。足場が悪い場合、ダイス-2個。1シーンに1回。") == ""
    assert (
        left("攻撃力を+4し、対象はドッジを行えない。死者と話す。") == "対象はドッジを行えない。死者と話す。"
    )


def test_a_game_gets_only_the_numbers_that_it_has():
    d6 = Dialect((("射撃", "shooting"),), 6, ("dice", "damage"))
    assert shown("命中+1、ダメージに＋[LV×2]D。", dialect=d6) == "ダイス+1（攻撃） ダメージ+6D6"
    assert read("攻撃力+2", dialect=d6._replace(power_skills=("weapon",))).clauses[0].skills == ("weapon",)
    assert read("クリティカル値-1。", dialect=d6)[:2] == ((), ())


def test_a_text_past_its_limits_is_only_offered():
    many = read("ダイス+1個。" * (CLAUSE_LIMIT + 1)).clauses
    assert len(many) == CLAUSE_LIMIT
    assert all(each.is_offer for each in (*many, *read("攻撃力+1。" + "あ" * 300).clauses))


QUALIFIERS = ["満月の夜に限り", "雨の日だけ", "足場が悪い場合", "水中では", "眠っている間は", "竜以外には"]
UNMARKED = ["満月の夜に", "不死の敵へ", "一歩も動かず", "銀の剣で", "in the dark"]
RIDERS = ["ただし{}。", "これは{}働く。", "{}。", "この効果は{}半減する。"]


def automatic(text, timing):
    return [each.words for each in read(text, timing).clauses if not each.is_offer]


def test_an_unknown_qualifier_anywhere_turns_an_effect_into_offers():
    chance = random.Random(24)
    for _ in range(1500):
        timing, text, _ = chance.choice(UNDERSTOOD)
        parts = sentences(text)
        at = chance.randrange(len(parts))
        has_numbers = parts[at] in automatic(text, timing)
        # Words with no mark of a qualifier only say more about the description or the other rule that they stand in.
        qualifier = chance.choice(QUALIFIERS + UNMARKED * has_numbers) + chance.choice(["", "、"])
        places = [n for n in range(len(parts[at])) if not re.search(r"「[^」]*$|の石?化?$", parts[at][:n])]
        place = chance.choice(places)
        parts[at] = f"{parts[at][:place]}{qualifier}{parts[at][place:]}"
        sure = automatic("".join(parts), timing)
        # A sentence that stands before one with a number and a condition of its own is not under that condition.
        assert sure == [] or (has_numbers and {*sure} <= {*parts[:at]}), "".join(parts)


def test_so_does_an_unknown_sentence():
    chance = random.Random(24)
    for _ in range(600):
        timing, text, _ = chance.choice(UNDERSTOOD)
        parts = sentences(text)
        at = chance.randint(0, len(parts))
        in_description = "アセット。" in text and at < 3
        rider = chance.choice(RIDERS).format(chance.choice(QUALIFIERS + UNMARKED * (not in_description)))
        parts.insert(at, rider)
        assert automatic("\n".join(parts), timing) == [], parts


def test_no_text_breaks_the_reader():
    chance = random.Random(24)
    pieces = [piece for _, text, _ in UNDERSTOOD for piece in re.findall(r".{1,4}", text)]
    for _ in range(1500):
        text = "".join(chance.choices(pieces, k=chance.randint(1, 12)))
        timing = chance.choice(["always", "major", "minor", "reaction", "other", "cleanup"])
        for clause in read(text, timing).clauses:
            assert clause.words in text
            assert clause.is_offer or not clause.is_blank
            assert clause_text(clause, 1, NAMES).render("en")
