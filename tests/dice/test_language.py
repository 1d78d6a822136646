"""Commands as people type them, and refusals."""

import doctest
from contextlib import suppress
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import takumori
from takumori.base.errors import Error
from takumori.base.text import LANGUAGES
from takumori.dice.chart import chart_of
from takumori.dice.formula import check_formula, formula_odds, roll_formula
from takumori.dice.language import parse
from takumori.dice.palette import Variables, resolve
from takumori.dice.sources import RandomDice, TypedDice
from takumori.engine.registry import NAMES, notation_of


def test_the_public_interface():
    assert sorted(takumori.__all__) == ["Error", "odds", "roll"]
    assert doctest.testmod(takumori) == (0, 2)
    with pytest.raises(ValueError, match="howling"):
        takumori.roll("2d6", "dnd")


@pytest.mark.parametrize(
    ("game", "typed", "clean", "label"),
    [
        (None, "　２ｄ６　＋　３　≧　７　ダメージー１", "2d6+3>=7", "ダメージー１"),
        (None, "( 1d6 + 2 ) ÷ 2u", "(1d6+2)/2u", ""),
        (None, "３ｄ６・２", "3d6/2", ""),
        (None, "2d6・攻撃", "2d6", "・攻撃"),
        (None, "2d6 第1・2章", "2d6", "第1・2章"),
        (None, "３ｕ６「５」＋１", "3u6[5]+1", ""),
        (None, "３ｒ６「６」＞＝４", "3r6[6]>=4", ""),
        (None, "2d6「1」", "2d6", "「1」"),
        (None, "4d6 kh3 + 1", "4d6kh3+1", ""),
        (None, "2d6 max damage", "2d6", "max damage"),
        (None, "s choice[a,b]", "schoice[a,b]", ""),
        (None, "S x2 2b6", "sx2 2b6", ""),
        ("coc6", "S CCB<=50", "SCCB<=50", ""),
        (None, "2d6 => 7", "2d6>=7", ""),
        (None, "2d6 -攻撃-", "2d6", "-攻撃-"),
        (None, "1d100 <目星>", "1d100", "<目星>"),
        (None, "2d6 3回目", "2d6", "3回目"),
        (None, "2d（攻撃）", "2d6", "（攻撃）"),
        (None, "Ｄ６６遭遇", "D66", "遭遇"),
        (None, "×3 2d6 能力値", "x3 2d6", "能力値"),
        (None, "2b6 + 1b4 >= 3", "2b6+1b4>=3", ""),
        (None, "2u6 [6] + 1", "2u6[6]+1", ""),
        (None, "C (1 + 2)", "c(1+2)", ""),
        (None, "ｃｈｏｉｃｅ［ラーメン，カレー］昼食", "choice[ラーメン,カレー]", "昼食"),
        (None, "choice「はい、いいえ」", "choice[はい,いいえ]", ""),
        (None, "choice[a,b] x, y", "choice[a,b]", "x, y"),
        (None, "choice[１ー３]", "choice[1-3]", ""),
        ("coc6", "CCB (98) <= 50（拳銃）", "CCB(98)<=50", "（拳銃）"),
        ("coc6", "CCB≦50ＳＡＮチェック", "CCB<=50", "ＳＡＮチェック"),
        ("coc6", "CBRB (70, 30)", "CBRB(70,30)", ""),
        ("cthulhufica", "5dx + 2 @ 7 >= 9 @太郎", "5dx7+2>=9", "@太郎"),
        ("sengensho", "ｓｇｓ ＋ ７ ≧ １８", "SGS+7>=18", ""),
        ("howling", "（２＋３）ｈｗ　＞　２", "5HW>2", ""),
        (None, "2d6 +3", "2d6+3", ""),
        ("coc6", "CCB<=72(目星)", "CCB<=72", "(目星)"),
        (None, "choice[A,B] どっち, かな[?]", "choice[A,B]", "どっち, かな[?]"),
        (None, "choice(A,B)どっち,かな(?)", "choice(A,B)", "どっち,かな(?)"),
        (None, "ｃｈｏｉｃｅ［Ａ，Ｂ］ どっち[?]", "choice[Ａ,Ｂ]", "どっち[?]"),
        (None, "choice「A、B」 どっち,「かな」", "choice[A,B]", "どっち,「かな」"),
        (None, "choice[A[1],B] C,D[2]", "choice[A[1],B]", "C,D[2]"),
        (None, "choice [A, B] 2", "choice[A,B]", "2"),
    ],
)
def test_typed_input_rolls_like_clean_input(game, typed, clean, label):
    def rolled(command):
        return parse(command, notation_of(game)).roll(RandomDice(Random(1)))

    assert (rolled(typed).text, rolled(typed).label) == (rolled(clean).text, label)
    assert rolled(rolled(typed).command).text == rolled(clean).text


