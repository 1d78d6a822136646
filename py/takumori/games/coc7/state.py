"""The state of a table of the 7th edition."""

from typing import Any, ClassVar, Literal, Self, TypeAlias

from takumori.base.records import record, replace
from takumori.games.coc7.check import Combined, Difficulty, Percentile
from takumori.games.coc7.combat.model import Blow, Round
from takumori.games.coc7.settings import Settings
from takumori.games.coc7.sheet.character import Investigator
from takumori.systems.percentile.making import is_unrolled
from takumori.systems.percentile.state import PercentileState

Aim: TypeAlias = Literal["", "treat", "investigate", "support", "oppose", "stay_up", "hold_on"]


@record("coc7.Setback")
class Setback:
    """A PC's latest roll, if it failed and may yet be pushed or bought (N7, N8)."""

    who: str
    skill: str
    face: int
    value: int
    bonus: int = 0
    difficulty: Difficulty = ""
    may_push: bool = False
    price: int = 0
    """The 幸運 that would turn it, or 0 if none would."""
    aim: Aim = ""
    """What a success would go on to do."""
    on: str = ""
    """The patient, the item or whoever is supported or opposed."""
    round: int = 0
    """The round of the 調査フェイズ whose action it was."""
    rival_tick: str = ""
    """The skill that the opposed PC had no tick on until they won this roll."""

    @property
    def check(self) -> Percentile:
        return Percentile(self.value, self.bonus, self.difficulty)


@record("coc7.State")
class State(PercentileState[Investigator]):
    game_id: ClassVar[str] = "coc7"

    settings: Settings = Settings()
    blow: Blow | None = None
    round: Round = Round()
    setbacks: tuple[Setback, ...] = ()

    def rebudgeted(self, before: Self, sheet: Any) -> Self:
        """N4: age is for a sheet that is made here, from a blank one."""
        is_new = sheet.is_pc and is_unrolled(before.get(sheet.id)) and not is_unrolled(sheet)
        return super().rebudgeted(before, replace(sheet, came_aged=False) if is_new else sheet)

    @property
    def situation(self) -> object:
        return self.fight, self.blow

    def check(self, target: int) -> Percentile:
        return Percentile(target)

    def combined(self, first: int, second: int) -> Combined:
        return Combined(first, second)
