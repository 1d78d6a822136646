"""A fight: everyone declares DP, acts in that order, and recovers DP as the round turns."""

from collections.abc import Iterator

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine import tracker
from takumori.engine.commands import Command, ForCharacter, Step
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.engine.tracker import fight_of, with_fight
from takumori.games.sengensho.attempts import own_lot
from takumori.games.sengensho.calls import waiting
from takumori.games.sengensho.check import USUAL_DICE
from takumori.games.sengensho.contests import UNFINISHED
from takumori.games.sengensho.state import OWN, SECRET, State

DECLARING, ACTING = "declare", "main"

_NOT_DECLARING = Text("DPの宣言は終わっています。", "The DP have already been declared.")
_STILL_DECLARING = Text("先にDPの宣言を終えてください。", "Finish declaring DP first.")
_OUT_OF_RANGE = Text("宣言できるDPは0〜{most}です。", "Declare 0 to {most} DP.")


class T(Catalog, prefix="sengensho.battle"):
    declared = Text("{who}はDP{dp}を宣言した。", "{who} declared {dp} DP.")
    ordered = Text("行動順：{order}", "Order: {order}")
    recovered = Text("{who}のDP：{old} → {new}", "{who}’s DP: {old} → {new}")


def _moved_on(state: State) -> State:
    """It is too late to amend the rolls from the sheets, or those of a call that everyone has answered."""
    unanswered = tuple(call for call in state.calls if waiting(state, call))
    attempts = tuple(each for each in state.attempts if each.place not in (OWN, SECRET))
    return replace(state, calls=unanswered, attempts=attempts)


@record
class StartFight(Command[State], wire_name="takumori.games.sengensho.battle.StartFight"):
    fighters: tuple[str, ...]

    def refusal(self, state: State) -> Text | None:
        return tracker.StartFight(self.fighters).refusal(state)

    def run(self, state: State, step: Step) -> State:
        state = tracker.StartFight(self.fighters).run(state, step)
        for hero in state.turn_order():
            state = state.put(replace(hero, dp_spent=0, declared=USUAL_DICE))
        return with_fight(_moved_on(state), process=DECLARING)


@record
class Declare(ForCharacter[State], wire_name="takumori.games.sengensho.battle.Declare"):
    """A declaration sets the order. DP is spent only when dice are rolled."""

    dp: int

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return super().open_to(state, viewer) and fight_of(state).process == DECLARING

    def stale_if_changed(self, view: State) -> object:
        return own_lot(view, self.who), view.fight and view.fight.process

    def refusal(self, state: State) -> Text | None:
        most = state.get(self.who).dp
        reason = tracker.OnFighter(self.who).refusal(state)
        return reason or (None if 0 <= self.dp <= most else _OUT_OF_RANGE(most=most))

    def run(self, state: State, step: Step) -> State:
        hero = state.get(self.who)
        step.log(T.declared, who=hero, dp=self.dp, sheet_of=hero, minor=True)
        return state.put(replace(hero, declared=self.dp))


@record
class BeginTurns(Command[State], wire_name="takumori.games.sengensho.battle.BeginTurns"):
    def refusal(self, state: State) -> Text | None:
        if state.fight is None:
            return tracker.NO_FIGHT
        return None if state.fight.process == DECLARING else _NOT_DECLARING

    def run(self, state: State, step: Step) -> State:
        step.log(T.ordered, order=tuple(tracker.in_sight(tracker.able(state))), minor=True)
        return with_fight(state, process=ACTING)


def _not_now(state: State) -> Text | None:
    if state.fight is None:
        return tracker.NO_FIGHT
    return _STILL_DECLARING if state.fight.process == DECLARING else UNFINISHED if state.contest else None


@record
class EndTurn(ForCharacter[State], wire_name="takumori.games.sengensho.battle.EndTurn"):
    def open_to(self, state: State, viewer: Viewer) -> bool:
        return super().open_to(state, viewer) and fight_of(state).current == self.who

    def refusal(self, state: State) -> Text | None:
        return _not_now(state) or tracker.OnFighter(self.who).refusal(state)

    def run(self, state: State, step: Step) -> State:
        return tracker.SetActed(self.who, True).run(state, step)


@record
class NextRound(Command[State], wire_name="takumori.games.sengensho.battle.NextRound"):
    """Each declaration stands for the next round, as far as the DP reach.

    The GM's order gives way to the new declarations.
    """

    def refusal(self, state: State) -> Text | None:
        return _not_now(state)

    def run(self, state: State, step: Step) -> State:
        state = tracker.next_round(state, step)
        for hero in tracker.able(state):
            rested = hero.with_resource("dp", hero.dp + hero.recovery)
            if rested.dp != hero.dp:
                step.log(T.recovered, who=hero, old=hero.dp, new=rested.dp, sheet_of=hero, minor=True)
            state = state.put(replace(rested, declared=min(hero.declared, rested.dp)))
        return with_fight(_moved_on(state), process=DECLARING, order=())


@record
class EndFight(tracker.InFight, wire_name="takumori.games.sengensho.battle.EndFight"):
    def run(self, state: State, step: Step) -> State:
        rested = tuple(replace(hero, dp_spent=0) for hero in state.characters)
        return tracker.end_fight(replace(_moved_on(state), characters=rested, contest=None), step)


def after_command(state: State, step: Step) -> State:
    """Those outside the fight have declared nothing, and nobody declares more than they have."""
    fighters = state.fight.fighters if state.fight else ()
    for hero in state.characters:
        if hero.declared and hero.id not in fighters:
            state = state.put(replace(hero, declared=0))
    if state.fight and state.fight.process == DECLARING:
        state = tracker.sort_turns(state)
        if fight_of(state).current:  # The GM has given someone the turn.
            return with_fight(state, process=ACTING)
        for hero in state.turn_order():
            if hero.declared > hero.dp:
                state = state.put(replace(hero, declared=hero.dp))
    return state


def candidates(state: State) -> Iterator[Command[State]]:
    if state.fight is None:
        yield StartFight(tuple(hero.id for hero in state.characters if hero.standing))
        return
    yield from (BeginTurns(), NextRound(), EndFight())
    if fight_of(state).process == DECLARING:
        for hero in tracker.able(state):
            yield from (Declare(hero.id, hero.declared + by) for by in (-1, 1))
    elif actor := tracker.whose_turn(state):
        yield EndTurn(actor.id)


FEATURE = Feature[State](
    commands=(StartFight, Declare, BeginTurns, EndTurn, NextRound, EndFight),
    candidates=candidates,
    after_command=after_command,
)
