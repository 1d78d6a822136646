"""One character's history: this table's scenarios, and those that it came with."""

from functools import partial
from typing import Any

from takumori.engine.history import HistoryEntry
from takumori.engine.world import Missing
from takumori.table.recall import RecallQuery
from takumori_ui.campaign.common import awaited, changes_view, day, fate_badge
from takumori_ui.context import UI, href
from takumori_ui.markup import Node, div
from takumori_ui.page import Page
from takumori_ui.widgets.basics import button, card, empty, hint, link
from takumori_ui.work import when_read

_PAGE = 60


def page(ui: UI[Any], who: str) -> Page:
    if (character := ui.state.get(who)).veiled:
        raise Missing
    title, back = ui.t("{who}の経歴", "{who}’s history", who=character.full_title), href("characters", who)
    return Page(title, when_read(ui, who, ui.seat.reading_ahead(), lambda _: _history(ui, who)), back=back)


def _history(ui: UI[Any], who: str) -> Node:
    if (told := ui.seat.recall(RecallQuery("history", who=who))) is None:
        return awaited(ui)
    if not told.history:
        text = ui.t("シナリオを終えると、ここに残ります。", "Each scenario that it finishes is kept here.")
        return empty("history", text)
    here = {scenario.time: number for number, scenario in enumerate(ui.state.campaign.past, 1)}
    shown = ui.stage.jobs.get(key := f"history {ui.seating.table_key} {who}", _PAGE)
    cards = [
        ui.memo(f"history {at}", (entry, number := here.get(entry.time)), partial(_entry, ui, entry, number))
        for at, entry in enumerate(told.history[::-1][:shown])
    ]
    more = len(told.history) > shown and button(
        ui, ui.t("さらに前を見る", "Show earlier"), lambda: ui.stage.jobs.update({key: shown + _PAGE})
    )
    return div(".stack.narrow.campaign", data_testid="history")[cards, more]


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
