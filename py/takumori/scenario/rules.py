"""The part of a scenario that a game's rules run, beside the book that every game has."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from takumori.engine.character import Character
from takumori.engine.commands import AnyCommand, Step
from takumori.engine.features import Feature
from takumori.engine.game import load_game
from takumori.engine.world import World


@dataclass(frozen=True, eq=False, kw_only=True)
class ScenarioRules(Feature[Any]):
    """A game lists one among its features if its scenarios have *mechanics*, such as phases or quests."""

    kind: type[Any]
    """The mechanics' record, which has a `name`."""
    path: tuple[str, ...]
    """Where the state holds it."""
    load: Callable[[Any], AnyCommand]
    """Puts one in place, and clears the progress."""
    revised: Callable[[Any, Any, Step], Any]
    """Repairs the progress, given the states before and after a revision."""
    unplayed: Callable[[Any, Any, Any], Character]
    """Given the state, an NPC and the scenario's sheet of it, the NPC without the marks that `fresh` leaves."""
    tidy: Callable[[Any], Any] = lambda mechanics: mechanics
    """What `load` does to one that comes from outside."""
    cast: Callable[[Any], Iterable[Character]] = lambda state: ()
    """Those at the table whom it sends into its fights. Their sheets travel with it."""


@cache
def scenario_rules(game_id: str) -> ScenarioRules | None:
    return load_game(game_id).feature(ScenarioRules)


def as_unplayed(state: World[Any], npc: Character, sheet: Character) -> Character:
    rules = scenario_rules(state.game_id)
    return (rules.unplayed(state, npc, sheet) if rules else npc).fresh()
