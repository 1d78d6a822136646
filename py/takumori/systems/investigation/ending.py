"""The phase's share of an edition's `EndingRules`."""

from collections.abc import Iterator
from itertools import islice

from takumori.base.records import replace
from takumori.base.text import Param, Text
from takumori.engine.commands import Step
from takumori.systems.investigation.board import board_of, find_board, with_visit
from takumori.systems.investigation.finds import pocket_finds
from takumori.systems.investigation.flow import EndPhase, SettlePenalty
from takumori.systems.investigation.state import State
from takumori.systems.investigation.summary import case_file

_MID_PHASE = Text(
    "調査フェイズの途中です。フェイズはここで終わり、ペナルティは適用されません。",
    "An investigation phase is still under way. It ends here, with no penalties.",
)
_UNSETTLED = Text("未確定のペナルティは免除されます。", "The penalties that are still open will be waived.")


def left_undone(state: State) -> Text | None:
    if (board := find_board(state)) is None:
        return None
    return _MID_PHASE if not board.run.ended else _UNSETTLED if board.unsettled() else None


def before_rewards(state: State, step: Step) -> State:
    """No waiting trap springs, a scene has no outcome, and open penalties are waived."""
    state = pocket_finds(state.edition.without_attack(state))
    if (board := find_board(state)) is None:
        return state
    if board.playing:
        state = with_visit(state, replace(board.visit(board.playing), status="done"))
    if not board.run.ended:
        state = EndPhase().run(state, step)
    for item in board_of(state).unsettled():
        state = SettlePenalty(item.id, False).run(state, step)
    return state


def story(view: State) -> Iterator[Param]:
    return islice(case_file(view), 1, None)  # Its first line is the title.
