"""The roller's pad for percentile checks."""

from typing import Any, Literal

from takumori.base.fields import choice, number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.coc6.check import Combined, Percentile, Resistance
from takumori.games.coc6.settings import Settings
from takumori_ui.context import UI
from takumori_ui.markup import Node
from takumori_ui.roller.pads import Pad, PadForm


@record
class _Fields:
    kind: Literal["skill", "resistance", "combined"] = choice(
        Text("判定の種類", "Kind of check"),
        {
            "skill": Text("技能", "Skill"),
            "resistance": Text("抵抗", "Resist"),
            "combined": Text("組み合わせ", "Combined"),
        },
    )
    skill: int = number(Text("技能値", "Skill value"), 50)
    other: int = number(Text("もう一方の技能値", "Other skill"), 50)
    active: int = number(Text("能動側", "Active side"), 10)
    passive: int = number(Text("受動側", "Passive side"), 10)

    def command(self, settings: Settings) -> str:
        if self.kind == "resistance":
            return Resistance(self.active - self.passive, settings.criticals).command
        if self.kind == "combined":
            return Combined(self.skill, self.other, settings.criticals).command
        return Percentile(self.skill, settings.criticals).command


def _controls(ui: UI[Any], form: PadForm) -> Node:
    kind, kinds = form.value.kind, form.segments("kind")
    if kind == "resistance":
        return [kinds, form.numbers("active", "passive")]
    if kind == "combined":
        return [
            kinds,
            form.numbers("skill", "other"),
            form.presets("skill", range(30, 90, 10), chances=False),
        ]
    return [
        kinds,
        form.presets("skill", (5, 10, 20, 25, 30, 40, 50, 60, 70, 75, 80, 90), chances=False),
        form.numbers("skill"),
    ]


PAD = Pad(
    Text("CoC6版", "CoC 6"),
    _Fields(),
    _controls,
    (
        (
            "CCB<=60",
            Text(
                "技能判定。決定的成功1〜5、致命的失敗96〜100", "A skill: criticals on 1-5, fumbles on 96-100"
            ),
        ),
        (
            "CC<=60",
            Text("決定的成功は1、致命的失敗は100だけ", "A critical only on 1, and a fumble only on 100"),
        ),
        ("CCB(98)<=60", Text("故障ナンバー98", "With a malfunction on 98 or more")),
        (
            "RESB(12-10)",
            Text("抵抗ロール。能動側12、受動側10", "Resistance: an active 12 against a passive 10"),
        ),
        ("CBRB(70,30)", Text("組み合わせロール", "Combined roll")),
    ),
)
