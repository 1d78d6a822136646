"""The roller's pad for percentile checks with bonus dice and difficulty, and for automatic fire."""

from typing import Any, Literal

from takumori.base.fields import choice, number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.coc7.check import Combined, Difficulty, Percentile
from takumori.games.coc7.levels import DIFFICULTIES
from takumori_ui.context import UI
from takumori_ui.markup import Node
from takumori_ui.roller.pads import Pad, PadForm
from takumori_ui.widgets.basics import labelled

_BONUS_DICE = {count: f"{count:+}D".replace("-", "−") if count else "±0" for count in range(-2, 3)}


@record
class _Fields:
    kind: Literal["skill", "combined", "fire"] = choice(
        Text("判定の種類", "Kind of check"),
        {
            "skill": Text("技能", "Skill"),
            "combined": Text("組み合わせ", "Combined"),
            "fire": Text("フルオート", "Full auto"),
        },
    )
    difficulty: Difficulty = choice(Text("難易度", "Difficulty"), DIFFICULTIES)
    bonus: int = number(
        Text("ペナルティ（−）とボーナス（+）のダイス", "Penalty (−) and bonus (+) dice"), low=-2, high=2
    )
    skill: int = number(Text("技能値", "Skill value"), 50, low=1)
    other: int = number(Text("もう一方の技能値", "Other skill"), 50)
    bullets: int = number(Text("撃つ弾数", "Bullets"), 10, low=1, high=100)
    malfunction: int = number(Text("故障ナンバー", "Malfunction"), 100, low=1, high=100)

    def command(self, settings: object) -> str:
        if self.kind == "combined":
            return Combined(self.skill, self.other).command
        if self.kind == "fire":
            return f"FAR({self.bullets},{self.skill},{self.malfunction},{self.bonus})"
        return Percentile(self.skill, self.bonus, self.difficulty).command


def _controls(ui: UI[Any], form: PadForm) -> Node:
    kind, kinds = form.value.kind, form.segments("kind")
    skills = form.presets("skill", range(30, 90, 10), chances=False)
    if kind == "combined":
        return [kinds, form.numbers("skill", "other"), skills]
    bonus = labelled(ui.say(form.specs["bonus"].label), form.presets("bonus", _BONUS_DICE, names=_BONUS_DICE))
    if kind == "fire":
        return [kinds, form.numbers("bullets", "skill", "malfunction"), bonus]
    return [kinds, skills, bonus, form.segments("difficulty"), form.numbers("skill")]


PAD = Pad(
    Text("CoC7版", "CoC 7"),
    _Fields(),
    _controls,
    (
        ("CC<=60", Text("技能ロール。成功の度合いも出る", "A skill, with the level of success")),
        ("CC(1)<=60", Text("ボーナス・ダイス1個（CC+1、CC1 も同じ）", "One bonus die (also CC+1 or CC1)")),
        ("CC(-2)<=60", Text("ペナルティ・ダイス2個", "Two penalty dice")),
        (
            "CC<=60h",
            Text(
                "難易度。r レギュラー、h ハード、e イクストリーム、c クリティカル",
                "A difficulty: r regular, h hard, e extreme, c critical",
            ),
        ),
        ("CBR(70,30)", Text("組み合わせロール", "Combined roll")),
        (
            "FAR(30,70,98)",
            Text(
                "フルオート。30発、技能値70、故障ナンバー98",
                "Full auto: 30 bullets, skill 70, malfunction 98",
            ),
        ),
        (
            "FAR(30,70,98,1,h,4)",
            Text(
                "さらにボーナス・ダイス1個、ハードまでで中止、1ボレー4発",
                "The same with a bonus die, stopping after hard, in volleys of 4",
            ),
        ),
    ),
)
