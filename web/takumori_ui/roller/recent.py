"""The newest result, and the rolls before it."""

from collections.abc import Callable
from functools import partial
from itertools import chain, islice
from typing import Any

from markupsafe import Markup

from takumori.dice.breakdown import working_of
from takumori.engine.edits import Insert, Remove
from takumori.engine.events import EVERYONE, Event
from takumori.engine.kit import Favourite
from takumori.engine.rolling import RollLine, RollTable
from takumori.engine.rolling import T as RollerTexts
from takumori.engine.roster import T as RosterTexts
from takumori.table.log import LogEntry
from takumori_ui.context import UI, Action, href
from takumori_ui.markup import Node, div, p
from takumori_ui.page import Dialog
from takumori_ui.roller.lines import is_secret, open_chart, preview, roll_line
from takumori_ui.widgets.basics import button, card, icon, icon_button, link
from takumori_ui.widgets.party_result import details_button, party_result, party_view
from takumori_ui.widgets.results import entry_view, verdict_of

_SHOWN = 7
_CHANGES = (RosterTexts.resource.id, RollerTexts.unchanged.id)


def has_roll(entry: LogEntry) -> bool:
    return any(event.roll for event in entry.events)


def recent_rolls(ui: UI[Any]) -> list[LogEntry]:
    """The GM's own newest stays first: a live seat's roll must not take over its "again" button."""
    entries = ui.recent_entries()
    own = (
        next((e for e in entries if has_roll(e) and not ui.admin.history.actor_of(e.number)), None)
        if ui.gm
        else None
    )
    others = (entry for entry in entries if entry is not own and has_roll(entry))
    return list(islice(chain([own] if own else [], others), _SHOWN))


def _first_roll(entry: LogEntry) -> Event:
    return next(event for event in entry.events if event.roll)


def _line_of(event: Event) -> str:
    return f"{event.roll.command} {event.roll.label}".strip() if event.roll and event.roll.command else ""


def _repeats_whole(line: str, entry: LogEntry) -> bool:
    """False where something followed from the dice, such as a wound, that the line would not bring again."""
    if line.startswith(":"):
        return sum(event.text.id in _CHANGES for event in entry.events) == 1
    return all(event.roll for event in entry.events)


def again_of(ui: UI[Any], entry: LogEntry) -> Action | None:
    """The same line for the same character, as secret as it was."""
    event = _first_roll(entry)
    line, secret = _line_of(event), event.audience is not EVERYONE and ui.gm
    if not _repeats_whole(line, entry):
        return None
    if line:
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
    if not (line and ui.gm) or line.startswith(":"):  # A favourite belongs to no character.
        return None
    names = [favourite.name for favourite in ui.state.kit.favourites]
    action: Callable[[], None] = partial(
        _toggle_favourite, ui, Favourite(line, event.audience is not EVERYONE)
    )
    return button(
        ui, "", action, icon="star", look="quiet", pressed=line in names, name=ui.t("お気に入り", "Favourite")
    )


def _toggle_favourite(ui: UI[Any], favourite: Favourite) -> None:
    kept = next((each for each in ui.state.kit.favourites if each.name == favourite.name), None)
    path = "kit", "favourites"
    ui.do(Remove((*path, kept.id)) if kept else Insert(path, favourite))


def newest(ui: UI[Any], entry: LogEntry | None) -> Node:
    if entry is None:
        invitation = ui.t("ダイスを選ぶか、コマンドを入力して振ります。", "Tap some dice, or type a command.")
        return div(".newest.waiting")[icon("dices"), p[invitation]]
    event = _first_roll(entry)
    again, party = again_of(ui, entry), party_result(ui, entry)
    return div(".newest")[
        div(
            ".newest-body",
            data_testid="result",
            tabindex="0",
            role="group",
            aria_label=ui.t("結果", "Result"),
        )[party_view(ui, party) if party else entry_view(ui, entry)],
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
            details_button(ui, entry) if party else _star(ui, event),
        ],
    ]


def earlier(ui: UI[Any], entries: list[LogEntry]) -> Node:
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


def _row(ui: UI[Any], entry: LogEntry) -> Markup:
    event = _first_roll(entry)
    roll = event.roll
    assert roll
    words = [
        entry.undone and ui.t("取り消し済み", "Undone"),
        (roll.label or event.who) and ui.say(event.text),
        verdict_of(ui, roll),
    ]
    meaning = ui.game.meanings.of(entry.events, ui.state)[entry.events.index(event)]
    tone = "undone" if entry.undone else meaning.tone
    return Markup(
        '<button type="button"{} class="button row {}" data-tap="{}"><b>{}</b> '
        '<span class="label">{} <small>{}</small></span>{}</button>'
    ).format(
        Markup(f' id="roll-{entry.number:d}"' if entry.number else ""),
        tone,
        ui.tap(ui.opens(_details, entry)),
        "·" if roll.score is None else roll.score,
        " · ".join(word for word in words if word) or roll.command,
        working_of(roll, ui.language)[:120],
        "" if event.audience is EVERYONE else icon("eye-off"),
    )


def _details(ui: UI[Any], entry: LogEntry) -> Dialog:
    event = _first_roll(entry)
    again = again_of(ui, entry)
    line = _line_of(event)
    shown = preview(ui, line)
    chart = shown.check is not None and icon_button(
        ui, "chart-column", ui.t("確率", "Odds"), partial(open_chart, ui, shown.check, line)
    )
    roll = again is not None and button(
        ui,
        ui.t("もう一度振る", "Roll again"),
        again,
        icon="rotate-cw",
        look="primary",
        chance=shown.chance,
    )
    return Dialog(ui.t("ロール", "Roll"), entry_view(ui, entry), [_star(ui, event), chart, roll])
