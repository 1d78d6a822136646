"""The record of a session: collapse over time, its scenes and its rolls, as whoever holds the phone may read it."""

from collections.abc import Iterator
from html import escape
from itertools import islice

from markupsafe import Markup

from takumori.base.text import Text
from takumori.engine.events import Event
from takumori.games.cthulhufica.session import flow
from takumori.games.cthulhufica.session.board import seating
from takumori.games.cthulhufica.session.knowledge import exists
from takumori.games.cthulhufica.session.model import SCENE_KINDS, Moment
from takumori.games.cthulhufica.session.record import line_of
from takumori.games.cthulhufica.sheet.character import LOST_ABOVE
from takumori.games.cthulhufica.state import State
from takumori.table.log import LogEntry
from takumori_ui.context import UI
from takumori_ui.games.cthulhufica.session.common import fact_title, known_to, passage, show_buttons, title_of
from takumori_ui.games.cthulhufica.session.dialogs import secret_of
from takumori_ui.markup import Node, div, li, ol, span
from takumori_ui.page import Page
from takumori_ui.sending import copy
from takumori_ui.widgets.basics import button, card, empty
from takumori_ui.widgets.results import event_view

_ROLLS_SHOWN = 12
_SERIES = 6
_WIDTH, _HEIGHT, _LEFT, _RIGHT, _TOP, _BOTTOM = 320, 190, 30, 22, 10, 22


def page(ui: UI[State]) -> Page:
    progress, title = ui.state.session.progress, ui.t("記録", "Record")
    if not progress.history:
        return Page(
            title,
            empty(
                "chart-line",
                ui.t("セッションが始まると、ここに記録されます。", "The record starts with the session."),
            ),
        )

    def copy_it() -> None:
        copy(ui, as_text(ui), Text("記録をコピーしました。", "The record was copied."))

    scenes = [
        li(class_=None if _is_scene(m) else "mark")[ui.say(line_of(ui.state, m))]
        for m in progress.history
        if m.kind != "start"
    ]
    rolls = [event_view(ui, event, compact=True) for event in islice(_rolls(ui), _ROLLS_SHOWN)]
    body = div(".columns")[
        div(".stack")[
            card(ui.t("崩壊率の推移", "Collapse over time"), _chart(ui)),
            card(
                ui.t("シーン", "Scenes"),
                ol(".scenes")[scenes],
                passage(ui, ui.t("エンディング", "Ending"), progress.ending),
            ),
        ],
        div(".stack")[
            card(ui.t("最近のロール", "Recent rolls"), div(".list")[rolls]), show_buttons(ui, "record")
        ],
    ]
    return Page(
        title, body, button(ui, ui.t("記録をコピー", "Copy the record"), copy_it, look="primary", icon="copy")
    )


def _is_scene(moment: Moment) -> bool:
    return moment.kind in SCENE_KINDS


def _rolled(entries: list[LogEntry]) -> tuple[list[Event], bool]:
    """Newest first, and whether the start of this session was reached."""
    found: list[Event] = []
    for entry in entries:
        if not entry.undone:
            found += [event for event in reversed(entry.events) if event.roll]
            if any(event.text.id == flow.T.begun.id for event in entry.events):
                return found, True
    return found, False


def _rolls(ui: UI[State]) -> Iterator[Event]:
    for page in ui.seat.pages():
        events, whole = page.digest(_rolled)
        yield from events
        if whole:
            return


def _series(ui: UI[State]) -> Iterator[tuple[int, str, list[tuple[int, int]]]]:
    """Each PC's number, name and (moment, collapse) points, which end at the present."""
    state, progress = ui.state, ui.state.session.progress
    for number, seat in enumerate(seating(state), 1):
        points = [
            (at, g.collapse) for at, m in enumerate(progress.history) for g in m.gauges if g.who == seat.who
        ]
        if not progress.has_gone(seat.who):
            points.append((len(progress.history), state.get(seat.who).collapse))
        if points:
            yield number, ui.say(title_of(ui, seat.who)), points


