"""Which results tick a skill (N18)."""

import re

from takumori.dice.result import Roll
from takumori.engine.events import Event
from takumori.games.coc7.sheet import luck
from takumori.systems.percentile.ticks import feature

_WITH_BONUS = re.compile(r"CC\(\d")


def _counts(event: Event, roll: Roll) -> bool:
    return bool(roll.success) and event.text.id != luck.T.bought.id and not _WITH_BONUS.match(roll.command)


FEATURE = feature(lambda state, roll: True, _counts)
