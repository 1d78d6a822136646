"""Which character a copy is. An identity settles it, while a name is only a reason to ask."""

from typing import Any

from takumori.base.records import replace
from takumori.dice.palette import key_of
from takumori.engine.character import Character
from takumori.engine.world import World


def copy_at(state: World[Any], character: Character) -> Any:
    """The PC that is the same character, or None."""
    return next((pc for pc in state.pcs if pc.lineage.is_one_with(character.lineage)), None)


def is_same_name(one: str, other: str) -> bool:
    """Sites add a reading in brackets, and people space names differently."""
    first, second = ("".join(key_of(name).split()) for name in (one, other))
    return first in (second, second.partition("(")[0]) or second == first.partition("(")[0]


def may_be_one(one: Character, other: Character) -> bool:
    """Namesakes about whom nobody has been asked yet."""
    is_settled = one.lineage.is_one_with(other.lineage) or one.lineage.is_apart_from(other.lineage)
    return bool(one.name and other.name) and not is_settled and is_same_name(one.name, other.name)


def only_for(state: World[Any], who: str, copy: Character) -> Any:
    """A copy cannot claim another PC's identity along with its own."""
    others = {each for pc in state.pcs if pc.id != who for each in pc.lineage.ids}
    ids = tuple(each for each in copy.lineage.ids if each not in others)
    return replace(copy, lineage=replace(copy.lineage, ids=ids))
