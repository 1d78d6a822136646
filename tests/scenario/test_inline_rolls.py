from fractions import Fraction
from random import Random

import pytest

from scenario.books import CHECKS, GAMES, with_book
from support.tapper import Tapper
from takumori.base.text import render
from takumori.dice.sources import RandomDice
from takumori.engine.game import load_game
from takumori.engine.rolling import RollLine
from takumori.scenario.inline_rolls import RollInline, rolls_in


def found(game_id, text):
    inlines = rolls_in(text, load_game(game_id).state())
    return [("?" if inline.ask else "") + text[inline.start : inline.end] for inline in inlines]


@pytest.mark.parametrize(
    ("game_id", "text", "inlines"),
    [
        (
            "coc6",
            "正気度ロール 0/1D3。ＳＡＮチェック（1/1d6）",
            ["?正気度ロール 0/1D3", "?ＳＡＮチェック（1/1d6）"],
        ),
        ("coc6", "SANc1/1d4+1、正気度喪失：0 ／ 1D6", ["?SANc1/1d4+1", "?正気度喪失：0 ／ 1D6"]),
        ("coc6", "見た者は1D3/1D10、SAN check 0/1", ["?1D3/1D10", "?SAN check 0/1"]),
        ("coc6", "＜目星＞か《図書館-20》か〈聞き耳〉/2", ["?＜目星＞", "?《図書館-20》", "?〈聞き耳〉/2"]),
        (
            "coc6",
            "POW×5か、アイデアロール。a Spot Hidden roll",
            ["?POW×5", "?アイデアロール", "?Spot Hidden roll"],
        ),
        ("coc6", "かぎ爪25% 1D6+1D4（2d6）CCB<=50", ["1D6+1D4", "2d6", "CCB<=50"]),
        ("coc6", "HP1D6、散弾4D6/2D6/1D6は別", ["1D6", "4D6", "2D6", "1D6"]),
        ("coc6", "【秘密】HO1は1/2の確率で3Dの地下B2、12/25に歴史を学ぶ。STR14 C3", []),
        (
            "cthulhufica",
            "〈情報：噂話〉難易度8か【肉体】。3D10+5と8DX7",
            ["?〈情報：噂話〉難易度8", "?【肉体】", "3D10+5", "8DX7"],
        ),
        ("cthulhufica", "【情報】列車の知識", []),
        ("howling", "理知で難易度1の判定。肉体で押す", ["?理知で難易度1"]),
        ("howling", "【魅力】で判定する。難易度は2。感覚の難易度は高い", ["?【魅力】で判定する。難易度は2"]),
        ("sengensho", "｛感覚｝+〈感知〉で目標値18の判定", ["?｛感覚｝+〈感知〉で目標値18"]),
        ("sengensho", "｛意志｝を用いて判定する（目標値：12）", ["?｛意志｝を用いて判定する（目標値：12）"]),
        (
            "sengensho",
            "感覚+感知/視覚 目標値12。身体+1。耐久で目標値9",
            ["?感覚+感知/視覚 目標値12", "?耐久で目標値9"],
        ),
        ("howling", "理知判定、難易度3。肉体は傷つく", ["?理知判定、難易度3"]),
        (
            "sengensho",
            "知性+〈探索〉か幸運判定（目標値12）。感覚が鈍る",
            ["?知性+〈探索〉", "?幸運判定（目標値12）"],
        ),
    ],
)
def test_rolls_are_found_as_people_write_them(game_id, text, inlines):
    assert found(game_id, text) == inlines


def meant(game_id, text, heading=""):
    """What each button would do, in the bar's words."""
    inlines = rolls_in(text, load_game(game_id).state(), heading)
    return [
        render(each.ask.label, "ja") or text[each.start : each.end] if each.ask else each.line
        for each in inlines
    ]


def cases(table):
    """A line is texts, parted by ｜, then ⇒ and what every one of them means. `heading＃` may lead a text."""
    rows = (line.split("⇒") for line in table.strip().splitlines())
    return [
        (*text.strip().rpartition("＃")[::2], [each for each in map(str.strip, means.split("｜")) if each])
        for texts, means in rows
        for text in texts.split("｜")
    ]


