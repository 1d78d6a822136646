"""What the session adds to the game: its moves, what follows by itself, and its secrets."""

from collections.abc import Iterator
from typing import Any

from takumori.base.records import replace
from takumori.engine.commands import Command, Step
from takumori.engine.features import Feature
from takumori.engine.meanings import CLUE
from takumori.scenario.rules import ScenarioRules
from takumori.systems.investigation import actions, effects, finds, flow, offers, overrides, writing
from takumori.systems.investigation.actions import (
    DeclineExtra,
    Investigate,
    Pass,
    Support,
    can_roll_again,
    support_skills_left,
)
from takumori.systems.investigation.board import (
    Board,
    find_board,
    party_of,
    phase_of,
    with_progress,
    with_run,
)
from takumori.systems.investigation.finds import pocket_finds
from takumori.systems.investigation.flow import (
    Cast,
    EndPhase,
    EndRound,
    EndScene,
    PlayDrama,
    SettlePenalty,
    SpringTraps,
    StartPhase,
    StartScene,
    StartSceneFight,
    end_round,
    round_is_done,
)
from takumori.systems.investigation.foes import reinforcements, settle_strengths, unplayed
from takumori.systems.investigation.model import Casting, PhaseRun
from takumori.systems.investigation.rehearsal import REHEARSAL
from takumori.systems.investigation.restarting import with_outsets
from takumori.systems.investigation.revising import revised
from takumori.systems.investigation.scenario import Scenario
from takumori.systems.investigation.secrecy import player_view, topics
from takumori.systems.investigation.state import State


def candidates(state: State) -> Iterator[Command[State]]:
    """Every move of the players and of the KP. The KP's overrides, like edits, are not moves."""
    board, session = find_board(state), state.session
    for offer in offers.waiting(state):
        yield from (offers.TakeOffer(offer.id), offers.DismissOffer(offer.id))
    if board and not board.run.ended:
        yield from _scene_moves(board)
        yield from _actions(board)
        yield from (EndRound(), EndPhase())
        return
    for item in board.unsettled() if board else ():
        yield from (SettlePenalty(item.id, True), SettlePenalty(item.id, False))
    for slot in session.scenario.slots:
        if not session.filling(slot.id):
            yield from (Cast(slot.id, character.id) for character in party_of(state))
    yield from (StartPhase(phase.id) for phase in session.scenario.phases)


def _scene_moves(board: Board) -> Iterator[Command[State]]:
    if board.armed():
        yield SpringTraps()
    if board.run.drama:
        yield PlayDrama()
    if board.playing is None:
        yield from (StartScene(scene.id) for scene in board.scenes("due", "open"))
        return
    yield EndScene()
    if board.playing.has_foes and not board.visit(board.playing).fought:
        yield StartSceneFight()


def _actions(board: Board) -> Iterator[Command[State]]:
    pending, extra = board.pending(), board.run.extra
    if extra:
        yield DeclineExtra(extra)
    for who in board.party:
        if board.why_not_act(who, investigating=True):
            continue
        yield from [Investigate(who, item.id, skill) for item in pending for skill in item.skills]
        if not extra:
            skills = support_skills_left(board, who)
            yield from [Support(who, target, skill) for skill in skills for target in board.party]
            yield Pass(who)


def after_command(state: State, step: Step) -> State:
    if state.session.progress.strengths:  # They reach NPCs who come on later, too.
        state = with_outsets(state, (c for c in state.characters if not c.is_pc))
    state = pocket_finds(settle_strengths(state))
    if not state.session.scenario.phases and not state.session.progress.run and not state.session.cast:
        return state
    state = _cast_by_handouts(_repair(state))
    board = find_board(state)
    if board and board.run.extra and not can_roll_again(board, board.run.extra):
        board = find_board(state := with_run(state, extra=""))
    return end_round(state, step) if board and round_is_done(board) else state


def _cast_by_handouts(state: State) -> State:
    """An empty slot is filled by the one investigator who holds its handout."""
    for slot in state.session.scenario.slots:
        if slot.handout and not state.session.filling(slot.id):
            holders = {deal.to for deal in state.deals if deal.handout == slot.handout}
            if len(found := [pc.id for pc in state.pcs if pc.id in holders]) == 1:
                cast = (*state.session.cast, Casting(slot.id, found[0]))
                state = replace(state, session=replace(state.session, cast=cast))
    return state


def _without_lost(board: Board) -> PhaseRun:
    run, scenes = board.run, {scene.id for scene in board.phase.scenes}
    visits = [visit for visit in run.visits if visit.scene in scenes]
    if len(visits) == len(run.visits) and board.leads.keys() <= board.items.keys():
        return run
    return replace(
        run,
        visits=tuple(visits),
        leads=tuple(lead for lead in run.leads if lead.item in board.items),
        drama=tuple(item for item in run.drama if item in board.items),
    )


def _repair(state: State) -> State:
    """Drop what pointed at a character, slot, phase, item or scene that the KP has deleted."""
    session, progress = state.session, state.session.progress
    people, slots = {c.id for c in state.characters if c.is_pc}, [slot.id for slot in session.scenario.slots]
    cast = tuple([each for each in session.cast if each.who in people and each.slot in slots])
    if len(cast) < len(session.cast):
        state = replace(state, session=replace(session, cast=cast))
    if any(boon.who not in people for boon in progress.boons):
        state = with_progress(state, boons=tuple(boon for boon in progress.boons if boon.who in people))
    runs = [run for run in progress.runs if phase_of(state, run.phase)]
    if len(runs) < len(progress.runs):
        state = with_progress(state, run=runs[-1] if runs else None, past=tuple(runs[:-1]))
        state = state if runs else with_progress(state, offers=())
    if (board := find_board(state)) and (repaired := _without_lost(board)) is not board.run:
        state = with_progress(state, run=repaired)
    return state


FEATURES: tuple[Feature[Any], ...] = (
    flow.FEATURE,
    actions.FEATURE,
    finds.FEATURE,
    offers.FEATURE,
    overrides.FEATURE,
    writing.FEATURE,
    ScenarioRules(
        kind=Scenario,
        load=flow.LoadScenario,
        revised=revised,
        rehearsal=REHEARSAL,
        unplayed=unplayed,
        reinforcements=reinforcements,
        candidates=candidates,
        after_command=after_command,
        player_view=player_view,
        topics=topics,
        meanings={effects.T.opened: CLUE},
    ),
)
