"""Opposed checks: attacks and their damage, resistance, and resisting again (S5, S13)."""

from collections.abc import Iterator
from typing import Any

from takumori.base.fields import line
from takumori.base.listed import without
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.formula import check_formula, roll_formula
from takumori.dice.result import Roll
from takumori.engine.commands import Command, ForCharacter, Step, event
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.engine.meanings import FALL
from takumori.engine.roster import set_resource
from takumori.engine.tracker import finish_turn
from takumori.engine.world import Missing
from takumori.games.sengensho import plans
from takumori.games.sengensho.attempts import NEEDS_A_ROLL, NO_OPPONENT, attempt_check, own_lot, succeeded
from takumori.games.sengensho.character import Hero
from takumori.games.sengensho.plans import UNROLLED, Plan, plan_of
from takumori.games.sengensho.state import ACTIVE, OWN, PASSIVE, Contest, Defender, Hold, Pair, State
from takumori.games.sengensho.terms import ACTIONS, ATTACKS, Secrecy

UNFINISHED = Text("先に、いまの対抗判定を終えてください。", "Finish the opposed check first.")
_NO_TIME = Text("対抗判定には使えません。", "Not when opposed.")
_OUTSIDE = Text(
    "戦闘に参加していない相手とは、対抗判定ができません。", "Both sides must be in the fight, or neither."
)
_NOT_WAITING = Text("このキャラクターが判定する番ではありません。", "That character has nothing to answer.")
_STILL_WAITING = Text("まだ判定していない相手がいます。", "Someone has yet to answer.")
_NO_DAMAGE = Text("ダメージ式を入力してください。", "Enter a damage formula.")
_NO_HIT = Text("命中した相手がいません。", "Nobody was hit.")
_CANNOT_COVER = Text("このキャラクターはカバーできません。", "That character cannot step in.")


class T(Catalog, prefix="sengensho.contest"):
    aimed = Text("{who} → {targets}", "{who} → {targets}")
    yielded = Text("{who}は判定せずに受けた。", "{who} did not oppose it.")
    stepped_in = Text("{who}が{target}の代わりに受ける。", "{who} steps in for {target}.")
    damage = Text("{who}：ダメージ", "{who}: damage")
    hurt = Text("{who}に{amount}点のダメージ。", "{who} takes {amount} damage.")
    fell = Text("{who}は倒れた。", "{who} is down.")
    won = Text("{who}の「{label}」が{targets}に通った。", "{who}’s “{label}” prevailed over {targets}.")
    lost = Text("{who}の「{label}」は通らなかった。", "{who}’s “{label}” came to nothing.")
    called_off = Text("{who}の「{label}」は取りやめになった。", "{who}’s “{label}” was called off.")
    released = Text("{who}への「{label}」が終わった。", "“{label}” on {who} has ended.")


def contest_of(state: State) -> Contest:
    if state.contest is None:
        raise Missing
    return state.contest


def prevails(state: State, defender: Defender) -> bool | None:
    """Whether the active side beat this defender; None until they answer."""
    if state.attempt(contest_of(state).actor, ACTIVE).fumble:
        return False
    if defender.yielded:
        return True
    answer = state.find_attempt(defender.id, PASSIVE)
    return None if answer is None else not succeeded(state, answer)


def waiting(state: State) -> list[str]:
    defenders = state.contest.defenders if state.contest else ()
    return [each.id for each in defenders if prevails(state, each) is None]


def beaten(state: State) -> list[Defender]:
    return [each for each in contest_of(state).defenders if prevails(state, each)]


def contest_for(hero: Hero, plan: Plan, targets: tuple[str, ...]) -> Contest:
    damage = plans.source_of(hero, plan).damage
    attack = plan.kind in ATTACKS or bool(damage)
    lasting = bool(plan.power) and not attack
    pair = None if attack or lasting or plan.kind != "other" else Pair(plan.trait, plan.skill)
    return Contest(hero.id, tuple(map(Defender, targets)), attack, lasting, damage, pair)


def in_reach(state: State, who: str, plan: Plan, target: str) -> bool:
    """Nobody attacks, or dodges, from outside a fight, where dice take no DP."""
    return not plans.is_aimed(state.get(who), plan) or state.fighting(who) == state.fighting(target)


def answers(contest: Contest, hero: Hero) -> list[Plan]:
    """The checks that suit a defender, the likeliest first. Any other pair may be used too."""
    if pair := contest.pair:
        return [Plan(pair.trait, pair.skill if hero.level(pair.skill) else "")]
    covers = any(each.id == hero.id and each.covers for each in contest.defenders)
    moves = [*hero.moves_of(("cover",) if covers else ()), *hero.moves_of(("dodge", "guard"))]
    reactions, resistance = [plan_of(move) for move in moves], plans.resistance(hero)
    return [resistance, *reactions] if contest.lasting and not covers else [*reactions, resistance]


