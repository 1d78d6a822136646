"""What players may know of a session, built up from nothing (I3, I11)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import TypeVar

from takumori.base.records import per_record, replace
from takumori.engine.events import EVERYONE, GM_ONLY, Audience, Viewer
from takumori.scenario.parts import links_to
from takumori.systems.investigation.board import Board, boards, find_board
from takumori.systems.investigation.effects import is_public
from takumori.systems.investigation.model import (
    CarriedModifier,
    Cause,
    ItemProgress,
    PenaltyVerdict,
    PhaseRun,
    Progress,
    SceneProgress,
    Session,
)
from takumori.systems.investigation.scenario import (
    Effect,
    Item,
    Note,
    Phase,
    Scenario,
    Scene,
    Slot,
    Strengthen,
)
from takumori.systems.investigation.skills import category_key
from takumori.systems.investigation.state import State

E = TypeVar("E", bound=Effect)


def _known(board: Board) -> Iterator[tuple[str, bool]]:
    yield board.phase_topic, True
    for item in board.phase.items:
        yield board.topic(item), board.is_shown(item)
        yield board.topic(item, "closed"), board.is_open(item)
        yield board.topic(item, "trap"), board.is_sprung(item)
    for scene in board.phase.scenes:
        yield board.topic(scene), board.status(scene) != "locked"
        yield board.topic(scene, "opening"), board.has_begun(scene)
        yield board.topic(scene, "outcome"), board.status(scene) == "done"


_UNPLAYED = State()


@per_record
def _before_it_starts(phase: Phase) -> tuple[tuple[str, Audience], ...]:
    return tuple((topic, GM_ONLY) for topic, _ in _known(Board(_UNPLAYED, PhaseRun(phase.id), phase)))


def topics(state: State) -> Iterator[tuple[str, Audience]]:
    """Nothing of a phase is known before it starts."""
    runs = {run.phase: run for run in state.session.progress.runs}

    def of(phase: Phase) -> Iterable[tuple[str, Audience]]:
        if phase.id not in runs:
            return _before_it_starts(phase)
        known = _known(Board(state, runs[phase.id], phase))
        return ((topic, EVERYONE if is_known else GM_ONLY) for topic, is_known in known)

    return chain.from_iterable(map(of, state.session.scenario.phases))


def _vague(effects: Iterable[E]) -> tuple[E, ...]:
    """Players learn that an enemy grows stronger, but not which, nor by how much."""
    return tuple(type(effect)() if isinstance(effect, Strengthen) else effect for effect in effects)


def _public(board: Board, effects: Iterable[E]) -> tuple[E, ...]:
    return _vague(effect for effect in effects if is_public(board, effect))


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
        trap=_public(board, item.trap) if board.is_sprung(item) else (),
        trigger=_public(board, item.trigger),
        penalty=_public(board, item.penalty),
    )


def _phase(board: Board) -> Phase:
    phase = board.phase
    items = tuple(_item(board, item) for item in phase.items if board.is_shown(item))
    categories = {"", *(category_key(item.category) for item in items)}
    scenes = tuple(
        Scene(scene.id, scene.name, scene.text if board.has_begun(scene) else "")
        for scene in board.scenes("open", "due", "playing", "done")
    )
    modifiers = tuple(
        modifier for modifier in phase.modifiers if category_key(modifier.category) in categories
    )
    return Phase(phase.id, phase.name, intro=phase.intro, modifiers=modifiers, items=items, scenes=scenes)


def _boon(boon: CarriedModifier, known: set[str]) -> CarriedModifier:
    """What an item or scene has caused stays when it is hidden again, but not its name."""
    return replace(boon, name=boon.name if boon.topic in known else "", topic="")


def _lead(lead: ItemProgress, known: set[str]) -> ItemProgress:
    if cause := lead.revealed:
        cause = replace(cause, topic="") if cause.topic in known else Cause("kp")
    return replace(lead, armed=False, revealed=cause)


def _run(board: Board, phase: Phase, known: set[str]) -> PhaseRun:
    run, shown = board.run, {item.id for item in phase.items}
    tolls = [toll for toll in run.tolls if toll.effects and toll.item in shown]
    # What hidden items cost is felt, but not how many there were, nor their words.
    felt = (effect for toll in run.tolls if toll.item not in shown for effect in toll.effects)
    if unexplained := tuple(effect for effect in felt if not isinstance(effect, Note)):
        tolls.append(PenaltyVerdict("", unexplained))
    return PhaseRun(
        run.phase,
        run.limit,
        run.time,
        run.passed,
        acted=tuple(who for who in run.acted if who in board.party),
        extra=run.extra,
        drama=tuple(item for item in run.drama if item in shown),
        leads=tuple(_lead(lead, known) for lead in run.leads if lead.item in shown),
        visits=tuple(SceneProgress(scene.id, board.status(board.scene(scene.id))) for scene in phase.scenes),
        aids=run.aids,
        ended=run.ended,
        tolls=tuple(PenaltyVerdict(toll.item, _vague(toll.effects)) for toll in tolls),
    )


@lru_cache(maxsize=16)
def _slots_named(phase: Phase) -> list[str]:
    """Every seat sees the same phase, and most moves leave it as it was."""
    return [slot for _, slot in links_to("slot", phase)]


def player_view(state: State, view: State, viewer: Viewer) -> State:
    session, current = state.session, find_board(state)
    if current is None:
        return view
    played = [(board, _phase(board)) for board in boards(state)]
    phases = tuple(phase for _, phase in played)
    known = {board.topic(item) for board, phase in played for item in phase.items}
    known |= {board.topic(scene) for board, phase in played for scene in phase.scenes}
    known.add("")  # What has no source has none to hide.
    *past, run = (_run(board, phase, known) for board, phase in played)
    named = {slot for phase in phases for slot in _slots_named(phase)}
    named |= {getattr(e, "whom", "") for each in (*past, run) for toll in each.tolls for e in toll.effects}
    # A slot's own name may be a spoiler ("the traitor"), so players know it only by who fills it.
    slots = tuple(Slot(slot.id, "?") for slot in session.scenario.slots if slot.id in named)
    progress = Progress(
        run,
        tuple(past),
        tuple(
            _boon(b, known)
            for b in session.progress.boons
            if b.who in current.party and is_public(current, b.effect)
        ),
        tuple(find for find in session.progress.finds if find.who in current.party),
    )
    cast = tuple(
        casting for casting in session.cast if casting.slot in named and casting.who in current.party
    )
    return replace(view, session=Session(Scenario(session.scenario.name, "", slots, phases), cast, progress))
