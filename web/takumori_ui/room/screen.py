"""`#/room`: the board, the newest roll and the papers that everyone has, with none of the usual shell."""

from typing import Any

from takumori.engine.events import PLAYERS
from takumori.engine.registry import NAMES
from takumori.engine.roll_calls import answer_to
from takumori.scenario.book_rules import Paper
from takumori.scenario.handouts import folder_of
from takumori.table.log import LogEntry
from takumori_ui.book.paper import paper_view
from takumori_ui.context import UI, href
from takumori_ui.games import screens_of
from takumori_ui.markup import Node, a, aside, b, details, div, h1, h2, header, main, section, span, summary
from takumori_ui.page import Page
from takumori_ui.room.common import plain_board
from takumori_ui.widgets.basics import empty, hint, icon
from takumori_ui.widgets.party_result import brief_view

_SEEN = "room/papers"


def page(ui: UI[Any]) -> Page:
    game = ui.game.id
    waiting = ui.t("GMの画面で卓を開くと、ここに映ります。", "The table appears here once the GM opens one.")
    board = (screens_of(game).room or plain_board)(ui) if game else empty("tv", waiting)
    name = ui.seating.table_name or ui.t("卓守", "Takumori")
    body = div("#room", data_testid="room")[
        header[h1[name], span[ui.say(NAMES[game]) if game else ""], _visiting(ui)],
        main(tabindex="0")[board],
        aside[game and _calls(ui), _roll(ui), _papers(ui)],
    ]
    return Page(ui.t("みんなの画面", "The room’s screen"), body)


def _visiting(ui: UI[Any]) -> Node:
    """On a device at a live seat: whether this is up to date, and the way back."""
    if ui.seating.remote is None:
        return None
    from takumori_ui.live.chrome import strip

    return [
        strip(ui),
        a(".button.quiet.square", href=href("session"), aria_label=ui.t("戻る", "Back"))[icon("x")],
    ]


def _calls(ui: UI[Any]) -> Node:
    """Whom the table is waiting for."""
    return [
        section(".card.accent", data_testid="room-call")[
            b[ui.say(answer_to(ui.state, call, call.waiting[0]).label)],
            hint(
                ui.t(
                    "まだの人：{who}",
                    "Yet to roll: {who}",
                    who=tuple(ui.state.get(who).title for who in call.waiting),
                )
            ),
        ]
        for call in ui.state.open_calls
    ]


def _roll(ui: UI[Any]) -> Node:
    def is_watched(entry: LogEntry) -> bool:
        return any(event.roll for event in entry.events) or bool(
            ui.game.meanings.climax(entry.events, ui.state)
        )

    entry = next((each for each in ui.recent_entries() if not each.undone and is_watched(each)), None)
    return section(".card.room-roll", data_testid="room-roll", aria_live="polite", tabindex="0")[
        h2[ui.t("最新のロール", "The newest roll")],
        brief_view(ui, entry) if entry else hint(ui.t("まだありません。", "None yet.")),
    ]


def _papers(ui: UI[Any]) -> Node:
    """The one that came or changed last is on top, and open."""
    papers = folder_of(ui.state, PLAYERS) if ui.game.id else ()
    seen: list[Paper] = [paper for paper in ui.stage.jobs.get(_SEEN, ()) if paper in papers]
    ui.stage.jobs[_SEEN] = order = [*(paper for paper in reversed(papers) if paper not in seen), *seen]
    rows = [
        details(open=not place, name="room-paper")[summary[ui.say(paper.title)], paper_view(ui, paper)]
        for place, paper in enumerate(order)
    ]
    return (
        rows
        and section(".card.room-papers", data_testid="room-papers")[
            h2[ui.t("みんなの資料", "Shown to all")], rows
        ]
    )
