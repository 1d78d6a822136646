"""Palettes and random tables."""

import pytest

import takumori
from takumori.dice.palette import PaletteSection, Unfinished, Variables, read_palette, resolve
from takumori.dice.sources import TypedDice
from takumori.dice.tables import RandomTable
from takumori.engine.registry import notation_of

COC = notation_of("coc6")


def text_of(line, palette="", **sheet):
    return resolve(line, Variables(palette, sheet), COC).parsed.roll(TypedDice([1] * 9)).text.split(" ＞")[0]


def test_headings_definitions_and_comments():
    palette = read_palette(
        "\ufeff1d6\r\n### ■判定\r\n2d6 a\n\n◆探索\n//x=1\n//ｘ＝2\n// memo\n3d6\n//---戦闘---\n:HP-\n◆空"
    )
    assert palette.sections == (
        PaletteSection("", ("1d6",)),
        PaletteSection("判定", ("2d6 a",)),
        PaletteSection("探索", ("3d6",)),
        PaletteSection("戦闘", (":HP-",)),
    )
    assert palette.variables == {"x": "1"}


@pytest.mark.parametrize("line", ["1D3{DB}", "1D3+{DB}", "1D3＋｛ｄｂ｝ こぶし"])
@pytest.mark.parametrize(
    ("bonus", "rolled"),
    [("+1D4", ["(1D3+1D4)"]), ("1D4", ["(1D3+1D4)"]), ("-1D4", ["(1D3-1D4)"])]
    + [(none, ["(1D3)", "(1D3+0)"]) for none in ("", "0", "+0", "なし")],
)
def test_any_damage_bonus_fits_either_spelling(line, bonus, rolled):
    assert text_of(line, DB=bonus) in rolled


def test_variables_nest_and_the_palette_comes_first():
    assert text_of("CCB<={技能}", "//技能={STR}*{倍率}\n//倍率=5", STR="11", 倍率="1") == "(1D100<=55)"
    assert resolve("1d6 その1{n}", Variables("//n=2")).label == "その12"


@pytest.mark.parametrize(
    ("palette", "named"),
    [
        ("//a={b}", "b"),
        ("//a={b}\n//b={a}", "a"),
        ("//a={b}{b}{b}{b}\n//b=" + "1" * 400, "b"),
        ("//a={0}\n" + "\n".join(f"//{n}={{{n + 1}}}" for n in range(999)), "49"),
    ],
)
def test_a_bad_variable_is_named(palette, named):
    with pytest.raises(takumori.Error, match=f"「{named}」"):
        text_of("1d6+{a}", palette)


@pytest.mark.parametrize(
    ("line", "changes"),
    [
        (":HP-3", [("HP", -3, False)]),
        ("：ＨＰー３　かすり傷", [("ＨＰ", -3, False)]),
        (":パワー+1d3", [("パワー", 2, False)]),
        (":HP=10", [("HP", 10, True)]),
        (":HP - 1d3 :MP+{n}", [("HP", -2, False), ("MP", 4, False)]),
        ("2d6 魔法 :MP-1", [("MP", -1, False)]),
        (":HP-1:MP+(2):SAN=3", [("HP", -1, False), ("MP", 2, False), ("SAN", 3, True)]),
        ("2d6 コンボ1:攻撃力+5", []),
        ("2d6 時刻 12:00-13:00", []),
    ],
)
def test_resource_changes(line, changes):
    action = resolve(line, Variables("//n=4"))
    assert [(c.resource, c.amount.roll(TypedDice([2])).total, c.sets) for c in action.changes] == changes


@pytest.mark.parametrize(
    ("line", "answer", "completed"),
    [
        ("CCB<=", "５０", "CCB<=50"),
        ("CCB<= 【目星】", "60", "CCB<=60 【目星】"),
        (":HP-", "1d3", ":HP-1d3"),
        (":HP-", "1d6+2", ":HP-(1d6+2)"),
        ("2d6*", "１＋２", "2d6*(１＋２)"),
        ("CCB<=", "50+10", "CCB<=50+10"),
        ("RES(-10)+", "", None),
    ],
)
def test_an_unfinished_line_asks_for_its_number(line, answer, completed):
    if completed is None:
        with pytest.raises(takumori.Error):
            resolve(line, Variables(), COC)
        return
    unfinished = resolve(line, Variables(), COC)
    assert isinstance(unfinished, Unfinished)
    assert unfinished.completed(answer) == completed


@pytest.mark.parametrize("line", [":HP", ":HP 3", "：ＨＰ３"])
def test_a_change_without_a_sign_is_shown_how(line):
    with pytest.raises(takumori.Error, match=":HP-3"):
        resolve(line, Variables())


def test_talk_is_no_command():
    with pytest.raises(takumori.Error):
        resolve("「行くぞ！」", Variables())


@pytest.mark.parametrize(
    ("die", "rows", "faces", "text"),
    [
        ("", "晴れ\n\n曇り\n雨", [3], "天気(3) ＞ 雨"),
        ("2d2", "a\nb\nc", [1, 2], "天気(3) ＞ b"),
        ("", "１〜４：晴れ\n5: 曇り\n6.雨", [4], "天気(4) ＞ 晴れ"),
        ("", "1-2 晴れ\n3-6 雨", [5], "天気(5) ＞ 雨"),
        ("", "１　晴れ\n２、曇り\n（３）雨", [3], "天気(3) ＞ 雨"),
        ("", "3 ゴブリン\n8 オーク", [2], "天気(2) ＞ 8 オーク"),
        ("", "2-6: 晴れ\n7: 曇り\n8-12: 雨", [3, 4], "天気(7) ＞ 曇り"),
        ("", "01-95 晴れ\n96-00 嵐", [100], "天気(100) ＞ 嵐"),
        ("1d100-1", "00-49: 晴れ\n50-99: 嵐", [1], "天気(0) ＞ 晴れ"),
        ("", "11-36 昼\n41-66 夜", [4, 1], "天気(41) ＞ 夜"),
        ("", "1-6: 昼\n7-66: 夜", [1, 1], "天気(1) ＞ 昼"),
        ("D66", "11-36: 昼\n41-66: 夜", [4, 1], "天気(41) ＞ 夜"),
        ("", "\n".join(f"r{n}" for n in range(1, 67)), [6, 11], "天気(66) ＞ r66"),
    ],
)
def test_a_table_answers_with_its_row(die, rows, faces, text):
    assert RandomTable("天気", die, rows).roll(TypedDice(faces)).text == text


@pytest.mark.parametrize(
    ("die", "rows", "reason"),
    [
        ("", "", "行がありません"),
        ("1d6", "a\nb", "6通り"),
        ("1d3", "1: a\n3: b", "出目2"),
        ("", "1-2: a\n2: b", "複数"),
        ("", "1-2 a\n4-6 b", "出目3"),
        ("", "1: a\nb", "番号"),
        ("2u6[6]", "a", "1D6"),
    ],
)
def test_a_table_that_cannot_answer_every_roll_says_why(die, rows, reason):
    with pytest.raises(takumori.Error, match=reason):
        RandomTable("", die, rows).layout()
