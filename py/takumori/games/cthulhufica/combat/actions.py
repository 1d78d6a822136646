"""Using a combo: alone, or on targets, who then react."""

from collections.abc import Hashable, Iterable, Iterator
from typing import ClassVar

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.effects.carrying import packed, sameness
from takumori.effects.clauses import AT_ONCE, OF_CHECKS, OF_HITS, OF_ROLLS
from takumori.effects.entries import PERIODS
from takumori.effects.terms import Term, counting
from takumori.effects.wording import condition_text
from takumori.engine.commands import Command, ForCharacter, Step
from takumori.engine.edits import Path
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.engine.tracker import able
from takumori.engine.world import Missing
from takumori.games.cthulhufica.combat.battle import UNRESOLVED, spend, timing_refusal
from takumori.games.cthulhufica.combat.damage import blow_of
from takumori.games.cthulhufica.session.timing import no_assets
from takumori.games.cthulhufica.sheet.assets import Combo
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.combos import (
    NO_TARGET,
    Encounter,
    Reckoning,
    alone,
    combo_refusal,
    imposed_by,
    ready_combos,
    reckon,
    usable_assets,
)
from takumori.games.cthulhufica.sheet.effects import T as Effects
from takumori.games.cthulhufica.sheet.effects import end_turn, roll_collapse
from takumori.games.cthulhufica.sheet.terms import ABILITY_OF, TIMINGS, Skill, Timing, Trait
from takumori.games.cthulhufica.sheet.using import deliver, happen, pending, use_combo
from takumori.games.cthulhufica.sheet.using import spend as spend_terms
from takumori.games.cthulhufica.state import Blow, Clash, State

_ATTACK_SKILLS: tuple[Skill, ...] = ("melee", "ranged", "power")

DOWN = Text("{who}は倒れています。", "{who} is down.")
_NOBODY_ATTACKED = Text("攻撃の対象を選んでください。", "Choose whom to attack.")
_UNMET = Text("条件を満たしていません（{when}）。", "Its condition is not met ({when}).")
_NO_ASSET = Text("使うアセットを選んでください。", "Tick the assets to use.")
_NO_DICE = Text("ダイスは1個以上にしてください。", "Roll at least one die.")
_NOTHING_SPENT = Text("戻す使用回数がありません。", "No uses have been spent.")


class T(Catalog, prefix="cthulhufica.action"):
    attacks = Text("{who}が{targets}を攻撃。", "{who} attacks {targets}.")
    aims = Text("{who}が{targets}を対象にした。", "{who} targets {targets}.")
    restored = Text("{who}のアセットの使用回数を戻した。", "{who}’s assets have all their uses again.")


def _wards(target: Burster) -> list[Term]:
    return [t for t in target.in_effect if t.clause.whose == "attacker" and t.clause.stat in OF_CHECKS]


def wards_of(state: State, targets: Iterable[str]) -> tuple[Term, ...]:
    """What these targets do to an attack's check. One roll serves them all, so none of it is doubled."""
    found: dict[Hashable, Term] = {}
    for target in map(state.get, targets):
        wards = counting(_wards(target), target)
        keys = ((sameness(term), term.clause.amount) for term in wards)
        found |= zip(keys, imposed_by(target, wards), strict=True)
    return tuple(found.values())


def spend_wards(state: State, targets: Iterable[str], attack: Reckoning) -> State:
    for target in map(state.get, targets) if attack.attack and not attack.automatic else ():
        wards = counting(_wards(target), target)
        state = spend_terms(state, target.id, (t for t in wards if t.clause.fits(attack.occasion)))
    return state


def reckon_on(state: State, who: str, combo: Combo, targets: tuple[str, ...]) -> Reckoning:
    """A combo as it stands against these targets."""
    actor, others = state.get(who), [target for target in targets if target != who]
    plain = reckon(actor, combo, state.settings)
    if not others:
        return plain
    return reckon(
        actor, combo, state.settings, Encounter(wards_of(state, others) if plain.attack else (), True)
    )


