"""What the GM can do with the paragraphs that are selected in the document."""

from collections.abc import Callable
from functools import partial
from typing import Any

from takumori.engine.events import GM, PLAYERS
from takumori.scenario.book_rules import HANDOUTS, Paper
from takumori.scenario.excerpts import GiveExcerpt, holders_of, opening_of
from takumori_ui.book.dealing import taker_chip
from takumori_ui.book.kept import qr_button
from takumori_ui.context import UI
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, icon_button, prose


def give_bar(ui: UI[Any], text: str, done: Callable[[], object]) -> Node:
    """It stays after a tap, so that each further PC takes one more. A second tap on a name takes it back."""
    holders = holders_of(ui.state, text)

    def taker(to: str, name: str) -> Node:
        return taker_chip(ui, name, GiveExcerpt(text, to, to not in holders), held=to in holders)

    def turn_round() -> None:
        ui.show_to(PLAYERS)  # Whoever closes the words finds the players' screen behind them.
        ui.opens(_held_out, text)()

    paper = Paper(HANDOUTS, opening_of(text), text)
    return div(".give-bar", data_testid="give-bar")[
        div(".chips.takers", role="group", aria_label=ui.t("この文章を渡す相手", "Who is given these words"))[
            taker(PLAYERS, ui.t("全員に見せる", "Show to all")),
            [taker(pc.id, ui.say(pc.title)) for pc in ui.state.pcs],
            div(".give-tools")[
                icon_button(
                    ui,
                    "smartphone",
                    ui.t("この文章だけを画面に出す", "Hold out only these words"),
                    turn_round,
                ),
                qr_button(ui, paper, small=True),
                icon_button(ui, "x", ui.t("選択をやめる", "Clear the selection"), done),
            ],
        ]
    ]


def _held_out(ui: UI[Any], text: str) -> Dialog:
    back = button(ui, ui.t("長押しでGMへ", "Hold for GM"), partial(ui.show_to, GM), icon="lock", hold=True)
    return Dialog(ui.t("GMから", "From the GM"), div(".held-out", data_testid="held-out")[prose(text)], back)
