"""An attack from its declaration to its damage (H14 to H16). It pauses only where someone has a skill to use."""

from collections.abc import Iterator
from functools import partial

from takumori.base.fields import number
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.effects.carrying import packed, unpacked
from takumori.effects.clauses import Clause
from takumori.effects.formulas import with_total
from takumori.effects.terms import Term
from takumori.engine.commands import Command, Step
from takumori.engine.events import Contribution, Viewer
from takumori.engine.features import Feature
from takumori.engine.meanings import Meaning
from takumori.games.howling import strikes
from takumori.games.howling.belongings import TIMINGS, Timing
from takumori.games.howling.blows import clash_of
from takumori.games.howling.character import Hero, terms_in
from takumori.games.howling.character import T as Sheet
from takumori.games.howling.check import Pool
from takumori.games.howling.landing import land, spend_terms
from takumori.games.howling.responses import helps, responders
from takumori.games.howling.scenes import DICE_MODIFIER, dice_in, naming, roll_pool
from takumori.games.howling.scenes import T as Scenes
from takumori.games.howling.settling import T, deal, dodge, next_target, respond
from takumori.games.howling.skills import announce, targets_refusal
from takumori.games.howling.state import Clash, State
from takumori.games.howling.strikes import DODGE, Strike, is_rider, strike_of
from takumori.games.howling.timing import (
    CHANCE_GONE,
    NOT_NOW,
    UNRESOLVED,
    Act,
    Skilled,
    cost_refusal,
    jumps_the_queue,
    moment_of,
    plays_all,
    reach_refusal,
    spend,
    timing_refusal,
    unable,
)

_NOT_AN_ATTACK = Text("これは攻撃ではありません。", "That is not an attack.")
_ONESELF = Text("自分は攻撃できません。", "Nobody can attack themselves.")
_AT_ZERO = Text("ダメージはすでに0です。", "The damage is already 0.")


@record("howling.Attack")
class Attack(Skilled, wire_name="takumori.games.howling.attacks.Attack"):
    """With a weapon (by default, bare hands), a skill or an item, or a skill and the weapon that it uses."""

    targets: tuple[str, ...]
    weapon: str = ""
    usable: str = ""
    dice: int = number(DICE_MODIFIER, low=-99, high=99)
    damage: int = number(Text("ダメージの修正", "Damage modifier"), low=-999)
    """These two are what the table adds this once, for the situation or for a skill's text."""

    @property
    def means(self) -> tuple[str, str]:
        return self.weapon, self.usable

    def open_to(self, state: State, viewer: Viewer) -> bool:
        """All see the dice that were added, but not the terms of the damage, so those are the GM's."""
        return super().open_to(state, viewer) and not self.damage

    def timing(self, state: State) -> Timing:
        return state.get(self.who).usable(self.usable).timing if self.usable else "major"

    def strike(self, state: State) -> Strike:
        hero = state.get(self.who)
        usable = hero.usable(self.usable) if self.usable else None
        strike = strike_of(hero, self.weapon, usable, *map(state.get, self.targets))
        if self.dice or self.damage:
            return strike._replace(
                pool=(*strike.pool, Contribution(Scenes.modifier, self.dice)), bonus=self.damage
            )
        return strike

    def refusal(self, state: State) -> Text | None:
        hero = state.get(self.who)
        usable = hero.usable(self.usable) if self.usable else None
        if usable and not usable.is_attack:
            return _NOT_AN_ATTACK
        return (
            timing_refusal(state, hero, self.timing(state))
            or (UNRESOLVED if state.clash else None)
            or (usable and cost_refusal(hero, usable))
            or (_ONESELF if self.who in self.targets else None)
            or targets_refusal(state, hero, self.targets, strikes.reach_of(hero, self.weapon, usable), usable)
        )

    def run(self, state: State, step: Step) -> State:
        hero, strike = state.get(self.who), self.strike(state)
        usable = hero.usable(self.usable) if self.usable else None
        state = spend(state, self.who, self.timing(state))
        dice, targets = dice_in(strike.pool), tuple([state.get(who) for who in self.targets])
        for target in targets:
            state = spend_terms(state, target.id, strikes.hindrances(target, strike.occasion))
        used = terms_in(usable) if usable else ()
        state = spend_terms(state, self.who, (*strike.counted, *used))
        if usable:
            state = announce(state, step, hero, usable, quiet=True)
            state = land(state, step, hero, self.who, strikes.left_by_attack(hero, used)[0])
        words = partial(naming, targets, T.attacked, who=hero, means=strike.name)
        successes = roll_pool(step, hero, Pool(dice), strike.pool, words)
        base = (
            strikes.counted_dice(dice, successes, state.settings),
            Contribution(Sheet.power, strike.power),
            Contribution(Scenes.modifier, strike.bonus),
        )
        extras = packed([_given(term, successes) for term in strike.extras]) if strike.extras else ()
        clash = Clash(self.who, self.targets, "reaction", strike.magic, successes, base, extras)
        kinds, skills = strike.occasion
        return replace(state, clash=replace(clash, shooting="shooting" in skills, major="major" in kinds))


def _given(term: Term, successes: int) -> Term:
    """With the attack's successes, if its amount reads them."""
    amount = with_total(term.formula, successes)
    return (
        term
        if amount == with_total(term.formula, successes + 1)
        else term._replace(clause=replace(term.clause, amount=amount))
    )


def advance(state: State, step: Step) -> State:
    """Take the attack as far as it goes without a decision."""
    while clash := state.clash:
        if not state.fighting(clash.actor):
            return replace(state, clash=None)
        if not state.fighting(clash.targets[0]) or state.get(clash.targets[0]).dead:
            state = next_target(state)
        elif clash.held or responders(state):
            break
        else:
            state = dodge(state, step, None) if clash.stage == "reaction" else deal(state, step)
    return state


