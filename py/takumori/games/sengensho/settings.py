"""The rulings that a table can switch."""

from typing import Literal

from takumori.base.fields import choice
from takumori.base.records import record
from takumori.base.text import Text


@record("sengensho.Settings")
class Settings:
    tie: Literal["passive", "active"] = choice(
        Text("対抗判定で達成値が同じとき", "A tie in an opposed check"),
        {
            "passive": Text("受動側の勝ち", "The passive side wins"),
            "active": Text("能動側の勝ち", "The active side wins"),
        },
        hint=Text("双方が自動的成功のときも同じです。", "Two automatic successes are a tie too."),
        rule="S13",
    )
