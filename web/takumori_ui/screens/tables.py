"""The tables on this device: opening, exporting, deleting, and recovering a damaged one."""

from functools import partial
from typing import Any

from takumori.engine.registry import NAMES
from takumori.saves.table_store import TableListing
from takumori.table.log import clock
from takumori_ui.banners import measure_again, short_of_room
from takumori_ui.context import UI, href
from takumori_ui.device.preferences import DICE_ONLY
from takumori_ui.doors import way_back
from takumori_ui.markup import Node, div, p
from takumori_ui.page import Dialog, Page
from takumori_ui.platform import File
from takumori_ui.screens.backups import backup_card, export_tables, storage_card
from takumori_ui.screens.naming import adopt_apart, shown_name
from takumori_ui.screens.welcome import game_cards
from takumori_ui.sending import file_name, save
from takumori_ui.widgets.basics import button, callout, card, icon_button, link


def page(ui: UI[Any]) -> Page:
    table = ui.admin.tables.table
    stored = ui.admin.tables.store.listings()
    ids = {listing.id for listing in stored}
    listings = [each for each in stored if each.fault or not each.personal]
    if table.id not in ids and table.id != DICE_ONLY and not ui.at_home:
        listings.insert(0, TableListing(table.id, table.name, table.game.id, ui.now))
    if DICE_ONLY not in ids:
        listings.append(TableListing(DICE_ONLY))
    listed = card(
        ui.t("この端末の卓", "Tables on this device"),
        div(".list")[[_row(ui, listing) for listing in listings]],
        link(ui.t("マイキャラクター", "My characters"), href("mine"), icon="user", look="row"),
    )
    # The games fill a phone's screen, so what is more urgent goes before them.
    games, backups, storage = game_cards(ui), backup_card(ui), storage_card(ui)
    if short_of_room(ui):
        first, second = [storage, backups], [listed, games]
    elif any(listing.game for listing in listings):
        first, second = [listed, backups], [games, storage]
    else:
        first, second = [listed, games], [backups, storage]
    body = div(".columns")[div(".stack")[first], div(".stack")[second]]
    return Page(ui.t("卓", "Tables"), body, back=way_back(ui))


def _name(ui: UI[Any], listing: TableListing) -> str:
    return shown_name(ui, listing.name, dice_only=not (listing.game or listing.fault))


def _row(ui: UI[Any], listing: TableListing) -> Node:
    name = _name(ui, listing)
    if listing.fault:
        detail = ui.t("開けません。タップして復元", "It will not open. Tap to recover it")
        return button(
            ui, name, ui.opens(_recovery, listing), look="row", icon="triangle-alert", detail=detail
        )

    def open_it() -> None:
        if listing.id != ui.seating.table_key:
            ui.admin.tables.open(listing.id)
        ui.go("characters" if listing.game else "roll")

    played = listing.saved and clock(listing.saved, ui.platform.utc_offset(), "%m/%d %H:%M")
    detail = " · ".join(str(part) for part in (ui.say(NAMES.get(listing.game, "")), played) if part)
    mark = "circle-check" if listing.id == ui.seating.table_key else "circle"
    more = ui.t("{name}の操作", "More for {name}", name=name)
    return div(".joined")[
        button(ui, name, open_it, look="row", icon=mark, detail=detail),
        bool(listing.saved) and icon_button(ui, "ellipsis", more, ui.opens(_tools, listing)),
    ]


def _tools(ui: UI[Any], listing: TableListing) -> Dialog:
    def export() -> None:
        tables = ui.admin.tables
        table = tables.table if listing.id == tables.table.id else tables.store.read(listing.id)
        export_tables(ui, listing.name, [table])

    body = [
        button(ui, ui.t("この卓を書き出す", "Export this table"), export, icon="save"),
        _deletion(ui, listing),
    ]
    return Dialog(_name(ui, listing), body)


def _recovery(ui: UI[Any], listing: TableListing) -> Dialog:
    store = ui.admin.tables.store

    def restore() -> None:
        adopt_apart(ui, store.last_good_copy(listing.id))
        ui.go("characters" if ui.seat.game.id else "roll")
        ui.tell("新しい卓として復元しました。", "The last good copy was restored as a new table.")

    def download() -> None:
        data = store.raw(listing.id).encode(errors="replace")
        save(ui, File(file_name(ui, listing.name, "raw.txt"), data, "text/plain"))

    body = [
        callout(ui.say(listing.fault or ""), "bad", icon="triangle-alert"),
        button(
            ui,
            ui.t("壊れる前のデータから復元", "Restore the last good copy"),
            restore,
            look="primary",
            icon="history",
            testid="restore",
        ),
        button(
            ui,
            ui.t("そのまま書き出す", "Export it as it is"),
            download,
            icon="download",
            testid="download-raw",
        ),
        _deletion(ui, listing),
    ]
    return Dialog(_name(ui, listing), body)


def _deletion(ui: UI[Any], listing: TableListing) -> Node:
    """The one act that undo cannot reverse, so it takes a deliberate gesture."""
    warning = ui.t("卓の削除は取り消せません。", "Deleting a table cannot be undone.")
    delete = button(
        ui,
        ui.t("長押しで削除", "Hold to delete"),
        partial(_delete, ui, listing.id),
        look="danger",
        icon="trash-2",
        hold=True,
    )
    return [p(".hint")[warning], delete]


def _delete(ui: UI[Any], table_id: str) -> None:
    ui.admin.tables.delete(table_id)
    measure_again(ui)
    ui.admin.tables.retry_save()  # The room was made for the open table.
    ui.close_all()
