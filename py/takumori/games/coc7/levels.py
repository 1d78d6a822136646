"""What every percentile roll shares: its dice (N6), its level of success (N5) and the words for them."""

from enum import IntEnum
from typing import Literal, TypeAlias

from takumori.base.text import Catalog, Text
from takumori.dice.check import Verdicts
from takumori.dice.result import DiceRow
from takumori.dice.sources import D100_OR_PAIR, TENS_THEN_UNITS, Dice, percentile_of

Difficulty: TypeAlias = Literal["", "r", "h", "e", "c"]


class Level(IntEnum):
    FUMBLE = 0
    FAILURE = 1
    REGULAR = 2
    HARD = 3
    EXTREME = 4
    CRITICAL = 5


class Words(Catalog, prefix="coc7.check"):
    regular = Text("レギュラー成功", "Regular success")
    hard = Text("ハード成功", "Hard success")
    extreme = Text("イクストリーム成功", "Extreme success")
    partial = Text("部分的成功", "Partial success")
    bonus = Text("ボーナス・ペナルティダイス", "bonus dice ")


class DifficultyNames(Catalog, prefix="coc7.check.difficulty"):
    regular = Text("レギュラー", "Regular")
    hard = Text("ハード", "Hard")
    extreme = Text("イクストリーム", "Extreme")


class FireWords(Catalog, prefix="coc7.check.fire"):
    """The lines of `FAR`, whose Japanese must match BCDice's. A log is read without the module that rolls it."""

    volley = Text("{number}回目:", "Volley {number}:")
    landed = Text("（{hits}発が命中、{impales}発が貫通）", "({hits} hit, {impales} impaled)")
    tally = Text(
        "{hits}発が通常命中、{impales}発が貫通、残弾{left}発", "{hits} hit, {impales} impaled, {left} left"
    )
    jam = Text("ジャム", "Jammed")
    jammed = Text("ジャム：{tally}", "Jammed: {tally}")
    now_hard = Text("【難易度がハードに変更】", "[Now hard]")
    now_extreme = Text("【難易度がイクストリームに変更】", "[Now extreme]")
    now_critical = Text("【難易度がクリティカルに変更】", "[Now only a critical hits]")
    stopped = Text("【指定の難易度となったので、処理を終了します。】", "[Stopped, as asked]")
    too_many = Text(
        "弾薬が多すぎます。装填された弾薬を{limit}発に変更します。", "Only {limit} bullets are counted."
    )
    volley_over = Text(
        "ボレーの弾丸の数の上限は[技能値÷10（切り捨て）]発なので、それより高い数を指定できません。ボレーの弾丸の数を{size}発に変更します。",
        "A volley is at most a tenth of the skill, so it is {size} bullets.",
    )
    volley_fixed = Text(
        "技能値が39以下ではボレーの弾丸の数の上限および下限は3発です。ボレーの弾丸の数を{size}発に変更します。",
        "With a skill under 40, a volley is always {size} bullets.",
    )
    volley_under = Text(
        "ボレーの弾丸の数の下限は3発です。ボレーの弾丸の数を3発に変更します。",
        "A volley is raised to the least, 3 bullets.",
    )
    unsigned = Text(
        "故障ナンバーは正の数です。マイナス記号を外します。",
        "The malfunction number’s minus sign is ignored.",
    )


LEVELS: dict[Level, Text] = {
    Level.FUMBLE: Verdicts.fumble,
    Level.FAILURE: Verdicts.failure,
    Level.REGULAR: Words.regular,
    Level.HARD: Words.hard,
    Level.EXTREME: Words.extreme,
    Level.CRITICAL: Verdicts.critical,
}
DIFFICULTIES: dict[Difficulty, Text] = {
    "": DifficultyNames.regular,
    "h": DifficultyNames.hard,
    "e": DifficultyNames.extreme,
}
BY_DIVISOR: dict[int, Difficulty] = {1: "", 2: "h", 5: "e"}
"""A text's 目星/2 is a hard roll."""


def level_of(face: int, value: int, needed: int) -> Level:
    """The level against the full `value`, or a failure above `needed`, which also sets the fumbles."""
    if face == 1:
        return Level.CRITICAL
    if face >= (96 if needed < 50 else 100):
        return Level.FUMBLE
    if face > needed:
        return Level.FAILURE
    return Level.EXTREME if face <= value // 5 else Level.HARD if face <= value // 2 else Level.REGULAR


def throw(dice: Dice, bonus: int) -> tuple[int, DiceRow]:
    """The face that is kept, and every result that it was chosen from."""
    if not bonus:
        (face,) = dice.roll(1, D100_OR_PAIR)
        return face, DiceRow(100, (face,))
    *tens, units = dice.roll(abs(bonus) + 2, TENS_THEN_UNITS)
    faces = tuple(percentile_of(each, units) for each in tens)
    face = min(faces) if bonus > 0 else max(faces)
    return face, DiceRow(100, faces, (faces.index(face),))
