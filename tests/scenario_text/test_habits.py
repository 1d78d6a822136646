"""The ways that GMs write a scenario, and what the reader makes of them."""

import re
import subprocess
import sys

import pytest

from support.scenario_texts import copies, read_back, sample_text
from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.cli import main
from takumori.exchange.documents import CHARACTER_LIMIT
from takumori.saves.scenario import read_scenario
from takumori.scenario_text.scenarios import from_text, looks_like_scenario
from takumori.systems.investigation.scenario import Boost, Gain, Harm, Note, Reveal

WIDE = {code: code + 0xFEE0 for code in range(0x21, 0x7F)}
LABEL = r"(?m)^(指定技能|情報内容|情報ランク|トラップ|トリガー|ボーナス|ペナルティ)："
HABITS = {
    "crlf and a bom": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "blank lines": lambda text: text.replace("\n", "\n\n"),
    "indentation": lambda text: re.sub(r"(?m)^", "　 \t", text),
    "rules": lambda text: re.sub(r"(?m)^(?=[◆■])", "-----\n", text),
    "other marks": lambda text: text.replace("◆", "▼").replace("■", "●"),
    "emoji": lambda text: text.replace("■", "▪️").replace("◆", "⬛︎"),
    "markdown": lambda text: (
        "# " + re.sub(LABEL, r"- **\1**: ", text).replace("◆", "## ").replace("■", "### ")
    ),
    "boxed headings": lambda text: re.sub(r"(?m)^■(.*)", r"【\1】", text),
    "boxed labels": lambda text: re.sub(LABEL, r"【\1】", text),
    "values underneath": lambda text: re.sub(LABEL, r"【\1】\n", text),
    "labels as headings": lambda text: re.sub(LABEL, r"▼\1\n", text),
    "bullets": lambda text: re.sub(LABEL, r"・\1:", text),
    "leaders": lambda text: re.sub(LABEL, r"\1……", text),
    "dots": lambda text: re.sub(LABEL, r"・\1・・・", text),
    "arrows": lambda text: re.sub(LABEL, r"\1 → ", text),
    "equals signs": lambda text: re.sub(LABEL, r"\1＝", text),
    "full-width stats": lambda text: re.sub(r"(?m)^深きもの.*", lambda line: line[0].translate(WIDE), text),
    "lower case": lambda text: re.sub(r"STR|CON|HP|(?<=\d)D", lambda word: word[0].lower(), text),
    "stats with colons": lambda text: re.sub(r"(STR|CON|SIZ|HP)(?=\d)", r"\1:", text),
    "stats on many lines": lambda text: re.sub(r" (?=STR|HP|かぎ爪|装甲)", "\n", text),
    "half-width kana": lambda text: text.replace("トラップ", "ﾄﾗｯﾌﾟ"),
}


def items(text, present=None):
    return from_text(text, "coc6", present).file.mechanics.phases[0].items


def item(body):
    return items(f"◆調査フェイズ\n■書斎\n指定技能：目星\n{body}")[0]


def skills(text):
    return items(f"◆調査フェイズ\n■書斎\n指定技能：{text}")[0].skills


@pytest.mark.parametrize("habit", HABITS)
def test_a_habit_changes_nothing(habit):
    text = sample_text("coc6")
    assert HABITS[habit](text) != text
    assert copies(from_text(HABITS[habit](text), "coc6").file) == copies(from_text(text, "coc6").file)


@pytest.mark.parametrize(
    "text",
    [
        "〈目星〉〈聞き耳〉",
        "＜目星＞／＜聞き耳＞",
        "<目星> or <聞き耳>",
        "《目星》または《聞き耳》",
        "目星、聞き耳",
        "目星 聞き耳",
        "目星or聞き耳",
    ],
)
def test_skills_in_any_brackets(text):
    assert skills(text) == ("目星", "聞き耳")


def test_skills_with_modifiers_and_in_english():
    found = skills("目星/2、〈聞き耳〉－２０％、Library Use, 芸術（絵画）+10、〈隠れる〉（-10）")
    assert found == ("目星/2", "聞き耳-20", "図書館", "芸術（絵画）+10", "隠れる-10")


def test_words_beside_a_skill_are_no_skill():
    assert skills("〈図書館〉（夜は不可）、〈製作・料理〉、話を聞く") == ("図書館", "製作・料理")


@pytest.mark.parametrize(
    "text", ["正気度ロール 1/1D6", "SANチェック（1/1d6）", "SANc 1/1d6", "正気度喪失：１ ／ １Ｄ６"]
)
def test_a_loss_of_sanity(text):
    assert [effect.loss for effect in item(f"トラップ：{text}").trap] == ["1/1D6"]


