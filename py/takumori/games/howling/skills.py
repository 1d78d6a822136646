"""Using a skill or an item that is no attack: its cost, what happens, and what it leaves behind."""

from collections.abc import Iterator
from functools import partial

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.effects.carrying import left_by
from takumori.effects.clauses import AT_ONCE
from takumori.effects.terms import Term
from takumori.effects.wording import tell_the_rest
from takumori.engine.commands import Step
from takumori.engine.edits import Path, read
from takumori.engine.features import Feature
from takumori.engine.tracker import finish_turn
from takumori.engine.world import required
from takumori.games.howling.belongings import Item, Range, Skill, Timing
from takumori.games.howling.character import Hero, terms_in
from takumori.games.howling.landing import end_process, happen, land, spend_terms
from takumori.games.howling.scenes import naming
from takumori.games.howling.state import State, Turn
from takumori.games.howling.strikes import name_of, waits
from takumori.games.howling.timing import (
    Act,
    Skilled,
    pay,
    reach_refusal,
    spend,
    unable,
    use_refusal,
)

_NO_TARGET = Text("対象がいません。", "There is no target.")
_ONE_TARGET = Text("対象は1体だけです。", "It has only one target.")
_TWICE = Text("同じ対象は1回しか選べません。", "A target can be chosen only once.")
_ONLY_SELF = Text("対象は自身だけです。", "It affects only its user.")
_ALWAYS_ON = Text("常に効果があります。", "It is always in effect.")
_IN_AN_ATTACK = Text("攻撃の処理中にだけ使えます。", "It is used in the course of an attack.")


class T(Catalog, prefix="howling.skill"):
    used = Text("{who}は「{name}」を使った。", "{who} used “{name}”.")
    used_on = Text("{who}は{targets}に「{name}」を使った。", "{who} used “{name}” on {targets}.")
    paid = Text("{who}の共鳴率：{old} → {new}", "{who}’s resonance: {old} → {new}")
    described = Text("{who}の「{name}」：{text}", "{who}’s “{name}”: {text}")


def targets_refusal(
    state: State, hero: Hero, targets: tuple[str, ...], reach: Range, usable: Skill | Item | None
) -> Text | None:
    if not targets:
        return _NO_TARGET
    if len(targets) > 1 and not (usable and usable.target == "all"):
        return _ONE_TARGET
    if len(set(targets)) < len(targets):
        return _TWICE
    for who in targets:
        if reason := reach_refusal(state, hero, state.get(who), reach):
            return reason
    return None


def announce(state: State, step: Step, hero: Hero, usable: Skill | Item, *, quiet: bool = False) -> State:
    """Pay for a skill or an item, and log it. With `quiet`, the caller's own event names it."""
    name = name_of(usable)
    if not quiet:
        step.log(T.used, who=hero, name=name)
    rest = usable.text and usable.left_to_table
    tell_the_rest(step, hero, name, rest)
    if usable.text and not rest:
        step.log(T.described, who=hero, name=name, text=usable.text, sheet_of=hero)
    state = pay(state, hero.id, usable)
    if isinstance(usable, Skill) and usable.cost:
        left = hero.resonance
        step.log(T.paid, who=hero, old=left, new=left - usable.cost, sheet_of=hero, minor=True)
    return state


def end_turn(state: State) -> State:
    """End the main process of whoever took the last action."""
    who = state.turn.by
    return replace(finish_turn(end_process(state, who), who), turn=Turn())


def is_aimed(usable: Skill | Item) -> bool:
    """Whether `Use` takes targets. Outside a fight, an attack or a response to one is only paid for."""
    if not usable.is_action or usable.target == "self":
        return False
    is_for_others = any(clause.whose in ("target", "either") for clause in usable.clauses)
    return is_for_others or not usable.clauses or bool(usable.left_to_table)


