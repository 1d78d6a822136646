"""What a player sees on a route that is the GM's."""

from typing import Any

from takumori_ui.context import UI
from takumori_ui.page import Page
from takumori_ui.widgets.basics import empty


def page(ui: UI[Any]) -> Page:
    text = ui.t(
        "この画面はGM用です。GMに渡してください。", "This screen is the GM’s. Please hand the phone back."
    )
    return Page(ui.t("GM用", "For the GM"), empty("lock", text))