def test_a_value_runs_over_paragraphs_and_speech_up_to_a_remark():
    found = item("情報内容：\n一行目。\n\nトメ：「怖いねえ」\n黒幕：トメ\n続き。")
    assert (found.content, found.notes) == ("一行目。\n\nトメ：「怖いねえ」", "黒幕：トメ\n続き。")


def test_a_sign_for_a_colon_leaves_prose_alone():
    (found,) = items("◆調査フェイズ\n①書斎\n指定技能…目星\n内容…鍵だ。\nそして…扉が開く。\n黒幕…トメ")
    assert (found.content, found.notes) == ("鍵だ。\nそして…扉が開く。", "黒幕…トメ")


@pytest.mark.parametrize(
    ("text", "effect"),
    [
        ("②が調査可能になる", Reveal(item="item2")),
        ("「図書館」を調べられるようになる", Reveal(item="item2")),
        ("②の判定に＋２０％", Boost(amount=20, lasts="phase", item="item2")),
        ("図書館の調査に+20%", Boost(amount=20, lasts="phase", item="item2")),
        ("図書館の判定に+20%", Boost(amount=20, lasts="phase", skill="図書館", rolls="any")),
        ("次の調査に-10%", Boost(amount=-10, lasts="next")),
        ("さらに1d3のダメージ", Harm(formula="1D3")),
        ("銀の鍵を入手する", Gain(name="銀の鍵", switch="off", words="銀の鍵を入手する")),
        ("さらに夜が更ける", Note(text="さらに夜が更ける")),
        ("うまくいけば鍵を入手する", Gain(name="鍵", switch="off", words="うまくいけば鍵を入手する")),
    ],
)
def test_effects_in_everyday_words(text, effect):
    first, _ = items(f"◆調査フェイズ\n■①書斎\n指定技能：目星\nボーナス：{text}\n■②図書館\n指定技能：目星")
    assert first.bonus == (effect,)


def test_a_title_under_the_games_name_and_a_rounds_length_in_brackets():
    text = (
        "クトゥルフ神話TRPG シナリオ\n『灯台』\n◆調査フェイズ\n制限ラウンド：５ラウンド（1ラウンド＝3時間）"
    )
    scenario = from_text(text, "coc6").file.mechanics
    assert scenario.name == "灯台"
    assert (scenario.phases[0].rounds, scenario.phases[0].time) == (5, "3時間")


def test_prose_after_an_effect_is_no_effect():
    found = item("トラップ：1D3ダメージ\n実は女将の仕業だ。")
    assert (len(found.trap), found.notes) == (1, "実は女将の仕業だ。")


def test_a_link_that_names_nothing_is_a_warning_at_its_line():
    findings = from_text("◆調査フェイズ\n■書斎\n指定技能：目星\nトリガー：『手帳』を公開", "coc6").findings
    assert [
        each.line for each in findings if each.kind == "warning" and "手帳" in each.text.render("en")
    ] == [4]


def test_brackets_after_a_name_are_for_the_gm_unless_they_tell_two_apart():
    found = items(
        "◆調査フェイズ\n■女将（実は巫女）\n指定技能：目星\n■塔（1階）\n指定技能：目星\n■塔（2階）\n指定技能：目星"
    )
    assert [(each.name, each.notes) for each in found] == [
        ("女将", "（実は巫女）"),
        ("塔（1階）", ""),
        ("塔（2階）", ""),
    ]


def test_the_games_own_labels_make_an_item_under_any_heading():
    text = "題\n◆概要\n制限ラウンド：5\n◆犯人の一日目\n■書斎\n指定技能：目星\n情報内容：鍵。\n■庭\n技能：目星\n成功：花。"
    (phase,) = from_text(text, "coc6").file.mechanics.phases
    assert (phase.name, phase.rounds, [each.name for each in phase.items]) == ("調査フェイズ", 5, ["書斎"])


def test_one_mark_for_a_group_and_its_members():
    file = from_text(
        "題\n【ハンドアウト】\n【猟師】\n公開：山に住む。\n【学生】\n秘密：狼だ。\n【結末】\n朝が来る。",
        "howling",
    ).file
    assert [each.name for each in file.book.handouts] == ["猟師", "学生"]


def test_a_handout_mentioned_in_a_chapter_is_no_second_handout():
    book = from_text(
        "題\n◆導入\nHO1：電話が鳴る。\n◆ハンドアウト\nHO1 旧友：同期だ。（秘密：借金）", "howling"
    ).file.book
    assert [(each.name, each.text, each.secret) for each in book.handouts] == [
        ("HO1 旧友", "同期だ。", "借金")
    ]


