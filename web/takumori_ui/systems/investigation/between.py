"""The board before and after a phase: its penalties, the cast, and the next phase to start."""

from takumori.systems.investigation.board import Board, party_of
from takumori.systems.investigation.flow import SettlePenalty, StartPhase
from takumori.systems.investigation.plot import warnings_of
from takumori.systems.investigation.scenario import Item, Phase
from takumori.systems.investigation.state import State
from takumori.systems.investigation.summary import tolls
from takumori.systems.investigation.wording import SECTIONS, penalty_text, unrepeated
from takumori_ui.campaign.entrance import end_link
from takumori_ui.context import UI, href
from takumori_ui.games import screens_of
from takumori_ui.markup import Node, div
from takumori_ui.page import Page
from takumori_ui.systems.investigation.common import (
    casting,
    copy_summary,
    facts,
    kp_notes,
    narration,
    phase_size,
    sample_button,
)
from takumori_ui.systems.investigation.guidelines import has_offers
from takumori_ui.widgets.basics import badge, button, callout, card, empty, folded, hint, labelled, link


def page(ui: UI[State], board: Board | None) -> Page:
    title, session = ui.t("調査フェイズ", "Investigation phase"), ui.state.session
    if not ui.gm:
        waiting = empty("search", ui.t("調査フェイズは、まだ始まっていません。", "No phase has started yet."))
        return Page(title, _outcome(ui, board) if board else waiting)
    if not session.scenario.phases:
        write = button(
            ui,
            ui.t("書く・取り込む", "Write or import one"),
            ui.var("phase/tab").set("editor"),
            look="primary",
        )
        text = ui.t("調査フェイズを遊ぶには、シナリオが必要です。", "An investigation needs a scenario.")
        return Page(title, empty("map", text, write, sample_button(ui)))
    if board and (owed := board.unsettled()):
        note = hint(
            ui.t(
                "未調査の項目のペナルティを、1件ずつ確定します。",
                "Settle the penalty of each item that was not opened.",
            )
        )
        return Page(title, div(".stack.narrow")[note, [_penalty(ui, board, item) for item in owed]])
    played = {run.phase for run in session.progress.runs}
    phases = [phase for phase in session.scenario.phases if phase.id not in played]
    body = [_outcome(ui, board) if board else _briefing(ui)]
    if not phases:
        done = callout(
            ui.t("すべてのフェイズが終わりました。", "Every phase has been played."), "good", icon="flag"
        )
        return Page(title, div(".stack.narrow")[body, done], [copy_summary(ui, "plain"), end_link(ui)])
    asked = not board and screens_of(ui.game.id).guidelines(ui)  # An edition need not have any.
    body += [
        asked and has_offers(ui) and asked,
        _cast(ui),
        [_coming(ui, phase, first=phase is phases[0]) for phase in phases],
    ]
    text = ui.t("「{name}」を始める", "Start “{name}”", name=phases[0].title)
    start = button(ui, text, StartPhase(phases[0].id), look="primary", icon="play", testid="start-phase")
    return Page(title, div(".stack.narrow")[body], start)


def _briefing(ui: UI[State]) -> Node:
    """The KP's notes may give the whole story away, so they wait for a tap."""
    scenario = ui.state.session.scenario
    notes = scenario.notes and folded(
        ui.t("KP用メモを読む", "Read the KP’s notes"), kp_notes(ui, scenario.notes)
    )
    return (scenario.name or notes) and card(scenario.name, notes)


def _outcome(ui: UI[State], board: Board) -> Node:
    rows = [
        (ui.t("調査済み", "Opened"), tuple(item.title for item in board.found())),
        (ui.t("未調査", "Not opened"), tuple(item.title for item in board.pending())),
    ]
    lines = facts(ui, [*rows, *((SECTIONS["penalty"], what) for what in tolls(board))])
    return card(ui.t("「{name}」終了", "“{name}” is over", name=board.phase.title), lines)


def _penalty(ui: UI[State], board: Board, item: Item) -> Node:
    lines = [
        (SECTIONS["penalty"], penalty_text(ui.state, board.phase, each)) for each in unrepeated(item.penalty)
    ]
    verdicts = div(".grid.two")[
        button(ui, ui.t("免除する", "Waive"), SettlePenalty(item.id, False)),
        button(ui, ui.t("適用する", "Apply"), SettlePenalty(item.id, True), look="primary"),
    ]
    unseen = not board.is_shown(item) and badge(ui.t("非公開", "Hidden"), "warn", icon="eye-off")
    return card(ui.say(item.title), facts(ui, lines), kp_notes(ui, item.notes), verdicts, tools=unseen)


def _cast(ui: UI[State]) -> Node:
    if not party_of(ui.state):
        return link(ui.t("先に探索者を追加", "Add investigators first"), href("characters"), icon="users")
    slots = ui.state.session.scenario.slots
    rows = [labelled(ui.say(slot.title), casting(ui, slot)) for slot in slots]
    return rows and card(ui.t("配役", "Slots"), rows)


def _warnings(ui: UI[State], phase: Phase) -> Node:
    """Some depend on the party, which the scenario meets only now."""

    def show() -> None:
        ui.var("phase/editor").put("map")
        ui.go("session", phase.id)

    count = len(warnings_of(ui.state, phase))
    text = ui.t("注意 {n}件", "Warnings: {n}", n=count)
    return count > 0 and button(ui, text, show, look="row", icon="triangle-alert")


def _coming(ui: UI[State], phase: Phase, *, first: bool) -> Node:
    size = phase_size(ui, phase)
    if first:
        body = [hint(size), _warnings(ui, phase), narration(ui, phase.intro), kp_notes(ui, phase.notes)]
        return card(ui.say(phase.title), body, tone="accent")
    start = button(ui, ui.t("こちらを先に始める", "Start this first"), StartPhase(phase.id), explain=False)
    return card(ui.say(phase.title), hint(size), tools=start)
