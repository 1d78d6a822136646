"""The rules page: `rules.toml`, with the texts that it includes."""

from functools import cache
from pathlib import Path

from takumori.base.text import Text
from takumori.content.files import read_bilingual
from takumori.content.rulebook import Rulebook
from takumori.games.sengensho.terms import KINDS, TRAITS

TABLES_CALL = Text(
    "戦闘の章は参照していないため、戦闘は進行の補助です。DPで振る判定と対抗判定はルールどおりですが、"
    "各行動の特性値とスキル、ダメージと軽減、ガード・カバー・接近の効果、宣言の縛りと同数の順（PCが先）は卓の判断です。",
    "The combat chapter was not consulted, so a fight is only assisted. Checks with DP and opposed checks follow the rules. "
    "The trait and skill of each move, damage and its reduction, what guard, cover and approach do, "
    "how far a declaration binds, and ties in the order (PCs first) are the table’s call.",
)
"""The combat page shows this too."""


@cache
def rulebook() -> Rulebook:
    return read_bilingual(
        Path(__file__).with_name("rules.toml"),
        Rulebook,
        tables_call=TABLES_CALL,
        traits=[*TRAITS.values()],
        kinds_of_power=[name for kind, name in KINDS.items() if kind != "other"],
    )
