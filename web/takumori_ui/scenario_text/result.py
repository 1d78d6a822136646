"""What loading would do: first what players will read, then what was found, then what is in doubt."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar

from takumori.base.records import specs
from takumori.base.text import Text
from takumori.engine.book import PC_MARK, Chapter
from takumori.engine.character import Character
from takumori.engine.registry import NAMES
from takumori.scenario.parts import Part, parts_in
from takumori.scenario.readable import figures_of, words_in
from takumori.scenario.rehearsal import outlook_of
from takumori.scenario.revision import compare
from takumori.scenario_text.context import Finding
from takumori.scenario_text.scenarios import marks_for
from takumori_ui.context import UI
from takumori_ui.markup import Node, b, details, div, p, summary
from takumori_ui.scenario_text.changes import by_part, changes_card, entries, fields, part_read
from takumori_ui.scenario_text.loading import LoadPlan
from takumori_ui.scenario_text.split_view import SplitView
from takumori_ui.widgets.basics import badge, button, callout, card, choices, dotted, hint

T = TypeVar("T")

_KINDS = {
    "understood": Text("取り込む内容", "What is imported"),
    "converted": Text("換算したもの", "Converted"),
    "guessed": Text("推測したもの", "Guessed"),
    "warning": Text("注意", "Warnings"),
}
_NAMES_SHOWN = 12
_AT_FIRST = 30
"""Rows of one list that are drawn before anyone asks for the rest."""


def result(ui: UI[Any], plan: LoadPlan, split: SplitView, *about_game: Node) -> Node:
    parts = parts_in(plan.reading.file).values()
    headings = [] if plan.adds_sheets else [each for each in plan.reading.file.book.chapters if each.name]
    copies = [part for part in parts if not isinstance(part, Chapter)]
    return [
        for_players(ui, plan, split),
        _head(ui, plan, about_game),
        _list(ui, split, "outline", ui.t("見出し", "Headings"), headings, _heading),
        _list(ui, split, "parts", ui.t("取り出したもの", "Taken from it"), copies, partial(_copy, ui)),
        findings(ui, split, plan.reading.findings),
    ]


def _has_pcs(plan: LoadPlan) -> bool:
    return any(each.is_pc for each in plan.reading.file.sheets)


def for_players(ui: UI[Any], plan: LoadPlan, split: SplitView) -> Node:
    way = split.var("way", "")
    pick = bool(plan.ways) and choices(ui, ui.t("取り込み方", "How to import"), plan.ways, plan.way, way.set)
    if plan.adds_sheets and (plan.game == ui.table_game or not _has_pcs(plan)):
        return [pick, plan.game == ui.table_game and changes_card(ui, plan.changes(ui))]
    at_start, later = outlook_of(plan.reading.file, plan.game)
    revised = plan.way == "revised"
    nothing = ui.t(
        "何もありません。本文はGMだけが読めます。プレイヤーが読めるのは、GMが渡したものだけです。",
        "Nothing. The text is the GM’s alone, and players read only what the GM gives them.",
    )
    start: Node = None
    if revised and (ui.state.under_way or not at_start):
        later = at_start + later
    else:
        body = (
            ui.memo("at start", (at_start,), lambda: [part_read(ui, each) for each in by_part(at_start)])
            if at_start
            else p[nothing]
        )
        title = ui.t("開始時にプレイヤーが読めるもの", "What players can read when play starts")
        start = card(title, div(".told", data_testid="players-read")[body], tone="accent")
    title = ui.t("進行につれて、プレイヤーに見えるもの", "What play will show them")
    return [
        pick,
        revised and changes_card(ui, plan.changes(ui)),
        start,
        _list(ui, split, "later", title, by_part(later), partial(part_read, ui, readers=False), open=False),
    ]


def _head(ui: UI[Any], plan: LoadPlan, about_game: Node) -> Node:
    name = plan.reading.file.name
    if plan.adds_sheets:
        title = ui.t("シート", "Sheets") if _has_pcs(plan) else ui.t("NPC・エネミー", "NPCs and enemies")
    elif name:
        title = ui.t("シナリオ：{name}", "Scenario: {name}", name=name)
    else:
        title = ui.t("シナリオ", "Scenario")
    table = plan.game != ui.table_game and callout(
        ui.t(
            "{game}の新しい卓を作ります。シナリオ名が卓の名前になり、プレイヤーにも見えます。",
            "It starts a new table of {game}, named after the scenario. Players see that name.",
            game=NAMES[plan.game],
        )
    )
    kinds, parts = marks_for(plan.game), parts_in(plan.reading.file).items()
    counts = Counter(
        PC_MARK if getattr(part, "is_pc", False) else address[-1].kind for address, part in parts
    )
    tally = [badge(f"{ui.say(label)} {counts[kind]}") for kind, label in kinds.items() if counts[kind]]
    chips = tally and div(".chips", data_testid="import-tally")[tally]
    return card(title, chips, table, effect(ui, plan), about_game)


def effect(ui: UI[Any], plan: LoadPlan) -> Node:
    """What becomes of the present scenario."""

    def listed(parts: Sequence[Part]) -> str:
        names = [*dict.fromkeys(ui.say(part.title) for part in parts)]
        rest = len(names) - _NAMES_SHOWN
        return ui.say((*names[:_NAMES_SHOWN], *[ui.t("ほか{n}件", "and {n} more", n=rest)] * (rest > 0)))

    if plan.present is None or plan.adds_sheets:
        return None
    if plan.way == "new":
        text = ui.t(
            "いまのシナリオ{name}と、その進行や渡した資料はなくなります。キャラクターとログは残り、遊んだ記録は「これまでのシナリオ」に入ります。取り消しで戻せます。",
            "The present scenario{name} goes, with its progress and what was given. "
            "Characters and the log stay, and what was played goes under Past scenarios. Undo brings it back.",
            name=plan.present.name and ui.t("「{name}」", " “{name}”", name=plan.present.name),
        )
        return div(data_testid="import-changes")[callout(text, "warn")]
    gone, added = compare(plan.present, plan.reading.file)
    return div(".list", data_testid="import-changes")[
        p[
            ui.t(
                "残る部分の進行と渡した資料は、そのままです。",
                "What stays keeps its progress, and stays given.",
            )
        ],
        bool(added) and hint(ui.t("増えるもの：{names}", "New: {names}", names=listed(added))),
        bool(gone)
        and callout(ui.t("なくなるもの：{names}", "These go: {names}", names=listed(gone)), "warn"),
    ]


def _list(
    ui: UI[Any],
    split: SplitView,
    key: str,
    title: str,
    rows: Sequence[T],
    draw: Callable[[T], Node],
    *,
    open: bool = True,
) -> Node:
    whole = split.var(f"all/{key}", False)
    shown = rows if whole.value else rows[:_AT_FIRST]
    rest = len(rows) - len(shown)
    more = bool(rest) and button(ui, ui.t("あと{n}件を表示", "Show {n} more", n=rest), whole.set(True))
    body = details(open=open, data_testid=f"findings-{key}")[
        summary[f"{title} ({len(rows)})"],
        div(class_="told" if key in ("later", "parts") else "findings")[[*map(draw, shown)], more],
    ]
    return bool(rows) and card("", body, tone="warn" if key == "warning" else "plain")


def _heading(chapter: Chapter) -> Node:
    return p(data_depth=min(chapter.depth, 5))[chapter.name]


def _copy(ui: UI[Any], part: Part) -> Node:
    """Every value stands under the label that it was given, so a misreading shows."""
    if not isinstance(part, Character):
        own = (each for each in words_in(part).values() if not each.home)
        return div[b[ui.say(part.title)], fields(ui, own)]
    figures = {ui.say(specs(type(part))[name].label): getattr(part, name) for name in figures_of(part)}
    figures |= {ui.say(each.label): each.value for each in part.resources()[:1]}
    return div[
        b[ui.say(part.full_title), part.copies > 1 and f" ×{part.copies}"],
        p[dotted(*(f"{label} {value}" for label, value in figures.items() if value))],
        hint(entries(ui, words_in(part))),
    ]


def findings(ui: UI[Any], split: SplitView, found: Sequence[Finding]) -> Node:
    def row(finding: Finding) -> Node:
        if not finding.line:
            return callout(ui.say(finding.text), "warn", icon="triangle-alert")
        where = ui.t("{n}行目", "Line {n}", n=finding.line)
        return button(ui, finding.text, partial(split.show_line, finding.line), look="row", detail=where)

    return [
        _list(ui, split, kind, ui.say(title), [each for each in found if each.kind == kind], row)
        for kind, title in _KINDS.items()
    ]
