"""`#/scenario`, `/text` for all of it as text, and `/chapters/ID`, `/handouts/ID` or `/sheets/ID` for one part."""

from functools import partial
from typing import Any

from takumori.base.records import specs
from takumori.base.text import Text
from takumori.engine.character import SIDES, Character
from takumori.engine.edits import read
from takumori.engine.world import Missing
from takumori.scenario.npcs import SHEETS
from takumori.scenario.rules import scenario_rules
from takumori_ui.book.npc_sheet import NpcSheetUI
from takumori_ui.book.outline import LISTS, adds, outline
from takumori_ui.book.place import has_pages, open_document
from takumori_ui.context import UI, href
from takumori_ui.games import screens_of, sheet_of
from takumori_ui.markup import Node, div
from takumori_ui.page import Page
from takumori_ui.widgets.basics import button, card, link, switch
from takumori_ui.widgets.forms import editor
from takumori_ui.widgets.pictures import picture_field
from takumori_ui.widgets.scenario import file_card, piece_page

_PC_NOTES = Text(
    "選んだプレイヤーにも渡りません。設定や秘密は、ハンドアウトで渡します。",
    "Not even the player who picks it gets this. Give a background or a secret as a handout.",
)


def page(ui: UI[Any]) -> Page:
    if not ui.route:
        return _front(ui)
    if ui.route == ("text",):
        from takumori_ui.scenario_text.editor import page as text_page

        return text_page(ui)
    if len(ui.route) != 2 or (kind := ui.route[0]) not in LISTS:
        raise Missing
    if kind == "chapters":
        from takumori_ui.scenario_text.editor import section_page

        return section_page(ui, ui.route[1])
    path = (*LISTS[kind], ui.route[1])
    form = (
        _sheet(ui, read(ui.state, path))
        if kind == "sheets"
        else card("", editor(ui, *path).fields(), picture_field(ui, *path))
    )
    body = div(class_=f"stack {kind}")[form]
    return piece_page(ui, path, body, ("scenario",), partial(adds, ui, kind))


def _front(ui: UI[Any]) -> Page:
    rules, title = scenario_rules(ui.game.id), ui.t("シナリオ", "Scenario")
    if front := screens_of(ui.game.id).front:
        body = front(ui)
    else:
        name = editor(ui, *(rules.path if rules else ("book",))).field("name")
        body = div(".columns")[div(".stack")[card("", name), outline(ui)], file_card(ui)]
    dock = link(ui.t("セッションへ", "To the session"), href("session"), look="primary")
    if has_pages(ui):
        dock = button(
            ui,
            ui.t("読む・渡す", "Read and give"),
            partial(open_document, ui),
            icon="book-open",
            look="primary",
        )
    return Page(title, body, dock)


def _sheet(ui: UI[Any], sheet: Character) -> Node:
    sheet_ui = NpcSheetUI(ui, sheet.id)
    form = editor(sheet_ui, "characters", sheet.id)
    if sheet.is_pc:
        hides = ui.t("空席には出さない", "Not offered at empty seats")
        own = switch(ui, hides, sheet.hidden, partial(form.put, "hidden"))
    else:
        sides: dict[str, Text] = {side: name for side, name in SIDES.items() if side != "pc"}
        own = [form.pick("side", specs(Character)["side"].label, sides), form.fields("copies", "hidden")]
    return [
        card(
            "",
            form.field("name"),
            own,
            form.field("notes", help=_PC_NOTES if sheet.is_pc else ""),
            picture_field(ui, *SHEETS, sheet.id),
        ),
        sheet_of(ui).edit(sheet_ui, sheet),
        card("", form.field("palette")),
    ]
