import re
import unicodedata
from pathlib import Path
from random import Random

import pytest

from support.scenario_texts import copies, read_back, strings
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.base.kinds import conforms
from takumori.games.cthulhufica.io.listing import ASSETS
from takumori.games.howling.character import Hero
from takumori.games.howling.listing import SKILLS
from takumori.scenario_text.scenarios import from_text, to_text

LIST = (Path(__file__).parent / "texts" / "assets.txt").read_text("utf-8")


def numbers(record):
    """An offer's amount has a question mark."""
    return {each.stat: each.amount + "?" * each.is_offer for each in record.clauses}


def given(record):
    blank, worded = type(record)(), ("text", "covered", "clauses", "reviewed")
    return {k: v for k, v in vars(record).items() if v != getattr(blank, k) and k not in worded} | numbers(
        record
    )


def listed(text, reader=ASSETS):
    return [given(each) for each in reader.listed(text, ()).records]


@pytest.mark.rule("C31")
def test_a_list_gives_working_numbers_and_keeps_the_rest_as_text():
    claw, hone, arm, hide, shade, voice = ASSETS.listed(LIST, ()).records
    assert (claw.name, claw.level, claw.skills, claw.range) == ("軋む爪", 3, ("melee",), "至近")
    assert numbers(claw) == {"dice": "LV+1"}
    assert (hone.skills, numbers(hone), hone.clauses[0].floor) == (("body",), {"critical": "-LV"}, 7)
    assert (arm.timing, numbers(arm), arm.clauses[0].lasts) == ("minor", {"damage": "LV+5"}, "scene")
    assert (hide.timing, numbers(hide)) == ("always", {"max_hp": "LV*5"})
    assert (numbers(shade), shade.uses, shade.per) == ({"reduction": "(LV+1)D10"}, "1", "round")
    assert (voice.cost, voice.from_collapse, voice.clauses) == (1, 80, ())
    assert [each.left_to_table for each in (claw, hone, arm, hide, shade)] == [""] * 5


HABITS = {
    "windows": lambda t: "\ufeff" + t.replace("\n", "\r\n"),
    "decomposed": lambda t: unicodedata.normalize("NFD", t),
    "half-width": lambda t: unicodedata.normalize("NFKC", t),
    "full-width": lambda t: t.translate({c: c + 0xFEE0 for c in range(0x21, 0x7F)}),
    "no blank lines": lambda t: t.replace("\n\n", "\n"),
    "double-spaced": lambda t: t.replace("\n", "\n\n"),
    "a label a line": lambda t: t.replace("　", "\n"),
    "values under labels": lambda t: t.replace("　", "\n").replace("：", "：\n"),
    "one line each": lambda t: re.sub(r"\n(?=[タ効])", " ", t),
    "slashes": lambda t: t.replace("　", "／"),
    "boxed labels": lambda t: re.sub(r"(\w+)：", r"【\1】", t),
    "bare names": lambda t: re.sub("[《》]", "", t),
    "headings": lambda t: "◆アセット一覧\n" + t.replace("《", "■").replace("》", ""),
    "markdown": lambda t: re.sub(
        r"(?m)^(\w+)：", r"- **\1**: ", t.replace("　", "\n").replace("《", "## 《")
    ),
    "other marks": lambda t: t.replace("〈", "＜").replace("〉", "＞").replace("LV", "Lv").replace("×", "x"),
    "level label": lambda t: t.replace("》 LV", "》\nレベル："),
}


@pytest.mark.parametrize("habit", HABITS)
def test_a_list_reads_the_same_in_each_habit(habit):
    assert listed(HABITS[habit](LIST)) == listed(LIST)


@pytest.mark.parametrize(
    "text",
    [
        "名称\tLV\tタイミング\t崩壊値\t効果\n爪\t2\tメジャー\t3\tダイス+LV個\n皮\t1\t常時\t-\t最大HP+5",
        "| 名前 | LV | タイミング | 崩壊値 | 効果 |\n|-|-|-|-|-|\n|爪|2|メジャー|3|ダイス+LV個|\n|皮|1|常時||最大HP+5|",
        "・《爪》LV2／メジャー／崩壊値3／ダイス+LV個。\n・皮（常時）：最大HP+5",
    ],
)
def test_tables_and_short_lines(text):
    claw, hide = listed(text)
    assert claw == {"name": "爪", "level": 2, "cost": 3, "dice": "LV"}
    assert hide == {"name": "皮", "timing": "always", "max_hp": "5"}


