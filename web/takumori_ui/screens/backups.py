"""Backups, and how full the storage is."""

import re
from typing import Any

from htpy import Node, details, div, p, progress, summary

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.saves.backup import read_backup, write_backup
from takumori.saves.storage import CAPACITY
from takumori.table.log import clock
from takumori.table.table import Table
from takumori_ui.context import UI
from takumori_ui.page import Dialog
from takumori_ui.screens.naming import adopt_apart
from takumori_ui.widgets.basics import button, callout, card, file_button, hint

_PARTLY = Text(
    "保存領域が足りず、{total}卓のうち{count}卓だけ保存できました。「{name}」は開いていますが未保存です。",
    "The storage filled up: {count} of {total} tables were saved. “{name}” is open but unsaved.",
)


def file_name(ui: UI[Any], stem: str, suffix: str) -> str:
    day = clock(ui.sitting.now, ui.platform.utc_offset(), "%Y-%m-%d")
    return re.sub(r'[\\/:*?"<>|\s]+', "_", f"{stem[:60] or 'takumori'}-{day}.{suffix}")


def export_tables(ui: UI[Any], stem: str, tables: list[Table]) -> None:
    ui.platform.download(file_name(ui, stem, "json"), write_backup(tables), "application/json")
    if any(table is ui.sitting.table for table in tables):
        ui.sitting.exported = ui.sitting.table
        ui.sitting.prefer(reminded=ui.sitting.now)
    ui.tell("{count}卓を書き出しました。", "Tables exported: {count}.", count=len(tables))


def export_all(ui: UI[Any]) -> None:
    """The open table comes from memory, since it may be newer than its save."""
    sitting, tables, damaged = ui.sitting, [], 0
    for listing in sitting.shelf.listings():
        try:
            if listing.id != sitting.table.id:
                tables.append(sitting.shelf.read(listing.id))
        except Error:
            damaged += 1
    if sitting.table.game.id or sitting.table.log.last_number or not tables:
        tables.append(sitting.table)
    export_tables(ui, "takumori", tables)
    if damaged:
        ui.tell(
            "{count}卓を書き出しました。壊れている{damaged}卓は含まれていません。",
            "Tables exported: {count}. Damaged and left out: {damaged}.",
            count=len(tables),
            damaged=damaged,
        )


def adopt_all(ui: UI[Any], tables: list[Table]) -> None:
    """Tables are added beside the present ones, and never replace them."""
    for count, table in enumerate(tables):
        adopt_apart(ui, table)
        if ui.sitting.unsaved:
            raise Error(_PARTLY(count=count, total=len(tables), name=table.name))
    ui.tell("{count}卓を読み込みました。", "Tables imported: {count}.", count=len(tables))


def backup_card(ui: UI[Any]) -> Node:
    return card(
        ui.t("バックアップ", "Backups"),
        hint(
            ui.t(
                "データはこの端末にしかありません。セッションの後に書き出しておきましょう。読み込んだ卓は追加され、いまある卓を上書きしません。",
                "Your data exists only on this device, so export it after a session. Imported tables are added, and overwrite nothing.",
            )
        ),
        div(".grid.two")[
            button(
                ui,
                ui.t("すべて書き出す", "Export all"),
                lambda: export_all(ui),
                icon="save",
                testid="export-backup",
            ),
            file_button(
                ui,
                ui.t("読み込む", "Import"),
                lambda _, data: adopt_all(ui, read_backup(data)),
                testid="import-backup",
            ),
        ],
    )


def storage_card(ui: UI[Any]) -> Node:
    used, status = ui.sitting.shelf.used(), ui.platform.status()
    fullness = ui.t(
        "{used} / {capacity} 文字（{share}%）",
        "{used} of {capacity} characters ({share}%)",
        used=f"{used:,}",
        capacity=f"{CAPACITY:,}",
        share=used * 100 // CAPACITY,
    )
    kept = (
        callout(
            ui.t("ブラウザはこのデータを自動では消しません。", "The browser has promised to keep this data."),
            "good",
            icon="shield-check",
        )
        if status.persistent
        else button(
            ui,
            ui.t("消さないようブラウザに頼む", "Ask the browser to keep it"),
            ui.platform.ask_to_persist,
            icon="shield",
        )
    )
    return card(
        ui.t("保存領域", "Storage"),
        progress(value=min(used, CAPACITY), max=CAPACITY, aria_label=fullness),
        p(data_testid="storage-used")[fullness],
        hint(
            ui.t(
                "上限は、いちばん少ないSafariのものです。",
                "The limit is Safari’s, the smallest of any browser.",
            )
        ),
        bool(ui.sitting.table.log.pages)
        and button(
            ui, ui.t("古いログを整理する", "Trim the old log"), ui.opens(_trim_dialog), icon="scissors"
        ),
        kept,
        not status.installed and _installing(ui),
    )


def _installing(ui: UI[Any]) -> Node:
    return details[
        summary[ui.t("ホーム画面に追加する", "Add to the home screen")],
        p[
            ui.t(
                "iPhone：Safariの共有ボタンから「ホーム画面に追加」。Android：Chromeのメニューから「アプリをインストール」。",
                "iPhone: in Safari, tap Share, then Add to Home Screen. Android: in Chrome’s menu, tap Install app.",
            )
        ],
        p[
            ui.t(
                "Safariは、7日間使わなかったサイトのデータを消すことがあります。ホーム画面のアプリは対象外ですが、Safariとはデータが別です。"
                "Safariで「すべて書き出す」をしてから、アプリで「読み込む」をしてください。",
                "Safari may erase a site’s data after seven days without use. The home-screen app is exempt, but has its own storage: "
                "use Export all in Safari, then Import in the app.",
            )
        ],
    ]


def _trim_dialog(ui: UI[Any]) -> Dialog:
    sitting, table = ui.sitting, ui.sitting.table

    def trim() -> None:
        sitting.trim_log()
        ui.close()
        ui.tell("古いログを端末から消しました。", "The old log was removed from this device.")

    text = ui.t(
        "「{name}」を書き出してから、最近の{count}件より古いログを端末から消します。ファイルが保存されたことを確かめてから消してください。",
        "Export “{name}”, then remove all but its latest {count} log entries from this device. Check that the file was saved before you remove them.",
        name=table.name,
        count=len(table.log.recent),
    )
    first = None if sitting.exported is table else Text("先に書き出してください。", "Export it first.")
    actions = [
        button(
            ui, ui.t("1. 書き出す", "1. Export"), lambda: export_tables(ui, table.name, [table]), icon="save"
        ),
        button(ui, ui.t("2. 消す", "2. Remove"), trim, look="danger", refusal=first, explain=False),
    ]
    return Dialog(ui.t("古いログを整理する", "Trim the old log"), p[text], actions)
