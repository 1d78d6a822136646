"""The parts of the import box that stand on other screens too. What reads the text loads only when used."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeAlias

from takumori.base.text import Text
from takumori_ui.context import UI
from takumori_ui.device.drafts import IMPORT
from takumori_ui.markup import Node, div, input, label, span, textarea
from takumori_ui.widgets.basics import button, callout, card, icon

Files: TypeAlias = list[tuple[str, bytes]]
"""Names and contents."""

_DRAFT_LIMIT = 300_000
"""A longer text, such as a backup, would crowd the tables out of the storage. It waits in memory."""


def pasted(ui: UI[Any]) -> str:
    text: str = ui.stage.jobs.get(IMPORT) or ui.import_var("text").value
    return text


def keep_pasted(ui: UI[Any], text: str) -> None:
    fits = len(text) <= _DRAFT_LIMIT
    ui.stage.jobs[IMPORT] = "" if fits else text
    ui.import_var("text").put(text if text and fits else None)


def text_field(
    ui: UI[Any],
    name: str,
    text: str,
    typed: Callable[[str], object],
    *,
    rows: int = 7,
    pages: bool = True,
    **more: str | None,
) -> Node:
    """Each size has its own id, so that a preview's field starts at the top, and not where the paste ended.

    With `pages`, a pasted web page arrives as Markdown.
    """
    return div(".field")[
        label(for_=f"pasted-{rows}")[name],
        textarea(
            ".pasted",
            id=f"pasted-{rows}",
            rows=rows,
            spellcheck="false",
            data_change=ui.on(typed),
            data_pages=pages,
            data_testid="import-text",
            **more,
        )["\n" + text],
    ]


def files_button(ui: UI[Any], text: str, chosen: Callable[[Files], object], *, testid: str) -> Node:
    """For one file or several. It accepts any type, since iOS would grey out a `.md`."""
    key = ui.on(lambda files: chosen(files if isinstance(files, list) else [files]))
    control = input(".sr-only", type="file", multiple=True, data_file=key, data_testid=testid)
    return label(".button.plain")[icon("folder-open"), span(".label")[text], control]


def confirm_button(ui: UI[Any], text: str, action: Any, refusal: Text | None = None) -> Node:
    return button(ui, text, action, look="primary", icon="check", refusal=refusal, testid="import-confirm")


def fault_line(ui: UI[Any], cause: Text) -> Node:
    return div(data_testid="import-fault", role="alert")[callout(ui.say(cause), "bad", icon="triangle-alert")]


def other_tables(ui: UI[Any], game_id: str) -> Node:
    """A link arrives at whichever table was open last. Opening another keeps the preview."""
    rows = [
        button(
            ui,
            each.name or ui.t("名前のない卓", "Unnamed table"),
            partial(ui.admin.tables.open, each.id),
            look="row",
            icon="library",
        )
        for each in ui.admin.tables.store.listings()
        if each.game == game_id and not (each.fault or each.personal)
    ]
    return rows and card(ui.t("いまある卓に取り込む", "Into a table that you have"), div(".list")[rows])
