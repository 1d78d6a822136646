"""The full log: search, a filter by character, notes, statistics and exports."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from takumori.base.fields import paragraph
from takumori.base.records import record
from takumori.base.text import Param, Text
from takumori.engine.events import GM, PLAYERS
from takumori.engine.notes import WriteNote
from takumori.engine.world import Missing
from takumori.exchange.log_index import RollTally, searching, tallying
from takumori.exchange.logs import writing_html, writing_text
from takumori.table.log import LogEntry, clock
from takumori.table.log_pages import LogPage
from takumori_ui.context import UI
from takumori_ui.games import SPECIALS, screens_of
from takumori_ui.markup import Node, div, h2, input, li, ol, span
from takumori_ui.page import Dialog, Page
from takumori_ui.platform import File
from takumori_ui.sending import copy, file_name, save
from takumori_ui.widgets.basics import button, card, choices, empty, icon_button, labelled, stat, switch
from takumori_ui.widgets.forms import draft
from takumori_ui.widgets.results import entry_view
from takumori_ui.work import under_dialog, when_read

_PAGE = 30


@record
class _Note:
    words: str = paragraph(Text("メモ", "Note"))


def page(ui: UI[Any]) -> Page:
    if ui.route not in ((), ("statistics",)):
        raise Missing
    tools = [
        icon_button(ui, "notebook-pen", ui.t("メモを書く", "Write a note"), ui.opens(_note_dialog)),
        button(
            ui, ui.t("書き出す", "Export"), ui.afresh(ui.opens(_export_dialog), "log secrets"), icon="save"
        ),
    ]
    body = div(".narrow.stack")[_statistics(ui) if ui.route else _entries(ui), _older(ui)]
    title = ui.t("ダイスの統計", "Roll statistics") if ui.route else ui.t("ログ", "Log")
    return Page(title, body, tools=tools, shows_result=True)


def _older(ui: UI[Any]) -> Node:
    if ui.seating.remote is None:
        return None
    from takumori_ui.live.chrome import older_entries

    return older_entries(ui)


def _entries(ui: UI[Any]) -> Node:
    words, who = ui.var("log search"), ui.var("log who")
    people: dict[str, Param] = {"": ui.t("全員", "Everyone"), **{c.id: c.title for c in ui.state.characters}}
    person = who.value if who.value in people else ""
    asked = (ui.seating.table_key, ui.viewer, words.value, person)
    limit = ui.stage.jobs["log"][1] if ui.stage.jobs.get("log", (None,))[0] == asked else _PAGE
    pages = [*ui.seat.pages()]
    if not words.value and not person and len(pages) <= 2 and not any(ui.entries()):
        return empty(
            "scroll-text",
            ui.t(
                "まだ記録がありません。ダイスを振ると、ここに残ります。",
                "Nothing yet. Rolls and actions are kept here.",
            ),
        )
    steps = searching(pages, ui.language, words.value, person, limit + 1)
    name = ui.t("ログを検索", "Search the log")
    search = input(
        "#log-search",
        type="search",
        aria_label=name,
        placeholder=name,
        value=words.value,
        data_change=ui.on(words.put),
        data_enter=ui.on(words.put),
    )

    def listed(found: list[LogEntry]) -> Node:
        more = len(found) > limit and button(
            ui,
            ui.t("さらに前を見る", "Show earlier"),
            lambda: ui.stage.jobs.update(log=(asked, limit + 2 * _PAGE)),
        )
        return [
            _days(ui, found[:limit])
            or empty("search-x", ui.t("該当する記録はありません。", "No entry matches.")),
            more,
        ]

    return [
        search,
        len(people) > 1
        and div(".sideways")[
            choices(ui, ui.t("キャラクター", "Character"), people, person, who.set, look="chips")
        ],
        when_read(ui, asked, steps, listed),
    ]


def _days(ui: UI[Any], entries: list[LogEntry]) -> list[Node]:
    offset = ui.platform.utc_offset()
    days: dict[str, list[Node]] = {}
    for entry in entries:
        row = li[span(".hint")[clock(entry.time, offset)], entry_view(ui, entry, compact=True)]
        days.setdefault(clock(entry.time, offset, "%Y-%m-%d"), []).append(row)
    return [[h2(".hint")[day], ol(".log")[rows]] for day, rows in days.items()]


def _statistics(ui: UI[Any]) -> Node:
    today = ui.var("log today", False)
    since = ui.now // 60 * 60 - 12 * 3600 if today.value else 0
    recent = switch(ui, ui.t("直近12時間だけ", "The last 12 hours only"), today.value, today.put)

    def cards(counted: dict[str, RollTally]) -> Node:
        return [_tally(ui, who, tally) for who, tally in counted.items()] or empty(
            "dices", ui.t("ダイスの記録がありません。", "There are no rolls.")
        )

    return [recent, when_read(ui, today.value, tallying([*ui.seat.pages()], ui.language, since), cards)]


def _tally(ui: UI[Any], who: str, tally: RollTally) -> Node:
    character = ui.state.find(who)
    specials = screens_of(ui.game.id).specials if ui.game.id else SPECIALS
    counts = {
        ui.t("ロール", "Rolls"): tally.rolls,
        ui.t("成功", "Successes"): tally.successes,
        ui.t("失敗", "Failures"): tally.failures,
        ui.t("クリティカル", "Criticals"): tally.criticals,
        ui.say(specials): tally.specials,
        ui.t("ファンブル", "Fumbles"): tally.fumbles,
    }
    has_sheet = bool(ui.game.id and character and not character.veiled)
    return card(
        ui.say(character.title if character else tally.name or ui.t("そのほか", "Others")),
        div(".grid")[[stat(text, count) for text, count in counts.items()]],
        has_sheet and screens_of(ui.game.id).statistics(ui, character, tally.succeeded_at),
    )


def _note_dialog(ui: UI[Any]) -> Dialog:
    form = draft(ui, "note", _Note())
    readers: dict[str, Param] = {"": ui.t("全員", "Everyone")}
    if ui.gm:
        readers[GM] = ui.t("GMのみ", "GM only")
    for pc in ui.state.pcs:
        if pc.is_open and ui.viewer in (GM, pc.id):
            readers[pc.id] = ui.t("{who}とGM", "{who} and the GM", who=pc.title)
    chosen = ui.var("log readers")
    # A note for a PC who has since gone must not fall to everyone.
    to = chosen.value if chosen.value in readers or not ui.gm else GM
    note = WriteNote(form.value.words, secret=True) if to == GM else WriteNote(form.value.words, to=to)
    title = ui.t("読める人", "Who can read it")
    choice = len(readers) > 1 and labelled(title, choices(ui, title, readers, to, chosen.set, look="chips"))
    with ui.afterwards(lambda: chosen.put(None)):
        write = form.submit(ui.t("ログに書く", "Add to the log"), note, explain=False)
    return Dialog(ui.t("メモを書く", "Write a note"), [form.fields(), choice], write)


def _export_dialog(ui: UI[Any]) -> Dialog:
    secrets, name = ui.var("log secrets", False), ui.seating.table_name
    viewer = (GM if secrets.value else PLAYERS) if ui.gm else ui.viewer
    exporting = ui.t("書き出しています", "Exporting")

    def pages() -> Iterator[LogPage]:
        return ui.admin.tables.table.pages(viewer) if ui.gm else ui.seat.pages()

    def as_text(then: Callable[[str], object]) -> None:
        under_dialog(ui, exporting, writing_text(pages(), ui.language, ui.platform.utc_offset()), then)

    def as_html(then: Callable[[str], object]) -> None:
        under_dialog(ui, exporting, writing_html(pages(), ui.language, name, ui.game.id), then)

    def save_as(suffix: str, media_type: str, content: str) -> None:
        edition = ui.t("秘密あり", "with-secrets") if viewer == GM else ui.t("秘密なし", "no-secrets")
        if character := ui.state.find(viewer):
            edition = ui.say(character.title)
        file = File(file_name(ui, name, suffix, edition), content.encode(errors="replace"), media_type)
        save(ui, file, late=True)

    ways = [
        button(
            ui,
            ui.t("テキストをコピー", "Copy the text"),
            lambda: as_text(partial(copy, ui)),
            look="row",
            icon="clipboard-copy",
        ),
        button(
            ui,
            ui.t("テキストで書き出す", "Export as text"),
            lambda: as_text(partial(save_as, "txt", "text/plain")),
            look="row",
            icon="file-text",
        ),
        button(
            ui,
            ui.t("ココフォリア形式のHTMLで書き出す", "Export as Cocofolia’s HTML"),
            lambda: as_html(partial(save_as, "html", "text/html")),
            look="row",
            icon="file-code",
            detail=ui.t("成長チェッカーやリプレイツール向け", "For growth checkers and replay tools"),
        ),
    ]
    include = ui.gm and switch(ui, ui.t("秘密の記録も含める", "Include secrets"), secrets.value, secrets.put)
    return Dialog(ui.t("ログを書き出す", "Export the log"), [include, div(".list")[ways]])
