"""A player's folder: all that they were given to read, whichever rule gave it."""

from collections.abc import Callable
from typing import Any

from takumori.base.records import replace
from takumori.base.text import Text
from takumori.engine.events import PLAYERS
from takumori.scenario.book_rules import HANDOUTS, Paper
from takumori.scenario.handouts import dealt_papers, folder_of, paper_told_of
from takumori.table.log import LogEntry
from takumori_ui.book.kept import keeps_papers
from takumori_ui.book.paper import paper_view
from takumori_ui.context import UI, href
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog, Page
from takumori_ui.widgets.basics import button, card, empty, folded, hint, icon_button, link, prose


def page(ui: UI[Any]) -> Page:
    """The GM is shown what everyone has, so it is safe to read from. What a PC alone holds is folded away."""
    title = ui.t("手元の資料", "Folder")
    papers = folder_of(ui.game.view(ui.state, PLAYERS), PLAYERS) if ui.gm else folder_of(ui.state, ui.viewer)
    own = keeps_papers(ui) and _own(ui)
    private = ui.gm and _private(ui, papers)
    if not (papers or own or private):
        text = ui.t(
            "受け取ったハンドアウトや手がかりが、ここに並びます。",
            "The handouts and clues that you get are kept here.",
        )
        return Page(title, empty("folder-open", text))
    sections: dict[Text, list[Node]] = {}
    for paper in papers:
        sections.setdefault(paper.section, []).append(paper_view(ui, paper))
    shared = (
        bool(papers)
        and not private
        and ui.state.find(ui.viewer) is None
        and hint(ui.t("全員に公開されたものだけを表示しています。", "Only what was given to all is shown."))
    )
    return Page(
        title,
        div(".stack.narrow")[
            own, shared, [card(ui.say(name), each) for name, each in sections.items()], private
        ],
    )


def dealt_cards(ui: UI[Any]) -> Node:
    """For a game's own file of findings: what the GM has handed over, newest first."""
    papers = dealt_papers(ui.game.view(ui.state, PLAYERS) if ui.gm else ui.state)
    rows = [paper_view(ui, paper) for paper in reversed(papers)]
    private = ui.gm and _private(ui, papers, lambda view, viewer: dealt_papers(view))
    return [
        each for each in (rows and card(ui.t("受け取った資料", "Papers received"), rows), private) if each
    ]


def arrived(ui: UI[Any], entry: LogEntry) -> Node:
    """Under the news that a player was given something: its words. A secret side waits in the folder."""
    papers = [paper for each in entry.events if (paper := paper_told_of(ui.state, each))]
    opens = link(ui.t("手元の資料を開く", "Open the folder"), href("folder"), icon="folder-open")
    return (
        papers
        and div(".arrived", data_testid="arrived")[[prose(ui.say(each.text)) for each in papers], opens]
    )


def _private(
    ui: UI[Any], shared: tuple[Paper, ...], held_in: Callable[[Any, str], tuple[Paper, ...]] = folder_of
) -> Node:
    folds = []
    for pc in ui.state.pcs:
        held = held_in(ui.game.view(ui.state, pc.id), pc.id)
        if pc.is_open and (rows := [paper_view(ui, paper) for paper in held if paper not in shared]):
            folds.append(folded(ui.t("{who}（{n}）", "{who} ({n})", who=pc.title, n=len(rows)), rows))
    return folds and card(ui.t("PCごとの資料", "Each PC’s own"), folds)


def _own(ui: UI[Any]) -> Node:
    """What this phone keeps, newest first. With one of its characters in view, the others' are folded away."""
    from takumori.exchange.own_files import SentHandout
    from takumori.exchange.papers import is_outdated_by, kept_papers, united

    def row(key: str, each: SentHandout) -> Node:
        name = ui.t("「{name}」を削除", "Delete “{name}”", name=each.title)
        paper = Paper(HANDOUTS, each.title, each.text, each.secret, each.picture)
        return div(".kept")[
            paper_view(ui, paper), icon_button(ui, "trash-2", name, ui.opens(_deleting, key, name))
        ]

    def is_shown(kept: SentHandout) -> bool:
        return any(
            united(replace(kept, holders=()), each) == each or is_outdated_by(kept, each, at_the_seat)
            for each in at_the_seat
        )

    at_the_seat = ui.live.visit.home.folder if ui.live.visit else ()
    character = ui.state.own_character or ui.state.find(ui.viewer)
    ids = set(character.lineage.ids if character else ())
    rows: list[Node] = []
    others: list[Node] = []
    for key, each in reversed(kept_papers(ui.storage).items()):
        if not is_shown(each):
            (others if ids and each.holders and ids.isdisjoint(each.holders) else rows).append(row(key, each))
    folds = others and folded(
        ui.t("ほかのキャラクターの資料（{n}）", "Other characters’ ({n})", n=len(others)), others
    )
    return (rows or others) and card(ui.t("この端末で受け取ったもの", "Received on this device"), rows, folds)


def _deleting(ui: UI[Any], key: str, title: str) -> Dialog:
    def delete() -> None:
        ui.storage.remove(key)
        ui.close()

    text = ui.t(
        "この端末から削除します。もう一度読み取れば戻ります。",
        "It is deleted from this device. Scanning it again brings it back.",
    )
    return Dialog(
        title, prose(text), button(ui, ui.t("削除", "Delete"), delete, look="danger", icon="trash-2")
    )
