"""Choosing a game: a new table, or a sample."""

from functools import partial
from typing import Any

from takumori.engine.game import load_game
from takumori.engine.registry import NAMES
from takumori.table.table import Table
from takumori_ui.book.entrance import scenario_box
from takumori_ui.context import UI
from takumori_ui.games import screens_of
from takumori_ui.markup import Node, div, h3, p, section
from takumori_ui.page import Page
from takumori_ui.screens.naming import adopt_apart
from takumori_ui.widgets.basics import button, card, icon


def page(ui: UI[Any]) -> Page:
    lead = ui.t(
        "ゲームを選んで卓を作ると、キャラクターシート、戦闘、セッションの進行が使えます。",
        "Start a table of one game to get character sheets, combat and the GM’s board.",
    )
    return Page(
        ui.t("ゲームを選ぶ", "Choose a game"),
        [p(".lead")[lead], ui.stage.route[0] == "session" and scenario_box(ui), game_cards(ui)],
    )


def game_cards(ui: UI[Any]) -> Node:
    return card(ui.t("新しい卓", "A new table"), div(".games")[[_game(ui, game_id) for game_id in NAMES]])


def open_sample(ui: UI[Any], game_id: str) -> None:
    game = load_game(game_id)
    name, state = game.sample(ui.language)
    adopt_apart(ui, Table("", name, game, state))
    ui.go("characters")


def start_table(ui: UI[Any], game_id: str, name: str = "") -> None:
    game = load_game(game_id)
    taken = {listing.name for listing in ui.admin.tables.store.listings()}
    names = (ui.t("卓{n}", "Table {n}", n=number) for number in range(1, len(taken) + 2))
    adopt_apart(ui, Table("", name or next(each for each in names if each not in taken), game, game.state()))
    ui.go("characters")


def _game(ui: UI[Any], game_id: str) -> Node:
    screens = screens_of(game_id)
    return section(".game", data_accent=game_id)[
        h3[icon(screens.icon), ui.say(NAMES[game_id])],
        p(".hint")[ui.say(screens.about)],
        div(".grid.two")[
            button(
                ui,
                ui.t("卓を作る", "New table"),
                partial(start_table, ui, game_id),
                look="primary",
                testid=f"new-{game_id}",
            ),
            button(
                ui, ui.t("サンプル", "Sample"), partial(open_sample, ui, game_id), testid=f"sample-{game_id}"
            ),
        ],
    ]
