"""The rulings that a table can switch."""

from typing import Literal

from takumori.base.fields import choice
from takumori.base.records import record
from takumori.base.text import Text
from takumori.systems.percentile.settings import SharedSettings


@record("coc7.Settings")
class Settings(SharedSettings):
    luck: Literal["kept", "spent"] = choice(
        Text("幸運の消費", "Spending Luck"),
        {
            "kept": Text("消費できない", "Luck cannot be spent"),
            "spent": Text("消費して出目を下げられる", "Luck can be spent to lower a roll"),
        },
        rule="N8",
    )
    death: Literal["over", "at_least"] = choice(
        Text("1回のダメージでの即死", "One hit kills when it is"),
        {
            "over": Text("最大HPを超えたとき", "More than the maximum HP"),
            "at_least": Text("最大HP以上のとき", "The maximum HP or more"),
        },
        rule="N15",
    )
    support: Literal["points", "die"] = choice(
        Text("調査での支援1回の効果", "Each support on an investigation adds"),
        {"points": Text("技能値+20", "20 points"), "die": Text("ボーナス・ダイス1個", "A bonus die")},
        rule="N19",
    )
