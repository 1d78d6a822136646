"""Making an investigator (I17): the characteristics, what follows from them, and what is worth a second look."""

from collections.abc import Iterator
from typing import ClassVar

from takumori.base.records import record, replace, specs
from takumori.base.text import Catalog, Text
from takumori.dice.formula import parse_formula
from takumori.engine.commands import Step
from takumori.engine.events import Viewer
from takumori.engine.features import Feature
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.sheet.rolls import OwnCommand, roll_as
from takumori.games.coc6.sheet.skills import CHARACTERISTICS
from takumori.games.coc6.state import State

_DICE = {"SIZ": (2, 6), "INT": (2, 6), "EDU": (3, 3)}
"""How many D6, and what is added."""
_FOLLOWING = ("own_max_hp", "own_max_mp", "own_san", "own_idea", "own_luck", "own_know")
_BLANK = Investigator()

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


def dice_of(characteristic: str) -> str:
    count, plus = _DICE.get(characteristic, (3, 0))
    return f"{count}D6+{plus}" if plus else f"{count}D6"


def is_unrolled(sheet: Investigator) -> bool:
    return sheet.characteristics() == _BLANK.characteristics()


def overwritten(sheet: Investigator) -> list[str]:
    """The fields that were typed over, and so have not followed the characteristics. SAN that play has moved is none."""
    differing = (name for name in _FOLLOWING if sheet.derived(name) != sheet.suggested(name))
    return [name for name in differing if name != "own_san" or sheet.san_at_reset is None]


def characteristic_findings(sheet: Investigator) -> Iterator[Text]:
    for name, value in sheet.characteristics().items():
        count, plus = _DICE.get(name, (3, 0))
        if not count <= value - plus <= count * 6:
            yield _BEYOND_DICE(name=name, n=value, dice=dice_of(name))


def first_findings(sheet: Investigator) -> Iterator[Text]:
    """Those of the name and the characteristics."""
    if not sheet.name:
        yield _NO_NAME
    if is_unrolled(sheet):
        yield _UNROLLED
    yield from characteristic_findings(sheet)


@record
class RollCharacteristics(OwnCommand, wire_name="takumori.games.coc6.growth.RollCharacteristics"):
    between_scenarios: ClassVar[bool] = True

    names: tuple[str, ...] = tuple(CHARACTERISTICS)

    def open_to(self, state: State, viewer: Viewer) -> bool:
        each_once = len(CHARACTERISTICS.keys() & self.names) == len(self.names)
        return super().open_to(state, viewer) and each_once

    def run(self, state: State, step: Step) -> State:
        character = state.get(self.who)
        rolled = {
            CHARACTERISTICS[name]: roll_as(step, character, name, parse_formula(dice_of(name))).total
            for name in self.names
        }
        return state.rebudgeted(state, replace(character, **rolled))  # type: ignore[arg-type]


@record
class FollowCharacteristics(OwnCommand, wire_name="coc6.FollowCharacteristics"):
    """Unlike clearing the field, a lower SAN is then no loss."""

    is_edit: ClassVar[bool] = True

    field: str

    def refusal(self, state: State) -> Text | None:
        return None if self.field in overwritten(state.get(self.who)) else _FOLLOWS

    def run(self, state: State, step: Step) -> State:
        sheet, label = state.get(self.who), specs(Investigator)[self.field].label
        old, new = sheet.derived(self.field), sheet.suggested(self.field)
        step.log(T.follows, who=sheet, field=label, old=old, new=new, sheet_of=sheet, minor=True)
        return state.put(replace(sheet, **{self.field: None}))  # type: ignore[arg-type]


FEATURE = Feature[State](commands=(RollCharacteristics, FollowCharacteristics))
