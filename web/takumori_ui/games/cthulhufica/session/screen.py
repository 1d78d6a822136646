"""The session screen: play, who knows what, the record and, for the GM, the editor."""

from importlib import import_module

from takumori.games.cthulhufica.state import State
from takumori_ui.context import UI
from takumori_ui.games.cthulhufica.session.give_up import pause_notice, resume_button
from takumori_ui.page import Page
from takumori_ui.widgets.basics import tabs


def page(ui: UI[State]) -> Page:
    """Each tab is a module with `page(ui)`, imported when it is first opened."""
    if ui.state.paused:
        return Page(ui.t("中断中", "Paused"), pause_notice(ui), resume_button(ui))
    names = {
        "play": ui.t("進行", "Play"),
        "secrets": ui.t("情報", "Secrets"),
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
    tab, bar = tabs(ui, "story/tab", ui.t("セッションの表示", "Session view"), names)
    made: Page = import_module(f"takumori_ui.games.cthulhufica.session.{tab}").page(ui)
    return made._replace(body=[bar, made.body])
