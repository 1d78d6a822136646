"""How the 6th edition shows in a sheet from another tool."""

from collections.abc import Mapping

from takumori.systems.percentile.io.signs import ANY_CHARACTERISTIC, SheetSigns, follows

_SKILLS = ("こぶし", "組み[付つ]き", "頭突き", "マーシャルアーツ", "忍び歩き", "隠れる", "値切り", "博物学")


def _fits(values: Mapping[str, int], median: int) -> tuple[bool, ...]:
    return 0 < median < 25, follows(values, "hp", ("con", "siz"), 2), follows(values, "mp", ("pow",), 1)


SIGNS = SheetSigns(
    6,
    "Cthulhu",
    "coc",
    r"s?(ccb?\s*[<(]|resb?\(|cbrb?\()",
    _fits,
    {r"^s?(ccb|resb?\(|cbrb\()": 2, ANY_CHARACTERISTIC + r"\}?[*×x]\d": 2, **dict.fromkeys(_SKILLS, 1)},
)
