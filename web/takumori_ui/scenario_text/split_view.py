"""A scenario's text beside what was made of it. On a phone, a switch shows one at a time."""

from collections.abc import Callable
from functools import partial
from typing import Any

from takumori_ui.context import UI, Var
from takumori_ui.markup import Node, div
from takumori_ui.widgets.basics import button, choices
from takumori_ui.widgets.pasting import text_field

_LONG = 10_000
"""A browser is slow to lay out a field of many more characters, so that one waits until it is asked for."""


class SplitView:
    """`var(name, default)` gives its remembered choices, and `pane` is the side that it opens on."""

    def __init__(self, ui: UI[Any], var: Callable[[str, Any], Var], pane: str) -> None:
        self.ui, self.var = ui, var
        self._pane, self._line, self._visits = var("pane", pane), var("line", 0), var("visits", 0)

    @property
    def show_result(self) -> Callable[[], None] | None:
        """None while the result is known to be in view."""
        return None if self._pane.value == "result" else partial(self._pane.put, "result")

    def sides(self, text: str, typed: Callable[[str], object], result: Node, tools: Node = None) -> Node:
        def changed(new: str) -> None:
            # The tap that ends the typing must not load a result that nobody has seen.
            self._pane.put("text")
            typed(new)

        ui, line, visit = self.ui, self._line.value, self._visits.value
        names = {"result": ui.t("プレビュー", "Preview"), "text": ui.t("テキスト", "Text")}
        bar = choices(ui, ui.t("表示", "View"), names, self._pane.value, self._pane.set, look="tabs")
        if len(text) > _LONG and self._pane.value != "text":
            field = button(ui, ui.t("テキストを表示", "Show the text"), self._pane.set("text"), icon="pencil")
        else:
            name, place = (
                ui.t("シナリオのテキスト", "The scenario’s text"),
                f"{line} {visit}" if line else None,
            )
            field = text_field(ui, name, text, changed, rows=16, data_select=place)
        return div(".split", data_pane=self._pane.value)[
            bar, div(".stack.split-text")[field, tools], div(".stack.split-result")[result]
        ]

    def show_line(self, line: int) -> None:
        """The count of visits makes a second tap on the same finding lead there again."""
        self._pane.put("text")
        self._line.put(line)
        self._visits.put(self._visits.value + 1)
