"""From one scenario to the next: growth (I23), SAN regained, and the case file."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from takumori.base.fields import flag, line
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.campaign.rules import EndingRules, Rewards
from takumori.dice.formula import check_formula
from takumori.engine.commands import Step
from takumori.engine.history import FixedText, SheetFigure
from takumori.games.coc6.sheet.character import Investigator, Skill
from takumori.games.coc6.sheet.growth import RollGrowth
from takumori.games.coc6.sheet.sanity import RegainSan
from takumori.games.coc6.sheet.skills import MYTHOS, skill_label
from takumori.games.coc6.state import State
from takumori.systems.investigation.board import find_board
from takumori.systems.investigation.finds import pocket_finds
from takumori.systems.investigation.flow import break_off
from takumori.systems.investigation.summary import case_file

_DYING = Text("HPが0以下", "At 0 HP or less")
_MAD = Text("SANが0", "At 0 SAN")
_MID_PHASE = Text(
    "調査フェイズの途中です。フェイズはここで終わり、ペナルティは適用されません。",
    "An investigation phase is still under way. It ends here, with no penalties.",
)
_UNSETTLED = Text("未確定のペナルティは免除されます。", "The penalties that are still open will be waived.")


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
    return Fraction(0 if skill.name == MYTHOS else max(100 - pc.total(skill), 0), 100)


def _fate(state: State, pc: Investigator) -> Text | None:
    return _DYING if pc.health == "dying" else _MAD if pc.san <= 0 else None


def _reward(state: State, step: Step, who: str, terms: InvestigatorRewards) -> State:
    if _fate(state, state.get(who)):
        return state
    if terms.grow:
        state = RollGrowth(who).run(state, step)
    if terms.san:
        state = RegainSan((who,), terms.san).run(state, step)
    pc = replace(state.get(who), san_at_reset=state.get(who).san, san_lost=0, retyped=None)
    return state.put(replace(pc, temporary_insanity=False) if terms.calm else pc)


def _skills(pc: Investigator) -> Iterator[SheetFigure]:
    for skill in pc.skills:
        yield SheetFigure(FixedText.of(skill_label(skill.name)), pc.total(skill), pc.usual_base(skill.name))


def _caution(state: State) -> Text | None:
    if (board := find_board(state)) is None:
        return None
    return _MID_PHASE if not board.run.ended else _UNSETTLED if board.unsettled() else None


ENDING = EndingRules(
    terms=InvestigatorRewards,
    reward=_reward,
    wind_up=lambda state, step: break_off(pocket_finds(replace(state, blow=None)), step),
    fate=_fate,
    caution=_caution,
    story=lambda view: islice(case_file(view), 1, None),  # Its first line is the title.
    figures=_skills,
)
