"""Commands of the roller."""

from collections.abc import Iterable
from functools import partial
from typing import Any, ClassVar

from takumori.base.errors import Error
from takumori.base.records import per_record, record, replace
from takumori.base.text import Catalog, Param, Text
from takumori.dice.outcomes import each_roll
from takumori.dice.palette import (
    ResourceChange,
    Unfinished,
    Variables,
    changed_names,
    key_of,
    needs_sheet,
    resolve,
)
from takumori.dice.result import Roll
from takumori.dice.tables import RandomTable
from takumori.engine.character import Character, Resource
from takumori.engine.commands import AnyCommand, Step, event
from takumori.engine.events import Contribution, Viewer
from takumori.engine.features import Feature
from takumori.engine.registry import table_notation
from takumori.engine.roster import set_resource
from takumori.engine.world import W

_LONGEST_TEXT = 6_000

_UNFINISHED = Text("「{line}」のあとに数が必要です。", "A number must follow “{line}”.")
_NOBODY = Text(
    "{resource}を増減するキャラクターを、パレットで選んでください。",
    "Choose, under Palette, the character whose {resource} changes.",
)
_NO_RESOURCE = Text(
    "{who}に「{resource}」はありません（{known}）。", "{who} has no “{resource}”; there are {known}."
)


class T(Catalog, prefix="roller"):
    rolled = Text("{label}", "{label}")
    rolled_by = Text("{who}：{label}", "{who}: {label}")
    unlabelled = Text("ロール", "Roll")
    unchanged = Text("{who}の{resource}は{value}のまま。", "{who}’s {resource} stays at {value}.")


def variables_of(state: W, who: str) -> Variables:
    """Those of a character's palette and sheet, or else of the table's palette."""
    return _own_variables(state.get(who)) if who else Variables(state.kit.palette)


@per_record
def _own_variables(character: Character) -> Variables:
    """Kept, since each line of the table's palette asks every sheet."""
    return Variables(character.palette, character.variables())


def owners_of(state: W, viewer: Viewer, line: str) -> list[Character]:
    """Whose sheet a line may mean while nobody is chosen. Empty if it needs none, or none will do.

    It reads a lone PC's without asking. A change may as well be meant for an enemy.
    """
    changes = changed_names(line)
    if not needs_sheet(line) or (not changes and _can_expand(state, "", line)):
        return []
    played = [each for each in state.characters if state.plays(viewer, each.id)]
    able = [each for each in played if _can_expand(state, each.id, line)]
    pcs = [each for each in able if each.is_pc]
    if not changes and pcs and sum(each.is_pc for each in played) == 1:
        return pcs
    return [*pcs, *(each for each in able if not each.is_pc)]


def _can_expand(state: W, who: str, line: str) -> bool:
    try:
        variables_of(state, who).expand(line)
    except Error:
        return False
    return True


@record
class RollLine(AnyCommand, wire_name="takumori.engine.rolling.RollLine"):
    """A typed line or a palette's: a roll, changes to `who`'s resources, or both."""

    only_rolls: ClassVar[bool] = True

    line: str
    who: str = ""
    secret: bool = False

    def open_to(self, state: W, viewer: Viewer) -> bool:
        return not self.who or state.plays(viewer, self.who)

    def stale_if_changed(self, view: W) -> object:
        return view.find(self.who)

    def run(self, state: W, step: Step) -> W:
        action = resolve(
            self.line, variables_of(state, self.who), table_notation(state.game_id, state.settings)
        )
        if isinstance(action, Unfinished):
            raise Error(_UNFINISHED(line=action.before))
        character = state.get(self.who) if self.who else None
        for change in action.changes:
            _resource(character, change)  # Refuse before anybody is asked for real dice.
        with step.secret_roll(when=self.secret or bool(action.parsed and action.parsed.secret)):
            if parsed := action.parsed:
                label = parsed.label or parsed.command
                dice = step.dice_for(character, label) if character else step.dice
                self._log(step, character, parsed.roll(dice))
            for change in action.changes:
                state = self._change(state, step, change)
        return state

    def _change(self, state: W, step: Step, change: ResourceChange) -> W:
        character = state.get(self.who)
        resource = _resource(character, change)
        rolled = change.amount.roll(step.dice_for(character, resource.label))
        if rolled.rows:
            label = rolled.label or change.resource
            self._log(step, character, replace(rolled, command=change.command, label=label))
        value = (rolled.total or 0) + (0 if change.sets else resource.value)
        changed = set_resource(state, step, self.who, resource.field, value, by_hand=change.sets)
        if changed is state:
            step.log(
                T.unchanged, who=character, resource=resource.label, value=resource.value, sheet_of=character
            )
        return changed

    def _log(self, step: Step, character: Character | None, rolled: Roll) -> None:
        rolled = replace(_abridged(rolled), secret=rolled.secret or self.secret)
        label = rolled.label or T.unlabelled
        if character is None:
            step.log(T.rolled, label=label, roll=rolled)
        else:
            log_roll(step, character, label, rolled)


def log_roll(
    step: Step, who: Character, label: Param, rolled: Roll, parts: Iterable[Contribution] = ()
) -> None:
    """An NPC's command holds the numbers of its sheet, so players get the outcome alone."""
    words = partial(event, T.rolled_by, who=who, label=label, roll=rolled, parts=parts, sheet_of=who)
    step.tell(lambda: words(otherwise_roll=outcome_of(rolled)))


def _abridged(rolled: Roll) -> Roll:
    """A hundred thousand faces would take a fifth of the storage, and nobody would read them."""
    if len(rolled.text) <= _LONGEST_TEXT:
        return rolled
    half = _LONGEST_TEXT // 2
    answer = rolled.verdict if rolled.verdict and len(rolled.verdict.render("ja")) <= _LONGEST_TEXT else None
    return replace(rolled, text=f"{rolled.text[:half]} … {rolled.text[-half:]}", rows=(), verdict=answer)


def outcome_of(rolled: Roll) -> Roll:
    return Roll(
        ", ".join(each.text.rpartition(" ＞ ")[2] for each in each_roll(rolled) if each.text),
        rolled.total,
        rolled.success,
        rolled.critical,
        rolled.special,
        rolled.fumble,
        rolled.secret,
        verdict=rolled.verdict,
        repeats=rolled.repeats,
    )


def _resource(character: Character | None, change: ResourceChange) -> Resource:
    if character is None:
        raise Error(_NOBODY(resource=change.resource))
    resources = character.resources()
    for resource in resources:
        if key_of(change.resource) in map(key_of, resource.names):
            return resource
    known = tuple(resource.names[0] for resource in resources)
    raise Error(_NO_RESOURCE(who=character.title, resource=change.resource, known=known))


@record
class RollTable(AnyCommand, wire_name="takumori.engine.rolling.RollTable"):
    only_rolls: ClassVar[bool] = True

    table: RandomTable
    secret: bool = False

    def open_to(self, state: W, viewer: Viewer) -> bool:
        return self.table in state.kit.public().tables

    def stale_if_changed(self, view: W) -> object:
        return None

    def run(self, state: W, step: Step) -> W:
        rolled = replace(self.table, secret=self.table.secret or self.secret).roll(step.dice)
        step.log(T.rolled, label=self.table.name or T.unlabelled, roll=rolled)
        return state


FEATURE = Feature[Any](commands=(RollLine, RollTable))
