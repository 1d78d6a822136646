"""Wounds and their treatment (N15, N16)."""

from collections.abc import Iterator

from takumori.base.listed import without
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.formula import parse_formula
from takumori.engine.commands import Step
from takumori.engine.features import Feature
from takumori.engine.meanings import FALL, Meaning
from takumori.games.coc7.check import Percentile
from takumori.games.coc7.combat.model import Round
from takumori.games.coc7.sheet.rolls import RollSkill
from takumori.games.coc7.sheet.setbacks import note_failure
from takumori.games.coc7.state import Aim, State
from takumori.systems.percentile.rolls import OwnCommand, roll_as
from takumori.systems.percentile.skills import MEDICINE
from takumori.systems.percentile.wounds import T as Wounds
from takumori.systems.percentile.wounds import Treatment, heal, take_hit

_DEAD = Text("すでに死亡しています。", "That character is already dead.")
_STEADY_FIRST = Text("先に応急手当で安定させてください。", "First Aid must steady them first.")
_NOT_FAILING = Text("CONロールの必要はありません。", "No CON roll is needed.")


class T(Catalog, prefix="coc7.wounds"):
    major = Text("{who}は重傷を負った。", "{who} takes a major wound.")
    stay_up = Text("CON（重傷）", "CON (major wound)")
    hold_on = Text("CON（瀕死）", "CON (dying)")
    died = Text("{who}は死亡した。", "{who} dies.")
    steadied = Text("{who}の容体が安定した。医学が必要だ。", "{who} is steadied, and needs Medicine.")
    endured = Text("{who}は持ちこたえた。", "{who} holds out after all.")
    saved = Text("{who}は一命をとりとめた。", "{who} is out of danger.")


CON_ROLLS: dict[Aim, Text] = {"stay_up": T.stay_up, "hold_on": T.hold_on}
_FALLS = {"unconscious": Wounds.unconscious, "dying": Wounds.dying, "dead": T.died}


def _endures(state: State, step: Step, who: str, aim: Aim) -> tuple[State, bool]:
    """That an NPC has to roll at all would tell how its HP stand. A monster without CON never fails."""
    sheet = state.get(who)
    if sheet.lacks("CON"):
        return state, True
    check = state.check(sheet.constitution)
    with step.concealed(when=not sheet.is_open):
        roll = roll_as(step, sheet, CON_ROLLS[aim], check)
    return note_failure(state, who, "CON", check, roll, aim), bool(roll.success)


def endured(state: State, step: Step, who: str, aim: Aim) -> State:
    """Takes back what a failed CON roll did, once 幸運 has turned it."""
    sheet = state.get(who)
    step.log(T.endured, who=sheet, sheet_of=sheet)
    return state.put(
        replace(sheet, stunned=False) if aim == "stay_up" else replace(sheet, dead=False, dying=True)
    )


def wound(state: State, step: Step, who: str, damage: int, *, armoured: bool = True) -> State:
    before = state.get(who)
    amount, most = take_hit(step, before, damage, armoured=armoured, floor=0), before.max_hp
    if not (amount and most):
        return state
    is_major = amount * 2 >= most and not before.dead
    after = replace(before, major_wound=before.major_wound or is_major).with_resource(
        "hp", max(0, before.hp - amount)
    )
    if amount > most or (amount == most and state.settings.death == "at_least"):
        after = replace(after, dead=True)
    elif is_major:
        step.log(T.major, who=after, sheet_of=after)
        if after.standing and not after.unflinching:
            state, stays_up = _endures(state, step, who, "stay_up")
            after = replace(after, stunned=not stays_up)
    if after.health != before.health or (before.steadied and not after.steadied):
        brief = Wounds.fallen if before.standing else None
        step.log(_FALLS[after.health], who=after, sheet_of=after, otherwise=brief)
    return state.put(after)


def _hold_on(state: State, step: Step, who: str) -> State:
    patient = state.get(who)
    state, holds_on = _endures(state, step, who, "hold_on")
    if holds_on:
        return state
    step.log(T.died, who=patient, sheet_of=patient)
    return state.put(replace(patient, dead=True))


@record
class HoldOn(OwnCommand, wire_name="coc7.HoldOn"):
    """A dying character's CON roll, where no fight counts the rounds. In one, it is that round's."""

    def refusal(self, state: State) -> Text | None:
        return None if state.get(self.who).is_failing else _NOT_FAILING

    def run(self, state: State, step: Step) -> State:
        rest = replace(state.round, dying=without(state.round.dying, self.who))
        return _hold_on(replace(state, round=rest), step, self.who)


def treated(state: State, step: Step, healer: str, patient: str, skill: str) -> State:
    """What a success does, whether it was rolled, pushed or bought."""
    before = state.get(patient)
    if before.dead or (skill == MEDICINE and before.is_failing):
        return state
    amount = 1
    if skill == MEDICINE:
        amount = roll_as(step, state.get(healer), Wounds.healing, parse_formula("1D3")).total or 0
        if before.dying:
            step.log(T.saved, who=before, sheet_of=before)
            state = state.put(replace(before, dying=False))
    elif before.is_failing:
        step.log(T.steadied, who=before, sheet_of=before)
    state = heal(state, step, patient, amount)
    return state.put(replace(after, steadied=True)) if (after := state.get(patient)).dying else state


@record
class FirstAid(Treatment, wire_name="coc7.FirstAid"):
    def refusal(self, state: State) -> Text | None:
        patient = state.get(self.patient)
        if patient.dead:
            return _DEAD
        return super().refusal(state) or (
            _STEADY_FIRST if self.skill == MEDICINE and patient.is_failing else None
        )

    def run(self, state: State, step: Step) -> State:
        attempt = RollSkill(self.who, self.skill)
        check = Percentile(attempt.target(state, self.skill))
        state, roll = attempt.use(state, step)
        if not roll.success:
            return note_failure(state, self.who, self.skill, check, roll, "treat", self.patient)
        return treated(state, step, self.who, self.patient, self.skill)


def _turn_of_the_round(state: State, step: Step, number: int) -> State:
    ended = state.round
    if state.fight is None:
        state = replace(
            state, characters=tuple(replace(c, readied=False) if c.readied else c for c in state.characters)
        )
    elif number > ended.number:
        for fighter in state.turn_order():
            if fighter.id in ended.dying and fighter.is_failing:
                state = _hold_on(state, step, fighter.id)
    return replace(
        state, round=Round(number, dying=tuple(c.id for c in state.characters if number and c.is_failing))
    )


def after_command(state: State, step: Step) -> State:
    """The dying roll as a round ends, however it was ended. A flag that is cleared takes along those that rest on it."""
    if (number := state.fight.round if state.fight else 0) != state.round.number:
        state = _turn_of_the_round(state, step, number)
    for each in state.characters:
        if each.dying or each.steadied:
            dying = each.dying and each.major_wound and not each.dead
            state = state if dying else state.put(replace(each, dying=False, steadied=False))
    return state


def _candidates(state: State) -> Iterator[HoldOn]:
    return (HoldOn(each.id) for each in state.characters if each.is_failing)


FEATURE = Feature[State](
    commands=(FirstAid, HoldOn),
    candidates=_candidates,
    after_command=after_command,
    meanings={T.major: FALL, T.died: FALL, T.steadied: Meaning("good"), T.saved: Meaning("good", "critical")},
)
