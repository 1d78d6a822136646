"""The session screen: play, who knows what, the record and, for the GM, the editor."""

from functools import partial
from importlib import import_module

from takumori.games.cthulhufica.state import State
from takumori_ui.book.place import open_board
from takumori_ui.book.session import players_page, session_page
from takumori_ui.context import UI
from takumori_ui.games.cthulhufica.session.give_up import pause_notice, resume_button
from takumori_ui.markup import Node
from takumori_ui.page import Page
from takumori_ui.widgets.basics import button


def page(ui: UI[State]) -> Page:
    """Each tab is a module with `page(ui)`, imported when it is first opened."""
    if ui.state.paused:
        return Page(ui.t("中断中", "Paused"), pause_notice(ui), resume_button(ui))
    names = {
        "play": ui.t("進行", "Play"),
        "secrets": ui.t("秘密", "Secrets"),
        "record": ui.t("記録", "Record"),
    }
    if ui.gm:
        names["editor"] = ui.t("シナリオ", "Scenario")
        if ui.route:
            from takumori_ui.games.cthulhufica.session.editor import subpage

            if found := subpage(ui):
                return found
    elif ui.state.find(ui.viewer):
        names = {"secrets": ui.t("自分の情報", "My file"), "play": names["play"], "record": names["record"]}

    def draw(tab: str) -> Page:
        made: Page = import_module(f"takumori_ui.games.cthulhufica.session.{tab}").page(ui)
        return made

    if not ui.gm and not _has_board(ui.state) and not ui.state.session.scenario.handouts:
        return players_page(ui, draw("play").body)
    return session_page(ui, names, draw, has_board=_has_board(ui.state), calls=_calls)


def _has_board(state: State) -> bool:
    scenario = state.session.scenario
    return bool(scenario.quests or scenario.triggers) or state.session.progress.stage != "preplay"


def _calls(ui: UI[State]) -> Node:
    """Linkages, collapse and the backtrack are the game's own, whatever the scenario."""
    name = ui.t("プリプレイへ", "To the pre-play")
    return ui.state.session.progress.stage == "preplay" and button(
        ui, name, partial(open_board, ui), icon="play"
    )
