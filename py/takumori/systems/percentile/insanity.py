"""How long an insanity lasts, and how it shows."""

from typing import Any, TypeVar

from takumori.base.fields import LINE_LIMIT
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.formula import parse_formula
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.edits import read, write
from takumori.engine.features import Feature
from takumori.engine.rolling import T as Rolling
from takumori.systems.investigation.sheets import NO_BOUT, Bout
from takumori.systems.percentile.character import Insanity, Investigator
from takumori.systems.percentile.rolls import roll_as
from takumori.systems.percentile.state import S, SharedState

C = TypeVar("C", bound=Investigator)

INSANITIES: dict[Insanity, Text] = {
    "temporary": Text("一時的狂気", "Temporary insanity"),
    "indefinite": Text("不定の狂気", "Indefinite insanity"),
    "bout": Text("狂気の発作", "Bout of madness"),
}
_SANE = Text("狂気に陥っていません。", "That character is not insane.")
_NO_DICE = Text("期間はKPが決めます。", "The KP decides its length.")


class T(Catalog, prefix="coc6.insanity"):
    rounds = Text("一時的狂気の期間（ラウンド）", "Rounds of temporary insanity")
    months = Text("不定の狂気の期間（か月）", "Months of indefinite insanity")
    hours = Text("一時的狂気の期間（時間）", "Hours of temporary insanity")
    bout_rounds = Text("発作の期間（ラウンド）", "Rounds of the bout")
    bout_hours = Text("発作の期間（時間）", "Hours of the bout")
    symptom = Text("{who}の症状：{symptom}", "{who}’s symptom: {symptom}")
    over = Text("{who}の一時的狂気がおさまった。", "{who}’s temporary insanity has passed.")
    bout_began = Text("{who}は狂気の発作を起こした！", "{who} has a bout of madness!")
    bout_spared = Text(
        "{who}は発作中なので、正気度{n}を失わない。", "{who} is in a bout, and so does not lose {n} SAN."
    )
    bout_over = Text("{who}の発作がおさまった。", "{who}’s bout has passed.")


_LENGTH_ROLLS = {
    ("temporary", "rounds"): T.rounds,
    ("temporary", "hours"): T.hours,
    ("indefinite", "months"): T.months,
    ("bout", "rounds"): T.bout_rounds,
    ("bout", "hours"): T.bout_hours,
}


def insanities(character: Investigator) -> dict[Insanity, Bout]:
    """Those that it is under."""
    courses = character.courses.items()
    return {kind: getattr(character, kind) for kind, course in courses if getattr(character, course.flag)}


def ended(character: C, step: Step, kind: Insanity) -> C:
    step.log(T.bout_over if kind == "bout" else T.over, who=character, sheet_of=character)
    return replace(character, **{character.courses[kind].flag: False, kind: NO_BOUT})  # type: ignore[arg-type]


@record
class _OnBout(AnyCommand):
    who: str
    kind: Insanity

    def refusal(self, state: SharedState) -> Text | None:
        return None if self.kind in insanities(state.get(self.who)) else _SANE

    def _put(self, state: S, bout: Bout) -> S:
        changed: S = write(state, ("characters", self.who, self.kind), bout)
        return changed


@record
class RollLength(_OnBout, wire_name="takumori.games.coc6.insanity.RollLength"):
    def refusal(self, state: SharedState) -> Text | None:
        return super().refusal(state) or (None if state.get(self.who).courses[self.kind].dice else _NO_DICE)

    def run(self, state: S, step: Step) -> S:
        character = state.get(self.who)
        course = character.courses[self.kind]
        rolled = roll_as(step, character, _LENGTH_ROLLS[self.kind, course.unit], parse_formula(course.dice))
        return self._put(state, Bout(insanities(character)[self.kind].symptom, rolled.total or 0))


@record
class RollSymptom(_OnBout, wire_name="takumori.games.coc6.insanity.RollSymptom"):
    """On one of the group's own random tables. The row goes on the sheet, even from a table for the GM only."""

    table: str

    def run(self, state: S, step: Step) -> S:
        character, table = state.get(self.who), read(state.kit, ("tables", self.table))
        rolled = table.roll(step.dice)
        with step.about(self.who):
            step.log(Rolling.rolled, label=table.name or Rolling.unlabelled, roll=rolled)
        symptom = table.layout().rows[rolled.total][:LINE_LIMIT]
        step.log(T.symptom, who=character, symptom=symptom, sheet_of=character)
        return self._put(state, replace(insanities(character)[self.kind], symptom=symptom))


def _counted(character: Investigator, step: Step, kind: Insanity, now: int) -> Investigator:
    bout, course = getattr(character, kind), character.courses[kind]
    if not getattr(character, course.flag):
        bout = NO_BOUT
    elif not bout.left or bout.length or course.unit != "rounds":
        bout = replace(bout, counted=0)
    elif (left := bout.left - (max(now - bout.counted, 0) if bout.counted else 0)) > 0:
        bout = replace(bout, left=left, counted=now)
    else:
        return ended(character, step, kind)
    return character if bout == getattr(character, kind) else replace(character, **{kind: bout})


def after_command(state: S, step: Step) -> S:
    """A fight runs down what lasts some rounds, and an insanity that is over leaves nothing for the next."""
    for old in state.characters:
        new = old
        for kind in old.courses:
            if getattr(new, kind) is not NO_BOUT:
                new = _counted(new, step, kind, state.fight.round if state.fight else 0)
        if new is not old:
            state = state.put(new)
    return state


FEATURE = Feature[Any](commands=(RollLength, RollSymptom), after_command=after_command)
