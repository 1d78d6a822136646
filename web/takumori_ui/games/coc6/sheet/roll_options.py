"""How an investigator's next roll is made: with which modifier, and whether in secret."""

from takumori.base.fields import flag, number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.games.coc6.state import State
from takumori_ui.context import UI
from takumori_ui.widgets.forms import Draft, draft


@record
class RollOptions:
    modifier: int = number(Text("補正（%）", "Modifier (%)"), low=-200, high=200)
    secret: bool = flag(Text("シークレットダイス", "A secret roll"))


def roll_options(ui: UI[State], who: str) -> Draft[RollOptions]:
    return draft(ui, ui.once("coc6/manner", who), RollOptions(), "Manner")
