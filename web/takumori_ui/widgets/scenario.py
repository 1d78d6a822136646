"""Preparing a scenario: its map, its warnings and its file."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any, TypeVar

from htpy import Node, div, li, ul

from takumori.games.commands import AnyCommand
from takumori.games.plot import Branch, Caution, Plot
from takumori.saves.scenario import read_scenario, write_scenario
from takumori_ui.context import UI, Action
from takumori_ui.screens.backups import file_name
from takumori_ui.widgets.basics import button, callout, card, file_button, hint

S = TypeVar("S")


def plot_map(ui: UI[Any], plot: Plot, icons: Mapping[str, str], edit: Callable[[str], Action]) -> Node:
    """`icons` is by the kind of point, and `edit(id)` opens a point's editor."""
    reachable = plot.reachable()

    def draw(branch: Branch) -> Node:
        point, look, note = branch.point, "", ui.say(branch.point.note)
        if branch.again:
            look, note = "again", ui.t("続きは別の場所に", "Continued elsewhere")
        elif point.id not in reachable:
            look, note = "lost", ui.t("登場しません", "Never appears")
        row = button(
            ui, point.name, edit(point.id), look="row", icon=icons.get(point.kind, "circle"), detail=note
        )
        return li(class_=look or None)[
            row, bool(branch.branches) and ul[[draw(each) for each in branch.branches]]
        ]

    branches = [draw(branch) for branch in plot.tree()]
    legend = ui.t(
        "字下げされたものは、その上のものから開かれます。",
        "Each indented entry is revealed by the one above it.",
    )
    return card(ui.t("つながり", "Map"), hint(legend), branches and ul(".plot")[branches])


def cautions(ui: UI[Any], found: Iterable[Caution], edit: Callable[[str], Action]) -> Node:
    rows = [
        button(ui, caution.text, edit(caution.about), look="row", icon="triangle-alert")
        if caution.about
        else callout(ui.say(caution.text), "warn", icon="triangle-alert")
        for caution in found
    ]
    if not rows:
        return callout(
            ui.t("問題は見つかりませんでした。", "No problems were found."), "good", icon="circle-check"
        )
    return card(ui.t("注意 {n}件", "Warnings: {n}", n=len(rows)), div(".list")[rows], tone="warn")


def scenario_file_buttons(ui: UI[Any], scenario: S, title: str, load: Callable[[S], AnyCommand]) -> Node:
    """`load(scenario)` is the game's command that puts an imported scenario in place."""

    def export() -> None:
        data = write_scenario(ui.game.id, scenario)
        ui.platform.download(file_name(ui, title or "scenario", "json"), data, "application/json")

    def chosen(_: str, data: bytes) -> None:
        ui.do(load(read_scenario(data, ui.game.id, type(scenario))))

    return div(".grid.two")[
        button(ui, ui.t("書き出す", "Export"), export, icon="save", testid="export-scenario"),
        file_button(ui, ui.t("読み込む", "Import"), chosen, testid="import-scenario"),
    ]
