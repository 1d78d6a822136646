"""What a player may know of a session, built up from nothing (C21)."""

from collections.abc import Iterable, Iterator

from takumori.base.records import replace
from takumori.engine.events import EVERYONE, GM_ONLY, PLAYERS, Audience, Viewer
from takumori.games.cthulhufica.session.board import is_public, naming, open_quests, reverse_key, seating
from takumori.games.cthulhufica.session.model import Departure, Fact, Outcome, Progress, Scene, Session
from takumori.games.cthulhufica.session.scenario import (
    Climax,
    Handout,
    Key,
    Npc,
    Opening,
    Prize,
    Quest,
    Reverse,
    Scenario,
    Trigger,
    id_of,
    key,
    kind_of,
)
from takumori.games.cthulhufica.state import State


def _readers(state: State) -> dict[Key, tuple[Viewer, ...]]:
    """Who may read each secret that anyone has found. The room reads only what was meant for everyone."""
    progress = state.session.progress
    readers = {fact.key: (*fact.holders, PLAYERS) if fact.to_all else fact.holders for fact in progress.facts}
    everyone = (PLAYERS, *(character.id for character in state.pcs))
    return readers | {shown: everyone for shown in progress.shown if kind_of(shown) == "reverse"}


def topics(state: State) -> Iterator[tuple[str, Audience]]:
    """Each secret, and each name. A name that is not public is known to those who know its secret."""
    scenario, readers = state.session.scenario, _readers(state)
    staged, dealt = _staged(state.session.progress), {seat.handout for seat in seating(state)}
    facts = [key("pc", pc.id) for pc in state.pcs]
    for handout in scenario.handouts:
        facts += key("opening", handout.id), key("reverse", handout.id)
        yield naming(handout.key), EVERYONE if handout.id in dealt else GM_ONLY
    for piece in scenario.pieces():
        facts.append(piece.key)
        public = is_public(state, piece) if isinstance(piece, Quest | Npc) else piece.key in staged
        yield naming(piece.key), EVERYONE if public else readers.get(piece.key, GM_ONLY)
    yield from ((fact, readers.get(fact, GM_ONLY)) for fact in facts)


def _staged(progress: Progress) -> dict[Key, Outcome]:
    """What scenes have been about, with how each ended."""
    staged = {moment.about: moment.outcome for moment in progress.history}
    if scene := progress.scene:
        staged.setdefault(scene.about, "")
        if scene.inset:
            staged[scene.inset.key] = scene.inset.outcome
    return staged


def _handouts(state: State, viewer: Viewer, known: set[Key], staged: dict[Key, Outcome]) -> Iterator[Handout]:
    for seat in seating(state):
        if (handout := state.session.scenario.handout(seat.handout)) is None:
            continue
        opening, reverse, own = key("opening", handout.id), key("reverse", handout.id), seat.who == viewer
        true = handout.reverse
        yield Handout(
            handout.id,
            handout.name,
            *((handout.text, handout.purpose, handout.linkage) if own else ("", "", "")),
            opening=Opening(
                handout.opening.text if opening in staged else "",
                handout.opening.secret if opening in known else "",
            ),
            reverse=Reverse(true.purpose, true.linkage, true.text, true.scene if reverse in staged else "")
            if own or reverse in known
            else Reverse(),
            picture=handout.picture if own else "",
        )


def _trigger(trigger: Trigger, outcome: Outcome) -> Trigger:
    known = Trigger(trigger.id, trigger.name, trigger.text)
    if not trigger.attack:
        return known
    return replace(
        known,
        attack=True,
        skill=trigger.skill,
        speciality=trigger.speciality,
        own_target=trigger.target,
        won=trigger.won if outcome in ("success", "broken") else "",
        lost=trigger.lost if outcome == "failure" else "",
    )


def _scenario(state: State, viewer: Viewer, known: set[Key]) -> Scenario:
    scenario, progress = state.session.scenario, state.session.progress
    staged, public = _staged(progress), {quest.key for quest in open_quests(state)}

    def secret(piece: Quest | Npc) -> str:
        return piece.secret if piece.key in known else ""

    quests = (
        Quest(q.id, q.name, q.text, secret(q), q.skill, q.speciality, q.target, q.method, q.key not in public)
        for q in scenario.quests
        if q.key in public or q.key in known
    )
    npcs = (
        Npc(npc.id, npc.name, npc.text, secret(npc), npc.by_quest, hidden=not is_public(state, npc))
        for npc in scenario.npcs
        if is_public(state, npc) or npc.key in known
    )
    reached = progress.stage == "climax" or any(moment.kind == "climax" for moment in progress.history)
    return Scenario(
        scenario.name,
        scenario.cycles,
        scenario.intro,
        handouts=tuple(_handouts(state, viewer, known, staged)),
        quests=tuple(quests),
        prizes=tuple(
            Prize(p.id, p.name, p.text, p.secret, clauses=p.clauses, covered=p.covered)
            for p in scenario.prizes
            if p.key in known
        ),
        npcs=tuple(npcs),
        triggers=tuple(_trigger(t, staged[t.key]) for t in scenario.triggers if t.key in staged),
        goods=scenario.goods,
        climax=Climax(scenario.climax.text if reached else ""),
    )


def player_view(state: State, view: State, viewer: Viewer) -> State:
    """Who else knows a secret is itself a secret, except from those who shared it with each other."""
    progress, visible = state.session.progress, {character.id for character in view.characters}
    known = {
        fact
        for fact, readers in _readers(state).items()
        if viewer in readers and (kind_of(fact) != "pc" or id_of(fact) in visible)
    }
    scenario = _scenario(state, viewer, known)

    def holders(fact: Key) -> tuple[str, ...]:
        if progress.told_to_all(fact):
            return tuple(seat.who for seat in seating(state) if seat.who in progress.holders(fact))
        if viewer == PLAYERS:
            return tuple(seat.who for seat in seating(state))
        told = (who for t in progress.tellings if t.key == fact and viewer in t.holders for who in t.holders)
        return tuple(dict.fromkeys((viewer, *(who for who in told if who in visible or scenario.find(who)))))

    def seen(people: Iterable[str]) -> tuple[str, ...]:
        return tuple(who for who in people if who in visible)

    def scene(true: Scene) -> Scene:
        return replace(
            true,
            present=seen(true.present),
            used=tuple(use for use in true.used if use.who in visible),
            found=tuple(fact for fact in true.found if fact in known),
        )

    reverses = (reverse_key(state, seat.who) for seat in seating(state))
    shown = Progress(
        progress.stage,
        progress.cycle,
        progress.scenes,
        progress.scene and scene(progress.scene),
        progress.led,
        progress.passed,
        shown=tuple(reverse for reverse in reverses if reverse in progress.shown),
        facts=tuple(Fact(fact, holders(fact), progress.told_to_all(fact)) for fact in sorted(known)),
        holdings=tuple(each for each in progress.holdings if each.holder == viewer and each.prize in known),
        leaving=seen(progress.leaving),
        gone=tuple(Departure(who) for who in seen(each.who for each in progress.gone)),
        backtracked=progress.backtracked,
        lost=progress.lost,
        ending=progress.ending if progress.stage == "over" else "",
        history=progress.history,
    )
    session = Session(scenario, seating(state), shown, state.session.paused)
    return replace(view, session=session)
