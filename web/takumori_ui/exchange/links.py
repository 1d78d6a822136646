"""A link's way into the home-screen app. iOS opens every link in a tab, whose storage that app cannot see."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.exchange.addresses import shared_link
from takumori_ui.context import UI, href
from takumori_ui.markup import Node, div, input, label
from takumori_ui.page import Dialog
from takumori_ui.sending import copy
from takumori_ui.widgets.basics import Look, button, hint

_ROUTE = re.compile(r"#/(join|import|part)/([\w-]+(?:\.[\w-]+)*)", re.ASCII)
_TYPED = "link-text"

_PASTE = Text("リンクを貼り付け", "Paste a link")
_COPIED = Text(
    "コピーしました。ホーム画面の卓守で、メニューの「リンクを貼り付け」を開いてください。",
    "Copied. Now open Paste a link in the home-screen app’s menu.",
)
_NOT_OURS = Text(
    "卓守のリンクではないようです。リンクの全体をコピーし直してください。",
    "That is no Takumori link. Copy the whole of it again.",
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
        hint(why), button(ui, ui.t("コピー", "Copy"), take, icon="copy", testid="copy-to-app")
    ]


def paste_button(ui: UI[Any], look: Look) -> Node:
    return button(ui, _PASTE, ui.opens(_paste_dialog), icon="clipboard-paste", look=look, testid="paste-link")


def link_field(
    ui: UI[Any], key: str, name: str, enter: Callable[[str], None], *, autofocus: bool = False
) -> Node:
    """Its text is in `Stage.jobs` under `key`, its test id. A link may hold a secret, so it is no stored draft."""
    field = input(
        id=key,
        type="text",
        autocomplete="off",
        spellcheck="false",
        value=ui.stage.jobs.get(key, ""),
        data_autofocus=autofocus,
        data_input=ui.on(lambda text: ui.stage.jobs.update({key: text}), key),
        data_enter=ui.on(enter, f"{key}-enter"),
        data_testid=key,
    )
    return div(".field")[label(for_=key)[name], field]


def _paste_dialog(ui: UI[Any]) -> Dialog:
    def follow(text: str) -> None:
        if not (route := route_in(text)):
            raise Error(_NOT_OURS)
        ui.stage.jobs.pop(_TYPED, None)
        ui.go(*route)

    name = ui.t(
        "招待、ハンドアウト、キャラクターのリンク", "A link to an invitation, a handout or a character"
    )
    typed = ui.stage.jobs.get(_TYPED, "")
    go = button(ui, ui.t("開く", "Open"), partial(follow, typed), look="primary", testid="link-open")
    return Dialog(ui.say(_PASTE), link_field(ui, _TYPED, name, follow, autofocus=True), go)
