"""The page's routes. A screen's module is imported on its first visit, and has `page(ui)`."""

from importlib import import_module
from typing import Any, NamedTuple
from urllib.parse import unquote

from takumori_ui.context import UI
from takumori_ui.page import Page


class Screen(NamedTuple):
    module: str
    """`{game}` stands for the open game's id."""
    needs_game: bool = False
    gm_only: bool = False


SCREENS = {
    "roll": Screen("roller.screen"),
    "characters": Screen("screens.characters", needs_game=True),
    "combat": Screen("games.{game}.combat", needs_game=True),
    "session": Screen("games.{game}.session", needs_game=True),
    "log": Screen("screens.log"),
    "rules": Screen("screens.rules"),
    "settings": Screen("screens.settings"),
    "tables": Screen("screens.tables", gm_only=True),
    "import": Screen("exchange.screen", gm_only=True),
    "forecast": Screen("forecast.screen", needs_game=True, gm_only=True),
}


def parse_route(fragment: str) -> tuple[str, ...]:
    route = tuple(unquote(part) for part in fragment.removeprefix("#").split("/") if part)
    return route if route and route[0] in SCREENS else ("roll",)


def page_for(ui: UI[Any]) -> Page:
    screen = SCREENS[ui.stage.route[0]]
    name = screen.module.format(game=ui.game.id)
    if screen.gm_only and not ui.gm:
        name = "screens.closed"
    elif screen.needs_game and not ui.game.id:
        name = "screens.welcome" if ui.gm else "screens.closed"
    page: Page = import_module(f"takumori_ui.{name}").page(ui)
    return page