@record
class Resolve(Command[State], wire_name="takumori.games.howling.attacks.Resolve"):
    """Dodge with no skill, or deal the damage with no more."""

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return (
            state.clash is not None and not state.clash.held and plays_all(state, viewer, responders(state))
        )

    def stale_if_changed(self, view: State) -> object:
        return moment_of(view)

    def refusal(self, state: State) -> Text | None:
        return None if state.clash else NOT_NOW(timing=TIMINGS["reaction"])

    def run(self, state: State, step: Step) -> State:
        return dodge(state, step, None) if clash_of(state).stage == "reaction" else deal(state, step)


@record
class Adjust(Command[State], wire_name="takumori.games.howling.attacks.Adjust"):
    """The GM changes the damage before it is dealt."""

    by: int

    def refusal(self, state: State) -> Text | None:
        if state.clash is None or state.clash.stage != "damage":
            return NOT_NOW(timing=TIMINGS["damage"])
        return _AT_ZERO if self.by < 0 and not state.clash.damage else None

    def run(self, state: State, step: Step) -> State:
        clash = clash_of(state)
        total = max(clash.damage + self.by, 0)
        others = tuple(part for part in clash.parts if part.source != Scenes.modifier)
        modifier = Contribution(Scenes.modifier, total - sum(part.amount for part in others))
        step.log(T.adjusted, who=state.get(clash.targets[0]), old=clash.damage, new=total, minor=True)
        return replace(state, clash=replace(clash, parts=(*others, modifier)))


@record
class Respond(Act, wire_name="takumori.games.howling.attacks.Respond"):
    """Use a reaction skill and dodge, or use a damage-roll skill. Its numbers count for this blow alone."""

    usable: str

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return super().open_to(state, viewer) and not (
            state.clash and jumps_the_queue(state, viewer, responders(state), self.who)
        )

    def refusal(self, state: State) -> Text | None:
        hero, clash = state.get(self.who), state.clash
        usable = hero.usable(self.usable)
        if clash is None or clash.stage != usable.moment or not state.fighting(self.who):
            return NOT_NOW(timing=TIMINGS[usable.timing])
        if reason := unable(hero) or cost_refusal(hero, usable):
            return reason
        if clash.stage == "reaction":
            return None if clash.targets[0] == self.who else NOT_NOW(timing=TIMINGS["reaction"])
        return CHANCE_GONE if self.who in clash.passed else helps(state, hero, usable)

    def run(self, state: State, step: Step) -> State:
        hero = state.get(self.who)
        usable = hero.usable(self.usable)
        return respond(announce(state, step, hero, usable), step, hero, usable)


def means_of(hero: Hero, timing: str) -> Iterator[tuple[str, str]]:
    """Each way to attack at a timing, as the `weapon` and `usable` of an `Attack`."""
    arms = strikes.arms_of(hero)
    if timing == "major":
        yield from ((weapon.id, "") for weapon in arms)
    for usable in hero.usables_at(timing):
        if usable.is_attack:
            yield from (
                ((weapon.id, usable.id) for weapon in arms)
                if usable.attack == "weapon"
                else [("", usable.id)]
            )


def attacks_of(state: State, hero: Hero, timing: str) -> Iterator[Attack]:
    """Each means against each foe, or against all who stand within its reach."""
    foes = [c for c in state.characters if c.is_enemy != hero.is_enemy and state.fighting(c.id)]
    for weapon, usable_id in means_of(hero, timing):
        usable = hero.usable(usable_id) if usable_id else None
        if usable and usable.target == "all":
            reach = strikes.reach_of(hero, weapon, usable)
            aims = [tuple(c.id for c in foes if c.standing and not reach_refusal(state, hero, c, reach))]
        else:
            aims = [(foe.id,) for foe in foes]
        yield from (Attack(hero.id, targets, weapon, usable_id) for targets in aims)


def candidates(state: State) -> Iterator[Command[State]]:
    if clash := state.clash:
        yield from (Resolve(), Adjust(-1), Adjust(1))
        yield from (
            Respond(hero.id, each.id) for hero in responders(state) for each in hero.usables_at(clash.stage)
        )


def _felt(clash: Clash) -> list[Term]:
    """What the attack does to a dodge, as bare numbers: its player needs them for the odds, and will see the dice."""
    terms = (
        term for term in strikes.dice_for(unpacked(clash.extras), DODGE, "defender") if not is_rider(term)
    )
    return [Term(Clause(amount=str(term.number), whose="defender")) for term in terms]


def player_view(state: State, view: State, viewer: Viewer) -> State:
    """Players see an attack on someone whom they see, but not its terms, nor a hidden attacker."""
    clash = state.clash
    if clash is None or not view.find(clash.targets[0]):
        return view
    shown = Clash(
        clash.actor if view.find(clash.actor) else "",
        tuple(who for who in clash.targets if view.find(who)),
        clash.stage,
        clash.magic,
        clash.successes,
        extras=packed(_felt(clash), words=False, names=False) if view.get(clash.targets[0]).is_open else (),
        shooting=clash.shooting,
        major=clash.major,
        parts=(Contribution(TIMINGS["damage"], clash.damage),) if clash.parts else (),
        passed=tuple(who for who in clash.passed if state.find(who) in view.pcs),
    )
    return replace(view, clash=shown)


FEATURE = Feature[State](
    commands=(Attack, Resolve, Adjust, Respond),
    candidates=candidates,
    player_view=player_view,
    meanings={T.worked_out: Meaning(working=True)},
)
