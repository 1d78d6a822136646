"""How long an insanity lasts, and how it shows (I22)."""

from typing import Any, Literal, TypeAlias

from takumori.base.fields import LINE_LIMIT
from takumori.base.records import record, replace
from takumori.base.text import Catalog, Text
from takumori.dice.formula import parse_formula
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.edits import read, write
from takumori.engine.features import Feature
from takumori.engine.rolling import T as Rolling
from takumori.systems.investigation.sheets import NO_BOUT, Bout
from takumori.systems.percentile.character import Investigator
from takumori.systems.percentile.rolls import roll_as
from takumori.systems.percentile.state import S, SharedState

Insanity: TypeAlias = Literal["temporary", "indefinite"]

LENGTHS: dict[Insanity, str] = {"temporary": "1D10+4", "indefinite": "1D6"}

_SANE = Text("狂気に陥っていません。", "That character is not insane.")


class T(Catalog, prefix="coc6.insanity"):
    rounds = Text("一時的狂気の期間（ラウンド）", "Rounds of temporary insanity")
    months = Text("不定の狂気の期間（か月）", "Months of indefinite insanity")
    symptom = Text("{who}の症状：{symptom}", "{who}’s symptom: {symptom}")
    over = Text("{who}の一時的狂気がおさまった。", "{who}’s temporary insanity has passed.")


def bouts(character: Investigator) -> dict[Insanity, Bout]:
    return {kind: getattr(character, kind) for kind in LENGTHS if getattr(character, f"{kind}_insanity")}


@record
class _OnBout(AnyCommand):
    who: str
    kind: Insanity

    def refusal(self, state: SharedState) -> Text | None:
        return None if self.kind in bouts(state.get(self.who)) else _SANE

    def _put(self, state: S, bout: Bout) -> S:
        changed: S = write(state, ("characters", self.who, self.kind), bout)
        return changed


@record
class RollLength(_OnBout, wire_name="takumori.games.coc6.insanity.RollLength"):
    def run(self, state: S, step: Step) -> S:
        character, label = state.get(self.who), T.rounds if self.kind == "temporary" else T.months
        rolled = roll_as(step, character, label, parse_formula(LENGTHS[self.kind]))
        return self._put(state, Bout(bouts(character)[self.kind].symptom, rolled.total or 0))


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
        return self._put(state, replace(bouts(character)[self.kind], symptom=symptom))


def _counted(character: Investigator, step: Step, now: int) -> Investigator:
    bout = character.temporary
    if not bout.left or bout.length:
        return replace(character, temporary=replace(bout, counted=0))
    left = bout.left - (max(now - bout.counted, 0) if bout.counted else 0)
    if left > 0:
        return replace(character, temporary=replace(bout, left=left, counted=now))
    step.log(T.over, who=character, sheet_of=character)
    return replace(character, temporary_insanity=False)


def after_command(state: S, step: Step) -> S:
    """A fight's rounds run a temporary insanity down, and one that is over leaves nothing for the next."""
    for old in state.characters:
        if old.temporary is NO_BOUT and old.indefinite is NO_BOUT:
            continue
        new = _counted(old, step, state.fight.round if state.fight else 0) if old.temporary_insanity else old
        left = bouts(new)
        new = replace(
            new, temporary=left.get("temporary", NO_BOUT), indefinite=left.get("indefinite", NO_BOUT)
        )
        if new != old:
            state = state.put(new)
    return state


FEATURE = Feature[Any](commands=(RollLength, RollSymptom), after_command=after_command)
