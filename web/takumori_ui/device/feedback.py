"""What the screen is telling the user just now: a notice, the last result, or a request for dice."""

from collections.abc import Callable
from typing import NamedTuple

from takumori.base.text import Text
from takumori.table.log import LogEntry
from takumori_ui.device.prompt import Prompt


class NoticeButton(NamedTuple):
    text: Text
    action: Callable[[], object]
    testid: str = ""


class Notice(NamedTuple):
    text: Text
    fault: bool = False
    buttons: tuple[NoticeButton, ...] = ()


class Feedback:
    notice: Notice | None = None
    result: LogEntry | None = None
    """What the last action did, as the viewer may see it, until it is dismissed."""
    own_result: LogEntry | None = None
    """The last result of an action given on this device."""
    prompt: Prompt | None = None

    def overhear(self, entry: LogEntry | None) -> None:
        """Show what another seat did."""
        if entry and not entry.minor:
            self.result = entry
