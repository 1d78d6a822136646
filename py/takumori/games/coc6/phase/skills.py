"""A scenario names its skills in words, since it is written before any sheet. Here the two meet."""

import re
import unicodedata

from takumori.games.coc6.character import Investigator
from takumori.games.coc6.skills import BASE_SKILLS, DERIVED_ROLLS, canonical, stem_of

SUPPORT_SKILLS = tuple(DERIVED_ROLLS)
SUGGESTED_SKILLS = (*DERIVED_ROLLS, *BASE_SKILLS)

_SEPARATORS = re.compile(r"[、,/;〈〉<>《》]|(?<=[^\x00-\x7f])\s+(?![(\d*×])")


def read_skills(text: str) -> list[str]:
    """The names in a typed list, once each."""
    names = (name.strip() for name in _SEPARATORS.split(unicodedata.normalize("NFKC", text)))
    return list(dict.fromkeys(canonical(name) for name in names if name))


def skill_value(character: Investigator, name: str) -> int | None:
    """A skill that is named without a speciality, such as 運転, takes the investigator's best."""
    value, name = character.value(name), canonical(name)
    if value is None or name not in BASE_SKILLS:
        return value
    return max(
        [value, *(character.total(skill) for skill in character.skills if stem_of(skill.name) == name)]
    )


def skills_of(character: Investigator) -> list[str]:
    return [*DERIVED_ROLLS, *(skill.name for skill in character.all_skills())]
