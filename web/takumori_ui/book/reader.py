"""The document during play. Only the stretch around the GM's place is drawn, and `js/reader.js` says when that moves."""

from collections.abc import Callable
from functools import partial
from typing import Any

from markupsafe import Markup, escape

from takumori.engine.character import Character
from takumori.scenario.layout import Leaf, layout_of
from takumori.scenario.loading import scenario_of
from takumori_ui.book import contents, parts, passage, place
from takumori_ui.book.text import tapped_key, who_rolls
from takumori_ui.campaign.entrance import end_link
from takumori_ui.context import UI, href
from takumori_ui.markup import Node, a, b, div, html_button, nav, p, section, span
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import badge, button, icon, icon_button, link, switch

_BEHIND, _AHEAD = 1000, 2000
"""Characters that are drawn on either side of the place. A phone shows 400 at once; a wide screen gets twice as many."""
_LANDING = 800
"""After a jump only a screenful is drawn, and the page asks for the rest once that is in view."""

Calls = Callable[[UI[Any]], Node]


def pane(ui: UI[Any], switcher: Node, calls: Calls) -> Node:
    """`switcher` leads to the board, and `calls` gives the game's own buttons for the menu."""
    layout, here = layout_of(ui.state.book), place.position(ui)
    title = ui.t("資料", "Papers")
    if here < layout.length:
        title = layout.chapters[layout.named(layout.number_at(here))].name or scenario_of(ui.state).name
    name = ui.t("目次", "Outline")

    def outline() -> None:
        ui.var("book/query").put(None)
        ui.opens(contents.dialog)()

    bar = div(".reader-bar")[
        switcher,
        html_button(
            ".button.quiet.section-name", type="button", data_tap=ui.tap(outline), data_testid="outline"
        )[icon("list-tree"), span(".sr-only")[name, " "], span(".label")[title or name]],
        ui.var("book/secret", False).value and badge(ui.t("シークレット", "Secret"), "warn", icon="eye-off"),
        icon_button(ui, "search", ui.t("検索", "Search"), ui.opens(contents.dialog, searching=True)),
        icon_button(
            ui, "ellipsis-vertical", ui.t("シナリオの操作", "Scenario tools"), ui.opens(_tools, calls)
        ),
    ]
    return section(".reader")[bar, _party(ui), contents.find_bar(ui), _document(ui, here)]


def dock(ui: UI[Any]) -> Node:
    """What was tapped last in the text: a roll that waits for its rollers, or else a selection."""
    if selected := passage.selection(ui):
        return passage.selection_bar(ui, *selected)
    return tapped_key(ui).startswith(passage.KEY) and who_rolls(ui)


def _party(ui: UI[Any]) -> Node:
    def member(pc: Character) -> Node:
        numbers = [
            span(class_="bad" if each.maximum and each.value * 4 <= each.maximum else None)[
                span[ui.say(each.label)], " ", b[each.value]
            ]
            for each in pc.resources()[:2]
        ]
        return a(class_=None if pc.standing else "down", href=href("characters", pc.id))[
            b[ui.say(pc.title)], " ", numbers
        ]

    def build() -> Node:
        if not ui.state.pcs:
            return link(ui.t("PCを追加", "Add PCs"), href("characters"), icon="user-plus", look="quiet")
        return nav(".party-strip", aria_label=ui.t("PCの状態", "The party"), data_testid="party-strip")[
            map(member, ui.state.pcs)
        ]

    return ui.memo("book/party", (ui.state.pcs,), build)


def _document(ui: UI[Any], here: int) -> Node:
    layout, query, notice = layout_of(ui.state.book), contents.sought(ui), ui.feedback.notice
    scale, landing = 1 + ui.platform.status().wide, place.lasting(ui, "landing", False).value
    behind, ahead = (0, _LANDING * scale) if landing else (_BEHIND * scale, _AHEAD * scale)
    leaves = list(layout.leaves(min(here - behind, layout.length - ahead), here + ahead))
    start = layout.starts[leaves[0].chapter] + leaves[0].start if leaves else 0
    end = layout.starts[leaves[-1].chapter] + leaves[-1].end if leaves else 0
    selected = passage.selection(ui)

    def scrolled(positions: str) -> None:
        """The top of the view and, once it has rested there, how far down it has been read."""
        top, *read_to = map(int, positions.split())
        place.move(ui, max(top, 0))
        passage.drop_unseen(ui, top, top + _AHEAD * scale)
        if read_to:
            place.visit(ui, top, read_to[0])
        ui.feedback.notice = notice  # Only a tap dismisses it.

    def leaf(each: Leaf) -> Node:
        chapter, opens = layout.chapters[each.chapter], each.start == 0
        blocks = selected[1] if selected and selected[0].id == chapter.id else range(0)
        inside = [
            opens and layout.named(each.chapter) == each.chapter and passage.heading(ui, each.chapter, query),
            opens and parts.cards(ui, each.chapter),
            passage.body(ui, each, query, blocks),
        ]
        return _leaf(f"{chapter.id}-{each.start}", inside)

    def outer(first: Leaf) -> Node:
        """For a screen reader, the headings that the stretch stands under."""
        way = (*layout.above[first.chapter], *[first.chapter] * bool(first.start))
        names = filter(None, (layout.chapters[at].name for at in way))
        return [
            p(".sr-only", role="heading", aria_level=str(level))[name] for level, name in enumerate(names, 2)
        ]

    return div(
        "#document",
        tabindex="0",
        role="region",
        aria_label=ui.t("シナリオの本文", "The scenario’s text"),
        data_testid="document",
        data_scrolled=ui.on(scrolled, "book-place"),
        data_reading=str(here),
        data_jump=f"{ui.seating.table_key} {ui.state.era} {place.lasting(ui, 'jumps', 0).value}",
        data_landing=landing,
        data_drawn=f"{start} {end} {layout.length}",
    )[div(".leaves")[map(outer, leaves[:1]), map(leaf, leaves), end == layout.length and _end(ui, query)]]


def _leaf(name: str, inside: list[Node]) -> Markup:
    html = "".join(each for each in inside if isinstance(each, Markup))
    return Markup(f'<div id="leaf-{escape(name)}">{html}</div>')


def _end(ui: UI[Any], query: str) -> Node:
    cards = [
        div(".loose", data_at=str(at))[parts.loose_card(ui, part, query)]
        for at, part in enumerate(parts.loose(ui), layout_of(ui.state.book).length)
    ]
    return div("#leaf-end.stack")[cards, _onwards(ui)]


def _onwards(ui: UI[Any]) -> Node:
    edit = button(
        ui, ui.t("シナリオを編集", "Edit the scenario"), partial(ui.go, "scenario"), look="row", icon="pencil"
    )
    return div(".list")[end_link(ui, "row"), edit]


def _tools(ui: UI[Any], calls: Calls) -> Dialog:
    secret = ui.var("book/secret", False)
    given = button(
        ui, ui.t("渡した資料", "What was given"), partial(ui.go, "folder"), look="row", icon="folder-open"
    )
    body = [
        div(".grid.two")[calls(ui)],
        switch(ui, ui.t("シークレットで振る", "Roll in secret"), secret.value, secret.put),
        given,
        _onwards(ui),
    ]
    return Dialog(scenario_of(ui.state).name or ui.t("シナリオ", "Scenario"), body)
