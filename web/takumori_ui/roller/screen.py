"""The roller's page."""

from typing import Any

from takumori_ui.context import UI
from takumori_ui.page import Page


def page(ui: UI[Any]) -> Page:
    return Page(ui.t("ダイス", "Dice"), None)
