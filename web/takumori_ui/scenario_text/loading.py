"""Putting what was read on a table: as a new scenario, as a revision, or as a few monsters."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from takumori.base.text import Text
from takumori.engine.book import ScenarioFile
from takumori.engine.commands import AnyCommand
from takumori.scenario.document import is_sheets_alone
from takumori.scenario.loading import PutScenario, blank_scenario, scenario_of
from takumori.scenario.npcs import AddSheets
from takumori.scenario.readable import Change, changes_by
from takumori.scenario.rehearsal import tells_players
from takumori.scenario.revision import compare, is_revision, may_revise
from takumori.scenario_text.reading import Reading
from takumori.scenario_text.scenarios import kept_reading
from takumori_ui.context import UI, Var
from takumori_ui.games import screens_of
from takumori_ui.markup import Node
from takumori_ui.scenario_text.changes import apply_label
from takumori_ui.screens.welcome import start_table
from takumori_ui.widgets.basics import button, dotted

_SHEET_WAYS = {
    "table": Text("卓に出す", "Bring on"),
    "book": Text("シナリオに追加", "Add to the scenario"),
    "new": Text("シナリオとして", "As a scenario"),
}
_WAYS = {
    "revised": Text("改訂版として", "As a revision"),
    "new": Text("新しいシナリオとして", "As a new one"),
}


class LoadPlan(NamedTuple):
    game: str
    reading: Reading
    way: str
    """`new` or `revised`; for sheets alone, also `table` or `book`."""
    ways: Mapping[str, Text]
    """What the GM may choose from, if anything."""
    present: ScenarioFile | None
    """The scenario that the table has."""

    @property
    def adds_sheets(self) -> bool:
        return self.way in ("table", "book")

    @property
    def command(self) -> AnyCommand:
        if self.adds_sheets:
            return AddSheets(self.reading.file.sheets, onto_table=self.way == "table")
        return PutScenario.of(self.reading.file, revised=self.way == "revised")

    def changes(self, ui: UI[Any]) -> list[Change]:
        """Of what players can read now. A new scenario is judged by its start instead."""
        if self.way == "new" or self.game != ui.table_game or self.reading.file is self.present:
            return []
        return [] if ui.refusal(self.command) else changes_by(ui.state, self.command)


def plan_for(
    ui: UI[Any],
    source: str | ScenarioFile,
    game_id: str,
    chosen: Var,
    *,
    editing: bool = False,
    whole: bool = False,
) -> LoadPlan:
    """`editing` says that the text is this table's own, and `whole` that it has the parts made in forms too.

    It may raise the reader's `Error`.
    """
    here = scenario_of(ui.state)
    present = here if game_id == ui.table_game and here != blank_scenario(game_id) else None

    def read(as_revision: bool) -> Reading:
        if not isinstance(source, str):
            return Reading(source, ())
        if as_revision:
            return kept_reading(source, game_id, present, whole=whole)
        return kept_reading(source, game_id)

    way = chosen.value or ("revised" if editing else "")
    # Whichever is read first is nearly always the reading that is wanted, so a long text is read once.
    hopeful = present and not way and not ui.state.campaign.ended
    likely = present and hopeful and (not isinstance(source, str) or may_revise(present, source))
    file = (reading := read(bool(present and (way == "revised" or likely)))).file
    are_sheets = not editing and isinstance(source, str) and is_sheets_alone(file)
    if are_sheets and not (likely and present and is_revision(present, file)):
        has_pcs = any(each.is_pc for each in file.sheets)
        ways = {key: name for key, name in _SHEET_WAYS.items() if key != "table" or not has_pcs}
        return LoadPlan(game_id, read(False), way if way in ways else next(iter(ways)), ways, present)
    if present is None:
        return LoadPlan(game_id, reading, "new", {}, None)
    related = not ui.refusal(PutScenario.of(file, revised=True))
    revised = related and (way == "revised" or bool(likely and is_revision(present, file)))
    way = "revised" if revised else "new"
    return LoadPlan(game_id, read(revised), way, _WAYS if related else {}, present)


def _loss(ui: UI[Any], plan: LoadPlan) -> str:
    """For the button, which on a phone may be tapped with only the text in view."""
    if plan.present is None or plan.adds_sheets:
        return ""
    if plan.way == "new":
        return ui.t("いまのシナリオと入れ替え", "Replaces this scenario")
    count = len({part.name for part in compare(plan.present, plan.reading.file).gone})
    return ui.t("{n}件なくなります", "Parts that go: {n}", n=count) if count else ""


def actions(
    ui: UI[Any], plan: LoadPlan, leave: Callable[..., None], show: Callable[[], None] | None = None
) -> Node:
    """`leave(*route)` is called once it is on the table. `show` brings a preview that is out of sight into it."""
    command, here, file = plan.command, plan.game == ui.table_game, plan.reading.file

    def load(*route: str) -> None:
        if not here:
            start_table(ui, plan.game, file.name)
        ui.do(command)
        if plan.way == "new" and (tab := screens_of(plan.game).session_tab):
            ui.var(tab).put(None)
        leave(*route)

    refusal, revised = ui.refusal(command) if here else None, plan.way == "revised"
    may_tell = not here or plan.adds_sheets
    is_unseen = show and not refusal and (may_tell or tells_players(ui.state, file, revised=revised))
    onward = {"table": "characters", "book": "scenario"}.get(plan.way, "session")
    verb = ui.t("取り込む", "Import")
    if is_unseen:
        verb = ui.t("プレイヤーに見える内容を確認", "See what players will read")
    elif revised:
        verb = apply_label(ui) if plan.changes(ui) else ui.t("反映する", "Apply")

    def to(route: str) -> Callable[[], None]:
        # Both buttons stay where they are, since the dock changes under the tap that ends the typing.
        return show if show and is_unseen else partial(load, route)

    forms = onward == "session" and button(
        ui,
        ui.t("フォームで直す", "Edit in forms"),
        to("scenario"),
        refusal=refusal,
        explain=False,
        testid="import-to-forms",
    )
    count = sum(each.kind == "converted" for each in plan.reading.findings)
    converted = ui.t("{n}体を換算", "Converted: {n}", n=count) * bool(count)
    icon, loss = "eye" if is_unseen else "check", dotted(converted, _loss(ui, plan))
    confirm = button(
        ui, verb, to(onward), look="primary", icon=icon, detail=loss, testid="import-confirm", refusal=refusal
    )
    return [forms, confirm]
