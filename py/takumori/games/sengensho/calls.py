"""Checks that the GM calls for: several pairs, several characters, and hidden, fake or secret ones (S2, S3).

They are not the engine's `RollCall`, which has one open target and forgets each roll once it is made. Here the
roller picks a pair and a way to roll (S2, S8-S11), the target may be kept from them (S3), and the call stays
open until the GM closes it, since 加護, money or the GM may still change a result (S1, S7, S12).
"""

from collections.abc import Iterator
from typing import ClassVar

from takumori.base.listed import without
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Param, Text
from takumori.engine.commands import Command, Step
from takumori.engine.events import EVERYONE, GM_ONLY, Audience, Viewer
from takumori.engine.features import Feature
from takumori.engine.roll_calls import ForAllWaiting
from takumori.engine.world import Missing
from takumori.games.sengensho import plans
from takumori.games.sengensho.attempts import NEEDS_A_ROLL, attempt_check, own_lot
from takumori.games.sengensho.character import Hero
from takumori.games.sengensho.check import USUAL_DICE
from takumori.games.sengensho.plans import Asked, Plan, Way
from takumori.games.sengensho.state import Call, Pair, State
from takumori.games.sengensho.terms import LUCK_TRAITS

PAIR_LIMIT = 6

_NOBODY = Text("判定するキャラクターを選んでください。", "Choose who makes the check.")
_PAIRS = Text("組み合わせは1〜{limit}個です。", "Offer 1 to {limit} pairs.")
_NO_TARGET = Text("秘匿する目標値を入力してください。", "Enter the target that is to be hidden.")
_NOT_ASKED = Text(
    "この判定はもう振ったか、対象に入っていません。", "That check is done, or was not asked for."
)
_FORBIDDEN = Text("GMが許可していません。", "Not allowed by the GM.")
_ALL_ROLLED = Text("振れるキャラクターが残っていません。", "Nobody is left who can roll.")


class T(Catalog, prefix="sengensho.call"):
    called = Text("{who}に判定を求めた：{what}", "A check for {who}: {what}")
    closed = Text("判定を締め切った。", "The check was closed.")
    luck = Text("幸運判定", "Luck check")


def luck_pairs(target: int | None, modifier: int = 0) -> tuple[Pair, ...]:
    return tuple(Pair(trait, "", target, modifier) for trait in LUCK_TRAITS)


def title_of(call: Call) -> Param:
    names = tuple(plans.pair_name(pair.trait, pair.skill) for pair in call.pairs)
    return call.name or (T.luck if call.luck else names)


def waiting(state: State, call: Call) -> list[Hero]:
    return [state.get(who) for who in call.who if not state.find_attempt(who, call.id)]


def plan_for(call: Call, at: int, way: Way = "usual", dp: int = USUAL_DICE) -> Plan:
    """A secret roll takes no DP, since the players would see it go."""
    if not 0 <= at < len(call.pairs):
        raise Missing
    pair, free = call.pairs[at], call.secrecy == "secret"
    return Asked(
        pair.trait,
        pair.skill,
        pair.modifier,
        pair.target,
        dp,
        way=way,
        name=call.name,
        luck=call.luck,
        free=free,
    )


def best_pair(call: Call, hero: Hero) -> int:
    """Hidden targets are left out of the choice, which would betray them."""
    known = call.secrecy in ("open", "secret") and all(pair.target is not None for pair in call.pairs)

    def margin(at: int) -> int:
        return plans.value_of(hero, plan_for(call, at)) - ((call.pairs[at].target or 0) if known else 0)

    return max(range(len(call.pairs)), key=margin)


def _without_targets(call: Call) -> Call:
    return replace(call, pairs=tuple(replace(pair, target=None) for pair in call.pairs))


def public(call: Call, shown: set[str]) -> Call | None:
    who = tuple(each for each in call.who if each in shown)
    if call.secrecy == "secret" or not who:
        return None
    call = replace(call, who=who)
    return call if call.secrecy == "open" else replace(_without_targets(call), secrecy="hidden")


