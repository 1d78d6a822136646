"""How the 7th edition shows in a sheet from another tool."""

from collections.abc import Mapping

from takumori.systems.percentile.io.signs import ANY_CHARACTERISTIC, SheetSigns, follows

_SKILLS = ("威圧", "魅惑", "手さばき", "隠密", "自然", "鑑定", "サバイバル", "科学", "芸術/製作")
"""A group that plays the 6th may have added any one of these."""


def _fits(values: Mapping[str, int], median: int) -> tuple[bool, ...]:
    """The 6th's monsters have great STR and SIZ too, but no APP, EDU or DEX to match."""
    return (
        median >= 25 and (values["app"] >= 25 or values["edu"] >= 30 or values["dex"] >= 50),
        follows(values, "hp", ("con", "siz"), 10),
        follows(values, "mp", ("pow",), 5),
        not values.keys().isdisjoint(("ビルド", "bld", "build")),
    )


SIGNS = SheetSigns(
    7,
    "Cthulhu7th",
    "coc7",
    r"s?(cc[-+]?\d*\s*[<(]|far\()",
    _fits,
    {
        r"^s?(cc\(?[-+]?[12]\)?<=|cc\S*<=\S*[\d}][rhec](?![a-z])|far\()": 2,
        r"近接戦闘": 2,
        r"射撃[(:]": 1,
        # The 6th rolls five times a characteristic, and its palettes mostly say so.
        rf"^s?cc<=(\d+|\{{\w+\}})[ 【〈:]+{ANY_CHARACTERISTIC}[】〉]? *(判定|ロール)?[】〉]?$": 1,
        **{rf"(^|[ 【〈《:\d]){name}": 0.5 for name in _SKILLS},
    },
)
