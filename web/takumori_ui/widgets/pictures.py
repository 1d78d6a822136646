"""Portraits and illustrations. Each has a frame of a fixed size, which the page fills once it has the bytes."""

import re
from functools import partial
from typing import Any, NamedTuple

from takumori.base.errors import Error
from takumori.base.text import Param, Text
from takumori.engine.character import Character
from takumori.engine.edits import Path, read
from takumori.engine.pictures import SetPicture
from takumori.engine.world import Missing
from takumori.saves.codec import encode
from takumori.saves.pictures import PICTURE_LIMIT, PORTRAIT_LIMIT, name_of, names_in
from takumori_ui.context import UI
from takumori_ui.markup import Element, Node, div, html_button, input, label, span
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, callout, hint, icon

FILE_LIMIT = 30 * 2**20


class _Size(NamedTuple):
    pixels: int
    limit: int


_PORTRAIT, _ILLUSTRATION = _Size(640, PORTRAIT_LIMIT), _Size(2048, PICTURE_LIMIT)
_HEIC = re.compile(rb"....ftyp(hei[cxms]|hev[cx]|m[is]f1)", re.DOTALL)
_stored_picture = Element("stored-picture")

_TOO_LARGE = Text(
    "画像が大きすぎます（{limit} MBまで）。", "The picture is too large; the limit is {limit} MB."
)
_NO_HEIC = Text(
    "このブラウザはHEIC形式を開けません。JPEGかPNGで保存し直すか、スクリーンショットを選んでください。",
    "This browser cannot open HEIC. Save it as JPEG or PNG, or choose a screenshot of it.",
)
_UNREADABLE = Text(
    "「{name}」は画像として開けません。JPEG・PNG・WebP・GIFを選んでください。",
    "“{name}” cannot be opened as a picture. Choose a JPEG, PNG, WebP or GIF.",
)
_MOVED_ON = Text(
    "画像の準備中に、卓か画面が切り替わりました。もう一度選んでください。",
    "The table or its viewer changed while the picture was prepared. Choose it again.",
)


def _frame(name: str, look: str, missing: Node) -> Node:
    """What is inside shows only while the device lacks the picture."""
    return _stored_picture(class_=look, name=name)[missing]


def _wide(ui: UI[Any], name: str, look: str) -> Node:
    return _frame(name, look, span(".hint")[ui.t("画像はこの端末にありません", "Not on this device")])


def portrait(character: Character) -> Node:
    """It stands beside the name, and so says nothing to a screen reader."""
    return character.picture and _frame(character.picture, "portrait", icon("user"))


def portrait_button(ui: UI[Any], character: Character) -> Node:
    return character.picture and _enlarging(ui, character.picture, character.title, portrait(character))


def illustration(ui: UI[Any], name: str, title: Param) -> Node:
    return name and _enlarging(ui, name, title, _wide(ui, name, "illustration"))


def _enlarging(ui: UI[Any], name: str, title: Param, frame: Node) -> Node:
    return html_button(
        ".picture-button",
        type="button",
        aria_label=ui.t("{title}の画像を拡大", "Enlarge the picture of {title}", title=title),
        data_tap=ui.tap(ui.afresh(ui.opens(_enlarged, name, title), "picture/")),
    )[frame]


def _enlarged(ui: UI[Any], name: str, title: Param) -> Dialog:
    if name not in names_in(encode(ui.state)):
        raise Missing
    close = ui.var("picture/close", False)
    zoom = button(
        ui,
        ui.t("全体を見る", "Show all of it") if close.value else ui.t("さらに拡大", "Zoom in"),
        close.set(not close.value),
        icon="zoom-out" if close.value else "zoom-in",
    )
    pane = div(".picture-pane", tabindex="0", role="img", aria_label=ui.say(title))
    return Dialog(ui.say(title), pane[_wide(ui, name, "enlarged close" if close.value else "enlarged")], zoom)


def picture_field(ui: UI[Any], *path: str | int) -> Node:
    """For the character or handout at this path."""
    owner, remove = read(ui.state, path), SetPicture(path, "")
    if not ui.allows(remove):
        return None
    person = isinstance(owner, Character)
    chosen = ui.on(lambda file: _choose(ui, path, _PORTRAIT if person else _ILLUSTRATION, *file), "picture")
    if owner.picture:
        text = ui.t("画像を変える", "Change it")
    else:
        text = (
            ui.t("立ち絵を選ぶ", "Add a portrait")
            if person
            else ui.t("地図・挿絵を選ぶ", "Add a map or a picture")
        )
    controls = [
        label(".button.plain")[
            icon("image"),
            span(".label")[text],
            input(".sr-only", type="file", accept="image/*", data_file=chosen, data_testid="choose-picture"),
        ],
        owner.picture and button(ui, ui.t("外す", "Remove"), remove, icon="x", testid="remove-picture"),
    ]
    unsaved = ui.t(
        "画像を保存できません。ページを閉じると消えるので、残すにはバックアップを書き出してください。",
        "Pictures cannot be stored, and will go when the page is closed. Export a backup to keep them.",
    )
    return div(".field")[
        not person and illustration(ui, owner.picture, owner.title),
        div(".row")[person and portrait_button(ui, owner), controls],
        not person
        and hint(
            ui.t("このハンドアウトを受け取った人に見えます。", "Whoever is given this handout sees it.")
        ),
        owner.picture and ui.platform.status().pictures_unsaved and callout(unsaved, "warn"),
    ]


def _choose(ui: UI[Any], path: Path, size: _Size, file_name: str, data: bytes) -> None:
    if len(data) > FILE_LIMIT:
        raise Error(_TOO_LARGE(limit=FILE_LIMIT // 2**20))
    refusal = _NO_HEIC if _HEIC.match(data) else _UNREADABLE(name=file_name[:60])
    ui.platform.shrink(data, *size, partial(_shrunk, ui, path, ui.seating.drafts_prefix, refusal))


def _shrunk(ui: UI[Any], path: Path, chooser: str, refusal: Text, data: bytes | None) -> None:
    if data is None:
        raise Error(refusal)
    if chooser != ui.seating.drafts_prefix:
        raise Error(_MOVED_ON)
    ui.platform.pictures.put(name := name_of(data), data)
    ui.do(SetPicture(path, name))
