"""Preparing a scenario: its map, its warnings and its file."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any

from takumori.base.records import specs
from takumori.base.text import Text
from takumori.engine.book import ScenarioFile
from takumori.engine.character import Character
from takumori.engine.edits import Path, Remove, Reorder, read
from takumori.saves.pictures import PicturesByName
from takumori.saves.scenario import read_scenario, write_scenario
from takumori.scenario.loading import PutScenario, blank_scenario, scenario_of
from takumori.scenario.npcs import KeepSheet, edited_npcs, left_out
from takumori.scenario.plot import Branch, Plot, PlotWarning
from takumori.scenario.rehearsal import tells_players
from takumori_ui.book.entrance import offer_files, offer_scenario, text_link
from takumori_ui.book.outline import beside_outline
from takumori_ui.context import UI, Action, href
from takumori_ui.device_pictures import with_pictures
from takumori_ui.markup import Node, div, li, ul
from takumori_ui.page import Page
from takumori_ui.platform import File
from takumori_ui.sending import file_name, save
from takumori_ui.widgets.basics import button, callout, card, hint, icon_button, link
from takumori_ui.widgets.pasting import Files, files_button


def plot_map(ui: UI[Any], plot: Plot, icons: Mapping[str, str], edit: Callable[[str], Action]) -> Node:
    """`icons` is by the kind of point, and `edit(id)` opens a point's editor."""
    reachable = plot.reachable()

    def draw(branch: Branch) -> Node:
        point, look, note = branch.point, "", ui.say(branch.point.note)
        if branch.again:
            look, note = "again", ui.t("続きは別の場所に", "Continued elsewhere")
        elif point.id not in reachable:
            look, note = "lost", ui.t("登場しません", "Never appears")
        row = button(
            ui, point.name, edit(point.id), look="row", icon=icons.get(point.kind, "circle"), detail=note
        )
        return li(class_=look or None)[
            row, bool(branch.branches) and ul[[draw(each) for each in branch.branches]]
        ]

    branches = [draw(branch) for branch in plot.tree()]
    legend = ui.t(
        "字下げされた項目には、その上の項目からつながります。",
        "Each indented entry is revealed by the one above it.",
    )
    return card(ui.t("つながり", "Map"), hint(legend), branches and ul(".plot")[branches])


def warning_list(ui: UI[Any], found: Iterable[PlotWarning], edit: Callable[[str], Action]) -> Node:
    rows = [
        button(ui, warning.text, edit(warning.about), look="row", icon="triangle-alert")
        if warning.about
        else callout(ui.say(warning.text), "warn", icon="triangle-alert")
        for warning in found
    ]
    if not rows:
        return callout(
            ui.t("問題は見つかりませんでした。", "No problems were found."), "good", icon="circle-check"
        )
    return card(ui.t("注意 {n}件", "Warnings: {n}", n=len(rows)), div(".list")[rows], tone="warn")


def piece_page(
    ui: UI[Any], path: Path, body: Node, parent: tuple[str, ...], adds: Callable[[Any, int], Action]
) -> Page:
    """The editor's page for one entry of a list. `adds(entry, position)` inserts a copy and goes there."""
    piece, siblings = read(ui.state, path), read(ui.state, path[:-1])
    place, back = siblings.index(piece) + 1, href(*parent)
    delete = partial(ui.do, Remove(path), partial(ui.go, *parent))
    dock = [
        icon_button(ui, "trash-2", ui.t("削除", "Delete"), delete, look="danger"),
        icon_button(ui, "copy", ui.t("複製", "Duplicate"), adds(piece, place)),
        icon_button(ui, "arrow-up", ui.t("上へ", "Move up"), Reorder(path, -1)),
        icon_button(ui, "arrow-down", ui.t("下へ", "Move down"), Reorder(path, 1)),
        link(ui.t("完了", "Done"), back, look="primary"),
    ]
    return Page(
        ui.say(piece.title), beside_outline(ui, body), dock, back=back, tools=hint(f"{place}/{len(siblings)}")
    )


