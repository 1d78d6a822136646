"""The state of a table of the 7th edition."""

from typing import ClassVar

from takumori.base.records import record
from takumori.games.coc7.check import Combined, Percentile
from takumori.games.coc7.settings import Settings
from takumori.games.coc7.sheet.character import Investigator
from takumori.systems.percentile.state import PercentileState


@record("coc7.State")
class State(PercentileState[Investigator]):
    game_id: ClassVar[str] = "coc7"

    settings: Settings = Settings()

    def check(self, target: int) -> Percentile:
        return Percentile(target)

    def combined(self, first: int, second: int) -> Combined:
        return Combined(first, second)
