"""A fight from the declarations to its end (H5, H7 to H11, H17, H18). A step with nothing to decide is no stop."""

from collections.abc import Iterator

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.games import tracker
from takumori.games.commands import Command, Step
from takumori.games.events import Viewer
from takumori.games.howling import attacks
from takumori.games.howling.belongings import TIMINGS
from takumori.games.howling.character import LINES, Hero, Line
from takumori.games.howling.scenes import change_scene
from takumori.games.howling.skills import end_turn, expire_boosts
from takumori.games.howling.state import Outcome, Scene, State, Turn
from takumori.games.howling.timing import UNRESOLVED, Act, deciders, plays, plays_all
from takumori.games.roster import RemoveCharacter
from takumori.games.tracker import NO_FIGHT, able, fight_of, with_fight

PROCESSES = {
    "formation": Text("配置の宣言", "Taking places"),
    "setup": TIMINGS["setup"],
    "initiative": TIMINGS["initiative"],
    "main": Text("メインプロセス", "Main process"),
    "cleanup": TIMINGS["cleanup"],
}

_NEW_TURN = Turn()
_ONE_SIDED = Text(
    "味方とエネミーの両方に、戦えるキャラクターが必要です。", "Both sides need someone who can fight."
)
_NONE_FALLEN = Text("倒れたエネミーはいません。", "No enemy has fallen.")
_NOT_NEXT = Text("宣言は行動値の低い順です。", "Places are declared from the lowest initiative up.")


class T(Catalog, prefix="howling.round"):
    declared = Text("{who}は{line}。", "{who}: {line}.")
    advanced = Text("前衛がいないため、{who}は前衛に出た。", "With nobody in front, {who} had to advance.")
    declined = Text("{timing}のスキルは使わなかった。", "No more “{timing}” skills were used.")
    won = Text("戦闘終了：味方の勝利。", "The fight is over: the PCs’ side has won.")
    lost = Text("戦闘終了：味方の敗北。", "The fight is over: the PCs’ side has lost.")
    drawn = Text("戦闘終了：戦える者がいなくなった。", "The fight is over: nobody is left to fight.")


@record
class StartBattle(Command[State]):
    fighters: tuple[str, ...]

    def refusal(self, state: State) -> Text | None:
        sides = {hero.is_enemy for hero in map(state.get, self.fighters) if hero.standing}
        return tracker.StartFight(self.fighters).refusal(state) or (None if len(sides) == 2 else _ONE_SIDED)

    def run(self, state: State, step: Step) -> State:
        state = change_scene(state, step, Scene(kind="combat"))
        return with_fight(tracker.StartFight(self.fighters).run(state, step), process="formation")


def _end(state: State, step: Step, outcome: Outcome) -> State:
    step.log(getattr(T, outcome) if outcome else tracker.T.ended)
    state = replace(state, fight=None, clash=None, turn=_NEW_TURN, passed=())
    return replace(change_scene(state, step, Scene()), outcome=outcome)


@record
class EndBattle(Command[State]):
    def refusal(self, state: State) -> Text | None:
        return None if state.fight else NO_FIGHT

    def run(self, state: State, step: Step) -> State:
        return _end(state, step, "")


@record
class ClearField(Command[State]):
    """Delete the enemies who are down or dead."""

    def refusal(self, state: State) -> Text | None:
        return None if self._fallen(state) else _NONE_FALLEN

    def run(self, state: State, step: Step) -> State:
        for who in self._fallen(state):
            state = RemoveCharacter(who).run(state, step)
        return state

    def _fallen(self, state: State) -> list[str]:
        return [hero.id for hero in state.characters if hero.is_enemy and not hero.standing]


def undeclared(state: State) -> list[Hero]:
    """Those who have yet to take a place, in the order in which they declare."""
    return [hero for hero in reversed(able(state)) if not hero.place]


def _take_place(state: State, step: Step, hero: Hero, line: Line) -> State:
    step.log(T.declared, who=hero, line=LINES[line], minor=True)
    return state.put(replace(hero, place=line))


@record
class Declare(Act):
    line: Line

    def refusal(self, state: State) -> Text | None:
        return None if [hero.id for hero in undeclared(state)[:1]] == [self.who] else _NOT_NEXT

    def run(self, state: State, step: Step) -> State:
        return _take_place(state, step, state.get(self.who), self.line)


