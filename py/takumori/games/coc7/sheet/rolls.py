"""Rolls from a sheet, with bonus dice and a difficulty (N5, N6)."""

from typing import Any

from takumori.base.fields import number
from takumori.base.records import record
from takumori.base.text import Catalog, Param, Text
from takumori.dice.check import Check
from takumori.dice.result import Roll
from takumori.engine.commands import Step
from takumori.engine.features import Feature
from takumori.engine.summons import CalledRoll
from takumori.engine.world import RollCall
from takumori.games.coc7.check import Difficulty, Percentile
from takumori.games.coc7.levels import DIFFICULTIES
from takumori.games.coc7.sheet.setbacks import note_failure
from takumori.games.coc7.state import State
from takumori.systems.percentile import rolls, summons

MOST_DICE = 2
"""N6: as many as buttons offer."""

_PLAIN_PAIR = Text(
    "組み合わせロールには、ボーナス・ダイスと難易度を付けられません。",
    "A combined roll takes no bonus dice and no difficulty.",
)


class T(Catalog, prefix="coc7.rolls"):
    bonus = Text("ボーナス・ダイス{n}個", "Bonus dice: {n}")
    penalty = Text("ペナルティ・ダイス{n}個", "Penalty dice: {n}")
    remarked = Text("{roll}［{remark}］", "{roll} [{remark}]")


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

    def refusal(self, state: Any) -> Text | None:
        return _PLAIN_PAIR if self.second and (self.bonus or self.difficulty) else super().refusal(state)

    def attempt(self, state: State, step: Step) -> tuple[State, Roll]:
        check = self.check(state)
        state, roll = self.use(state, step)
        if isinstance(check, Percentile) and not self.secret:
            state = note_failure(state, self.who, self.name, check, roll)
        return state, roll


@record
class RollTogether(rolls.RollTogether, wire_name="coc7.RollTogether"):
    bonus: int = bonus_field()
    difficulty: Difficulty = ""

    def roll_of(self, who: str) -> RollSkill:
        return RollSkill(who, self.name, self.modifier, self.secret, "", self.bonus, self.difficulty)


def dice_words(bonus: int) -> Param:
    return (T.bonus if bonus > 0 else T.penalty)(n=abs(bonus)) if bonus else ""


def answer(state: State, call: RollCall, who: str, option: str) -> CalledRoll:
    called = summons.answer(state, call, who, option)
    if call.kind != "skill":
        return called
    difficulty = next((each for each in DIFFICULTIES if each == call.difficulty), None)
    roll = RollSkill(who, call.name, call.modifier, bonus=call.bonus, difficulty=difficulty or "")
    label = called.label
    for words in (DIFFICULTIES[difficulty] if difficulty else "", dice_words(call.bonus)):
        label = T.remarked(roll=label, remark=words) if words else label
    return CalledRoll(label, roll, lambda: roll.check(state).chance())


FEATURE = Feature[Any](commands=(RollSkill, RollTogether, rolls.RollDamage))
