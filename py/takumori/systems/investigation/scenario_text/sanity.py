"""How a loss of sanity is written."""

import re
from typing import Any

from takumori.base.text import Text
from takumori.scenario_text.context import At
from takumori.scenario_text.values import FORMULA, Value, is_none
from takumori.scenario_text.vocabulary import Phrase
from takumori.scenario_text.words import PHRASE_LIMIT, fold

_SAN = r"(?:san値?|正気度|sanity) ?(?:チェック|ロール|判定|喪失|減少|check|roll|loss|c)?"


class Loss(Value):
    """`0/1D3`: what a success and a failure cost."""

    pattern = rf"\(?{FORMULA} ?/ ?{FORMULA}\)?"

    def read(self, text: str, at: At) -> Any:
        found = re.search(rf"{FORMULA} ?/ ?{FORMULA}", fold(text[:PHRASE_LIMIT]), re.I)
        if found and not re.fullmatch(rf"(?:{_SAN})?[ :(]*{re.escape(found[0])}[ )。]*", fold(text), re.I):
            at.keep(text)
        return found[0].replace(" ", "").upper() if found else "" if is_none(text) else text


def san_phrase(field: str) -> Phrase:
    """`正気度ロール 0/1D3`, `SANチェック（1/1d6）`, `SANc 1/1d4+1`. The field's value is a `Loss`."""
    loss = f"{{{field}}}"
    return Phrase(
        Text(f"正気度ロール {loss}", f"SAN check {loss}"),
        (
            rf"[〈<《【]?{_SAN}[〉>》】]? ?:? ?{loss}(?: ?を行う| ?が発生(?:する)?)?",
            rf"{loss} ?の?{_SAN}(?:を行う)?",
        ),
    )
