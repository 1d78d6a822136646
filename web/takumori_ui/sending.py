"""The ways out of the app: the clipboard, a download and the share sheet. Each claims only what is known."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from takumori.base.text import LANGUAGES, Text
from takumori.table.log import clock
from takumori_ui.context import UI
from takumori_ui.device.feedback import Notice, NoticeButton
from takumori_ui.markup import p, textarea
from takumori_ui.page import Dialog
from takumori_ui.platform import File, ShareOutcome
from takumori_ui.widgets.basics import button

_BY_HAND = 100_000
"""Characters. A field that holds more takes seconds to lay out."""

_NOT_COPIED = Text("準備ができました。まだコピーされていません。", "It is ready, and has yet to be copied.")
_COPY = Text("コピー", "Copy")
_COPIED = Text("コピーしました。", "Copied.")
_DOWNLOADING = Text("ダウンロードを始めました。", "The download has been started.")
_SHARED = Text("共有先に渡しました。", "It was handed to the app that you chose.")
_CANCELLED = Text("共有をやめました。", "Sharing was cancelled.")
_READY = Text("ファイルの準備ができました。", "The file is ready.")
_SHARE = Text("保存先を選ぶ", "Choose where to save")
_WAS_IT_SAVED = Text("ファイルは保存できましたか？", "Was the file saved?")
_SAVED = Text("保存できた", "It was saved")
_AGAIN = Text("もう一度試す", "Try again")


def file_name(ui: UI[Any], stem: str, suffix: str, edition: str = "") -> str:
    day = clock(ui.now, ui.platform.utc_offset(), "%Y-%m-%d")
    name = "-".join(filter(None, (stem[:60] or "takumori", edition[:15], day)))
    return re.sub(r'[\\/:*?"<>|\s\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+', "_", f"{name}.{suffix}")


def copy(ui: UI[Any], text: str, done: Text = _COPIED) -> None:
    def answered(copied: bool) -> None:
        if copied:
            ui.feedback.notice = Notice(done)
        elif len(text) > _BY_HAND:  # Safari copies only just after a tap, and this took longer to write.
            _tell(ui, [_NOT_COPIED], NoticeButton(_COPY, partial(copy, ui, text, done), "copy-now"))
        else:
            ui.opens(_copy_by_hand, text, done)()

    ui.platform.copy(text, answered)


def _copy_by_hand(ui: UI[Any], text: str, done: Text) -> Dialog:
    def again() -> None:
        ui.close()
        copy(ui, text, done)

    title = ui.t("コピーできませんでした", "Not copied")
    how = ui.t(
        "もう一度試すか、下の文字を長押しして、すべて選択してからコピーしてください。",
        "Try again, or hold the text below, select all and copy it.",
    )
    box = textarea(rows=8, readonly=True, aria_label=title, data_testid="copy-by-hand")["\n" + text]
    return Dialog(title, [p[how], box], button(ui, _AGAIN, again, look="primary", icon="copy"))


def share_link(ui: UI[Any], title: str, url: str) -> None:
    ui.platform.share_link(title, url, lambda outcome: copy(ui, url) if outcome == "refused" else None)


def save(
    ui: UI[Any],
    *files: File,
    remarks: Sequence[Text] = (),
    confirmed: Callable[[], object] | None = None,
    late: bool = False,
) -> None:
    """No browser tells whether a file was kept. So with `confirmed`, the user is asked, and a yes calls it.

    Nor does it tell if it blocked a download that came `late` after the tap, so that one has a button too.
    """
    again = partial(save, ui, *files, remarks=remarks, confirmed=confirmed)

    def left(how: Text) -> None:
        if confirmed:
            _tell(
                ui,
                [*remarks, _WAS_IT_SAVED],
                NoticeButton(_SAVED, confirmed, "saved"),
                NoticeButton(_AGAIN, again),
            )
        else:
            _tell(ui, [how, *remarks], *([NoticeButton(_AGAIN, again)] if late else []))

    def answered(outcome: ShareOutcome) -> None:
        if outcome == "shared":
            left(_SHARED)
        elif outcome == "cancelled":
            _tell(ui, [_CANCELLED], NoticeButton(_AGAIN, again))
        else:  # The sheet opens only just after a tap, and a large file takes longer than that to write.
            _tell(ui, [_READY], NoticeButton(_SHARE, again, "share-now"))

    status = ui.platform.status()
    if status.can_share and not status.can_download:
        ui.platform.share(files, answered)
    else:
        for file in files:
            ui.platform.download(file)
        left(_DOWNLOADING)


def send(ui: UI[Any], file: File, remarks: Sequence[Text] = ()) -> None:
    """For someone else: by the share sheet, where there is one."""

    def answered(outcome: ShareOutcome) -> None:
        if outcome == "refused":
            save(ui, file, remarks=remarks)
        elif outcome == "shared":
            _tell(ui, [_SHARED, *remarks])

    # Android shares only a few kinds of file, and JSON is not among them. Imports go by the content.
    ui.platform.share([File(f"{file.name}.txt", file.data, "text/plain")], answered)


def _tell(ui: UI[Any], lines: Sequence[Text], *buttons: NoticeButton) -> None:
    ja, en = ("\n".join(line.render(language) for line in lines) for language in LANGUAGES)
    ui.feedback.notice = Notice(Text(ja, en), buttons=buttons)
