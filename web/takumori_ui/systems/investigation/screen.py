"""The session screen: the board, the case file and, for the KP, the editor."""

from importlib import import_module

from takumori.systems.investigation.board import boards
from takumori.systems.investigation.state import State
from takumori_ui.book.session import first_scenario, players_page, session_page
from takumori_ui.context import UI
from takumori_ui.markup import Node
from takumori_ui.page import Page
from takumori_ui.systems.investigation.edition import widgets_of


def page(ui: UI[State]) -> Page:
    """Each tab is a module with `page(ui)`, imported when it is first opened."""
    names = {"board": ui.t("調査", "Board"), "case_file": ui.t("事件簿", "Case file")}
    if not ui.gm:
        if not boards(ui.state):
            return players_page(ui)
        names = dict(reversed(names.items()))
    elif ui.route:
        from takumori_ui.systems.investigation.editor import subpage

        if found := subpage(ui):
            return found
    if ui.gm:
        names["editor"] = ui.t("シナリオ", "Scenario")

    def draw(tab: str) -> Page:
        made: Page = import_module(f"takumori_ui.systems.investigation.{tab}").page(ui)
        return made._replace(body=[tab == "board" and first_scenario(ui), made.body])

    return session_page(ui, names, draw, has_board=bool(ui.state.session.scenario.phases), calls=_calls)


def _calls(ui: UI[State]) -> Node:
    return widgets_of(ui).party_calls(ui)
