"""The roller's pad for a DX check."""

from typing import Any

from takumori.base.fields import number, optional_number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.cthulhufica.check import DX, LOWEST_CRITICAL, USUAL_CRITICAL
from takumori.games.cthulhufica.settings import Settings
from takumori_ui.context import UI
from takumori_ui.markup import Node
from takumori_ui.roller.pads import DICE, MODIFIER, TARGET, Pad, PadForm


@record
class _Fields:
    dice: int = number(DICE, 5)
    critical: int = number(
        Text("クリティカル値", "Critical value"), USUAL_CRITICAL, low=LOWEST_CRITICAL, high=11
    )
    modifier: int = number(MODIFIER, low=-999)
    target: int | None = optional_number(TARGET)

    def command(self, settings: Settings) -> str:
        return DX(self.dice, self.critical, self.modifier, self.target).command


def _controls(ui: UI[Any], form: PadForm) -> Node:
    return [
        form.numbers("dice", "critical", "modifier", "target"),
        form.presets("target", (None, 9, 12, 15, 20, 30)),
    ]


PAD = Pad(
    Text("クトゥルフィカ", "Cthulhufica"),
    _Fields(),
    _controls,
    (
        ("15DX7+4", Text("15個、クリティカル値7、修正+4", "15 dice, critical value 7, plus 4")),
        ("15DX+4@7", Text("クリティカル値はあとに書いてもよい", "The critical value may come last")),
        (
            "5DX+2>=12",
            Text("目標値12。クリティカル値は省くと10", "Against 12; the critical value is 10 unless given"),
        ),
    ),
)
