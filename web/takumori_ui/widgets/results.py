"""Rolls and log entries: the total and verdict large, then the dice as dice, then the modifiers."""

from typing import Any

from htpy import Node, div, p, span
from markupsafe import Markup

from takumori.dice.result import Roll, Row
from takumori.games.events import EVERYONE, PLAYERS, Event
from takumori.table.log import Entry
from takumori_ui.context import UI
from takumori_ui.widgets.basics import badge, icon, signed

_DICE_SHOWN = 60
_ROWS_SHOWN = 12


def verdict_of(ui: UI[Any], roll: Roll) -> str:
    if roll.verdict:
        return ui.say(roll.verdict)
    if roll.success is None:
        return ""
    return ui.t("成功", "Success") if roll.success else ui.t("失敗", "Failure")


def roll_view(ui: UI[Any], roll: Roll, caption: Node = None, *, compact: bool = False) -> Node:
    """`compact` leaves out the dice, for the log."""
    tone, mark = {True: ("good", "check"), False: ("bad", "x"), None: ("plain", "")}[roll.success]
    if roll.fumble or (roll.success and (roll.critical or roll.special)):
        tone, mark = ("bad rare", "skull") if roll.fumble else ("good rare", "sparkles")
    verdict = verdict_of(ui, roll)
    repeats_total = [row.faces for row in roll.rows] == [(roll.total,)]
    rows = None if compact or repeats_total else div(".dice")[[_row(row) for row in roll.rows[:_ROWS_SHOWN]]]
    return div(class_=f"roll {tone}{' compact' if compact else ''}")[
        None if roll.total is None else span(".total")[str(roll.total)],
        " ",
        div(".about")[
            caption and p(".caption")[caption], verdict and p(".verdict")[mark and icon(mark), verdict]
        ],
        " ",
        rows,
        p(".line", lang="ja")[roll.text],
    ]


def _row(row: Row) -> Markup:
    shape = "d6" if row.sides == 6 else "d100" if row.sides >= 100 else "poly"
    counted = None if row.counted is None else set(row.counted)
    dice = " ".join(
        f'<span class="die {shape}{"" if counted is None else " on" if at in counted else " off"}">{face:d}</span>'
        for at, face in enumerate(row.faces[:_DICE_SHOWN])
    )
    return Markup(f'<div class="dice-row">{dice}{" …" if len(row.faces) > _DICE_SHOWN else ""}</div> ')


def _secrecy(ui: UI[Any], event: Event) -> Node:
    """Players are told of some events in part, such as an enemy's dice without the terms of its pool."""
    if event.seen_by(PLAYERS):
        return badge(ui.t("詳細は非公開", "Details withheld"))
    return badge(ui.t("秘密", "Secret"), "warn", icon="eye-off")


def event_view(ui: UI[Any], event: Event, *, compact: bool = False) -> Node:
    secret = event.audience is not EVERYONE and [_secrecy(ui, event), " "]
    parts = (
        bool(event.parts)
        and p(".parts")[[span[f"{ui.say(part.source)} {signed(part.amount)} "] for part in event.parts]]
    )
    if event.roll:
        return div(".event")[roll_view(ui, event.roll, [secret, ui.say(event.text)], compact=compact), parts]
    return div(".event.minor" if event.minor else ".event")[p(".prose")[secret, ui.say(event.text)], parts]


def entry_view(ui: UI[Any], entry: Entry, *, compact: bool = False) -> Node:
    """An action with many rolls, such as the whole party's, is shown compact."""
    compact = compact or sum(event.roll is not None for event in entry.events) > 1
    return div(class_=["entry", {"undone": entry.undone, "crowded": len(entry.events) > 3}])[
        entry.undone and badge(ui.t("取り消し済み", "Undone"), icon="undo-2"),
        [event_view(ui, event, compact=compact) for event in entry.events],
    ]


def spoken(ui: UI[Any], entry: Entry) -> str:
    """An entry as a screen reader should say it."""
    words = []
    for event in entry.events:
        words.append(ui.say(event.text))
        if roll := event.roll:
            words += ["" if roll.total is None else str(roll.total), verdict_of(ui, roll)]
    return " ".join(word for word in words if word)