def topics(state: State) -> Iterator[tuple[str, Audience]]:
    shown = {hero.id for hero in state.characters if not hero.hidden}
    return ((call.id, EVERYONE if public(call, shown) else GM_ONLY) for call in state.calls)


@record
class OpenCall(Command[State], wire_name="takumori.games.sengensho.calls.OpenCall"):
    """A secret call is rolled at once."""

    call: Call

    def refusal(self, state: State) -> Text | None:
        call = self.call
        if not [state.get(who) for who in call.who]:
            return _NOBODY
        if not 1 <= len(call.pairs) <= PAIR_LIMIT:
            return _PAIRS(limit=PAIR_LIMIT)
        blank = call.secrecy == "hidden" and any(pair.target is None for pair in call.pairs)
        return _NO_TARGET if blank else None

    def run(self, state: State, step: Step) -> State:
        secret = self.call.secrecy == "secret"
        seen = tuple(hero for hero in map(state.get, self.call.who) if not hero.hidden)
        # Unseen calls are numbered apart, so that the ids which players see have no gaps.
        state, call_id = state.new_id("call" if seen and not secret else "secret-call")
        call = replace(_without_targets(self.call) if self.call.secrecy == "fake" else self.call, id=call_id)
        state = replace(state, calls=(*state.calls, call))
        if secret:
            return RollForAll(call_id).run(state, step)
        if seen:
            step.log(T.called, who=seen, what=title_of(call), minor=True)
        return state


@record
class Answer(Command[State], wire_name="takumori.games.sengensho.calls.Answer"):
    """Make a called check with the pair at position `pair`."""

    call: str
    who: str
    pair: int = 0
    way: Way = "usual"
    dp: int = USUAL_DICE

    def open_to(self, state: State, viewer: Viewer) -> bool:
        return state.plays(viewer, self.who) and state.call(self.call).secrecy != "secret"

    def stale_if_changed(self, view: State) -> object:
        return own_lot(view, self.who), [call for call in view.calls if call.id == self.call]

    def plan(self, state: State) -> Plan:
        return plan_for(state.call(self.call), self.pair, self.way, self.dp)

    def refusal(self, state: State) -> Text | None:
        call = state.call(self.call)
        if self.who not in call.who or state.find_attempt(self.who, call.id):
            return _NOT_ASKED
        if self.way == "granted" or (self.way == "token" and not call.luck):
            return NEEDS_A_ROLL
        if (self.way == "careful" and not call.careful) or (self.way == "slow" and not call.slow):
            return _FORBIDDEN
        return plans.refusal(state, state.get(self.who), self.plan(state), unhurried=call.slow)

    def run(self, state: State, step: Step) -> State:
        call = state.call(self.call)
        plan = self.plan(state)
        highest = max((pair.target for pair in call.pairs if pair.target is not None), default=None)
        return attempt_check(
            state, step, self.who, plan, call.id, secrecy=call.secrecy, money=call.money, highest=highest
        )


@record
class RollForAll(ForAllWaiting[State], wire_name="takumori.games.sengensho.calls.RollForAll"):
    """Each rolls their best pair."""

    nobody: ClassVar[Text] = _ALL_ROLLED

    def answers(self, state: State) -> Iterator[Answer]:
        call = state.call(self.call)
        for hero in waiting(state, call):
            yield Answer(call.id, hero.id, best_pair(call, hero), dp=min(hero.dp, USUAL_DICE))


@record
class CloseCall(Command[State], wire_name="takumori.games.sengensho.calls.CloseCall"):
    call: str

    def run(self, state: State, step: Step) -> State:
        call = state.call(self.call)
        with step.about(call.id):
            step.log(T.closed, minor=True)
        return replace(state, calls=without(state.calls, call))


def candidates(state: State) -> Iterator[Command[State]]:
    ways: tuple[Way, ...] = ("usual", "careful", "slow", "token")
    for call in state.calls:
        yield from (RollForAll(call.id), CloseCall(call.id))
        for hero in waiting(state, call):
            yield from (Answer(call.id, hero.id, at, way) for at in range(len(call.pairs)) for way in ways)


FEATURE = Feature[State](
    commands=(OpenCall, Answer, RollForAll, CloseCall), candidates=candidates, topics=topics
)
