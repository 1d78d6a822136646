"""`#/mine`: My characters."""

from functools import partial
from typing import Any

from takumori.engine.registry import NAMES
from takumori.exchange.papers import kept_papers
from takumori_ui.campaign.common import day
from takumori_ui.context import UI, href
from takumori_ui.games import screens_of
from takumori_ui.markup import Node, div, section
from takumori_ui.own.adding import show_own
from takumori_ui.own.groups import forget_seat, seats_of
from takumori_ui.own.questions import arrival_banner, held_at, merging, namesake_banner
from takumori_ui.own.returning import return_buttons
from takumori_ui.own.store import HeldCharacter
from takumori_ui.page import Dialog, Page
from takumori_ui.widgets.basics import (
    button,
    callout,
    dotted,
    empty,
    folded,
    hint,
    icon_button,
    labelled,
    link,
)


def page(ui: UI[Any]) -> Page:
    ui.own.tidy()
    listed, on_tables = ui.own.listed(), ui.own.on_tables()
    holders = [set(paper.holders) for paper in kept_papers(ui.storage).values()]
    nobody = ui.t(
        "作ったキャラクターと、卓から持ち帰ったキャラクターが、ここに並びます。",
        "The characters that you make, or take home from a table, are kept here.",
    )
    others = on_tables and folded(
        ui.t("この端末の卓にいるPC（{n}）", "PCs on this device’s tables ({n})", n=len(on_tables)),
        hint(ui.t("タップすると、マイキャラクターに加わります。", "A tap makes one of them yours.")),
        div(".list")[[_on_a_table(ui, each) for each in on_tables]],
        open=not listed,
    )
    fleeting = ui.t(
        "このアドレスは今回かぎりです。次も使うキャラクターは、「⋯」から書き出してください。",
        "This address lasts only for this evening. Export a character from its ⋯ to keep it.",
    )
    body = div(".narrow.stack")[
        not ui.platform.status().secure and callout(fleeting, "warn", icon="triangle-alert"),
        [arrival_banner(ui, each.table, each.sheet) for each in listed if each.arrivals],
        [namesake_banner(ui, *pair) for pair in ui.own.namesakes()[:1]],
        [_card(ui, each, holders) for each in listed] or (not on_tables and empty("user", nobody)),
        others,
        link(ui.t("卓とバックアップ", "Tables and backups"), href("tables"), icon="library", look="quiet"),
    ]
    dock = [
        link(ui.t("卓に参加", "Join a table"), href("join"), icon="scan-line"),
        link(
            ui.t("キャラクターを追加", "Add a character"),
            href("start", "player"),
            icon="user-plus",
            look="primary",
        ),
    ]
    back = href("characters" if ui.game.id else "roll")
    return Page(ui.t("マイキャラクター", "My characters"), body, dock, back=back)


def _card(ui: UI[Any], held: HeldCharacter, holders: list[set[str]]) -> Node:
    def show(*route: str) -> None:
        ui.own.open(held.table)
        ui.go(*route)

    sheet = held.sheet
    papers = sum(not each.isdisjoint(sheet.lineage.ids) for each in holders)
    more = ui.t("{name}の操作", "More for {name}", name=sheet.full_title)
    return section(".card.plain", data_accent=held.game, data_testid="own-character")[
        div(".joined")[
            button(
                ui,
                sheet.full_title,
                partial(show, "characters", sheet.id),
                look="row",
                icon=screens_of(held.game).icon,
                detail=NAMES[held.game],
            ),
            icon_button(ui, "ellipsis", more, ui.opens(_tools, held.table)),
        ],
        hint(ui.t("更新：{day}", "Last changed on {day}", day=day(ui, held.saved))),
        div(".grid.two")[
            button(
                ui,
                ui.t("経歴（{n}）", "History ({n})", n=held.scenarios),
                partial(show, "campaign", "of", sheet.id),
                icon="history",
            ),
            button(
                ui, ui.t("資料（{n}）", "Papers ({n})", n=papers), partial(show, "folder"), icon="folder-open"
            ),
        ],
        return_buttons(ui, sheet),
    ]


def _on_a_table(ui: UI[Any], held: HeldCharacter) -> Node:
    about = dotted(held.table_name or "", ui.say(NAMES[held.game]))
    take = partial(ui.own.take_from_table, held)
    return button(ui, held.sheet.full_title, take, look="row", icon="user-plus", detail=about)


def _tools(ui: UI[Any], table: str) -> Dialog:
    from takumori_ui.exchange.export import export_dialog

    held = held_at(ui, table)

    def export() -> None:
        ui.own.open(table)
        show_own(ui)
        ui.opens(export_dialog, held.sheet.id)()

    def delete() -> None:
        for seat in seats_of(ui.storage, held.sheet):
            forget_seat(ui.storage, seat.invitation)
        ui.own.delete(held)
        ui.close_all()

    doubles = [
        button(
            ui,
            each.sheet.full_title,
            ui.opens(merging, table, each.table),
            look="row",
            icon="merge",
            detail=day(ui, each.saved),
        )
        for each in ui.own.listed()
        if each.game == held.game and each.table != table
    ]
    warning = ui.t(
        "削除は取り消せません。資料と、GMの卓にあるシートは残ります。",
        "Deleting cannot be undone. Its papers stay, and so does the sheet at a GM’s table.",
    )
    body = [
        button(ui, ui.t("書き出す", "Export"), export, icon="share-2"),
        [
            button(
                ui,
                ui.t("「{name}」の席を忘れる", "Forget the seat at “{name}”", name=seat.table),
                partial(forget_seat, ui.storage, seat.invitation),
                icon="log-out",
            )
            for seat in seats_of(ui.storage, held.sheet)
        ],
        doubles and labelled(ui.t("重複をまとめる", "Merge with a double"), div(".list")[doubles]),
        hint(warning),
        button(ui, ui.t("長押しで削除", "Hold to delete"), delete, look="danger", icon="trash-2", hold=True),
    ]
    return Dialog(ui.say(held.sheet.full_title), body)
