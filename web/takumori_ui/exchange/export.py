"""Sending a character or a handout: to another tool, or to another phone with no server between."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

from htpy import Node, div, img

from takumori.saves.documents import Document, dump
from takumori_ui.context import UI
from takumori_ui.page import Dialog
from takumori_ui.screens.backups import file_name
from takumori_ui.widgets.basics import button, callout, card, hint


def export_dialog(ui: UI[Any], who: str) -> Dialog:
    from takumori.exchange.characters import export_piece
    from takumori.exchange.convert import write_pieces
    from takumori.exchange.parcels import character_document

    character = ui.state.get(who)
    title = ui.say(character.title)

    def written(form: str) -> bytes:
        return write_pieces([export_piece(character, ui.game.id, ui.state.settings)], form)

    def zipped() -> None:
        ui.platform.download(file_name(ui, title, "zip"), written("udonarium"), "application/zip")

    def row(text: str, detail: str, icon: str, action: Callable[[], None]) -> Node:
        return button(ui, text, action, look="row", icon=icon, detail=detail)

    tools = [
        row(
            ui.t("ココフォリア", "Cocofolia"),
            ui.t("駒をコピー。盤面に貼り付けます", "Copies a piece to paste on the board"),
            "clipboard-copy",
            lambda: copy(ui, written("cocofolia").decode().strip()),
        ),
        row(ui.t("ユドナリウム", "Udonarium"), ui.t("zipを保存", "Saves a zip"), "file-archive", zipped),
        row(
            ui.t("チャットパレット", "Chat palette"),
            ui.t("BCDiceのコマンドをコピー", "Copies BCDice commands"),
            "clipboard-list",
            lambda: copy(ui, written("palette").decode().strip()),
        ),
    ]
    partly = ui.t(
        "渡せるのは数値・メモ・パレットです。持ち物や効果の文章は含まれません。",
        "These carry numbers, notes and a palette, and no belongings or rules text.",
    )
    body = [
        card(
            ui.t("ほかの端末の卓守へ", "To Takumori on another phone"),
            _sending(ui, title, character_document(ui.game.id, character)),
        ),
        card(ui.t("ほかのツールへ", "To other tools"), div(".list")[tools], hint(partly)),
    ]
    return Dialog(ui.t("{who}を書き出す", "Export {who}", who=title), body)


def handout_dialog(ui: UI[Any], title: str, text: str) -> Dialog:
    from takumori.exchange.parcels import Handout, handout_document

    return Dialog(title, _sending(ui, title, handout_document(Handout(title, text))))


def copy(ui: UI[Any], text: str) -> None:
    ui.platform.copy(text)
    ui.tell("コピーしました。", "Copied.")


def _sending(ui: UI[Any], title: str, document: Document) -> Node:
    from takumori.exchange.parcels import LINK_LIMIT, QR_LIMIT, link_to

    link, shares = link_to(ui.platform.address, document), ui.platform.status().can_share

    def send_file() -> None:
        ui.platform.share(
            file_name(ui, title, "json"), dump(document).encode(errors="replace"), "application/json"
        )

    fits = len(link) <= LINK_LIMIT
    ways = [
        len(link) <= QR_LIMIT
        and button(
            ui, ui.t("QRコード", "QR code"), ui.opens(_qr_dialog, title, link), icon="qr-code", look="primary"
        ),
        fits and button(ui, ui.t("リンクをコピー", "Copy a link"), lambda: copy(ui, link), icon="link"),
        fits
        and shares
        and button(
            ui,
            ui.t("リンクを共有", "Share a link"),
            lambda: ui.platform.share_link(title, link),
            icon="share-2",
        ),
        button(ui, ui.t("ファイルで送る", "Send a file"), send_file, icon="file"),
    ]
    too_large = len(link) > QR_LIMIT and callout(
        ui.t("QRコードには大きすぎます。", "It is too large for a QR code.")
        if fits
        else ui.t(
            "リンクには大きすぎるので、ファイルで送ってください。",
            "It is too large for a link, so send a file.",
        )
    )
    return [too_large, div(".grid.two")[ways]]


def _qr_dialog(ui: UI[Any], title: str, link: str) -> Dialog:
    how = ui.t(
        "相手のカメラで読み取ります。ホーム画面の卓守で開くには、読み取ったリンクをコピーして「取り込む」に貼り付けます。",
        "Scan it with the other phone’s camera. For the home-screen app, copy the scanned link and paste it into Import.",
    )
    return Dialog(
        title,
        [img(".qr", src=_qr_picture(link), alt=ui.t("QRコード", "QR code"), data_testid="qr"), hint(how)],
    )


@lru_cache(maxsize=1)
def _qr_picture(link: str) -> str:
    import segno

    # Compressed data is noise under any mask, and trying all eight would take most of the time.
    return segno.make_qr(link, error="L", mask=2).svg_data_uri(light="#fff", border=4, omitsize=True)