def _plan_refusal(state: State, who: str, plan: Plan) -> Text | None:
    """Nobody can try at leisure, again and again, against an opponent (S9)."""
    if plan.luck:
        return plans.NOT_SO
    return _NO_TIME if plan.way == "slow" else plans.refusal(state, state.get(who), plan)


def _swap(state: State, who: str, defender: Defender) -> State:
    contest = contest_of(state)
    defenders = tuple(defender if each.id == who else each for each in contest.defenders)
    return replace(state, contest=replace(contest, defenders=defenders))


def _close(state: State) -> State:
    """An attack is the end of its maker's turn."""
    contest = contest_of(state)
    if contest.attack and state.fight and state.fight.has_turn(contest.actor):
        state = finish_turn(state, contest.actor)
    return replace(state, contest=None)


def _with_holds(state: State, targets: list[Defender]) -> State:
    contest = contest_of(state)
    active = state.attempt(contest.actor, ACTIVE)
    for target in targets if contest.lasting else ():
        state, hold_id = state.new_id("hold")
        hold = Hold(hold_id, contest.actor, target.id, active.label, active.total)
        others = (h for h in state.holds if (h.actor, h.who, h.label) != (hold.actor, hold.who, hold.label))
        state = replace(state, holds=(*others, hold))
    return state


@record
class Challenge(ForCharacter[State], wire_name="takumori.games.sengensho.contests.Challenge"):
    """The active side's roll."""

    plan: Plan
    targets: tuple[str, ...]

    def refusal(self, state: State) -> Text | None:
        if state.contest:
            return UNFINISHED
        if not [state.get(each) for each in self.targets] or self.who in self.targets:
            return NO_OPPONENT
        if not all(in_reach(state, self.who, self.plan, each) for each in self.targets):
            return _OUTSIDE
        if self.plan.way in UNROLLED:
            return NEEDS_A_ROLL
        return _plan_refusal(state, self.who, self.plan)

    def run(self, state: State, step: Step) -> State:
        plan, targets = replace(self.plan, target=None), tuple(dict.fromkeys(self.targets))
        step.log(T.aimed, who=state.get(self.who), targets=tuple(map(state.get, targets)), minor=True)
        contest = contest_for(state.get(self.who), plan, targets)
        return attempt_check(replace(state, contest=contest), step, self.who, plan, ACTIVE)


@record
class _Defence(ForCharacter[State]):
    def stale_if_changed(self, view: State) -> object:
        """Several may answer one attack at the same moment, but nobody answers the next by mistake."""
        contest = view.contest
        return view.find(self.who), view.fight, contest and view.find_attempt(contest.actor, ACTIVE)

    def refusal(self, state: State) -> Text | None:
        return None if self.who in waiting(state) else _NOT_WAITING


@record
class Oppose(_Defence, wire_name="takumori.games.sengensho.contests.Oppose"):
    plan: Plan

    def refusal(self, state: State) -> Text | None:
        if self.plan.kind in ACTIONS:
            return plans.NOT_SO
        return super().refusal(state) or _plan_refusal(state, self.who, self.plan)

    def run(self, state: State, step: Step) -> State:
        return attempt_check(state, step, self.who, replace(self.plan, target=None), PASSIVE)


@record
class Yield(_Defence, wire_name="takumori.games.sengensho.contests.Yield"):
    def run(self, state: State, step: Step) -> State:
        with step.about(state.get(contest_of(state).actor)):
            step.log(T.yielded, who=state.get(self.who), minor=True)
        return _swap(state, self.who, Defender(self.who, yielded=True))


@record
class StepIn(_Defence, wire_name="takumori.games.sengensho.contests.StepIn"):
    """`by` becomes the defender in `who`'s place."""

    by: str

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return state.plays(viewer, self.by)

    def refusal(self, state: State) -> Text | None:
        if reason := super().refusal(state):
            return reason
        contest = contest_of(state)
        involved = (contest.actor, *(each.id for each in contest.defenders))
        absent = state.fighting(self.who) and not state.fighting(self.by)
        return _CANNOT_COVER if absent or self.by in involved or not state.get(self.by).standing else None

    def run(self, state: State, step: Step) -> State:
        with step.about(state.get(contest_of(state).actor)):
            step.log(T.stepped_in, who=state.get(self.by), target=state.get(self.who))
        return _swap(state, self.who, Defender(self.by, covers=True))


@record
class _Ending(Command[State]):
    def open_to(self, state: State, viewer: Viewer) -> bool:
        return state.contest is not None and state.plays(viewer, state.contest.actor) and not waiting(state)


def hurt(state: State, step: Step, who: str, amount: int) -> State:
    hero, amount = state.get(who), max(amount, 0)
    step.log(T.hurt, who=hero, amount=amount, sheet_of=hero)
    state = set_resource(state, step, who, "hp", hero.hp - amount, minor=True)
    if hero.standing and not state.get(who).standing:
        step.log(T.fell, who=hero)
    return state


