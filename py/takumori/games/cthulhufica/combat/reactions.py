"""Answering an action, and the damage of what is not stopped."""

from collections.abc import Iterator

from takumori.base.errors import Error
from takumori.base.listed import without
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.effects.carrying import packed, unpacked
from takumori.effects.clauses import OF_CHECKS, OF_HITS
from takumori.engine.commands import Command, Step
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.engine.tracker import able
from takumori.engine.world import Missing
from takumori.games.cthulhufica.check import DX, action_estimate, reaction_target
from takumori.games.cthulhufica.combat.actions import (
    DOWN,
    ByCharacter,
    plain_attack,
    spend_wards,
    wards_of,
    within_reach,
)
from takumori.games.cthulhufica.combat.battle import give_back
from takumori.games.cthulhufica.combat.damage import blow_of, damage_due, struck, take_hit
from takumori.games.cthulhufica.combat.words import ANSWERS, Answer, T
from takumori.games.cthulhufica.sheet.assets import Asset, Combo
from takumori.games.cthulhufica.sheet.combos import Encounter, Reckoning, combo_refusal, ready_combos, reckon
from takumori.games.cthulhufica.sheet.effects import end_turn
from takumori.games.cthulhufica.sheet.formulas import check_damage, roll_damage
from takumori.games.cthulhufica.sheet.terms import Trait
from takumori.games.cthulhufica.sheet.using import deliver, pay, pending, roll_check, take_effect
from takumori.games.cthulhufica.state import Blow, Clash, Hit, State

DODGE = Combo(timing="reaction", skill="dodge")
RESIST = Combo(timing="reaction", skill="will")

_NOT_WAITING = Text("リアクション待ちの行動はありません。", "No action waits for this reaction.")
_ATTACKS_ONLY = Text("攻撃に対してだけ行えます。", "That answers attacks only.")
_AUTOMATIC = Text("自動命中には対抗判定ができません。", "No check can oppose an automatic hit.")
_NOT_A_REACTION = Text("リアクションのコンボを選んでください。", "Choose a reaction’s combo.")
_BY_ANOTHER = Text("カバーリングは、攻撃側と対象以外が行います。", "Cover comes from a third character.")
_NO_BLOW = Text("ダメージロール待ちの攻撃はありません。", "No attack waits for its damage.")
_NO_FORMULA = Text("ダメージの式か点数を入力してください。", "Enter the damage, as a formula or a number.")


def clash_of(state: State) -> Clash:
    if state.clash is None:
        raise Missing
    return state.clash


def reckon_answer(state: State, who: str, answer: Answer, combo: Combo) -> Reckoning:
    """A reaction as it stands against the action under way. A counter is an attack on its actor."""
    clash, counters = clash_of(state), answer == "counter"
    imposed = (*unpacked(clash.imposed), *(wards_of(state, (clash.actor,)) if counters else ()))
    combo = replace(combo, attack=True) if counters else combo
    return reckon(state.get(who), combo, state.settings, Encounter(imposed, dodges=clash.attack))


def opposing_check(state: State, reaction: Reckoning) -> DX:
    """With the total that it must reach, which it may itself lower."""
    eased = sum(term.number for term in reaction.shields if term.clause.stat == "total")
    return reaction.against(reaction_target((clash_of(state).total or 0) + eased, state.settings))


def hit_chance(state: State, action: Reckoning, target: str) -> float | None:
    """Against the target's plain dodge, or will. There is none to show against a veiled sheet."""
    reactor = state.get(target)
    if reactor.veiled:
        return None
    reaction = reckon(reactor, DODGE if action.attack else RESIST, state.settings, Encounter(action.imposes))
    return action_estimate(action.check, reaction.check if reactor.standing else DX(0), state.settings)


def answering_skill(state: State, who: str, answer: Answer) -> Trait:
    """What an answer rolls, unless its player chooses otherwise."""
    if answer == "counter":
        return plain_attack(state, who).skill
    return (RESIST if answer == "resist" else DODGE).skill


def _answered(state: State, who: str) -> State:
    clash = clash_of(state)
    return replace(state, clash=replace(clash, waiting=without(clash.waiting, who)))


def _land(
    state: State, step: Step, who: str, reaction: Reckoning | None = None, *, guarded: bool = False
) -> State:
    before = clash_of(state)
    shields = packed(reaction.shields if reaction else ())
    hit = Hit(who, state.get(who).guard if guarded else 0, guarded, shields)
    state, left = deliver(state, step, before.actor, who, before.bonuses, before.total or 0)
    # From `before`: what an action leaves on its own actor is not for the damage that it is about to deal.
    blows = tuple(replace(b, hits=(*b.hits, hit)) if b.by == before.actor else b for b in before.blows)
    return replace(state, clash=replace(before, blows=blows, bonuses=left))


