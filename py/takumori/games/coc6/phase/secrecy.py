"""What players may know of a session, built up from nothing (I3, I11)."""

from collections.abc import Iterable
from typing import TypeVar

from takumori.base.records import replace
from takumori.games.coc6.phase.board import Board, boards, find_board
from takumori.games.coc6.phase.effects import is_public
from takumori.games.coc6.phase.model import Progress, Run, Session, Toll, Visit
from takumori.games.coc6.phase.scenario import Effect, Item, Phase, Scenario, Scene, Slot
from takumori.games.coc6.phase.skills import category_key
from takumori.games.coc6.state import State
from takumori.games.events import Viewer

E = TypeVar("E", bound=Effect)


def _public(board: Board, effects: Iterable[E]) -> tuple[E, ...]:
    return tuple(effect for effect in effects if is_public(board, effect))


def _item(board: Board, item: Item) -> Item:
    known = Item(
        item.id,
        item.name,
        skills=item.skills,
        category=item.category,
        modifiers=item.modifiers,
        rank=item.rank,
        only=item.only,
        tries=item.tries,
        restriction=item.restriction,
    )
    if not board.is_open(item):
        return known
    return replace(
        known,
        content=item.content,
        bonus=_public(board, item.bonus),
        trap=_public(board, item.trap),
        trigger=_public(board, item.trigger),
        penalty=_public(board, item.penalty),
    )


def _phase(board: Board) -> Phase:
    phase = board.phase
    items = tuple(_item(board, item) for item in phase.items if board.is_shown(item))
    categories = {"", *(category_key(item.category) for item in items)}
    scenes = tuple(
        Scene(scene.id, scene.name, scene.text if board.status(scene) in ("playing", "done") else "")
        for scene in board.scenes("open", "due", "playing", "done")
    )
    modifiers = tuple(
        modifier for modifier in phase.modifiers if category_key(modifier.category) in categories
    )
    return Phase(phase.id, phase.name, intro=phase.intro, modifiers=modifiers, items=items, scenes=scenes)


def _run(board: Board, phase: Phase) -> Run:
    run, shown = board.run, {item.id for item in phase.items}
    tolls = [toll for toll in run.tolls if toll.effects and toll.item in shown]
    # What hidden items cost is felt, but not how many there were.
    if unexplained := tuple(
        effect for toll in run.tolls if toll.item not in shown for effect in toll.effects
    ):
        tolls.append(Toll("", unexplained))
    return Run(
        run.phase,
        run.limit,
        run.time,
        run.passed,
        acted=tuple(who for who in run.acted if who in board.party),
        extra=run.extra,
        drama=tuple(item for item in run.drama if item in shown),
        leads=tuple(lead for lead in run.leads if lead.item in shown),
        visits=tuple(Visit(scene.id, board.status(board.scene(scene.id))) for scene in phase.scenes),
        aids=run.aids,
        ended=run.ended,
        tolls=tuple(tolls),
    )


def veil(state: State, view: State, viewer: Viewer) -> State:
    session, current = state.session, find_board(state)
    if current is None:
        return view
    played = [(board, _phase(board)) for board in boards(state)]
    phases = tuple(phase for _, phase in played)
    *past, run = (_run(board, phase) for board, phase in played)
    named = {slot for phase in phases for _, slot in phase.slots_named()}
    named |= {getattr(e, "whom", "") for each in (*past, run) for toll in each.tolls for e in toll.effects}
    # A slot's own name may be a spoiler ("the traitor"), so players know it only by who fills it.
    slots = tuple(Slot(slot.id, "?") for slot in session.scenario.slots if slot.id in named)
    progress = Progress(
        run,
        tuple(past),
        tuple(b for b in session.progress.boons if b.who in current.party and is_public(current, b.effect)),
        tuple(find for find in session.progress.finds if find.who in current.party),
    )
    cast = tuple(
        casting for casting in session.cast if casting.slot in named and casting.who in current.party
    )
    return replace(view, session=Session(Scenario(session.scenario.name, "", slots, phases), cast, progress))
