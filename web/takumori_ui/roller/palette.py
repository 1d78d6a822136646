"""Palettes, as buttons."""

from typing import Any

from takumori.base.text import Param
from takumori.dice.palette import read_palette
from takumori.engine.character import Character
from takumori.engine.rolling import RollLine, variables_of
from takumori_ui.context import UI, Var
from takumori_ui.markup import Element, Node, div, h2, h3
from takumori_ui.page import Dialog
from takumori_ui.roller.lines import line_button
from takumori_ui.widgets.basics import button, card, choices, done_button, empty, gauge, hint, icon_button
from takumori_ui.widgets.forms import editor

_ALL_AT_ONCE = 24
"""A longer palette shows one heading at a time."""


def palette_card(ui: UI[Any], character: Character) -> Node:
    """For a character's sheet."""
    if not ui.allows(RollLine("", character.id)):
        return None
    return card(ui.t("パレット", "Palette"), _buttons(ui, character.palette, character.id, h3))


def _speakers(ui: UI[Any]) -> list[Character]:
    return [c for c in ui.state.characters if ui.allows(RollLine("", c.id))]


def _chosen(ui: UI[Any]) -> Var:
    """A player's seat starts on their own character."""
    return ui.var("roller/who", ui.viewer if ui.state.find(ui.viewer) else "")


def selected(ui: UI[Any]) -> str:
    """The id of the character whose palette is open, or nothing for the table's."""
    who: str = _chosen(ui).value
    return who if ui.state.find(who) and ui.allows(RollLine("", who)) else ""


def palette_text(ui: UI[Any], who: str) -> str:
    text: str = ui.state.get(who).palette if who else ui.state.kit.palette
    return text


def palette_tab(ui: UI[Any]) -> Node:
    who = selected(ui)
    options: dict[str, Param] = {"": ui.t("共通", "Table")} | {c.id: c.title for c in _speakers(ui)}
    picker = len(options) > 1 and choices(
        ui, ui.t("誰のパレット", "Whose palette"), options, who, _chosen(ui).set, look="chips"
    )
    edit = (who or ui.gm) and ui.opens(_edit, who)
    text = palette_text(ui, who)
    if not read_palette(text).sections:
        invitation = ui.t(
            "チャットパレットを貼り付けると、1行ずつボタンになります。",
            "Paste a chat palette, and each line becomes a button.",
        )
        write = edit and button(ui, ui.t("パレットを書く", "Write a palette"), edit, icon="pencil")
        return [picker, empty("list", invitation, write)]
    pencil = edit and icon_button(ui, "pencil", ui.t("パレットを編集", "Edit the palette"), edit)
    resources = ui.state.get(who).resources() if who else ()
    gauges = [gauge(ui.say(each.label), each.value, each.maximum) for each in resources]
    return [
        div(".palette-head")[picker, pencil],
        gauges and div(".gauges")[gauges],
        _buttons(ui, text, who, h2),
    ]


def _edit(ui: UI[Any], who: str) -> Dialog:
    form = editor(ui, "characters", who) if who else editor(ui, "kit")
    how = ui.t(
        "1行に1コマンド。「◆見出し」「//名前=値」「:HP-3」が書け、変数やシートの値は {variable} で使えます。",
        "One command a line. “### Heading”, “//name=value” and “:HP-3” work, and {variable} reads a variable or the sheet.",
        variable="{HP}",
    )
    body = div(".palette-edit")[form.field("palette"), hint(how)]
    return Dialog(ui.t("パレット", "Palette"), body, done_button(ui), stays=True)


def _buttons(ui: UI[Any], text: str, who: str, title: Element) -> Node:
    heading = ui.var(f"roller/heading/{who}", 0)
    # The table's own lines may read anybody's sheet.
    sheet = dict(ui.state.get(who).variables()) if who else (ui.viewer, ui.state.characters)
    inputs = text, who, sheet, ui.state.settings, heading.value, title
    return ui.memo("palette", inputs, lambda: _draw(ui, text, who, title, heading))


def _draw(ui: UI[Any], text: str, who: str, title: Element, var: Var) -> Node:
    sections, bar = read_palette(text).sections, None
    if len(sections) > 1 and sum(len(section.lines) for section in sections) > _ALL_AT_ONCE:
        at = var.value if 0 <= var.value < len(sections) else 0
        headings = {n: section.heading or ui.t("基本", "General") for n, section in enumerate(sections)}
        bar = choices(ui, ui.t("見出し", "Headings"), headings, at, var.set, look="chips")
        sections = (sections[at]._replace(heading=""),)
    variables = variables_of(ui.state, who)
    return div(".palette")[
        bar,
        [
            [
                heading and title[heading],
                div(".grid.two")[[line_button(ui, line, who, variables) for line in lines]],
            ]
            for heading, lines in sections
        ],
    ]