@record
class Proceed(Command[State]):
    """Leave the rest of this process undone: usual places, no more skills, or no more actions."""

    def open_to(self, state: State, viewer: Viewer) -> bool:
        if state.fight is None:
            return False
        return plays(state, viewer, state.fight.current) or plays_all(state, viewer, deciders(state))

    def refusal(self, state: State) -> Text | None:
        return NO_FIGHT if state.fight is None else UNRESOLVED if state.clash else None

    def run(self, state: State, step: Step) -> State:
        fight = fight_of(state)
        if fight.process == "formation":
            return with_fight(state, process="setup")
        if fight.process == "main":
            step.log(tracker.T.acted, who=state.get(fight.current), minor=True)
            return replace(state, turn=Turn((), "major", fight.current))
        step.log(T.declined, timing=PROCESSES[fight.process], minor=True)
        return replace(state, passed=fight.fighters)


def _count_the_fallen(state: State) -> State:
    """The dead leave the fight, and those who are down count as having acted."""
    for hero in state.characters:
        if not hero.standing and hero.id in (fight := fight_of(state)).fighters:
            if hero.dead:
                state = replace(state, fight=fight.without(hero.id))
            elif hero.id not in fight.acted or hero.id == fight.current:
                state = tracker.finish_turn(state, hero.id)
    return state


def _close_ranks(state: State, step: Step, fighters: list[Hero]) -> State:
    """Latecomers take their usual places, and a side with no front is forced forward."""
    for hero in state.characters:
        if not hero.place and hero.id in fight_of(state).fighters:
            state = _take_place(state, step, hero, hero.usual_line)
            fighters = able(state)
    held = {hero.is_enemy for hero in fighters if hero.place == "front"}
    for side in () if len(held) == 2 else {False, True} - held:
        rear = [c for c in state.turn_order() if c.is_enemy == side and c.place == "rear"]
        for hero in rear:
            state = state.put(replace(hero, place="front"))
        for hidden in (False, True):  # Naming a hidden one with the rest would keep the news from players.
            if named := tuple(hero for hero in rear if hero.hidden == hidden):
                step.log(T.advanced, who=named)
    return state


def _begin(state: State, process: str, current: str = "") -> State:
    return replace(state, fight=replace(fight_of(state), process=process, current=current), passed=())


def _move_on(state: State, step: Step, fighters: list[Hero]) -> State:
    """Run through the processes until one needs a decision."""
    fight, turn = fight_of(state), state.turn
    if turn.taken == "major" or (turn.taken and turn.by in fight.acted):
        state = end_turn(state)
        fight = fight_of(state)
    if fight.current and fight.current not in fight.out:
        if state.turn.by not in ("", fight.current):  # The GM gave the turn to someone else.
            state = replace(state, turn=_NEW_TURN)
        return state if fight.process == "main" else _begin(state, "main", fight.current)
    if fight.process == "main":
        state = _begin(replace(state, turn=_NEW_TURN), "initiative")
    while not deciders(state, fighters):
        fight = fight_of(state)
        if fight.process == "setup":
            state = _begin(state, "initiative")
        elif fight.process == "cleanup":
            state = _begin(tracker.next_round(expire_boosts(state, "round"), step), "setup")
            state = _count_the_fallen(state)
        elif actor := next((hero for hero in fighters if hero.id not in fight.acted), None):
            return _begin(state, "main", actor.id)
        else:
            state = _begin(state, "cleanup")
    return state


def settle(state: State, step: Step) -> State:
    if state.fight is None:
        return state
    state = _count_the_fallen(attacks.advance(state, step))
    if state.clash:
        return state
    fighters = able(state)
    sides = {hero.is_enemy for hero in fighters}
    if len(sides) < 2:
        return _end(state, step, "drawn" if not sides else "lost" if True in sides else "won")
    fight = fight_of(state)
    if fight.process == "formation":
        if not fight.current and not all(hero.place for hero in fighters):
            return state
        state = with_fight(state, process="setup")
    return _move_on(_close_ranks(state, step, fighters), step, fighters)


def candidates(state: State) -> Iterator[Command[State]]:
    if state.fight is None:
        yield StartBattle(tuple(c.id for c in state.characters if c.side != "ally" and not c.dead))
        return
    yield from (Proceed(), EndBattle())
    if state.fight.process == "formation":
        yield from (Declare(hero.id, line) for hero in undeclared(state)[:1] for line in LINES)


def veil(state: State, view: State, viewer: Viewer) -> State:
    """Scenes are open to all. Of the turn, players know what concerns those whom they see."""
    turn = state.turn
    waiting = tuple(who for who in turn.waiting if view.find(who))
    return replace(
        view,
        scene=state.scene,
        past_scenes=state.past_scenes,
        outcome=state.outcome,
        turn=replace(turn, waiting=waiting) if view.find(turn.by) else Turn(waiting),
        passed=tuple(hero.id for hero in view.pcs if hero.id in state.passed),
    )
