"""What a tablet or a laptop has room for beside the page: the party, the newest result and the log.

It is drawn from the viewer's seat like any screen, and never on a phone.
"""

from functools import partial
from itertools import islice
from typing import Any

from takumori.base.records import replace
from takumori.engine.character import Character
from takumori.engine.events import EVERYONE, PLAYERS, Event
from takumori.table.log import LogEntry, clock
from takumori_ui.context import UI, href
from takumori_ui.games import sheet_of
from takumori_ui.markup import Node, a, aside, b, div, h2, kbd, li, ol, section, span
from takumori_ui.shortcuts import PC_KEYS
from takumori_ui.widgets.basics import button, hint, link
from takumori_ui.widgets.people import status_badges
from takumori_ui.widgets.pictures import portrait
from takumori_ui.widgets.results import entry_view

_ENTRIES = 15


def overview(ui: UI[Any], tray: Node, *, keys: bool) -> Node:
    """The `tray` stands at the head of the log. With `keys`, each PC shows the key that picks them."""
    recent = ui.recent_entries()
    # Bookkeeping that the players hear nothing of, such as writing the scenario, would be a column of masks.
    entries = list(islice((e for e in recent if not (ui.gm and e.minor) or _public(e)), _ENTRIES))
    result = ui.feedback.result if tray else None
    if result and _masks_result(ui, result):
        tray = div(".tray", data_testid="tray")[div(".tray-body")[_mask(ui, result)]]
    # Each action brings a new element, which starts from its top however far the last was scrolled.
    feed = div(".feed", id=f"feed-{len(recent)}", tabindex="0", role="group", aria_label=ui.t("ログ", "Log"))
    return aside("#overview", aria_label=ui.t("卓の様子", "The table at a glance"))[
        _party(ui, PC_KEYS if keys else ""),
        feed[tray, _log(ui, entries, result)],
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


def _log(ui: UI[Any], entries: list[LogEntry], above: LogEntry | None) -> Node:
    if above in entries:
        entries.remove(above)
    rows = []
    for at, entry in enumerate(entries):
        inputs = entry, _is_unmasked(ui, entry)
        # Players' entries have no numbers, so theirs are known by position.
        rows.append(ui.memo(f"logged {entry.number or -at}", inputs, partial(_row, ui, *inputs)))
    nothing = not above and hint(ui.t("まだ記録がありません。", "Nothing yet."))
    return section(".latest")[
        div(".spread")[
            h2[ui.t("ログ", "Log")], link(ui.t("すべて見る", "See all"), href("log"), look="quiet")
        ],
        ol(".log")[rows] if rows else nothing,
    ]


def _row(ui: UI[Any], entry: LogEntry, is_unmasked: bool) -> Node:
    time = clock(entry.time, ui.platform.utc_offset())
    masked = ui.gm and not is_unmasked and any(event.audience is not EVERYONE for event in entry.events)
    return li[span(".hint")[time], _mask(ui, entry) if masked else entry_view(ui, entry, compact=True)]


def _masks_result(ui: UI[Any], entry: LogEntry) -> bool:
    """The GM has just acted and wants to read it, so only a roll that the players do not see is held back."""
    told = (event.seen_by(PLAYERS) for event in entry.events if event.roll)
    return ui.gm and not _is_unmasked(ui, entry) and not all(event and event.roll for event in told)


def _mask(ui: UI[Any], entry: LogEntry) -> Node:
    """What the players were told, since they may see this screen. A tap shows the rest until the next action."""

    def unmask() -> None:
        ui.stage.jobs["unmasked"] = _stamp(ui, entry)

    public = _public(entry)
    return div(".entry")[
        bool(public) and entry_view(ui, replace(entry, events=public), compact=True),
        button(
            ui, ui.t("秘密を表示", "Show the secret"), unmask, look="quiet", icon="eye-off", testid="unmask"
        ),
    ]


def _public(entry: LogEntry) -> tuple[Event, ...]:
    return tuple(told for event in entry.events if (told := event.seen_by(PLAYERS)))


def _stamp(ui: UI[Any], entry: LogEntry) -> tuple[str, int, int]:
    table = ui.admin.tables.table
    return table.id, table.log.last_number, entry.number


def _is_unmasked(ui: UI[Any], entry: LogEntry) -> bool:
    return ui.gm and ui.stage.jobs.get("unmasked") == _stamp(ui, entry)