@record("sengensho.DealDamage")
class DealDamage(_Ending, wire_name="takumori.games.sengensho.contests.DealDamage"):
    """One roll serves every hit."""

    formula: str = line(
        Text("ダメージ式", "Damage"),
        hint=Text("2D6+3 のような式。", "A formula such as 2D6+3."),
        validate=check_formula,
    )
    """Counts only where the attack has none of its own."""

    def refusal(self, state: State) -> Text | None:
        if waiting(state):
            return _STILL_WAITING
        if not beaten(state):
            return _NO_HIT
        return None if contest_of(state).damage or self.formula else _NO_DAMAGE

    def run(self, state: State, step: Step) -> State:
        contest = contest_of(state)
        actor = state.get(contest.actor)
        roll = roll_formula(contest.damage or self.formula, step.dice_as(lambda: event(T.damage, who=actor)))
        told = event(T.damage, who=actor, roll=roll, sheet_of=actor)
        step.tell(lambda: told.or_else(event(T.damage, who=actor, roll=Roll("", roll.total))))
        for defender in beaten(state):
            reduction = state.get(defender.id).armour + defender.reduction
            state = hurt(state, step, defender.id, (roll.total or 0) - reduction)
        return _close(state)


@record
class Conclude(_Ending, wire_name="takumori.games.sengensho.contests.Conclude"):
    """End the contest without damage."""

    def refusal(self, state: State) -> Text | None:
        return _STILL_WAITING if waiting(state) else None

    def run(self, state: State, step: Step) -> State:
        actor, losers = state.get(contest_of(state).actor), beaten(state)
        label = state.attempt(actor.id, ACTIVE).label
        if losers:
            step.log(T.won, who=actor, label=label, targets=tuple(state.get(each.id) for each in losers))
        else:
            step.log(T.lost, who=actor, label=label)
        return _close(_with_holds(state, losers))


@record
class CallOff(Command[State], wire_name="takumori.games.sengensho.contests.CallOff"):
    """Nobody wins or loses, and the turn goes on. What the rolls so far cost stays spent."""

    def run(self, state: State, step: Step) -> State:
        actor = state.get(contest_of(state).actor)
        step.log(T.called_off, who=actor, label=state.attempt(actor.id, ACTIVE).label)
        return replace(state, contest=None)


def hold_target(state: State, hold: Hold) -> int:
    """What beats the effect's ordinary total, even if it was an automatic success (S5)."""
    return hold.total + (state.settings.tie == "active")


@record
class ResistAgain(Command[State], wire_name="takumori.games.sengensho.contests.ResistAgain"):
    hold: str
    plan: Plan

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return state.plays(viewer, state.hold(self.hold).who)

    def stale_if_changed(self, view: State) -> object:
        return [(hold, own_lot(view, hold.who)) for hold in view.holds if hold.id == self.hold]

    def refusal(self, state: State) -> Text | None:
        if self.plan.luck or self.plan.kind != "other":
            return plans.NOT_SO
        return plans.refusal(state, state.get(state.hold(self.hold).who), self.plan)

    def run(self, state: State, step: Step) -> State:
        hold = state.hold(self.hold)
        plan = replace(self.plan, target=hold_target(state, hold))
        secrecy: Secrecy = "hidden" if state.get(hold.actor).hidden else "open"
        return attempt_check(state, step, hold.who, plan, OWN, secrecy=secrecy, frees=hold.id)


@record
class Release(Command[State], wire_name="takumori.games.sengensho.contests.Release"):
    hold: str

    def run(self, state: State, step: Step) -> State:
        hold = state.hold(self.hold)
        with step.about(state.get(hold.actor)):
            step.log(T.released, who=state.get(hold.who), label=hold.label)
        return replace(state, holds=without(state.holds, hold))


def candidates(state: State) -> Iterator[Command[State]]:
    for hold in state.holds:
        yield from (ResistAgain(hold.id, Plan("will")), Release(hold.id))
    if state.contest:
        yield from (DealDamage(), Conclude(), CallOff())
        for who in waiting(state):
            yield from (Yield(who), Oppose(who, Plan("will", way="token")))
            yield from (Oppose(who, plan) for plan in answers(state.contest, state.get(who)))
            yield from (StepIn(who, hero.id) for hero in state.characters)
    elif state.fight and (actor := state.find(state.fight.unseen or state.fight.current)):
        sources: tuple[Any, ...] = (*actor.moves_of(ACTIONS), *actor.powers)
        for foe in state.characters:
            if foe.opposes(actor) and foe.standing:
                yield from (Challenge(actor.id, plan_of(source), (foe.id,)) for source in sources)


FEATURE = Feature[State](
    commands=(Challenge, Oppose, Yield, StepIn, DealDamage, Conclude, CallOff, ResistAgain, Release),
    candidates=candidates,
    meanings={T.fell: FALL},
)
