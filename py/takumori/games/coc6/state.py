"""The state of a table of Call of Cthulhu."""

from typing import ClassVar

from takumori.base.records import record
from takumori.games.coc6.character import Investigator
from takumori.games.coc6.phase.model import Session
from takumori.games.coc6.settings import Settings
from takumori.games.world import World


@record
class State(World[Investigator]):
    game_id: ClassVar[str] = "coc6"

    settings: Settings = Settings()
    session: Session = Session()