@pytest.mark.parametrize(
    ("heading", "text", "means"),
    cases(r"""
    〈目星〉｜<目星>｜［目星］｜【目星】｜＜目星ロール＞｜目星ロール｜目星(成功): 鍵｜目星に成功｜目星｜目星：鍵がある ⇒ 〈目星〉
    目星または聞き耳｜〈目星〉or 〈聞き耳〉｜目星 or 聞き耳で気づく｜目星か聞き耳ロール ⇒ 〈目星〉｜〈聞き耳〉
    〈目星〉×2回｜〈目星〉（+10分かかる） ⇒ 〈目星〉
    STR+CON×2｜EDU×20ポイント｜DEX×100メートル ⇒
    正気度回復：1D6×生存者数｜正気度回復：1D6 + 人数｜1D6のダメージの半分 ⇒ 1D6
    DEX×5｜DEXx5｜DEX * 5｜〈DEX〉｜〈DEX×5〉｜DEXロール｜DEXの5倍 ⇒ 〈DEX×5〉
    CONx3｜〈CON〉×3｜【CON*3】 ⇒ 〈CON×3〉
    ハードの〈聞き耳〉｜〈聞き耳〉のハード｜聞き耳の半分｜〈聞き耳〉の1/2｜〈聞き耳〉の2分の1｜〈聞き耳（ハード）〉｜〈聞き耳÷2〉 ⇒ 〈聞き耳〉÷2
    イクストリームの《POW》 ⇒ 〈POW×5〉÷5
    〈目星〉に-20%の補正｜〈目星〉（-20）｜-20%の〈目星〉｜目星－２０％ ⇒ 〈目星〉-20%
    〈回避〉×2 ⇒ 〈回避〉×2
    〈クトゥルフ神話〉+10%で判定 ⇒ 〈クトゥルフ神話〉+10%
    STR対抗｜STR 対抗ロール ⇒ STR対抗：相手の値を選ぶ
    STR15との対抗ロール｜STR対抗（15）｜扉（STR15）とのSTR対抗｜STR対抗ロール（STR:15） ⇒ 抵抗ロール：STR 対 15
    POT12とCONの抵抗ロール ⇒ 抵抗ロール：CON 対 12
    正気度喪失：0 ／ 1D4｜正気度チェック: 0/1D4｜SAN(0/1D4)｜SAN値チェック（0/1d4）｜0/1D4のSANチェック ⇒ SANチェック（0/1D4）
    0（成功時）/1D4（失敗時）｜SANチェック：成功0、失敗1D4｜ダメージ＃SAN 0/1D4 ⇒ SANチェック（0/1D4）
    正気度喪失＃0/1｜SAN＃死体：0／1｜0/1のSANチェック｜SAN(0/1) ⇒ SANチェック（0/1）
    正気度喪失 1D3 ／ 1D6 + 1｜1D3/1D6\+1 ⇒ SANチェック（1D3/1D6+1）
    1/1D4のダメージ｜ダメージ：1/1D4｜ダメージ＃1/1D4｜MPを1/1D4｜1/1D4ラウンド｜正気度＃1/1D4のダメージ ⇒ 1D4
    散弾 2D6/1D6 ⇒ 2D6｜1D6
    移動7/9｜DEX/2｜〈DEX/2〉｜《門の創造》｜SAN 45/99｜SAN＃12/25｜SAN＃1/2の確率｜正気度の1/5を失う｜1/5の正気度を失う ⇒
    目星: 60%｜クトゥルフ神話: 12%｜耐久力: 12｜扉のSTRは20｜HP10 回復：なし｜HPを10%回復｜最大HPを2失う｜正気度回復: なし ⇒
    5点以上のダメージ｜ダメージを1点軽減｜1〜3点のダメージ｜HP-2以下で死亡｜正気度回復：1日につき｜正気度を1失わない ⇒
    1D6\+1D4｜1D6 + 1D4 ⇒ 1D6+1D4
    3D6×5 ⇒ 3D6*5
    1D6+DBのダメージ｜ダメージ 1D6 + DB｜DB+1D6のダメージ｜ダメージ: 1D6 の STR｜STRに1D6のダメージ｜ダメージ・ボーナス: +1D6 ⇒ 1D6
    1D6のダメージ｜1d6 ポイントのダメージ｜ダメージ：1D6｜ダメージ＃1D6｜takes 1D6 damage ⇒ 1D6のダメージ（装甲で軽減）
    1D6\+1D4のダメージ ⇒ 1D6+1D4のダメージ（装甲で軽減）
    3点のダメージ（装甲は無視する） ⇒ 3のダメージ（軽減なし）
    耐久力を1D3失う｜HP-1D3｜1D3ポイントの耐久力を失う｜耐久力: -1D3｜lose 1D3 HP ⇒ HP −1D3
    HPが1D3回復する｜1D3の耐久力の回復｜耐久力回復：1D3 ⇒ HP +1D3
    正気度回復: 1D6｜SAN値1d6回復｜SAN+1D6｜1D6の正気度を得る｜SAN報酬＃生還 … 1d6｜regain 1D6 SAN ⇒ SAN +1D6
    正気度喪失：1D3｜SANを1D3失う｜1D3の正気度喪失 ⇒ SAN −1D3
    消費MP: 4｜MPを4点消費｜4マジック・ポイントを失う ⇒ MP −4
    クトゥルフ神話+3%｜〈クトゥルフ神話〉に+3%｜神話技能を3%獲得｜〈クトゥルフ神話〉：+3％／+8％ ⇒ クトゥルフ神話 +3%
    〈図書館〉が1D10成長 ⇒ 図書館 +1D10%
    """),
)
def test_a_button_does_what_the_words_say_and_a_look_alike_does_nothing(heading, text, means):
    assert meant("coc6", text, heading) == means


