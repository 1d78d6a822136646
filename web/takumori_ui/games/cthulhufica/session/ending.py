"""The end part: the backtrack, who was lost, and the ending."""

from fractions import Fraction
from functools import partial

from takumori.base.errors import Error
from takumori.base.fields import line
from takumori.base.records import record
from takumori.base.text import Text
from takumori.dice.formula import formula_odds, parse_formula
from takumori.games.cthulhufica.session.board import party, prizes_of, seated
from takumori.games.cthulhufica.session.flow import Backtrack, Finish, StartEnding, backtrack_formula
from takumori.games.cthulhufica.sheet.character import LOST_ABOVE, Burster
from takumori.games.cthulhufica.state import State
from takumori_ui.campaign.entrance import end_link
from takumori_ui.context import UI
from takumori_ui.games.cthulhufica.session.common import (
    notes,
    opens_tab,
    passage,
    pc_name,
    purpose_of,
    title_of,
)
from takumori_ui.markup import Node, div
from takumori_ui.widgets.basics import badge, button, callout, card, choices, hint, next_button
from takumori_ui.widgets.forms import Draft, draft, editor

_QUICK_DICE = 6


@record
class _Dice:
    formula: str = line(
        Text("下げる量（ダイスか数）", "Lower it by (dice or a number)"),
        validate=lambda text: parse_formula(backtrack_formula(text), 10),
    )


def view(ui: UI[State]) -> tuple[Node, Node]:
    progress = ui.state.session.progress
    if progress.stage == "backtrack":
        return _backtrack(ui)
    lost = tuple(title_of(ui, who) for who in progress.lost)
    gone = tuple(pc.title for pc in ui.state.pcs if progress.has_gone(pc.id))
    verdict = [
        bool(lost) and callout(ui.t("ロスト：{who}", "Lost: {who}", who=lost), "bad", icon="skull"),
        bool(gone)
        and callout(
            ui.t("ゲームから退場：{who}", "Out of the game: {who}", who=gone), "bad", icon="door-open"
        ),
        not (lost or gone)
        and callout(ui.t("ロストしたPCはいません。", "No PC was lost."), "good", icon="sunrise"),
    ]
    if progress.stage == "ending":
        finish = next_button(ui, ui.t("セッションを終える", "End the session"), Finish(), icon="flag")
        return [verdict, ui.gm and _closing(ui)], finish
    read = button(ui, ui.t("記録を読む", "Read the record"), opens_tab(ui, "record"), icon="scroll-text")
    return [verdict, passage(ui, ui.t("エンディング", "Ending"), progress.ending)], [
        end_link(ui) or (ui.gm and _next_scenario(ui)),
        read,
    ]


def _closing(ui: UI[State]) -> Node:
    """The ending is written with each PC's purpose and prizes in view."""

    def fate(pc: Burster) -> Node:
        prizes = [badge(ui.say(prize.title), "accent", icon="gem") for prize in prizes_of(ui.state, pc.id)]
        return card(pc_name(ui, pc), purpose_of(ui, pc.id), prizes and div(".chips")[prizes])

    words = editor(ui, "session", "progress").fields("ending")
    return div(".columns")[
        card("", words, notes(ui, ui.state.session.scenario.notes)),
        div(".stack")[[fate(pc) for pc in seated(ui.state)]],
    ]


def _next_scenario(ui: UI[State]) -> Node:
    def open_files() -> None:
        ui.var("story/tab").put("editor")
        ui.var("story/editor").put("file")

    return button(ui, ui.t("次のシナリオ", "Next scenario"), open_files)


def _return_chance(pc: Burster, formula: str) -> Fraction | None:
    try:
        return (
            formula_odds(backtrack_formula(formula), 10).at_least(pc.collapse - LOST_ABOVE)
            if pc.collapse > LOST_ABOVE
            else None
        )
    except Error:
        return None


def _choose(form: Draft[_Dice], formula: str) -> None:
    form.clear()
    form.put("formula", formula)


def _pc_card(ui: UI[State], pc: Burster) -> Node:
    done = pc.id in ui.state.session.progress.backtracked
    form = draft(ui, f"story/backtrack/{pc.id}", _Dice())
    state = (
        badge(ui.t("100%超", "Above 100%"), "bad")
        if pc.collapse > LOST_ABOVE
        else badge(ui.t("帰還できる", "Will return"), "good")
    )
    unbroken = sum(not each.broken for each in pc.linkages)
    roll = form.submit(
        ui.t("もう一度下げる", "Lower it again") if done else ui.t("バックトラック", "Backtrack"),
        Backtrack(pc.id, form.value.formula),
        look="primary" if pc.collapse > LOST_ABOVE and not done else "plain",
        icon="dices",
        keep=True,
        explain=False,
        chance=_return_chance(pc, form.value.formula),
    )
    quick = choices(
        ui,
        ui.t("ダイスの数", "How many dice"),
        {f"{n}D10": f"{n}D" for n in range(1, _QUICK_DICE + 1)},
        form.value.formula,
        lambda formula: partial(_choose, form, formula),
    )
    note = hint(ui.t("ブレイクしていないリンケージ：{n}", "Unbroken linkages: {n}", n=unbroken))
    return card(pc_name(ui, pc), note, ui.plays(pc.id) and [quick, form.field("formula"), roll], tools=state)


def _backtrack(ui: UI[State]) -> tuple[Node, Node]:
    pcs = party(ui.state)
    doomed = tuple(pc.title for pc in pcs if pc.collapse > LOST_ABOVE)
    unrolled = any(
        pc.collapse > LOST_ABOVE and pc.id not in ui.state.session.progress.backtracked for pc in pcs
    )
    note = ui.t(
        "振るダイスは卓で決めます。ボタンの%は、100%以下に戻れる確率です。",
        "The table decides the dice. A button’s % is the chance of getting back to 100% or less.",
    )
    on = button(
        ui,
        ui.t("エンディングへ", "On to the ending"),
        StartEnding(),
        look="plain" if unrolled else "primary",  # It would lose a PC who has not had their chance.
        detail=ui.t("{who}はロストします", "Lost: {who}", who=doomed) if doomed else "",
        testid="next",
    )
    return [hint(note), div(".columns")[[_pc_card(ui, pc) for pc in pcs]]], on
