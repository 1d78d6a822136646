"""The rules page: `rules.toml`, with the texts that it includes."""

from functools import cache
from pathlib import Path

from takumori.base.text import Text
from takumori.content.files import read_bilingual
from takumori.content.rulebook import Rulebook
from takumori.games.coc7.sheet.skills import SKILLS
from takumori.systems.investigation.rules import with_investigation

TABLES_CALL = Text(
    "距離と遮蔽、マヌーバーの効果、装填や故障の修理にかかる時間は卓の判断です。フルオート射撃は、ダイス画面のFARで振ります。",
    "Range and cover, what a manoeuvre does, and how long it takes to reload or clear a jam are the table’s call. "
    "Roll automatic fire with FAR on the dice screen.",
)
"""The combat page shows this too."""


@cache
def rulebook() -> Rulebook:
    path = Path(__file__).with_name("rules.toml")
    return with_investigation(
        read_bilingual(path, Rulebook, tables_call=TABLES_CALL, base_chances=SKILLS.listed("DEX/2", "EDU"))
    )
