"""A fight from the declarations to its end (H5, H7 to H11, H17, H18). A step with nothing to decide is no stop."""

from collections.abc import Iterator

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine import tracker
from takumori.engine.commands import Command, Step
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.engine.roster import RemoveCharacter
from takumori.engine.tracker import NO_FIGHT, able, fight_of, in_sight, with_fight
from takumori.games.howling import attacks
from takumori.games.howling.belongings import TIMINGS
from takumori.games.howling.character import LINES, Hero, Line
from takumori.games.howling.health import counted_as_acted
from takumori.games.howling.landing import end_process, expire
from takumori.games.howling.responses import responders
from takumori.games.howling.scenes import change_scene
from takumori.games.howling.skills import end_turn
from takumori.games.howling.state import Aside, Outcome, State, Turn
from takumori.games.howling.timing import UNRESOLVED, Act, deciders, moment_of, plays_all

PROCESSES = {
    "formation": Text("位置の宣言", "Taking places"),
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
_NO_CHANCE = Text("いま使えるスキルはありません。", "There is no skill to use now.")
_NOT_NEXT = Text("宣言は行動値の低い順です。", "Places are declared from the lowest initiative up.")


class T(Catalog, prefix="howling.round"):
    declared = Text("{who}は{line}を宣言した。", "{who}: {line}.")
    advanced = Text("前衛がいないため、{who}は前衛に出た。", "With nobody in front, {who} had to advance.")
    declined = Text("{timing}のスキルは使わなかった。", "No more “{timing}” skills were used.")
    passed = Text("{who}はスキルを使わなかった。", "{who} used no skill.")
    won = Text("戦闘終了：味方の勝利。", "The fight is over: the PCs’ side has won.")
    lost = Text("戦闘終了：味方の敗北。", "The fight is over: the PCs’ side has lost.")
    lurking = Text("{who}は伏せられたまま残っている。", "{who} is still there, hidden.")
    drawn = Text("戦闘終了：戦える者がいなくなった。", "The fight is over: nobody is left to fight.")


@record
class StartBattle(Command[State], wire_name="takumori.games.howling.rounds.StartBattle"):
    fighters: tuple[str, ...]

    def refusal(self, state: State) -> Text | None:
        sides = {hero.is_enemy for hero in map(state.get, self.fighters) if hero.standing}
        return tracker.StartFight(self.fighters).refusal(state) or (None if len(sides) == 2 else _ONE_SIDED)

    def run(self, state: State, step: Step) -> State:
        state = change_scene(state, step, state.scene.going_on("combat"))
        return with_fight(tracker.StartFight(self.fighters).run(state, step), process="formation")


def _end(state: State, step: Step, outcome: Outcome) -> State:
    step.log(getattr(T, outcome) if outcome else tracker.T.ended)
    if lurking := tuple(hero for hero in able(state) if hero.hidden):
        step.log(T.lurking, who=lurking)
    state = replace(state, fight=None, clash=None, turn=_NEW_TURN, aside=Aside(), passed=())
    return replace(change_scene(state, step, state.scene.going_on("plain")), outcome=outcome)


@record
class EndBattle(tracker.InFight, wire_name="takumori.games.howling.rounds.EndBattle"):
    def run(self, state: State, step: Step) -> State:
        return _end(state, step, "")


@record
class ClearField(Command[State], wire_name="takumori.games.howling.rounds.ClearField"):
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
    return [hero for hero in reversed(in_sight(able(state))) if not hero.place]


def _take_place(state: State, step: Step, hero: Hero, line: Line) -> State:
    step.log(T.declared, who=hero, line=LINES[line], minor=True)
    return state.put(replace(hero, place=line))


@record
class Declare(Act, wire_name="takumori.games.howling.rounds.Declare"):
    line: Line

    def refusal(self, state: State) -> Text | None:
        return None if [hero.id for hero in undeclared(state)[:1]] == [self.who] else _NOT_NEXT

    def run(self, state: State, step: Step) -> State:
        return _take_place(state, step, state.get(self.who), self.line)


@record
class Proceed(Command[State], wire_name="takumori.games.howling.rounds.Proceed"):
    """Leave the rest of this process undone: usual places, no more skills, or no more actions."""

    def open_to(self, state: State, viewer: Viewer) -> bool:
        if state.fight is None:
            return False
        return state.plays(viewer, state.fight.current) or plays_all(state, viewer, deciders(state))

    def stale_if_changed(self, view: State) -> object:
        return moment_of(view)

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


def awaited(state: State) -> list[Hero]:
    """Those who have the next decision of the fight."""
    fight = fight_of(state)
    if state.clash:
        return responders(state)
    if fight.process == "formation":
        return undeclared(state)[:1]
    return [state.get(fight.current)] if fight.current else deciders(state)


def may_pass(state: State) -> list[Hero]:
    """Those for whose skills this setup, initiative step, damage roll or cleanup is waiting."""
    if state.clash is None:
        return deciders(state)
    return responders(state) if state.clash.stage == "damage" else []


@record
class Pass(Act, wire_name="takumori.games.howling.rounds.Pass"):
    """Let one character's chance of a skill go, and leave the others theirs."""

    def refusal(self, state: State) -> Text | None:
        return None if state.get(self.who) in may_pass(state) else _NO_CHANCE

    def run(self, state: State, step: Step) -> State:
        hero = state.get(self.who)
        step.log(T.passed, who=hero, sheet_of=hero, minor=True)
        if clash := state.clash:
            return replace(state, clash=replace(clash, passed=(*clash.passed, self.who)))
        return replace(state, passed=(*state.passed, self.who))


def _count_the_fallen(state: State) -> State:
    """The dead leave the fight. HP set to 0 by hand may be a slip, and costs no turn that has yet to begin."""
    for hero in state.characters:
        if not hero.standing and hero.id in (fight := fight_of(state)).fighters:
            if hero.dead:
                state = replace(state, fight=fight.without(hero.id))
            elif hero.id == fight.current:
                begun = state.turn.taken
                state = counted_as_acted(state, hero.id) if begun else with_fight(state, current="")
    return state


def _close_ranks(state: State, step: Step, fighters: list[Hero]) -> State:
    """Latecomers take their usual places, and a side with no front is forced forward."""
    for hero in state.characters:
        if not hero.place and hero.id in fight_of(state).fighters:
            state = _take_place(state, step, hero, hero.usual_line)
            fighters = able(state)
    front = [hero for hero in fighters if hero.place == "front"]
    held = {hero.is_enemy for hero in front if not hero.hidden}
    for side in () if len(held) == 2 else {False, True} - held:
        rear = [c for c in state.turn_order() if c.is_enemy == side and c.place == "rear"]
        if any(hero.is_enemy == side for hero in front):  # A hidden front screens only the hidden.
            rear = in_sight(rear)
        if side not in tracker.sides_of(in_sight(fighters)):  # The fallen would be seen to follow somebody.
            rear = [hero for hero in rear if hero.hidden]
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
            if not (fighters or state.passed):  # With nobody in sight, the GM turns the rounds.
                break
            state = _begin(tracker.next_round(expire(state, "round"), step), "setup")
            for hero in state.characters:
                state = state if hero.standing else counted_as_acted(state, hero.id)
        elif actor := next((hero for hero in fighters if hero.id not in fight.acted), None):
            return _begin(state, "main", actor.id)
        else:
            state = _begin(state, "cleanup")
    return state


def _follow_aside(state: State) -> State:
    """End a hidden fighter's turn after its major action, or carry it on in sight."""
    state = tracker.sort_turns(state)
    who, taken = state.aside.by, state.aside.taken
    if "major" in taken:
        state = tracker.finish_turn(state, who)
    fight = fight_of(state)
    if who == fight.unseen:
        return state
    if who and who == fight.current:
        state = replace(state, turn=Turn((), "minor", who) if "minor" in taken else _NEW_TURN)
    elif state.find(who):
        state = end_process(state, who, alone=True)
    return replace(state, aside=Aside(fight.unseen))


def after_command(state: State, step: Step) -> State:
    if state.fight is None:
        return state
    state = _count_the_fallen(attacks.advance(state, step))
    if state.clash:
        return state
    state = _follow_aside(state)
    fighters = able(state)
    sides = tracker.sides_of(fighters)
    if len(sides) < 2:
        return _end(state, step, "drawn" if not sides else "lost" if True in sides else "won")
    fight = fight_of(state)
    if fight.process == "formation":
        if not fight.current and not all(hero.place for hero in in_sight(fighters)):
            return state
        state = with_fight(state, process="setup")
    return _move_on(_close_ranks(state, step, fighters), step, in_sight(fighters))


def candidates(state: State) -> Iterator[Command[State]]:
    if state.fight is None:
        yield StartBattle(tuple(c.id for c in state.characters if c.side != "ally" and not c.dead))
        return
    yield from (Proceed(), EndBattle(), *(Pass(hero.id) for hero in may_pass(state)))
    if state.fight.process == "formation":
        yield from (Declare(hero.id, line) for hero in undeclared(state)[:1] for line in LINES)


def player_view(state: State, view: State, viewer: Viewer) -> State:
    """Of the turn, players know what concerns those whom they see."""
    turn = state.turn
    waiting = tuple(who for who in turn.waiting if view.find(who))
    return replace(
        view,
        outcome=state.outcome,
        turn=replace(turn, waiting=waiting) if view.find(turn.by) else Turn(waiting),
        passed=tuple(hero.id for hero in view.pcs if hero.id in state.passed),
    )


FEATURE = Feature[State](
    commands=(StartBattle, EndBattle, ClearField, Declare, Proceed, Pass),
    candidates=candidates,
    after_command=after_command,
    player_view=player_view,
)
