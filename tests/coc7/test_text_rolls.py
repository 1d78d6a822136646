"""The buttons in a scenario's text at a table of the 7th edition."""

from fractions import Fraction

import pytest

from scenario.test_inline_rolls import cases, meant
from scenario.test_pasting import paste
from support.tapper import Tapper
from takumori.base.records import replace
from takumori.base.text import render
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.state import State
from takumori.scenario.inline_rolls import RollInline
from takumori.scenario_text.scenarios import from_text

TABLE = (
    State()
    .enrol(Investigator(name="久我", power=60))
    .enrol(Investigator(name="司祭", side="enemy", power=83))
)


def ways(text, state=TABLE):
    return [render(each.label, "ja") for each in RollInline(text, ()).ways(state)]


def caveat(text):
    return render(RollInline(text, ()).ask(TABLE).caveat, "ja")


@pytest.mark.rule("N5")
@pytest.mark.rule("N6")
@pytest.mark.parametrize(
    ("heading", "text", "means"),
    cases(r"""
    ハードの〈目星〉｜〈目星〉（ハード）｜〈目星〉 のハードで判定｜目星ロール（ハード）｜〈目星〉ロール（難易度：ハード） ⇒ ハードの〈目星〉
    ハードの目星｜難易度ハードの＜目星＞｜〈目星〉をハードで振る｜〈目星〉の半分｜a Hard Spot Hidden roll ⇒ ハードの〈目星〉
    イクストリームのSTRロール｜ＳＴＲロール（イクストリーム）｜イクストリームの 《STR》｜STR のエクストリーム ⇒ イクストリームの〈STR〉
    〈CON〉ロール｜CONロール｜CON のレギュラー難度｜レギュラーの〈ｃｏｎ〉 ⇒ 〈CON〉
    幸運ロール｜〈幸運〉 ⇒ 〈幸運〉
    STR または DEX のハード成功 ⇒ 〈STR〉｜ハードの〈DEX〉
    〈目星〉（ボーナス・ダイス1つ）｜ボーナス・ダイス１個つきの〈目星〉｜〈目星〉をボーナスダイス1つで振る ⇒ 〈目星〉［ボーナス・ダイス1個］
    〈目星〉にボーナス・ダイスを1つ得る。｜a Spot Hidden roll with one bonus die ⇒ 〈目星〉［ボーナス・ダイス1個］
    ハードの〈回避〉（ペナルティー・ダイス２つ） ⇒ ハードの〈回避〉［ペナルティ・ダイス2個］
    以後の判定にペナルティ・ダイスを 1 つ受け取る ⇒ 判定を選ぶ［ペナルティ・ダイス1個］
    〈目星〉にはボーナス・ダイスが2個つく。｜〈目星〉にボーナス・ダイス（2個） ⇒ 〈目星〉［ボーナス・ダイス2個］
    〈目星〉にボーナス・ダイスをふたつ与えます。 ⇒ 〈目星〉［ボーナス・ダイス2個］
    以後はペナルティ・ダイスが２個つく｜ペナルティ・ダイス：2 ⇒ 判定を選ぶ［ペナルティ・ダイス2個］
    ペナルティ・ダイスを三つ｜3個のボーナス・ダイス｜ボーナス・ダイスは2ラウンド続く｜〈正気度〉ロールを行う ⇒
    〈正気度〉ロール（0/1D3）｜正気度ロール（0/1D3）｜正気度喪失：0 ／ 1D3 ⇒ SANチェック（0/1D3）
    STR70との対抗ロール｜〈STR〉での対抗ロール（STR:70） ⇒ 対抗ロール：STR 対 70
    STR または DEX の対抗ロール ⇒ STR対抗：相手の値を選ぶ｜DEX対抗：相手の値を選ぶ
    〈コンピューター〉のハードディスク｜コンピューターロール ⇒ 〈コンピューター〉
    心理学はハードルが高い｜STRかDEXが高い｜近接戦闘 50%(25/10)｜ビルド1 MOV8 ⇒
    """),
)
def test_a_button_does_what_the_words_say(heading, text, means):
    assert meant("coc7", text, heading) == means


