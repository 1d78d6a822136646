"""The rulings that a table can switch."""

from typing import Literal

from takumori.base.fields import choice, optional_number
from takumori.base.records import record
from takumori.base.text import Text


@record("coc6.Settings")
class Settings:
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
    impale_bonus: Literal["once", "twice"] = choice(
        Text("貫通でのダメージ・ボーナス", "In an impale, the damage bonus counts"),
        {"once": Text("1回だけ加える", "Once"), "twice": Text("2回加える", "Twice")},
        rule="I24",
    )
    ticks: Literal["critical", "never", "extreme", "success"] = choice(
        Text("成長チェックが自動で付く判定", "A roll ticks its skill by itself"),
        {
            "critical": Text("決定的成功", "On a critical"),
            "never": Text("付けない", "Never"),
            "extreme": Text("決定的成功と致命的失敗", "On a critical or a fumble"),
            "success": Text("すべての成功", "On any success"),
        },
        rule="I23",
    )
    skill_cap: int | None = optional_number(
        Text("作成時の技能の上限（%）", "Cap on a new investigator’s skills (%)"),
        low=1,
        hint=Text("超えた技能を知らせます。空欄なら99です。", "A skill over it is pointed out. Blank is 99."),
    )
