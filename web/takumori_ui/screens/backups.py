"""Backups, and how full the storage is."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.exchange.own_files import SentHandout
from takumori.exchange.papers import keep_papers, kept_papers, papers_of
from takumori.saves.backup import is_backup, reading_backup, writing_backups
from takumori.saves.codec import encode
from takumori.saves.pictures import PicturesByName
from takumori.saves.storage import CAPACITY
from takumori.saves.table_store import fetched
from takumori.table.table import Table
from takumori_ui.context import UI
from takumori_ui.device_pictures import with_pictures
from takumori_ui.markup import Node, details, div, p, progress, summary
from takumori_ui.page import Dialog
from takumori_ui.platform import File
from takumori_ui.screens.naming import adopt_apart
from takumori_ui.sending import file_name, save
from takumori_ui.widgets.basics import button, callout, card, file_button, hint
from takumori_ui.work import Pausing, under_dialog

_A_SHEET = Text(
    "これはバックアップではなく、キャラクターのシートです。卓を開き、キャラクターの画面から取り込んでください。",
    "This is a character sheet, not a backup. Open a table, and import it under Characters.",
)
_PARTLY = Text(
    "保存領域が足りず、{total}卓のうち{count}卓だけ保存できました。「{name}」は開いていますが未保存です。",
    "The storage filled up: {count} of {total} tables were saved. “{name}” is open but unsaved.",
)
_EXPORT_FIRST = Text(
    "先に書き出して、保存できたことを確かめてください。",
    "Export it first, and confirm that the file was saved.",
)
_IN_PARTS = Text(
    "大きいため、{count}個のファイルに分けました。", "It is large, and so comes as {count} files."
)
_WITHOUT_DAMAGED = Text("壊れている{count}卓は含まれていません。", "Damaged tables left out: {count}.")


def open_backup(
    ui: UI[Any], data: bytes, then: Callable[[list[Table], Sequence[SentHandout]], object]
) -> None:
    """Nothing is stored until all of it has been read and accepted."""
    pictures: dict[str, bytes] = {}

    def read(content: tuple[list[Table], Sequence[SentHandout]]) -> None:
        for name, picture in pictures.items():
            ui.platform.pictures.put(name, picture)
        then(*content)

    title = ui.t("バックアップを開いています", "Opening the backup")
    under_dialog(ui, title, reading_backup(data, pictures.__setitem__, papers_of), read)


def _restore(ui: UI[Any], data: bytes) -> None:
    def adopt(tables: list[Table], papers: Sequence[SentHandout]) -> None:
        keep_papers(ui.storage, papers, ui.now)
        adopt_all(ui, tables)

    if not is_backup(data) and _is_a_sheet(data):
        raise Error(_A_SHEET)
    open_backup(ui, data, adopt)


def _is_a_sheet(data: bytes) -> bool:
    from takumori.exchange.piece import Piece, UnreadSheet
    from takumori.exchange.reading import read_anything

    try:
        return isinstance(read_anything(data)[0], Piece)
    except Error as unread:
        return isinstance(unread, UnreadSheet)


def export_tables(
    ui: UI[Any], stem: str, tables: list[Table], others: Sequence[str] = (), **beside: Any
) -> None:
    """As they are now, whatever happens while the file is written. The `others` are stored tables' ids."""
    own = ui.admin.tables
    open_table = next((table for table in tables if table is own.table), None)
    store, given = own.store.copy_of(others), [*map(fetched, tables)]
    read: list[Table] = []
    remarks: list[Text] = []

    def writing() -> Pausing[list[bytes]]:
        for table_id in others:
            yield 0
            with suppress(Error):
                read.append(fetched(store.read(table_id)))
        damaged = len(others) - len(read)
        read.extend(given or ([] if read else [fetched(own.table)]))
        found: list[tuple[PicturesByName, list[Text]]] = []
        with_pictures(ui.platform, ([each.state for each in read], beside), lambda *got: found.append(got))
        while not found:
            yield None
        parts = yield from writing_backups(read, found[0][0], **beside)
        remarks.extend(found[0][1])
        if len(parts) > 1:
            remarks.append(_IN_PARTS(count=len(parts)))
        if damaged:
            remarks.append(_WITHOUT_DAMAGED(count=damaged))
        return parts

    def confirmed() -> None:
        if open_table:
            own.exported = open_table
            ui.prefer(reminded=ui.now)
        ui.tell("{count}卓をバックアップしました。", "Tables backed up: {count}.", count=len(read))

    def written(parts: list[bytes]) -> None:
        files = [
            File(
                file_name(ui, stem, f"{number}.json" if len(parts) > 1 else "json"), data, "application/json"
            )
            for number, data in enumerate(parts, 1)
        ]
        save(ui, *files, remarks=remarks, confirmed=confirmed)

    under_dialog(ui, ui.t("書き出しています", "Exporting"), writing(), written)


