"""An attack from its declaration to its damage (H14 to H16). It pauses only where someone has a skill to use."""

from collections.abc import Iterator
from functools import partial

from takumori.base.fields import number
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.formula import roll_formula
from takumori.engine.commands import Command, Step, event
from takumori.engine.events import EVERYONE, GM_ONLY, PLAYERS, Contribution, Viewer
from takumori.engine.features import Feature
from takumori.engine.tracker import able
from takumori.engine.world import Missing
from takumori.games.howling import strikes
from takumori.games.howling.belongings import TIMINGS, Boost, Item, Skill, Timing
from takumori.games.howling.character import Hero
from takumori.games.howling.character import T as Sheet
from takumori.games.howling.check import Pool, dodge_pool, hits
from takumori.games.howling.health import hurt
from takumori.games.howling.scenes import DICE_MODIFIER, dice_in, naming, roll_pool
from takumori.games.howling.scenes import T as Scenes
from takumori.games.howling.skills import announce, targets_refusal
from takumori.games.howling.state import Clash, State
from takumori.games.howling.strikes import DAMAGE_DICE, Strike, name_of, strike_of
from takumori.games.howling.timing import (
    CHANCE_GONE,
    NOT_NOW,
    UNRESOLVED,
    Act,
    Skilled,
    affordable,
    cost_refusal,
    jumps_the_queue,
    moment_of,
    plays_all,
    reach_refusal,
    spend,
    timing_refusal,
    unable,
    up_to,
    usables,
)

_NOT_AN_ATTACK = Text("これは攻撃ではありません。", "That is not an attack.")
_ONESELF = Text("自分は攻撃できません。", "Nobody can attack themselves.")
_AT_ZERO = Text("ダメージはすでに0です。", "The damage is already 0.")
_NO_USE = Text("このダメージロールには効果がありません。", "It does nothing for this damage roll.")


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
        strike = strike_of(hero, self.weapon, hero.usable(self.usable) if self.usable else None)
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
        if usable:
            state = announce(state, step, hero, usable, heals=(self.who,), quiet=True)
        dice, targets = dice_in(strike.pool), tuple([state.get(who) for who in self.targets])
        words = partial(naming, targets, T.attacked, who=hero, means=strike.name)
        successes = roll_pool(step, hero, Pool(dice), strike.pool, words)
        base = (
            strikes.counted_dice(dice, successes, state.settings),
            Contribution(Sheet.power, strike.power),
            Contribution(Scenes.modifier, strike.bonus),
        )
        extras = tuple([each.boost() for each in strike.extras])
        return replace(
            state, clash=Clash(self.who, self.targets, "reaction", strike.magic, successes, base, extras)
        )


def clash_of(state: State) -> Clash:
    if state.clash is None:
        raise Missing
    return state.clash


def _next_target(state: State) -> State:
    clash = clash_of(state)
    if not (rest := clash.targets[1:]):
        return replace(state, clash=None)
    return replace(state, clash=replace(clash, targets=rest, stage="reaction", parts=(), passed=(), held=""))


def _roll_damage(step: Step, actor: Hero, target: Hero) -> int:
    dice = step.dice_as(
        lambda: event(T.damage_by, who=actor, target=target).or_else(event(T.damage, who=target))
    )
    rolled = roll_formula(DAMAGE_DICE, dice)
    step.log(T.damage, who=target, roll=rolled)
    return rolled.total or 0


def _roll_term(
    step: Step, owner: Hero, source: Boost, target: Hero, formula: str, words: tuple[Text, Text, Text]
) -> int:
    """Players see the dice, but not what on an NPC's sheet they come from."""
    name, (asked, logged, brief) = name_of(source), words
    with step.about(owner, target):
        dice = step.dice_as(lambda: event(asked, who=owner, name=name, sheet_of=owner, otherwise=brief))
        rolled = roll_formula(formula, dice)
        if rolled.rows:
            step.log(logged, name=name, roll=rolled, sheet_of=owner, otherwise=brief, otherwise_roll=rolled)
    return rolled.total or 0


