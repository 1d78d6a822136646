"""Exporting a character."""

from typing import Any

from takumori_ui.context import UI
from takumori_ui.page import Dialog


def export_dialog(ui: UI[Any], who: str) -> Dialog:
    return Dialog(ui.say(ui.state.get(who).title), None)


def handout_dialog(ui: UI[Any], title: str, text: str) -> Dialog:
    return Dialog(title, None)
