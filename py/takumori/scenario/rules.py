"""The part of a scenario that a game's rules run, beside the book that every game has."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, ClassVar, Generic, TypeVar

from takumori.engine.character import Character
from takumori.engine.commands import Command, Step
from takumori.engine.features import Feature
from takumori.engine.game import load_game
from takumori.engine.world import C, W, World

M = TypeVar("M")


@dataclass(frozen=True)
class Rehearsal(Generic[W, M]):
    """How a scratch table gets through a scenario, so that the GM can be shown its players' views beforehand."""

    seats: Callable[[M], int]
    """How many PCs it is written for."""
    start: Callable[[W, Step], W]
    """Starts play by the game's own commands."""
    ends: Callable[[W], Iterable[W]]
    """Given that start, states in which, between them, everything has been found and played."""


@dataclass(frozen=True, eq=False, kw_only=True)
class ScenarioRules(Feature[W], Generic[W, C, M]):
    """A game lists one among its features if its scenarios have *mechanics*, such as phases or quests."""

    path: ClassVar = ("session", "scenario")
    """Where its state holds them, beside the progress."""

    kind: type[M]
    """The mechanics' record, which has a `name`."""
    load: Callable[[M], Command[W]]
    """Puts one in place, and clears the progress."""
    revised: Callable[[W, W, Step], W]
    """Repairs the progress, given the states before and after a revision."""
    rehearsal: Rehearsal[W, M]
    unplayed: Callable[[W, C, C], C]
    """Given the state, an NPC and the scenario's sheet of it, the NPC without the marks that `fresh` leaves."""
    cast: Callable[[W], Iterable[C]] = lambda state: ()
    """Those at the table whom it sends into its fights. Their sheets travel with it."""
    reinforcements: Callable[[W, C], int] = lambda state, npc: 0
    """How many more of an NPC come on than its sheet says, by what has been played."""


@cache
def scenario_rules(game_id: str) -> ScenarioRules[Any, Any, Any] | None:
    return load_game(game_id).feature(ScenarioRules)


def as_unplayed(state: World[Any], npc: Character, sheet: Character) -> Character:
    if rules := scenario_rules(state.game_id):
        npc = rules.unplayed(state, npc, sheet)
    return npc.fresh()
