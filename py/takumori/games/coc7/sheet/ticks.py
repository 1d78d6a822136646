"""Which results tick a skill (N18)."""

import re
from collections.abc import Sequence

from takumori.dice.result import Roll
from takumori.engine.events import Event
from takumori.games.coc7.levels import Words
from takumori.games.coc7.sheet import luck, opposed
from takumori.systems.percentile.ticks import feature

_WITH_BONUS = re.compile(rf"{Words.bonus.ja}\[[1-9]|\ACC\([1-9]")
"""A typed command may be spelt any way, and a manoeuvre’s line leaves its dice out, so both are searched."""
_CONTESTS = (opposed.T.wins.id, opposed.T.loses.id, opposed.T.tie.id)


def _counts(event: Event, roll: Roll, action: Sequence[Event]) -> bool:
    if (
        not roll.success
        or event.text.id == luck.T.bought.id
        or _WITH_BONUS.search(f"{roll.command} {roll.text}")
    ):
        return False
    outcomes = (each for each in action if each.text.id in _CONTESTS)
    return all(each.text.id == opposed.T.wins.id and each.who[0] == event.who[0] for each in outcomes)


FEATURE = feature(lambda state, roll: True, _counts)