def act(state: State, step: Step, who: str, combo: Combo, targets: tuple[str, ...] = ()) -> State:
    """Roll and pay. What the targets may answer is left in `state.clash`."""
    actor, reckoning = state.get(who), reckon_on(state, who, combo, targets)
    others = tuple(dict.fromkeys(target for target in targets if target != who))
    # One event for each kind of target, so that a hidden one does not hide the rest.
    for hidden in (False, True):
        if named := tuple(c for c in map(state.get, others) if c.hidden == hidden):
            step.log(T.attacks if reckoning.attack else T.aims, who=actor, targets=named)
    state, roll = use_combo(spend_wards(state, others, reckoning), step, who, reckoning)
    total = roll.total if roll else None
    if not (roll and roll.success is False):
        unopposed = roll is None and not reckoning.attack
        bonuses, on_self = (
            pending(actor, reckoning),
            (who,) if who in targets and not reckoning.attack else (),
        )
        for target in (*on_self, *others) if unopposed else on_self:
            state, bonuses = deliver(state, step, who, target, bonuses, total or 0)
        if others and not unopposed:
            blows = (blow_of(actor, reckoning, total or 0),) if reckoning.attack else ()
            imposed = packed(term for term in reckoning.imposes if term.clause.stat in OF_ROLLS)
            clash = Clash(who, total, reckoning.attack, others, blows, bonuses, combo.timing, imposed)
            return replace(state, clash=clash)
    return end_turn(state, who) if combo.timing == "major" else state


@record
class ByCharacter(ForCharacter[State]):
    def stale_if_changed(self, view: State) -> object:
        return view.find(self.who)


@record
class RollCheck(ByCharacter, wire_name="takumori.games.cthulhufica.actions.RollCheck"):
    """A check or a combo straight from the sheet. It takes nobody's turn."""

    only_rolls: ClassVar[bool] = True

    combo: Combo
    target: int | None = None

    def refusal(self, state: State) -> Text | None:
        barred = no_assets(state, self.combo.timing) if self.combo.every_asset else None
        character = state.get(self.who)
        if reason := barred or combo_refusal(character, self.combo):
            return reason
        return (
            NO_TARGET
            if self.combo.every_asset and reckon(character, self.combo, state.settings).wants_target
            else None
        )

    def run(self, state: State, step: Step) -> State:
        reckoning = reckon(state.get(self.who), self.combo, state.settings)
        state, _ = use_combo(state, step, self.who, reckoning, self.target)
        # What lasts for a turn waits for the roll that it was meant for.
        was_the_turn = any(term.clause.lasts == "turn" for term in reckoning.counted)
        return end_turn(state, self.who) if was_the_turn and self.combo.timing == "major" else state


@record
class Act(ByCharacter, wire_name="takumori.games.cthulhufica.actions.Act"):
    """In a fight or a drama scene, it takes the character's chance to act with the combo's timing."""

    combo: Combo
    targets: tuple[str, ...] = ()

    def open_to(self, state: State, viewer: Viewer) -> bool:
        """Being let into a scene is the lead's leave to use assets in it (C24)."""
        reach = {character.id for character in within_reach(state, self.who)}
        return super().open_to(state, viewer) and reach >= {self.who, *self.targets}

    def stale_if_changed(self, view: State) -> object:
        fight = view.fight
        turn = fight and (fight.round, fight.process, fight.current)
        return super().stale_if_changed(view), view.session.progress.scenes, turn

    def refusal(self, state: State) -> Text | None:
        actor, timing = state.get(self.who), self.combo.timing
        reckoning = reckon(actor, self.combo, state.settings)
        if state.clash and (timing != "other" or reckoning.attack or not reckoning.automatic):
            return UNRESOLVED
        if not actor.standing and timing != "other":
            return DOWN(who=actor.title)
        if reason := timing_refusal(state, self.who, timing) or combo_refusal(actor, self.combo):
            return reason
        if timing != "major" and not reckoning.assets:
            return _NO_ASSET
        others = [state.get(target) for target in self.targets if target != self.who]
        if reckoning.attack and not others:
            return _NOBODY_ATTACKED
        return NO_TARGET if reckoning.wants_target and not self.targets else None

    def run(self, state: State, step: Step) -> State:
        return act(spend(state, self.who, self.combo.timing), step, self.who, self.combo, self.targets)


def by_hand(character: Burster) -> tuple[Term, ...]:
    """What stands on a sheet and happens at a moment that the table knows, such as healing at each cleanup."""
    return tuple(t for t in character.in_effect if t.clause.stat in AT_ONCE and not t.clause.is_blank)


@record
class ApplyClause(ByCharacter, wire_name="cthulhufica.ApplyClause"):
    """One of those that are applied `by_hand`. `path` leads from the character to it."""

    path: Path
    target: str = ""
    """For a clause that is not its bearer's own."""

    def open_to(self, state: State, viewer: Viewer) -> bool:
        reach = {character.id for character in within_reach(state, self.who)}
        return super().open_to(state, viewer) and (not self.target or reach >= {self.who, self.target})

    def _term(self, state: State) -> Term:
        for term in by_hand(state.get(self.who)):
            if term.path == self.path and not (self.target and term.clause.whose == "user"):
                return term
        raise Missing

    def refusal(self, state: State) -> Text | None:
        clause = self._term(state).clause
        state.get(self.target or self.who)
        if not clause.is_open(state.get(self.who)):
            return _UNMET(when=condition_text(clause.when))
        return None if self.target or clause.is_for_bearer else NO_TARGET

    def run(self, state: State, step: Step) -> State:
        term, bearer = self._term(state), state.get(self.who)
        step.log(Effects.used, who=bearer, what=term.title, sheet_of=bearer, otherwise=Effects.used_something)
        told = term if bearer.is_open or not self.target else term._replace(name="")
        return happen(spend_terms(state, self.who, (term,)), step, self.target or self.who, told)


