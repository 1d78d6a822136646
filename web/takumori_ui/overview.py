"""What a tablet or a laptop has room for beside the page: the party, the newest result and the log.

It is drawn from the viewer's seat like any screen, and never on a phone.
"""

from functools import partial
from typing import Any

from htpy import Node, a, aside, b, div, h2, kbd, li, ol, section, span

from takumori.engine.character import Character
from takumori.table.log import Entry, clock
from takumori_ui.context import UI, href
from takumori_ui.games import sheet_of
from takumori_ui.shortcuts import PC_KEYS
from takumori_ui.widgets.basics import hint, link
from takumori_ui.widgets.people import status_badges
from takumori_ui.widgets.pictures import portrait
from takumori_ui.widgets.results import entry_view

_ENTRIES = 15


def overview(ui: UI[Any], tray: Node, *, keys: bool) -> Node:
    """The `tray` stands at the head of the log. With `keys`, each PC shows the key that picks them."""
    entries = ui.recent_entries()
    # Each action brings a new element, which starts from its top however far the last was scrolled.
    feed = div(".feed", id=f"feed-{len(entries)}", tabindex="0", role="group", aria_label=ui.t("ログ", "Log"))
    return aside("#overview", aria_label=ui.t("卓の様子", "The table at a glance"))[
        _party(ui, PC_KEYS if keys else ""),
        feed[tray, _log(ui, entries[:_ENTRIES], ui.sitting.result if tray else None)],
    ]


def _party(ui: UI[Any], keys: str) -> Node:
    rows = []
    for at, pc in enumerate(ui.state.pcs):
        inputs = pc, keys[at : at + 1], ui.stage.route == ("characters", pc.id)
        rows.append(ui.memo(f"overview {pc.id}", inputs, partial(_member, ui, *inputs)))
    return rows and ol(".party", aria_label="PC")[rows]


def _member(ui: UI[Any], pc: Character, key: str, is_open: bool) -> Node:
    name = span(".who")[key and kbd(aria_hidden="true")[key], portrait(pc), b[ui.say(pc.title)]]
    statuses = span[status_badges(ui, pc)]
    if pc.veiled:
        return li[div(".member")[name, statuses]]
    return li[
        a(".member", href=href("characters", pc.id), aria_current="page" if is_open else None)[
            name, sheet_of(ui).summary(ui, pc), statuses
        ]
    ]


def _log(ui: UI[Any], entries: list[Entry], above: Entry | None) -> Node:
    if above in entries:
        entries.remove(above)
    # Players' entries have no numbers, so theirs are known by position.
    rows = [ui.memo(f"logged {e.number or -at}", (e,), partial(_row, ui, e)) for at, e in enumerate(entries)]
    nothing = not above and hint(ui.t("まだ記録がありません。", "Nothing yet."))
    return section(".latest")[
        div(".spread")[
            h2[ui.t("ログ", "Log")], link(ui.t("すべて見る", "See all"), href("log"), look="quiet")
        ],
        ol(".log")[rows] if rows else nothing,
    ]


def _row(ui: UI[Any], entry: Entry) -> Node:
    time = clock(entry.time, ui.platform.utc_offset())
    return li[span(".hint")[time], entry_view(ui, entry, compact=True)]
