"""The rulings that a table can switch."""

from typing import Literal

from takumori.base.fields import choice
from takumori.base.records import record
from takumori.base.text import Text


@record("cthulhufica.Settings")
class Settings:
    all_ones: Literal["ordinary", "fumble"] = choice(
        Text("出目がすべて1のとき", "When every die shows 1"),
        {
            "ordinary": Text("通常どおり達成値を出す", "An ordinary result"),
            "fumble": Text("ファンブル（達成値0）", "A fumble, with a total of 0"),
        },
        hint=Text("最初に振ったダイスだけを見ます。", "Only the first throw counts."),
        rule="C3",
    )
    floors: Literal["highest", "lowest"] = choice(
        Text("下限値が複数あるとき", "Of several floors"),
        {
            "highest": Text("最も高いものを使う", "The highest holds"),
            "lowest": Text("最も低いものを使う", "The lowest holds"),
        },
        hint=Text(
            "組み合わせたアセットの、クリティカル値の下限です。",
            "The floors that a combo's assets put under the critical value.",
        ),
        rule="C5",
    )
    tie: Literal["actor", "reactor"] = choice(
        Text("対抗判定で達成値が同じとき", "A tie in an opposed check"),
        {
            "actor": Text("アクション側の勝ち", "Goes to the actor"),
            "reactor": Text("リアクション側の勝ち", "Goes to the reactor"),
        },
        rule="C7",
    )
    wealth: Literal["search", "purchases"] = choice(
        Text("財産点を使える判定", "Wealth points add to"),
        {
            "search": Text("探索判定のみ", "Search checks only"),
            "purchases": Text("購入判定にも使える", "Purchase checks too"),
        },
        hint=Text("1点につき達成値に+1します。", "Each point adds 1 to the total."),
        rule="C26",
    )
