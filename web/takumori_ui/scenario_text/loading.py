"""Putting what was read on a table: as a new scenario, as a revision, or as a few monsters."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any, NamedTuple

from takumori.base.records import replace
from takumori.base.text import Param
from takumori.engine.book import ScenarioFile
from takumori.engine.commands import AnyCommand
from takumori.engine.registry import NAMES
from takumori.scenario.loading import PutScenario, blank_scenario, scenario_of
from takumori.scenario.npcs import AddSheets
from takumori.scenario.parts import Part
from takumori.scenario.revision import Revision, compare, is_revision
from takumori.scenario_text.book import TITLE
from takumori.scenario_text.reading import Reading
from takumori.scenario_text.scenarios import from_text
from takumori.scenario_text.words import first
from takumori_ui.context import UI, Var
from takumori_ui.games import screens_of, sheet_of
from takumori_ui.markup import Node, b, div, p
from takumori_ui.screens.welcome import start_table
from takumori_ui.widgets.basics import badge, button, callout, card, choices, hint

_NAMES_SHOWN = 12

_read = lru_cache(maxsize=2)(from_text)
"""A preview is drawn at every tap, and may switch between two readings."""


class LoadPlan(NamedTuple):
    game: str
    reading: Reading
    way: str
    """`new` or `revised`; for sheets alone, `table` or `book`."""
    options: Node
    """The choice of way, and what it would do."""
    loss: str = ""
    """For the button, which on a phone may be tapped with only the text in view."""

    @property
    def command(self) -> AnyCommand:
        if self.way in ("table", "book"):
            return AddSheets(self.reading.file.sheets, onto_table=self.way == "table")
        return PutScenario.of(self.reading.file, revised=self.way == "revised")


def plan_for(
    ui: UI[Any], source: str | ScenarioFile, game_id: str, chosen: Var, *, editing: bool = False
) -> LoadPlan:
    """`editing` says that the text was written out from this table's scenario. It may raise the reader's `Error`."""
    blank = blank_scenario(game_id)
    present = scenario_of(ui.state) if game_id == ui.game.id else blank
    if editing and isinstance(source, str) and present != blank and chosen.value != "new":
        reading = _against(ui, source, present)
    else:
        reading = _read(source, game_id) if isinstance(source, str) else Reading(source, ())
    file = reading.file
    if not editing and file.sheets and replace(file, sheets=()) == blank and isinstance(source, str):
        return _sheets_alone(ui, game_id, reading, chosen)
    if present == blank:
        return LoadPlan(game_id, reading, "new", None)
    related = not ui.refusal(PutScenario.of(file, revised=True))
    likely = editing or (not ui.state.campaign.ended and is_revision(present, file))
    way = chosen.value or ("revised" if likely else "new")
    way = "revised" if related and way == "revised" else "new"
    if isinstance(source, str):
        reading = _against(ui, source, present) if way == "revised" else _read(source, game_id)
    ways = {
        "revised": ui.t("改訂版として", "As a revision"),
        "new": ui.t("新しいシナリオとして", "As a new one"),
    }
    pick = related and choices(ui, ui.t("読み込み方", "How to load it"), ways, way, chosen.set)
    if way == "new":
        effect, loss = _replacement(ui, present), ui.t("いまのシナリオと入れ替え", "Replaces this scenario")
    else:
        revision = compare(present, reading.file)
        effect, count = _revision(ui, revision), len(revision.gone)
        loss = ui.t("{n}件なくなります", "Parts that go: {n}", n=count) if count else ""
    options = [pick, div(".list", data_testid="import-changes")[effect]]
    return LoadPlan(game_id, reading, way, options, loss)


def _against(ui: UI[Any], text: str, present: ScenarioFile) -> Reading:
    return _read(text, ui.game.id, present, tuple(f"{each.prefix}{each.last}" for each in ui.state.serials))


def _sheets_alone(ui: UI[Any], game_id: str, reading: Reading, chosen: Var) -> LoadPlan:
    way = "book" if chosen.value == "book" else "table"
    ways = {
        "table": ui.t("卓に出す", "Onto the table"),
        "book": ui.t("シナリオに加える", "Into the scenario"),
    }
    sheets = [
        div[
            b[ui.say(each.title), each.copies > 1 and f" ×{each.copies}"],
            game_id == ui.game.id and sheet_of(ui).summary(ui, each),
        ]
        for each in reading.file.sheets
    ]
    return LoadPlan(
        game_id,
        reading,
        way,
        [sheets, choices(ui, ui.t("取り込み方", "How to import"), ways, way, chosen.set)],
    )


def _listed(ui: UI[Any], parts: Sequence[Part]) -> tuple[Param, ...]:
    rest = len(parts) - _NAMES_SHOWN
    titles = tuple(part.title for part in parts[:_NAMES_SHOWN])
    return (*titles, ui.t("ほか{n}件", "and {n} more", n=rest)) if rest > 0 else titles


def _revision(ui: UI[Any], revision: Revision) -> Node:
    gone, added = revision
    return [
        p[ui.t("残る部分の進行と配布は、そのままです。", "What stays keeps its progress, and stays dealt.")],
        bool(added) and hint(ui.t("増えるもの：{names}", "New: {names}", names=_listed(ui, added))),
        bool(gone)
        and callout(ui.t("なくなるもの：{names}", "These go: {names}", names=_listed(ui, gone)), "warn"),
    ]


def _replacement(ui: UI[Any], old: ScenarioFile) -> Node:
    text = ui.t(
        "いまのシナリオ{name}と、その進行・配布はなくなります。キャラクターとログは残り、遊んだ記録は「これまでのシナリオ」に入ります。取り消しで戻せます。",
        "The present scenario{name} goes, with its progress and what was dealt. Characters and the log stay, "
        "and what was played goes under Past scenarios. Undo brings it back.",
        name=old.name and ui.t("「{name}」", " “{name}”", name=old.name),
    )
    return callout(text, "warn")


def head(ui: UI[Any], plan: LoadPlan, game_choice: Node = None) -> Node:
    name = plan.reading.file.name
    if plan.way in ("table", "book"):
        title = ui.t("NPC・エネミー", "NPCs and enemies")
    else:
        title = (
            ui.t("シナリオ：{title}", "Scenario: {title}", title=name)
            if name
            else ui.t("シナリオ", "Scenario")
        )
    table = plan.game != ui.game.id and callout(
        ui.t("{game}の新しい卓を作ります。", "It starts a new table of {game}.", game=NAMES[plan.game])
    )
    return card(title, _tally(ui, plan.reading), table, plan.options, game_choice)


def _tally(ui: UI[Any], reading: Reading) -> Node:
    """How many there are of each kind of part: the quickest way to see that none was missed."""
    found = (dict(each.text.params) for each in reading.findings if each.kind == "understood")
    kinds = Counter(ui.say(each["what"]) for each in found if "what" in each)
    kinds.pop(first(TITLE.words, ui.language), None)
    return (
        bool(kinds)
        and div(".chips", data_testid="import-tally")[[badge(f"{what} {n}") for what, n in kinds.items()]]
    )


def actions(ui: UI[Any], plan: LoadPlan, leave: Callable[..., None]) -> Node:
    """`leave(*route)` is called once it is on the table."""
    command, here = plan.command, plan.game == ui.game.id

    def load(*route: str) -> None:
        if not here:
            start_table(ui, plan.game, plan.reading.file.name)
        ui.do(command)
        if plan.way == "new" and (tab := screens_of(plan.game).session_tab):
            ui.var(tab).put(None)
        leave(*route)

    refusal = ui.refusal(command) if here else None
    onward = {"table": "characters", "book": "scenario"}.get(plan.way, "session")
    verb = ui.t("反映する", "Apply") if plan.way == "revised" else ui.t("読み込む", "Load it")
    forms = onward == "session" and button(
        ui,
        ui.t("フォームで直す", "Mend in forms"),
        partial(load, "scenario"),
        refusal=refusal,
        explain=False,
        testid="import-to-forms",
    )
    confirm = button(
        ui,
        verb,
        partial(load, onward),
        look="primary",
        icon="check",
        detail=plan.loss,
        testid="import-confirm",
        refusal=refusal,
    )
    return [forms, confirm]
