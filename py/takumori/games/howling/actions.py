"""What else a character does with a turn: wait (H12), move, change equipment, improvise (H13) or withdraw."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine import tracker
from takumori.engine.commands import Command, Step
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.engine.tracker import able, fight_of, ready, with_fight
from takumori.games.howling.attacks import attacks_of
from takumori.games.howling.belongings import TIMINGS
from takumori.games.howling.character import LINES, Hero, Line
from takumori.games.howling.skills import uses_of
from takumori.games.howling.state import State, Turn
from takumori.games.howling.strikes import name_of
from takumori.games.howling.timing import Act, deciders, spend, timing_refusal

Slot: TypeAlias = Literal["minor", "major"]

_BEGUN = Text("メインプロセスはもう始まっています。", "The main process has begun.")
_UNSEEN = Text("伏せている間は、いつでも行動できます。", "While hidden, it can act at any time.")
_NOBODY_SLOWER = Text("行動値がより低い未行動の相手がいません。", "Nobody slower is ready.")
_NOT_TIED = Text(
    "行動値が同じ未行動の仲間とだけ入れ替われます。",
    "Only a ready ally with the same initiative can go first.",
)
_NO_CHANGE = Text("装備が変わっていません。", "Nothing has changed.")
_ONE_PIECE = Text("マイナーで変更できるのは1つだけです。", "A minor action changes only one piece.")


class T(Catalog, prefix="howling.action"):
    waited = Text("{who}は待機した。", "{who} waits.")
    first = Text("{who}が先に行動する。", "{who} goes first.")
    moved = Text("{who}は{line}に移動した。", "{who} moved to: {line}.")
    changed = Text("{who}は装備を変更した。", "{who} changed equipment.")
    holds = Text("{who}の装備：{gear}", "{who} has equipped: {gear}")
    nothing = Text("なし", "none")
    improvised = Text("{who}は{slot}で、その他の行動をした。", "{who} did something else ({slot}).")


def _unbegun(state: State, hero: Hero) -> Text | None:
    if hero.hidden:
        return _UNSEEN
    return timing_refusal(state, hero, "major") or (_BEGUN if state.turn.taken else None)


def next_up(state: State) -> list[Hero]:
    """Those to whom the present turn could still pass."""
    return [c for c in ready(state) if c.id != fight_of(state).current and c.id not in state.turn.waiting]


@record
class Wait(Act, wire_name="takumori.games.howling.actions.Wait"):
    def refusal(self, state: State) -> Text | None:
        hero = state.get(self.who)
        return _unbegun(state, hero) or (
            None if any(c.initiative < hero.initiative for c in next_up(state)) else _NOBODY_SLOWER
        )

    def run(self, state: State, step: Step) -> State:
        step.log(T.waited, who=state.get(self.who))
        passed_on = with_fight(state, current=next_up(state)[0].id)
        return replace(passed_on, turn=Turn((*state.turn.waiting, self.who)))


def tied_with(state: State, hero: Hero) -> list[Hero]:
    return [c for c in next_up(state) if c.initiative == hero.initiative and c.is_pc == hero.is_pc]


@record
class GoFirst(Act, wire_name="takumori.games.howling.actions.GoFirst"):
    """Tied PCs choose their order, and the GM that of tied NPCs (H11)."""

    def open_to(self, state: State, viewer: Viewer) -> bool:
        """A turn is given away, never taken."""
        return state.plays(viewer, fight_of(state).current)

    def refusal(self, state: State) -> Text | None:
        if state.fight is None or not state.fight.current:
            return _NOT_TIED
        actor = state.get(state.fight.current)
        return _unbegun(state, actor) or (
            None if state.get(self.who) in tied_with(state, actor) else _NOT_TIED
        )

    def run(self, state: State, step: Step) -> State:
        step.log(T.first, who=state.get(self.who), minor=True)
        return with_fight(state, current=self.who)


def other_line(hero: Hero) -> Line:
    return "rear" if hero.place == "front" else "front"


def holds_the_front(state: State, hero: Hero) -> bool:
    """Whether falling back would only force the whole side forward (H7)."""
    allies = (c for c in able(state) if c.is_enemy == hero.is_enemy and (hero.hidden or not c.hidden))
    return [c.id for c in allies if c.place == "front"] == [hero.id]


@record
class Move(Act, wire_name="takumori.games.howling.actions.Move"):
    """The last one in front may fall back: the whole side is then forced forward (H7)."""

    slot: Slot

    def refusal(self, state: State) -> Text | None:
        return timing_refusal(state, state.get(self.who), self.slot)

    def run(self, state: State, step: Step) -> State:
        hero = state.get(self.who)
        step.log(T.moved, who=hero, line=LINES[other_line(hero)])
        return spend(state, self.who, self.slot).put(replace(hero, place=other_line(hero)))


@record
class Equip(Act, wire_name="takumori.games.howling.actions.Equip"):
    """`toggled` are put on or taken off. Swapping one piece for another is one change."""

    slot: Slot
    toggled: tuple[str, ...]

    def refusal(self, state: State) -> Text | None:
        hero = state.get(self.who)
        was = [piece.equipped for piece in hero.gear if piece.id in self.toggled]
        many = self.slot == "minor" and len(set(was)) < len(was)
        return timing_refusal(state, hero, self.slot) or (_ONE_PIECE if many else None if was else _NO_CHANGE)

    def run(self, state: State, step: Step) -> State:
        hero = state.get(self.who)
        gear = tuple(replace(g, equipped=not g.equipped) if g.id in self.toggled else g for g in hero.gear)
        step.log(T.changed, who=hero)
        held = tuple(name_of(piece) for piece in gear if piece.equipped)
        step.log(T.holds, who=hero, gear=held or T.nothing, sheet_of=hero)
        return spend(state, self.who, self.slot).put(replace(hero, gear=gear))


@record
class Improvise(Act, wire_name="takumori.games.howling.actions.Improvise"):
    """Whatever the GM allows."""

    slot: Slot

    def refusal(self, state: State) -> Text | None:
        return timing_refusal(state, state.get(self.who), self.slot)

    def run(self, state: State, step: Step) -> State:
        step.log(T.improvised, who=state.get(self.who), slot=TIMINGS[self.slot])
        return spend(state, self.who, self.slot)


@record
class Withdraw(Act, wire_name="takumori.games.howling.actions.Withdraw"):
    """Give up the fight (H18)."""

    def refusal(self, state: State) -> Text | None:
        return timing_refusal(state, state.get(self.who), "major")

    def run(self, state: State, step: Step) -> State:
        return tracker.SetWithdrawn(self.who, True).run(state, step)


def candidates(state: State) -> Iterator[Command[State]]:
    if (fight := state.fight) is None or state.clash:
        return
    for hero in deciders(state):
        yield from attacks_of(state, hero, fight.process)
        yield from uses_of(state, hero, fight.process)
    for who in filter(None, (fight.current, fight.unseen)):
        yield from _in_turn(state, state.get(who))


def _in_turn(state: State, hero: Hero) -> Iterator[Command[State]]:
    who = hero.id
    for timing in ("minor", "major", "other"):
        yield from attacks_of(state, hero, timing)
        yield from uses_of(state, hero, timing)
    slots: tuple[Slot, ...] = ("minor", "major")
    for slot in slots:
        yield from (Move(who, slot), Improvise(who, slot))
        yield from (Equip(who, slot, (piece.id,)) for piece in hero.gear)
    yield from (Wait(who), Withdraw(who))
    yield from (GoFirst(rival.id) for rival in tied_with(state, hero))


FEATURE = Feature[State](commands=(Wait, GoFirst, Move, Equip, Improvise, Withdraw), candidates=candidates)
