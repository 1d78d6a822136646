"""How a scenario shows that it is for the 7th edition."""

from collections.abc import Mapping

from takumori.base.text import Text
from takumori.systems.percentile.style import EditionStyle


def _is_usual(values: Mapping[str, int]) -> bool:
    """Age leaves a few that are no multiples of five."""
    odd = sum(bool(each % 5) for each in values.values())
    is_large = len(values) > 2 and max(values.values()) > 30 and 4 * odd <= len(values)
    return is_large or any(values.get(name, 0) >= 40 for name in ("DEX", "APP", "EDU"))


STYLE = EditionStyle(
    Text("7版", "7th edition"),
    scale=5,
    is_usual=_is_usual,
    figures=r"(?:ビルド|(?<![a-z])(?:build|bld|mov))[ :|*]{1,6}[-+]?\d|(?:ビルド|MOV)[-+]?\d|\d ?% ?\(\d\d? ?/ ?\d\d?\)",
    called=r"(?<![\d.])7 ?版|第七版|coc ?7(?!\d)|(?<!\d)7th(?: ?ed|\)|$)|seventh edition|新クトゥルフ",
    habits=r"(?:ボーナス|ペナルティー?)・?ダイス|[イエ]クストリーム(?=[の成で)])|ハード(?:(?=の[ *]*[〈<《【])|成功)|の ?ハード(?![ァ-ー])"
    r"|プッシュ・?ロール|近接戦闘 ?[(:〉]|(?<=[〈<《【])(?:威圧|魅惑|隠密|手さばき)|(?:bonus|penalty) di[ec]"
    r"|(?<=[〈<《【])(?:科学|射撃|サバイバル)(?=\()|[〈<《【](?:STR|CON|POW|DEX|APP|INT)[〉>》】][ *]*ロール",
    opposing=range(35, 1000, 5),
    damage_penalties=("-1", "-2"),
    nearest={
        **dict.fromkeys(("こぶし", "パンチ", "キック", "組み付き", "組みつき", "頭突き"), "近接戦闘（格闘）"),
        **dict.fromkeys(
            ("こぶし/パンチ", "マーシャルアーツ", "fist/punch", "kick", "grapple"), "近接戦闘（格闘）"
        ),
        **dict.fromkeys(("隠れる", "忍び歩き", "hide", "sneak"), "隠密"),
        **{name: f"射撃（{name}）" for name in ("サブマシンガン", "マシンガン")},
        "法医学": "科学（法医学）",
        "隠す": "手さばき",
        "写真術": "芸術／製作（写真術）",
        "値切り": "説得",
        "博物学": "自然",
    },
)
