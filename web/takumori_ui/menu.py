"""The menu: eight tiles at most, in order of use."""

from functools import partial
from typing import Any

from takumori.base.text import Param
from takumori.engine.events import PLAYERS
from takumori_ui.book.kept import is_own_phone, keeps_papers
from takumori_ui.context import UI, Action
from takumori_ui.doors import GIVING, HELP, PAST, SCENARIO, Door
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, labelled, switch


def menu_dialog(ui: UI[Any]) -> Dialog:
    def tile(name: Param, icon: str, action: Action) -> Node:
        return button(ui, name, action, icon=icon, look="row")

    def screen(name: str, icon: str, route: str) -> Node:
        return tile(name, icon, partial(ui.go, route))

    def door(door: Door, *, first_is_empty: bool = False) -> Node:
        """It opens on its first tab that has anything to show, and with only one it takes that one's name."""
        if len(tabs := door.open_tabs(ui)) > 1:
            return tile(door.name, door.icon, partial(ui.go, *tabs[first_is_empty].route))
        return [tile(tab.name, door.icon, partial(ui.go, *tab.route)) for tab in tabs]

    remote = ui.seating.remote
    has_folder = not ui.gm if ui.table_game else keeps_papers(ui)
    tiles = [
        has_folder and screen(ui.t("手元の資料", "Folder"), "folder-open", "folder"),
        door(SCENARIO),
        door(GIVING, first_is_empty=not _has_papers_to_give(ui)),
        remote is not None
        and remote.viewer == PLAYERS
        and screen(ui.t("みんなの画面", "The room’s screen"), "tv", "room"),
        door(PAST),
        door(HELP, first_is_empty=not ui.game.id),
        is_own_phone(ui) and tile(ui.t("読み取る・参加", "Scan or join"), "scan-line", partial(_scan, ui)),
        ui.gm and screen(ui.t("取り込む", "Import"), "download", "import"),
        ui.gm and screen(ui.t("卓とバックアップ", "Tables and backups"), "library", "tables"),
        screen(ui.t("設定", "Settings"), "settings", "settings"),
        remote is not None and tile(ui.t("席を離れる", "Leave the seat"), "log-out", ui.opens(_leaving)),
    ]
    real_dice = switch(
        ui,
        ui.t("実物のダイスを振る", "Roll real dice"),
        ui.preferences.real_dice,
        lambda on: ui.prefer(real_dice=on),
    )
    body = [div(".grid.two.menu", data_testid="menu")[tiles], real_dice, _one_player(ui)]
    return Dialog(ui.t("メニュー", "Menu"), body)


def _has_papers_to_give(ui: UI[Any]) -> bool:
    from takumori.scenario.handouts import folder_of

    return bool(ui.gm and ui.table_game and any(p.text or p.secret for p in folder_of(ui.state, ui.viewer)))


def _scan(ui: UI[Any]) -> None:
    from takumori_ui.exchange.scanner import open_scanner

    open_scanner(ui)


def _leaving(ui: UI[Any]) -> Dialog:
    from takumori_ui.live.leaving import dialog

    return dialog(ui)


def _one_player(ui: UI[Any]) -> Node:
    pcs = [pc for pc in ui.state.pcs if pc.is_open] if ui.gm and not ui.at_home else []
    title = ui.t("このPCに見せる", "Show to this PC")
    chips = [button(ui, pc.title, partial(ui.show_to, pc.id), look="chip", icon="eye") for pc in pcs]
    return chips and labelled(title, div(".chips", role="group", aria_label=title)[chips])
