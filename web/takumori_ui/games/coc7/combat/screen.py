"""The combat screen."""

from takumori.engine.tracker import StartFight
from takumori.games.coc7.state import State
from takumori_ui.context import UI
from takumori_ui.page import Page
from takumori_ui.systems.percentile.health import condition_badges
from takumori_ui.widgets.tracker import line_up


def page(ui: UI[State]) -> Page:
    return line_up(ui, StartFight, None, condition_badges)