def _chart(ui: UI[State]) -> Node:
    """Lines differ in dash as well as in colour, and each ends in its PC's number."""
    history, series = ui.state.session.progress.history, list(_series(ui))
    top = max([LOST_ABOVE + 10, *(value for _, _, points in series for _, value in points)])

    def x(at: int) -> str:
        return f"{_LEFT + (_WIDTH - _LEFT - _RIGHT) * at / len(history):.1f}"

    def y(value: int) -> float:
        return round(_TOP + (_HEIGHT - _TOP - _BOTTOM) * (1 - value / top), 1)

    marks = [
        f'<path class="{"limit" if value == LOST_ABOVE else "axis"}" d="M{_LEFT} {y(value)}H{_WIDTH - _RIGHT}"/>'
        f'<text x="{_LEFT - 4}" y="{y(value) + 4}" text-anchor="end">{value}</text>'
        for value in ((0, 60, LOST_ABOVE) if top < 400 else (0, LOST_ABOVE))
    ]
    for at, moment in enumerate(history):
        label = {"cycle": str(moment.cycle or "OP"), "climax": "CL", "backtrack": "BT"}.get(moment.kind)
        if label:
            marks.append(
                f'<path class="axis" d="M{x(at)} {_TOP}V{y(0)}"/><text x="{x(at)}" y="{_HEIGHT - 6}" text-anchor="middle">{label}</text>'
            )
    floor = 0.0
    for number, _, points in sorted(series, key=lambda each: -each[2][-1][1]):
        line, floor = (
            " ".join(f"{x(at)},{y(value)}" for at, value in points),
            max(y(points[-1][1]) + 4, floor + 11),
        )
        marks.append(
            f'<g class="series s{number % _SERIES}"><polyline points="{line}"/>'
            f'<text x="{x(points[-1][0])}" dx="5" y="{floor:.1f}">{number}</text></g>'
        )
    summary = ", ".join(f"{name} {points[0][1]}% → {points[-1][1]}%" for _, name, points in series)
    legend = [
        span(class_=f"series s{number % _SERIES}")[f"{number} {name} {points[0][1]}→{points[-1][1]}%"]
        for number, name, points in series
    ]
    svg = f'<svg class="collapse-chart" viewBox="0 0 {_WIDTH} {_HEIGHT}" role="img" aria-label="{escape(summary)}">'
    return [Markup(f"{svg}{''.join(marks)}</svg>"), div(".chips.legend")[legend]]


def as_text(ui: UI[State]) -> str:
    state, progress = ui.state, ui.state.session.progress
    secrets = [
        f"- {fact_title(ui, fact.key)}: {secret_of(ui, fact.key)}".removesuffix(": ")
        + (f" ({known_to(ui, fact.key)})" if ui.gm else "")
        for fact in progress.facts
        if exists(state, fact.key)
    ]
    sections = {
        ui.t("シーン", "Scenes"): [
            f"{'- ' if _is_scene(m) else ''}{ui.say(line_of(ui.state, m))}" for m in progress.history[1:]
        ],
        ui.t("崩壊率の推移", "Collapse over time"): [
            f"- PC{number} {name}: {' → '.join(str(value) for _, value in points)}"
            for number, name, points in _series(ui)
        ],
        ui.t("得た情報", "What was learned"): secrets,
        ui.t("ロール", "Rolls"): [f"- {ui.say(e.text)} {e.roll.text}" for e in _rolls(ui) if e.roll][::-1],
        ui.t("ロスト", "Lost"): [f"- {ui.say(title_of(ui, who))}" for who in progress.lost],
        ui.t("ゲームから退場", "Out of the game"): [
            f"- {ui.say(pc.title)}" for pc in state.pcs if progress.has_gone(pc.id)
        ],
        ui.t("エンディング", "Ending"): [progress.ending] if progress.ending else [],
    }
    blocks = ["\n".join([f"## {name}", *lines]) for name, lines in sections.items() if lines]
    return "\n\n".join([f"# {state.session.scenario.name or ui.t('セッション', 'Session')}", *blocks]) + "\n"