@pytest.mark.parametrize(
    ("game", "command", "labels"),
    [
        ("coc6", "CCB<=50", "1回目|2nd try|(5%)|50%|1D6+DB|1d6|【50】|- 目星|-> 目星|// memo|@KP|<1>|B"),
        ("coc6", "1d100<=60", "0/1|1/1d6|1d3/1d10 SANチェック"),
        ("coc6", "1d100", "SAN|1-50 右 51-100 左|<a href=x>|0/1|DEX*5|12:00|*重要*"),
        ("coc6", "CCB", "1回目|目星"),
        ("coc6", "1d10+2", ".45オートマチック|.32 Revolver|.30-06ライフル"),
        (None, "2d", "2回目|3ターン目|damage"),
        ("cthulhufica", "8DX7+4", "100%以上|100以上|コンボ 160以上|100↑|Dロイス|(2)"),
        ("sengensho", "SGS", "2人目|Check"),
        ("howling", "5HW", "2体目"),
    ],
)
def test_a_real_label_changes_nothing(game, command, labels):
    for label in labels.split("|"):
        parsed = parse(f"{command} {label}", notation_of(game))
        assert (parsed.command, parsed.label) == (command, label)


@pytest.mark.parametrize(
    ("game", "typed", "advice"),
    [
        (None, "1d 100", "1D100"),
        (None, "１ｄ　１００　ＳＡＮ", "1D100"),
        (None, "1d 100<=50", "1D100<=50"),
        (None, "1d 100目星", "1D100"),
        (None, "x3 1d (5*2)", "1D(5*2)"),
        (None, "1d6+1 d4", "1D6+1D4"),
        (None, "2d6 1d4", "2D6+1D4"),
        (None, "2d6 7", "2D6>=7"),
        (None, "4d6 kh 3", "4D6KH3"),
        (None, "3d6/2 u", "3D6/2U"),
        (None, "D66 S", "D66S"),
        (None, "5b6 4", "5B6>=4"),
        (None, ":HP-1d 6", "-1D6"),
        (None, ":HP-1 d6", "-1D6"),
        (None, "2d6 x2", "to multiply"),
        (None, "1d3 +DB", "braces"),
        (None, "1d3 - db", "braces"),
        (None, "1d6 -装甲", "braces"),
        (None, "1d100 < SAN", "braces"),
        (None, "2d6＋1．5", "cannot go on"),
        (None, "2d6>=7 <=9", "cannot go on"),
        (None, "D66 +1", "cannot go on"),
        (None, "2b6 +3", "cannot go on"),
        ("coc6", "CCB 50", "CCB<=50"),
        ("coc6", "ＣＣＢ　５０％　目星", "CCB<=50"),
        ("coc6", "CCB 50【目星】", "CCB<=50"),
        ("coc6", "CCB50", "CCB<=50"),
        ("coc6", "CC B<=50", "CCB<=50"),
        ("coc6", "CCB<=50 10", "CCB<=50+10"),
        ("coc6", "CCB +10", "cannot go on"),
        ("coc6", "1d100 50", "1D100<=50"),
        ("coc6", "CBRB(70,30) -10", "cannot go on"),
        ("cthulhufica", "8DX 7", "8DX7"),
        ("cthulhufica", "8DX 7+4>=20", "8DX7+4>=20"),
        ("cthulhufica", "8DX7+4 20", "8DX7+4>=20"),
        ("cthulhufica", "8DX>=20 @7", "cannot go on"),
        ("cthulhufica", "8 DX7", "8DX"),
        ("sengensho", "SGS 7", "SGS+7"),
        ("sengensho", "SGS C+7", "SGSC+7"),
        ("sengensho", "SGS+7 18", "SGS+7>=18"),
        ("howling", "5HW 2", "5HW>=2"),
        ("howling", "５ＨＷ＋２", "cannot go on"),
    ],
)
def test_the_rest_of_a_command_is_never_taken_for_a_label(game, typed, advice):
    with pytest.raises(takumori.Error) as refusal:
        resolve(typed, Variables(), notation_of(game))
    assert advice in refusal.value.text.render("en").partition("(character")[0]


def test_choices_keep_their_own_commas_and_brackets():
    assert takumori.roll("choice(はい，そう（本当）,いいえ)", faces=[1]).text.endswith(
        "＞ はい，そう（本当）"
    )


