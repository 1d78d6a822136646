"""The give-up button, which is on every screen and dialog, and the pause that it brings (C18)."""

from functools import partial

from takumori.games.cthulhufica.session.flow import GiveUp, Resume
from takumori.games.cthulhufica.state import State
from takumori_ui.context import UI
from takumori_ui.markup import Node
from takumori_ui.widgets.basics import empty, icon_button, next_button


def tools(ui: UI[State]) -> Node:
    there = partial(ui.go, "session")
    if ui.state.paused:
        return icon_button(ui, "pause", ui.t("中断中", "Paused"), there, look="primary")
    return icon_button(
        ui, "hand", ui.t("ギブアップ", "Give up"), partial(ui.do, GiveUp(), there), dimmed=bool(ui.cut_off)
    )


def pause_notice(ui: UI[State]) -> Node:
    return empty(
        "coffee",
        ui.t(
            "ギブアップ宣言がありました。理由は聞かず、まず休憩しましょう。誰が押したかは記録されません。"
            "全員で話して、続けられそうなら再開します。",
            "Somebody gave up. Ask for no reason, and take a break. Who it was is not recorded. "
            "Talk it over, and resume when everyone is ready.",
        ),
    )


def resume_button(ui: UI[State]) -> Node:
    return next_button(ui, ui.t("再開する", "Resume"), Resume(), icon="play")
