"""A window that watches the table that another one plays."""

from typing import Any

from takumori.engine.events import PLAYERS, Viewer
from takumori_ui.app_session import AppSession
from takumori_ui.device.drafts import Drafts
from takumori_ui.memory import MemoryStorage
from takumori_ui.platform import Platform


class Onlooker(AppSession):
    """It has the room's seat whoever holds the GM's window, and stores nothing."""

    def __init__(self, platform: Platform) -> None:
        super().__init__(platform)
        self.drafts, self.prompt = Drafts(MemoryStorage()), None

    @property
    def viewer(self) -> Viewer:
        return PLAYERS

    def prefer(self, **changes: Any) -> None:
        """The preferences are the GM's window's."""