@record
class _Answering(ByCharacter):
    def stale_if_changed(self, view: State) -> object:
        """Which action it answers, but not who else has answered yet."""
        clash, fight = view.clash, view.fight
        action = clash and (clash.actor, clash.total, clash.attack)
        return super().stale_if_changed(view), action, view.session.progress.scenes, fight and fight.round

    def refusal(self, state: State) -> Text | None:
        return None if state.clash and self.who in state.clash.waiting else _NOT_WAITING


@record
class React(_Answering, wire_name="takumori.games.cthulhufica.reactions.React"):
    """A guard gives up the opposed check to soften the hit. A counter that wins strikes back."""

    answer: Answer
    combo: Combo

    def refusal(self, state: State) -> Text | None:
        if reason := super().refusal(state):
            return reason
        clash, reactor = clash_of(state), state.get(self.who)
        if not reactor.standing:
            return DOWN(who=reactor.title)
        if self.answer != "resist" and not clash.attack:
            return _ATTACKS_ONLY
        if self.answer != "guard" and clash.total is None:
            return _AUTOMATIC
        return combo_refusal(reactor, self.combo) if self.combo.timing == "reaction" else _NOT_A_REACTION

    def run(self, state: State, step: Step) -> State:
        reactor, actor = state.get(self.who), clash_of(state).actor
        reckoning, roll = reckon_answer(state, self.who, self.answer, self.combo), None
        if self.answer == "guard":
            step.log(T.guarded, who=reactor)
            state = pay(state, step, self.who, reckoning, rolled=False)
        else:
            target = opposing_check(state, reckoning).target
            purpose = "" if self.answer == self.combo.skill else ANSWERS[self.answer]
            state = spend_wards(state, (actor,), reckoning) if self.answer == "counter" else state
            state, roll = roll_check(state, step, self.who, reckoning, target, purpose)
            step.log(T.won if roll.success else T.hit, who=reactor)
        total, won = (roll and roll.total) or 0, roll is not None and bool(roll.success)
        if not won:
            state = _land(state, step, self.who, reckoning, guarded=roll is None)
        # A reaction's target is the actor. An attack that only dodges or guards strikes nobody.
        if (won or roll is None) and (self.answer == "counter" or not reckoning.attack):
            state, _ = deliver(state, step, self.who, actor, pending(reactor, reckoning), total)
        # The reactor's statuses come last, so that they prevail over any of the same name.
        state = take_effect(state, step, self.who, reckoning, roll, anyway=True)
        if won and self.answer == "counter":
            clash, counter = clash_of(state), replace(blow_of(reactor, reckoning, total), hits=(Hit(actor),))
            state = replace(state, clash=replace(clash, blows=(*clash.blows, counter)))
        return _answered(state, self.who)


@record
class TakeIt(_Answering, wire_name="takumori.games.cthulhufica.reactions.TakeIt"):
    def run(self, state: State, step: Step) -> State:
        step.log(T.hit, who=state.get(self.who))
        return _answered(_land(state, step, self.who), self.who)


@record
class Spare(_Answering, wire_name="takumori.games.cthulhufica.reactions.Spare"):
    """The target refuses the effect, or the GM rules that it misses."""

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return state.fight is None and super().open_to(state, viewer)

    def run(self, state: State, step: Step) -> State:
        step.log(T.spared, who=state.get(self.who))
        return _answered(state, self.who)


@record
class Cover(_Answering, wire_name="takumori.games.cthulhufica.reactions.Cover"):
    """Another takes the hit, guarding."""

    by: str

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return state.plays(viewer, self.by) and state.get(self.by) in within_reach(state, self.who)

    def refusal(self, state: State) -> Text | None:
        if reason := super().refusal(state):
            return reason
        clash, helper = clash_of(state), state.get(self.by)
        if not clash.attack:
            return _ATTACKS_ONLY
        if self.by in (self.who, clash.actor):
            return _BY_ANOTHER
        return None if helper.standing else DOWN(who=helper.title)

    def run(self, state: State, step: Step) -> State:
        helper = state.get(self.by)
        step.log(T.covered, who=helper, target=state.get(self.who))
        return _answered(_land(state, step, self.by, guarded=True), self.who)


def next_blow(state: State) -> Blow | None:
    clash = state.clash
    return clash.blows[0] if clash and clash.blows and not clash.waiting else None


@record
class RollDamage(Command[State], wire_name="takumori.games.cthulhufica.reactions.RollDamage"):
    formula: str = ""
    """In place of the combo's."""

    def open_to(self, state: State, viewer: Viewer) -> bool:
        blow = next_blow(state)
        return blow is not None and state.plays(viewer, blow.by)

    def stale_if_changed(self, view: State) -> object:
        return view.clash

    def refusal(self, state: State) -> Text | None:
        if (blow := next_blow(state)) is None:
            return _NO_BLOW
        if not (formula := self.formula or damage_due(state, blow)):
            return _NO_FORMULA
        try:
            check_damage(formula)
        except Error as error:
            return error.text
        return None

    def run(self, state: State, step: Step) -> State:
        clash = clash_of(state)
        blow, striker = clash.blows[0], state.get(clash.blows[0].by)
        roll = roll_damage(
            self.formula or damage_due(state, blow), blow.total, step.dice_for(striker, T.damage)
        )
        amount = roll.total or 0
        step.log(T.rolled, who=striker, roll=roll, sheet_of=striker, otherwise=T.dealt(amount=amount))
        state, blow = struck(state, blow)
        bonuses = blow.bonuses
        for hit in blow.hits:
            state, hurt = take_hit(state, step, hit, amount, blow)
            if hurt:
                state, bonuses = deliver(state, step, blow.by, hit.target, bonuses, blow.total)
        return replace(state, clash=replace(clash, blows=clash.blows[1:]))


