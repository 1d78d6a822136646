"""What was taken from the document, where it stands: a sheet to bring on, a handout to deal, a way to the board."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from takumori.base.records import per_record
from takumori.engine.book import Book, Handout, ScenarioFile
from takumori.engine.character import Character
from takumori.engine.edits import read
from takumori.scenario.document import link_of, parts_of
from takumori.scenario.layout import layout_of
from takumori.scenario.npcs import BringOn, copies_of
from takumori.scenario.parts import Part
from takumori.scenario.ready_made import AddReadyMade
from takumori.scenario.rules import scenario_rules
from takumori_ui.book import place
from takumori_ui.book.dealing import handout_card
from takumori_ui.book.npc_sheet import NpcSheetUI
from takumori_ui.book.passage import KEY
from takumori_ui.book.text import live_text
from takumori_ui.context import UI
from takumori_ui.games import sheet_of
from takumori_ui.markup import Node, b, div, section, span
from takumori_ui.widgets.basics import badge, button, icon_button

_ON_THE_BOARD = ("phase", "item", "scene", "quest", "handout", "prize", "npc", "trigger")


@per_record
def homes(book: Book) -> Mapping[str, int]:
    """The first chapter that names each `kind:id`."""
    return {link: at for at, each in reversed(list(enumerate(book.chapters))) for link in each.parts}


def loose(ui: UI[Any]) -> Sequence[Handout | Character]:
    """Those with no section, which follow the document."""
    placed = homes(ui.state.book)
    return [each for each in (*ui.state.book.handouts, *ui.state.book_sheets) if link_of(each) not in placed]


def cards(ui: UI[Any], number: int) -> Node:
    state, rules = ui.state, scenario_rules(ui.game.id)
    chapter, mechanics = layout_of(state.book).chapters[number], rules and read(state, rules.path)

    def build() -> Node:
        file = ScenarioFile(mechanics, Book(handouts=state.book.handouts), state.book_sheets)
        return [
            card(ui, each) for each in parts_of(file, [chapter]) if homes(state.book)[link_of(each)] == number
        ]

    inputs = (
        state.book,
        state.book_sheets,
        mechanics,
        state.characters,
        state.deals,
        state.fight,
        state.paused,
    )
    return bool(chapter.parts) and ui.memo(f"book/{chapter.id}/parts", inputs, build)


def card(ui: UI[Any], part: Part) -> Node:
    if isinstance(part, Character):
        return _sheet(ui, part)
    if isinstance(part, Handout):
        return section(".part")[handout_card(ui, part)]
    return part.id_prefix in _ON_THE_BOARD and button(
        ui,
        part.title,
        partial(place.open_board, ui),
        look="row",
        icon="map",
        detail=ui.t("ボードで見る", "See it on the board"),
        testid="to-board",
    )


def loose_card(ui: UI[Any], part: Handout | Character, query: str) -> Node:
    """No section holds its notes."""
    return [card(ui, part), live_text(ui, KEY + part.id, part.notes, query)]


def _sheet(ui: UI[Any], sheet: Character) -> Node:
    who, edit = sheet.full_title, partial(ui.go, "scenario", "sheets", sheet.id)
    badges, actions = (_as_pc if sheet.is_pc else _as_npc)(ui, sheet)
    return section(".part.stat-block", data_testid="stat-block")[
        div(".spread")[
            span[b[ui.say(who), f" ×{sheet.copies}" * (sheet.copies > 1)], " ", badges],
            icon_button(ui, "pencil", ui.t("{who}のシート", "{who}’s sheet", who=who), edit),
        ],
        sheet_of(ui).summary(NpcSheetUI(ui, sheet.id), sheet),
        div(".actions")[actions],
    ]


def _as_pc(ui: UI[Any], sheet: Character) -> tuple[Node, Node]:
    add = button(ui, ui.t("PCとして追加", "Add as a PC"), AddReadyMade(sheet.id), icon="user-plus")
    return badge(ui.t("作成済みPC", "Ready-made PC")), add


def _as_npc(ui: UI[Any], sheet: Character) -> tuple[Node, Node]:
    present = len(copies_of(ui.state, sheet.id))
    name = ui.t("{who}を卓に出す", "Bring on {who}", who=sheet.full_title)
    badges = [
        sheet.hidden and badge(ui.t("伏せて登場", "Comes on hidden"), icon="eye-off"),
        present > 0 and badge(ui.t("卓に{n}体", "At the table: {n}", n=present), "accent"),
    ]
    return badges, [
        button(
            ui, ui.t("卓に出す", "Bring on"), BringOn(sheet.id, sheet.hidden), icon="user-plus", name=name
        ),
        button(ui, ui.t("見せて出す", "Bring on openly"), BringOn(sheet.id), icon="eye")
        if sheet.hidden
        else button(
            ui, ui.t("伏せて出す", "Bring on hidden"), BringOn(sheet.id, hidden=True), icon="eye-off"
        ),
        sheet.copies > 1
        and button(ui, ui.t("1体だけ出す", "Bring on one"), BringOn(sheet.id, sheet.hidden, 1), icon="plus"),
    ]
