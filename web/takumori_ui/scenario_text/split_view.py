"""A scenario's text beside what was made of it. On a phone, a switch shows one at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from takumori.base.text import Text
from takumori.scenario_text.context import Finding
from takumori.scenario_text.reading import Reading
from takumori.scenario_text.scenarios import to_text
from takumori_ui.context import UI, Var
from takumori_ui.markup import Node, details, div, summary
from takumori_ui.widgets.basics import button, callout, card, choices, hint, prose
from takumori_ui.widgets.pasting import text_field

_KINDS = {
    "warning": Text("注意", "Warnings"),
    "guessed": Text("推測したもの", "Guessed"),
    "kept": Text("GM用のメモに残したもの", "Kept as the GM’s notes"),
    "understood": Text("読み取れたもの", "Understood"),
}
_AT_FIRST = 40
"""Findings of one kind that are drawn before anyone asks for the rest."""


class SplitView:
    """`var(name, default)` gives its remembered choices, and `pane` is the side that it opens on."""

    def __init__(self, ui: UI[Any], var: Callable[[str, Any], Var], pane: str) -> None:
        self.ui, self.var = ui, var
        self._pane, self._place = var("pane", pane), var("place", [0, 0])

    def sides(self, text: str, typed: Callable[[str], object], result: Node, tools: Node = None) -> Node:
        ui, (line, visit) = self.ui, self._place.value
        names = {"result": ui.t("読み取り結果", "Result"), "text": ui.t("テキスト", "Text")}
        bar = choices(ui, ui.t("表示", "View"), names, self._pane.value, self._pane.set, look="tabs")
        name = ui.t("シナリオのテキスト", "The scenario’s text")
        field = text_field(ui, name, text, typed, rows=16, data_select=f"{line} {visit}" if line else None)
        return div(".split", data_pane=self._pane.value)[
            bar, div(".stack.split-text")[field, tools], div(".stack.split-result")[result]
        ]

    def _show(self, line: int) -> None:
        """The count of visits makes a second tap on the same finding lead there again."""
        self._pane.put("text")
        self._place.put([line, self._place.value[1] + 1])

    def findings(self, reading: Reading, game_id: str) -> Node:
        groups = {kind: [each for each in reading.findings if each.kind == kind] for kind in _KINDS}
        clean = not groups["warning"] and callout(
            self.ui.t("問題は見つかりませんでした。", "No problems were found."), "good", icon="circle-check"
        )
        lists = [self._group(kind, found) for kind, found in groups.items() if found]
        return [clean, lists, self._whole(reading, game_id)]

    def _group(self, kind: str, found: Sequence[Finding]) -> Node:
        ui, whole = self.ui, self.var(f"all/{kind}", False)
        shown = found if whole.value else found[:_AT_FIRST]
        rest = len(found) - len(shown)
        more = bool(rest) and button(ui, ui.t("あと{n}件を表示", "Show {n} more", n=rest), whole.set(True))
        body = details(open=kind != "kept", data_testid=f"findings-{kind}")[
            summary[f"{ui.say(_KINDS[kind])} ({len(found)})"],
            div(".findings")[[*map(self._row, shown)], more],
        ]
        return card("", body, tone="warn" if kind == "warning" else "plain")

    def _row(self, finding: Finding) -> Node:
        ui = self.ui
        if not finding.line:
            return callout(ui.say(finding.text), "warn", icon="triangle-alert")
        where = ui.t("{n}行目", "Line {n}", n=finding.line)
        return button(ui, finding.text, partial(self._show, finding.line), look="row", detail=where)

    def _whole(self, reading: Reading, game_id: str) -> Node:
        """Written out again, every value stands under the label that it was given."""
        ui, shown = self.ui, self.var("whole", False)
        toggle = button(
            ui,
            ui.t("どの欄に入ったかを見る", "See which field took what"),
            shown.set(not shown.value),
            icon="scroll-text",
            pressed=shown.value,
        )
        if not shown.value:
            return toggle
        note = ui.t(
            "読み取った内容を、見出しと欄の名前つきで書き直したものです。",
            "The result, written out with its labels.",
        )
        text = ui.memo(
            "scenario text", (reading.file,), lambda: prose(to_text(reading.file, game_id, ui.language))
        )
        return [toggle, card("", hint(note), text)]
