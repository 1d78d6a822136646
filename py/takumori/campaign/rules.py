"""What a game adds to the ending of a scenario, and to what is remembered of it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any

from takumori.base.fields import flag
from takumori.base.records import record
from takumori.base.text import Param, Text
from takumori.engine.commands import Step
from takumori.engine.features import Feature
from takumori.engine.game import load_game
from takumori.engine.history import SheetFigure

DEAD = Text("死亡", "Dead")


@record("sequel.Terms")
class Rewards:
    """What the GM grants one PC at the ending. A game subclasses it with its rewards."""

    recover: bool = flag(Text("HPなどを全回復する", "Recover from all wounds and spending"), True)


@dataclass(frozen=True, eq=False, kw_only=True)
class EndingRules(Feature[Any]):
    """A game may list one among its features. Every part is optional."""

    rewards: type[Rewards] = Rewards
    reward: Callable[[Any, Step, str, Any], Any] = lambda state, step, who, rewards: state
    """Growth and rewards for one PC. Higher dice must never give less, since the preview relies on it."""
    before_rewards: Callable[[Any, Step], Any] = lambda state, step: state
    """What the rules do at the end, before the rewards."""
    fate: Callable[[Any, Any], Text | None] = lambda state, pc: DEAD if pc.gone else None
    """Why a PC will not come back. Such a one does not recover."""
    left_undone: Callable[[Any], Text | None] = lambda state: None
    """What is left undone, if the scenario ends now."""
    story: Callable[[Any], Iterable[Param]] = lambda view: ()
    """The case file or record in lines, from the view that all players share."""
    figures: Callable[[Any], Iterable[SheetFigure]] = lambda pc: ()
    """A sheet's numbers that are no plain fields."""
    label: Callable[[Any], Param] = lambda entry: ""
    """For an entry of a sheet's list whose name alone would not say what it is."""
    after_ending: Callable[[Any], Any] = lambda state: state
    """Clears progress that loading a scenario does not."""


@cache
def ending_rules(game_id: str) -> EndingRules:
    return load_game(game_id).feature(EndingRules) or EndingRules()