@record
class DropClash(Command[State], wire_name="takumori.games.cthulhufica.reactions.DropClash"):
    """An action that is dropped before all have answered may be taken again. What it cost stays spent."""

    def refusal(self, state: State) -> Text | None:
        return None if state.clash else _NOT_WAITING

    def run(self, state: State, step: Step) -> State:
        clash = clash_of(state)
        step.log(T.dropped)
        if not clash.waiting:
            return _settled(state, clash)
        return replace(give_back(state, clash.actor, clash.timing), clash=None)


def _settled(state: State, clash: Clash) -> State:
    """A major action ends its actor's turn."""
    state = replace(state, clash=None)
    return end_turn(state, clash.actor) if clash.timing == "major" and state.find(clash.actor) else state


def _among(clash: Clash | None, ids: set[str]) -> Clash | None:
    """What is left to settle among these characters, if anything is."""
    if clash is None or clash.actor not in ids:
        return None
    waiting = tuple(who for who in clash.waiting if who in ids)
    blows = (replace(b, hits=tuple(h for h in b.hits if h.target in ids)) for b in clash.blows if b.by in ids)
    left = tuple(blow for blow in blows if blow.hits or waiting)
    return replace(clash, waiting=waiting, blows=left) if waiting or left else None


def after_command(state: State, step: Step) -> State:
    if state.clash is None:
        return state
    left = _among(state.clash, {character.id for character in state.characters})
    return replace(state, clash=left) if left else _settled(state, state.clash)


def player_view(state: State, view: State, viewer: Viewer) -> State:
    """Totals are called out at the table, as is what an action does to a PC's reaction.

    An NPC's formulas, other effects and guard are not.
    """
    known = {character.id for character in view.characters if character.is_open}
    clash = _among(state.clash, {character.id for character in view.characters})
    if clash:
        blows = tuple(
            Blow(
                blow.by,
                blow.total,
                blow.damage if blow.by in known else "",
                tuple(hit if hit.target in known else Hit(hit.target) for hit in blow.hits),
                *((blow.skill, blow.late) if blow.by in known else ()),
            )
            for blow in clash.blows
        )
        imposed = clash.imposed if known.intersection(clash.waiting) else ()
        clash = Clash(clash.actor, clash.total, clash.attack, clash.waiting, blows, imposed=imposed)
    return replace(view, clash=clash, spent=tuple(each for each in state.spent if each.who in known))


def _only_softens(asset: Asset) -> bool:
    stats = {c.stat for c in asset.clauses} | {"reduction" for c in asset.clauses if c.whose == "attacker"}
    return bool(stats.intersection(OF_HITS)) and not stats.intersection(OF_CHECKS)


def usual_reactions(state: State, who: str) -> Iterator[React]:
    """What takes one tap: the character's own reactions, then the plain ones."""
    clash, reactor = clash_of(state), state.get(who)
    for combo in ready_combos(reactor, "reaction"):
        reckoning = reckon(reactor, combo, state.settings)
        if not clash.attack:
            fits_any = not any(asset.skills for asset in reckoning.assets)
            if not reckoning.attack and (combo.skill != "dodge" or fits_any):
                yield React(who, "resist", replace(combo, skill="will") if combo.skill == "dodge" else combo)
        elif reckoning.attack:
            yield React(who, "counter", combo)
        elif reckoning.assets and all(map(_only_softens, reckoning.assets)):
            yield React(who, "guard", combo)
        else:
            yield React(who, "dodge" if combo.skill == "dodge" else "resist", combo)
    if clash.attack:
        yield from (React(who, "dodge", DODGE), React(who, "guard", DODGE))
    else:
        yield React(who, "resist", RESIST)


def candidates(state: State) -> Iterator[Command[State]]:
    if state.clash is None:
        return
    yield from (RollDamage(), DropClash())
    for who in state.clash.waiting:
        yield from (*usual_reactions(state, who), TakeIt(who), Spare(who))
        yield React(who, "counter", replace(plain_attack(state, who), timing="reaction"))
        yield from (Cover(who, helper.id) for helper in able(state))


FEATURE = Feature[State](
    commands=(React, TakeIt, Spare, Cover, RollDamage, DropClash),
    candidates=candidates,
    after_command=after_command,
    player_view=player_view,
)
