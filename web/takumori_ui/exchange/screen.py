"""The import box: paste or pick anything, see what was understood, and only then store it."""

from functools import partial
from typing import Any

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.engine.registry import NAMES
from takumori.exchange.own_files import SentHandout
from takumori.exchange.papers import keep_papers
from takumori.exchange.piece import Piece
from takumori.exchange.reading import OwnCharacter, Papers, ScenarioArrival
from takumori.saves.pages import PAGE_SIZE
from takumori.table.table import Table
from takumori_ui.context import UI, href
from takumori_ui.exchange import characters
from takumori_ui.exchange.box import ImportBox, box_of, leave
from takumori_ui.exchange.files import read_files
from takumori_ui.exchange.links import copy_offer, route_in
from takumori_ui.exchange.receiving import handout_preview
from takumori_ui.markup import Node, div, li, ul
from takumori_ui.page import Page, Redirect
from takumori_ui.screens.backups import adopt_all
from takumori_ui.widgets.basics import button, callout, card, hint
from takumori_ui.widgets.pasting import (
    confirm_button,
    fault_line,
    files_button,
    keep_pasted,
    pasted,
    text_field,
)


def page(ui: UI[Any]) -> Page:
    box, title = box_of(ui), ui.t("取り込む", "Import")
    if ui.route and box.link != ui.route[0]:
        box.link = ui.route[0]
        box.read(ui, f"#/import/{box.link}")
    if box.fault and len(pasted(ui).split()) == 1 and (route := route_in(pasted(ui)))[:1] == ("join",):
        leave(ui, *route)
        raise Redirect(*route)
    name, cancel = ui.t("やめる", "Cancel"), partial(_cancel, ui, box)
    if shown := _scenario(ui, box):
        said = " ".join(map(ui.say, box.remarks))
        remark = said and callout(said, "warn", icon="triangle-alert")
        tools = button(ui, name, cancel, look="quiet")
        return Page(title, [remark, shown[0]], shown[1], back=href("session"), tools=tools)
    body, action = _preview(ui, box) if box.arrivals else _entry(ui, box)
    doubtful = bool(box.prose) and (
        box.fault or any(isinstance(each, Piece | OwnCharacter) for each in box.arrivals)
    )
    instead = doubtful and button(
        ui,
        ui.t("シナリオとして読む", "Read it as a scenario"),
        partial(box.read_as_scenario, ui),
        icon="book-text",
    )
    again = bool(box.arrivals) and button(ui, name, cancel)
    to_the_app = bool(ui.route and box.arrivals) and copy_offer(ui, "import", box.link)
    return Page(
        title, div(".narrow.stack")[to_the_app, body, instead], [again, action], back=href("characters")
    )


def _cancel(ui: UI[Any], box: ImportBox) -> None:
    box.close(ui)
    box.link = ""
    ui.go("import")


def _entry(ui: UI[Any], box: ImportBox) -> tuple[Node, Node]:
    def typed(text: str) -> None:
        box.prose = ""
        keep_pasted(ui, text)

    formats = ui.t(
        "シナリオ（テキスト、Markdown、Webページ、Word、PDF。まとめて選べます）、エネミーのデータ、"
        "ココフォリアの駒（多くのシートサイトが出力します）、いあきゃらとキャラクター保管所のテキスト、Charaenoと保管所のJSON、ユドナリウムのzipとXML、"
        "チャットパレット、卓守のリンクとファイルを読めます。",
        "It reads a scenario (text, Markdown, web pages, Word files and PDFs, several at once), a monster’s stat block, "
        "Cocofolia pieces (which most sheet sites export), the text of Iachara and Character Hokanjo, the JSON of Charaeno and Hokanjo, "
        "Udonarium’s zip and XML, chat palettes, and Takumori’s links and files.",
    )
    body = card(
        "",
        box.fault and fault_line(ui, box.fault),
        text_field(ui, ui.t("ここに貼り付け", "Paste here"), pasted(ui), typed),
        files_button(
            ui,
            ui.t("ファイルを選ぶ", "Choose a file"),
            partial(read_files, ui, expects_scenario=False),
            testid="import-file",
        ),
        hint(formats),
    )
    return body, button(
        ui,
        ui.t("内容を確認", "Preview"),
        lambda: box.read(ui, pasted(ui)),
        look="primary",
        testid="import-preview",
    )


def _preview(ui: UI[Any], box: ImportBox) -> tuple[Node, Node]:
    match box.arrivals[0]:
        case SentHandout() as handout:
            return handout_preview(ui, handout)
        case Table():
            papers = [paper for each in box.arrivals if isinstance(each, Papers) for paper in each.handouts]
            return _tables(ui, [each for each in box.arrivals if isinstance(each, Table)], papers)
        case _:
            return characters.preview(
                ui, box, [each for each in box.arrivals if isinstance(each, Piece | OwnCharacter)]
            )


def _scenario(ui: UI[Any], box: ImportBox) -> tuple[Node, Node] | None:
    arrival = next(iter(box.arrivals), None)
    if not (isinstance(arrival, ScenarioArrival) or ui.import_var("preview/open", False).value):
        return None
    from takumori.exchange.scenarios import scenario_in
    from takumori_ui.scenario_text import preview

    if not isinstance(arrival, ScenarioArrival):
        return preview.of_text(ui, partial(leave, ui))
    try:
        return preview.of_file(ui, scenario_in(arrival), arrival.game, partial(leave, ui))
    except Error as error:
        return fault_line(ui, error.text), None


def _tables(ui: UI[Any], tables: list[Table], papers: list[SentHandout]) -> tuple[Node, Node]:
    def adopt() -> None:
        keep_papers(ui.storage, papers, ui.now)
        adopt_all(ui, tables)
        leave(ui, "tables")

    rows = [
        li[
            ui.t(
                "{name}（{game}、{people}人、ログ{entries}件）",
                "{name} ({game}; characters: {people}; log entries: {entries})",
                name=table.name,
                game=NAMES.get(table.game.id, Text("ダイスだけ", "dice only")),
                people=len(table.state.characters),
                entries=len(table.log.recent) + PAGE_SIZE * len(table.log.pages),
            )
        ]
        for table in tables
    ]
    body = card(
        ui.t("バックアップ", "Backup"),
        ul[rows, bool(papers) and li[ui.t("手元の資料（{n}件）", "Folder (papers: {n})", n=len(papers))]],
        hint(ui.t("いまある卓は上書きしません。", "No present table is overwritten.")),
    )
    return body, confirm_button(ui, ui.t("卓を追加", "Add the tables"), adopt)
