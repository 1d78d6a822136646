"""The end part: the backtrack, who was lost, and the ending."""

from fractions import Fraction

from htpy import Node, div

from takumori.base.errors import Error
from takumori.base.fields import line
from takumori.base.records import record
from takumori.base.text import Text
from takumori.dice.formula import formula_odds, parse_formula
from takumori.games.cthulhufica.character import LOST_ABOVE, Burster
from takumori.games.cthulhufica.state import State
from takumori.games.cthulhufica.story.board import party
from takumori.games.cthulhufica.story.flow import Backtrack, Finish, StartEnding
from takumori_ui.context import UI
from takumori_ui.games.cthulhufica.story.parts import mine, opens_tab, passage, pc_name, title_of
from takumori_ui.widgets.basics import badge, button, callout, card, hint
from takumori_ui.widgets.forms import draft, editor


@record
class _Dice:
    formula: str = line(
        Text("下げる量（ダイスか数）", "Lower it by (dice or a number)"),
        validate=lambda text: parse_formula(text, 10),
    )


def view(ui: UI[State]) -> tuple[Node, Node]:
    progress = ui.state.session.progress
    if progress.stage == "backtrack":
        return _backtrack(ui)
    lost = tuple(title_of(ui, who) for who in progress.lost)
    verdict = (
        callout(ui.t("ロスト：{who}", "Lost: {who}", who=lost), "bad", icon="skull")
        if lost
        else callout(ui.t("ロストしたPCはいません。", "No PC was lost."), "good", icon="sunrise")
    )
    if progress.stage == "ending":
        finish = button(
            ui,
            ui.t("セッションを終える", "Finish the session"),
            Finish(),
            look="primary",
            icon="flag",
            testid="next",
        )
        return [verdict, ui.gm and card("", editor(ui, "session", "progress").fields("ending"))], finish
    read = button(
        ui, ui.t("記録を読む", "Read the record"), opens_tab(ui, "record"), look="primary", icon="scroll-text"
    )
    return [verdict, passage(ui.t("エンディング", "The ending"), progress.ending)], read


def _return_chance(pc: Burster, formula: str) -> Fraction | None:
    try:
        return (
            formula_odds(formula, 10).at_least(pc.collapse - LOST_ABOVE) if pc.collapse > LOST_ABOVE else None
        )
    except Error:
        return None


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
        look="plain",
        icon="dices",
        keep=True,
        explain=False,
        chance=_return_chance(pc, form.value.formula),
    )
    note = hint(ui.t("ブレイクしていないリンケージ：{n}", "Unbroken linkages: {n}", n=unbroken))
    return card(pc_name(ui, pc), note, mine(ui, pc.id) and [form.field("formula"), roll], tools=state)


def _backtrack(ui: UI[State]) -> tuple[Node, Node]:
    pcs = party(ui.state)
    doomed = tuple(pc.title for pc in pcs if pc.collapse > LOST_ABOVE)
    note = ui.t(
        "振るダイスは卓で決めて、4D10 のように入力します。%は100%以下に戻れる確率です。",
        "The table decides the dice: type them, as in 4D10. The % is the chance of getting back to 100% or less.",
    )
    on = button(
        ui,
        ui.t("エンディングへ", "On to the ending"),
        StartEnding(),
        look="primary",
        detail=ui.t("{who}はロストします", "Lost: {who}", who=doomed) if doomed else "",
        testid="next",
    )
    return [hint(note), div(".columns")[[_pc_card(ui, pc) for pc in pcs]]], on
