"""The manifest through which shared screens reach each game's own."""

from collections.abc import Callable, Iterable, Sequence
from importlib import import_module
from typing import Any, Literal, NamedTuple

from takumori.base.text import Param, Text
from takumori.dice.sources import Dice
from takumori.engine.character import Character, Status
from takumori.engine.world import RollCall
from takumori.table import log
from takumori_ui.context import UI, Action
from takumori_ui.markup import Node
from takumori_ui.page import Page

CharacterView = Callable[[UI[Any], Any], Node]

SPECIALS = Text("スペシャル", "Specials")


class Sheet(NamedTuple):
    """A game's views of one character. The shell adds the name, notes and palette around them."""

    summary: CharacterView
    """A line or two for the roster. It holds no controls, since the whole row is a link."""
    play: CharacterView
    edit: CharacterView
    printed: CharacterView
    """For A4 paper: everything, and no controls."""
    quick_enemy: Any
    """A blank record of the few fields that make an enemy; its `build()` gives the character."""
    statuses: Callable[[UI[Any]], Sequence[Status]] = lambda ui: ()
    """Status effects to suggest."""
    dock: CharacterView = lambda ui, character: None
    """The play view's next step, such as what may follow a roll."""
    stranger: Callable[[Dice], Character] | None = None
    """Rolls an instant NPC's numbers, where the rules say how. Otherwise it has those of a blank `quick_enemy`."""
    folk_names: bool = False
    """An instant NPC has one old name, in place of a modern family name and given name."""


class OutlineEntry(NamedTuple):
    title: Param
    route: tuple[str, ...]
    icon: str = ""
    depth: int = 0


class OutlineGroup(NamedTuple):
    """One list of the scenario editor's outline."""

    title: Param
    entries: Sequence[OutlineEntry]
    add: Action | None = None
    note: str = ""
    """Shown while it is empty."""


class Screens(NamedTuple):
    """`SCREENS` in a game's `__init__.py`. Each function imports its part when it is called.

    A part with a default is optional. Beside that file stands `pad.py`, with the `PAD` of the dice screen.
    """

    icon: str
    about: Text
    """A line for the page where a game is chosen."""
    sheet: Callable[[], Sheet]
    combat: Callable[[UI[Any]], Page]
    session: Callable[[UI[Any]], Page]
    making: Callable[[UI[Any], Any], Page] | None = None
    """Guides the making of a character, on the view `make`, where every blank sheet opens. Without one, that is the form."""
    guidelines: Callable[[UI[Any]], Node] = lambda ui: None
    """What the GM asks of new characters, under their roster."""
    tools: Callable[[UI[Any]], Node] = lambda ui: None
    """A control for every screen and dialog."""
    offers: Callable[[UI[Any], log.LogEntry], Node] = lambda ui, entry: None
    """What may be done about a result, under it in the tray."""
    own_offers: Callable[[UI[Any], log.LogEntry], Node] = lambda ui, entry: None
    """Above those, what concerns one character or another."""
    brief_offers: Callable[[UI[Any], log.LogEntry, str], Node] = lambda ui, entry, who: None
    """One character's `own_offers`, as a small button or two in their row of a party's result."""
    switches: Callable[[UI[Any], RollCall], Node] = lambda ui, call: None
    """Those that may change a roll which the text or the GM calls for."""
    switches_of: Callable[[UI[Any], Iterable[Any]], Node] = lambda ui, commands: None
    """The same, where the text's check is rolled at once by these commands, and never called."""
    growth: Callable[[UI[Any], Sequence[Any]], Node] = lambda ui, party: None
    """A card for what the party settles before a scenario is ended."""
    statistics: Callable[[UI[Any], Any, Iterable[str]], Node] = lambda ui, character, succeeded_at: None
    """A line under a character's dice statistics, given the labels of their rolls that succeeded."""
    specials: Text = SPECIALS
    """What those statistics call the rolls that are `special`."""
    outline: Callable[[UI[Any]], Iterable[OutlineGroup]] = lambda ui: ()
    """The pieces of the game's mechanics, for the scenario editor."""
    front: Callable[[UI[Any]], Node] | None = None
    """The scenario editor's first page, where the mechanics need more than a title and the outline."""
    room: Callable[[UI[Any]], Node] | None = None
    """Its board on the screen for the room. Without one, that shows the party or the turn order."""
    system: Callable[[], Any] = lambda: None
    """The widgets that the screens of a shared system ask of a game that uses them."""
    at_hand: Callable[[UI[Any]], Node] = lambda ui: None
    """The dock under the document, while nothing in it is selected."""
    board_name: Text = Text("進行", "Play")
    """What the `session` page is called beside the document, if it has no `board_tab`."""
    session_tab: str = "session/tab"
    """The `var` that holds the session screen's open tab. A new scenario starts on the first."""
    board_tab: str = ""
    """The tab on which the table plays, which a summons opens. With one, `session` calls `session_page` itself."""
    forecasts: Literal["", "fight", "phase"] = ""
    """What its forecast plays: the fight on the combat screen, or a phase, for which it suggests a round limit."""


def screens_of(game_id: str) -> Screens:
    screens: Screens = import_module(f"{__name__}.{game_id}").SCREENS
    return screens


def sheet_of(ui: UI[Any]) -> Sheet:
    return screens_of(ui.game.id).sheet()
