"""Using a combo: alone, or on targets, who then react."""

from collections.abc import Iterator

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.games.commands import Command, Step, readers_of
from takumori.games.cthulhufica.assets import Combo
from takumori.games.cthulhufica.battle import UNRESOLVED, plays, spend, timing_refusal
from takumori.games.cthulhufica.combos import combo_refusal, ready_combos, reckon
from takumori.games.cthulhufica.effects import give_statuses, roll_collapse, use_combo
from takumori.games.cthulhufica.state import Blow, Clash, State
from takumori.games.cthulhufica.story.timing import needs_leave, no_assets
from takumori.games.cthulhufica.terms import ABILITY_OF, TIMINGS, Skill
from takumori.games.events import PLAYERS, Viewer
from takumori.games.tracker import able

_ATTACK_SKILLS: tuple[Skill, ...] = ("melee", "ranged", "power")

DOWN = Text("{who}は倒れています。", "{who} is down.")
_NO_TARGET = Text("攻撃の対象を選んでください。", "Choose whom to attack.")
_NO_ASSET = Text("使うアセットを選んでください。", "Tick the assets to use.")
_NOTHING_SPENT = Text("使用回数は減っていません。", "No uses have been spent.")


class T(Catalog, prefix="cthulhufica.action"):
    attacks = Text("{who}が{targets}を攻撃。", "{who} attacks {targets}.")
    aims = Text("{who}が{targets}を対象にした。", "{who} targets {targets}.")
    restored = Text("{who}のアセットの使用回数を戻した。", "{who}’s assets have all their uses again.")


def act(state: State, step: Step, who: str, combo: Combo, targets: tuple[str, ...] = ()) -> State:
    """Roll and pay. What the targets may answer is left in `state.clash`."""
    actor = state.get(who)
    reckoning = reckon(actor, combo, state.settings)
    others = tuple(target for target in targets if target != who)
    # One event for each kind of target, so that a hidden one does not hide the rest.
    for hidden in (False, True):
        if named := tuple(c for c in map(state.get, others) if c.hidden == hidden):
            step.log(T.attacks if reckoning.attack else T.aims, who=actor, targets=named)
    state, roll = use_combo(state, step, who, combo)
    if roll and roll.success is False:
        return state
    if who in targets or not targets:
        state = give_statuses(state, step, who, reckoning.statuses)
    if roll is None and not reckoning.attack:
        for target in others:
            state = give_statuses(state, step, target, reckoning.statuses)
        return state
    if not others:
        return state
    total = roll.total if roll else None
    blows = (Blow(who, total or 0, reckoning.damage),) if reckoning.attack else ()
    return replace(state, clash=Clash(who, total, reckoning.attack, reckoning.statuses, others, blows))


@record
class ByCharacter(Command[State]):
    who: str

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return plays(state, viewer, self.who)


@record
class RollCheck(ByCharacter):
    """A check or a combo straight from the sheet. It takes nobody's turn."""

    combo: Combo
    target: int | None = None

    def refusal(self, state: State) -> Text | None:
        barred = no_assets(state, self.combo.timing) if self.combo.every_asset else None
        return barred or combo_refusal(state.get(self.who), self.combo)

    def run(self, state: State, step: Step) -> State:
        reckoning = reckon(state.get(self.who), self.combo, state.settings)
        state, roll = use_combo(state, step, self.who, self.combo, self.target)
        if reckoning.attack or (roll and roll.success is False):
            return state
        return give_statuses(state, step, self.who, reckoning.statuses)


@record
class Act(ByCharacter):
    """In a fight or a drama scene, it takes the character's chance to act with the combo's timing."""

    combo: Combo
    targets: tuple[str, ...] = ()

    def open_to(self, state: State, viewer: Viewer) -> bool:
        lead = needs_leave(state, self.who)
        return plays(state, viewer, lead or self.who) and plays(state, PLAYERS, self.who)

    def refusal(self, state: State) -> Text | None:
        actor, timing = state.get(self.who), self.combo.timing
        if state.clash:
            return UNRESOLVED
        if not actor.standing and timing != "other":
            return DOWN(who=actor.title)
        if reason := timing_refusal(state, self.who, timing) or combo_refusal(actor, self.combo):
            return reason
        reckoning = reckon(actor, self.combo, state.settings)
        if timing != "major" and not reckoning.assets:
            return _NO_ASSET
        others = [state.get(target) for target in self.targets if target != self.who]
        return _NO_TARGET if reckoning.attack and not others else None

    def run(self, state: State, step: Step) -> State:
        return act(spend(state, self.who, self.combo.timing), step, self.who, self.combo, self.targets)


@record
class RollCollapse(ByCharacter):
    """For an asset or an event that the sheet does not know."""

    dice: int

    def run(self, state: State, step: Step) -> State:
        return roll_collapse(state, step, self.who, self.dice, f"{self.dice}D10")


@record
class RestoreUses(ByCharacter):
    """For a new scenario."""

    def refusal(self, state: State) -> Text | None:
        return None if any(asset.used for asset in state.get(self.who).assets) else _NOTHING_SPENT

    def run(self, state: State, step: Step) -> State:
        character = state.get(self.who)
        step.log(T.restored, who=character, audience=readers_of(character))
        return state.put(replace(character, assets=tuple(replace(a, used=0) for a in character.assets)))


def plain_attack(state: State, who: str) -> Combo:
    """With no assets, and the attack skill that does best."""
    character = state.get(who)
    best = max(_ATTACK_SKILLS, key=lambda s: character.score(ABILITY_OF[s]) + 2 * character.score(s))
    return Combo(skill=best, attack=True)


def candidates(state: State) -> Iterator[Command[State]]:
    fighters = able(state)
    for actor in fighters if state.clash is None else ():
        foes = [c.id for c in fighters if (c.side == "enemy") != (actor.side == "enemy")]
        for timing in TIMINGS:
            if timing_refusal(state, actor.id, timing):
                continue
            plain = [plain_attack(state, actor.id)] if timing == "major" else []
            for combo in (*ready_combos(actor, timing), *plain):
                yield Act(actor.id, combo)
                yield from (Act(actor.id, combo, (foe,)) for foe in foes)
                yield Act(actor.id, combo, tuple(foes))
