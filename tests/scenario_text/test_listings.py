import re
import unicodedata
from pathlib import Path
from random import Random

import pytest

from support.scenario_texts import copies
from support.tapper import Tapper
from takumori.base.errors import Error
from takumori.base.kinds import conforms
from takumori.base.records import replace
from takumori.games.cthulhufica.io.listing import ASSETS
from takumori.games.cthulhufica.sheet.assets import Asset, Numbers
from takumori.games.howling.character import Hero
from takumori.games.howling.listing import SKILLS
from takumori.scenario_text.scenarios import from_text, to_text

LIST = (Path(__file__).parent / "texts" / "assets.txt").read_text("utf-8")


def given(record):
    blank = type(record)()
    return {k: v for k, v in vars(record).items() if v != getattr(blank, k) and k not in ("text", "covered")}


def listed(text, reader=ASSETS):
    return [given(each) for each in reader.listed(text, ())[0]]


@pytest.mark.rule("C31")
def test_a_list_gives_working_numbers_and_keeps_the_rest_as_text():
    claw, hone, arm, hide, shade, voice = assets = ASSETS.listed(LIST, ())[0]
    assert (claw.name, claw.level, claw.skills, claw.dice, claw.range) == (
        "軋む爪",
        3,
        ("melee",),
        "LV+1",
        "至近",
    )
    assert (hone.skills, hone.critical, hone.floor) == (("body",), "-LV", 7)
    assert (arm.timing, arm.damage, arm.lasts, arm.on_user) == ("minor", "LV+5", "scene", True)
    assert (hide.timing, hide.max_hp) == ("always", "LV*5")
    assert (shade.timing, shade.reduction, shade.uses, shade.per) == ("other", "(LV+1)D10", 1, "round")
    assert (voice.cost, voice.from_collapse, voice.has_numbers) == (1, 80, False)
    assert [each.unapplied for each in assets] == [""] * 5 + [voice.text]


HABITS = {
    "windows": lambda t: "\ufeff" + t.replace("\n", "\r\n"),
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


@pytest.mark.parametrize(
    ("timing", "text", "fields"),
    [
        ("major", "攻撃力8の射撃攻撃を行う。", {"skills": ("ranged",), "damage": "8", "attack": True}),
        ("major", "対象が次に行う判定のC値-1。", {"critical": "-1", "lasts": "roll"}),
        ("major", "ラウンド中、対象の回避判定に-2D。", {"dice": "-2", "lasts": "round", "scope": ("dodge",)}),
        ("minor", "攻撃力と行動値を+2する。この効果はシーン中持続する。", {"damage": "2", "initiative": "2", "lasts": "scene"}),
        ("always", "ＨＰの最大値を１０点増加する", {"max_hp": "10"}),
        ("other", "受けるダメージを1D10+3点減らす。1シナリオにLV回まで。", {"reduction": "1D10+3", "uses": 1, "per": "session"}),
        ("minor", "For this scene, +2 dice to Melee checks. Once per scene.", {"skills": ("melee",), "dice": "2", "lasts": "scene", "uses": 1}),
    ],
)  # fmt: skip
def test_wordings(timing, text, fields):
    read = ASSETS.proposed(Asset(timing=timing, text=text))
    assert (given(replace(read, timing="major")), read.unapplied) == (fields, "")


@pytest.mark.parametrize(
    ("timing", "text"),
    [
        ("always", "HPが10以下の間、攻撃力+5。"),
        ("major", "クリティカル値を8にする。"),
        ("major", "攻撃力を2倍にする。"),
        ("major", "対象に10点のダメージを与える。"),
        ("major", "行動値+3。"),
        ("minor", "HPを[LV]D点回復する。"),
    ],
)
def test_what_no_number_can_say_stays_text(timing, text):
    read = ASSETS.proposed(Asset(timing=timing, text=text))
    assert (read.has_numbers, read.unapplied) == (False, text)


def test_rewriting_a_text_replaces_its_numbers_and_keeps_those_typed_by_hand():
    edited = replace(ASSETS.proposed(Asset(text="ダイス+2個。", damage="3")), text="達成値+1。")
    assert edited.unapplied == "達成値+1。"
    assert given(ASSETS.proposed(edited)) == {"modifier": "1", "damage": "3"}


def test_howling_skills():
    text = """《烈火》Lv2
        タイミング：メジャー 判定：魔術 対象：範囲 射程：至近 コスト：3
        効果：ダメージ+[LV]D。
        《鼓舞》
        タイミング：セットアップ
        効果：シーン中、命中判定のダイス+1個、回避-1。"""
    blaze, cheer = listed(text, SKILLS)
    assert [blaze[name] for name in ("attack", "target", "range", "cost", "damage")] == [
        "magic",
        "all",
        "near",
        3,
        "2D6",
    ]
    assert cheer == {"name": "鼓舞", "timing": "setup", "dice": 1, "dodge": -1, "lasts": "scene"}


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
    assert "読み取れる項目がありません" in app.tap("paste-list").tap("import-preview").text
    app.fill("import-text", LIST).tap("import-preview")
    assert "最大HP+15" in app.text
    assert app.state.get("pc1") == before
    once = app.tap("import-confirm").state.get("pc1")
    assert (len(once.assets), once.max_hp) == (len(before.assets) + 6, before.max_hp + 15)
    app.tap("paste-list").fill("import-text", LIST.replace("皮》 LV3", "皮》 LV4")).tap("import-preview")
    twice = app.tap("import-confirm").state.get("pc1")
    assert ([a.id for a in twice.assets], twice.max_hp) == ([a.id for a in once.assets], once.max_hp + 5)


def test_a_skill_typed_once_gets_its_numbers_and_tells_the_rest_when_used():
    app = Tapper.sample("howling", "#/characters/pc1/edit", viewer="pc1").tap("気合")
    app.fill("効果", "シーン中、攻撃力+3。声が枯れる。").tap("read-effect").tap("import-confirm")
    cry = app.state.get("pc1").usable("cry")
    assert (cry.damage, cry.lasts) == ("3", "scene")
    app.tap("完了").go("#/characters/pc1").tap("気合")
    assert "自動では適用されません：声が枯れる。" in app.go("#/log").text


@pytest.mark.rule("C33")
def test_a_scenarios_text_gives_numbers_to_a_prize_and_to_an_enemys_asset():
    text = "サイクルリミット：2\n◆プライズ\n■古刀\n効果：〈白兵〉判定のダイス+1個、攻撃力+3。\n"
    text += "◆エネミー\n■鬼\n肉体5 感覚2 HP30\nアセット：剛腕 LV2 効果：攻撃力+[LV×2]。"
    file = from_text(text, "cthulhufica").file
    assert file.mechanics.prizes[0].numbers == Numbers(("melee",), "1", damage="3")
    assert file.sheets[0].assets[0].damage == "LV*2"
    written = to_text(copies(file), "cthulhufica", "ja")
    assert "効果：〈白兵〉ダイス+1、攻撃力+3" in written
    assert copies(from_text(written, "cthulhufica").file) == copies(file)


def test_an_always_on_skill_raises_maximum_hp_and_initiative():
    skills = SKILLS.listed("《頑健》LV2\nタイミング：常時\n効果：最大HP+[LV×5]、行動値+1。", ())[0]
    hero = Hero(max_hp=20, wounds=25, skills=tuple(skills))
    assert (hero.hp, hero.full_hp, hero.standing, hero.initiative) == (5, 30, True, 6)
