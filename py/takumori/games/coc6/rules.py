"""The rules page: `rules.toml`, with the texts that it includes."""

from functools import cache
from pathlib import Path

from takumori.base.text import Text
from takumori.content.files import read_bilingual
from takumori.content.rulebook import Rulebook
from takumori.games.coc6.sheet.skills import SKILLS
from takumori.systems.investigation.rules import with_investigation

TABLES_CALL = Text(
    "回避や受け流しができるか、貫通するか、1ラウンドの攻撃回数、火器の先制は卓の判断です。アプリは制限しません。",
    "Whether a blow can be dodged or parried, whether it impales, attacks a round and a firearm’s first shot "
    "are the table’s call. The app does not limit them.",
)
"""The combat page shows this too."""


@cache
def rulebook() -> Rulebook:
    path = Path(__file__).with_name("rules.toml")
    own = read_bilingual(
        path, Rulebook, tables_call=TABLES_CALL, base_chances=SKILLS.listed("DEX×2", "EDU×5")
    )
    return with_investigation(own)
