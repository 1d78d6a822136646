"""The state of a table of ハウリングワールド."""

from typing import ClassVar

from takumori.base.records import record
from takumori.games.howling.character import Hero
from takumori.games.howling.settings import Settings
from takumori.games.world import World


@record
class State(World[Hero]):
    game_id: ClassVar[str] = "howling"

    settings: Settings = Settings()
