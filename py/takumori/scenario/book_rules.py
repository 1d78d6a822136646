"""What a game adds to the book: the rolls that its scenarios ask for, and the papers that its players get."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from takumori.base.text import Param, Text
from takumori.engine.commands import AnyCommand
from takumori.engine.events import Viewer
from takumori.engine.registry import part_of

if TYPE_CHECKING:
    from fractions import Fraction

OPEN, SHUT = r"[〈<《【{]", r"[〉>》】}]"
"""The brackets around a skill's name."""

HANDOUTS = Text("ハンドアウト", "Handouts")


class Paper(NamedTuple):
    """Anything that a player was given to read."""

    section: Text
    """Its part of the folder."""
    title: Param
    text: Param = ""
    secret: Param = ""
    picture: str = ""


class AskedRoll(NamedTuple):
    """A roll that the text asks of characters. Each function takes the state and their ids."""

    commands: Callable[[Any, tuple[str, ...], bool], Iterable[AnyCommand]]
    """The flag is for a secret roll."""
    chance: "Callable[[Any, tuple[str, ...]], Fraction | None]" = lambda state, who: None
    """That at least one of them succeeds."""
    call: Callable[[tuple[str, ...]], AnyCommand] | None = None
    """Leaves the roll to their players, who may bring more to it than the text knows."""


class RollPattern(NamedTuple):
    regex: re.Pattern[str]
    """It meets a text whose full-width letters, digits and signs have been made half-width."""
    read: Callable[[re.Match[str]], AskedRoll | None]


class BookRules(NamedTuple):
    """`BOOK` in a game's `book` module."""

    patterns: Sequence[RollPattern] = ()
    """Where two overlap, the earlier in this list wins."""
    papers: Callable[[Any, Viewer], Iterable[Paper]] = lambda view, viewer: ()
    """What the game's own rules have given a player to read, from that player's view."""


def book_rules(game_id: str) -> BookRules:
    load = part_of(game_id, "book")
    return load() if load else BookRules()


def any_succeeds(chances: "Iterable[Fraction | None]") -> "Fraction | None":
    total = None
    for chance in chances:
        if chance is None:
            return None
        total = chance if total is None else total + chance - total * chance
    return total