def _roll_extra(step: Step, owner: Hero, source: Boost, target: Hero) -> Contribution:
    words = (T.extra_by, T.extra, T.extra_veiled)
    return Contribution(name_of(source), _roll_term(step, owner, source, target, source.damage, words))


def _roll_softening(state: State, step: Step, owner: Hero, source: Skill | Item | None) -> list[Contribution]:
    clash, words = clash_of(state), (T.softening_by, T.softening, T.softening_veiled)
    if source is None or not source.softens(magic=clash.magic):
        return []
    total = _roll_term(step, owner, source, state.get(clash.targets[0]), source.softening, words)
    return [Contribution(name_of(source), -total)]


def dodge_with(state: State, reaction: Boost | None) -> tuple[Pool, tuple[Contribution, ...]]:
    """The first target's dodge against the attack under way, and what its dice are made of."""
    clash = clash_of(state)
    parts = strikes.dodge_parts(state.get(clash.targets[0]), reaction)
    return dodge_pool(dice_in(parts), clash.successes, state.settings), parts


def _dodge(state: State, step: Step, reaction: Skill | Item | None) -> State:
    """Roll the first target's dodge and, on a hit, the damage."""
    clash = clash_of(state)
    actor, target = state.get(clash.actor), state.get(clash.targets[0])
    if target.standing:
        pool, parts = dodge_with(state, reaction)
        successes = roll_pool(step, target, pool, parts, partial(event, T.dodging, who=target))
        if not hits(clash.successes, successes, state.settings):
            step.log(T.missed, who=target)
            return _next_target(state)
    terms = (
        *clash.base,
        *strikes.defence_parts(target, reaction, magic=clash.magic),
        *_roll_softening(state, step, target, reaction),
        Contribution(DAMAGE_DICE, _roll_damage(step, actor, target)),
        *[_roll_extra(step, actor, each, target) for each in clash.extras],
    )
    return replace(state, clash=replace(clash, stage="damage", parts=terms))


def _cover(state: State, step: Step, hero: Hero, usable: Skill | Item) -> State:
    """The dice stand, and the coverer's defence takes the place of the target's."""
    clash = clash_of(state)
    step.log(T.covered, who=hero, target=state.get(clash.targets[0]))
    rolled = [part.source for part in clash.parts].index(DAMAGE_DICE)
    parts = (
        *(part for part in clash.parts[:rolled] if part in clash.base),
        *strikes.defence_parts(hero, usable, magic=clash.magic),
        *_roll_softening(state, step, hero, usable),
        *clash.parts[rolled:],
    )
    targets, passed = (hero.id, *clash.targets[1:]), up_to(state, hero.id, clash.passed)
    return replace(state, clash=replace(clash, targets=targets, parts=parts, passed=passed))


def _deal(state: State, step: Step) -> State:
    clash = clash_of(state)
    actor, target = state.get(clash.actor), state.get(clash.targets[0])
    # The terms hold an NPC's power or defence, so players get the sum alone.
    sources = (actor.id, target.id, *clash.passed)
    audience = EVERYONE if state.plays(PLAYERS, *sources) else GM_ONLY
    with step.about(*sources):
        step.log(T.worked_out, who=target, total=clash.damage, parts=clash.parts, audience=audience)
    return _next_target(hurt(state, step, target.id, clash.damage))


def _helps(state: State, hero: Hero, usable: Skill | Item) -> Text | None:
    """Why a damage-roll skill is no use now. It raises its own side's damage, or lowers what that side takes."""
    clash = clash_of(state)
    target = state.get(clash.targets[0])
    actor = state.find(clash.actor) or Hero(side="enemy", place="rear")  # Hidden, in a player's view.
    if usable.is_cover:
        is_friend = target.is_enemy == hero.is_enemy and hero.id not in (target.id, actor.id)
        in_sight = not (hero.hidden or target.hidden)
        return reach_refusal(state, hero, target, usable.range) if is_friend and in_sight else _NO_USE
    if not (usable.damage or usable.defence or usable.softening):
        aided = [actor, target]
    else:
        guards = strikes.guard_parts([usable], magic=clash.magic) or usable.softens(magic=clash.magic)
        aided = [
            c for c, use in ((actor, usable.damage), (target, guards)) if use and c.is_enemy == hero.is_enemy
        ]
    reasons = [
        reach_refusal(state, hero, c, usable.range) for c in aided if usable.target != "self" or c is hero
    ]
    return _NO_USE if not reasons else None if None in reasons else reasons[0]


