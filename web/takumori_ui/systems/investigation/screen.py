"""The session screen: the board, the case file and, for the KP, the editor."""

from importlib import import_module

from takumori.systems.investigation.state import State
from takumori_ui.book.entrance import scenario_box
from takumori_ui.context import UI
from takumori_ui.page import Page
from takumori_ui.widgets.basics import tabs


def page(ui: UI[State]) -> Page:
    """Each tab is a module with `page(ui)`, imported when it is first opened."""
    names = {"board": ui.t("調査", "Board"), "case_file": ui.t("事件簿", "Case file")}
    if not ui.gm:
        names = dict(reversed(names.items()))
    elif ui.route:
        from takumori_ui.systems.investigation.editor import subpage

        if found := subpage(ui):
            return found
    if ui.gm:
        names["editor"] = ui.t("シナリオ", "Scenario")
    tab, bar = tabs(ui, "phase/tab", ui.t("セッションの表示", "Session view"), names)
    made: Page = import_module(f"takumori_ui.systems.investigation.{tab}").page(ui)
    unwritten = ui.gm and tab == "board" and not ui.state.session.scenario.phases
    return made._replace(body=[bar, unwritten and scenario_box(ui), made.body])