@pytest.mark.parametrize(
    ("game_id", "text", "means"),
    [
        ("cthulhufica", "技能：〈知覚〉\n[難易度] 9", ["〈知覚〉\n[難易度] 9"]),
        ("cthulhufica", "〈知覚〉または〈調達〉 難易度8", ["〈知覚〉（難易度8）", "〈調達〉 難易度8"]),
        (
            "cthulhufica",
            "崩壊率+5%、崩壊率を1D10回復。経験点：4点",
            ["崩壊率 +5%", "崩壊率 −1D10%", "経験点 +4"],
        ),
        ("cthulhufica", "消費経験点：10、初期経験点130、崩壊率100%", []),
        ("howling", "［肉体］[難易度] 2。共鳴率を3回復", ["［肉体］[難易度] 2", "共鳴率 +3"]),
        ("sengensho", "霊力を2消費。刻符を1個得る。報酬：30円", ["霊力 −2", "刻符 +1", "財産（円） +30"]),
        ("sengensho", "財産を1,000円得る。財産+3万円", []),
    ],
)
def test_each_game_has_its_own_gauges_and_difficulties(game_id, text, means):
    assert meant(game_id, text) == means


def test_words_that_the_roll_leaves_out_are_named():
    ask = RollInline("〈目星〉にボーナス・ダイスを1つ得る。", ()).ask(with_book("coc6"))
    assert "ボーナス・ダイス" in render(ask.caveat, "ja")
    assert not RollInline("〈目星〉を振る。次はハードだ。", ()).ask(with_book("coc6")).caveat


def test_a_modifier_or_a_half_changes_the_chance():
    state = with_book("coc6")
    value = state.get("pc1").value("目星")
    for words, chance in (("〈目星〉", value), ("目星-20", value - 20), ("〈目星/2〉", value // 2)):
        assert RollInline(words, ()).ask(state).chance(state, ("pc1",)) == Fraction(chance, 100)


@pytest.mark.parametrize("game_id", GAMES)
def test_every_inline_roll_in_any_text_can_be_rolled(game_id):
    game, state, random = load_game(game_id), with_book(game_id), Random(1)
    signs = "1 0 20 D d6 / + - ( ) （ 〈 〉 SAN 目星 判定 難易度 感覚 の 幸運判定 POW × ダメージ HP 回復 を 失う 対抗 ハードの 経験点 % 崩壊率"
    bits = [*CHECKS.values(), *signs.split(), " "]
    rolled = 0
    for _ in range(300):
        text, end = "".join(random.choices(bits, k=10)), 0
        for inline in rolls_in(text, state):
            assert end <= inline.start < inline.end
            end = inline.end
            command = (
                RollInline(text, ("pc1", "pc2"), at=inline.start) if inline.ask else RollLine(inline.line)
            )
            if not command.refusal(state):
                rolled += bool(game.apply(state, command, RandomDice(random))[1])
    assert rolled > 30


def test_a_check_without_brackets_keeps_its_skill_and_target():
    call = (
        RollInline("感覚＋感知／視覚で判定（目標値１２）", ()).ask(with_book("sengensho")).call(("pc1",)).call
    )
    assert [(pair.trait, pair.skill, pair.target) for pair in call.pairs] == [("sense", "感知/視覚", 12)]


@pytest.mark.parametrize("game_id", ["coc6", "coc7", "howling", "sengensho"])
def test_a_check_in_the_text_can_be_left_to_the_players(game_id):
    game, app = load_game(game_id), Tapper(with_book(game_id), "#/session")
    app.tap("シナリオを読む").tap(CHECKS[game_id]).tap("各自に求める")
    assert all(game.summons(game.view(app.state, pc.id), pc.id) for pc in app.state.pcs)
    assert app.top.tag != "dialog"
