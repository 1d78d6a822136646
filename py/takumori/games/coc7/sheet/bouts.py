"""Bouts of madness (N17).

Outside a fight nothing counts a bout's time unless the KP does. One of rounds ends with its fight or its round of the
調査フェイズ. Any other may have been forgotten, so each loss that it spares is told, and offered to the KP to take.
"""

from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.engine.commands import Command, Step
from takumori.engine.features import Feature
from takumori.engine.meanings import Meaning
from takumori.games.coc7.sheet.character import BoutWatch, Investigator
from takumori.games.coc7.state import State
from takumori.systems.percentile import sanity
from takumori.systems.percentile.insanity import INSANITIES, RollLength, ended
from takumori.systems.percentile.insanity import T as Insanity

_NO_BOUT = Text("発作は起きていません。", "No bout is under way.")
_UNTIMED = Text("先に期間を決めてください。", "Set its length first.")
_NOTHING_SPARED = Text("この発作で免れた喪失はありません。", "This bout has spared no loss.")


class T(Catalog, prefix="coc7.bouts"):
    counted = Text("{who}の発作：残り{old} → {new}", "{who}’s bout: {old} → {new} left")


def _begun(state: State, step: Step, sheet: Investigator) -> State:
    step.log(Insanity.bout_began, who=sheet, sheet_of=sheet)
    return state.put(replace(sheet, in_bout=True, watch=BoutWatch()))


def lose_san(state: State, step: Step, who: str, lost: int) -> State:
    sheet = state.get(who)
    if sheet.in_bout:
        step.log(Insanity.bout_spared, who=sheet, n=lost, sheet_of=sheet)
        return state.put(replace(sheet, watch=replace(sheet.watch or BoutWatch(), spared=lost)))
    state = sanity.shaken(state, step, who, lost)
    if not (sheet := state.get(who)).is_insane or not sheet.san:
        return state
    state = _begun(state, step, sheet)
    return RollLength(who, "bout").run(state, step) if state.fighting(who) else state


def _watched(state: State, step: Step, sheet: Investigator) -> State:
    if not (sheet.in_bout and sheet.is_insane and sheet.san):
        return state.put(sheet.without_bout())
    if sheet.watch is None:  # It came by hand, or with the sheet.
        state = _begun(state, step, sheet)
    watch = state.get(sheet.id).watch or BoutWatch()
    rounds = sum(1 + run.passed for run in state.session.progress.runs)
    moved_on = watch.phase_rounds is not None and rounds > watch.phase_rounds
    lasts = sheet.in_summary or sheet.bout.length or state.fight or state.personal
    if not lasts and (watch.in_fight or moved_on):
        return state.put(ended(sheet, step, "bout").without_bout())
    now = replace(watch, phase_rounds=rounds, in_fight=state.fight is not None)
    return state if now == watch else state.put(replace(sheet, watch=now))


def after_command(state: State, step: Step) -> State:
    for sheet in state.characters:
        if sheet.in_bout or sheet.watch:
            state = _watched(state, step, sheet)
    return state


@record
class _OnBout(Command[State]):
    who: str

    def refusal(self, state: State) -> Text | None:
        return None if state.get(self.who).in_bout else _NO_BOUT


@record
class TimeBout(_OnBout, wire_name="coc7.TimeBout"):
    """Played out round by round, or told in summary over hours."""

    in_summary: bool = False

    def run(self, state: State, step: Step) -> State:
        sheet = state.get(self.who)
        state = state.put(replace(sheet.attended(), in_summary=self.in_summary))
        return RollLength(self.who, "bout").run(state, step)


@record
class CountBout(_OnBout, wire_name="coc7.CountBout"):
    """One round or one hour of it passes."""

    def refusal(self, state: State) -> Text | None:
        return super().refusal(state) or (None if state.get(self.who).bout.left else _UNTIMED)

    def run(self, state: State, step: Step) -> State:
        sheet = state.get(self.who)
        if not (left := sheet.bout.left - 1):
            return state.put(ended(sheet, step, "bout"))
        step.log(T.counted, who=sheet, old=left + 1, new=left, sheet_of=sheet, minor=True)
        return state.put(replace(sheet.attended(), bout=replace(sheet.bout, left=left)))


@record
class TakeSparedLoss(_OnBout, wire_name="coc7.TakeSparedLoss"):
    """The bout was over already, and so the last loss that it spared is taken after all."""

    def refusal(self, state: State) -> Text | None:
        return super().refusal(state) or (None if state.get(self.who).spared else _NOTHING_SPARED)

    def run(self, state: State, step: Step) -> State:
        sheet = state.get(self.who)
        return lose_san(state.put(ended(sheet, step, "bout").without_bout()), step, self.who, sheet.spared)


FEATURE = Feature[State](
    commands=(TimeBout, CountBout, TakeSparedLoss),
    after_command=after_command,
    meanings={Insanity.bout_began: Meaning("bad", "madness", name=INSANITIES["bout"])},
)
