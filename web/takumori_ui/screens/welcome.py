"""Choosing a game: a new table, or a sample."""

from functools import partial
from typing import Any

from htpy import Node, div, h3, p, section

from takumori.base.text import Text
from takumori.games.game import load_game
from takumori.games.registry import NAMES
from takumori.table.table import Table
from takumori_ui.context import UI
from takumori_ui.page import Page
from takumori_ui.screens.naming import adopt_apart
from takumori_ui.widgets.basics import button, card, icon

_ABOUT = {
    "cthulhufica": (
        "flame",
        Text(
            "コンボの自動計算、崩壊率、クエストと秘密の管理。",
            "Combos that add themselves up, collapse, quests and secrets.",
        ),
    ),
    "coc6": (
        "search",
        Text(
            "探索者シート、SANチェック、調査フェイズの進行。",
            "Investigators, SAN checks and the investigation phase.",
        ),
    ),
    "sengensho": (
        "flower",
        Text(
            "判定の選択肢と確率、加護と所持金、DP戦闘。",
            "Checks with their odds, blessings and money, DP combat.",
        ),
    ),
    "howling": (
        "audio-waveform",
        Text(
            "絆と共鳴率、前衛・後衛の戦闘を自動で解決。",
            "Bonds, resonance, and front-and-rear combat worked out for you.",
        ),
    ),
}


def page(ui: UI[Any]) -> Page:
    lead = ui.t(
        "ゲームを選んで卓を作ると、キャラクターシート、戦闘、セッションの進行が使えます。",
        "Start a table of one game to get character sheets, combat and the GM’s board.",
    )
    return Page(ui.t("ゲームを選ぶ", "Choose a game"), [p(".lead")[lead], game_cards(ui)])


def game_cards(ui: UI[Any]) -> Node:
    return card(ui.t("新しい卓", "A new table"), div(".games")[[_game(ui, game_id) for game_id in NAMES]])


def open_sample(ui: UI[Any], game_id: str) -> None:
    game = load_game(game_id)
    name, state = game.sample(ui.language)
    adopt_apart(ui, Table("", name, game, state))
    ui.go("characters")


def start_table(ui: UI[Any], game_id: str) -> None:
    game = load_game(game_id)
    taken = {listing.name for listing in ui.sitting.shelf.listings()}
    names = (ui.t("卓{n}", "Table {n}", n=number) for number in range(1, len(taken) + 2))
    ui.sitting.adopt(Table("", next(name for name in names if name not in taken), game, game.state()))
    ui.go("characters")


def _game(ui: UI[Any], game_id: str) -> Node:
    mark, about = _ABOUT[game_id]
    return section(".game", data_accent=game_id)[
        h3[icon(mark), ui.say(NAMES[game_id])],
        p(".hint")[ui.say(about)],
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
