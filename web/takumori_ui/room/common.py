"""What the games' boards for the room are made of."""

from collections.abc import Callable
from typing import Any

from takumori.engine.tracker import fight_of
from takumori_ui.context import UI
from takumori_ui.markup import Node, b, div, h2, span
from takumori_ui.widgets.people import gauges, status_badges
from takumori_ui.widgets.tracker import turn_list

Line = Callable[[UI[Any], Any], Node]


def headline(title: str, detail: str = "") -> Node:
    return div(".room-headline")[h2[title], detail and span[detail]]


def party(ui: UI[Any], line: Line = lambda ui, pc: None, look: Callable[[Any], str] = lambda pc: "") -> Node:
    """`look` is `now` for whoever is up, and `acted` for those who are done."""
    tiles = [
        div(class_=f"person summary {look(pc)}")[
            div[
                b(".name-line")[ui.say(pc.title)], div[line(ui, pc), status_badges(ui, pc)], gauges(ui, pc, 3)
            ]
        ]
        for pc in ui.state.pcs
    ]
    return tiles and div(".room-party")[tiles]


def round_line(ui: UI[Any]) -> Node:
    return headline(ui.t("第{n}ラウンド", "Round {n}", n=fight_of(ui.state).round), ui.t("戦闘", "Combat"))


def fight(ui: UI[Any], line: Line = lambda ui, fighter: None, *, down: str = "") -> Node:
    return [round_line(ui), turn_list(ui, line, down=down)]


def plain_board(ui: UI[Any]) -> Node:
    """For a game that has none of its own."""
    return fight(ui) if ui.state.fight else party(ui)
