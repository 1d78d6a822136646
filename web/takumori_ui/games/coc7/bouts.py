"""The KP's buttons for a bout of madness."""

from takumori.engine.edits import Edit
from takumori.games.coc7.sheet.bouts import CountBout, TakeSparedLoss, TimeBout
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.state import State
from takumori_ui.context import UI
from takumori_ui.markup import Node, div
from takumori_ui.widgets.basics import button


def bout_buttons(ui: UI[State], sheet: Investigator, kind: str, *, whole: bool = False) -> Node:
    """Those that are wanted now, or in its dialog the `whole` choice of lengths."""
    if kind != "bout" or not sheet.in_bout:
        return None
    who, is_timed = sheet.id, bool(sheet.bout.left or sheet.bout.length)
    lengths = (whole or not is_timed) and [
        button(ui, ui.t("1D10ラウンド", "1D10 rounds"), TimeBout(who), look="chip", icon="dices"),
        button(ui, ui.t("1D10時間", "1D10 hours"), TimeBout(who, True), look="chip", icon="dices"),
    ]
    passes = (
        ui.t("1時間経過", "An hour passes") if sheet.in_summary else ui.t("1ラウンド経過", "A round passes")
    )
    count = bool(sheet.bout.left) and button(ui, passes, CountBout(who), look="chip", repeats=True)
    end = button(ui, ui.t("終える", "End it"), Edit(("characters", who, "in_bout"), False), look="chip")
    late = ui.t("発作は終わっていた：SAN−{n}", "It was over already: SAN −{n}", n=sheet.spared)
    take = bool(sheet.spared) and button(ui, late, TakeSparedLoss(who), look="chip", testid="take-spared")
    return div(".chips")[lengths if whole else [take, lengths, count, end]]
