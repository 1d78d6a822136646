"""The turn tracker under every game's combat: order, rounds, and the GM's overrides.

A game uses these commands as they are, or subclasses them to add its own stages.

Turns run as if hidden fighters were not there. The GM is told when one is `due`, and gives it a turn
that goes on beside the visible one. No side is beaten while one of them stands.
"""

from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from takumori.base.listed import without
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.events import GM_ONLY
from takumori.engine.features import Feature
from takumori.engine.roster import SetHidden
from takumori.engine.statuses import expire_round, expire_scene
from takumori.engine.world import C, Fight, Missing, W, World

NO_FIGHT = Text("戦闘中ではありません。", "No fight is under way.")
_UNDER_WAY = Text("すでに戦闘中です。", "A fight is already under way.")
_NOBODY = Text("戦闘に参加するキャラクターがいません。", "There is nobody to fight.")
_NO_TURN = Text("全員が行動済みです。", "Everyone has acted.")
FIGHT_UNDER_WAY = Text("先に戦闘を終えてください。", "End the fight first.")
NOT_FIGHTING = Text("戦闘に参加していません。", "That character is not in the fight.")
_FIGHTING = Text("すでに参加しています。", "That character is already in the fight.")
CANNOT_ACT = Text("行動できない状態です。", "That character cannot act.")
_THEIR_TURN = Text("すでに手番です。", "It is already their turn.")
_AT_THE_END = Text("これ以上は動かせません。", "It cannot move any further.")
_BY_THE_RULES = Text("行動順はすでにルールどおりです。", "The order already follows the rules.")


class T(Catalog, prefix="fight"):
    started = Text("戦闘開始。", "The fight begins.")
    ended = Text("戦闘終了。", "The fight is over.")
    round = Text("第{round}ラウンド。", "Round {round}.")
    acted = Text("{who}は行動済みになった。", "{who} has acted.")
    ready = Text("{who}は未行動に戻った。", "{who} is ready again.")
    given = Text("{who}に手番を渡した。", "The turn goes to {who}.")
    joined = Text("{who}が戦闘に加わった。", "{who} joined the fight.")
    left = Text("{who}を戦闘から外した。", "{who} was taken out of the fight.")
    withdrew = Text("{who}は戦闘から離脱した。", "{who} withdrew.")
    returned = Text("{who}は戦闘に復帰した。", "{who} is back in the fight.")
    reordered = Text("行動順を変えた。", "The order was changed.")


def fight_of(state: World[Any]) -> Fight:
    if state.fight is None:
        raise Missing
    return state.fight


def with_fight(state: W, **changes: Any) -> W:
    return replace(state, fight=replace(fight_of(state), **changes))


def able(state: World[C]) -> list[C]:
    """Those who are standing and have not withdrawn, in turn order."""
    out = state.fight.out if state.fight else ()
    return [c for c in state.turn_order() if c.standing and c.id not in out]


def in_sight(fighters: list[C]) -> list[C]:
    return [c for c in fighters if not c.hidden]


def sides_of(fighters: list[C]) -> set[bool]:
    """True stands for the enemies, and False for everyone else."""
    return {c.side == "enemy" for c in fighters}


def one_side_left(state: World[Any]) -> bool:
    """Whether a side that came to fight can fight no more. PCs who fight each other are one side."""
    return sides_of(able(state)) != sides_of(state.turn_order())


def lurking(state: World[C]) -> list[C]:
    """The hidden fighters who are all that is left of their side."""
    fighters = able(state)
    seen = sides_of(in_sight(fighters))
    return [c for c in fighters if (c.side == "enemy") not in seen]


def ready(state: World[C]) -> list[C]:
    """Those in sight who have yet to act this round: whose turn it is, then who is next."""
    if (fight := state.fight) is None:
        return []
    waiting = [c for c in able(state) if c.id not in fight.acted and not c.hidden]
    return sorted(waiting, key=lambda c: c.id != fight.current)


def whose_turn(state: World[C]) -> C | None:
    return next(iter(ready(state)), None)


def unseen_actor(state: World[C]) -> C | None:
    return state.find(state.fight.unseen) if state.fight and state.fight.unseen else None


def due(state: World[C]) -> list[C]:
    """The hidden fighters whose turn would have come by now."""
    fight, fighters, actor = fight_of(state), able(state), whose_turn(state)
    ahead = {c.id for c in takewhile(lambda c: c is not actor, fighters)}.difference(fight.acted)
    return [c for c in fighters if c.hidden and (c.id in ahead or c.id in fight.owed)]


