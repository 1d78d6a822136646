"""The rules page: `rules.toml`, with the texts that it includes."""

from functools import cache
from pathlib import Path

from takumori.base.text import Text
from takumori.content.files import read_bilingual
from takumori.content.rulebook import Rulebook
from takumori.games.cthulhufica.sheet.terms import ABILITIES, SKILLS

TABLES_CALL = Text(
    "戦闘の章は参照していないため、戦闘は進行の補助です。命中判定と対抗判定はルールどおりですが、"
    "ダメージ式、軽減、防御・反撃・カバーリングの効果、距離と移動、同じ行動値の順（PCが先）は卓の判断です。",
    "The battle chapters were not consulted, so a fight is only assisted. Attacks and opposed checks follow the rules. "
    "Damage, its reduction, what guard, counter and cover do, range, movement and ties in initiative (PCs first) "
    "are the table’s call.",
)
"""The combat page shows this too."""


@cache
def rulebook() -> Rulebook:
    return read_bilingual(
        Path(__file__).with_name("rules.toml"),
        Rulebook,
        tables_call=TABLES_CALL,
        abilities=[*ABILITIES.values()],
        skills=[*SKILLS.values()],
    )
