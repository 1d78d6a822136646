"""The rulings that a table of either edition can switch."""

from typing import Literal

from takumori.base.fields import choice, optional_number
from takumori.base.records import record
from takumori.base.text import Text


@record("coc6.Settings")
class SharedSettings:
    special_rank: Literal["remaining", "printed"] = choice(
        Text("スペシャルを成功2回と数えるランク", "The rank at which a special counts as two"),
        {
            "remaining": Text("残りのランクが2以上", "A remaining rank of 2 or more"),
            "printed": Text("元のランクが2以上", "A printed rank of 2 or more"),
        },
        hint=Text(
            "2回と数えたスペシャルでは、追加判定はできません。",
            "A special that counts as two gives no extra roll.",
        ),
        rule="I6",
    )
    penalties: Literal["all", "shown"] = choice(
        Text("終了時にペナルティを適用する項目", "At the end, penalties apply for"),
        {
            "all": Text("未調査の項目すべて", "All unopened items"),
            "shown": Text("公開済みの項目のみ", "Only the items that were shown"),
        },
        rule="I15",
    )
    skill_cap: int | None = optional_number(
        Text("作成時の技能の上限（%）", "Cap on a new investigator’s skills (%)"),
        low=1,
        hint=Text("超えた技能を知らせます。空欄なら99です。", "A skill over it is pointed out. Blank is 99."),
    )
