"""The scanner. The page runs the camera while a `video[data-scan]` is in the frame, and sends what it reads."""

import re
from contextlib import suppress
from functools import partial
from typing import Any

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.exchange.code_parts import CodePart, part_in
from takumori.exchange.own_files import link_content
from takumori_ui.context import UI
from takumori_ui.exchange.receiving import gather, progress_view, receive, start_over
from takumori_ui.markup import Node, div, input, label, p, span, video
from takumori_ui.page import Page, Redirect
from takumori_ui.sending import copy
from takumori_ui.widgets.basics import Look, button, callout, card, hint, icon

_JOB = "scan"
OFFER = "invitation"
"""In `Stage.jobs`: the invitation that `#/join` asks about, or what is wrong with it."""
_INVITATION = re.compile(r"#/join/([\w-]+)\s*$", re.ASCII)
_NAME = Text("QRを読み取る", "Scan a QR code")
_NO_CODE = Text("この画像にQRコードは見つかりませんでした。", "No QR code was found in that picture.")
_NO_PICTURE = Text("このファイルは画像として読めません。", "That file cannot be read as a picture.")
_CUT_OFF = Text(
    "リンクが途中で切れているか、壊れています。もう一度読み取ってください。",
    "The link is cut off or damaged. Scan it again.",
)
_CAMERA_FAILED = Text(
    "カメラを起動できませんでした。ほかのアプリが使っていないか確かめてください。",
    "The camera would not start. Check that no other app is using it.",
)
_CAMERA_FAULTS = {
    "NotAllowedError": Text(
        "カメラの使用が許可されていません。ブラウザの設定で、このサイトにカメラを許可してください。",
        "Use of the camera was refused. Allow it for this site in the browser’s settings.",
    ),
    "NotFoundError": Text("この端末にはカメラが見つかりません。", "No camera was found on this device."),
    "insecure": Text(
        "HTTPSでないページでは、カメラを使えません。スマホのカメラアプリで読み取るか、画像を選んでください。",
        "Browsers give no camera to a page that is not on HTTPS. Use the phone’s camera app, or choose a picture.",
    ),
}


class _Scan:
    def __init__(self) -> None:
        self.camera_on = False
        self.no_camera: Text | None = None
        self.fault: Text | None = None
        self.foreign = ""


def _scan_of(ui: UI[Any]) -> _Scan:
    scan: _Scan = ui.stage.jobs.setdefault(_JOB, _Scan())
    return scan


def open_scanner(ui: UI[Any]) -> None:
    """Only a tap starts the camera: a link that leads to the same screen does not."""
    for stale in (_JOB, OFFER):
        ui.stage.jobs.pop(stale, None)
    _scan_of(ui).camera_on = True
    ui.go("join")


def scan_button(ui: UI[Any], look: Look = "plain") -> Node:
    return button(ui, _NAME, partial(open_scanner, ui), icon="scan-line", look=look, testid="scan")


def _read(ui: UI[Any], text: str) -> None:
    scan = _scan_of(ui)
    scan.fault, scan.foreign = None, ""
    try:
        if part := part_in(text):
            if whole := gather(ui, part):
                receive(ui, whole)
        elif code := _invitation_in(text):
            ui.go("join", code)
        elif _is_parcel(text):
            receive(ui, text[text.index("#/import/") :])
        else:
            scan.foreign = text
    except Error as error:
        scan.fault = error.text


def _invitation_in(text: str) -> str:
    """Other sites have such addresses too, so the code has to be a sound one."""
    if found := _INVITATION.search(text):
        from takumori.live.invitations import Invitation

        with suppress(Error):
            return Invitation.read(found[1]).code
    return ""


def _is_parcel(text: str) -> bool:
    with suppress(Error):
        return link_content(text) is not None
    return False


def scanner(ui: UI[Any]) -> Node:
    scan = _scan_of(ui)

    def camera_failed(reason: str) -> None:
        scan.no_camera = _CAMERA_FAULTS.get(reason, _CAMERA_FAILED)

    def picture_failed(reason: str) -> None:
        scan.fault, scan.foreign = _NO_CODE if reason == "no code" else _NO_PICTURE, ""

    def retry() -> None:
        scan.no_camera = None

    def over() -> None:
        start_over(ui)
        scan.fault = None

    read = ui.on(partial(_read, ui), "scan")
    camera: Node = video(
        "#camera",
        muted=True,
        playsinline=True,
        aria_label=ui.t("カメラの映像", "The camera’s picture"),
        data_scan=read,
        data_fault=ui.on(camera_failed, "camera"),
    )
    if not scan.camera_on or ui.stage.dialogs:
        camera = scan_button(ui, "primary")
    elif scan.no_camera:
        camera = div(".stack", role="alert", data_testid="no-camera")[
            callout(ui.say(scan.no_camera), "warn", icon="camera-off"),
            button(ui, ui.t("もう一度試す", "Try again"), retry, icon="camera"),
        ]
    picture = label(".button.plain")[
        icon("image"),
        span(".label")[ui.t("画像から読み取る", "Read a picture")],
        input(
            ".sr-only",
            type="file",
            accept="image/*",
            multiple=True,
            data_scan=read,
            data_fault=ui.on(picture_failed, "picture"),
            data_testid="scan-file",
        ),
    ]
    what = ui.t(
        "ハンドアウト、キャラクター、招待のQRコードを写します。",
        "Point it at a handout, a character or an invitation.",
    )
    news = [_fault(ui, scan.fault), _foreign(ui, scan.foreign), progress_view(ui, over)]
    return [camera, news if any(news) else hint(what), picture]


def _fault(ui: UI[Any], fault: Text | None) -> Node:
    return (
        fault
        and div(role="alert", data_testid="scan-fault")[callout(ui.say(fault), "warn", icon="triangle-alert")]
    )


def _foreign(ui: UI[Any], text: str) -> Node:
    note = ui.t(
        "卓守のコードではありません。開かずに、内容だけを表示します。",
        "This is no Takumori code. It is shown, and not opened.",
    )
    return (
        text
        and div(".stack", role="status")[
            callout(note),
            p(".prose", data_testid="scan-text")[text],
            button(ui, ui.t("コピー", "Copy"), partial(copy, ui, text), icon="copy"),
        ]
    )


def page(ui: UI[Any]) -> Page:
    """`#/part/…`: one of several codes, as a phone's own camera opens it."""
    scan = _scan_of(ui)
    if ui.route:
        _arrive(ui, part_in(f"#/part/{ui.route[0]}"))

    def over() -> None:
        start_over(ui)
        scan.fault = None
        ui.go("part", *ui.route)

    how = ui.t(
        "残りのコードも読み取ってください。下のボタンなら、かざすだけで続けて読み取れます。",
        "Scan the other codes too. The button below reads them one after another.",
    )
    body = card("", _fault(ui, scan.fault), progress_view(ui, over), hint(how))
    return Page(ui.say(_NAME), div(".narrow")[body], scan_button(ui, "primary"))


def _arrive(ui: UI[Any], part: CodePart | None) -> None:
    """A part that is refused stays in the address, so that starting over begins with it."""
    scan = _scan_of(ui)
    try:
        if part is None:
            raise Error(_CUT_OFF)
        whole = gather(ui, part)
    except Error as error:
        scan.fault = error.text
        return
    scan.fault = None
    raise Redirect("import", whole.removeprefix("#/import/")) if whole else Redirect("part")
