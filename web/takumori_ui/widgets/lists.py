"""An editor for any tuple of records in the state: add, open, copy, reorder and delete."""

from collections.abc import Callable
from typing import Any, TypeAlias

from htpy import Node, div

from takumori.base.text import Param
from takumori.games.edits import Insert, Path, Remove, Reorder, read
from takumori.games.edits import T as EditTexts
from takumori_ui.context import UI
from takumori_ui.page import Dialog
from takumori_ui.widgets.basics import button, card, hint, icon_button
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
) -> Node:
    """A card of rows, each of which opens a dialog of the item's fields."""
    items = read(ui.state, path)
    rows = [
        button(
            ui,
            name(item) or EditTexts.unnamed,
            ui.opens(_item_dialog, path, position, title, body),
            detail=detail(item),
            look="row",
            icon="pencil",
        )
        for position, item in enumerate(items)
    ]

    def add() -> None:
        ui.do(Insert(path, blank), ui.opens(_item_dialog, path, len(items), title, body))

    plus = button(
        ui, ui.t("追加", "Add"), add, icon="plus", name=ui.t("{list}を追加", "Add to {list}", list=title)
    )
    return card(title, div(".list")[rows] if rows else note and hint(note), tools=plus)


def _item_dialog(ui: UI[Any], path: Path, position: int, title: str, body: ItemBody) -> Dialog:
    form: Editor[Any] = Editor(ui, (*path, position))

    def follow(command: Insert | Reorder | Remove, to: int | None) -> Callable[[], None]:
        def then() -> None:
            ui.forget("edit/" + "/".join(map(str, path)))  # Refused text is kept by position.
            ui.close()
            if to is not None:
                ui.opens(_item_dialog, path, to, title, body)()

        return lambda: ui.do(command, then)

    count = len(read(ui.state, path))
    tools = [
        icon_button(ui, "trash-2", ui.t("削除", "Delete"), follow(Remove(form.path), None), look="danger"),
        icon_button(
            ui, "copy", ui.t("複製", "Copy"), follow(Insert(path, form.value, position + 1), position + 1)
        ),
        icon_button(
            ui,
            "arrow-up",
            ui.t("上へ", "Move up"),
            follow(Reorder(form.path, -1), position - 1),
            dimmed=position == 0,
        ),
        icon_button(
            ui,
            "arrow-down",
            ui.t("下へ", "Move down"),
            follow(Reorder(form.path, 1), position + 1),
            dimmed=position == count - 1,
        ),
        button(ui, ui.t("完了", "Done"), ui.close, look="primary"),
    ]
    return Dialog(f"{title} {position + 1}/{count}", body(ui, form), tools, stays=True)
