"""An editor for any tuple of records with ids in the state: add, open, copy, reorder and delete."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from takumori.base.text import Param
from takumori.engine.edits import Insert, Path, Remove, Reorder, read
from takumori.engine.edits import T as EditTexts
from takumori_ui.context import UI, Action
from takumori_ui.markup import Node, div
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, card, done_button, hint, icon_button
from takumori_ui.widgets.forms import Editor

ItemBody: TypeAlias = Callable[[UI[Any], Editor[Any]], Node]
"""Draws one item's fields. It runs afresh in each frame, so it must use its arguments and no outer `ui`."""


def list_editor(
    ui: UI[Any],
    path: Path,
    title: str,
    blank: object,
    *,
    name: Callable[[Any], Param] = lambda item: item.name,
    detail: Callable[[Any], Param] = lambda item: "",
    body: ItemBody = lambda ui, form: form.fields(),
    note: str = "",
    more: Node = None,
    ask: Action | None = None,
) -> Node:
    """A card of rows, each of which opens a dialog of the item's fields. `ask` replaces adding a blank one."""
    items = read(ui.state, path)
    rows = [
        button(
            ui,
            name(item) or EditTexts.unnamed,
            ui.opens(_item_dialog, path, item.id, title, body),
            detail=detail(item),
            look="row",
            icon="pencil",
        )
        for item in items
    ]

    def add() -> None:
        ui.do(Insert(path, blank), lambda: _open_new(ui, path, title, body))

    plus = button(
        ui,
        ui.t("追加", "Add"),
        ask or add,
        icon="plus",
        name=ui.t("{list}を追加", "Add to {list}", list=title),
    )
    return card(title, div(".list")[rows] if rows else note and hint(note), more, tools=plus)


def _open_new(ui: UI[Any], path: Path, title: str, body: ItemBody) -> None:
    ui.opens(_item_dialog, path, ui.orders.made[-1], title, body)()


def _item_dialog(ui: UI[Any], path: Path, item_id: str, title: str, body: ItemBody) -> Dialog:
    form: Editor[Any] = Editor(ui, (*path, item_id))
    ids = [item.id for item in read(ui.state, path)]
    position, count = ids.index(item_id), len(ids)

    def delete() -> None:
        ui.forget(f"{form.key}.")
        ui.do(Remove(form.path), ui.close)

    def to_the_copy() -> None:
        ui.close()
        _open_new(ui, path, title, body)

    def move(icon: str, name: str, by: int) -> Node:
        at_the_end = not 0 <= position + by < count
        return icon_button(ui, icon, name, partial(ui.do, Reorder(form.path, by)), dimmed=at_the_end)

    copy = partial(ui.do, Insert(path, form.value, position + 1), to_the_copy)
    tools = [
        icon_button(ui, "trash-2", ui.t("削除", "Delete"), delete, look="danger"),
        icon_button(ui, "copy", ui.t("複製", "Duplicate"), copy),
        move("arrow-up", ui.t("上へ", "Move up"), -1),
        move("arrow-down", ui.t("下へ", "Move down"), 1),
        done_button(ui),
    ]
    return Dialog(f"{title} {position + 1}/{count}", body(ui, form), tools, stays=True)
