"""How a scenario shows that it is for the 6th edition."""

from collections.abc import Mapping

from takumori.base.text import Text
from takumori.systems.percentile.style import EditionStyle


def _is_usual(values: Mapping[str, int]) -> bool:
    """A few small multiples of five may be a rat of the 7th's. A huge monster still has a small DEX."""
    odd, is_slow = sum(bool(each % 5) for each in values.values()), values.get("DEX", 99) < 20
    if max(values.values()) <= 30:
        return bool(odd or is_slow or len(values) > 2)
    return is_slow and 2 * odd >= len(values)


STYLE = EditionStyle(
    Text("6版", "6th edition"),
    scale=1,
    is_usual=_is_usual,
    figures="(?!)",
    called=r"(?<![\d.])6 ?版|第六版|coc ?6(?!\d)|(?<!\d)6th(?: ?ed|\)|$)|sixth edition|旧クトゥルフ",
    habits=r"(?:STR|CON|POW|DEX|APP|INT) ?[×*x] ?[345](?![\dD])|抵抗(?:表|ロール)|ショックロール|忍び歩き|値切り"
    r"|マーシャルアーツ|(?<=[〈<《【])(?:隠れる|隠す|こぶし|キック|組み付き|博物学)|ccb ?<=|resistance (?:table|roll)",
    opposing=range(1, 35),
    damage_penalties=("-1D4", "-1D6"),
    nearest={
        **dict.fromkeys(("近接戦闘", "格闘", "fighting", "brawl"), "こぶし（パンチ）"),
        **dict.fromkeys(("隠密", "stealth"), "忍び歩き"),
        "ライフル/ショットガン": "ライフル",
        "手さばき": "隠す",
        "自然": "博物学",
    },
)
