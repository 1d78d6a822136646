"""The roller's page: the newest result on top, the pads under it, and the command line at the thumb."""

from typing import Any

from takumori.base.text import Param
from takumori.engine.registry import NAMES
from takumori_ui.context import UI, Action, Var, href
from takumori_ui.markup import Node, div, section
from takumori_ui.page import Page
from takumori_ui.roller import kit, recent
from takumori_ui.roller.command_line import CommandLine
from takumori_ui.roller.pads import PadForm, pad_of
from takumori_ui.roller.palette import palette_tab
from takumori_ui.widgets.basics import button, choices, empty, link


def _paused(ui: UI[Any]) -> Page:
    """No die can be rolled now, so none is offered."""
    way = link(ui.t("セッションへ", "To the session"), href("session"), icon="map")
    return Page(
        ui.t("ダイス", "Dice"), empty("pause", ui.t("セッションは中断しています。", "Play is paused."), way)
    )


def page(ui: UI[Any]) -> Page:
    if ui.state.paused:
        return _paused(ui)
    names = {
        "check": ui.t("判定", "Check"),
        "dice": ui.t("ダイス", "Dice"),
        "palette": ui.t("パレット", "Palette"),
        "tables": ui.t("表", "Tables"),
    }
    if not ui.game.id:
        names = {"dice": names["dice"]} | names
    open_tab, chosen_game = ui.var("roller/tab"), ui.var("roller/game")
    tab = open_tab.value if open_tab.value in names else next(iter(names))
    game_id = ui.game.id or (chosen_game.value if chosen_game.value in NAMES else next(iter(NAMES)))
    pad_id = game_id if tab == "check" or (ui.game.id and tab != "dice") else ""

    line = CommandLine(ui)
    form = PadForm(ui, pad_id, line.give_to_pad)
    dock = line.draw(form.command(), form.fault_beside())

    def switch(var: Var, key: str) -> Action:
        def run() -> None:
            var.put(key)
            line.standing.put(None)

        return run

    body: Node
    if tab == "palette":
        body = palette_tab(ui)
    elif tab == "tables":
        body = kit.tables_tab(ui)
    else:
        games: dict[str, Param] = (
            {} if ui.game.id or not pad_id else {each: pad_of(each).name for each in NAMES}
        )
        body = [
            games
            and choices(ui, ui.t("ゲーム", "Game"), games, game_id, lambda key: switch(chosen_game, key)),
            form.draw(),
            pad_id
            and (line.standing.value or line.typed.value)
            and button(
                ui,
                ui.t("この判定に戻す", "Use this check"),
                line.give_to_pad,
                detail=form.command(),
                icon="corner-left-down",
            ),
        ]
    bar = choices(
        ui, ui.t("振り方", "How to roll"), names, tab, lambda key: switch(open_tab, key), look="tabs"
    )
    rolls, result = recent.recent_rolls(ui), ui.feedback.result
    return Page(
        ui.t("ダイス", "Dice"),
        div(".roller")[
            recent.newest(ui, rolls[0] if rolls else None),
            div(".ways")[
                kit.favourites(ui), section(".card.plain.pad", data_accent=pad_id or None)[bar, body]
            ],
            recent.earlier(ui, rolls[1:]),
        ],
        dock,
        shows_result=result is None or recent.has_roll(result),
    )
