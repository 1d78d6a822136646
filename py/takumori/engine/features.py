"""A feature: one subject's share of a game's rules. A game is a list of them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic

from takumori.base.text import Text
from takumori.engine.commands import Command, Step
from takumori.engine.events import Audience, Viewer
from takumori.engine.meanings import Meaning
from takumori.engine.world import W


@dataclass(frozen=True, eq=False, kw_only=True)
class Feature(Generic[W]):
    """`FEATURE` at the end of a module. Every part is optional, and a game calls each in the order of its list."""

    commands: tuple[type[Command[Any]], ...] = ()
    """A table reads no order for a command that its game does not list."""
    candidates: Callable[[W], Iterable[Command[W]]] | None = None
    """The commands that are worth asking about now."""
    after_command: Callable[[W, Step], W] | None = None
    """What follows by itself after every command, and repairs after the GM's edits."""
    before_new_scenario: Callable[[W, Step], W] | None = None
    player_view: Callable[[W, W, Viewer], W] | None = None
    """Given the true state and a player's view so far, adds what else that viewer may know."""
    topics: Callable[[W], Iterable[tuple[str, Audience]]] | None = None
    """Every topic that an event may be `about`, public ones too, and who may know of it now."""
    meanings: Mapping[Text, Meaning] = field(default_factory=dict)
    """Its texts that mean more than they say."""
