"""The newest result, and the rolls before it."""

import zlib
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

from htpy import Node, div, p
from markupsafe import Markup

from takumori.games.edits import Insert, Remove
from takumori.games.events import EVERYONE, Event
from takumori.games.kit import Favourite
from takumori.games.rolling import RollLine, RollTable
from takumori.table.log import Entry
from takumori_ui.context import UI, Action, href
from takumori_ui.page import Dialog
from takumori_ui.roller.lines import is_secret, open_chart, preview, roll_line
from takumori_ui.widgets.basics import button, card, icon, icon_button, link
from takumori_ui.widgets.results import entry_view, verdict_of

_SEARCHED = 60
_SHOWN = 7


def has_roll(entry: Entry) -> bool:
    return any(event.roll for event in entry.events)


def recent_rolls(ui: UI[Any]) -> list[Entry]:
    return list(islice(filter(has_roll, ui.entries(_SEARCHED)), _SHOWN))


def _first_roll(entry: Entry) -> Event:
    return next(event for event in entry.events if event.roll)


def _line_of(event: Event) -> str:
    return f"{event.roll.command} {event.roll.label}".strip() if event.roll and event.roll.command else ""


def _again(ui: UI[Any], event: Event) -> Action | None:
    """The same dice for the same character, as secret as they were. No sheet changes."""
    secret = event.audience is not EVERYONE and ui.gm
    if line := _line_of(event):
        who = next(
            (who for who in event.who[:1] if ui.state.find(who) and ui.allows(RollLine(line, who))), ""
        )
        if who and event.otherwise and not ui.state.get(who).is_open:
            secret = bool(event.roll and event.roll.secret)  # An NPC's roll keeps its own numbers back.
        return partial(roll_line, ui, line, who, secret=secret)
    tables = (table for table in ui.state.kit.tables if event.roll and table.name == event.roll.label)
    table = next(tables, None)
    return table and RollTable(table, secret or is_secret(ui))


def _star(ui: UI[Any], event: Event) -> Node:
    line = _line_of(event)
    if not (line and ui.gm):
        return None
    names = [favourite.name for favourite in ui.state.kit.favourites]
    action: Callable[[], None] = partial(
        _toggle_favourite, ui, Favourite(line, event.audience is not EVERYONE)
    )
    return button(
        ui, "", action, icon="star", look="quiet", pressed=line in names, name=ui.t("お気に入り", "Favourite")
    )


def _toggle_favourite(ui: UI[Any], favourite: Favourite) -> None:
    names = [each.name for each in ui.state.kit.favourites]
    path = "kit", "favourites"
    ui.do(
        Remove((*path, names.index(favourite.name))) if favourite.name in names else Insert(path, favourite)
    )


def newest(ui: UI[Any], entry: Entry | None) -> Node:
    if entry is None:
        invitation = ui.t("ダイスを選ぶか、コマンドを入力して振ります。", "Tap some dice, or type a command.")
        return div(".newest.waiting")[icon("dices"), p[invitation]]
    event = _first_roll(entry)
    again = _again(ui, event)
    # A new id makes a new element, which plays the brief motion even where the numbers repeat.
    stamp = zlib.crc32(f"{entry.number} {entry.time} {event.roll and event.roll.text}".encode())
    return div(".newest")[
        div(
            ".newest-body",
            id=f"result-{stamp:x}",
            data_testid="result",
            tabindex="0",
            role="group",
            aria_label=ui.t("結果", "Result"),
        )[entry_view(ui, entry)],
        div(".newest-tools")[
            again is not None
            and button(
                ui,
                "",
                again,
                icon="rotate-cw",
                look="quiet",
                chance=preview(ui, _line_of(event)).chance,
                name=ui.t("もう一度振る", "Roll again"),
            ),
            _star(ui, event),
        ],
    ]


def earlier(ui: UI[Any], entries: list[Entry]) -> Node:
    if not entries:
        return None
    # Players' entries have no numbers, so theirs are known by position.
    rows = [ui.memo(f"roll {e.number or -at}", (e,), partial(_row, ui, e)) for at, e in enumerate(entries)]
    log = link(ui.t("ログ", "Log"), href("log"), icon="scroll-text", look="quiet")
    return card(
        ui.t("最近のロール", "Recent rolls"),
        div(".list.earlier")[rows],
        tools=log,
    )


def _row(ui: UI[Any], entry: Entry) -> Markup:
    event = _first_roll(entry)
    roll = event.roll
    assert roll
    words = [
        entry.undone and ui.t("取り消し済み", "Undone"),
        (roll.label or event.who) and ui.say(event.text),
        verdict_of(ui, roll),
    ]
    tone = "undone" if entry.undone else {True: "good", False: "bad", None: "plain"}[roll.success]
    return Markup(
        '<button type="button"{} class="button row {}" data-tap="{}"><b>{}</b> '
        '<span class="label">{} <small lang="ja">{}</small></span>{}</button>'
    ).format(
        Markup(f' id="roll-{entry.number:d}"' if entry.number else ""),
        tone,
        ui.tap(ui.opens(_details, entry)),
        "·" if roll.total is None else roll.total,
        " · ".join(word for word in words if word) or roll.command,
        roll.text[:120],
        "" if event.audience is EVERYONE else icon("eye-off"),
    )


def _details(ui: UI[Any], entry: Entry) -> Dialog:
    event = _first_roll(entry)
    again = _again(ui, event)
    line = _line_of(event)
    shown = preview(ui, line)
    chart = shown.check is not None and icon_button(
        ui, "chart-column", ui.t("確率", "Odds"), partial(open_chart, ui, shown.check, line)
    )
    roll = again is not None and button(
        ui, ui.t("もう一度振る", "Roll again"), again, icon="rotate-cw", look="primary", chance=shown.chance
    )
    return Dialog(ui.t("ロール", "Roll"), entry_view(ui, entry), [_star(ui, event), chart, roll])
