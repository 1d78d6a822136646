"""What to say where the device will not keep its screen on."""

from typing import Any

from takumori.base.text import Text
from takumori_ui.context import UI
from takumori_ui.markup import Node, div
from takumori_ui.widgets.basics import callout

_REFUSED = Text(
    "この端末では、画面の消灯を止められませんでした。省電力モードを切るか、端末の設定で自動ロック（画面消灯）をオフにしてください。",
    "The device refused to keep the screen on. Turn off power saving, or turn off auto-lock in its settings.",
)
_UNABLE = Text(
    "この端末では、卓守から画面の消灯を止められません。遊ぶあいだは、端末の設定で自動ロック（画面消灯）をオフにしてください。",
    "Takumori cannot keep this screen on. While you play, turn off auto-lock in the device’s settings.",
)


def warning(ui: UI[Any], consequence: str = "") -> Node:
    """For a screen on which it is wanted."""
    status = ui.platform.status()
    if status.can_keep_awake and not status.awake_refused:
        return None
    advice = ui.say(_REFUSED if status.can_keep_awake else _UNABLE)
    return div(data_testid="will-sleep")[callout(consequence + advice, "warn", icon="moon")]
