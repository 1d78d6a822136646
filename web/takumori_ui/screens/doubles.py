"""Merging two of a table's PCs that are one character."""

from typing import Any

from takumori.base.records import replace
from takumori.copies.commands import MeetCopy
from takumori.copies.finding import is_same_name
from takumori.copies.meeting import Meeting
from takumori.table.recall import RecallQuery
from takumori_ui.context import UI
from takumori_ui.games import sheet_of
from takumori_ui.markup import div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, card, hint
from takumori_ui.widgets.meeting import MERGE, review


def dialog(ui: UI[Any], who: str) -> Dialog:
    own = ui.state.get(who)
    others = sorted(
        (pc for pc in ui.state.pcs if pc is not own), key=lambda pc: not is_same_name(pc.name, own.name)
    )
    cards = [
        card(
            ui.say(pc.full_title),
            sheet_of(ui).summary(ui, pc),
            button(ui, ui.t("見比べる", "Compare"), ui.opens(_merging, who, pc.id), testid="compare"),
        )
        for pc in others
    ]
    return Dialog(
        ui.t("{who}と同じキャラクターは？", "Which is {who} too?", who=own.title), div(".stack")[cards]
    )


def _seated(ui: UI[Any]) -> set[str]:
    hosting = ui.admin.host().hosting if ui.live.linked else None
    return {each.viewer for each in (*hosting.grants, *hosting.group)} if hosting else set()


def _merging(ui: UI[Any], who: str, double: str) -> Dialog:
    names = ui.t("このシート", "This sheet"), ui.t("もう一方", "The other")
    if _seated(ui) & {who, double} == {double}:  # The one that has a player stays.
        who, double, names = double, who, names[::-1]
    told = ui.seat.recall(RecallQuery("history", who=double))
    own, copy = ui.state.get(who), replace(ui.state.get(double), history=told.history if told else ())
    shown = review(ui, ui.game.id, Meeting(own, copy), *names)
    stays = ui.t(
        "経歴と渡したハンドアウトは引き継ぎます。席、配役など進行中のものは、「{name}」のものが残ります。",
        "Both histories and all handouts are kept. The seat, and the part in what is under way, are those of “{name}”.",
        name=names[0],
    )
    merge = button(
        ui,
        MERGE,
        MeetCopy(who, copy, shown.answers, double),
        look="primary",
        testid="merge",
    )
    return Dialog(
        ui.t("{who}を1人にまとめる", "Merge: {who}", who=own.full_title), [shown.body, hint(stays)], merge
    )
