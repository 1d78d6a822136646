"""The rulings that a table can switch."""

from typing import Literal

from takumori.base.fields import choice
from takumori.base.records import record
from takumori.base.text import Text


@record("howling.Settings")
class Settings:
    difficulty: Literal["exceed", "reach"] = choice(
        Text("判定に成功する条件", "A check succeeds when its successes"),
        {
            "exceed": Text("達成値が難易度を上回る", "Exceed the difficulty"),
            "reach": Text("達成値が難易度以上", "Reach the difficulty"),
        },
        hint=Text("原文どおりなら「上回る」です。", "As written, they must exceed it."),
        rule="H1",
    )
    tie: Literal["hit", "miss"] = choice(
        Text("命中と回避の達成値が同じとき", "When attack and dodge tie"),
        {
            "hit": Text("命中する（0対0でも）", "The attack hits, even at 0-0"),
            "miss": Text("回避される", "The attack misses"),
        },
        rule="H15",
    )
    damage_dice: Literal["failed", "successful"] = choice(
        Text("ダメージに加えるダイスの個数", "Damage counts the attack's"),
        {
            "failed": Text("失敗したダイス（1〜3）", "Failed dice (1-3)"),
            "successful": Text("成功したダイス（4〜6）", "Successful dice (4-6)"),
        },
        hint=Text("原文どおりなら失敗したダイスです。", "As written, it counts the failed dice."),
        rule="H16",
    )
