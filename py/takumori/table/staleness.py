"""Whether an order that was given from one view may still be played, now that the view is another."""

from collections.abc import Iterator
from dataclasses import is_dataclass
from random import Random
from typing import Any

from takumori.base.errors import Error
from takumori.base.records import replace
from takumori.dice.sources import RandomDice
from takumori.engine.commands import AnyCommand
from takumori.engine.events import Viewer
from takumori.engine.game import Game
from takumori.table.guard import guard


def is_stale(game: Game[Any], viewer: Viewer, command: AnyCommand, then: Any, now: Any) -> bool:
    """Play must stand where it stood, by the command's `stale_if_changed`. Sheets matter only as far as it uses them."""
    if len(then.campaign.past) != len(now.campaign.past):  # Real dice may have waited since last week.
        return True
    if then is now or command.stale_if_changed(then) == (stale_if_changed := command.stale_if_changed(now)):
        return False
    if command.stale_if_changed(replace(then, characters=now.characters)) != stale_if_changed:
        return True
    effect = _rehearsed(game, viewer, command, then)
    return effect is None or effect != _rehearsed(game, viewer, command, now)


def _rehearsed(game: Game[Any], viewer: Viewer, command: AnyCommand, view: Any) -> object:
    """What it would log with given dice, and what it would change on the sheets."""
    try:
        guard(command, viewer, view, view)
        after, events = game.for_views.apply(view, command, RandomDice(Random(0)))
    except Error:
        return None
    return events, list(_changes(view.characters, after.characters))


def _changes(old: Any, new: Any) -> Iterator[tuple[object, object]]:
    """The smallest parts that differ, before and after."""
    if old == new:
        return
    if is_dataclass(old) and type(new) is type(old):
        old, new = tuple(vars(old).values()), tuple(vars(new).values())
    if type(old) is type(new) is tuple and len(old) == len(new):
        for pair in zip(old, new, strict=True):
            yield from _changes(*pair)
    else:
        yield old, new
