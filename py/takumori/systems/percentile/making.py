"""Making an investigator: the characteristics, what follows from them, and what is worth a second look."""

from collections.abc import Iterator
from typing import Any, ClassVar

from takumori.base.records import record, replace, specs
from takumori.base.text import Catalog, Text
from takumori.dice.formula import formula_odds, parse_formula, roll_formula
from takumori.dice.sources import Dice
from takumori.engine.commands import Step
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.systems.percentile.character import Investigator
from takumori.systems.percentile.rolls import OwnCommand, roll_as
from takumori.systems.percentile.state import S, SharedState

_UNROLLED = Text("能力値をまだ決めていません。", "The characteristics have not been rolled or typed.")
_BEYOND_DICE = Text("{name} {n}は、{dice}では出ない値です。", "{name} {n} cannot come up on {dice}.")
_NO_NAME = Text("名前がまだありません。", "The investigator has no name.")
_FOLLOWS = Text(
    "この値は、能力値に合わせられません。", "That value cannot be made to follow the characteristics."
)


class T(Catalog, prefix="coc6.making"):
    follows = Text(
        "{who}の{field}を能力値に合わせた：{old} → {new}",
        "{who}’s {field} follows the characteristics: {old} → {new}",
    )


def is_unrolled(sheet: Investigator) -> bool:
    return sheet.characteristics() == type(sheet)().characteristics()


def rolled_person(blank: Investigator, dice: Dice) -> Investigator:
    """An instant NPC: characteristics as an investigator rolls them, and every skill at its base."""
    rolled = {field: roll_formula(blank.dice_of(name), dice).total for name, field in blank.rolled.items()}
    return replace(blank, **rolled)  # type: ignore[arg-type]


def overwritten(sheet: Investigator) -> list[str]:
    """The fields that were typed over, and so have not followed the characteristics. SAN that play has moved is none."""
    own = (name for name in sheet.following if name != "own_max_san")
    differing = (name for name in own if sheet.derived(name) != sheet.suggested(name))
    return [name for name in differing if name != "own_san" or sheet.san_at_reset is None]


def characteristic_findings(sheet: Investigator) -> Iterator[Text]:
    for name, value in sheet.as_rolled().items():
        odds = formula_odds(sheet.dice_of(name))
        if odds.at_least(value) == odds.at_least(value + 1):
            yield _BEYOND_DICE(name=name, n=value, dice=sheet.dice_of(name).replace("*", "×"))


def first_findings(sheet: Investigator) -> Iterator[Text]:
    """Those of the name and the characteristics."""
    if not sheet.name:
        yield _NO_NAME
    if is_unrolled(sheet):
        yield _UNROLLED
    yield from characteristic_findings(sheet)
    yield from sheet.age_findings()


@record
class RollCharacteristics(OwnCommand, wire_name="takumori.games.coc6.growth.RollCharacteristics"):
    between_scenarios: ClassVar[bool] = True

    names: tuple[str, ...] = ()
    """With none, all that the edition rolls."""

    def open_to(self, state: SharedState, viewer: Viewer) -> bool:
        may = super().open_to(state, viewer)
        return may and len(state.get(self.who).rolled.keys() & self.names) == len(self.names)

    def run(self, state: S, step: Step) -> S:
        sheet = state.get(self.who)
        rolled = {
            name: roll_as(step, sheet, state.skills.label(name), parse_formula(sheet.dice_of(name))).total
            or 0
            for name in self.names or sheet.rolled
        }
        return state.rebudgeted(state, sheet.with_rolled(rolled))


@record
class FollowCharacteristics(OwnCommand, wire_name="coc6.FollowCharacteristics"):
    """Unlike clearing the field, a lower SAN is then no loss."""

    is_edit: ClassVar[bool] = True

    field: str

    def refusal(self, state: SharedState) -> Text | None:
        return None if self.field in overwritten(state.get(self.who)) else _FOLLOWS

    def run(self, state: S, step: Step) -> S:
        sheet, label = state.get(self.who), specs(type(state.get(self.who)))[self.field].label
        old, new = sheet.derived(self.field), sheet.suggested(self.field)
        step.log(T.follows, who=sheet, field=label, old=old, new=new, sheet_of=sheet, minor=True)
        return state.put(replace(sheet, **{self.field: None}))  # type: ignore[arg-type]


FEATURE = Feature[Any](commands=(RollCharacteristics, FollowCharacteristics))