def sort_turns(state: W) -> W:
    """A turn goes out of sight, or comes into it, with its fighter."""
    fight = fight_of(state)
    current, unseen = fight.current, fight.unseen
    if current and state.get(current).hidden:
        current, unseen = "", current
    if not (unseen or fight.owed):
        return state
    fighters = {c.id: c for c in able(state)}
    if unseen not in fighters:
        unseen = ""
    elif not fighters[unseen].hidden:
        current, unseen = unseen, ""
    owed = tuple(who for who in fight.owed if who in fighters and (fighters[who].hidden or who == current))
    tidy = replace(fight, current=current, unseen=unseen, owed=owed)
    return state if tidy == fight else replace(state, fight=tidy)


def all_in_sight(state: W) -> W:
    """For a forecast, in which hidden fighters take their turns like any other."""
    shown = tuple(replace(c, hidden=False) if c.hidden else c for c in state.characters)
    return replace(state, characters=shown, fight=state.fight and replace(state.fight, unseen="", owed=()))


def pin_turn(state: W, step: Step) -> W:
    """An `after_command` hook: once a turn has come up, edits and arrivals no longer take it away."""
    if state.fight is None:
        return state
    state = sort_turns(state)
    fight = fight_of(state)
    actor = whose_turn(state) if fight.process == "main" else None
    current = actor.id if actor else ""
    return state if current == fight.current else with_fight(state, current=current)


def finish_turn(state: W, who: str) -> W:
    fight = fight_of(state)
    late = who in fight.owed and state.get(who).standing  # This round's turn is then still to come.
    return with_fight(
        state,
        acted=fight.acted if who in fight.acted or late else (*fight.acted, who),
        owed=fight.owed and without(fight.owed, who),
        current="" if fight.current == who else fight.current,
        unseen="" if fight.unseen == who else fight.unseen,
    )


def _overtaken(state: World[Any]) -> tuple[str, ...]:
    """The hidden fighters on whom the round ends: in mid-turn, or behind everyone in sight."""
    fight = fight_of(state)
    if not any(c.hidden for c in state.characters):
        return ()
    last = [c.id for c in takewhile(lambda c: c.hidden, reversed(able(state)))]
    return tuple(who for who in fight.fighters if who not in fight.acted and who in (*last, fight.unseen))


def next_round(state: W, step: Step) -> W:
    state = expire_round(state, step)
    number = fight_of(state).round + 1
    step.log(T.round, round=number)
    return with_fight(state, round=number, acted=(), current="", owed=_overtaken(state))


def end_fight(state: W, step: Step) -> W:
    """A fight is a scene, so statuses that last a scene end with it."""
    step.log(T.ended)
    return expire_scene(replace(state, fight=None), step)


@record
class StartFight(AnyCommand, wire_name="takumori.engine.tracker.StartFight"):
    fighters: tuple[str, ...]

    def refusal(self, state: W) -> Text | None:
        if state.fight:
            return _UNDER_WAY
        return None if [state.get(who) for who in self.fighters] else _NOBODY

    def run(self, state: W, step: Step) -> W:
        step.log(T.started)
        return replace(state, fight=Fight(self.fighters))


@record
class InFight(AnyCommand):
    def refusal(self, state: W) -> Text | None:
        return None if state.fight else NO_FIGHT


@record
class EndTurn(InFight, wire_name="takumori.engine.tracker.EndTurn"):
    def refusal(self, state: W) -> Text | None:
        return super().refusal(state) or (None if whose_turn(state) else _NO_TURN)

    def run(self, state: W, step: Step) -> W:
        actor = ready(state)[0]
        step.log(T.acted, who=actor, minor=True)
        return finish_turn(state, actor.id)


@record
class NextRound(InFight, wire_name="takumori.engine.tracker.NextRound"):
    def run(self, state: W, step: Step) -> W:
        return next_round(state, step)


@record
class EndFight(InFight, wire_name="takumori.engine.tracker.EndFight"):
    def run(self, state: W, step: Step) -> W:
        return end_fight(state, step)


@record
class OnFighter(AnyCommand):
    who: str

    def refusal(self, state: W) -> Text | None:
        if state.fight is None:
            return NO_FIGHT
        return None if self.who in state.fight.fighters else NOT_FIGHTING


@record
class GiveTurn(OnFighter, wire_name="takumori.engine.tracker.GiveTurn"):
    """Whoever had the turn stays ready, and keeps it while a hidden fighter acts."""

    def refusal(self, state: W) -> Text | None:
        if reason := super().refusal(state):
            return reason
        if all(character.id != self.who for character in able(state)):
            return CANNOT_ACT
        return _THEIR_TURN if fight_of(state).has_turn(self.who) else None

    def run(self, state: W, step: Step) -> W:
        step.log(T.given, who=state.get(self.who), minor=True)
        acted = without(fight_of(state).acted, self.who)
        if state.get(self.who).hidden:
            return with_fight(state, unseen=self.who, acted=acted)
        return with_fight(state, current=self.who, acted=acted)


