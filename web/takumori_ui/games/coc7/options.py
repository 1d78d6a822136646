"""Bonus dice and a difficulty, chosen for one roll."""

from collections.abc import Callable
from functools import partial

from takumori.base.records import record
from takumori.base.text import Text
from takumori.engine.world import RollCall
from takumori.games.coc7.check import Difficulty
from takumori.games.coc7.levels import DIFFICULTIES
from takumori.games.coc7.sheet.rolls import MOST_DICE, RollSkill, RollTogether, bonus_field
from takumori.games.coc7.state import State
from takumori_ui.context import UI
from takumori_ui.markup import Node, div
from takumori_ui.systems.percentile.parts import RollOptions
from takumori_ui.widgets.basics import button
from takumori_ui.widgets.forms import Draft

_DICE = {-1: Text("ペナルティ", "Penalty"), 1: Text("ボーナス", "Bonus")}


@record
class Options(RollOptions):
    bonus: int = bonus_field()
    difficulty: Difficulty = ""

    def skill(self, who: str, name: str, second: str = "") -> RollSkill:
        return RollSkill(who, name, self.modifier, self.secret, second, self.bonus, self.difficulty)

    def together(self, who: tuple[str, ...], name: str) -> RollTogether:
        return RollTogether(who, name, self.modifier, self.secret, self.bonus, self.difficulty)

    def call(self, who: tuple[str, ...], name: str) -> RollCall:
        return RollCall("skill", name, who, self.modifier, bonus=self.bonus, difficulty=self.difficulty)


def _dice_buttons(ui: UI[State], now: int, choose: Callable[[int], object]) -> list[Node]:
    """Each tap adds a die, or cancels one of the other kind. A tap past the most takes them all away."""
    return [
        button(
            ui,
            text,
            partial(choose, now + sign if abs(now + sign) <= MOST_DICE else 0),
            detail=ui.t("{n}個", "×{n}", n=abs(now)) if now * sign > 0 else "",
            pressed=now * sign > 0,
            repeats=True,
            testid="bonus-die" if sign > 0 else "penalty-die",
        )
        for sign, text in _DICE.items()
    ]


def dice_choices(ui: UI[State], now: int, choose: Callable[[int], object]) -> Node:
    name = ui.t("ペナルティ・ダイスとボーナス・ダイス", "Penalty and bonus dice")
    return div(".segments", role="group", aria_label=name)[_dice_buttons(ui, now, choose)]


def options_bar(ui: UI[State], form: Draft[Options], more: Callable[[], Node] = lambda: None) -> Node:
    now = form.value.difficulty
    difficulties = [
        button(ui, text, partial(form.put, "difficulty", "" if key == now else key), pressed=key == now)
        for key, text in DIFFICULTIES.items()
        if key
    ]
    dice = _dice_buttons(ui, form.value.bonus, partial(form.put, "bonus"))
    return div(".segments.next-roll", role="group", aria_label=ui.t("次のロール", "The next roll"))[
        dice, difficulties, more()
    ]
