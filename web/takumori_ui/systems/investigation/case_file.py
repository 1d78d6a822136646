"""The case file: what has been found and what is left to look into, set to be read aloud."""

from html import escape

from markupsafe import Markup

from takumori.base.text import Param
from takumori.engine.events import PLAYERS
from takumori.systems.investigation.board import Board, boards
from takumori.systems.investigation.scenario import Item
from takumori.systems.investigation.state import State
from takumori.systems.investigation.summary import credit, finds, tolls
from takumori.systems.investigation.wording import SECTIONS, cause_text, modifier_text
from takumori_ui.book.folder import dealt_cards
from takumori_ui.context import UI
from takumori_ui.markup import Node, article, div, h2, h3, p
from takumori_ui.page import Page
from takumori_ui.systems.investigation.common import (
    closed_data,
    copy_summary,
    facts,
    open_data,
    reading,
    round_count,
)
from takumori_ui.widgets.basics import card, dotted, empty, hint


def page(ui: UI[State]) -> Page:
    """The KP is shown the players' file too, so it is safe to read from."""
    title, view = ui.t("事件簿", "Case file"), ui.game.view(ui.state, PLAYERS) if ui.gm else ui.state
    played, papers = boards(view), dealt_cards(ui)
    if not (played or papers):
        text = ui.t(
            "わかったことや受け取った資料が、ここに並びます。",
            "What you learn, and what you are given, is kept here.",
        )
        return Page(title, empty("folder-open", text))
    gained = facts(ui, [(ui.t("入手したもの", "Gained"), finds(view))])
    body = div(".stack.narrow.case-file")[
        view.session.scenario.name and p(".case-name")[view.session.scenario.name],
        bool(played) and _phase(ui, played[-1], len(played)),
        papers,
        gained and card("", gained),
        [_phase(ui, board, number) for number, board in reversed(list(enumerate(played[:-1], 1)))],
        copy_summary(ui),
    ]
    return Page(title, body)


def _phase(ui: UI[State], board: Board, number: int) -> Node:
    run, phase, state = board.run, board.phase, board.state
    when = round_count(ui, board)
    about = ui.t("終了", "Over") if run.ended else dotted(when, run.time)
    names = tuple((character.id, character.name) for character in board.party.values())
    titles = [thing.name for things in (phase.items, phase.scenes) for thing in things]

    def entry(place: int, item: Item) -> Node:
        """Keyed by its place in the players' own list: an id would count the hidden items."""
        inputs = (item, board.lead(item), names, state.session.cast, titles)
        return ui.memo(f"phase/file/{number}/{place}", inputs, lambda: _finding(ui, board, item))

    places = {item.id: place for place, item in enumerate(phase.items)}
    found = [entry(places[item.id], item) for item in reversed(board.found())]
    pending = Markup("".join([_lead(ui, board, item) for item in board.pending()]))
    scenes = [
        article(".finding")[h3[ui.say(scene.title)], reading(scene.text)]
        for scene in board.scenes("playing", "done")
    ]
    notes: list[tuple[Param, Param]] = [
        (ui.t("補正", "Modifiers"), tuple(modifier_text(state, each) for each in phase.modifiers)),
        (
            ui.t("選べるシーン", "Scenes on offer"),
            () if run.ended else tuple(s.title for s in board.scenes("open", "due")),
        ),
        *((SECTIONS["penalty"], what) for what in tolls(board)),
    ]
    left = (
        ui.t("調べられなかったこと", "Left unopened")
        if run.ended
        else ui.t("これから調べること", "Still to look into")
    )
    return [
        div(".case-head")[h2[ui.say(phase.title)], hint(about)],
        None if found else reading(phase.intro),
        found and card(ui.t("わかったこと", "What we know"), found, tone="accent"),
        facts(ui, notes),
        pending and card(left, pending),
        scenes and card(ui.t("スポットシーン", "Spot scenes"), scenes),
        found and phase.intro and card(ui.t("導入", "Introduction"), reading(phase.intro)),
    ]


def _lead(ui: UI[State], board: Board, item: Item) -> str:
    return f'<article class="finding"><h3>{escape(ui.say(item.title))}</h3>{open_data(ui, board, item)}</article>'


def _finding(ui: UI[State], board: Board, item: Item) -> Node:
    cause = board.lead(item).revealed
    byline = dotted(ui.say(credit(board, item)), item.category)
    condition = facts(ui, [(ui.t("公開条件", "Condition"), cause_text(cause) if cause else "")])
    return article(".finding")[
        h3[ui.say(item.title)], hint(byline), closed_data(ui, board, item, live=False), condition
    ]