HOKANJO = """■エフェクト■
《スキル名》　　 /SL /タイミング/判定/対象/射程/コスト/効果など
《鉄の肘》　　　 /3 /マイナー　/自動/自身/至近/2　　 /攻撃力+[Lv*2]
《見切り》　　　 /2 /メジャー/リア/白兵/射撃/-　/武器/1D10 /ダイス+[Lv/2+1]個。昼／夜は問わない。
《》　　　　　　 /1 /　　　　　/　　/　　/　　/　　　/
"""


@pytest.mark.parametrize(
    "text",
    [
        HOKANJO,
        re.sub(".*スキル名.*\n", "", HOKANJO),
        HOKANJO.replace("《鉄", "1. 《鉄").replace("《見", "[2]《見"),
        HOKANJO.replace("《スキル", "No./《スキル")
        .replace("《鉄", "1/《鉄")
        .replace("《見", "2/《見")
        .replace("《》", "3/《》"),
        HOKANJO.replace("コスト/", "コスト/制限/")
        .replace("/攻撃力", "/-/攻撃力")
        .replace("/ダイス", "/ /ダイス"),
    ],
)
def test_a_sheet_sites_slashed_rows(text):
    (elbow, sight), stray, _ = ASSETS.listed(text, ())
    assert given(elbow) == {
        "name": "鉄の肘", "level": 3, "timing": "minor", "has_check": False, "target": "自身", "range": "至近",
        "cost": 2, "damage": "LV*2",
    }  # fmt: skip
    assert (sight.level, sight.skills, sight.range, sight.cost) == (2, ("melee", "ranged"), "武器", 0)
    assert sight.text == "ダイス+[Lv/2+1]個。昼／夜は問わない。\nタイミング：メジャー/リア\nコスト：1D10"
    assert stray == ["エフェクト"]


def test_slashed_rows_with_a_difficulty_and_their_effect_below():
    row = "《爪》 / Lv3 / メジャー / 〈白兵〉 / 対決 / 単体 / 武器 / 2 / {}\nダイス+LV個。\n"
    first, second = listed(row.format("―") + row.format("80%"))
    fields = {
        "name": "爪",
        "level": 3,
        "skills": ("melee",),
        "target": "単体",
        "range": "武器",
        "cost": 2,
        "dice": "LV",
    }
    assert (first, second) == (fields, fields | {"from_collapse": 80})


@pytest.mark.parametrize("heading", ["", "《スキル名》/SL/タイミング/判定/対象/射程/コスト/効果など\n"])
@pytest.mark.parametrize("cells", ["/マイナー/自身/4/7/ダイス+2個", "/2/マイナー/自動/至近/4/7/ダイス+2個"])
def test_a_row_that_is_out_of_step_keeps_its_doubtful_cells_as_text(heading, cells):
    (asset,) = ASSETS.listed(f"{heading}《爪》{cells}", ()).records
    assert (asset.name, asset.cost) == ("爪", 0)
    assert "4/7/ダイス+2個" in asset.text
    assert all(each.is_offer for each in asset.clauses)


def test_a_weapons_data_stays_in_its_effect():
    data = "そのシーンの間、武器を作る。\n種別：白兵　技能：〈白兵〉\n命中：0　攻撃力：+5\nガード値：1　射程：20m"
    first, second = ASSETS.listed(
        f"《剣》\nタイミング：マイナー　射程：至近\n効果：{data}\n盾\nタイミング：常時", ()
    ).records
    assert (first.text, first.skills, first.range, second.name) == (data, (), "至近", "盾")


@pytest.mark.parametrize("reader", [ASSETS, SKILLS])
@pytest.mark.parametrize("timing", ["", "タイミング：効果参照\n", "タイミング：―\n"])
def test_with_no_timing_only_what_the_text_settles_applies_by_itself(reader, timing):
    text = f"《甲》\n{timing}効果：攻撃力+2。\n《乙》\n{timing}効果：シーン中、攻撃力+2。\n《丙》\nタイミング：常時\n効果：攻撃力+2。"
    records, _, doubts = reader.listed(text, ())
    assert [numbers(each) for each in records] == [
        {"damage": "2?"},
        {"damage": "2" + "?" * ("参照" in timing)},
        {"damage": "2"},
    ]
    assert [*doubts] == [0, 1]


def test_the_preview_and_a_scenarios_findings_say_that_a_timing_is_missing():
    app = (
        Tapper.sample("cthulhufica", "#/characters/pc1/edit", viewer="pc1").tap("アセット").tap("paste-list")
    )
    assert (
        "「爪」のタイミングが読めません"
        in app.fill("import-text", "爪：ダイス+2個。").tap("import-preview").text
    )
    findings = from_text(
        "題\n◆エネミー\n■鬼\n肉体5 HP30\nアセット：\n\n爪：ダイス+2個。", "cthulhufica"
    ).findings
    assert [each.line for each in findings if "タイミングが" in each.text.render("ja")] == [7]


