from fractions import Fraction
from random import Random

import pytest

from scenario.books import CHECKS, GAMES, with_book
from support.tapper import Tapper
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


def test_a_modifier_or_a_half_changes_the_chance():
    state = with_book("coc6")
    value = state.get("pc1").value("目星")
    for words, chance in (("〈目星〉", value), ("目星-20", value - 20), ("〈目星/2〉", value // 2)):
        assert RollInline(words, ()).ask(state).chance(state, ("pc1",)) == Fraction(chance, 100)


@pytest.mark.parametrize("game_id", GAMES)
def test_every_inline_roll_in_any_text_can_be_rolled(game_id):
    game, state, random = load_game(game_id), with_book(game_id), Random(1)
    signs = "1 0 20 D d6 / + - ( ) （ 〈 〉 SAN 目星 判定 難易度 感覚 の 幸運判定 POW ×"
    bits = [*CHECKS.values(), *signs.split(), " "]
    rolled = 0
    for _ in range(150):
        text, end = "".join(random.choices(bits, k=10)), 0
        for inline in rolls_in(text, state):
            assert end <= inline.start < inline.end
            words, end = text[inline.start : inline.end], inline.end
            command = RollInline(words, ("pc1", "pc2")) if inline.ask else RollLine(words)
            if not command.refusal(state):
                rolled += bool(game.apply(state, command, RandomDice(random))[1])
    assert rolled > 30


def test_a_check_without_brackets_keeps_its_skill_and_target():
    call = (
        RollInline("感覚＋感知／視覚で判定（目標値１２）", ()).ask(with_book("sengensho")).call(("pc1",)).call
    )
    assert [(pair.trait, pair.skill, pair.target) for pair in call.pairs] == [("sense", "感知/視覚", 12)]


@pytest.mark.parametrize("game_id", ["coc6", "howling", "sengensho"])
def test_a_check_in_the_text_can_be_left_to_the_players(game_id):
    game, app = load_game(game_id), Tapper(with_book(game_id), "#/session")
    app.tap("シナリオを読む").tap(CHECKS[game_id]).tap("各自に求める")
    assert all(game.summons(game.view(app.state, pc.id), pc.id) for pc in app.state.pcs)
    assert app.top.tag != "dialog"
