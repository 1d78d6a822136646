"""Using a combo: alone, or on targets, who then react."""

from collections.abc import Iterator
from typing import ClassVar

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine.commands import Command, ForCharacter, Step
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.engine.tracker import able
from takumori.games.cthulhufica.combat.battle import UNRESOLVED, spend, timing_refusal
from takumori.games.cthulhufica.session.timing import no_assets
from takumori.games.cthulhufica.sheet.assets import Combo
from takumori.games.cthulhufica.sheet.character import Burster
from takumori.games.cthulhufica.sheet.combos import alone, combo_refusal, ready_combos, reckon, usable_assets
from takumori.games.cthulhufica.sheet.effects import bonuses_for_others, roll_collapse, take_effect, use_combo
from takumori.games.cthulhufica.sheet.terms import ABILITY_OF, TIMINGS, Skill, Timing, Trait
from takumori.games.cthulhufica.state import Blow, Clash, State

_ATTACK_SKILLS: tuple[Skill, ...] = ("melee", "ranged", "power")

DOWN = Text("{who}は倒れています。", "{who} is down.")
_NO_TARGET = Text("攻撃の対象を選んでください。", "Choose whom to attack.")
_NO_ASSET = Text("使うアセットを選んでください。", "Tick the assets to use.")
_NO_DICE = Text("ダイスは1個以上にしてください。", "Roll at least one die.")
_NOTHING_SPENT = Text("戻す使用回数がありません。", "No uses have been spent.")


class T(Catalog, prefix="cthulhufica.action"):
    attacks = Text("{who}が{targets}を攻撃。", "{who} attacks {targets}.")
    aims = Text("{who}が{targets}を対象にした。", "{who} targets {targets}.")
    restored = Text("{who}のアセットの使用回数を戻した。", "{who}’s assets have all their uses again.")


def act(state: State, step: Step, who: str, combo: Combo, targets: tuple[str, ...] = ()) -> State:
    """Roll and pay. What the targets may answer is left in `state.clash`."""
    actor = state.get(who)
    reckoning = reckon(actor, combo, state.settings)
    others = tuple(dict.fromkeys(target for target in targets if target != who))
    # One event for each kind of target, so that a hidden one does not hide the rest.
    for hidden in (False, True):
        if named := tuple(c for c in map(state.get, others) if c.hidden == hidden):
            step.log(T.attacks if reckoning.attack else T.aims, who=actor, targets=named)
    state, roll = use_combo(state, step, who, combo)
    if roll and roll.success is False:
        return state
    on_self = (who,) if who in targets or not targets or reckoning.attack else ()
    unopposed = roll is None and not reckoning.attack
    state = take_effect(state, step, who, reckoning, (*on_self, *others) if unopposed else on_self)
    if unopposed or not others:
        return state
    total = roll.total if roll else None
    blows = (Blow(who, total or 0, reckoning.damage),) if reckoning.attack else ()
    statuses, bonuses = reckoning.target_statuses, bonuses_for_others(actor, reckoning)
    clash = Clash(who, total, reckoning.attack, statuses, others, blows, bonuses, combo.timing)
    return replace(state, clash=clash)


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
        return barred or combo_refusal(state.get(self.who), self.combo)

    def run(self, state: State, step: Step) -> State:
        reckoning = reckon(state.get(self.who), self.combo, state.settings)
        state, roll = use_combo(state, step, self.who, self.combo, self.target)
        if roll and roll.success is False:
            return state
        return take_effect(state, step, self.who, reckoning, (self.who,))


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
        return _NO_TARGET if reckoning.attack and not others else None

    def run(self, state: State, step: Step) -> State:
        return act(spend(state, self.who, self.combo.timing), step, self.who, self.combo, self.targets)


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
        return None if any(asset.used for asset in state.get(self.who).assets) else _NOTHING_SPENT

    def run(self, state: State, step: Step) -> State:
        character = state.get(self.who)
        step.log(T.restored, who=character, sheet_of=character)
        return state.put(replace(character, assets=tuple(replace(a, used=0) for a in character.assets)))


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


def interruptions(state: State) -> Iterator[Act]:
    """The any-time assets that would change the damage now due, on those of their user's side."""
    clash = state.clash
    if clash is None or clash.waiting or not clash.blows:
        return
    blow = clash.blows[0]
    for user in within_reach(state, blow.by):
        for asset in usable_assets(user, "other"):
            hit = [each.target for each in blow.hits if asset.reduction]
            for who in dict.fromkeys((*hit, *([blow.by] if asset.damage else []))):
                reaches = who == user.id or not asset.on_user
                if reaches and user.opposes(state.get(who)) == asset.hinders:
                    yield Act(user.id, alone(asset), (who,))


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


FEATURE = Feature[State](commands=(RollCheck, Act, RollCollapse, RestoreUses), candidates=candidates)
