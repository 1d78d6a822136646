"""Sending a character: to another tool, or to another phone with no server between."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.base.text import Text
from takumori.saves.documents import Document, dump
from takumori.table.recall import RecallQuery
from takumori_ui.context import UI
from takumori_ui.device_pictures import with_pictures
from takumori_ui.exchange.codes import codes_view
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.platform import File
from takumori_ui.sending import copy, file_name, save, send, share_link
from takumori_ui.widgets.basics import button, callout, card, hint, switch

_SEND_FILE = Text("ファイルに書き出す", "Export a file")


def export_dialog(ui: UI[Any], who: str, with_notes: bool = False) -> Dialog:
    from takumori.exchange.characters import piece_for_a_room
    from takumori.exchange.convert import write_pieces
    from takumori.exchange.own_files import character_document

    told = ui.seat.recall(RecallQuery("history", who=who))
    character = replace(ui.state.get(who), history=told.history if told else ())
    title = ui.say(character.full_title)

    piece = piece_for_a_room(character, ui.game.id, ui.state.settings, with_notes=with_notes)

    def written(form: str) -> bytes:
        return write_pieces([piece], form)

    def ask_for_notes(on: bool) -> None:
        """The choice is an argument of this dialog, so that it ends with it."""
        ui.close()
        ui.opens(export_dialog, who, on)()

    def zipped() -> None:
        save(ui, File(file_name(ui, title, "zip"), written("udonarium"), "application/zip"))

    def send_file() -> None:
        with_pictures(
            ui.platform,
            character,
            lambda pictures, remarks: _send(
                ui, title, character_document(ui.game.id, character, pictures), remarks
            ),
        )

    def row(text: str, detail: str, icon: str, action: Callable[[], None]) -> Node:
        return button(ui, text, action, look="row", icon=icon, detail=detail)

    tools = [
        row(
            ui.t("ココフォリア", "Cocofolia"),
            ui.t("駒をコピー。盤面に貼り付けます", "Copies a piece to paste on the board"),
            "clipboard-copy",
            lambda: copy(ui, written("cocofolia").decode().strip()),
        ),
        row(ui.t("ユドナリウム", "Udonarium"), ui.t("zipを書き出す", "Export a zip"), "file-archive", zipped),
        row(
            ui.t("チャットパレット", "Chat palette"),
            ui.t("BCDiceのコマンドをコピー", "Copies BCDice commands"),
            "clipboard-list",
            lambda: copy(ui, written("palette").decode().strip()),
        ),
    ]
    partly = ui.t(
        "渡せるのは数値とパレットです。持ち物や効果の文章は含まれません。",
        "These carry numbers and a palette, and no belongings or rules text.",
    )
    notes = character.notes and switch(
        ui,
        ui.t("メモも入れる", "Include the notes"),
        with_notes,
        ask_for_notes,
        hint=ui.t("ルームの全員が読めます。", "The whole room can read them."),
    )
    body = [
        card(
            ui.t("ほかの端末の卓守へ", "To Takumori on another device"),
            _sending(ui, title, character_document(ui.game.id, character), send_file),
            told is None
            and hint(
                ui.t(
                    "経歴は、GMの端末とつながると入ります。",
                    "The history is added once the GM’s device answers.",
                )
            ),
            character.picture
            and hint(ui.t("立ち絵は、ファイルにだけ入ります。", "Only the file holds the portrait.")),
        ),
        card(
            ui.t("ほかのツールへ", "To other tools"),
            notes,
            div(".list")[tools],
            hint(partly),
            hint(
                ui.t(
                    "ルームのダイスボットは {system} にします。",
                    "Set the room’s dice bot to {system}.",
                    system=piece.system,
                )
            ),
            [hint(ui.say(remark)) for remark in piece.remarks[:3]],
        ),
    ]
    return Dialog(ui.t("{who}を書き出す", "Export {who}", who=title), body)


def _send(ui: UI[Any], title: str, document: Document, remarks: Sequence[Text] = ()) -> None:
    data = dump(document).encode(errors="replace")
    send(ui, File(file_name(ui, title, "json"), data, "application/json"), remarks)


def _sending(ui: UI[Any], title: str, document: Document, send_file: Callable[[], None]) -> Node:
    """Only by the ways that the other phone will accept."""
    from takumori.exchange.own_files import LINK_LIMIT, UNPACKED_LIMIT, link_within, read_character

    try:
        read_character(document)
    except Error as error:
        text = ui.t(
            "このままでは相手の端末で取り込めません。シートを直してください。{cause}",
            "Another device would refuse it as it is, so mend the sheet. {cause}",
            cause=error.text,
        )
        return callout(text, "warn")
    if len(dump(document).encode(errors="replace")) > UNPACKED_LIMIT:
        return button(ui, _SEND_FILE, send_file, icon="file")
    link, dropped = link_within(ui.platform.address, document, LINK_LIMIT)
    note = ui.t(
        "リンクとQRコードには、古い経歴{n}話分が入りません。ファイルにはすべて入ります。",
        "The link and the QR code leave out the oldest {n} scenarios of its history. The file has them all.",
        n=dropped,
    )
    show = ui.afresh(ui.opens(qr_dialog, title, link), "codes/")
    code = button(ui, ui.t("QRコード", "QR code"), show, icon="qr-code", look="primary")
    return [
        div(".grid.two")[code, other_ways(ui, title, document, link, send_file)],
        dropped > 0 and hint(note),
    ]


def other_ways(
    ui: UI[Any], title: str, document: Document, link: str, send_file: Callable[[], None] | None = None
) -> Node:
    """A link, unless it is too long, and a file."""
    from takumori.exchange.own_files import LINK_LIMIT

    send_file = send_file or partial(_send, ui, title, document)
    fits = len(link) <= LINK_LIMIT
    return [
        fits and button(ui, ui.t("リンクをコピー", "Copy the link"), lambda: copy(ui, link), icon="link"),
        fits
        and ui.platform.status().can_share
        and button(
            ui,
            ui.t("リンクを共有", "Share the link"),
            lambda: share_link(ui, title, link),
            icon="share-2",
        ),
        button(ui, _SEND_FILE, send_file, icon="file"),
    ]


def qr_dialog(ui: UI[Any], title: str, link: str) -> Dialog:
    from takumori.exchange.own_files import QR_LIMIT

    return Dialog(title, codes_view(ui, link, QR_LIMIT))
