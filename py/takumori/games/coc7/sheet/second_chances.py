"""Pushing a failure (N7), or buying it with 幸運 (N8), and all that its success then does."""

from collections.abc import Iterator
from typing import cast

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text, render
from takumori.dice.result import Roll
from takumori.engine.commands import Command, ForCharacter, Step
from takumori.engine.features import Feature
from takumori.engine.meanings import Meaning
from takumori.engine.world import Missing
from takumori.games.coc7.combat.wounds import CON_ROLLS, endured, treated
from takumori.games.coc7.sheet import luck, opposed, setbacks
from takumori.games.coc7.sheet.setbacks import PHASE_AIMS, setback_of, without_setback
from takumori.games.coc7.state import Setback, State
from takumori.systems.investigation.actions import credit_success, credit_support
from takumori.systems.investigation.board import find_board
from takumori.systems.investigation.model import SupportTry

_NO_PUSH = Text("このロールはプッシュできません。", "This roll cannot be pushed.")
_NO_LUCK = Text("このロールには幸運を使えません。", "Luck cannot be spent on this roll.")
_TOO_DEAR = Text("幸運が{price}必要です（残り{luck}）。", "It takes {price} Luck, and {luck} is left.")
_WAIT = Text("先に、追加判定やシーンを済ませてください。", "Settle the extra roll or the scene first.")


class T(Catalog, prefix="coc7.push"):
    pushed = Text("{who}：{label}（プッシュ）", "{who}: {label} (pushed)")
    backfired = Text(
        "{who}はプッシュに失敗した。何が起きるかはKPが決める。",
        "{who}’s push has failed. The KP decides what it costs.",
    )
    accepted = Text("{who}は結果を受け入れた。", "{who} lets the result stand.")


def _succeeded(state: State, step: Step, setback: Setback, roll: Roll) -> State:
    match setback.aim:
        case "treat":
            return treated(state, step, setback.who, setback.on, setback.skill)
        case "investigate":
            return cast(State, credit_success(state, step, setback.who, setback.on, roll))
        case "support":
            tried = SupportTry(setback.who, setback.skill, setback.on, False)
            return cast(State, credit_support(state, step, tried))
        case "stay_up" | "hold_on":
            return endured(state, step, setback.who, setback.aim)
        case "oppose":
            step.log(opposed.T.wins, who=state.get(setback.who))
            if setback.rival_tick:
                rival = state.get(setback.on)
                return state.put(rival.with_skill(replace(rival.skill(setback.rival_tick), ticked=False)))
    return state


@record
class _OnSetback(ForCharacter[State]):
    def setback(self, state: State) -> Setback:
        if (found := setback_of(state, self.who)) is None:
            raise Missing
        return found

    def stale_if_changed(self, view: State) -> object:
        return setback_of(view, self.who)


@record
class Push(_OnSetback, wire_name="coc7.Push"):
    """The same roll again, with the same dice and modifiers."""

    def refusal(self, state: State) -> Text | None:
        return None if self.setback(state).may_push else _NO_PUSH

    def run(self, state: State, step: Step) -> State:
        setback, pc = self.setback(state), state.get(self.who)
        label = state.skills.label(setback.skill)
        roll = replace(setback.check.roll(step.dice_for(pc, label)), label=f"【{render(label, 'ja')}】")
        step.log(T.pushed, who=pc, label=label, roll=roll, amends=True)
        state = without_setback(state, self.who)
        if roll.success:
            state = _succeeded(state, step, setback, roll)
        else:
            step.log(T.backfired, who=pc)
        return state


@record
class SpendLuck(_OnSetback, wire_name="coc7.SpendLuck"):
    def refusal(self, state: State) -> Text | None:
        setback, left = self.setback(state), state.get(self.who).luck
        if not setback.price or state.settings.luck != "spent":
            return _NO_LUCK
        if setback.aim in PHASE_AIMS and (board := find_board(state)) and (board.run.extra or board.playing):
            return _WAIT
        return _TOO_DEAR(price=setback.price, luck=left) if setback.price > left else None

    def run(self, state: State, step: Step) -> State:
        setback = self.setback(state)
        label = CON_ROLLS.get(setback.aim) or state.skills.label(setback.skill)
        state, roll = luck.spend(state, step, self.who, label, setback.check, setback.face, setback.price)
        return _succeeded(without_setback(state, self.who), step, setback, roll)


@record
class LetStand(_OnSetback, wire_name="coc7.LetStand"):
    def refusal(self, state: State) -> Text | None:
        self.setback(state)
        return None

    def run(self, state: State, step: Step) -> State:
        step.log(T.accepted, who=state.get(self.who), minor=True)
        return without_setback(state, self.who)


def candidates(state: State) -> Iterator[Command[State]]:
    for each in state.setbacks:
        yield from (Push(each.who), SpendLuck(each.who), LetStand(each.who))


FEATURE = Feature[State](
    commands=(Push, SpendLuck, LetStand),
    candidates=candidates,
    after_command=setbacks.after_command,
    before_new_scenario=lambda state, step: replace(state, setbacks=()),
    player_view=setbacks.player_view,
    meanings={T.backfired: Meaning("bad")},
)