@record
class Emerge(OnFighter, wire_name="takumori.engine.tracker.Emerge"):
    """A hidden fighter comes into sight, and takes the turn."""

    def refusal(self, state: W) -> Text | None:
        return None if unseen_actor(state) is state.get(self.who) else GiveTurn(self.who).refusal(state)

    def run(self, state: W, step: Step) -> W:
        state = GiveTurn(self.who).run(SetHidden(self.who, False).run(state, step), step)
        return sort_turns(state)


@record
class SetActed(OnFighter, wire_name="takumori.engine.tracker.SetActed"):
    acted: bool

    def run(self, state: W, step: Step) -> W:
        step.log(T.acted if self.acted else T.ready, who=state.get(self.who), minor=True)
        if self.acted:
            return finish_turn(state, self.who)
        return with_fight(state, acted=without(fight_of(state).acted, self.who))


@record
class SetWithdrawn(OnFighter, wire_name="takumori.engine.tracker.SetWithdrawn"):
    withdrawn: bool

    def run(self, state: W, step: Step) -> W:
        step.log(T.withdrew if self.withdrawn else T.returned, who=state.get(self.who))
        others = without(fight_of(state).out, self.who)
        return with_fight(state, out=(*others, self.who) if self.withdrawn else others)


@record
class Leave(OnFighter, wire_name="takumori.engine.tracker.Leave"):
    def run(self, state: W, step: Step) -> W:
        step.log(T.left, who=state.get(self.who))
        return replace(state, fight=fight_of(state).without(self.who))


@record
class Join(InFight, wire_name="takumori.engine.tracker.Join"):
    who: str

    def refusal(self, state: W) -> Text | None:
        return super().refusal(state) or (_FIGHTING if self.who in fight_of(state).fighters else None)

    def run(self, state: W, step: Step) -> W:
        step.log(T.joined, who=state.get(self.who))
        return with_fight(state, fighters=(*fight_of(state).fighters, self.who))


@record
class MoveInOrder(OnFighter, wire_name="takumori.engine.tracker.MoveInOrder"):
    """Swap with the one before (-1) or after (+1). One who is in sight passes over those who are not."""

    by: int

    def _neighbour(self, state: World[Any]) -> str | None:
        order = state.turn_order()
        ids = [c.id for c in (order if state.get(self.who).hidden else in_sight(order))]
        at = ids.index(self.who) + self.by
        return ids[at] if 0 <= at < len(ids) else None

    def refusal(self, state: W) -> Text | None:
        return super().refusal(state) or (None if self._neighbour(state) else _AT_THE_END)

    def run(self, state: W, step: Step) -> W:
        order = [character.id for character in state.turn_order()]
        at, to = order.index(self.who), order.index(self._neighbour(state))
        order[at], order[to] = order[to], order[at]
        step.log(T.reordered, audience=GM_ONLY, minor=True)
        return with_fight(state, order=tuple(order))


@record
class ResetOrder(InFight, wire_name="takumori.engine.tracker.ResetOrder"):
    def refusal(self, state: W) -> Text | None:
        return super().refusal(state) or (None if fight_of(state).order else _BY_THE_RULES)

    def run(self, state: W, step: Step) -> W:
        step.log(T.reordered, audience=GM_ONLY, minor=True)
        return with_fight(state, order=())


def overrides(state: World[Any]) -> Iterator[AnyCommand]:
    """What the GM may do to the line-up at any moment of a fight."""
    if (fight := state.fight) is None:
        return
    yield ResetOrder()
    for character in state.characters:
        who = character.id
        if who not in fight.fighters:
            yield Join(who)
            continue
        yield from (GiveTurn(who), Leave(who), MoveInOrder(who, -1), MoveInOrder(who, 1))
        yield from (SetActed(who, who not in fight.acted), SetWithdrawn(who, who not in fight.out))
        if character.hidden:
            yield Emerge(who)


FEATURE = Feature[Any](
    commands=(
        StartFight,
        EndTurn,
        NextRound,
        EndFight,
        GiveTurn,
        Emerge,
        SetActed,
        SetWithdrawn,
        Leave,
        Join,
        MoveInOrder,
        ResetOrder,
    ),
    candidates=overrides,
)
PIN_TURN = Feature[Any](after_command=pin_turn)
"""A game lists it after the feature that moves its rounds on."""
