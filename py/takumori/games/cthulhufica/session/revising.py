"""What becomes of the progress when a revised scenario takes the place of the one being played."""

from collections.abc import Iterator

from takumori.base.records import replace
from takumori.engine.commands import Step
from takumori.games.cthulhufica.session.board import in_party, reverse_key, seating, with_progress
from takumori.games.cthulhufica.session.knowledge import exists, unlock, with_holders
from takumori.games.cthulhufica.session.model import Fact, Progress
from takumori.games.cthulhufica.session.scenario import Key, Scenario, Trigger, kind_of
from takumori.games.cthulhufica.state import State


def revised(before: State, state: State, step: Step) -> State:
    """What is gone is forgotten, and what was found gives all that it now says."""
    if state.session.progress.stage == "preplay":
        return state
    state = _without_the_gone(state)
    for seat in seating(state):
        if (reverse := reverse_key(state, seat.who)) and not state.session.progress.holders(reverse):
            state = with_holders(state, reverse, (seat.who,))
    progress = state.session.progress
    given = {(source, of) for source, of, _ in _earned(before.session.scenario, progress)}
    for source, of, gainers in _earned(state.session.scenario, progress):
        if (source, of) not in given:
            state = unlock(state, step, tuple(who for who in gainers if in_party(state, who)), (of,))
    return state


def _earned(scenario: Scenario, progress: Progress) -> Iterator[tuple[Key, Key, tuple[str, ...]]]:
    """Each thing that play so far unlocks, after its source and before those who gain it."""
    for fact in progress.facts:
        finders = tuple(who for who in fact.holders if ":" not in who)
        if finders and (kind_of(fact.key) != "reverse" or fact.key in progress.shown):
            yield from ((fact.key, of, finders) for of in scenario.unlocks(fact.key))
    for moment in progress.history:
        if isinstance(trigger := scenario.find(moment.about), Trigger):
            gainers = tuple(claim.who for claim in progress.claims if claim.trigger == trigger.key)
            keys = trigger.setbacks if moment.outcome == "failure" else trigger.unlocks
            yield from ((trigger.key, of, gainers) for of in keys)


def _without_the_gone(state: State) -> State:
    progress = state.session.progress

    def kept(facts: tuple[Fact, ...]) -> tuple[Fact, ...]:
        held = (
            replace(fact, holders=tuple(who for who in fact.holders if ":" not in who or exists(state, who)))
            for fact in facts
        )
        return tuple(fact for fact in held if fact.holders and exists(state, fact.key))

    return with_progress(
        state,
        facts=kept(progress.facts),
        tellings=kept(progress.tellings),
        shown=tuple(of for of in progress.shown if exists(state, of)),
        fired=tuple(of for of in progress.fired if exists(state, of)),
        holdings=tuple(each for each in progress.holdings if exists(state, each.prize)),
        claims=tuple(each for each in progress.claims if exists(state, each.trigger)),
    )
