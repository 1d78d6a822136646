"""The page's routes. A shared screen's module is imported on its first visit, and has `page(ui)`."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple
from urllib.parse import unquote

from takumori_ui.context import UI
from takumori_ui.doors import behind_its_door
from takumori_ui.games import screens_of
from takumori_ui.page import Page, Redirect


class Screen(NamedTuple):
    page: Callable[[UI[Any]], Page]
    needs_game: bool = False
    gm_only: bool = False
    needs_table: bool = False
    """A group's, and not one of My characters."""


def _shared(module: str) -> Callable[[UI[Any]], Page]:
    return lambda ui: import_module(f"takumori_ui.{module}").page(ui)


def _session(ui: UI[Any]) -> Page:
    """A game with tabs of its own puts the document beside them itself."""
    from takumori_ui.book.session import simple_page

    screens = screens_of(ui.game.id)
    return screens.session(ui) if screens.board_tab else simple_page(ui)


SCREENS = {
    "start": Screen(_shared("screens.start"), gm_only=True),
    "mine": Screen(_shared("own.screen"), gm_only=True),
    "roll": Screen(_shared("roller.screen")),
    "characters": Screen(_shared("screens.characters"), needs_game=True),
    "combat": Screen(lambda ui: screens_of(ui.game.id).combat(ui), needs_game=True),
    "session": Screen(_session, needs_game=True, needs_table=True),
    "scenario": Screen(_shared("book.editor"), needs_game=True, gm_only=True, needs_table=True),
    "folder": Screen(_shared("book.folder")),
    "part": Screen(_shared("exchange.scanner")),
    "campaign": Screen(_shared("campaign.screen"), needs_game=True),
    "log": Screen(_shared("screens.log")),
    "rules": Screen(_shared("screens.rules")),
    "guide": Screen(_shared("screens.guide")),
    "settings": Screen(_shared("screens.settings")),
    "tables": Screen(_shared("screens.tables"), gm_only=True),
    "give": Screen(_shared("exchange.handing"), needs_game=True, gm_only=True, needs_table=True),
    "display": Screen(_shared("room.opening"), gm_only=True),
    "seats": Screen(_shared("live.seats"), needs_game=True, gm_only=True, needs_table=True),
    "join": Screen(_shared("live.joining")),
    "seat": Screen(_shared("live.arrival")),
    "import": Screen(_shared("exchange.screen"), gm_only=True),
    "forecast": Screen(_shared("forecast.screen"), needs_game=True, gm_only=True, needs_table=True),
}


ROOM = ("room",)
"""It stands apart from the screens, since it has no shell and no way back."""


def parse_route(fragment: str) -> tuple[str, ...]:
    route = tuple(unquote(part) for part in fragment.removeprefix("#").split("/") if part)
    return route if route and route[0] in (*SCREENS, *ROOM) else ("roll",)


def page_for(ui: UI[Any]) -> Page:
    if ui.stage.route == ROOM:
        return _shared("room.screen")(ui)
    screen = SCREENS[ui.stage.route[0]]
    remote = ui.seating.remote
    if remote and ui.route and screen is SCREENS["import"]:
        from takumori_ui.exchange.receiving import at_a_seat

        return at_a_seat(ui)
    if remote and (screen.gm_only or (screen.needs_game and not remote.viewer)):
        raise Redirect("seat")
    if screen.gm_only and not ui.gm:
        return _shared("screens.closed")(ui)
    if screen.needs_game and not (ui.table_game if screen.needs_table else ui.game.id):
        return _shared("screens.welcome" if ui.gm else "screens.closed")(ui)
    return behind_its_door(ui, screen.page(ui))