@record
class Use(Skilled, wire_name="takumori.games.howling.skills.Use"):
    """Outside a fight there are no timings, and only the cost counts."""

    usable: str
    targets: tuple[str, ...]

    def timing(self, state: State) -> Timing:
        return state.get(self.who).usable(self.usable).timing

    def refusal(self, state: State) -> Text | None:
        hero = state.get(self.who)
        usable = hero.usable(self.usable)
        if usable.timing == "passive":
            return _ALWAYS_ON
        if state.fighting(self.who) and not usable.is_action:
            return _IN_AN_ATTACK
        return (
            use_refusal(state, hero, usable)
            or (None if is_aimed(usable) or self.targets == (self.who,) else _ONLY_SELF)
            or targets_refusal(state, hero, self.targets, usable.range, usable)
        )

    def run(self, state: State, step: Step) -> State:
        hero = state.get(self.who)
        usable = hero.usable(self.usable)
        if fighting := state.fighting(self.who):
            state = spend(state, self.who, usable.timing)
        if aimed := self.targets != (self.who,):
            targets = tuple(map(state.get, self.targets))
            step.tell(partial(naming, targets, T.used_on, who=hero, name=name_of(usable)))
        state = spend_terms(announce(state, step, hero, usable, quiet=aimed), self.who, terms_in(usable))
        if fighting and usable.timing == "major":
            state = end_turn(state)  # First, so that what it leaves on its user is there for the next turn.
        # Outside a fight, an attack or a response meets nobody.
        usable_terms = [
            term
            for term in terms_in(usable)
            if usable.has_use_for(term.clause) and (usable.is_action or not waits(term))
        ]
        left = left_by(usable_terms, hero, attack=not usable.is_action, aimed=True)
        given = [term for term in left if term.clause.whose == "target"]
        state = land(state, step, hero, self.who, [term for term in left if term not in given])
        for who in self.targets if usable.is_action else ():
            state = land(state, step, hero, who, given)
        return state


def buttons_of(hero: Hero) -> list[Term]:
    """What stands on a sheet and happens when it is tapped, such as healing at each cleanup."""
    return [
        term
        for term in hero.terms
        if term.clause.stat in AT_ONCE
        and not waits(term)
        and not term.clause.is_blank
        and term.clause.is_open(hero)
    ]


@record
class Invoke(Act, wire_name="howling.Invoke"):
    """Let one of a character's `buttons_of` happen. It takes no action. `path` leads from the sheet to the clause."""

    path: Path
    target: str

    def _term(self, state: State) -> Term:
        return required(term for term in buttons_of(state.get(self.who)) if term.path == self.path)

    def refusal(self, state: State) -> Text | None:
        hero = state.get(self.who)
        if self._term(state).clause.is_for_bearer and self.target != self.who:
            return _ONLY_SELF
        return (
            reach_refusal(state, hero, state.get(self.target), "scene")
            or (hero.dead and unable(hero))
            or None
        )

    def run(self, state: State, step: Step) -> State:
        hero, term = state.get(self.who), self._term(state)
        step.log(T.used, who=hero, name=term.title, sheet_of=hero)
        # `spend_terms` counts the use of an offer.
        if term.path[0] != "boosts" and not term.clause.is_offer:
            state = pay(state, self.who, read(hero, term.path[:2]))
        state = spend_terms(state, self.who, [term])
        return happen(state, step, self.target, term if hero.is_open else term._replace(name=""))


def company_of(state: State, hero: Hero) -> list[Hero]:
    """Whom a skill might be used on: the same side first."""
    fighting = state.fighting(hero.id)
    company = [c for c in state.characters if not c.dead and (not fighting or state.fighting(c.id))]
    return sorted(company, key=lambda c: c.is_enemy != hero.is_enemy)


def uses_of(state: State, hero: Hero, timing: str) -> Iterator[Use]:
    """Each skill and item on each possible target. One for several is offered on either whole side."""
    for usable in hero.usables_at(timing):
        if usable.is_attack:
            continue
        aims: list[tuple[str, ...]] = [(hero.id,)]
        if is_aimed(usable) and usable.target == "one":
            aims = [(c.id,) for c in company_of(state, hero)]
        elif is_aimed(usable):
            near = [c for c in company_of(state, hero) if not reach_refusal(state, hero, c, usable.range)]
            aims = [tuple(c.id for c in near if c.is_enemy == side) for side in (False, True)]
        yield from (Use(hero.id, usable.id, targets) for targets in aims)


FEATURE = Feature[State](commands=(Use, Invoke))
