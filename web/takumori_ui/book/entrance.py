"""The ways from a session screen or an editor to a scenario's text."""

from functools import partial
from typing import Any

from takumori_ui.context import UI, href
from takumori_ui.markup import Node, div
from takumori_ui.widgets.basics import button, card, hint, link
from takumori_ui.widgets.pasting import Files, files_button, keep_pasted, pasted, text_field


def offer_scenario(ui: UI[Any], data: bytes | str) -> None:
    """To the import box's preview. Text that is nothing else is taken for a scenario."""
    from takumori_ui.exchange.box import box_of

    box_of(ui).read(ui, data, expects_scenario=True)
    ui.go("import")


def offer_files(ui: UI[Any], files: Files) -> None:
    from takumori_ui.exchange.files import read_files

    read_files(ui, files, expects_scenario=True)


def scenario_box(ui: UI[Any]) -> Node:
    """For a session screen that has no scenario yet."""
    look = button(
        ui,
        ui.t("内容を確認", "Preview"),
        lambda: offer_scenario(ui, pasted(ui)),
        look="primary",
        testid="import-preview",
    )
    file = files_button(ui, ui.t("ファイル", "Files"), partial(offer_files, ui), testid="import-file")
    name = ui.t("手持ちのシナリオを貼り付け", "Paste the scenario that you wrote")
    return card(
        "",
        text_field(ui, name, pasted(ui), lambda text: keep_pasted(ui, text), rows=3),
        div(".grid.two")[file, look],
        hint(
            ui.t(
                "テキスト、Markdown、Webページ、Word、PDFを読めます。ファイルは、まとめて選べます。",
                "It reads text, Markdown, web pages, Word files and PDFs, several at once.",
            )
        ),
        bool(ui.table_game) and text_link(ui, blank=True),
    )


def text_link(ui: UI[Any], *, blank: bool) -> Node:
    name = (
        ui.t("ひな形から書く", "Start from a template") if blank else ui.t("テキストで編集", "Edit as text")
    )
    return link(name, href("scenario", "text"), icon="pencil")
