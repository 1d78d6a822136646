"""The state of a table of 千幻抄."""

from typing import ClassVar

from takumori.base.records import record
from takumori.games.sengensho.character import Hero
from takumori.games.sengensho.settings import Settings
from takumori.games.world import World


@record
class State(World[Hero]):
    game_id: ClassVar[str] = "sengensho"

    settings: Settings = Settings()