@record
class RollCollapse(ByCharacter, wire_name="takumori.games.cthulhufica.actions.RollCollapse"):
    """For an asset or an event that the sheet does not know."""

    dice: int

    def refusal(self, state: State) -> Text | None:
        return None if self.dice > 0 else _NO_DICE

    def run(self, state: State, step: Step) -> State:
        return roll_collapse(state, step, self.who, self.dice, f"{self.dice}D10")


@record
class RestoreUses(ByCharacter, wire_name="takumori.games.cthulhufica.actions.RestoreUses"):
    """For a new scenario."""

    def refusal(self, state: State) -> Text | None:
        character = state.get(self.who)
        return _NOTHING_SPENT if character.with_uses_back(PERIODS) is character else None

    def run(self, state: State, step: Step) -> State:
        character = state.get(self.who)
        step.log(T.restored, who=character, sheet_of=character)
        return state.put(character.with_uses_back(PERIODS))


def plain_attack(state: State, who: str) -> Combo:
    """With no assets, and the attack skill that does best."""
    character = state.get(who)
    best = max(_ATTACK_SKILLS, key=lambda s: character.score(ABILITY_OF[s]) + 2 * character.score(s))
    return Combo(skill=best, attack=True)


def usual_skill(state: State, who: str, timing: Timing) -> Trait:
    """The skill that a new combo starts from."""
    own = (asset.skills[0] for asset in state.get(who).assets if asset.timing == timing and asset.skills)
    return next(own, "dodge" if timing == "reaction" else plain_attack(state, who).skill)


def within_reach(state: State, who: str) -> list[Burster]:
    """The living who are in the same fight or, outside one, in the scene."""
    fight, scene = state.fight, state.session.progress.scene
    staged = [c for c in state.characters if scene is None or c.id in scene.present]
    near = state.turn_order() if fight and who in fight.fighters else staged
    return [c for c in near if not c.dead and not (fight and c.id in fight.out)]


def _served(state: State, user: Burster, term: Term, blow: Blow) -> Iterator[str]:
    """Those on whom a term would change this blow in favour of its user's side."""
    clause = term.clause
    if clause.stat not in ("damage", *OF_HITS):
        return
    is_the_strikers = (clause.stat == "damage") != clause.is_for_opponent
    hits = [hit for hit in blow.hits if hit.guarded or clause.stat != "guard"]
    for who in (blow.by,) if is_the_strikers and hits else (hit.target for hit in hits):
        harms_them = term.hinders != clause.is_for_opponent
        if (who == user.id or clause.whose == "target") and user.opposes(state.get(who)) == harms_them:
            yield who


def interruptions(state: State) -> Iterator[Act]:
    """The any-time assets that would change the damage now due, on those of their user's side."""
    clash = state.clash
    if clash is None or clash.waiting or not clash.blows:
        return
    blow = clash.blows[0]
    for user in within_reach(state, blow.by):
        for asset in usable_assets(user, "other"):
            combo = alone(asset)
            effects = reckon(user, combo, state.settings, Encounter(aimed=True)).effects
            aims = (
                who
                for term in effects
                for who in _served(state, user, term, blow)
                if sameness(term) not in map(sameness, state.get(who).in_effect)  # It would only be renewed.
            )
            yield from (Act(user.id, combo, (who,)) for who in dict.fromkeys(aims))


def candidates(state: State) -> Iterator[Command[State]]:
    yield from interruptions(state)
    fighters = able(state)
    for actor in fighters if state.clash is None else ():
        foes = [c.id for c in fighters if c.opposes(actor)]
        for timing in TIMINGS:
            if timing_refusal(state, actor.id, timing):
                continue
            plain = [plain_attack(state, actor.id)] if timing == "major" else []
            for combo in (*ready_combos(actor, timing), *plain):
                yield Act(actor.id, combo)
                yield from (Act(actor.id, combo, (foe,)) for foe in foes)
                yield Act(actor.id, combo, tuple(foes))


FEATURE = Feature[State](
    commands=(RollCheck, Act, ApplyClause, RollCollapse, RestoreUses), candidates=candidates
)
