"""An attack that has been rolled, against one target: the dodge, the damage, responses, and what a hit brings."""

from collections.abc import Collection, Iterable, Iterator
from functools import partial

from takumori.base.records import replace
from takumori.base.text import Catalog, Text
from takumori.dice.check import throw
from takumori.dice.formula import roll_formula
from takumori.dice.sources import TypedDice
from takumori.effects.carrying import left_by, packed, sameness, unpacked
from takumori.effects.formulas import whole_number, with_total
from takumori.effects.terms import Term, counting
from takumori.engine.commands import Step, event
from takumori.engine.events import EVERYONE, GM_ONLY, PLAYERS, Contribution
from takumori.games.howling import blows
from takumori.games.howling.belongings import Item, Skill
from takumori.games.howling.blows import clash_of
from takumori.games.howling.character import Hero, terms_in
from takumori.games.howling.character import T as Sheet
from takumori.games.howling.check import Pool, dodge_pool, hits
from takumori.games.howling.health import hurt
from takumori.games.howling.landing import land, spend_terms
from takumori.games.howling.responses import changes_by, parties
from takumori.games.howling.scenes import dice_in, roll_pool
from takumori.games.howling.state import State
from takumori.games.howling.strikes import DAMAGE_DICE, is_rider, unnamed, waits
from takumori.games.howling.timing import (
    up_to,
)


class T(Catalog, prefix="howling.attack"):
    attacked = Text("{who}の{means} → {targets}", "{who}: {means} → {targets}")
    dodging = Text("{who}の回避", "{who}’s dodge")
    missed = Text("{who}は攻撃をかわした。", "The attack misses {who}.")
    damage = Text("{who}へのダメージロール", "Damage roll against {who}")
    damage_by = Text("{who}のダメージロール → {target}", "{who}: damage roll → {target}")
    extra_by = Text("{who}の追加ダメージ（{name}）", "{who}: extra damage from {name}")
    extra = Text("{name}の追加ダメージ", "Extra damage from {name}")
    extra_veiled = Text("追加ダメージ", "Extra damage")
    softening_by = Text("{who}の軽減（{name}）", "{who}: reduction from {name}")
    softening = Text("{name}による軽減", "Reduction from {name}")
    softening_veiled = Text("ダメージの軽減", "Damage reduction")
    covered = Text("{who}が{target}をかばった。", "{who} covers {target}.")
    adjusted = Text("{who}へのダメージ：{old} → {new}", "Damage to {who}: {old} → {new}")
    worked_out = Text("{who}へのダメージの内訳：計{total}", "Damage to {who} comes to {total}")


_EXTRA = (T.extra_by, T.extra, T.extra_veiled)
_SOFTENING = (T.softening_by, T.softening, T.softening_veiled)


def next_target(state: State) -> State:
    clash = clash_of(state)
    if not (rest := clash.targets[1:]):
        return replace(state, clash=None)
    return replace(state, clash=replace(clash, targets=rest, stage="reaction", parts=(), passed=(), held=""))


def _roll_damage(step: Step, actor: Hero, target: Hero) -> int:
    dice = step.dice_as(
        lambda: event(T.damage_by, who=actor, target=target).or_else(event(T.damage, who=target))
    )
    faces = throw(dice, 2, 6)  # Worded only for a log, which a forecast lacks.
    step.tell(lambda: event(T.damage, who=target, roll=roll_formula(DAMAGE_DICE, TypedDice(faces))))
    return sum(faces)


def _part(step: Step, owner: Hero, term: Term, target: Hero) -> Contribution:
    """A term of the damage. Players see its dice, but not what on an NPC's sheet they come from."""
    sign, name, formula = blows.sign_of(term), term.title, with_total(term.formula, 0)
    if not blows.is_rolled(term):
        return Contribution(name, sign * whole_number(formula, term.level))
    asked, logged, brief = _EXTRA if sign > 0 else _SOFTENING
    with step.about(owner, target):
        dice = step.dice_as(lambda: event(asked, who=owner, name=name, sheet_of=owner, otherwise=brief))
        rolled = roll_formula(formula, dice)
        step.log(logged, name=name, roll=rolled, sheet_of=owner, otherwise=brief, otherwise_roll=rolled)
    return Contribution(name, sign * (rolled.total or 0))


