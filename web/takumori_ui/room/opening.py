"""`#/display`: how the GM opens the room's window."""

from typing import Any

from takumori_ui.context import UI, href
from takumori_ui.markup import a, div, p, span
from takumori_ui.page import Page
from takumori_ui.widgets.basics import card, hint, icon


def page(ui: UI[Any]) -> Page:
    what = ui.t(
        "盤面、行動順、最新のロール、全員に見せた資料を、別のウィンドウに大きく映します。テレビや外部ディスプレイへ動かして使います。",
        "A second window shows the board, the turn order, the newest roll and what was shown to all, in large type. "
        "Move it to a TV or a second display.",
    )
    notes = ui.t(
        "そのウィンドウは、閉じるまでGMの画面にはなりません。別の端末に映すには、「スマホを招待」で全員用の席に招待します。",
        "That window never becomes the GM’s. To use another device, invite it to the room’s seat under Invite phones.",
    )
    opens = a(".button.primary", href=href("room"), target="_blank", rel="noopener", data_testid="open-room")[
        icon("tv"), span(".label")[ui.t("別のウィンドウで開く", "Open in a new window")]
    ]
    return Page(
        ui.t("みんなの画面", "The room’s screen"), div(".narrow")[card("", p[what], hint(notes))], opens
    )
