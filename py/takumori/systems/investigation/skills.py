"""A scenario names its skills in words, since it is written before any sheet."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache

from takumori.base.text import Param, Text
from takumori.dice.palette import key_of

_BRACKETED = re.compile(r"[〈<＜《【「『\[]([^〉>＞》】」』\]]+)[〉>＞》】」』\]]")
_IN_ROUND_BRACKETS = re.compile(r"[(（［]((?:[^()（）]|[(（][^()（）]*[)）])+)[)）］]")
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


def unbracketed(name: str) -> str:
    """Scenarios write a skill as 〈目星〉 and a category as 【現場】."""
    found = _BRACKETED.fullmatch(name := name.strip()) or _IN_ROUND_BRACKETS.fullmatch(name)
    return found[1].strip() if found else name


@lru_cache(maxsize=2048)
def folded(name: str) -> str:
    """A name without what typing varies: width, case and spaces."""
    return "".join(key_of(name).split())


@lru_cache(maxsize=512)
def category_key(name: str) -> str:
    return folded(unbracketed(name))


@dataclass(frozen=True, eq=False, kw_only=True)
class SkillNames:
    """What an edition calls its skills."""

    canonical: Callable[[str], str]
    """The one spelling under which a sheet keeps a name."""
    label: Callable[[str], Param]
    """A canonical name in either language. It is logged, so a text needs an id."""
    stem_of: Callable[[str], str]
    """`芸術` of `芸術（絵画）` or of `芸術`, and a blank for a skill that the edition does not know."""
    unadjusted: Callable[[str], str]
    """`目星` of `目星/2` or `目星-20`, and any other name as it is."""
    spellings: tuple[str, ...]
    """All that a scenario's text may write without brackets."""
    groups: Mapping[Text, tuple[str, ...]]
    """Those that the editor offers, under their headings."""
    support: tuple[str, ...]
    """I12: each can be tried once a phase."""
    healing: tuple[str, ...]
    other_actions: tuple[str, ...] = ()
    """Those that have a button of their own beside first aid."""
    specialised: tuple[str, ...] = ()
    """Those that are taken in a speciality, as `芸術（絵画）` is."""
    languages: tuple[str, ...] = ()
    """Those of them whose speciality is the name of a language."""
    lore: tuple[str, ...] = ()
    """Those for which `+3%` is a rise, and no modifier."""

    def lists(self, name: str) -> bool:
        """Whether the edition gives it whole, as it may a speciality."""
        return any(name in group for group in self.groups.values())

    def same(self, first: str, second: str) -> bool:
        return folded(self.canonical(first)) == folded(self.canonical(second))

    def meant_by(self, typed: str, matches: Callable[[str, str], bool]) -> tuple[str, ...]:
        """The skills that a search may be asking to add: ドイツ語 is likely a language, and 俳句 may be an art."""
        known = (name for group in self.groups.values() for name in group)
        if self.stem_of(self.canonical(typed)) or any(matches(name, typed) for name in known):
            return (typed,)
        bare = unbracketed(typed)
        if bare.endswith("語"):
            return (*(f"{stem}（{bare}）" for stem in self.languages), typed)
        return (typed, *(f"{stem}（{bare}）" for stem in self.specialised))

    def read(self, text: str) -> tuple[str, ...]:
        """The names in a typed list, once each. One may end in an adjustment: `目星/2`, `図書館-20`."""
        return tuple(dict.fromkeys(map(self._spelt, _split(text))))

    def _spelt(self, name: str) -> str:
        skill = self.unadjusted(name)
        return self.canonical(self.canonical(skill) + name.removeprefix(skill))

    def covers(self, typed: str, skill: str) -> bool:
        """Whether a modifier's list of skills takes in `skill`. A blank takes in all, and 芸術 its specialities."""
        plain = self.canonical(self.unadjusted(skill))
        return not typed or any(
            name == self.stem_of(plain) or self.same(name, plain) or self.same(name, skill)
            for name in (typed, *self.read(typed))
        )


@lru_cache(maxsize=512)
def _split(text: str) -> tuple[str, ...]:
    text = _HALF.sub("/2", unicodedata.normalize("NFKC", text))
    text = _SIGNED.sub(lambda found: found[1].translate(_SIGNS) + found[2], text)
    return tuple(filter(None, (name.strip() for name in _SEPARATORS.split(text))))
