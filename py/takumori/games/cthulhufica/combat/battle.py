"""A fight's rounds: setup, an initiative and a main process for each fighter by 行動値, and cleanup."""

from collections.abc import Iterator

from takumori.base.listed import without
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine import tracker
from takumori.engine.commands import Command, Step
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.engine.meanings import FALL
from takumori.engine.tracker import able, fight_of, finish_turn, whose_turn, with_fight
from takumori.games.cthulhufica.session import timing as scene_timing
from takumori.games.cthulhufica.sheet.combos import usable_assets
from takumori.games.cthulhufica.sheet.effects import end_period, end_scene, end_turn
from takumori.games.cthulhufica.sheet.terms import TIMINGS, Timing
from takumori.games.cthulhufica.state import Spent, State

PROCESSES = {
    "setup": TIMINGS["setup"],
    "initiative": TIMINGS["initiative"],
    "main": Text("メイン", "Main"),
    "cleanup": TIMINGS["cleanup"],
}
UNRESOLVED = Text(
    "先にリアクションとダメージを解決してください。", "Settle the reactions and the damage first."
)

_NOT_NOW = Text("いまは{timing}のタイミングではありません。", "This is not the time for “{timing}”.")
_NOT_THEIR_TURN = Text("{who}の手番ではありません。", "It is not {who}’s turn.")
_WITHDRAWN = Text("戦闘から離脱しています。", "That character has withdrawn.")
_NOT_DOWN = Text(
    "とどめを刺せるのは、倒れている相手だけです。", "Only someone who is down can be finished off."
)


class T(Catalog, prefix="cthulhufica.battle"):
    setup_over = Text("セットアッププロセスを終えた。", "The setup process is over.")
    main = Text("{who}のメインプロセス。", "{who}’s main process.")
    finished = Text("{who}はとどめを刺され、死亡した。", "{who} was finished off, and is dead.")


def begin_battle(state: State, step: Step, fighters: tuple[str, ...]) -> State:
    state = tracker.StartFight(fighters).run(replace(state, clash=None, spent=()), step)
    return with_fight(end_period(state, "round"), process="setup")


def end_battle(state: State, step: Step) -> State:
    return end_scene(tracker.end_fight(replace(state, spent=()), step), step)


def timing_refusal(state: State, who: str, timing: Timing) -> Text | None:
    """Why a fighter cannot act with this timing now. With no fight, it is up to the scene."""
    fight = state.fight
    if fight is None:
        return scene_timing.refusal(state, who, timing)
    if who not in fight.fighters or timing == "other":
        return None
    if who in fight.out:
        return _WITHDRAWN
    if Spent(who, timing) in state.spent:
        return scene_timing.ALREADY(timing=TIMINGS[timing])
    if who == fight.unseen and timing != "reaction":  # No process waits for a hidden fighter.
        return None
    if fight.process == "main" and timing in ("minor", "major"):
        return None if fight.current == who else _NOT_THEIR_TURN(who=state.get(who).title)
    unbegun = fight.process == "main" and Spent(fight.current, "minor") not in state.spent
    if timing == fight.process or (timing == "initiative" and unbegun):
        return None
    return _NOT_NOW(timing=TIMINGS[timing])


def spend(state: State, who: str, timing: Timing) -> State:
    if state.fight is None:
        return scene_timing.spend(state, who, timing)
    if who not in state.fight.fighters or timing == "other":
        return state
    return replace(state, spent=(*state.spent, Spent(who, timing)))


def give_back(state: State, who: str, timing: Timing) -> State:
    if state.fight is None:
        return scene_timing.give_back(state, who, timing)
    return replace(state, spent=without(state.spent, Spent(who, timing)))


def stops_for_initiative(state: State) -> bool:
    """Only if a PC could use the process: a stop for an NPC would betray its assets."""
    return any(c.is_open and usable_assets(c, "initiative") for c in able(state))


def _to_next_turn(state: State) -> State:
    process = "initiative" if stops_for_initiative(state) else "main"
    unseen = fight_of(state).unseen
    kept = tuple(each for each in state.spent if each.timing in ("setup", "cleanup") or each.who == unseen)
    return with_fight(replace(state, spent=kept), process=process, current="")


def _after_major(state: State, who: str) -> State:
    if (actor := state.find(who)) and actor.hidden:
        return replace(state, spent=tuple(each for each in state.spent if each.who != who))
    return _to_next_turn(state)


def after_command(state: State, step: Step) -> State:
    """A major action ends its turn once resolved, and the process follows from who has yet to act."""
    if state.fight is None:
        return replace(state, spent=()) if state.spent else state
    state = tracker.sort_turns(state)
    if state.clash is None:
        for each in state.spent:
            if each.timing == "major":
                state = _after_major(finish_turn(state, each.who), each.who)
    fight = fight_of(state)
    if fight.current and fight.process != "main":  # The GM gave someone the turn.
        return with_fight(state, process="main")
    if fight.process == "setup" or state.clash:
        return state
    if whose_turn(state) is None:
        return with_fight(state, process="cleanup")
    return _to_next_turn(state) if fight.process == "cleanup" else state


@record
class StartBattle(Command[State], wire_name="takumori.games.cthulhufica.battle.StartBattle"):
    fighters: tuple[str, ...]

    def refusal(self, state: State) -> Text | None:
        return tracker.StartFight(self.fighters).refusal(state)

    def run(self, state: State, step: Step) -> State:
        return begin_battle(state, step, self.fighters)


@record
class EndBattle(tracker.InFight, wire_name="takumori.games.cthulhufica.battle.EndBattle"):
    def run(self, state: State, step: Step) -> State:
        return end_battle(state, step)


@record
class Proceed(Command[State], wire_name="takumori.games.cthulhufica.battle.Proceed"):
    """On to the next process. In a main process, the fighter gives up what is left of the turn."""

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return state.fight is not None and state.plays(viewer, state.fight.current)

    def refusal(self, state: State) -> Text | None:
        if state.fight is None:
            return tracker.NO_FIGHT
        return UNRESOLVED if state.clash else None

    def run(self, state: State, step: Step) -> State:
        process, actor = fight_of(state).process, whose_turn(state)
        if process == "setup":
            step.log(T.setup_over, minor=True)
            return _to_next_turn(state)
        if actor is None:
            state = tracker.next_round(end_period(replace(state, spent=()), "round"), step)
            return with_fight(state, process="setup")
        if process == "initiative":
            step.log(T.main, who=actor, minor=True)
            return with_fight(state, process="main")
        step.log(tracker.T.acted, who=actor, minor=True)
        return _to_next_turn(finish_turn(end_turn(state, actor.id), actor.id))


@record
class FinishOff(Command[State], wire_name="takumori.games.cthulhufica.battle.FinishOff"):
    """とどめを刺す: short of an asset, the only way that a burster dies."""

    who: str

    def refusal(self, state: State) -> Text | None:
        character = state.get(self.who)
        return _NOT_DOWN if character.hp or character.dead else None

    def run(self, state: State, step: Step) -> State:
        character = state.get(self.who)
        step.log(T.finished, who=character)
        return state.put(replace(character, dead=True))


def candidates(state: State) -> Iterator[Command[State]]:
    if state.fight:
        yield from (Proceed(), EndBattle())
        yield from (FinishOff(who) for who in state.fight.fighters)


FEATURE = Feature[State](
    commands=(StartBattle, EndBattle, Proceed, FinishOff),
    candidates=candidates,
    after_command=after_command,
    meanings={T.finished: FALL},
)
