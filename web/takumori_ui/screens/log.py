"""The full log."""

from typing import Any

from htpy import div

from takumori_ui.context import UI
from takumori_ui.page import Page
from takumori_ui.widgets.results import entry_view


def page(ui: UI[Any]) -> Page:
    return Page(
        ui.t("ログ", "Log"), div(".list")[[entry_view(ui, entry, compact=True) for entry in ui.entries(50)]]
    )
