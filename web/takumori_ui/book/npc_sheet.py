"""A game's own sheet screens, turned on one of the scenario's sheets."""

from collections.abc import Callable
from typing import Any

from takumori.engine.commands import AnyCommand
from takumori.scenario.npcs import OnSheet, sheet_alone
from takumori_ui.context import UI
from takumori_ui.page import Dialog


class NpcSheetUI(UI[Any]):
    """Views see a table that holds only the sheet. It shares the frame's handlers with `outer`."""

    def __init__(self, outer: UI[Any], sheet_id: str) -> None:
        vars(self).update(vars(outer))
        self._outer, self._sheet = outer, sheet_id
        self.state = sheet_alone(outer.state, sheet_id)

    def do(self, command: AnyCommand, then: Callable[[], object] | None = None) -> None:
        self._outer.do(OnSheet(self._sheet, command), then)

    def opens(self, view: Callable[..., Dialog], *args: Any, **kwargs: Any) -> Callable[[], None]:
        sheet_id = self._sheet
        return self._outer.opens(lambda ui: view(NpcSheetUI(ui, sheet_id), *args, **kwargs))
