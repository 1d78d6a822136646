"""A scenario names its skills in words, since it is written before any sheet. Here the two meet."""

import operator
import re
import unicodedata
from functools import lru_cache

from takumori.base.records import per_record
from takumori.games.coc6.sheet.character import Investigator
from takumori.games.coc6.sheet.skills import (
    BASE_SKILLS,
    DERIVED_ROLLS,
    canonical,
    folded,
    same_skill,
    stem_of,
    unadjusted,
    unbracketed,
)

SUPPORT_SKILLS = tuple(DERIVED_ROLLS)
SUGGESTED_SKILLS = (*DERIVED_ROLLS, *BASE_SKILLS)

_SEPARATORS = re.compile(
    r"""
    (?: [、,;・&|〈〉<>《》【】「」『』\[\]] | /(?![0-9]) | または | もしくは | (?<![a-z])or(?![a-z])
      | (?:(?<=[^\x00-\x7f])(?<!×)|(?<=[\d)]))\s+(?![\s(:\d*×]|x\s*\d)  # English names hold spaces.
      | (?<=[a-z])\s+(?=[^\x00-\x7f×])
    ) (?![^(]*\))  # A speciality may hold anything.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_CLOSING = r"[〉>》】」』\]]?\s*"
_HALF = re.compile(_CLOSING + r"(?:の?半分|\((?:半分|1/2)\)|[の×*]\s*1/2)")
_SIGNED = re.compile(_CLOSING + r"([-−+/÷×*])\s*([0-9]+)%?(?![^(]*\))")
_SIGNS = str.maketrans("−÷*", "-/×")
_OPERATIONS = {"-": operator.sub, "+": operator.add, "/": operator.floordiv, "×": operator.mul}


@lru_cache(maxsize=512)
def read_skills(text: str) -> tuple[str, ...]:
    """The names in a typed list, once each. One may end in an adjustment: `目星/2`, `図書館-20`."""
    text = _HALF.sub("/2", unicodedata.normalize("NFKC", text))
    text = _SIGNED.sub(lambda found: found[1].translate(_SIGNS) + found[2], text)
    names = (name.strip() for name in _SEPARATORS.split(text))
    return tuple(dict.fromkeys(_spelt(name) for name in names if name))


def _spelt(name: str) -> str:
    skill = unadjusted(name)
    return canonical(canonical(skill) + name.removeprefix(skill))


def covers(typed: str, skill: str) -> bool:
    """Whether a modifier's list of skills takes in `skill`. A blank takes in all, and 芸術 its specialities."""
    plain = canonical(unadjusted(skill))
    names = (typed, *read_skills(typed))
    return not typed or any(
        name == stem_of(plain) or same_skill(name, plain) or same_skill(name, skill) for name in names
    )


@lru_cache(maxsize=512)
def category_key(name: str) -> str:
    return folded(unbracketed(name))


@per_record
def skill_value(character: Investigator, name: str) -> int | None:
    """A skill that is named without a speciality, such as 運転, takes the investigator's best."""
    value, name = character.value(name), canonical(name)
    if not character.lists(name) and (skill := unadjusted(name)) != name:
        whole, sign, amount = skill_value(character, skill), name[len(skill)], name[len(skill) + 1 :]
        return None if whole is None else max(0, _OPERATIONS[sign](whole, int(amount)))
    if value is None or name not in BASE_SKILLS:
        return value
    return max(
        [value, *(character.total(skill) for skill in character.skills if stem_of(skill.name) == name)]
    )


def skills_of(character: Investigator) -> list[str]:
    return [*DERIVED_ROLLS, *(skill.name for skill in character.all_skills())]