@pytest.mark.parametrize(
    ("command", "column", "reason"),
    [
        ("2d6+", 5, "Expected a number or dice"),
        ("2d6 + ", 7, "Expected a number or dice"),
        ("2d6 + {DB}", 7, "Expected a number or dice"),
        ("(2d6+1", 7, "Expected “)”"),
        ("1d6/(2-2)", 5, "divide by zero"),
        ("1d0", 3, "from 1 to 10000 sides"),
        ("1d10001", 3, "from 1 to 10000 sides"),
        ("1+1001d6", 3, "At most 1000 dice"),
        ("(1d6)d6", 1, "Dice cannot go here"),
        ("(" * 51 + "1d6" + ")" * 51, 51, "nest 50 deep"),
        ("２ｄ６ｘ２", 4, "to multiply"),
        ("CCB<=12x5", 8, "to multiply"),
        ("2d6+1.5", 6, "cannot go on"),
        ("2d6>=1d6", 6, "Dice cannot go here"),
        ("CCB<=50+1d10", 9, "Dice cannot go here"),
        ("C(1+2d6)", 5, "Dice cannot go here"),
        ("CCB <= 目星", 8, "Expected a number"),
        ("CCB>=50", 4, "compares with <="),
        ("5dx7", 2, "no command “DX”"),
        ("SGS+7", 2, "no command “SGS”"),
        ("2r6>=1", 4, "never end"),
        ("2r1[=1]>=1", 4, "never end"),
        ("x3", 3, "a space and a command"),
    ],
)
def test_a_refusal_points_at_the_place(command, column, reason):
    with pytest.raises(takumori.Error) as refusal:
        takumori.roll(command, "coc6")
    assert f"{column}文字目" in str(refusal.value)
    assert reason in refusal.value.text.render("en")


@pytest.mark.parametrize(("game", "name"), [("cthulhufica", "DX"), ("howling", "HW"), ("sengensho", "SGS")])
def test_a_pool_added_up_without_brackets_is_shown_how(game, name):
    with pytest.raises(takumori.Error, match=rf"\(5\+3\){name}"):
        takumori.roll(f"2+1{name}", game)


def test_limits():
    assert takumori.roll("(" * 50 + "1000d1" + ")" * 50).total == 1000
    assert takumori.roll("1d1" + "+1" * 498).total == 499
    assert takumori.roll("c" + "-" * 998 + "1").total == 1
    for command in ("1d1" + "+1" * 499, "x100 1000d6+1d6", "+".join(["1000d6"] * 101)):
        with pytest.raises(takumori.Error, match="1000"):
            parse(command)
    with pytest.raises(takumori.Error, match="100000"):
        parse("1000r10000>=2").roll(RandomDice(Random(1)))


def test_formulas_always_have_a_total():
    assert [roll_formula(text, TypedDice([2])).total for text in ("0", " ３ ", "1d3+-1", "(1D6+1)/2U")] == [
        0,
        3,
        1,
        2,
    ]
    assert takumori.roll(roll_formula("1+2", TypedDice([])).command).total == 3
    assert formula_odds("1d4+1").at_least(5) == 0.25
    for text in ("", "1d6>=3", "1d6 ダメージ", "2b6", "1/0"):
        with pytest.raises(takumori.Error):
            check_formula(text)


PIECES = (
    "0 1 2 3 6 10 66 100 1000 99999999999999999999 d d d b r u ty tz kh dl max + - * / ( ) [ ] >= <= = <> ? @ , "
    "s x2 c choice dx cc ccb res cbr sgs sgsc sgsu hw ー ２ ² ß İ 目 { } :HP 「 」"
)
commands = st.lists(st.sampled_from([*PIECES.split(), " ", "\n"]), max_size=9).map("".join)
starts = st.sampled_from(["", "2d6", "3b6", "2r6", "2u6[", "3dx", "ccb<=", "sgs", "4hw", "choice[a,", "x2 "])


@settings(derandomize=True, database=None, deadline=None, max_examples=1000)
@given(starts, commands | st.text(max_size=12), st.sampled_from([None, *NAMES]))
def test_any_text_gives_a_result_or_a_refusal(start, rest, game):
    with suppress(takumori.Error):
        resolve(start + rest, Variables(), notation_of(game))
    try:
        parsed = parse(start + rest, notation_of(game))
        assert parsed.roll(RandomDice(Random(0))).text
        chart_of(parsed.check)
    except takumori.Error as error:
        messages = [error.text.render(language) for language in LANGUAGES]
    else:
        messages = [parsed.command]
    assert all(messages)


@pytest.mark.parametrize(
    "line", ["1d100 50以下", "1d100 目星 <=50", "2d6 目標値：５０", "CCB 目星 50", "CCB 目星≦50"]
)
def test_a_target_that_stands_in_the_label_is_refused(line):
    with pytest.raises(Error) as refusal:
        takumori.roll(line, game="coc6")
    assert "50が目標値なら" in refusal.value.text.render("ja")


@pytest.mark.parametrize(
    "line", ["1d6 3以上で気絶", "1d100 【50以下】", "CCB<=50 特殊は10以下", "1d6 ゴブリン 2"]
)
def test_a_label_may_speak_of_numbers(line):
    assert takumori.roll(line, game="coc6", faces=[3]).total == 3
