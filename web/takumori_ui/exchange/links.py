"""A link's way into the home-screen app. iOS opens every link in a tab, whose storage that app cannot see."""

import re
from functools import partial
from typing import Any

from takumori.base.text import Text
from takumori.exchange.addresses import shared_link
from takumori_ui.context import UI, href
from takumori_ui.markup import Node, div
from takumori_ui.sending import copy
from takumori_ui.widgets.basics import Look, button, hint

_ROUTE = re.compile(r"#/(join|import|part)/([\w-]+(?:\.[\w-]+)*)", re.ASCII)
TO_PASTE = "to paste"
"""In `Stage.jobs`: `#/join` opens with its field in focus."""

_PASTE = Text("リンクを貼り付け", "Paste a link")
_COPIED = Text(
    "コピーしました。ホーム画面の卓守で、メニューの「読み取る・参加」に貼り付けてください。",
    "Copied. Now paste it under Scan or join in the home-screen app’s menu.",
)


def route_in(text: str) -> tuple[str, ...]:
    """Where the link in this text leads, whichever site it names. Empty if there is none."""
    return found.groups() if (found := _ROUTE.search(text)) else ()


def copy_offer(ui: UI[Any], *route: str) -> Node:
    """No page can tell whether the app is installed, so this asks nothing and blocks nothing."""
    if not ui.platform.status().apart_from_app:
        return None
    why = ui.t(
        "ホーム画面の卓守を使っているなら、リンクをコピーして、そちらに貼り付けてください。",
        "If you use Takumori from the home screen, copy the link and paste it there.",
    )
    take = partial(copy, ui, shared_link(ui.platform.address, href(*route)), _COPIED)
    return div(".to-the-app")[
        hint(why), button(ui, ui.t("コピー", "Copy"), take, icon="copy", testid="copy-to-app", early=True)
    ]


def paste_button(ui: UI[Any], look: Look) -> Node:
    def to_the_field() -> None:
        ui.stage.jobs[TO_PASTE] = True
        ui.go("join")

    return button(ui, _PASTE, to_the_field, icon="clipboard-paste", look=look, testid="paste-link")
