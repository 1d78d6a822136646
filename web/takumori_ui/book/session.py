"""The session screen of every game: the document, the game's board, or both."""

from collections.abc import Callable, Mapping
from typing import Any

from takumori.base.text import Param
from takumori.scenario.loading import blank_scenario, scenario_of
from takumori_ui.book import folder, place
from takumori_ui.book.entrance import scenario_box
from takumori_ui.campaign.entrance import is_over, next_link, session_foot, session_head
from takumori_ui.context import UI, href
from takumori_ui.games import screens_of, sheet_of
from takumori_ui.markup import Node, a, b, div, span
from takumori_ui.page import Page
from takumori_ui.widgets.basics import button, card, choices, link
from takumori_ui.widgets.people import status_badges


def session_page(
    ui: UI[Any],
    tabs: Mapping[str, Param],
    draw: Callable[[str], Page],
    *,
    has_board: bool = True,
    calls: Callable[[UI[Any]], Node] = lambda ui: None,
) -> Page:
    """`draw(tab)` gives one of the game's own pages. `calls` are its buttons in the document's menu."""
    chosen, screens = place.session_tab(ui), screens_of(ui.game.id)
    readable, has_text = place.has_pages(ui), ui.gm and bool(ui.state.book.chapters)
    has_board = has_board or not has_text or place.lasting(ui, "board", False).value
    tab = chosen.value if chosen.value in tabs else next(iter(tabs))
    text_first = has_text and not screens.board_tab and chosen.value not in tabs
    reading = readable and (not has_board or chosen.value == place.TEXT or text_first)
    both = has_text and has_board and ui.platform.status().wide and tab != "editor"

    def board() -> Page:
        names = {place.TEXT: _name(ui), **tabs} if readable and not both else tabs
        bar = len(names) > 1 and choices(
            ui, ui.t("セッションの表示", "Session view"), names, tab, chosen.set, look="tabs"
        )
        made = draw(tab)
        body = [session_head(ui), made.body, session_foot(ui)]
        if not has_text:
            return made._replace(body=[bar, body])
        scroller = div(".pane", data_place=f"{ui.seating.table_key}/{ui.state.era}/{tab}")[body]
        return made._replace(body=div(".beside")[bar, scroller], panes=1)

    if not (reading or both):
        return board()
    from takumori_ui.book import reader

    if both:
        made = board()
        body = div(".panes")[reader.pane(ui, None, calls), made.body]
        return made._replace(body=body, dock=reader.dock(ui) or made.dock, panes=2)
    switcher = has_board and button(ui, tabs[tab], chosen.set(tab), look="quiet", testid="show-board")
    dock = reader.dock(ui) or (_afterwards(ui) if is_over(ui) else screens.at_hand(ui))
    return Page(ui.t("セッション", "Session"), reader.pane(ui, switcher, calls), dock, panes=1)


def _name(ui: UI[Any]) -> str:
    return ui.t("本文", "Text") if ui.state.book.chapters else ui.t("資料", "Papers")


def _afterwards(ui: UI[Any]) -> Node:
    record = href("campaign", str(len(ui.state.campaign.past)))
    return [link(ui.t("記録を見る", "See the record"), record, icon="history"), next_link(ui)]


def simple_page(ui: UI[Any]) -> Page:
    """For a game whose scenarios have no mechanics, and whose own page so has no tabs."""
    screens = screens_of(ui.game.id)

    def draw(_: str) -> Page:
        made = screens.session(ui)
        if not ui.gm:
            return made._replace(body=[made.body, papers(ui)])
        if ui.state.book.chapters:
            return made
        name = ui.state.book.name or ui.t("シナリオ", "Scenario")
        entrance = link(name, href("scenario"), icon="book-text", look="row")
        return made._replace(body=[made.body, entrance, first_scenario(ui)])

    return session_page(ui, {"board": screens.board_name}, draw)


def first_scenario(ui: UI[Any]) -> Node:
    """The paste box, until there is a scenario."""
    return ui.gm and scenario_of(ui.state) == blank_scenario(ui.game.id) and scenario_box(ui)


def papers(ui: UI[Any]) -> Node:
    """A player's folder, once it holds anything."""
    from takumori.scenario.handouts import folder_of

    return bool(folder_of(ui.state, ui.viewer)) and folder.page(ui).body


def players_page(ui: UI[Any], more: Node = None) -> Page:
    """While there is no board: what they were given, and how the party stands."""
    rows = [
        a(".person.summary", href=href("characters", pc.id))[
            div[span(".who")[b[ui.say(pc.title)], " ", status_badges(ui, pc)], sheet_of(ui).summary(ui, pc)]
        ]
        for pc in ui.state.pcs
        if not pc.veiled
    ]
    party = more or (rows and card("PC", div(".list.abreast")[rows]))
    return Page(ui.t("セッション", "Session"), [session_head(ui), folder.page(ui).body, party])
