"""The roller's pad for a check, with its options."""

from typing import Any

from takumori.base.fields import choice, number, optional_number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.sengensho.check import SGS, USUAL_DICE, Mode
from takumori.games.sengensho.settings import Settings
from takumori_ui.context import UI
from takumori_ui.markup import Node
from takumori_ui.roller.pads import TARGET, Pad, PadForm

_MODES: dict[Mode, Text] = {
    "ordinary": Text("通常", "Usual"),
    "careful": Text("慎重", "Careful"),
    "slow": Text("時間", "Slow"),
    "unlimited": Text("DP無制限", "Any DP"),
}


@record
class _Fields:
    value: int = number(Text("判定値", "Check value"), 5, low=-99)
    target: int | None = optional_number(TARGET)
    mode: Mode = choice(Text("振り方", "How to roll"), _MODES)
    dice: int = number(Text("ダイス（DP）", "Dice (DP)"), USUAL_DICE, low=1, high=99)
    blessing: int | None = optional_number(Text("加護", "Blessing"), high=99)

    def command(self, settings: Settings) -> str:
        return SGS(self.value, self.target, self.mode, self.dice, self.blessing or None).command


def _controls(ui: UI[Any], form: PadForm) -> Node:
    counted = form.value.mode in ("ordinary", "unlimited")
    return [
        form.numbers("value", "target"),
        form.presets("target", (None, 12, 15, 18, 21, 24)),
        form.field("mode"),
        form.numbers("dice", "blessing") if counted else form.numbers("blessing"),
    ]


PAD = Pad(
    Text("千幻抄", "Sengensho"),
    _Fields(),
    _controls,
    (
        (
            "SGS+7>=18",
            Text(
                "判定値7、目標値18。自動的成功・失敗あり", "Check value 7 against 18, with automatic results"
            ),
        ),
        (
            "SGSC+7>=14",
            Text("慎重行動：2Dで振り、12は自動的成功", "Careful: two dice, and 12 succeeds automatically"),
        ),
        ("SGST+7", Text("時間をかける：振らずに判定値+15", "Taking time: no dice, and +15")),
        ("2SGS+7", Text("戦闘でDPを2使う", "In combat, with 2 DP")),
        ("5SGSU+7", Text("DP無制限の判定。自動的成功・失敗なし", "No DP limit, and so no automatic results")),
        (
            "SGS+7@3>=18",
            Text("加護で+3。自動的成功はなくなる", "A blessing adds 3, and rules out automatic success"),
        ),
    ),
)