def test_howling_skills():
    text = """《烈火》Lv2
        タイミング：メジャー 判定：魔術 対象：範囲 射程：至近 コスト：3
        効果：ダメージ+[LV]D。"""
    (blaze,) = listed(text, SKILLS)
    assert blaze == {
        "name": "烈火",
        "level": 2,
        "attack": "magic",
        "target": "all",
        "range": "near",
        "cost": 3,
        "damage": "(LV)D6",
    }


@pytest.mark.parametrize("reader", [ASSETS, SKILLS])
def test_any_text_gives_sound_records_or_a_reason(reader):
    random, words = Random(1), re.findall(r"\w{1,4}|\W", LIST + '\t,"/0 99999')
    for _ in range(150):
        at = random.randrange(len(words))
        text = "".join(
            random.choice(words) if random.random() < 0.1 else word for word in words[at - 150 : at]
        )
        try:
            records = reader.listed(text, ())[0]
        except Error:
            continue
        assert all(conforms(each, type(each)) for each in records), text


def test_a_player_pastes_a_list_in_three_taps_and_again_without_doubles():
    app = Tapper.sample("cthulhufica", "#/characters/pc1/edit", viewer="pc1").tap("アセット")
    before = app.state.get("pc1")
    assert "読める項目がありません" in app.tap("paste-list").tap("import-preview").text
    app.fill("import-text", LIST).tap("import-preview")
    assert "最大HP+15" in app.text
    assert app.state.get("pc1") == before
    once = app.tap("import-confirm").state.get("pc1")
    assert (len(once.assets), once.max_hp) == (len(before.assets) + 6, before.max_hp + 15)
    app.tap("paste-list").fill("import-text", LIST.replace("皮》 LV3", "皮》 LV4")).tap("import-preview")
    twice = app.tap("import-confirm").state.get("pc1")
    assert ([a.id for a in twice.assets], twice.max_hp) == ([a.id for a in once.assets], once.max_hp + 5)


def prize_of(effect):
    text = (
        f"サイクルリミット：2\n◆プライズ\n■古刀\n解説：古い。\n効果：{effect}\n秘密：実は妖刀で、ダイス+9個。"
    )
    file = copies(from_text(text, "cthulhufica").file)
    return file.mechanics.prizes[0], file


@pytest.mark.rule("C33")
@pytest.mark.parametrize(
    ("effect", "expected"),
    [
        ("〈白兵〉判定のダイス+1個。攻撃力+3。", {"dice": "1", "damage": "3?"}),
        ("行動値+1。暗い場所ではダイス+2個。", {"initiative": "1", "dice": "2?"}),
    ],
)
def test_a_prizes_effect_is_read_and_exported_in_its_words(effect, expected):
    prize, file = prize_of(effect)
    assert numbers(prize) == expected
    assert f"効果：{effect}\n" in to_text(file, "cthulhufica", "ja")
    assert read_back(file, "cthulhufica") == file


@pytest.mark.parametrize(
    "more",
    ["\nただし鸚鵡の夜だけ。", " ※鸚鵡の夜だけ。", "（KP：鸚鵡の夜だけ）", "実は鸚鵡の夜にはダイス-2個。"],
)
def test_what_stands_with_a_prizes_effect_may_qualify_it_and_is_for_the_gm(more):
    prize, _ = prize_of(f"ダイス+1個。{more}")
    assert prize.clauses
    assert all(each.is_offer for each in prize.clauses)
    assert {place for place, text in strings(prize) if "鸚鵡" in text} == {"Prize.notes"}


def test_an_items_text_gives_its_clauses():
    text = "題\n◆エネミー\n■鬼\n肉体5 HP30\nアイテム：\n・数珠：行動値+2。\n・面 購入P3 効果：暗い場所ではダイス+1個。"
    file = copies(from_text(text, "cthulhufica").file)
    assert [numbers(each) for each in file.sheets[0].items] == [{"initiative": "2"}, {"dice": "1?"}]
    assert read_back(file, "cthulhufica") == file


def test_an_always_on_skill_raises_maximum_hp_and_initiative():
    skills = SKILLS.listed("《頑健》LV2\nタイミング：常時\n効果：最大HP+[LV×5]、行動値+1。", ())[0]
    hero = Hero(max_hp=20, wounds=25, skills=tuple(skills))
    assert (hero.hp, hero.full_hp, hero.standing, hero.initiative) == (5, 30, True, 6)


def test_a_level_that_cannot_be_read_makes_offers_of_what_follows_it():
    (claw,) = listed("《爪》\nレベル：2+1\nタイミング：メジャー\n効果：ダイス+LV個。攻撃力+2。")
    assert claw["dice"] == "LV?"
