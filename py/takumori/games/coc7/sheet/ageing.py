"""Applying an age to a new investigator (N4)."""

from typing import ClassVar

from takumori.base.fields import optional_number
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.formula import parse_formula
from takumori.engine.commands import Step
from takumori.engine.features import Feature
from takumori.games.coc7.sheet.age import AgeChange, Ageing, bracket_of
from takumori.games.coc7.sheet.character import Investigator
from takumori.games.coc7.state import State
from takumori.systems.percentile.rolls import OwnCommand, roll_as
from takumori.systems.percentile.skills import CHARACTERISTICS, LUCK

_MOST_EDU = 99

_NOTHING_DUE = Text("適用する年齢の修正はありません。", "There is no adjustment for age to apply.")
_WRONG_SUM = Text("引く点数の合計を{n}にしてください（いま{now}）。", "Take off {n} in all; this is {now}.")
_TOO_MUCH = Text("{name}から引けるのは{n}までです。", "{name} can lose {n} at most.")


class T(Catalog, prefix="coc7.ageing"):
    check = Text("EDU上達チェック（{n}を超えれば上達）", "EDU check (over {n} improves)")
    gain = Text("EDUの上達", "EDU gained")
    luck = Text("幸運の2回目", "Luck, a second time")
    change = Text("{name} {old} → {new}", "{name} {old} → {new}")
    applied = Text("{who}の年齢の修正：{changes}", "{who} is adjusted for age: {changes}")


def _rolled_for(step: Step, sheet: Investigator, name: str, value: int) -> int:
    """What the dice of the sheet's age make of one value."""

    def roll(label: Text, formula: str) -> int:
        return roll_as(step, sheet, label, parse_formula(formula)).total or 0

    if name == LUCK:
        return max(value, roll(T.luck, sheet.dice_of(LUCK)))
    for _ in range(bracket_of(sheet.years).checks if name == "EDU" else 0):
        if value < _MOST_EDU and roll(T.check(n=value), "1D100") > value:
            value = min(value + roll(T.gain, "1D10"), _MOST_EDU)
    return value


@record
class ApplyAge(OwnCommand, wire_name="coc7.ApplyAge"):
    """From the values as they were rolled. Its fields share out the deduction, and blank ones split the rest."""

    between_scenarios: ClassVar[bool] = True

    strength: int | None = optional_number(Text("STRから", "From STR"))
    constitution: int | None = optional_number(Text("CONから", "From CON"))
    dexterity: int | None = optional_number(Text("DEXから", "From DEX"))
    size: int | None = optional_number(Text("SIZから", "From SIZ"))

    def shares(self, sheet: Investigator) -> dict[str, int]:
        """With none given, the last split stands as far as it can. Nothing is taken below 1."""
        bracket, unaged = bracket_of(sheet.years), sheet.unaged()
        given = {name: n for name in bracket.among if (n := getattr(self, CHARACTERISTICS[name])) is not None}
        last = {c.name: c.rolled - c.aged for c in sheet.age_changes.values() if c.name in bracket.among}
        room = sum(unaged[name] - 1 for name in bracket.among if name not in last)
        if not given and sum(last.values()) + room >= bracket.deduction:
            given = last
        shares = dict.fromkeys(bracket.among, 0) | given
        for _ in range(bracket.deduction - sum(given.values())):
            if free := [name for name in shares if name not in given and shares[name] < unaged[name] - 1]:
                shares[min(free, key=lambda name: (shares[name], -unaged[name]))] += 1
        return shares

    def refusal(self, state: State) -> Text | None:
        sheet = state.get(self.who)
        shares, room = self.shares(sheet), {name: max(n - 1, 0) for name, n in sheet.unaged().items()}
        if not (sheet.age_is_due or (shares and not sheet.came_aged)):
            return _NOTHING_DUE
        if over := next((name for name in shares if shares[name] > room[name]), None):
            return _TOO_MUCH(name=over, n=room[over])
        due = min(bracket_of(sheet.years).deduction, sum(room[name] for name in shares))
        return None if sum(shares.values()) == due else _WRONG_SUM(n=due, now=sum(shares.values()))

    def run(self, state: State, step: Step) -> State:
        sheet = state.get(self.who)
        bracket, shares, values, changes = bracket_of(sheet.years), self.shares(sheet), sheet.unaged(), []
        for name in bracket.touched:
            rolled, kept = values[name], sheet.age_changes.get(name)
            if kept and name not in shares:  # Its dice have been rolled, and are not rolled again.
                values[name] += kept.aged - kept.rolled
            else:
                lowered = max(rolled - (dict(bracket.lowered) | shares).get(name, 0), min(rolled, 1))
                values[name] = _rolled_for(step, sheet, name, lowered)
            changes.append(AgeChange(name, rolled, values[name]))
        told = tuple(T.change(name=each.name, old=each.rolled, new=each.aged) for each in changes)
        step.log(T.applied, who=sheet, changes=told or "—", sheet_of=sheet)
        aged = replace(sheet.with_rolled(values), ageing=Ageing(sheet.years, tuple(changes)))
        return state.rebudgeted(state, aged)


FEATURE = Feature[State](commands=(ApplyAge,))