def responses(state: State, hero: Hero) -> list[Skill | Item]:
    """What bears on this stage of the attack, whether or not it can be paid for or is in range."""
    stage = clash_of(state).stage
    return [u for u in usables(hero, stage) if stage == "reaction" or _helps(state, hero, u) != _NO_USE]


def responders(state: State) -> list[Hero]:
    """Those for whom the attack waits, in order."""
    clash = clash_of(state)
    if clash.stage == "reaction":
        target = state.get(clash.targets[0])
        return [target] if target.standing and affordable(target, "reaction") else []
    ids = [
        hero.id
        for hero in state.characters
        if (hero.skills or hero.items)
        and hero.id not in clash.passed
        and (not hero.hidden or hero.id in (clash.actor, clash.targets[0]))  # A stop would give it away.
        and any(_helps(state, hero, usable) is None for usable in affordable(hero, "damage"))
    ]
    return [hero for hero in able(state) if hero.id in ids] if ids else []


def advance(state: State, step: Step) -> State:
    """Take the attack as far as it goes without a decision."""
    while clash := state.clash:
        if not state.fighting(clash.actor):
            return replace(state, clash=None)
        if not state.fighting(clash.targets[0]) or state.get(clash.targets[0]).dead:
            state = _next_target(state)
        elif clash.held or responders(state):
            break
        else:
            state = _dodge(state, step, None) if clash.stage == "reaction" else _deal(state, step)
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
        return _dodge(state, step, None) if clash_of(state).stage == "reaction" else _deal(state, step)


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
        return CHANCE_GONE if self.who in clash.passed else _helps(state, hero, usable)

    def run(self, state: State, step: Step) -> State:
        hero, clash = state.get(self.who), clash_of(state)
        usable = hero.usable(self.usable)
        state = announce(state, step, hero, usable, heals=(self.who,))
        if usable.unapplied:
            clash = replace(clash, held="\n".join(filter(None, (clash.held, usable.unapplied))))
            state = replace(state, clash=clash)
        if clash.stage == "reaction":
            return _dodge(state, step, usable)
        if usable.is_cover:
            return _cover(state, step, hero, usable)
        parts = list(clash.parts)
        if usable.damage and state.get(clash.actor).is_enemy == hero.is_enemy:
            parts.append(_roll_extra(step, hero, usable, state.get(clash.targets[0])))
        if state.get(clash.targets[0]).is_enemy == hero.is_enemy:
            parts += strikes.guard_parts([usable], magic=clash.magic)
            parts += _roll_softening(state, step, hero, usable)
        return replace(
            state, clash=replace(clash, parts=tuple(parts), passed=up_to(state, self.who, clash.passed))
        )


def means_of(hero: Hero, timing: str) -> Iterator[tuple[str, str]]:
    """Each way to attack at a timing, as the `weapon` and `usable` of an `Attack`."""
    arms = strikes.arms_of(hero)
    if timing == "major":
        yield from ((weapon.id, "") for weapon in arms)
    for usable in usables(hero, timing):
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
            Respond(hero.id, each.id) for hero in responders(state) for each in usables(hero, clash.stage)
        )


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
        parts=(Contribution(TIMINGS["damage"], clash.damage),) if clash.parts else (),
        passed=tuple(who for who in clash.passed if state.find(who) in view.pcs),
    )
    return replace(view, clash=shown)


FEATURE = Feature[State](
    commands=(Attack, Resolve, Adjust, Respond), candidates=candidates, player_view=player_view
)
