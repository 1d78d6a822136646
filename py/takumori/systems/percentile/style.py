"""How each edition shows in a scenario's text. It is read without loading that edition's rules."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import NamedTuple

from takumori.base.text import Text
from takumori.engine.registry import NAMES, part_of
from takumori.systems.investigation.skills import folded
from takumori.systems.percentile.skills import CHARACTERISTICS, SkillTable

_CHARACTERISTIC = re.compile(rf"({'|'.join(CHARACTERISTICS)})(?:×(\d\d?))?((?:[-+/]\d+)?)")


class EditionStyle(NamedTuple):
    """A manifest's `edition_style`. Its patterns meet folded text, in either case."""

    name: Text
    scale: int
    """What a point of 3D6 is worth in a characteristic."""
    is_usual: Callable[[Mapping[str, int]], bool]
    """Whether only it would have such characteristics, which are given by name."""
    figures: str
    """What only its stat blocks have."""
    called: str
    habits: str
    """Its own rolls and skills."""
    opposing: range
    """The numbers to roll against that may well be its own."""
    damage_penalties: tuple[str, str]
    nearest: Mapping[str, str]
    """Its own skill for another edition's, by that one's name or speciality."""

    def own_skill(self, skills: SkillTable, name: str) -> str:
        """Canonical. One that it has, or that it has nothing like, stays as it is."""
        if skills.stem_of(name := skills.canonical(name)):
            return name
        speciality = skills.canonical(re.split("[(:]", folded(name).removesuffix(")"))[-1])

        return self.nearest.get(folded(speciality)) or (speciality if skills.stem_of(speciality) else name)

    def own_check(self, skills: SkillTable, name: str) -> str:
        """As the phase names one: `忍び歩き-20` may be `隠密-20`, `CON×3` may be `CON/2`, and `CON` may be `CON×5`."""
        if found := _CHARACTERISTIC.fullmatch(name.upper()):
            if found[1] not in skills.characteristic_rolls:
                return name if found[2] else f"{found[1]}×5{found[3]}"
            divisor = nearest_divisor(int(found[2] or 5) / 5)
            return found[1] + (found[3] or f"/{divisor}" * (divisor > 1))
        return self.own_skill(skills, plain := skills.unadjusted(name)) + name.removeprefix(plain)


def nearest_divisor(share: float) -> int:
    """Of the three difficulties."""
    return min((1, 2, 5), key=lambda each: abs(share - 1 / each))


@cache
def styles() -> Mapping[str, EditionStyle]:
    return {game_id: load() for game_id in NAMES if (load := part_of(game_id, "edition_style"))}
