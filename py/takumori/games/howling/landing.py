"""What clauses do to somebody: they happen, or are carried until they are used up or their time is over."""

from collections.abc import Collection

from takumori.base.records import replace
from takumori.effects.carrying import (
    carry,
    left_with,
    packed,
    rolled_amount,
    status_of,
    used_up,
)
from takumori.effects.clauses import Lasts
from takumori.effects.entries import ENDS_WITH, Carried
from takumori.effects.formulas import with_total
from takumori.effects.terms import Term, after
from takumori.engine.commands import Step
from takumori.engine.edits import read
from takumori.engine.statuses import add_status
from takumori.games.howling.character import Hero
from takumori.games.howling.health import heal, lose
from takumori.games.howling.state import State
from takumori.games.howling.timing import pay

_SIDES = 6


def happen(state: State, step: Step, who: str, term: Term) -> State:
    stat = term.clause.stat
    if stat == "status":
        return add_status(state, step, who, status_of(term))
    if stat == "hp_loss":
        return lose(state, step, who, rolled_amount(step, state.get(who), term, _SIDES))
    return heal(state, step, who, with_total(term.formula, 0), term.title, up_to=stat == "hp_to")


def land(state: State, step: Step, user: Hero, who: str, terms: Collection[Term]) -> State:
    """A PC's sheet is open, so an NPC's clauses go there without their words, and a hidden one's without a name."""
    if not terms or state.get(who).dead:
        return state
    is_secret = state.get(who).is_pc and who != user.id and not user.is_open
    for term in terms:
        if term.clause.is_instant:
            state = happen(state, step, who, term._replace(name="") if is_secret and user.hidden else term)
    lingering = [term for term in terms if term.clause.lingers]
    for entry in packed(lingering, words=not is_secret, names=not (is_secret and user.hidden)):
        hero = carry(step, state.get(who), "boosts", entry, _SIDES)
        if (
            state.clash and who != state.turn.by
        ):  # Its main process is the attacker's, and not its bearer's next.
            hero = replace(hero, boosts=(*hero.boosts[:-1], _for_this_process(hero.boosts[-1])))
        state = state.put(hero)
    return state


def _for_this_process(entry: Carried) -> Carried:
    clauses = (replace(each, lasts="use") if each.lasts == "turn" else each for each in entry.clauses)
    return replace(entry, clauses=tuple(clauses))


def spend_terms(state: State, who: str, counted: Collection[Term]) -> State:
    """After a roll or a hit that these have changed. A switch of what is always on costs one of its uses."""
    if not (counted and [term for term in counted if term.clause.is_offer or term.clause.lasts == "roll"]):
        return state
    for path in {term.path[:2] for term in counted if term.clause.is_offer and term.path[0] != "boosts"}:
        if (entry := read(state.get(who), path)).timing == "passive":
            state = pay(state, who, entry)
    return state.put(used_up(state.get(who), "boosts", counted))


def _after(hero: Hero, period: Lasts) -> Hero:
    if hero.boosts:
        # One main process is the bearer's next, even if that is in the next round.
        hero = left_with(
            hero, "boosts", after(period, hero.boosts, sparing="turn" if period == "round" else None)
        )
    if period in ("scene", "session"):
        hero = hero.switched_off()
    return hero.with_uses_back(ENDS_WITH[period])


def expire(state: State, period: Lasts) -> State:
    """End what lasts no longer than a round, a scene or a scenario, and return the uses that it limits."""
    for hero in state.characters:
        if (later := _after(hero, period)) is not hero:
            state = state.put(later)
    return state


def end_process(state: State, who: str, *, alone: bool = False) -> State:
    """The end of this character's main process. A hidden one's ends `alone`, since others must not feel it."""
    for hero in state.characters:
        if hero.boosts and (hero.id == who or not alone):
            left = after("turn", hero.boosts, sparing=None if hero.id == who else "turn")
            state = state.put(left_with(hero, "boosts", left))
    return state
