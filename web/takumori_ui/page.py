"""What a screen hands to the shell."""

from typing import NamedTuple

from takumori.table.log import LogEntry
from takumori_ui.markup import Node


class Page(NamedTuple):
    title: str
    body: Node
    dock: Node = None
    """The next step, held above the bottom bar within the thumb's reach."""
    shows_result: bool = False
    """The body shows the newest result itself, so the shell's tray stays away."""
    back: str = ""
    """The route one level up. A page that has one gets its title as a visible heading."""
    tools: Node = None
    """Controls beside that heading."""
    bare: bool = False
    """It has the whole screen, with no header and no bottom bar."""
    panes: int = 0
    """The body fills the screen, and has this many parts that scroll by themselves. Two leave no room for the overview."""


class Redirect(Exception):
    """Raised by a page that has another route shown in its place."""

    def __init__(self, *route: str) -> None:
        self.route = route


class Dialog(NamedTuple):
    """A sheet that slides over the page. A command tapped in it closes it, unless it `stays`."""

    title: str
    body: Node
    actions: Node = None
    stays: bool = False
    about: LogEntry | None = None
    """The result that it answers, which it does not repeat at its foot."""
