"""Answering an action, and the damage of what is not stopped."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from takumori.base.errors import Error
from takumori.base.listed import without
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text, name_all
from takumori.engine.commands import Command, Step
from takumori.engine.events import Contribution, Viewer
from takumori.engine.features import Feature
from takumori.engine.tracker import able
from takumori.engine.world import Missing
from takumori.games.cthulhufica.check import DX, action_estimate, reaction_target
from takumori.games.cthulhufica.combat.actions import DOWN, ByCharacter, plain_attack, within_reach
from takumori.games.cthulhufica.combat.battle import give_back
from takumori.games.cthulhufica.sheet.assets import Asset, Combo
from takumori.games.cthulhufica.sheet.bonuses import give_bonuses, reduce_damage
from takumori.games.cthulhufica.sheet.combos import Reckoning, combo_refusal, ready_combos, reckon
from takumori.games.cthulhufica.sheet.effects import (
    bonuses_for_others,
    deal_damage,
    give_statuses,
    pay,
    roll_check,
)
from takumori.games.cthulhufica.sheet.formulas import check_damage, roll_damage
from takumori.games.cthulhufica.sheet.terms import Trait
from takumori.games.cthulhufica.state import Blow, Clash, Hit, State

Answer: TypeAlias = Literal["dodge", "counter", "guard", "resist"]

_ANSWERS: dict[Answer, Text] = {
    "dodge": Text("回避", "Dodge"),
    "counter": Text("反撃", "Counter"),
    "guard": Text("防御", "Guard"),
    "resist": Text("対抗判定", "Oppose"),
}
ANSWERS = name_all("cthulhufica.answer", _ANSWERS)
DODGE = Combo(timing="reaction", skill="dodge")
RESIST = Combo(timing="reaction", skill="will")

_NOT_WAITING = Text("リアクション待ちの行動はありません。", "No action waits for this reaction.")
_ATTACKS_ONLY = Text("攻撃に対してだけ行えます。", "That answers attacks only.")
_AUTOMATIC = Text("自動命中には対抗判定ができません。", "No check can oppose an automatic hit.")
_NOT_A_REACTION = Text("リアクションのコンボを選んでください。", "Choose a reaction’s combo.")
_BY_ANOTHER = Text("カバーリングは、攻撃側と対象以外が行います。", "Cover comes from a third character.")
_NO_BLOW = Text("ダメージロール待ちの攻撃はありません。", "No attack waits for its damage.")
_NO_FORMULA = Text("ダメージの式か点数を入力してください。", "Enter the damage, as a formula or a number.")


class T(Catalog, prefix="cthulhufica.reaction"):
    won = Text(
        "{who}のリアクションが勝ち、行動は無効になった。", "{who}’s reaction wins, and cancels the action."
    )
    hit = Text("{who}に命中。", "It hits {who}.")
    guarded = Text("{who}は防御した。", "{who} guards.")
    covered = Text("{who}が{target}をかばった。", "{who} covers {target}.")
    spared = Text("{who}には効果がなかった。", "It has no effect on {who}.")
    dropped = Text("この行動の処理を打ち切った。", "The rest of the action was dropped.")
    damage = Text("ダメージ", "Damage")
    rolled = Text("{who}のダメージ", "{who}’s damage")
    dealt = Text("ダメージは{amount}点。", "The damage is {amount}.")
    armour = Text("ダメージ軽減", "Damage reduction")


def clash_of(state: State) -> Clash:
    if state.clash is None:
        raise Missing
    return state.clash


def opposing_check(state: State, who: str, combo: Combo) -> DX:
    """A reaction's check, with the total that it must reach."""
    target = reaction_target(clash_of(state).total or 0, state.settings)
    return reckon(state.get(who), combo, state.settings).against(target)


def hit_chance(state: State, action: DX, target: str, *, attack: bool) -> float | None:
    """Against the target's plain dodge, or will. There is none to show against a veiled sheet."""
    reactor = state.get(target)
    if reactor.veiled:
        return None
    reaction = reckon(reactor, DODGE if attack else RESIST, state.settings).check
    return action_estimate(action, reaction if reactor.standing else DX(0), state.settings)


def answering_skill(state: State, who: str, answer: Answer) -> Trait:
    """What an answer rolls, unless its player chooses otherwise."""
    if answer == "counter":
        return plain_attack(state, who).skill
    return (RESIST if answer == "resist" else DODGE).skill


def _answered(state: State, who: str) -> State:
    clash = clash_of(state)
    return replace(state, clash=replace(clash, waiting=without(clash.waiting, who)))


def _land(state: State, step: Step, who: str, reduction: int = 0) -> State:
    clash = clash_of(state)
    blows = tuple(
        replace(blow, hits=(*blow.hits, Hit(who, reduction))) if blow.by == clash.actor else blow
        for blow in clash.blows
    )
    state = give_statuses(replace(state, clash=replace(clash, blows=blows)), step, who, clash.statuses)
    return give_bonuses(state, step, who, clash.bonuses)


