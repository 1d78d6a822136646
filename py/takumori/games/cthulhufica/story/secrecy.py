"""What a player may know of a session, built up from nothing (C21)."""

from collections.abc import Iterable, Iterator

from takumori.base.records import replace
from takumori.games.cthulhufica.state import State
from takumori.games.cthulhufica.story.board import is_public, open_quests, party, reverse_key, seating
from takumori.games.cthulhufica.story.model import Departure, Fact, Outcome, Progress, Scene, Session
from takumori.games.cthulhufica.story.scenario import (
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
    key,
)
from takumori.games.events import PLAYERS, Viewer


def _known(state: State, viewer: Viewer) -> list[Fact]:
    """The phone that everyone reads shows what every PC knows. Who else knows is itself a secret."""
    readers = tuple(pc.id for pc in party(state)) if viewer == PLAYERS else (viewer,)
    facts = state.session.progress.facts if readers else ()
    known = (fact.key for fact in facts if all(who in fact.holders for who in readers))
    return [Fact(fact, readers) for fact in sorted(known)]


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
        readable = own or reverse in known or reverse in state.session.progress.shown
        yield Handout(
            handout.id,
            handout.name,
            *((handout.text, handout.purpose, handout.linkage) if own else ("", "", "")),
            opening=Opening(
                handout.opening.text if opening in staged else "",
                handout.opening.secret if opening in known else "",
            ),
            reverse=Reverse(true.purpose, true.linkage, true.text, true.scene if reverse in staged else "")
            if readable
            else Reverse(),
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
        Quest(q.id, q.name, q.text, secret(q), q.skill, q.speciality, q.target, q.method)
        for q in scenario.quests
        if q.key in public or q.key in known
    )
    npcs = (
        Npc(npc.id, npc.name, npc.text, secret(npc), npc.by_quest, hidden=not is_public(state, npc))
        for npc in scenario.npcs
        if is_public(state, npc) or npc.key in known
    )
    return Scenario(
        scenario.name,
        scenario.cycles,
        scenario.intro,
        handouts=tuple(_handouts(state, viewer, known, staged)),
        quests=tuple(quests),
        prizes=tuple(Prize(p.id, p.name, p.text, p.secret) for p in scenario.prizes if p.key in known),
        npcs=tuple(npcs),
        triggers=tuple(_trigger(t, staged[t.key]) for t in scenario.triggers if t.key in staged),
        goods=scenario.goods,
        climax=Climax("" if progress.stage in ("preplay", "quest") else scenario.climax.text),
    )


def veil(state: State, view: State, viewer: Viewer) -> State:
    progress, facts = state.session.progress, _known(state, viewer)
    known, visible = {fact.key for fact in facts}, {character.id for character in view.characters}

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
        facts=tuple(facts),
        holdings=tuple(each for each in progress.holdings if each.holder == viewer and each.prize in known),
        leaving=seen(progress.leaving),
        gone=tuple(Departure(who) for who in seen(each.who for each in progress.gone)),
        backtracked=progress.backtracked,
        lost=progress.lost,
        ending=progress.ending if progress.stage == "over" else "",
        history=progress.history,
    )
    session = Session(_scenario(state, viewer, known), seating(state), shown, state.session.paused)
    return replace(view, session=session)