def test_howling_stat_blocks():
    wolf, king = from_text(
        "影の狼×3　HP15　行動値7　ダイス4　攻撃力3　防御1\n\n狼王\n肉体：6／感覚：4\nＨＰ：４０\n"
        "スキル：\n・《咆哮》タイミング：セットアップ　コスト：2　効果：怯ませる。1回まで。",
        "howling",
    ).file.sheets
    assert (wolf.name, wolf.copies, wolf.hp, wolf.initiative, wolf.charm, wolf.defence) == (
        "影の狼",
        3,
        15,
        7,
        4,
        1,
    )
    assert [each.power for each in wolf.weapons] == [3]
    assert (king.name, king.side, king.body, king.hp) == ("狼王", "enemy", 6, 40)
    assert [(s.name, s.timing, s.cost, s.text) for s in king.skills] == [
        ("咆哮", "setup", 2, "怯ませる。1回まで。")
    ]


def test_sengensho_stat_blocks():
    (ghost,) = from_text(sample_text("sengensho"), "sengensho").file.sheets
    assert (ghost.copies, ghost.body, ghost.max_hp, ghost.max_dp, ghost.level("感知/視覚")) == (
        2,
        3,
        18,
        10,
        2,
    )
    assert [(m.kind, ghost.body + m.modifier, m.damage) for m in ghost.moves] == [
        ("shot", 6, "2D6+1"),
        ("dodge", 4, ""),
    ]
    assert [(p.name, p.kind, p.level, p.cost, p.damage) for p in ghost.powers] == [
        ("鬼火", "spell", 2, 3, "3D6")
    ]


@pytest.mark.parametrize("name", ["||｜字《じ》", "a| ｜字《じ》", "Initiative12:30", "行動値12：30"])
@pytest.mark.parametrize("language", ["ja", "en"])
def test_a_name_that_looks_like_ruby_or_a_stat_reads_back(name, language):
    file = from_text("森\n◆エネミー\n■狼\n肉体3 HP10\nスキル：牙、爪", "howling").file
    (wolf,) = file.sheets
    wolf = replace(wolf, skills=tuple(replace(each, name=name, cost=1) for each in wolf.skills))
    file = replace(file, book=replace(file.book, name=name), sheets=(wolf,))
    assert read_back(file, "howling", language) == copies(file)


def test_a_sengensho_enemy_rolls_with_the_trait_written_or_the_games_and_is_told_of_a_guess():
    text = "◆エネミー\n■妖精\n身体2 感覚3 HP12\nスキル：感知／視覚2、知性＋〈歴史〉3、身体＋探索1、弾幕3\nスペル：氷柱 消費3、吹雪（意志）"
    file, findings = from_text(text, "sengensho")
    (fairy,) = file.sheets
    assert [each.trait for each in fairy.skills] == ["sense", "intellect", "body", "body"]
    assert [each.trait for each in fairy.powers] == ["body", "will"]
    (guess,) = (each.text.render("ja") for each in findings if each.kind == "guessed")
    assert guess.startswith("弾幕、氷柱は身体で振ります")


@pytest.mark.parametrize(
    ("text", "cause"),
    [(" \n", "空"), ("あ" * (CHARACTER_LIMIT + 1), "300000")],
    ids=range(2),
)
def test_refusals(text, cause):
    with pytest.raises(Error, match=cause):
        from_text(text, "howling")


def test_a_palette_is_no_scenario():
    assert not looks_like_scenario("■技能\nCCB<=60 【目星】\nCCB<=50 【聞き耳】", "coc6")


def test_the_command_line_converts_both_ways(tmp_path, capsysbinary, monkeypatch):
    monkeypatch.setenv("LC_ALL", "ja_JP.UTF-8")
    path = tmp_path / "scenario"
    path.write_text(sample_text("coc6") + "■調査項目：井戸\n情報ランク：高い\n", "utf-8")
    outputs = []
    for form in ("json", "text", "json"):
        assert main(["scenario", str(path), "--game", "coc6", "--to", form]) == 0
        outputs.append(capsysbinary.readouterr())
        path.write_bytes(outputs[-1].out)
    assert "66行目：警告：" in outputs[0].err.decode()
    assert read_scenario(outputs[0].out, "coc6") == read_scenario(outputs[2].out, "coc6")
    assert main(["scenario", str(path), "--game", "howling", "--to", "text"]) == 2


def test_the_reader_loads_only_when_used():
    code = "import sys, takumori.cli.scenario, takumori_ui.app; sys.exit('takumori.scenario_text' in sys.modules)"
    assert (
        subprocess.run(
            [sys.executable, "-c", f"import sys; sys.path[:0] = {sys.path!r}; {code}"], check=False
        ).returncode
        == 0
    )
