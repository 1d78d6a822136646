"""The state of a table of クトゥルフィカ."""

from typing import ClassVar

from takumori.base.records import record
from takumori.games.cthulhufica.character import Burster
from takumori.games.cthulhufica.settings import Settings
from takumori.games.cthulhufica.story.model import Session
from takumori.games.world import World


@record
class State(World[Burster]):
    game_id: ClassVar[str] = "cthulhufica"

    settings: Settings = Settings()
    session: Session = Session()
