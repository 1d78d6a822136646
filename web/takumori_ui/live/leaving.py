"""Leaving a seat. Where the phone cannot keep the character, that starts with saving it some other way."""

from functools import partial
from typing import Any

from takumori.base.text import Text
from takumori.engine.world import required
from takumori.exchange.own_files import LINK_LIMIT, character_document, link_within
from takumori.exchange.papers import kept_papers
from takumori.saves.documents import dump
from takumori.saves.pictures import PicturesByName
from takumori_ui.context import UI
from takumori_ui.device_pictures import with_pictures
from takumori_ui.exchange.export import qr_dialog
from takumori_ui.live.visit import VisitLink
from takumori_ui.markup import Node, div, p
from takumori_ui.own.store import NO_ROOM
from takumori_ui.page import Dialog
from takumori_ui.platform import File
from takumori_ui.sending import copy, file_name, save
from takumori_ui.widgets.basics import button, callout, hint

_SAVED = "saved by hand"
FOR_TONIGHT = Text(
    "このアドレスは今回かぎりなので、キャラクターをこの端末に残しておけません。",
    "This address lasts only for this evening, so this device cannot keep the character.",
)


def why_not_kept(ui: UI[Any], visit: VisitLink) -> Text | None:
    """It tries, so call it only on a tap."""
    if visit.home.luggage is None or visit.superseded:
        return None
    is_kept = visit.settle()
    return FOR_TONIGHT if not ui.platform.status().secure else None if is_kept else NO_ROOM


def ask_to_save(ui: UI[Any], cause: Text) -> None:
    ui.stage.jobs.pop(_SAVED, None)
    ui.close_all()
    ui.opens(_saving, cause)()


def leave_button(ui: UI[Any], text: str) -> Node:
    def leave() -> None:
        if ui.live.visit and (cause := why_not_kept(ui, ui.live.visit)):
            ask_to_save(ui, cause)
        else:
            _leave(ui, keep=True)

    return button(ui, text, leave, look="primary", icon="log-out", testid="leave")


def _leave(ui: UI[Any], *, keep: bool) -> None:
    is_home = ui.live.leave(keep=keep)
    ui.go(*(("characters", ui.seat.view.own_character.id) if is_home else ("roll",)))


def dialog(ui: UI[Any]) -> Dialog:
    text = ui.t(
        "キャラクターと手元の資料は、マイキャラクターに残ります。GMが席を残していれば、そこから戻れます。",
        "Your character and papers go to My characters. From there you can come back, while the GM keeps the seat.",
    )
    mistaken = button(
        ui,
        ui.t("何も残さず離れる", "Leave and keep nothing"),
        partial(_leave, ui, keep=False),
        testid="leave-bare",
    )
    secure = ui.platform.status().secure
    return Dialog(
        ui.t("席を離れる", "Leave the seat"),
        [
            p[text if secure else ui.say(FOR_TONIGHT)],
            hint(ui.t("席を間違えたときは、何も残さずに離れます。", "If it is not your seat, keep nothing.")),
        ],
        [
            mistaken,
            leave_button(
                ui,
                ui.t("席を離れる", "Leave the seat") if secure else ui.t("保存して離れる", "Save and leave"),
            ),
        ],
    )


def _saving(ui: UI[Any], cause: Text) -> Dialog:
    visit = required(filter(None, [ui.live.visit]))
    character, at_the_seat = required(filter(None, [visit.home.luggage]))
    held = (each for each in kept_papers(ui.storage).values() if {*each.holders} & {*character.lineage.ids})
    papers = tuple(dict.fromkeys((*held, *at_the_seat)))
    title, saved = ui.say(character.full_title), partial(ui.stage.jobs.update, {_SAVED: True})

    def link() -> str:
        saved()
        return link_within(ui.platform.address, character_document(ui.game.id, character), LINK_LIMIT)[0]

    def to_file(pictures: PicturesByName, remarks: list[Text]) -> None:
        data = dump(character_document(ui.game.id, character, pictures, papers)).encode(errors="replace")
        save(
            ui, File(file_name(ui, title, "json"), data, "application/json"), remarks=remarks, confirmed=saved
        )

    is_saved = _SAVED in ui.stage.jobs
    how = ui.t(
        "ファイルには資料も入ります。次の卓に持ち込むか、卓守に取り込めば、同じキャラクターとして続きます。",
        "The file has your papers too. Bring it to the next table, or import it, and it goes on as the same character.",
    )
    body = [
        callout(ui.say(cause), "warn", icon="triangle-alert"),
        button(
            ui,
            ui.t("ファイルに書き出す", "Export a file"),
            partial(with_pictures, ui.platform, (character, papers), to_file),
            look="plain" if is_saved else "primary",
            icon="save",
            testid="save-character",
        ),
        div(".grid.two")[
            button(
                ui, ui.t("QRコード", "QR code"), lambda: ui.opens(qr_dialog, title, link())(), icon="qr-code"
            ),
            button(ui, ui.t("リンクをコピー", "Copy the link"), lambda: copy(ui, link()), icon="link"),
        ],
        hint(how),
    ]
    leave = button(
        ui,
        ui.t("席を離れる", "Leave the seat")
        if is_saved
        else ui.t("長押しで、書き出さずに離れる", "Hold to leave without exporting"),
        partial(_leave, ui, keep=True),
        look="primary" if is_saved else "danger",
        hold=not is_saved,
        testid="leave-saved",
    )
    return Dialog(ui.t("先に{who}を書き出す", "Export {who} first", who=title), body, leave)
