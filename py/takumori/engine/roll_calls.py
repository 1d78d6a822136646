"""The GM calls for a roll, and each player makes their own. A game's `answer` says what that roll is."""

from collections.abc import Iterable
from typing import Any, ClassVar

from takumori.base.listed import without
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine.commands import AnyCommand, Command, ForCharacter, Step
from takumori.engine.edits import read
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.engine.game import load_game, refusal_of
from takumori.engine.summons import CalledRoll, Summons
from takumori.engine.world import Missing, RollCall, W

CALL_LIMIT = 5

_NOBODY = Text("振れるPCを選んでください。", "Choose a PC who can make this roll.")
_TOO_MANY = Text("先に、待っている判定を済ませてください。", "Settle the rolls that are waiting first.")
_ASKED = Text("{what}を振ってください", "Roll {what}")


class T(Catalog, prefix="roll_call"):
    called = Text("{what}を求めた：{who}", "{what} is asked of {who}.")
    some_pass = Text("{what}に成功：{who}", "{what} succeeded for {who}.")
    none_pass = Text("{what}は、誰も成功しなかった。", "{what} succeeded for nobody.")
    dropped = Text("{what}を締め切った。", "{what} is called off.")


def answer_to(state: W, call: RollCall, who: str, option: str = "") -> CalledRoll:
    if (answer := load_game(state.game_id).answer) is None:
        raise Missing
    return answer(state, call, who, option)


def summons_to_roll(view: W, viewer: Viewer) -> Summons | None:
    for call in reversed(view.open_calls):
        if viewer in call.waiting:
            return Summons(_ASKED(what=answer_to(view, call, viewer).label), ("characters", viewer))
    return None


def _call(state: W, call_id: str) -> RollCall:
    call: RollCall = read(state.open_calls, (call_id,))
    return call


def _put(state: W, call: RollCall) -> W:
    calls = (call if each.id == call.id else each for each in state.open_calls)
    return replace(state, roll_calls=tuple(each for each in calls if each.waiting))


@record
class CallRoll(AnyCommand, wire_name="takumori.engine.roll_calls.CallRoll"):
    """Of those in `call.waiting`, whoever cannot make the roll is not asked."""

    call: RollCall

    def _reasons(self, state: W) -> dict[str, Text | None]:
        pcs = (who for who in self.call.waiting if state.get(who).is_open)
        return {who: refusal_of(answer_to(state, self.call, who).command, state) for who in pcs}

    def refusal(self, state: W) -> Text | None:
        if len(state.open_calls) >= CALL_LIMIT:
            return _TOO_MANY
        reasons = set(self._reasons(state).values())
        return None if None in reasons else reasons.pop() if len(reasons) == 1 else _NOBODY

    def run(self, state: W, step: Step) -> W:
        able = tuple(who for who, reason in self._reasons(state).items() if reason is None)
        state, call_id = state.new_id("ask")
        call = replace(self.call, id=call_id, waiting=able, passed=())
        label = answer_to(state, call, able[0]).label
        step.log(T.called, what=label, who=tuple(map(state.get, able)), minor=True)
        return replace(state, roll_calls=(*state.open_calls, call))


@record
class AnswerCall(ForCharacter[W], wire_name="takumori.engine.roll_calls.AnswerCall"):
    call: str
    option: str = ""

    def answer(self, state: W) -> CalledRoll:
        call = _call(state, self.call)
        if self.who not in call.waiting:
            raise Missing
        return answer_to(state, call, self.who, self.option)

    def stale_if_changed(self, view: W) -> object:
        """Not the call, which every other answer changes."""
        return view.find(self.who)

    def refusal(self, state: W) -> Text | None:
        return self.answer(state).command.refusal(state)

    def run(self, state: W, step: Step) -> W:
        call, answer, start = _call(state, self.call), self.answer(state), len(step.events)
        state = answer.command.run(state, step)
        success = next((event.roll.success for event in step.events[start:] if event.roll), None)
        waiting = without(call.waiting, self.who)
        call = replace(call, waiting=waiting, passed=(*call.passed, self.who) if success else call.passed)
        if not waiting and success is not None:
            text = T.some_pass if call.passed else T.none_pass
            step.log(text, what=answer.label, who=tuple(map(state.get, call.passed)))
        return _put(state, call)


@record
class ForAllWaiting(Command[W]):
    """The GM rolls for whoever has yet to. One who cannot holds up nobody else."""

    nobody: ClassVar[Text] = _NOBODY
    call: str

    def answers(self, state: W) -> Iterable[Command[W]]:
        raise NotImplementedError

    def _possible(self, state: W) -> list[Command[W]]:
        return [each for each in self.answers(state) if refusal_of(each, state) is None]

    def refusal(self, state: W) -> Text | None:
        return None if self._possible(state) else self.nobody

    def run(self, state: W, step: Step) -> W:
        for answer in self._possible(state):
            state = answer.run(state, step)
        return state


@record
class AnswerForAll(ForAllWaiting[Any], wire_name="takumori.engine.roll_calls.AnswerForAll"):
    def answers(self, state: W) -> list[AnswerCall[W]]:
        return [AnswerCall(who, self.call) for who in _call(state, self.call).waiting]

    def run(self, state: W, step: Step) -> W:
        """Those who cannot roll leave the call first, so that the last answer ends it."""
        able = tuple(each.who for each in self.answers(state) if refusal_of(each, state) is None)
        rolled: W = super().run(_put(state, replace(_call(state, self.call), waiting=able)), step)
        return rolled


@record
class DropCall(AnyCommand, wire_name="takumori.engine.roll_calls.DropCall"):
    call: str

    def run(self, state: W, step: Step) -> W:
        call = _call(state, self.call)
        step.log(T.dropped, what=answer_to(state, call, call.waiting[0]).label, minor=True)
        return _put(state, replace(call, waiting=()))


FEATURE = Feature[Any](commands=(CallRoll, AnswerCall, AnswerForAll, DropCall))
