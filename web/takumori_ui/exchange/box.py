"""What is in the import box, and which kind of thing it is."""

import re
from contextlib import suppress
from typing import Any

from takumori.base.errors import Error
from takumori.base.text import Text
from takumori.engine.registry import NAMES
from takumori.exchange.documents import CHARACTER_LIMIT, FAULTS
from takumori.exchange.piece import PALETTE, Piece, UnreadSheet
from takumori.exchange.reading import UNKNOWN_SHEET, Arrival, is_mostly_commands, read_anything
from takumori.saves.documents import as_text
from takumori_ui.context import UI
from takumori_ui.device.drafts import IMPORT
from takumori_ui.widgets.pasting import keep_pasted, pasted

_JOB = "import"
_NOT_PROSE = re.compile(
    r'\s*(```[a-z]*\s*)?(\[?\s*\{\s*["“”\'}]|<\?xml|<character|https?://\S+\s*$|#/import/)'
)


class ImportBox:
    """The text is a draft. Nothing enters a table before the user agrees."""

    def __init__(self) -> None:
        self.link = ""
        self.prose = ""
        """What was last read, if it could be a scenario's text."""
        self.arrivals: list[Arrival] = []
        self.fault: Text | None = None
        self.remarks: list[Text] = []
        """What the text of the files lacks."""
        self.targets: dict[int, str] = {}
        """By position: the id of the character to update, a new one's side, or `skip`."""
        self.is_mine = False
        """A PC is for My characters, whichever table is open."""

    def read(
        self, ui: UI[Any], data: bytes | str, *, expects_scenario: bool = False, expects_pc: bool = False
    ) -> None:
        self.close(ui)
        self.prose, self.is_mine = _prose(data), expects_pc
        try:
            self.arrivals = read_anything(data, ui.platform.pictures.put)
        except Error as error:
            self.fault = error.text
            if isinstance(error, UnreadSheet) and error.text != UNKNOWN_SHEET:  # Its site is known.
                return
        if not (self.prose and self._is_unclaimed()):
            return
        if not expects_scenario and (sheet := _own_sheet(ui, self.prose, expected=expects_pc)):
            self.arrivals, self.fault = [sheet], None
        elif expects_scenario or _is_scenario(ui, self.prose):
            from takumori.scenario_text.which_game import is_a_pcs_sheet

            if is_a_pcs_sheet(self.prose):
                self.arrivals, self.fault = [], UNKNOWN_SHEET
            else:
                self.read_as_scenario(ui)

    def _is_unclaimed(self) -> bool:
        """A line of dice makes a palette of any text, and a scenario has some."""
        match self.arrivals:
            case [Piece() as piece] if piece.source == PALETTE:
                return not is_mostly_commands(self.prose)
        return not self.arrivals

    def read_as_scenario(self, ui: UI[Any], game_id: str = "") -> None:
        from takumori.scenario.loading import scenario_of
        from takumori.scenario_text.which_game import game_of_text

        if len(self.prose) > CHARACTER_LIMIT and self.prose != _prose(pasted(ui)):
            self.refuse(ui, FAULTS["too_long"])  # A file, which must not take the place of typed text.
            return
        self.close(ui)
        keep_pasted(ui, self.prose)
        ui.import_var("preview/open").put(True)
        ui.import_var("preview/game").put(
            game_id or game_of_text(self.prose, ui.game.id, scenario_of(ui.state))
        )

    def refuse(self, ui: UI[Any], cause: Text) -> None:
        self.close(ui)
        self.prose, self.fault = "", cause

    def close(self, ui: UI[Any]) -> None:
        """Back from a preview. The text stays."""
        self.arrivals, self.fault, self.remarks, self.targets = [], None, [], {}
        ui.forget_import("preview/")


def box_of(ui: UI[Any]) -> ImportBox:
    box: ImportBox = ui.stage.jobs.setdefault(_JOB, ImportBox())
    return box


def leave(ui: UI[Any], *route: str) -> None:
    """After an import. Text that was pasted, and then passed over for a file or a link, goes too.

    But a link often opens in a new tab, while the text is still being worked on in another.
    """
    if not box_of(ui).link or IMPORT in ui.stage.jobs:
        keep_pasted(ui, "")
        ui.forget_import()
    ui.stage.jobs.pop(_JOB, None)
    ui.go(*route)


def _prose(data: bytes | str) -> str:
    with suppress(Error):
        text = as_text(data)
        if text.strip() and "\0" not in text and not _NOT_PROSE.match(text[:2000]):
            return re.sub("\r\n?", "\n", text)  # The field and the reader must count the same lines.
    return ""


def _own_sheet(ui: UI[Any], text: str, *, expected: bool) -> Arrival | None:
    from takumori.scenario_text.own_sheet import own_sheet
    from takumori.scenario_text.which_game import game_of_text, is_a_pcs_sheet

    return own_sheet(text, game_of_text(text, ui.game.id), expected=expected or is_a_pcs_sheet(text))


def _is_scenario(ui: UI[Any], text: str) -> bool:
    from takumori.scenario_text.scenarios import looks_like_scenario

    return any(looks_like_scenario(text, each) for each in dict.fromkeys((ui.game.id, *NAMES)) if each)
