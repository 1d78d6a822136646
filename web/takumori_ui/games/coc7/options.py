"""Bonus dice and a difficulty, chosen for one roll."""

from collections.abc import Callable
from functools import partial

from takumori.base.records import record
from takumori.engine.world import RollCall
from takumori.games.coc7.check import Difficulty
from takumori.games.coc7.sheet.rolls import DIFFICULTIES, MOST_DICE, RollSkill, RollTogether, bonus_field
from takumori.games.coc7.state import State
from takumori_ui.context import UI
from takumori_ui.markup import Node, div
from takumori_ui.systems.percentile.parts import RollOptions
from takumori_ui.widgets.basics import choices
from takumori_ui.widgets.forms import Draft

_DICE = {n: f"{n:+}D".replace("-", "−") if n else "±0" for n in range(-MOST_DICE, MOST_DICE + 1)}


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


def dice_choices(ui: UI[State], now: int, choose: Callable[[int], object]) -> Node:
    name = ui.t("ペナルティ・ダイスとボーナス・ダイス", "Penalty and bonus dice")
    return choices(ui, name, _DICE, now, lambda n: partial(choose, n))


def options_bar(ui: UI[State], form: Draft[Options], more: Callable[[], Node] = lambda: None) -> Node:
    name, now = ui.t("難易度", "Difficulty"), form.value.difficulty
    return div(".stack.roll-options")[
        div(".joined")[dice_choices(ui, form.value.bonus, partial(form.put, "bonus")), more()],
        choices(ui, name, DIFFICULTIES, now, lambda each: partial(form.put, "difficulty", each)),
    ]
