"""Using a skill or an item that is no attack: its cost, its healing and the numbers that it leaves behind."""

from collections.abc import Iterator
from functools import partial

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine.commands import Step
from takumori.engine.features import Feature
from takumori.engine.tracker import finish_turn
from takumori.engine.unapplied import tell_unapplied
from takumori.games.howling.belongings import Boost, Item, Lasts, Range, Skill, Timing
from takumori.games.howling.character import Hero
from takumori.games.howling.health import heal
from takumori.games.howling.scenes import naming
from takumori.games.howling.state import State, Turn
from takumori.games.howling.strikes import name_of
from takumori.games.howling.timing import Skilled, pay, reach_refusal, spend, usables, use_refusal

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


def announce(
    state: State, step: Step, hero: Hero, usable: Skill | Item, *, heals: tuple[str, ...], quiet: bool = False
) -> State:
    """Pay for a skill or an item, log it, and do its healing. With `quiet`, the caller's own event names it."""
    name = name_of(usable)
    if not quiet:
        step.log(T.used, who=hero, name=name)
    tell_unapplied(step, hero, name, usable.unapplied)
    if usable.text and not usable.unapplied:
        step.log(T.described, who=hero, name=name, text=usable.text, sheet_of=hero)
    state = pay(state, hero.id, usable)
    if isinstance(usable, Skill) and usable.cost:
        left = hero.resonance
        step.log(T.paid, who=hero, old=left, new=left - usable.cost, sheet_of=hero, minor=True)
    for who in heals if usable.healing else ():
        state = heal(state, step, who, usable.healing, name)
    return state


def expire_boosts(state: State, lasts: Lasts, who: str = "") -> State:
    """End the boosts of one length, for one character or for all."""
    for hero in state.characters:
        if hero.boosts and who in ("", hero.id):
            state = state.put(replace(hero, boosts=tuple(b for b in hero.boosts if b.lasts != lasts)))
    return state


def end_turn(state: State) -> State:
    """End the main process of whoever took the last action."""
    who = state.turn.by
    return replace(finish_turn(expire_boosts(state, "turn", who), who), turn=Turn())


def is_aimed(usable: Skill | Item) -> bool:
    """Whether `Use` takes targets. Outside a fight, an attack or a response to one is only paid for."""
    return usable.lingers and usable.target != "self"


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
        if state.fighting(self.who) and not usable.lingers:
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
        state = announce(state, step, hero, usable, heals=self.targets, quiet=aimed)
        if fighting and usable.timing == "major":
            state = end_turn(state)  # First, so that what it leaves on its user is there for the next turn.
        if usable.has_numbers and usable.lingers:
            for target in map(state.get, self.targets):
                state = state.put(_boosted(target, usable.boost(), hero))
        return state


def _boosted(target: Hero, boost: Boost, user: Hero) -> Hero:
    """The same effect is renewed, not doubled. A PC's sheet is open, so there a hidden user's has no name."""
    left = replace(boost, name="") if user.hidden and target.is_pc else boost
    others = (old for old in target.boosts if old != left and not (old.name and old.name == boost.name))
    return replace(target, boosts=(*others, left))


def company_of(state: State, hero: Hero) -> list[Hero]:
    """Whom a skill might be used on: the same side first."""
    fighting = state.fighting(hero.id)
    company = [c for c in state.characters if not c.dead and (not fighting or state.fighting(c.id))]
    return sorted(company, key=lambda c: c.is_enemy != hero.is_enemy)


def uses_of(state: State, hero: Hero, timing: str) -> Iterator[Use]:
    """Each skill and item on each possible target. One for several is offered on either whole side."""
    for usable in usables(hero, timing):
        if usable.is_attack:
            continue
        aims: list[tuple[str, ...]] = [(hero.id,)]
        if usable.target == "one":
            aims = [(c.id,) for c in company_of(state, hero)]
        elif usable.target == "all":
            near = [c for c in company_of(state, hero) if not reach_refusal(state, hero, c, usable.range)]
            aims = [tuple(c.id for c in near if c.is_enemy == side) for side in (False, True)]
        yield from (Use(hero.id, usable.id, targets) for targets in aims)


FEATURE = Feature[State](commands=(Use,))
