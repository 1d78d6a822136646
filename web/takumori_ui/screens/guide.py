"""The Japanese guide. Its text is a file of the site, so that no start waits for it."""

from typing import Any

from markupsafe import Markup

from takumori_ui.context import UI
from takumori_ui.markup import Node, div
from takumori_ui.page import Page
from takumori_ui.widgets.basics import button, empty, hint

_FILE = "guide.html"


def page(ui: UI[Any]) -> Page:
    return Page(ui.t("使い方", "Guide (in Japanese)"), _body(ui))


def _body(ui: UI[Any]) -> Node:
    jobs = ui.stage.jobs
    if _FILE not in jobs:
        jobs[_FILE] = ""
        ui.platform.read_site_file(_FILE, lambda html: jobs.update({_FILE: html}))
    if jobs[_FILE] is None:
        missing = ui.t(
            "使い方は、まだこの端末に保存されていません。通信できる場所で開いてください。",
            "The guide is not stored on this device yet. Open it with a connection.",
        )
        return empty("wifi", missing, button(ui, ui.t("もう一度試す", "Try again"), lambda: jobs.pop(_FILE)))
    if not jobs[_FILE]:
        return hint(ui.t("開いています…", "Opening…"))
    return div(".guide.narrow", lang="ja")[Markup(jobs[_FILE])]