def file_card(ui: UI[Any], *resets: Node) -> Node:
    """`resets` are a game's other ways to start over."""
    note = ui.t(
        "ファイルには、卓のPCや進行状況は入りません。取り込むと、いまのシナリオと進行を置き換えます（取り消せます）。",
        "The file holds none of the table’s PCs, and no progress. Importing replaces this scenario and its progress, and can be undone.",
    )
    blank = scenario_of(ui.state) != blank_scenario(ui.game.id) and button(
        ui, ui.t("白紙にする", "Start a blank one"), PutScenario(), icon="trash-2", look="danger"
    )
    title = ui.t("シナリオファイル", "Scenario file")
    return card(title, hint(note), _file_buttons(ui), div(".grid.two")[resets, blank])


def _file_buttons(ui: UI[Any]) -> Node:
    def export() -> None:
        file = scenario_of(ui.state)
        with_pictures(ui.platform, (file.mechanics, file.book, file.sheets), partial(download, file))

    def download(file: ScenarioFile, pictures: PicturesByName, remarks: list[Text]) -> None:
        data = write_scenario(ui.game.id, file, pictures)
        save(
            ui,
            File(file_name(ui, file.name or "scenario", "json"), data, "application/json"),
            remarks=remarks,
        )

    def chosen(files: Files, *, revised: bool = False) -> None:
        if len(files) == 1 and re.match(rb'(\xef\xbb\xbf)?\s*\{\s*"', data := files[0][1]):
            file = read_scenario(data, ui.game.id, ui.platform.pictures.put)
            command = PutScenario.of(file, revised=revised)
            if ui.refusal(command) or not tells_players(ui.state, file, revised=revised):
                ui.do(command)
                return
            offer_scenario(ui, data)
            ui.import_var("preview/way").put("revised" if revised else "new")
        else:
            offer_files(ui, files)

    def export_text() -> None:
        from takumori_ui.scenario_text import editor

        editor.export(ui)

    blank = scenario_of(ui.state) == blank_scenario(ui.game.id)
    as_text = not blank and button(
        ui,
        ui.t("テキストで書き出す", "Export as text"),
        export_text,
        icon="scroll-text",
        testid="export-text",
    )
    revise = not blank and files_button(
        ui,
        ui.t(
            "進行と渡した資料を残して、改訂版を取り込む", "Import a revision, keeping progress and handouts"
        ),
        partial(chosen, revised=True),
        testid="revise-scenario",
    )
    return [
        _left_out(ui),
        _edited_npcs(ui),
        text_link(ui, blank=blank),
        as_text,
        div(".grid.two")[
            button(ui, ui.t("書き出す", "Export"), export, icon="save", testid="export-scenario"),
            files_button(ui, ui.t("取り込む", "Import"), chosen, testid="import-scenario"),
        ],
        revise,
    ]


def _left_out(ui: UI[Any]) -> Node:
    chips = [
        button(
            ui,
            npc.title,
            KeepSheet(npc.id),
            look="chip",
            icon="plus",
            name=ui.t("{who}をシナリオに保存", "Save {who} in the scenario", who=npc.title),
        )
        for npc in left_out(ui.state)
    ]
    warning = ui.t(
        "卓にいる次のNPCは、ファイルに入りません。タップすると、シートごとシナリオに保存します。",
        "These NPCs of the table are not in the file. A tap saves the whole sheet in the scenario.",
    )
    return chips and [callout(warning, "warn"), div(".chips")[chips]]


def _edited_npcs(ui: UI[Any]) -> Node:
    def row(npc: Character, fields: tuple[str, ...]) -> Node:
        known, lists = specs(type(npc)), ui.t("技能・装備など", "Skills, gear or the like")
        labels = dict.fromkeys(ui.say(known[name].label) if name in known else lists for name in fields)
        text = ui.t(
            "{who}の変更をシナリオに保存", "Save the changes to {who} in the scenario", who=npc.full_title
        )
        return button(ui, text, KeepSheet(npc.id), look="row", icon="book-text", detail=ui.say(tuple(labels)))

    rows = [row(npc, fields) for npc, fields in edited_npcs(ui.state)]
    warning = ui.t(
        "卓にいる次のNPCは、シナリオのシートと違います。書き出されるのは、シナリオのシートです。",
        "These NPCs of the table differ from their sheets in the scenario, which are what is exported.",
    )
    return rows and [callout(warning, "warn"), div(".list", data_testid="mended")[rows]]
