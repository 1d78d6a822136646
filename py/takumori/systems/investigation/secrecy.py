"""What players may know of a session, built up from nothing (I3, I11)."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import Any, TypeVar

from takumori.base.records import per_record, replace
from takumori.effects.clauses import Qualified
from takumori.effects.conditions import Condition
from takumori.engine.edits import LIST_LIMIT
from takumori.engine.events import EVERYONE, GM_ONLY, Audience, Viewer
from takumori.scenario.parts import links_to
from takumori.systems.investigation.board import Board, boards, find_board
from takumori.systems.investigation.effects import is_public, secrets_in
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
    Modifier,
    Note,
    Phase,
    Scenario,
    Scene,
    Slot,
    Strengthen,
    awaits_kp,
)
from takumori.systems.investigation.skills import category_key
from takumori.systems.investigation.state import State

E = TypeVar("E", bound=Effect)
Q = TypeVar("Q", bound=Qualified)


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


def _told(state: State, effect: Q) -> Q:
    """Without any words that name what is hidden. A condition that does is as it now stands: met, or never."""
    if secrets_in(state, effect.words):
        effect = replace(effect, words="")
    if effect.when.kind == "opened" and secrets_in(state, effect.when.name):
        return replace(effect, when=Condition("opened", name="?"))
    is_secret = effect.when.kind == "unopened" and secrets_in(state, effect.when.name)
    return replace(effect, when=Condition()) if is_secret else effect


def _vague(state: State, effects: Iterable[E]) -> tuple[E, ...]:
    """Of an offer, players know nothing until the KP takes it."""
    offers = state.session.progress.offers
    taken = [offer.effect for offer in offers if offer.status == "taken"]
    withheld = [offer.effect for offer in offers if offer.status != "taken"]
    known: list[Any] = []
    for effect in effects:
        if effect not in taken and (awaits_kp(effect) or effect in withheld):
            continue
        if not isinstance(effect, Strengthen):
            known.append(effect if isinstance(effect, Note) else _told(state, effect))
        else:
            known.append(_told(state, replace(effect.vague(), when=effect.when)))
    return tuple(known)


def _public(board: Board, effects: Iterable[E]) -> tuple[E, ...]:
    return _vague(board.state, (effect for effect in effects if is_public(board, effect))) if effects else ()


def _modifiers(board: Board, modifiers: Iterable[Modifier]) -> tuple[Modifier, ...]:
    """An offer's words are open data, as they were written."""
    told = (each if each.is_offer else _told(board.state, each) for each in modifiers)
    return tuple(each for each in told if each.when.name != "?")


def _item(board: Board, item: Item) -> Item:
    known = Item(
        item.id,
        item.name,
        skills=item.skills,
        category=item.category,
        modifiers=item.modifiers and _modifiers(board, item.modifiers),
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
    modifiers = _modifiers(
        board, (each for each in phase.modifiers if category_key(each.category) in categories)
    )
    return Phase(phase.id, phase.name, intro=phase.intro, modifiers=modifiers, items=items, scenes=scenes)


def _boon(state: State, boon: CarriedModifier, known: set[str]) -> CarriedModifier:
    """What an item or scene has caused stays when it is hidden again, but not its name."""
    if boon.topic not in known:
        boon = replace(boon, name="", effect=replace(boon.effect, words=""))
    return replace(boon, effect=_told(state, boon.effect), topic="")


def _lead(lead: ItemProgress, known: set[str]) -> ItemProgress:
    if cause := lead.revealed:
        cause = replace(cause, topic="") if cause.topic in known else Cause("kp")
    return replace(lead, armed=False, revealed=cause)


def _run(board: Board, phase: Phase, known: set[str]) -> PhaseRun:
    run, shown = board.run, {item.id for item in phase.items}
    told = [PenaltyVerdict(toll.item, _vague(board.state, toll.effects)) for toll in run.tolls]
    tolls = [toll for toll in told if toll.effects and toll.item in shown]
    # What hidden items cost is felt, but not how many there were, nor their words.
    felt = (effect for toll in told if toll.item not in shown for effect in toll.effects)
    if unexplained := tuple(replace(effect, words="") for effect in felt if not isinstance(effect, Note)):
        tolls.append(PenaltyVerdict("", unexplained))
    offered = {"": phase.modifiers} | {item.id: item.modifiers for item in phase.items}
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
        tolls=tuple(tolls),
        switched=tuple(
            s for s in run.switched if s.who in board.party and s.modifier in offered.get(s.item, ())
        ),
    )


@lru_cache(maxsize=LIST_LIMIT)
def _slots_named(phase: Phase) -> list[str]:
    """Every seat sees the same phase, and most moves leave it as it was. A view asks of all that were played."""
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
            _boon(state, b, known)
            for b in session.progress.boons
            if b.who in current.party and is_public(current, b.effect)
        ),
        tuple(find for find in session.progress.finds if find.who in current.party),
    )
    cast = tuple(
        casting for casting in session.cast if casting.slot in named and casting.who in current.party
    )
    return replace(view, session=Session(Scenario(session.scenario.name, "", slots, phases), cast, progress))
