"""The roller's pad for percentile checks with bonus dice and difficulty."""

from typing import Any

from takumori.base.fields import number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.coc7.check import Percentile
from takumori_ui.context import UI
from takumori_ui.markup import Node
from takumori_ui.roller.pads import Pad, PadForm


@record
class _Fields:
    skill: int = number(Text("技能値", "Skill"), 50)

    def command(self, settings: object) -> str:
        return Percentile(self.skill).command


def _controls(ui: UI[Any], form: PadForm) -> Node:
    return [form.presets("skill", range(30, 90, 10)), form.numbers("skill")]


PAD = Pad(Text("CoC7", "CoC7"), _Fields(), _controls)
