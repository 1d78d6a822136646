"""Rolls from a sheet, with bonus dice and a difficulty (N5, N6)."""

from typing import Any

from takumori.base.fields import number
from takumori.base.records import record
from takumori.base.text import Text
from takumori.dice.check import Check
from takumori.engine.features import Feature
from takumori.games.coc7.check import Difficulty, Percentile
from takumori.systems.percentile import rolls

MOST_DICE = 2
"""N6: as many as buttons offer."""


def bonus_field() -> int:
    return number(Text("ボーナス・ダイス", "Bonus dice"), low=-MOST_DICE, high=MOST_DICE)


@record
class RollSkill(rolls.RollSkill, wire_name="coc7.RollSkill"):
    bonus: int = bonus_field()
    """Penalty dice, where it is negative."""
    difficulty: Difficulty = ""

    def check(self, state: Any) -> Check:
        if self.second:
            return super().check(state)
        return Percentile(self.target(state, self.name), self.bonus, self.difficulty)


@record
class RollTogether(rolls.RollTogether, wire_name="coc7.RollTogether"):
    bonus: int = bonus_field()
    difficulty: Difficulty = ""

    def roll_of(self, who: str) -> RollSkill:
        return RollSkill(who, self.name, self.modifier, self.secret, "", self.bonus, self.difficulty)


FEATURE = Feature[Any](commands=(RollSkill, RollTogether, rolls.RollDamage))
