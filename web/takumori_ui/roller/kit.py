"""What the table keeps for the roller: favourites and random tables."""

from typing import Any

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.dice.tables import RandomTable
from takumori.engine.edits import T as EditTexts
from takumori.engine.kit import Favourite
from takumori.engine.rolling import RollTable, variables_of
from takumori_ui.context import UI
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.roller.lines import is_secret, line_button
from takumori_ui.widgets.basics import button, callout, empty, icon_button
from takumori_ui.widgets.forms import Editor
from takumori_ui.widgets.lists import list_editor


def favourites(ui: UI[Any]) -> Node:
    if not ui.state.kit.favourites:
        return None
    variables = variables_of(ui.state, "")
    chips = [
        line_button(ui, favourite.name, "", variables, secret=favourite.secret, look="chip", icon="star")
        for favourite in ui.state.kit.favourites
        if favourite.name
    ]
    edit = ui.gm and icon_button(
        ui, "pencil", ui.t("お気に入りを編集", "Edit favourites"), ui.opens(_edit_favourites)
    )
    return div(".chips.favourites", role="group", aria_label=ui.t("お気に入り", "Favourites"))[chips, edit]


def _edit_favourites(ui: UI[Any]) -> Dialog:
    title = ui.t("お気に入り", "Favourites")
    return Dialog(
        ui.t("編集", "Edit"), list_editor(ui, ("kit", "favourites"), title, Favourite()), stays=True
    )


def _die_or_fault(table: RandomTable) -> str | Text:
    try:
        return table.layout().die.command
    except Error as error:
        return error.text


def tables_tab(ui: UI[Any]) -> Node:
    tables: tuple[RandomTable, ...] = ui.state.kit.tables
    edit = ui.gm and button(
        ui,
        ui.t("表を編集", "Edit tables") if tables else ui.t("表を作る", "Make a table"),
        ui.opens(_edit_tables),
        icon="pencil",
    )
    if not tables:
        invitation = ui.t(
            "遭遇や天気など、自分のランダム表をタップひとつで振れます。",
            "Roll on your own random tables, for encounters or weather, with one tap.",
        )
        return empty("table", invitation, edit)
    secret = is_secret(ui)

    def row(table: RandomTable) -> Node:
        die = _die_or_fault(table)
        return button(
            ui,
            table.name or EditTexts.unnamed,
            RollTable(table, secret),
            icon="eye-off" if table.secret else "table",
            look="row",
            detail=die,
            refusal=die if isinstance(die, Text) else None,
        )

    return [ui.memo("random tables", (tables, secret), lambda: div(".list")[map(row, tables)]), edit]


def _edit_tables(ui: UI[Any]) -> Dialog:
    def fields(ui: UI[Any], form: Editor[RandomTable]) -> Node:
        die = _die_or_fault(form.value)
        fault = (
            form.value.rows and isinstance(die, Text) and callout(ui.say(die), "warn", icon="triangle-alert")
        )
        return [form.fields("name", "die", "rows"), fault, form.field("secret")]

    note = ui.t("「追加」で新しい表を作ります。", "Add makes a new table.")
    tables = list_editor(
        ui, ("kit", "tables"), ui.t("ランダム表", "Random tables"), RandomTable(), body=fields, note=note
    )
    return Dialog(ui.t("編集", "Edit"), tables, stays=True)
