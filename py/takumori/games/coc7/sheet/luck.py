"""Spending 幸運 to lower a roll (N8)."""

from takumori.base.records import replace
from takumori.base.text import Catalog, Param, Text, render
from takumori.dice.check import result_line
from takumori.dice.result import Roll
from takumori.engine.commands import Step
from takumori.engine.roster import set_resource
from takumori.games.coc7.check import Percentile
from takumori.games.coc7.levels import Level
from takumori.games.coc7.state import State


class T(Catalog, prefix="coc7.luck"):
    bought = Text("{who}：{label}（幸運を消費）", "{who}: {label} (Luck spent)")


def price(check: Percentile, face: int, level: Level) -> int | None:
    """The fewest points that bring a face to this level. None for a fumble, and where only 01 would."""
    if check.level(face) == Level.FUMBLE:
        return None
    return next((face - lower for lower in range(face, 1, -1) if check.level(lower) >= level), None)


def spend(
    state: State, step: Step, who: str, label: Param, check: Percentile, face: int, points: int
) -> tuple[State, Roll]:
    """The log has it as the same roll, amended. No dice showed its number, so it has none."""
    character, lowered = state.get(who), check.judged(face - points)
    text = result_line(f"(1D100<={check.needed})", f"{face}-{points}", lowered.total, lowered.verdict)
    roll = replace(lowered, text=text, rows=(), label=f"【{render(label, 'ja')}】")
    step.log(T.bought, who=character, label=label, roll=roll, amends=True, sheet_of=character)
    return set_resource(state, step, who, "luck", character.luck - points), roll
