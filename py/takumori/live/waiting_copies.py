"""Copies that players have sent, and that the GM has yet to look at. Only in memory: their phones send them again."""

from typing import Any, NamedTuple

from takumori.base.text import checksum
from takumori.copies.finding import copy_at, may_be_one
from takumori.engine.character import Character
from takumori.engine.world import World
from takumori.live.invitations import Invitation


class WaitingCopy(NamedTuple):
    mark: str
    """By which its phone finds it in the snapshot."""
    copy: Any
    seat: Invitation | None = None
    """Where its phone will sit, if it came through an empty seat."""


def mark_of(copy: Character) -> str:
    return checksum(repr((copy.lineage.ids, copy.lineage.seen, len(copy.history))))


def likely_pcs(state: World[Any], copy: Character) -> list[Any]:
    """Whom a character that is brought may be. A hidden namesake must not be betrayed by a wait."""
    own = copy_at(state, copy)
    return [own] if own else [pc for pc in state.pcs if pc.is_open and may_be_one(pc, copy)]