def export_all(ui: UI[Any]) -> None:
    """The open table comes from memory, since it may be newer than its save."""
    own = ui.admin.tables
    others = [listing.id for listing in own.store.listings() if listing.id != own.table.id]
    tables = [own.table] if own.table.game.id or own.table.log.last_number or not others else []
    papers = [encode(paper) for paper in kept_papers(ui.storage).values()]
    export_tables(ui, "takumori", tables, others, **({"papers": papers} if papers else {}))


def adopt_all(ui: UI[Any], tables: list[Table]) -> None:
    """Tables are added beside the present ones, and never replace them."""
    for count, table in enumerate(tables):
        adopt_apart(ui, table)
        if ui.admin.tables.unsaved:
            raise Error(_PARTLY(count=count, total=len(tables), name=table.name))
    ui.own.tidy()
    ui.tell("{count}卓を取り込みました。", "Tables imported: {count}.", count=len(tables))


def backup_card(ui: UI[Any]) -> Node:
    return card(
        ui.t("バックアップ", "Backups"),
        hint(
            ui.t(
                "データはこの端末にしかありません。セッションのあとに書き出しておきましょう。取り込んだ卓は追加され、いまある卓を上書きしません。",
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
                ui.t("取り込む", "Import"),
                lambda _, data: _restore(ui, data),
                testid="import-backup",
            ),
        ],
    )


def storage_card(ui: UI[Any]) -> Node:
    used, status = ui.admin.tables.store.used(), ui.platform.status()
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
            ui.t("自動で消えないようにする", "Ask the browser to keep it"),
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
                "上限は、容量がいちばん小さいSafariに合わせています。",
                "The limit is Safari’s, the smallest of any browser.",
            )
        ),
        bool(ui.admin.tables.table.log.pages)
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
                "iPhoneでは、追加したアイコンを通信できるうちに一度開き、「オフラインで使えます」と出るまで待ってください。",
                "On an iPhone, open the new icon once while online, and wait for “Ready for offline use”.",
            )
        ],
        p[
            ui.t(
                "Safariは、7日間使わなかったサイトのデータを消すことがあります。ホーム画面のアプリは対象外ですが、Safariとはデータが別です。Safariで「すべて書き出す」をしてから、アプリで「取り込む」をしてください。",
                "Safari may erase a site’s data after seven days without use. The home-screen app is exempt, but has its own storage: "
                "use Export all in Safari, then Import in the app.",
            )
        ],
    ]


def _trim_dialog(ui: UI[Any]) -> Dialog:
    tables, table = ui.admin.tables, ui.admin.tables.table

    def trim() -> None:
        tables.trim_log()
        ui.close()
        ui.tell("古いログを端末から削除しました。", "The old log was deleted from this device.")

    text = ui.t(
        "「{name}」を書き出してから、最近の{count}件より古いログを端末から削除します。",
        "Export “{name}”, then delete all but its latest {count} log entries from this device.",
        name=table.name,
        count=len(table.log.recent),
    )
    first = None if tables.exported is table else _EXPORT_FIRST
    actions = [
        button(
            ui, ui.t("1. 書き出す", "1. Export"), lambda: export_tables(ui, table.name, [table]), icon="save"
        ),
        button(ui, ui.t("2. 削除", "2. Delete"), trim, look="danger", refusal=first, explain=False),
    ]
    return Dialog(ui.t("古いログを整理する", "Trim the old log"), p[text], actions)
