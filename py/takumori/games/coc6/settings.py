"""The rulings that a table can switch."""

from typing import Literal

from takumori.base.fields import choice
from takumori.base.records import record
from takumori.base.text import Text
from takumori.systems.percentile.settings import SharedSettings


@record("coc6.Settings")
class Settings(SharedSettings):
    criticals: Literal["CCB", "CC"] = choice(
        Text("決定的成功と致命的失敗", "Criticals and fumbles"),
        {
            "CCB": Text("1〜5と96〜100（CCB）", "1-5 and 96-100 (CCB)"),
            "CC": Text("1と100（CC）", "1 and 100 (CC)"),
        },
        hint=Text(
            "シートやボタンから振る判定に使います。入力したコマンドは書いたとおりに振ります。",
            "For checks rolled from sheets and buttons. A typed command is rolled as written.",
        ),
        rule="I16",
    )
    critical_is_special: Literal["yes", "no"] = choice(
        Text("調査での決定的成功", "A critical on an investigation"),
        {
            "yes": Text("スペシャルとして扱う", "Counts as a special"),
            "no": Text("スペシャルとして扱わない", "Does not count as a special"),
        },
        rule="I5",
    )
    impale_bonus: Literal["once", "twice"] = choice(
        Text("貫通でのダメージ・ボーナス", "In an impale, the damage bonus counts"),
        {"once": Text("1回だけ加える", "Once"), "twice": Text("2回加える", "Twice")},
        rule="I24",
    )
    ticks: Literal["critical", "never", "extreme", "success"] = choice(
        Text("成長チェックが自動で付く判定", "Rolls that tick their skill"),
        {
            "critical": Text("決定的成功", "Criticals"),
            "never": Text("付けない", "None"),
            "extreme": Text("決定的成功と致命的失敗", "Criticals and fumbles"),
            "success": Text("すべての成功", "Every success"),
        },
        rule="I23",
    )