def defending(state: State, hero: Hero, response: Skill | Item | None) -> tuple[Term, ...]:
    """The terms that count for one who meets the attack under way."""
    if not (response or hero.terms):
        return ()
    return counting(blows.defending_terms(hero, response, blows.occasion_in(clash_of(state))), hero)


def _guard_parts(state: State, step: Step, target: Hero, own: Collection[Term]) -> list[Contribution]:
    """All that depends on who takes the damage."""
    clash = clash_of(state)
    defence = [] if clash.magic else [Contribution(Sheet.defence, -target.defence)]
    if not (own or clash.extras):
        return defence
    mine, theirs = blows.guards(target, own, unpacked(clash.extras))
    return [
        *defence,
        *[_part(step, target, term, target) for term in mine],
        *[_part(step, state.get(clash.actor), term, target) for term in theirs],
    ]


def dodge_with(state: State, reaction: Skill | Item | None) -> tuple[Pool, tuple[Contribution, ...]]:
    """The first target's dodge against the attack under way, and what its dice are made of."""
    target = state.get(clash_of(state).targets[0])
    return _dodge_pool(state, target, defending(state, target, reaction))


def _dodge_pool(state: State, target: Hero, own: Iterable[Term]) -> tuple[Pool, tuple[Contribution, ...]]:
    clash = clash_of(state)
    theirs: list[Term] = []
    if clash.extras:
        actor = state.find(clash.actor)
        theirs = unnamed(unpacked(clash.extras), when=target.is_open and not (actor and actor.is_open))
    parts = blows.dodge_parts(target, own, theirs)
    return dodge_pool(dice_in(parts), clash.successes, state.settings), parts


def dodge(state: State, step: Step, reaction: Skill | Item | None) -> State:
    """Roll the first target's dodge and, on a hit, the damage."""
    clash = clash_of(state)
    actor, target = state.get(clash.actor), state.get(clash.targets[0])
    own = defending(state, target, reaction)
    dice = [term for term in own if term.clause.stat == "dice"]
    if target.standing:
        pool, parts = _dodge_pool(state, target, dice)
        successes = roll_pool(step, target, pool, parts, partial(event, T.dodging, who=target))
        if not hits(clash.successes, successes, state.settings):
            step.log(T.missed, who=target)
            return next_target(_responded(state, step, target, reaction, dice))
    terms = (
        *clash.base,
        *_guard_parts(state, step, target, own),
        Contribution(DAMAGE_DICE, _roll_damage(step, actor, target)),
        *[_part(step, actor, each, target) for each in blows.added_damage(unpacked(clash.extras))],
    )
    state = replace(state, clash=replace(clash, stage="damage", parts=terms))
    return _responded(state, step, target, reaction, [t for t in own if target.standing or t not in dice])


def _left_by_response(state: State, hero: Hero, usable: Skill | Item) -> Iterator[tuple[str, Term]]:
    """What happens or lingers, and to whom. Its target is the friend in the blow, or for a hindrance the foe."""
    actor, target = parties(state)
    friend, foe = (actor, target) if hero.opposes(target) else (target, actor)
    is_aimed = usable.timing == "damage" and usable.target != "self" and not usable.is_cover
    written = {term.path: term.clause.whose for term in terms_in(usable)}
    for term in left_by(terms_in(usable), hero, attack=False, aimed=is_aimed):
        whose = written[term.path]
        if term.clause.whose != "target" or (whose == "either" and term.clause.is_instant):
            yield hero.id, term
        elif whose in ("attacker", "defender"):
            if (other := actor if whose == "attacker" else target).id != hero.id:
                yield other.id, term
        else:
            yield (foe if whose == "target" and term.hinders else friend).id, term


def _responded(
    state: State, step: Step, hero: Hero, usable: Skill | Item | None, counted: list[Term]
) -> State:
    """Use up what has counted, and leave what the response leaves. What was for one roll has had it."""
    if not (usable or counted):
        return state
    state = spend_terms(state, hero.id, (*counted, *(terms_in(usable) if usable else ())))
    if usable is None or not usable.clauses:
        return state
    had = {term.path for term in counted if term.clause.lasts == "roll"}
    left = [
        (who, term)
        for who, term in _left_by_response(state, hero, usable)
        if term.path not in had and not (term.clause.is_instant and who == hero.id and not waits(term))
    ]
    clash = clash_of(state)
    # A condition of a hit is one of this blow, which a dodge may have turned aside.
    happened = {"none": True, "hit": clash.stage == "damage", "hurt": clash.damage > 0}
    for who in dict.fromkeys(who for who, _ in left):
        terms = [term for to, term in left if to == who and happened.get(term.clause.when.kind, True)]
        state = land(state, step, hero, who, terms)
    return state


