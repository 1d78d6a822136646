"""The pad of Pebbles."""

from takumori.base.fields import number
from takumori.base.records import record
from takumori.base.text import Text
from takumori_ui.roller.pads import DICE, Pad


@record
class _Handful:
    count: int = number(DICE, 2, low=1, high=9)

    def command(self, settings):
        return f"{self.count}PB"


PAD = Pad(Text("小石", "Pebbles"), _Handful(), lambda ui, form: form.numbers("count"))
