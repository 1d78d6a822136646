"""One character's history: this table's scenarios, and those that it came with."""

from typing import Any

from takumori.engine.history import HistoryEntry
from takumori.engine.world import Missing
from takumori.table.recall import RecallQuery
from takumori_ui.campaign.common import awaited, changes_view, day, fate_badge
from takumori_ui.context import UI, href
from takumori_ui.markup import Node, div
from takumori_ui.page import Page
from takumori_ui.widgets.basics import card, empty, hint, link


def page(ui: UI[Any], who: str) -> Page:
    if (character := ui.state.get(who)).veiled:
        raise Missing
    title, back = ui.t("{who}の経歴", "{who}’s history", who=character.full_title), href("characters", who)
    if (told := ui.seat.recall(RecallQuery("history", who=who))) is None:
        return Page(title, awaited(ui), back=back)
    if not told.history:
        text = ui.t("シナリオを終えると、ここに残ります。", "Each scenario that it finishes is kept here.")
        return Page(title, empty("history", text), back=back)
    here = {scenario.time: number for number, scenario in enumerate(ui.state.campaign.past, 1)}
    cards = [_entry(ui, entry, here.get(entry.time)) for entry in reversed(told.history)]
    return Page(title, div(".stack.narrow.campaign", data_testid="history")[cards], back=back)


def _entry(ui: UI[Any], entry: HistoryEntry, number: int | None) -> Node:
    companions = tuple(each.text for each in entry.companions)
    when = day(ui, entry.time)
    about = ui.t("{day}・同行：{who}", "{day} · with {who}", day=when, who=companions) if companions else when
    more = (
        link(ui.t("記録と、得た情報", "The record, and what was learned"), href("campaign", str(number)))
        if number
        else hint(ui.t("ほかの卓で遊んだシナリオ", "Played at another table"))
    )
    name = entry.name or ui.t("（無題）", "(untitled)")
    return card(name, hint(about), changes_view(ui, entry.changes), more, tools=fate_badge(ui, entry.fate))