def _cover(state: State, step: Step, hero: Hero, usable: Skill | Item) -> State:
    """The dice stand, and the coverer's defence takes the place of the target's."""
    clash = clash_of(state)
    step.log(T.covered, who=hero, target=state.get(clash.targets[0]))
    rolled = [part.source for part in clash.parts].index(DAMAGE_DICE)
    base = (part for part in clash.parts[:rolled] if part in clash.base)
    own = [term for term in defending(state, hero, usable) if term.clause.stat != "dice"]
    parts = (*base, *_guard_parts(state, step, hero, own), *clash.parts[rolled:])
    targets, passed = (hero.id, *clash.targets[1:]), up_to(state, hero.id, clash.passed)
    state = _responded(state, step, hero, usable, own)
    return replace(state, clash=replace(clash, targets=targets, parts=parts, passed=passed))


def _ride(state: State, step: Step) -> State:
    """What the hit brings. The attacker's own share comes once, however many are hit."""
    clash = clash_of(state)
    actor, extras = state.get(clash.actor), unpacked(clash.extras)
    due = [term for term in extras if is_rider(term) and (clash.damage or term.clause.when.kind != "hurt")]
    if not due:
        return state
    # What happens may come from a skill that is always on, whose name no use has told.
    due = [term._replace(name="") if term.clause.is_instant and not actor.is_open else term for term in due]
    own = [term for term in due if term.clause.whose != "target"]
    state = land(state, step, actor, clash.targets[0], [term for term in due if term not in own])
    if not own:
        return state
    state, had = land(state, step, actor, actor.id, own), [term.clause for term in own]
    return replace(
        state, clash=replace(clash, extras=packed([term for term in extras if term.clause not in had]))
    )


def deal(state: State, step: Step) -> State:
    clash = clash_of(state)
    actor, target = state.get(clash.actor), state.get(clash.targets[0])
    # The terms hold an NPC's power or defence, so players get the sum alone.
    sources = (actor.id, target.id, *clash.passed)
    audience = EVERYONE if state.plays(PLAYERS, *sources) else GM_ONLY
    with step.about(*sources):
        step.log(T.worked_out, who=target, total=clash.damage, parts=clash.parts, audience=audience)
    state = hurt(state, step, target.id, clash.damage)
    return next_target(_ride(state, step) if clash.extras else state)


def _change_damage(state: State, step: Step, hero: Hero, usable: Skill | Item) -> State:
    """What an earlier use has left on somebody is in the sum already."""
    clash, (_, target) = clash_of(state), parties(state)
    counted = [
        term
        for term, owner in changes_by(state, hero, usable).items()
        if term.clause.is_on
        and not (
            term.clause.lingers and sameness(term) in map(sameness, counting(unpacked(owner.boosts), owner))
        )
    ]
    own = [term for term in counted if term.clause.stat == "damage" or not hero.opposes(target)]
    theirs = blows.pierced(
        target, defending(state, target, None), [term for term in counted if term not in own]
    )
    parts = (*clash.parts, *[_part(step, hero, term, target) for term in (*own, *theirs)])
    state = replace(state, clash=replace(clash, parts=parts, passed=up_to(state, hero.id, clash.passed)))
    return _responded(state, step, hero, usable, counted)


def respond(state: State, step: Step, hero: Hero, usable: Skill | Item) -> State:
    """With a reaction or a damage-roll skill that has been paid for."""
    clash = clash_of(state)
    own = [
        term
        for who, term in _left_by_response(state, hero, usable)
        if who == hero.id and term.clause.is_instant and not waits(term)
    ]
    state = land(state, step, hero, hero.id, own)
    if rest := usable.text and usable.left_to_table:
        clash = replace(clash, held="\n".join(filter(None, (clash.held, rest))))
        state = replace(state, clash=clash)
    if clash.stage == "reaction":
        return dodge(state, step, usable)
    return (_cover if usable.is_cover else _change_damage)(state, step, hero, usable)
