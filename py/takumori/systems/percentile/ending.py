"""From one scenario to the next: growth, SAN regained, and the case file."""

from collections.abc import Iterator
from fractions import Fraction

from takumori.base.fields import flag, line
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.campaign.rules import DEAD, EndingRules, Rewards
from takumori.dice.formula import check_formula
from takumori.engine.commands import Step
from takumori.engine.history import FixedText, SheetFigure
from takumori.systems.investigation.ending import before_rewards, left_undone, story
from takumori.systems.percentile.character import Investigator, Skill
from takumori.systems.percentile.growth import RollGrowth
from takumori.systems.percentile.sanity import RegainSan
from takumori.systems.percentile.state import S, SharedState

_MAD = Text("SANが0", "At 0 SAN")


@record("coc6.Rewards")
class InvestigatorRewards(Rewards):
    grow: bool = flag(Text("チェックの付いた技能の成長判定をする", "Roll growth for the ticked skills"), True)
    san: str = line(
        Text("正気度の報酬", "SAN reward"),
        hint=Text("例：1D6。各自が振ります。", "For example 1D6, rolled for each."),
        validate=check_formula,
    )
    calm: bool = flag(Text("一時的狂気を解く", "End temporary insanity"), True)


def chance_to_grow(pc: Investigator, skill: Skill) -> Fraction:
    return Fraction(
        0 if skill.name in pc.skill_table.never_ticked else max(100 - pc.growth_bar(skill), 0), 100
    )


def _fate(state: SharedState, pc: Investigator) -> Text | None:
    return DEAD if pc.gone else pc.deaths_door or (_MAD if pc.san <= 0 else None)


def _reward(state: S, step: Step, who: str, rewards: InvestigatorRewards) -> S:
    if _fate(state, state.get(who)):
        return state
    if rewards.grow:
        state = RollGrowth(who).run(state, step)
    if rewards.san:
        state = RegainSan((who,), rewards.san).run(state, step)
    pc = state.get(who)
    return state.put(replace(pc.recounted(), temporary_insanity=pc.temporary_insanity and not rewards.calm))


def _skills(pc: Investigator) -> Iterator[SheetFigure]:
    for skill in pc.skills:
        yield SheetFigure(
            FixedText.of(pc.skill_table.label(skill.name)), pc.total(skill), pc.usual_base(skill.name)
        )


ENDING = EndingRules(
    rewards=InvestigatorRewards,
    reward=_reward,
    before_rewards=before_rewards,
    fate=_fate,
    left_undone=left_undone,
    story=story,
    figures=_skills,
)
