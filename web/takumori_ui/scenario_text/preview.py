"""The import box's preview of a scenario: its text, or its file."""

from collections.abc import Callable
from functools import partial
from typing import Any

from takumori.base.errors import Error
from takumori.engine.book import ScenarioFile
from takumori.engine.registry import NAMES
from takumori.scenario_text.which_game import likely_game
from takumori_ui.context import UI, Var
from takumori_ui.markup import Node, div
from takumori_ui.scenario_text.editions import edition_card, file_as_text
from takumori_ui.scenario_text.loading import actions, plan_for
from takumori_ui.scenario_text.result import result
from takumori_ui.scenario_text.split_view import SplitView
from takumori_ui.widgets.basics import card, choices, folded
from takumori_ui.widgets.pasting import fault_line, keep_pasted, other_tables, pasted


def _var(ui: UI[Any], name: str, default: Any = "") -> Var:
    return ui.import_var(f"preview/{name}", default)


def of_text(ui: UI[Any], leave: Callable[..., None]) -> tuple[Node, Node]:
    split, game, text = SplitView(ui, partial(_var, ui), "result"), _var(ui, "game"), pasted(ui)
    games = choices(ui, ui.t("ゲーム", "Game"), NAMES, game.value, game.set, look="chips")
    edition = edition_card(ui, text, game.value or likely_game(text, ui.game.id), game)
    shown: Node = card(ui.t("どのゲームのシナリオですか？", "Which game is it for?"), games)
    if edition:
        shown = folded(ui.t("ほかのゲーム", "Another game"), games)
    dock = None
    if game.value in NAMES:
        try:
            plan = plan_for(ui, text, game.value, _var(ui, "way"))
            tables = plan.game != ui.table_game and other_tables(ui, plan.game)
            other = folded(ui.t("ゲーム：{game}", "Game: {game}", game=NAMES[plan.game]), games)
            shown, dock = result(ui, plan, split, other, tables), actions(ui, plan, leave, split.show_result)
        except Error as error:
            shown = fault_line(ui, error.text)
    return split.sides(text, partial(keep_pasted, ui), [edition, shown]), dock


def of_file(ui: UI[Any], file: ScenarioFile, game_id: str, leave: Callable[..., None]) -> tuple[Node, Node]:
    plan = plan_for(ui, file, game_id, _var(ui, "way"))
    tables = game_id != ui.table_game and other_tables(ui, game_id)
    shown = result(ui, plan, SplitView(ui, partial(_var, ui), "result"), tables)
    return div(".narrow.stack")[file_as_text(ui, file, game_id), shown], actions(ui, plan, leave)
