"""This game's own steps from each version of the format to the next."""

from collections.abc import Mapping
from typing import Any

from takumori.saves.migrations import Content, Migration, with_each_sheet


def _skill_without_power(skill: Any) -> Any:
    """A quick enemy's magic had the id `spell`, and the enemy's 攻撃力 as its extra damage, against H16.

    A skill that the GM has since made their own keeps its number.
    """
    match skill:
        case {"id": "spell", "attack": "magic", "damage": str(damage), **own} if (
            damage.isdecimal() and not own
        ):
            return {"id": "magic", "attack": "magic"}
        case {"id": "spell"}:
            return {**skill, "id": "magic"}
    return skill


def _magic_without_power(sheet: Content) -> Content:
    skills = sheet.get("skills")
    return sheet | {"skills": [*map(_skill_without_power, skills)]} if isinstance(skills, list) else sheet


MIGRATIONS: Mapping[int, Migration] = {1: lambda content: with_each_sheet(content, _magic_without_power)}
