"""The combat screen."""

from takumori.games.howling.state import State
from takumori.games.tracker import EndFight, EndTurn, NextRound, StartFight, whose_turn
from takumori_ui.context import UI
from takumori_ui.page import Page
from takumori_ui.widgets.basics import button
from takumori_ui.widgets.tracker import line_up, round_bar, turn_list


def page(ui: UI[State]) -> Page:
    if ui.state.fight is None:
        return line_up(ui, StartFight)
    step = button(
        ui, ui.t("次へ", "Next"), EndTurn() if whose_turn(ui.state) else NextRound(), look="primary"
    )
    return Page(ui.t("戦闘", "Combat"), [round_bar(ui, "", EndFight()), turn_list(ui)], step)
