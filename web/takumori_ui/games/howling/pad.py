"""The roller's pad for a pool of d6."""

from typing import Any

from takumori.base.fields import number, optional_number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.howling.check import Pool
from takumori.games.howling.settings import Settings
from takumori_ui.context import UI
from takumori_ui.markup import Node
from takumori_ui.roller.pads import DICE, Pad, PadForm


@record
class _Fields:
    dice: int = number(DICE, 4, high=99)
    difficulty: int | None = optional_number(Text("難易度", "Difficulty"), high=99)

    def command(self, settings: Settings) -> str:
        return Pool(self.dice, self.difficulty, settings.difficulty).command


def _controls(ui: UI[Any], form: PadForm) -> Node:
    return [form.numbers("dice", "difficulty"), form.presets("difficulty", (None, 0, 1, 2, 3, 4))]


PAD = Pad(
    Text("ハウリング", "Howling"),
    _Fields(),
    _controls,
    (
        ("5HW", Text("5個振って、4以上の出目を数える", "Count the 4s and over on five dice")),
        ("5HW>2", Text("達成値が難易度2を上回れば成功", "Succeed by exceeding a difficulty of 2")),
        ("5HW>=2", Text("達成値が2以上なら成功", "Succeed by reaching it")),
    ),
)
