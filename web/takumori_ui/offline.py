"""Whether the app works without a connection: in view until it does, and said once when it does."""

from typing import Any

from takumori_ui.context import UI
from takumori_ui.markup import Node, div, p, progress
from takumori_ui.widgets.basics import icon, icon_button

_NEWS = "offline news"


def readiness(ui: UI[Any], close: Node = None) -> Node:
    status = ui.platform.status()
    if status.offline_ready:
        ready = ui.t("オフラインで使えます。", "Ready for offline use.")
        return div(".readiness.good", data_testid="offline-ready", role="status")[
            icon("circle-check"), p[ready], close
        ]
    if not status.can_go_offline:
        never = ui.t(
            "このページは、通信できるあいだだけ使えます。", "This page works only while it is connected."
        )
        return div(".readiness.plain", role="status")[icon("wifi"), p[never]]
    saving = ui.t("オフライン用に保存しています…", "Getting ready for offline use…")
    return div(".readiness.plain", data_testid="offline-pending", role="status")[
        icon("cloud-download"), p[saving], progress(data_download=True, aria_label=saving)
    ]


def news(ui: UI[Any]) -> Node:
    """For every page. The good news stays until it is dismissed or the user goes elsewhere."""
    status = ui.platform.status()
    if ui.preferences.offline == "unknown" and status.can_go_offline and not status.offline_ready:
        ui.prefer(offline="awaited")
    elif ui.preferences.offline == "awaited" and status.offline_ready:
        ui.prefer(offline="told")
        ui.stage.jobs[_NEWS] = ui.stage.route
    if ui.stage.jobs.get(_NEWS) == ui.stage.route:
        dismiss = icon_button(
            ui, "x", ui.t("お知らせを閉じる", "Dismiss"), lambda: ui.stage.jobs.update({_NEWS: None})
        )
        return readiness(ui, dismiss)
    ui.stage.jobs.pop(_NEWS, None)
    return ui.preferences.offline == "awaited" and status.can_go_offline and readiness(ui)
