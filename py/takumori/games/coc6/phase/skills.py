"""A scenario names its skills in words, since it is written before any sheet. Here the two meet."""

import re
import unicodedata
from functools import lru_cache

from takumori.base.records import per_record
from takumori.games.coc6.character import Investigator
from takumori.games.coc6.skills import (
    BASE_SKILLS,
    DERIVED_ROLLS,
    canonical,
    folded,
    same_skill,
    stem_of,
    unbracketed,
)

SUPPORT_SKILLS = tuple(DERIVED_ROLLS)
SUGGESTED_SKILLS = (*DERIVED_ROLLS, *BASE_SKILLS)

_SEPARATORS = re.compile(
    r"""
    (?: [、,/;・&|〈〉<>《》【】「」『』\[\]] | または | もしくは | (?<![a-z])or(?![a-z])
      | (?:(?<=[^\x00-\x7f])(?<!×)|(?<=[\d)]))\s+(?![\s(:\d*×]|x\s*\d)  # English names hold spaces.
      | (?<=[a-z])\s+(?=[^\x00-\x7f×])
    ) (?![^(]*\))  # A speciality may hold anything.
    """,
    re.VERBOSE | re.IGNORECASE,
)


@lru_cache(maxsize=512)
def read_skills(text: str) -> tuple[str, ...]:
    """The names in a typed list, once each."""
    names = (name.strip() for name in _SEPARATORS.split(unicodedata.normalize("NFKC", text)))
    return tuple(dict.fromkeys(canonical(name) for name in names if name))


def covers(typed: str, skill: str) -> bool:
    """Whether a modifier's list of skills takes in `skill`. A blank takes in all, and 芸術 its specialities."""
    stem = stem_of(canonical(skill))
    return not typed or any(name == stem or same_skill(name, skill) for name in (typed, *read_skills(typed)))


@lru_cache(maxsize=512)
def category_key(name: str) -> str:
    return folded(unbracketed(name))


@per_record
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