def _left_on_reactor(state: State, who: str, reckoning: Reckoning) -> tuple[Asset, ...]:
    """Its lasting numbers and, if the attack has landed, its reduction for that hit."""
    landed = any(hit.target == who for blow in clash_of(state).blows for hit in blow.hits)
    lasting = (a.bonus() for a in reckoning.assets if a.lingers and a.stays_with_user(attack=True))
    softening = (
        Asset(name=a.name, timing="reaction", level=a.level, reduction=a.reduction)
        for a in reckoning.assets
        if landed and a.reduction and not a.lingers
    )
    return (*lasting, *softening)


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
        reactor = state.get(self.who)
        reckoning = reckon(reactor, self.combo, state.settings)
        if self.answer == "counter":
            reckoning = reckoning._replace(attack=True)
        if self.answer == "guard":
            step.log(T.guarded, who=reactor)
            state = _land(pay(state, step, self.who, reckoning), step, self.who, reactor.guard)
        else:
            state = self._oppose(state, step, reckoning)
        state = give_bonuses(state, step, self.who, _left_on_reactor(state, self.who, reckoning))
        # The reactor's statuses come last, so that they prevail over any of the same name.
        return _answered(give_statuses(state, step, self.who, reckoning.own_statuses), self.who)

    def _oppose(self, state: State, step: Step, reckoning: Reckoning) -> State:
        reactor, clash = state.get(self.who), clash_of(state)
        target = opposing_check(state, self.who, self.combo).target
        purpose = "" if self.answer == self.combo.skill else ANSWERS[self.answer]
        combo = replace(self.combo, attack=reckoning.attack)
        state, roll = roll_check(state, step, self.who, combo, target, purpose)
        step.log(T.won if roll.success else T.hit, who=reactor)
        if not roll.success:
            return _land(state, step, self.who)
        if self.answer != "counter":
            return state
        counter = Blow(self.who, roll.total or 0, reckoning.damage, (Hit(clash.actor),))
        state = give_statuses(state, step, clash.actor, reckoning.target_statuses)
        state = give_bonuses(state, step, clash.actor, bonuses_for_others(reactor, reckoning))
        return replace(state, clash=replace(clash, blows=(*clash_of(state).blows, counter)))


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
        return _answered(_land(state, step, self.by, helper.guard), self.who)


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
        if not (formula := self.formula or blow.damage):
            return _NO_FORMULA
        try:
            check_damage(formula)
        except Error as error:
            return error.text
        return None

    def run(self, state: State, step: Step) -> State:
        clash = clash_of(state)
        blow, striker = clash.blows[0], state.get(clash.blows[0].by)
        roll = roll_damage(self.formula or blow.damage, blow.total, step.dice_for(striker, T.damage))
        amount = roll.total or 0
        step.log(T.rolled, who=striker, roll=roll, sheet_of=striker, otherwise=T.dealt(amount=amount))
        for hit in blow.hits:
            reductions = (
                Contribution(T.armour, -state.get(hit.target).armour),
                Contribution(ANSWERS["guard"], -hit.reduction),
            )
            state, softened = reduce_damage(state, step, hit.target)
            state = deal_damage(state, step, hit.target, amount, (*reductions, *softened))
        return replace(state, clash=replace(clash, blows=clash.blows[1:]))


@record
class DropClash(Command[State], wire_name="takumori.games.cthulhufica.reactions.DropClash"):
    """An action that is dropped before all have answered may be taken again. What it cost stays spent."""

    def refusal(self, state: State) -> Text | None:
        return None if state.clash else _NOT_WAITING

    def run(self, state: State, step: Step) -> State:
        clash = clash_of(state)
        step.log(T.dropped)
        state = give_back(state, clash.actor, clash.timing) if clash.waiting else state
        return replace(state, clash=None)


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
    return replace(state, clash=_among(state.clash, {character.id for character in state.characters}))


def player_view(state: State, view: State, viewer: Viewer) -> State:
    """Totals are called out at the table. An NPC's formulas, effects and guard are not."""
    known = {character.id for character in view.characters if character.is_open}
    clash = _among(state.clash, {character.id for character in view.characters})
    if clash:
        blows = tuple(
            Blow(
                blow.by,
                blow.total,
                blow.damage if blow.by in known else "",
                tuple(hit if hit.target in known else Hit(hit.target) for hit in blow.hits),
            )
            for blow in clash.blows
        )
        clash = Clash(clash.actor, clash.total, clash.attack, (), clash.waiting, blows)
    return replace(view, clash=clash, spent=tuple(each for each in state.spent if each.who in known))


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
        elif reckoning.assets and all(a.reduction and not a.changes_checks for a in reckoning.assets):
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