@pytest.mark.parametrize(
    ("text", "words", "offer"),
    [
        ("灯りがあれば〈目星〉にボーナス・ダイス1つ。", "ボーナス", "〈目星〉［ボーナス・ダイス1個］"),
        ("灯りを持つ者は〈目星〉にボーナス・ダイス1つ。", "ボーナス", "〈目星〉［ボーナス・ダイス1個］"),
        ("夜の場合、〈目星〉（ペナルティ・ダイス1つ）", "ペナルティ", "〈目星〉［ペナルティ・ダイス1個］"),
        ("〈目星〉を振る。ボーナス・ダイスを与える。", "ボーナス", "〈目星〉［ボーナス・ダイス1個］"),
        ("〈目星〉にボーナス・ダイスは与えません。", "ボーナス", "〈目星〉［ボーナス・ダイス1個］"),
        ("〈目星〉はペナルティ・ダイスを無視する。", "ペナルティ", "〈目星〉［ペナルティ・ダイス1個］"),
        ("〈目星〉にペナルティ・ダイスを三つ。", "ペナルティ", "〈目星〉［ペナルティ・ダイス2個］"),
        ("〈目星〉を振る。暗ければハード。", "ハード", "ハードの〈目星〉"),
        ("ここではハードとする。〈目星〉を振る。", "ハード", "ハードの〈目星〉"),
        ("〈目星〉（ハードなら傷にも気づく）", "ハード", "ハードの〈目星〉"),
        ("暗ければ〈目星〉をハードにする。", "ハード", "ハードの〈目星〉"),
        ("〈目星〉で相手と対抗ロール。", "対抗", "対抗ロール：目星 対 50"),
    ],
)
def test_what_only_may_apply_is_offered(text, words, offer):
    first, *others = ways(text)
    assert (first, words in caveat(text), offer in others) == ("〈目星〉", True, True)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("POW×5", "〈POW〉"),
        ("CON×3", "ハードの〈CON〉"),
        ("DEX×1", "イクストリームの〈DEX〉"),
        ("忍び歩き", "〈隠密〉"),
        ("こぶし", "〈近接戦闘（格闘）〉"),
    ],
)
def test_a_roll_of_the_6th_is_its_nearest_and_says_so(text, label):
    assert (ways(f"〈{text}〉")[0], text in caveat(f"〈{text}〉")) == (label, True)


def test_a_number_that_may_be_the_other_editions_is_chosen_first():
    assert ways("STR15との抵抗ロール")[1:] == ["対抗ロール：STR 対 75", "対抗ロール：STR 対 15"]
    assert RollInline("STR15との抵抗ロール", ("pc1",)).refusal(TABLE)
    sixth = Tapper.sample("coc6").state
    assert ways("STR70との対抗ロール", sixth)[1:] == ["抵抗ロール：STR 対 14", "抵抗ロール：STR 対 70"]
    assert ways("〈隠密〉", sixth) == ["〈忍び歩き〉", "〈隠密〉"]


def test_the_social_skills_are_a_choice():
    assert ways("ハードの〈対人関係技能〉")[1:3] == ["ハードの〈言いくるめ〉", "ハードの〈説得〉"]


@pytest.mark.rule("N9")
def test_an_opposed_roll_is_made_against_an_npc_at_the_table():
    tapper = paste(Tapper(TABLE), "題\n◆儀式\n司祭とPOW対抗ロールを行う。\n").tap("import-confirm")
    tapper.tap("POW対抗ロール").fill("振り方", "対 司祭").faces(10, 80).tap("who-pc1")
    assert "久我の勝ち" in tapper.go("#/log").text


def test_the_chance_the_roll_and_the_call_all_have_the_difficulty_and_the_die():
    text = "ハードの〈POW〉（ボーナス・ダイス1つ）"
    ask = RollInline(text, ()).ask(TABLE)
    assert ask.chance(TABLE, ("pc1",)) == 1 - Fraction(7, 10) ** 2
    call = ask.call(("pc1",)).call
    assert (call.bonus, call.difficulty) == (1, "h")
    (roll,) = ask.commands(TABLE, ("pc1",), False)
    assert roll.check(TABLE).command == "CC(1)<=60h"
    assert ask.chance(TABLE.put(replace(TABLE.get("pc1"), power=0)), ("pc1",)) < Fraction(1, 20)


@pytest.mark.rule("N19")
@pytest.mark.parametrize(
    ("game", "written", "skills"),
    [
        ("coc7", "ハードの〈目星〉、〈図書館〉（イクストリーム）、聞き耳", ("目星/2", "図書館/5", "聞き耳")),
        (
            "coc7",
            "\n・ハードの目星\n・イクストリームのＳＴＲロール\n・幸運ロール",
            ("目星/2", "STR/5", "幸運"),
        ),
        ("coc7", "Hard Library Use, CON", ("図書館/2", "CON")),
        ("coc7", "ハードの〈芸術／製作（写真術）〉", ("芸術／製作（写真術）/2",)),
        ("coc7", "〈目星〉〈図書館〉/5\n難易度：ハード", ("目星/2", "図書館/5")),
        ("coc7", "〈目星〉（暗ければハード）", ("目星",)),
        ("coc7", "POW×5、CON×3、〈忍び歩き〉-20", ("POW", "CON/2", "隠密-20")),
        ("coc6", "ハードの〈POW〉、〈隠密〉、〈科学（化学）〉", ("POW×5/2", "忍び歩き", "化学")),
    ],
)
def test_an_item_names_a_difficulty_and_the_tables_own_skills(game, written, skills):
    text = f"題\n◆調査フェイズ\n■書斎\n指定技能：{written}\n情報内容：手帳がある。"
    assert from_text(text, game).file.mechanics.phases[0].items[0].skills == skills
