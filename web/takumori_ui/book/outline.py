"""Every part of a scenario, the game's own and the book's, as links to their forms."""

from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from takumori.base.records import replace
from takumori.engine.book import Handout
from takumori.engine.character import Character
from takumori.engine.edits import Insert, Path, read
from takumori.scenario.npcs import SHEETS, AddSheet
from takumori.scenario.ready_made import as_written, of_game, of_scenario
from takumori_ui.context import UI, Action, href
from takumori_ui.games import OutlineEntry, OutlineGroup, screens_of, sheet_of
from takumori_ui.markup import Node, a, div, nav, span
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, card, folded, hint, icon
from takumori_ui.widgets.forms import draft

LISTS: dict[str, Path] = {
    "chapters": ("book", "chapters"),
    "handouts": ("book", "handouts"),
    "sheets": SHEETS,
}
NEW_SECTION = "new"
"""In place of a chapter's id, in the route that adds one."""
_UNFOLDED = 12
"""A longer list is folded, so that those below it stay within reach."""


def adds_and_opens(
    ui: UI[Any], path: Path, route: tuple[str, ...], entry: Any, position: int | None = None
) -> Action:
    """Insert into the list at `path`, and go to the newcomer's page under `route`."""

    def open_it() -> None:
        ui.go(*route, read(ui.seat.view, path)[-1 if position is None else position].id)

    command = AddSheet(entry, position) if path == SHEETS else Insert(path, entry, position)
    return partial(ui.do, command, open_it)


def adds(ui: UI[Any], kind: str, entry: Any, position: int | None = None) -> Action:
    return adds_and_opens(ui, LISTS[kind], ("scenario", kind), entry, position)


def outline(ui: UI[Any]) -> Node:
    return [_group(ui, group) for group in (*screens_of(ui.game.id).outline(ui), *_book(ui))]


def book_outline(ui: UI[Any]) -> Node:
    """For a game's front page, which lists its own parts in its own way."""
    return [_group(ui, group) for group in _book(ui)]


def beside_outline(ui: UI[Any], part: Node) -> Node:
    """A wide screen shows both. The part comes first in the page, so that a keyboard need not pass every link."""
    links = nav(".stack.book-outline", aria_label=ui.t("シナリオの目次", "Outline"))[outline(ui)]
    return div(".book-editor")[div(".stack")[part], links]


def _group(ui: UI[Any], group: OutlineGroup) -> Node:
    def row(entry: OutlineEntry) -> Node:
        here = ui.stage.route == entry.route
        return a(
            ".button.row",
            href=href(*entry.route),
            aria_current="page" if here else None,
            data_reveal=here,
            data_depth=min(entry.depth, 5) or None,
        )[entry.icon and icon(entry.icon), span(".label")[ui.say(entry.title)]]

    name = ui.t("{list}を追加", "Add to {list}", list=group.title)
    plus = button(ui, ui.t("追加", "Add"), group.add, icon="plus", name=name) if group.add else None
    body = div(".list")[[*map(row, group.entries)]] if group.entries else group.note and hint(group.note)
    if len(group.entries) > _UNFOLDED:
        holds_this = any(entry.route == ui.stage.route for entry in group.entries)
        body = folded(ui.t("{n}件", "All {n}", n=len(group.entries)), body, open=holds_this)
    return card(ui.say(group.title), body, tools=plus)


def _book(ui: UI[Any]) -> Iterator[OutlineGroup]:
    def entries(kind: str, parts: Iterable[Handout | Character]) -> list[OutlineEntry]:
        return [OutlineEntry(each.title, ("scenario", kind, each.id)) for each in parts]

    sections = [
        OutlineEntry(
            each.name or each.text[:20] or each.title, ("scenario", "chapters", each.id), depth=each.depth
        )
        for each in ui.state.book.chapters
    ]
    yield OutlineGroup(
        ui.t("本文", "Text"),
        sections,
        partial(ui.go, "scenario", "chapters", NEW_SECTION),
        ui.t(
            "GMだけが読めます。文中のダイスや判定は、タップで振れます。",
            "Only the GM reads it. Dice and checks in it roll by a tap.",
        ),
    )
    yield OutlineGroup(
        ui.t("ハンドアウト", "Handouts"),
        entries("handouts", ui.state.book.handouts),
        adds(ui, "handouts", Handout()),
        ui.t("渡すまで、プレイヤーには見えません。", "Players see none until it is given."),
    )
    yield OutlineGroup(
        ui.t("NPC・エネミー", "NPCs and enemies"),
        entries("sheets", ui.state.npc_sheets),
        ui.opens(_new_sheet),
        ui.t("シートごとファイルに入り、タップで卓に出せます。", "Whole sheets, which come on by a tap."),
    )
    yield OutlineGroup(
        ui.t("作成済みPC", "Ready-made PCs"),
        entries("sheets", of_scenario(ui.state)),
        ui.opens(_new_pc),
        ui.t(
            "プレイヤーが空席で選べます。予測にも使えます。",
            "Players pick one at an empty seat. Forecasts use them too.",
        ),
    )


def _new_pc(ui: UI[Any]) -> Dialog:
    def copies(title: str, pcs: Iterable[Character]) -> Node:
        chips = [
            button(ui, each.full_title, adds(ui, "sheets", as_written(each)), look="chip", icon="plus")
            for each in pcs
        ]
        return chips and card(title, div(".chips")[chips])

    body = [
        copies(ui.t("卓のPCを写す", "Copy one of the table’s"), ui.state.pcs),
        copies(ui.t("ゲームの作成済みPCを写す", "Copy one of the game’s"), of_game(ui.game.id, ui.language)),
    ]
    blank = button(
        ui, ui.t("白紙のPC", "A blank PC"), adds(ui, "sheets", ui.game.character()), look="primary"
    )
    return Dialog(ui.t("作成済みPCを追加", "Add ready-made PCs"), body, blank)


def _new_sheet(ui: UI[Any]) -> Dialog:
    form = draft(ui, "book/enemy", sheet_of(ui).quick_enemy)

    def add(sheet: Character) -> None:
        def open_it() -> None:
            form.clear()
            ui.go("scenario", "sheets", ui.seat.view.book_sheets[-1].id)

        ui.do(AddSheet(sheet), open_it)

    built, title = form.value.build(), ui.t("NPC・エネミーを追加", "Add an NPC or an enemy")
    saved = [
        button(ui, each.title, partial(add, each), look="chip", icon="plus") for each in ui.state.enemy_list
    ]
    actions = [
        button(ui, ui.t("白紙のNPC", "A blank NPC"), partial(add, ui.game.character(side="ally"))),
        button(
            ui,
            ui.t("追加", "Add"),
            partial(add, replace(built, side="enemy")),
            look="primary",
            refusal=form.fault,
        ),
    ]
    listed = saved and card(ui.t("エネミー一覧から", "From the enemy list"), div(".chips")[saved])
    return Dialog(title, [form.fields(), listed], actions)
