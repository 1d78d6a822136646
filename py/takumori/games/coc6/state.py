"""The state of a table of the 6th edition."""

from typing import ClassVar, Self

from takumori.base.fields import line
from takumori.base.records import record, replace
from takumori.base.text import Text
from takumori.engine.edits import Path
from takumori.games.coc6.check import Combined, Percentile
from takumori.games.coc6.settings import Settings
from takumori.games.coc6.sheet.character import Investigator
from takumori.systems.investigation.formulas import check_harm
from takumori.systems.percentile.state import PercentileState


@record("coc6.Blow")
class Blow:
    """An attack that has hit, and waits for its target's answer."""

    by: str
    target: str
    damage: str = line(Text("ダメージ", "Damage"), validate=check_harm)
    """The formula, with the damage bonus worked in."""
    special: bool = False
    ends_turn: bool = True
    answered: bool = False
    """A dodge has failed, and the KP has yet to say whether the special impales."""
    bare: str = ""
    """The formula without the damage bonus, where that differs and the KP has not changed the dice."""


@record("coc6.State")
class State(PercentileState[Investigator]):
    game_id: ClassVar[str] = "coc6"

    settings: Settings = Settings()
    blow: Blow | None = None

    @property
    def situation(self) -> object:
        return self.fight, self.blow

    def check(self, target: int, malfunction: int = 0) -> Percentile:
        return Percentile(target, self.settings.criticals, malfunction)

    def combined(self, first: int, second: int) -> Combined:
        return Combined(first, second, self.settings.criticals)

    def edited(self, before: Self, path: Path) -> Self:
        if path == ("blow", "damage") and self.blow:
            return replace(self, blow=replace(self.blow, bare=""))
        return super().edited(before, path)
