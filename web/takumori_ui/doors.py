"""Screens that belong together share a door: one tile of the menu, and one strip of tabs over their routes."""

from collections.abc import Callable
from typing import Any, NamedTuple

from takumori.base.text import Text
from takumori.engine.registry import part_of
from takumori_ui.context import UI, href
from takumori_ui.markup import a, nav
from takumori_ui.page import Page


class DoorTab(NamedTuple):
    route: tuple[str, ...]
    name: Text
    is_open: Callable[[UI[Any]], object] = lambda ui: True


class Door(NamedTuple):
    name: Text
    icon: str
    tabs: tuple[DoorTab, ...]

    def open_tabs(self, ui: UI[Any]) -> list[DoorTab]:
        return [tab for tab in self.tabs if tab.is_open(ui)]


def _runs_a_game(ui: UI[Any]) -> bool:
    return ui.gm and bool(ui.table_game)


SCENARIO = Door(
    Text("シナリオ・予測", "Scenario and forecast"),
    "book-text",
    (
        DoorTab(("scenario",), Text("シナリオ", "Scenario"), _runs_a_game),
        DoorTab(
            ("forecast",), Text("予測", "Forecast"), lambda ui: ui.gm and part_of(ui.table_game, "forecaster")
        ),
    ),
)
GIVING = Door(
    Text("渡す・招待", "Give or invite"),
    "qr-code",
    (
        DoorTab(("give",), Text("QRで渡す", "Give by QR code"), _runs_a_game),
        DoorTab(("seats",), Text("スマホを招待", "Invite phones"), _runs_a_game),
        DoorTab(("display",), Text("みんなの画面", "The room’s screen"), lambda ui: ui.gm and not ui.at_home),
    ),
)
PAST = Door(
    Text("ログ・これまで", "Log and history"),
    "scroll-text",
    (
        DoorTab(("log",), Text("ログ", "Log")),
        DoorTab(("log", "statistics"), Text("ダイスの統計", "Roll statistics")),
        DoorTab(("campaign",), Text("これまでのシナリオ", "Past scenarios"), lambda ui: ui.table_game),
    ),
)
HELP = Door(
    Text("ルール・使い方", "Rules and guide"),
    "book-open",
    (DoorTab(("rules",), Text("ルール", "Rules")), DoorTab(("guide",), Text("使い方", "Guide"))),
)
_DOOR_OF = {tab.route: door for door in (SCENARIO, GIVING, PAST, HELP) for tab in door.tabs}


def _place_key(ui: UI[Any]) -> str:
    """Each viewer at each table has their own, since a route may name a hidden character."""
    return f"place/{ui.seating.drafts_prefix}"


def keep_place(ui: UI[Any]) -> None:
    ui.stage.jobs[_place_key(ui)] = ui.stage.route


def way_back(ui: UI[Any]) -> str:
    """To the screen of play that was left for the menu's."""
    return href(*(ui.stage.jobs.get(_place_key(ui)) or ("start" if ui.seating.is_new else "roll",)))


def behind_its_door(ui: UI[Any], page: Page) -> Page:
    here = ui.stage.route
    if (door := _DOOR_OF.get(here)) is None:
        return page
    tabs = door.open_tabs(ui)
    links = [
        a(".button", href=href(*tab.route), aria_current="page" if tab.route == here else None)[
            ui.say(tab.name)
        ]
        for tab in tabs
    ]
    has_strip = len(tabs) > 1 and any(tab.route == here for tab in tabs)
    strip = has_strip and nav(".tabs.door", aria_label=ui.say(door.name), data_testid="door")[links]
    return page._replace(body=[strip, page.body], back=way_back(ui))
